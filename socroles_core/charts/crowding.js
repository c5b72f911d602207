// Labels are placed for a page 1280 pixels wide, and only the browser knows the room that a chart really has.
// So here, in the dashboard and the report alike, a label that would touch another is hidden.
if (!window.socrolesCrowding) {
  window.socrolesCrowding = true;
  const TICK_GAP = 10;
  const boxesOf = (labels) => labels.map((label) => label.getBoundingClientRect());
  const show = (label, isShown) => (label.style.visibility = isShown ? "" : "hidden");

  // Every second tick stays, or every third, so that they are still evenly spaced.
  const thinTicks = (ticks) => {
    const boxes = boxesOf(ticks);
    let step = 1;
    while (boxes.some((box, place) => box.right + TICK_GAP > boxes[place + step]?.left)) step++;
    for (const [place, tick] of ticks.entries()) show(tick, place % step === 0);
  };

  const redrawn = new Set();
  const thin = () => {
    for (const chart of redrawn) {
      // In a grid of values every column needs its heading.
      if (!chart.querySelector(".hm")) thinTicks([...chart.querySelectorAll(".xtick text")]);
    }
    redrawn.clear();
  };
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const chart = target.closest(".cartesianlayer")?.closest(".js-plotly-plot");
      if (chart && !redrawn.size) requestAnimationFrame(thin);
      if (chart) redrawn.add(chart);
    }
  }).observe(document.documentElement, { childList: true, subtree: true, attributeFilter: ["x", "transform"] });
}
