// From a scene and how it is being looked at, to the dots, lines and words of one frame, in pixels.

const NAME_HEIGHT = 15;
const MOST_NAMES = 120;
const FIRST_NAMES = 26; // in a crowd, before any zooming
const GREY = "#98A0AE";
const ACCENT = "#5B6EE1";
const BEYOND_CHANCE = "#E0218A";

// The dots and ties of the whole history, or on the way from one window to the next.
function standing(scene, look) {
  const dot = (index, alpha, kind = scene.dots.kind[index]) => {
    const { x, y, member } = scene.dots;
    return { index, member: member[index], x: x[index], y: y[index], kind, alpha };
  };
  if (look.time === null) {
    const dots = scene.dots.x.map((_, index) => dot(index, scene.dots.alpha?.[index] ?? 1));
    return { dots, ties: [{ alpha: 1, chosen: Array.from({ length: look.ties }, (_, tie) => tie) }] };
  }
  const step = Math.floor(look.time);
  const gone = (1 - Math.cos(Math.PI * (look.time - step))) / 2;
  const [from, to] = [scene.windows[step], scene.windows[step + 1] ?? scene.windows[step]];
  const [before, after] = [from, to].map(
    (window) =>
      new Map(window.dots.map((index, place) => [scene.dots.member[index], dot(index, 1, window.kinds?.[place])])),
  );
  const dots = [...before.values()].map((one) => {
    const other = after.get(one.member);
    if (!other) return { ...one, alpha: 1 - gone };
    return { ...(gone < 0.5 ? one : other), x: one.x + gone * (other.x - one.x), y: one.y + gone * (other.y - one.y) };
  });
  for (const other of after.values()) if (!before.has(other.member)) dots.push({ ...other, alpha: gone });
  const [early, late] = [new Set(from.ties), new Set(to.ties)];
  const ties = [
    { alpha: 1, chosen: [...early].filter((tie) => late.has(tie)) },
    { alpha: 1 - gone, chosen: [...early].filter((tie) => !late.has(tie)) },
    { alpha: gone, chosen: [...late].filter((tie) => !early.has(tie)) },
  ];
  return { dots: dots.filter(({ alpha }) => alpha > 0), ties: ties.filter(({ alpha }) => alpha > 0) };
}

// Shapes of one look are painted in one go.
function batches() {
  const byLook = new Map();
  const add = (colour, alpha, width, ...numbers) => {
    const key = `${colour} ${Math.round(alpha * 20)} ${width}`;
    if (!byLook.has(key)) byLook.set(key, { colour, alpha: Math.round(alpha * 20) / 20, width, numbers: [] });
    byLook.get(key).numbers.push(...numbers);
  };
  return { add, all: () => [...byLook.values()].sort((one, other) => one.alpha - other.alpha) };
}

