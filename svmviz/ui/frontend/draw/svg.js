// The same items as SVG.

import { setAttribute, svg } from "../dom.js";
import { FONT, HALO_WIDTH, textWidth } from "./canvas.js";
import { rectangle, trace } from "./shapes.js";

let clips = 0;

/** With `fixesLengths`, each text keeps its length where the font is missing. @param {number} width @param {number} height @param {Item[]} items */
export function toSvg(width, height, items, fixesLengths = false) {
  const viewBox = `0 0 ${width} ${height}`;
  const attributes = { viewBox, width, height, "font-family": FONT, "stroke-linejoin": "round" };
  return svg("svg", attributes, ...elements(items, fixesLengths));
}

/** @param {Item[]} items @param {boolean} fixesLengths @returns {SVGElement[]} */
function elements(items, fixesLengths) {
  return items.flatMap((item) => {
    switch (item.kind) {
      case "group":
        return grouped(item, elements(item.items, fixesLengths));
      case "text":
        return written(item, fixesLengths);
      case "image":
        return embedded(item);
      default:
        return item.points.length ? outlined(item) : [];
    }
  });
}

/** @param {GroupItem} item @param {SVGElement[]} children */
function grouped({ mask, clip, alpha, at, zoom = 1 }, children) {
  const transform = at && `translate(${at.join(" ")}) scale(${zoom})`;
  const points = mask ?? (clip && rectangle(clip));
  if (!points) return svg("g", { opacity: alpha, transform }, ...children);
  const id = `clip${++clips}`;
  const outline = svg("path", { d: pathData({ kind: "path", points }), "clip-rule": "evenodd" });
  return svg(
    "g",
    { opacity: alpha, transform },
    svg("clipPath", { id, "clip-rule": "evenodd" }, outline),
    svg("g", { "clip-path": `url(#${id})` }, ...children),
  );
}

/** A halo is a text of its own, since not every reader of SVG knows `paint-order`. @param {TextItem} item @param {boolean} fixesLength */
function written({ text, x, y, fill, size, isBold, align, halo }, fixesLength) {
  if (!text.trim()) return [];
  const attributes = {
    x,
    y,
    "font-size": size,
    "font-weight": isBold ? 600 : null,
    "text-anchor": { left: "start", center: "middle", right: "end" }[align ?? "left"],
    textLength: fixesLength ? textWidth(text, size, isBold).toFixed(1) : null,
    lengthAdjust: fixesLength ? "spacingAndGlyphs" : null,
  };
  const behind = { fill: "none", stroke: halo, "stroke-width": HALO_WIDTH, "aria-hidden": true };
  return [...(halo ? [behind] : []), { fill }].map((look) =>
    svg("text", { ...attributes, ...look }, text),
  );
}

/** @param {Item & {kind: "image"}} item */
function embedded({ box: [x, y, width, height], vector }) {
  const copy = /** @type {SVGElement} */ (vector.cloneNode(true));
  for (const [name, value] of Object.entries({ x, y, width, height }))
    setAttribute(copy, name, value);
  return copy;
}

/** @param {Item & {kind: "path" | "marks"}} item */
function outlined(item) {
  const look = {
    fill: item.fill ?? "none",
    "fill-rule": "evenodd",
    "fill-opacity": item.alpha,
    stroke: item.stroke,
    "stroke-width": item.width,
    "stroke-dasharray": item.dash?.join(" "),
    "stroke-opacity": item.alpha,
  };
  if (item.kind === "path") return svg("path", { d: pathData(item), ...look });
  // As on a canvas, markers are drawn singly, so that each one's rim shows where they overlap.
  const markers = svg("g", look);
  for (let start = 0; start < item.points.length; start += 2)
    markers.append(svg("path", { d: pathData(item, start, start + 2) }));
  return markers;
}

/** @param {Item & {kind: "path" | "marks"}} item */
function pathData(item, start = 0, stop = item.points.length) {
  let data = "";
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    `${+x.toFixed(2)} ${+y.toFixed(2)}`;
  trace(
    {
      moveTo: (x, y) => (data += `M${at(x, y)}`),
      lineTo: (x, y) => (data += `L${at(x, y)}`),
      closePath: () => (data += "Z"),
      arc: (x, y, r) =>
        (data += `A${at(r, r)} 0 1 1 ${at(x - r, y)}A${at(r, r)} 0 1 1 ${at(x + r, y)}`),
    },
    item,
    start,
    stop,
  );
  return data;
}
