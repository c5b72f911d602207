// A picture of members that can be searched, played, zoomed and saved: the graph, and the role map.
import { button, element, settingSliders } from "./controls.js";
import { cutPanel } from "./cut.js";
import { listen } from "./gestures.js";
import { FONT, paint, save } from "./paint.js";
import { player } from "./player.js";
import { frameOf } from "./scene.js";

const MARGIN = 22; // pixels
const REACH = 9;

// Without a `line` to a dashboard, nothing is sent and no profile opens.
export function picture(root, line) {
  const look = { zoom: 1, left: 0, top: 0, time: null, hovered: null, chosen: null };
  const canvas = element("canvas", { tabIndex: 0, role: "img" });
  const context = canvas.getContext("2d", { alpha: false });
  let scene = null;
  let frame = null;
  let isDue = false;

  const draw = () => {
    isDue = false;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (!width || !height) return;
    const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (String(size) !== String([canvas.width, canvas.height])) [canvas.width, canvas.height] = size;
    const { color, backgroundColor } = getComputedStyle(root);
    const room = [width - 2 * MARGIN, height - 2 * MARGIN].map((length, axis) => length / scene.extent[axis]);
    const [across, up] = room.map((own) => look.zoom * (scene.ties ? Math.min(...room) : own));
    const pixels = (x, y) => [width / 2 + look.left + x * across, height / 2 + look.top - y * up];
    Object.assign(look, {
      width,
      height,
      pixels,
      ink: color,
      paper: backgroundColor,
      ties: scene.cut ? cut.ties() : (scene.ties?.kept ?? 0),
    });
    context.font = FONT;
    frame = frameOf(scene, look, (text) => context.measureText(text).width);
    paint(context, frame, look);
    when.textContent = look.time === null ? "" : scene.windows[Math.round(look.time)].label;
    canvas.style.touchAction = look.zoom > 1 || document.fullscreenElement ? "none" : "pan-y";
    canvas.style.cursor = look.hovered === null ? "" : "pointer";
    opener.hidden = !line || look.chosen === null;
    Object.assign(canvas.dataset, {
      ties: frame.ties,
      dots: frame.dots.length,
      frames: Number(canvas.dataset.frames ?? 0) + 1,
    });
  };
  const change = (changes) => {
    Object.assign(look, changes);
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  };
  const dotAt = (point) => {
    const gap = (dot) => Math.hypot(dot.left - point[0], dot.top - point[1]) - dot.radius;
    const near = point && frame ? frame.dots.filter((dot) => gap(dot) < REACH) : [];
    return near.sort((one, other) => gap(one) - gap(other))[0];
  };
  const open = (member) => member !== null && scene.ids?.[member] && line?.push("open", scene.ids[member]);
  const pan = (x, y) => change({ left: look.left + x, top: look.top + y });
  const reset = () => change({ zoom: 1, left: 0, top: 0 });
  const zoom = (factor, [x, y] = [look.width / 2, look.height / 2]) => {
    const by = Math.min(Math.max(look.zoom * factor, 1), 40) / look.zoom;
    pan((look.left + look.width / 2 - x) * (by - 1), (look.top + look.height / 2 - y) * (by - 1));
    change({ zoom: look.zoom * by });
  };
  const hover = (point) => {
    const dot = dotAt(point);
    const when = scene.dots.window && dot ? scene.windows[scene.dots.window[dot.index]].label : "";
    canvas.title = dot ? [scene.names[dot.member], when, scene.kinds[dot.kind].name].filter(Boolean).join(" · ") : "";
    if ((dot?.member ?? null) !== look.hovered) change({ hovered: dot?.member ?? null });
  };
  // A finger cannot hover, so its first tap only chooses.
  const click = (point, isTouch) => {
    const member = dotAt(point)?.member ?? null;
    if (!isTouch || member === look.chosen) open(member);
    change({ chosen: member });
  };
  listen(canvas, { pan, zoom, hover, click, reset, enter: () => open(look.chosen) });

  const find = () => {
    const typed = search.value.trim().replace(/^@/, "").toLowerCase();
    const names = scene.names.map((name) => name.toLowerCase());
    const member = names.includes(typed) ? names.indexOf(typed) : names.findIndex((name) => name.includes(typed));
    change({ chosen: typed && member >= 0 ? member : null });
    search.ariaInvalid = Boolean(typed) && member < 0;
    const dot = frame.dots.find((dot) => dot.member === look.chosen);
    if (dot && look.zoom > 1) pan(look.width / 2 - dot.left, look.height / 2 - dot.top);
  };
  const search = element("input", {
    type: "search",
    placeholder: "Find a member",
    ariaLabel: "Find a member",
    oninput: find,
  });
  const opener = button("Open profile", "Of the member who is ringed", () => open(look.chosen));
  const colouring = element("select", { ariaLabel: "Colour by", onchange: () => line.push("colour", colouring.value) });
  const shownKinds = () => scene.kinds.filter(({ isUnused }) => !isUnused);
  const saver = (kind) =>
    button(kind.toUpperCase(), "Save the picture", () => save(frame, look, shownKinds(), `${scene.name}.${kind}`));
  const fill = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  const time = player((time) => change({ time }));
  const bank = settingSliders(line);
  const cut = cutPanel((value, isFinal) => {
    time.stop();
    if (isFinal) line?.push("threshold", value);
  });
  const zooms = [
    ["+", "Zoom in", () => zoom(1.5)],
    ["−", "Zoom out", () => zoom(1 / 1.5)],
    ["Fit", "Show all", reset],
  ];
  const filler = Object.assign(button("Full screen", "With its controls", fill), {
    hidden: !document.fullscreenEnabled,
  });
  const tools = element(
    "div",
    { className: "tools" },
    search,
    opener,
    ...zooms.map((each) => button(...each)),
    saver("svg"),
    saver("png"),
    filler,
  );
  const [when, legend, axes] = ["when", "legend", "axes faint"].map((className) => element("div", { className }));
  const side = element("div", { className: "side" }, cut.root, element("label", {}, "Colour by ", colouring), legend);
  root.classList.add("picture");
  root.append(
    bank.root,
    element("div", { className: "bar" }, time.root, tools),
    element("div", { className: "body" }, element("div", { className: "stage" }, canvas, when, axes), side),
  );
  new ResizeObserver(() => scene && draw()).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => setTimeout(change, 300));

  return (shown) => {
    if (String(shown.names) !== String(scene?.names))
      change({ chosen: shown.focus ?? null, hovered: null, zoom: 1, left: 0, top: 0 });
    scene = shown;
    canvas.ariaLabel = `${scene.about} Arrow keys pan, and plus and minus zoom.`;
    root.style.setProperty("--height", `${scene.height}px`);
    bank.show(scene.sliders ?? []);
    time.show(scene.windows.map(({ label }) => label));
    if (scene.cut) cut.show(scene.cut, line?.isBusy());
    cut.root.hidden = !scene.cut;
    side.hidden = !scene.ties;
    search.hidden = !scene.names.some(Boolean);
    colouring.parentNode.hidden = !scene.colourings;
    colouring.replaceChildren(
      ...(scene.colourings ?? []).map((name) => new Option(name, name, false, name === scene.colouring)),
    );
    const entry = ({ name, colour }) => element("div", {}, element("i", { style: `background: ${colour}` }), name);
    legend.replaceChildren(...shownKinds().map(entry));
    axes.replaceChildren(...(scene.axes ?? []).map((title) => element("span", {}, title)));
    change();
  };
}
