// The threshold: its slider, how many ties it keeps, and the histogram that it cuts. All figures come with the scene.
import { element, slider } from "./controls.js";
import { shape } from "./paint.js";

export function cutPanel(moved) {
  const [kept, note] = [element("div", { className: "kept" }), element("div", { className: "faint" })];
  const chart = shape("svg", { viewBox: "0 0 100 60", preserveAspectRatio: "none", "aria-hidden": true });
  const veil = shape("rect", { class: "dropped", height: 60 });
  const mark = shape("line", { class: "cut", y2: 60 });
  const ticks = element("div", { className: "ticks" });
  let cut = null;
  const stop = () => cut.stops[control.input.value];
  const follow = () => {
    kept.textContent = stop().kept;
    note.textContent = stop().note;
    veil.setAttribute("width", stop().place);
    for (const end of ["x1", "x2"]) mark.setAttribute(end, stop().place);
  };
  const control = slider((at, isFinal) => {
    follow();
    moved(cut.values[at], isFinal);
  });
  const show = (shown, isStale) => {
    cut = shown;
    control.show(cut, isStale);
    const bars = cut.bars.map(([x, width, height]) => shape("rect", { x, width, y: 60 - height, height }));
    const curves = cut.curves.map(({ points, colour }) => shape("polyline", { points, stroke: colour }));
    chart.replaceChildren(...bars, veil, ...curves, mark);
    ticks.replaceChildren(...cut.ticks.map(([place, text]) => element("span", { style: `left: ${place}%` }, text)));
    follow();
  };
  return { root: element("div", {}, control.root, kept, note, chart, ticks), show, ties: () => stop().drawn };
}