export function frameOf(scene, look, widthOf) {
  const { dots, ties } = standing(scene, look);
  const [lines, discs] = [batches(), batches()];
  const lit = look.hovered ?? look.chosen;
  const ends = (one, other) => [
    ...look.pixels(scene.dots.x[one], scene.dots.y[one]),
    ...look.pixels(scene.dots.x[other], scene.dots.y[other]),
  ];
  const degrees = new Float32Array(scene.dots.x.length);
  const near = new Set([lit]);
  const count = ties.reduce((sum, { alpha, chosen }) => sum + alpha * chosen.length, 0);
  const clarity = Math.min(Math.max(7 / Math.sqrt(count + 1), 0.12), 0.6) * (lit === null ? 1 : 0.4);
  for (const { alpha, chosen } of scene.ties ? ties : []) {
    for (const tie of chosen) {
      const [one, other] = [scene.ties.one[tie], scene.ties.other[tie]];
      degrees[one] += alpha;
      degrees[other] += alpha;
      const kind = scene.dots.kind[one];
      if (one === lit || other === lit) {
        near.add(one).add(other);
        lines.add(ACCENT, alpha, 1.6, ...ends(one, other));
      } else {
        const isWithin = look.time === null && kind === scene.dots.kind[other];
        lines.add(
          isWithin ? scene.kinds[kind].colour : GREY,
          alpha * clarity,
          count < 150 ? 1.5 : 0,
          ...ends(one, other),
        );
      }
    }
  }
  // Around one member, each partner has a line whatever the threshold.
  for (const [tie, one] of scene.focus === 0 ? scene.ties.one.entries() : []) {
    if (one !== 0 || tie < look.ties) continue;
    near.add(lit === 0 ? scene.ties.other[tie] : lit);
    lines.add(ACCENT, 0.35, 1, ...ends(one, scene.ties.other[tie]));
  }
  for (const [one, other] of look.time === null ? (scene.ties?.marked ?? []) : []) {
    lines.add(BEYOND_CHANCE, 0.9, 2, ...ends(one, other));
    near.add(lit === one ? other : lit === other ? one : lit);
    degrees[one] ||= 1;
    degrees[other] ||= 1;
  }
  const trail = scene.ties || lit === null ? [] : trailOf(scene, look, lit, dots);
  for (const [place, point] of trail.slice(1).entries()) lines.add(look.ink, 0.7, 2, ...trail[place], ...point);

  const most = degrees.reduce((highest, degree) => Math.max(highest, degree), 8);
  const crowd = scene.ties ? scene.dots.x.length : dots.length;
  const scale = Math.min(Math.sqrt(look.zoom), 2) * Math.min(Math.max(18 / Math.sqrt(crowd + 1), 0.36), 1.2);
  for (const dot of dots) {
    [dot.left, dot.top] = look.pixels(dot.x, dot.y);
    dot.degree = degrees[dot.index];
    dot.radius = scale * (scene.ties ? (dot.degree ? 4 : 3.2) + 14 * Math.sqrt(dot.degree / most) : 6.5);
    const isDim = lit === null ? scene.ties && !dot.degree : !near.has(dot.member);
    discs.add(scene.kinds[dot.kind].colour, dot.alpha * (isDim ? 0.35 : 1), 0, dot.left, dot.top, dot.radius);
    if (dot.member === lit) discs.add(look.ink, 1, 2, dot.left, dot.top, dot.radius + 3);
  }
  const named = dots.filter((dot) => (lit === null ? dot.degree && dot.alpha > 0.5 : near.has(dot.member)));
  named.sort((one, other) => (other.member === lit) - (one.member === lit) || other.degree - one.degree);
  const words = wordsOf(scene, look, scene.ties ? named : named.slice(-1), widthOf);
  return { lines: lines.all(), discs: discs.all(), words, dots, ties: Math.round(count) };
}

// Where a member has been, up to now.
function trailOf(scene, look, member, dots) {
  const { x, y } = scene.dots;
  const past = scene.windows.slice(0, look.time === null ? undefined : Math.floor(look.time) + 1);
  const points = past.flatMap((window) => window.dots.filter((index) => scene.dots.member[index] === member));
  const now = look.time === null ? [] : dots.filter((dot) => dot.member === member);
  return [...points.map((index) => look.pixels(x[index], y[index])), ...now.map((dot) => look.pixels(dot.x, dot.y))];
}

// The flags, and as many names as there is room for.
function wordsOf(scene, look, named, widthOf) {
  const words = [];
  const place = (word, options) => {
    const width = widthOf(word.text) + 8;
    const height = word.fill ? NAME_HEIGHT + 6 : NAME_HEIGHT;
    const isFree = (left, top) =>
      words.every(
        (other) =>
          2 * Math.abs(other.left - left) >= other.width + width ||
          2 * Math.abs(other.top - top) >= other.height + height,
      );
    const left = Math.min(Math.max(word.left, width / 2), look.width - width / 2);
    const top = options
      .map((lift) => word.top + lift)
      .find((top) => top > 8 && top < look.height - 8 && isFree(left, top));
    if (top !== undefined) words.push({ ...word, left, top, width, height });
  };
  const isSeen = ({ left, top }) => left >= 0 && left <= look.width && top >= 0 && top <= look.height;
  for (const flag of scene.flags ?? []) {
    const [left, top] = look.pixels(flag.x, flag.y);
    if (isSeen({ left, top })) place({ ...flag, left, top }, [0, -22, 22, -44, 44, -66, 66]);
  }
  const most = named.length < 70 ? MOST_NAMES : Math.min((FIRST_NAMES * look.zoom * look.width) / 900, MOST_NAMES);
  for (const { member, left, top, radius } of named.filter(isSeen).slice(0, 3 * MOST_NAMES)) {
    const text = scene.names[member];
    if (text && words.length < most) place({ text, left, top }, [-radius - 9, radius + 9]);
  }
  return words;
}
