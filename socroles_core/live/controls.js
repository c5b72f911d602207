// Small elements, and sliders that report while they are dragged. Text only ever goes in as text.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, title, onclick) => element("button", { type: "button", title, onclick }, text);

// Sends the newest move whenever the last one has come back, so that a slow answer never builds a queue.
export function channel(send) {
  const PATIENCE = 5000; // milliseconds, after which an answer is taken as lost
  let count = Date.now();
  let awaited = null;
  let next = null;
  let timer = null;
  const flush = () => {
    if (awaited !== null || !next) return;
    awaited = ++count;
    send({ ...next, count });
    next = null;
    clearTimeout(timer);
    timer = setTimeout(() => heard(awaited), PATIENCE);
  };
  const heard = (echo) => {
    if (echo === awaited) awaited = null;
    flush();
  };
  const push = (name, value, is_final = true) => {
    next = { name, value, is_final };
    if (is_final) awaited = null;
    flush();
  };
  return { push, heard, isBusy: () => awaited !== null };
}

// It steps through the `values` that it is shown. `moved` gets a stop's position, and whether the hand has let go.
export function slider(moved) {
  const input = element("input", { type: "range" });
  const [title, output] = [element("span"), element("b")];
  let labels = [];
  let isHeld = false;
  const say = () => {
    output.textContent = labels[input.value];
    input.ariaValueText = labels[input.value];
  };
  const hold = (at) => {
    isHeld = true;
    if (at === undefined || at === input.valueAsNumber) return;
    input.value = at;
    input.oninput();
  };
  const release = () => {
    isHeld = false;
    moved(input.valueAsNumber, true);
  };
  input.onpointerdown = () => hold();
  // A drag that ends where it began fires no change, and its preview would stay.
  input.onpointerup = release;
  input.onpointercancel = release;
  input.oninput = () => {
    say();
    moved(input.valueAsNumber, !isHeld);
  };
  const show = (shown, isStale) => {
    labels = shown.labels;
    Object.assign(input, { max: labels.length - 1, ariaLabel: shown.label, title: shown.help ?? "" });
    title.textContent = shown.label;
    if (!isHeld && !isStale) input.value = shown.at;
    say();
  };
  return { root: element("label", { className: "slider" }, title, output, input), input, show, hold, release };
}

// A slider for each setting, kept from one answer to the next, so that a drag goes on through them.
export function settingSliders(line) {
  const root = element("div", { className: "sliders" });
  const sliders = [];
  let settings = [];
  const show = (shown) => {
    settings = shown;
    for (const gone of sliders.splice(shown.length)) gone.root.remove();
    shown.forEach((setting, place) => {
      sliders[place] ??= slider((at, isFinal) => line.push(settings[place].name, settings[place].values[at], isFinal));
      if (!sliders[place].root.parentNode) root.append(sliders[place].root);
      sliders[place].show(setting, line.isBusy());
    });
  };
  return { root, sliders, show };
}
