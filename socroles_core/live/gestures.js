// Panning, zooming and pointing, by mouse, touch and keyboard.

const CLICK_WITHIN = 6; // pixels
const KEYS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

export function listen(canvas, { pan, zoom, hover, click, enter, reset }) {
  const pointers = new Map();
  let travelled = 0;
  const place = (event) => [event.offsetX, event.offsetY];

  canvas.onpointerdown = (event) => {
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, place(event));
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const [before, [x, y]] = [pointers.get(event.pointerId), place(event)];
    if (!before) return hover([x, y]);
    pointers.set(event.pointerId, [x, y]);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    const gap = (point) => Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
    travelled += Math.hypot(x - before[0], y - before[1]);
    if (other) zoom(gap([x, y]) / gap(before), other);
    else if (travelled > CLICK_WITHIN) pan(x - before[0], y - before[1]);
  };
  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && travelled <= CLICK_WITHIN)
      click(place(event), event.pointerType === "touch");
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointerleave = () => hover(null);
  // The wheel scrolls the page until the picture has been clicked or fills the screen.
  const wheel = (event) => {
    if (!(event.ctrlKey || document.activeElement === canvas || document.fullscreenElement)) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), place(event));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
  canvas.onkeydown = (event) => {
    const others = { "+": () => zoom(1.4), "=": () => zoom(1.4), "-": () => zoom(1 / 1.4), 0: reset, Enter: enter };
    const action = event.key in KEYS ? () => pan(...KEYS[event.key]) : others[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
}
