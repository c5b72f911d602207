// Sliders for breakpoints, which can also be moved by their corners on the Plotly chart beside them.
import { settingSliders } from "./controls.js";

const GRAB_WITHIN = 24; // pixels

export function corners(root, line) {
  const bank = settingSliders(line);
  let data = null;
  root.append(bank.root);

  const grab = (event) => {
    if (!root.isConnected) return document.removeEventListener("pointerdown", grab, true);
    const chart = event.target.closest?.(`${data.chart} .js-plotly-plot`);
    if (!chart) return;
    // The chart is drawn anew during the drag, so its scale is taken once.
    const { xaxis, yaxis } = chart._fullLayout;
    const box = chart.getBoundingClientRect();
    const across = data.places.map((place) => box.left + xaxis._offset + xaxis.l2p(place));
    const nearest = (values) => values.indexOf(Math.min(...values));
    const gaps = data.corners.map(({ slider, height }) => {
      const up = box.top + yaxis._offset + yaxis.l2p(height);
      return Math.hypot(across[data.sliders[slider].at] - event.clientX, up - event.clientY);
    });
    if (Math.min(...gaps) > GRAB_WITHIN) return;
    event.preventDefault();
    event.stopPropagation();
    const slider = bank.sliders[data.corners[nearest(gaps)].slider];
    const drag = new AbortController();
    const follow = ({ clientX }) => slider.hold(nearest(across.map((x) => Math.abs(x - clientX))));
    const drop = () => {
      drag.abort();
      slider.release();
    };
    for (const [name, handler] of Object.entries({ pointermove: follow, pointerup: drop, pointercancel: drop })) {
      document.addEventListener(name, handler, { signal: drag.signal, capture: true });
    }
  };
  document.addEventListener("pointerdown", grab, true);

  return (shown) => {
    data = shown;
    bank.show(data.sliders);
  };
}
