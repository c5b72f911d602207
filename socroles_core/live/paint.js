// A frame on a canvas, and the same as an SVG or PNG file.
import { element } from "./controls.js";

export const FONT = "600 12px 'Source Sans', system-ui, sans-serif";

export function paint(context, frame, look) {
  const ratio = context.canvas.width / look.width;
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  Object.assign(context, {
    globalAlpha: 1,
    fillStyle: look.paper,
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
  });
  context.fillRect(0, 0, look.width, look.height);
  for (const { colour, alpha, width, numbers } of frame.lines) {
    // A line of one device pixel is drawn many times as fast as a wider one.
    Object.assign(context, { strokeStyle: colour, globalAlpha: alpha, lineWidth: width || 0.99 / ratio });
    context.beginPath();
    for (let at = 0; at < numbers.length; at += 4) {
      context.moveTo(numbers[at], numbers[at + 1]);
      context.lineTo(numbers[at + 2], numbers[at + 3]);
    }
    context.stroke();
  }
  for (const { colour, alpha, width, numbers } of frame.discs) {
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, globalAlpha: alpha, lineWidth: width });
    for (let at = 0; at < numbers.length; at += 3) {
      context.beginPath();
      context.arc(numbers[at], numbers[at + 1], numbers[at + 2], 0, 2 * Math.PI);
      if (width) context.stroke();
      else context.fill();
    }
  }
  Object.assign(context, { globalAlpha: 1, font: FONT, strokeStyle: look.paper, lineWidth: 3 });
  for (const { text, left, top, width, height, fill, ink } of frame.words) {
    context.fillStyle = fill ?? look.paper;
    if (fill) context.fillRect(left - width / 2, top - height / 2, width, height);
    else context.strokeText(text, left, top);
    context.fillStyle = ink ?? look.ink;
    context.fillText(text, left, top);
  }
}

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const inSteps = (numbers, size) =>
  Array.from({ length: numbers.length / size }, (_, at) =>
    numbers.slice(at * size, (at + 1) * size).map((n) => n.toFixed(1)),
  );

// With the legend beneath it.
function svgOf(frame, look, kinds) {
  const height = look.height + 18 * kinds.length + 8;
  const svg = shape("svg", { width: look.width, height, style: `font: ${FONT}`, "dominant-baseline": "middle" });
  svg.append(shape("rect", { width: look.width, height, fill: look.paper }));
  for (const { colour, alpha, width, numbers } of frame.lines) {
    const d = inSteps(numbers, 4).map(([a, b, x, y]) => `M${a} ${b}L${x} ${y}`);
    svg.append(shape("path", { d: d.join(""), stroke: colour, opacity: alpha, "stroke-width": width || 1 }));
  }
  for (const { colour, alpha, width, numbers } of frame.discs) {
    const group = shape("g", { fill: width ? "none" : colour, stroke: colour, "stroke-width": width, opacity: alpha });
    for (const [cx, cy, r] of inSteps(numbers, 3)) group.append(shape("circle", { cx, cy, r }));
    svg.append(group);
  }
  for (const { text, left, top, width, height, fill, ink } of frame.words) {
    if (fill) svg.append(shape("rect", { x: left - width / 2, y: top - height / 2, width, height, fill }));
    const halo = fill ? {} : { stroke: look.paper, "stroke-width": 3, "paint-order": "stroke" };
    svg.append(shape("text", { x: left, y: top, fill: ink ?? look.ink, "text-anchor": "middle", ...halo }, text));
  }
  svg.append(shape("rect", { y: look.height, width: look.width, height, fill: look.paper }));
  for (const [place, { name, colour }] of kinds.entries()) {
    const y = look.height + 18 * place + 12;
    svg.append(
      shape("circle", { cx: 12, cy: y, r: 5, fill: colour }),
      shape("text", { x: 24, y, fill: look.ink }, name),
    );
  }
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
}

export async function save(frame, look, kinds, download) {
  let href = svgOf(frame, look, kinds);
  if (download.endsWith(".png")) {
    const image = element("img", { src: href });
    await image.decode();
    const canvas = element("canvas", { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL();
  }
  element("a", { href, download }).click();
}
