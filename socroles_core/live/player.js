// Playing through the windows of time. It never starts by itself.
import { button, element } from "./controls.js";

const WHOLE_PLAY = 30; // seconds at most
const LONGEST_STEP = 1.2;

// `moved` gets a window's position, with a fraction on the way to the next, or null for the whole history.
export function player(moved) {
  const input = element("input", { type: "range", ariaLabel: "Time", oninput: () => go(input.valueAsNumber) });
  const toggle = button("Play", "Go through time", () => (isPlaying ? go(Math.round(time)) : play()));
  const root = element("div", { className: "player" }, toggle, input);
  let labels = [];
  let time = 0;
  let isPlaying = false;

  const go = (to, playsOn = false) => {
    [time, isPlaying] = [to, playsOn];
    toggle.textContent = isPlaying ? "Pause" : "Play";
    input.value = Math.round(time);
    input.ariaValueText = labels[input.value] ?? "All time";
    const stands = matchMedia("(prefers-reduced-motion: reduce)").matches;
    moved(time >= labels.length ? null : stands ? Math.round(time) : time);
  };
  const play = () => {
    const [from, began] = [time >= labels.length - 1 ? 0 : time, performance.now()];
    const seconds = Math.min(LONGEST_STEP, WHOLE_PLAY / labels.length);
    const step = () => {
      if (!isPlaying || !root.isConnected) return;
      const now = from + (performance.now() - began) / 1000 / seconds;
      go(Math.min(now, labels.length - 1), now < labels.length - 1);
      requestAnimationFrame(step);
    };
    isPlaying = true;
    step();
  };
  const show = (windows) => {
    root.hidden = windows.length < 2;
    if (String(labels) === String(windows) && input.max) return;
    labels = windows;
    input.max = labels.length;
    go(labels.length);
  };
  return { root, show, stop: () => go(labels.length) };
}
