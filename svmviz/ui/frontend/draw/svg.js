// The same items as SVG.

import { svg } from "../dom.js";
import { FONT } from "./canvas.js";
import { rectangle, trace } from "./shapes.js";

let clips = 0;

/** @param {number} width @param {number} height @param {Item[]} items */
export function toSvg(width, height, items) {
  const viewBox = `0 0 ${width} ${height}`;
  const attributes = { viewBox, width, height, "font-family": FONT, "stroke-linejoin": "round" };
  return svg("svg", attributes, ...items.map(element));
}

/** @param {Item} item @returns {SVGElement} */
function element(item) {
  if (item.kind === "group") {
    const children = item.items.map(element);
    const points = item.mask ?? (item.clip && rectangle(item.clip));
    if (!points) return svg("g", { opacity: item.alpha }, ...children);
    const id = `clip${++clips}`;
    const clip = svg("clipPath", { id, "clip-rule": "evenodd" }, element({ kind: "path", points }));
    return svg("g", { opacity: item.alpha, "clip-path": `url(#${id})` }, clip, ...children);
  }
  if (item.kind === "text") {
    const attributes = {
      x: item.x,
      y: item.y,
      fill: item.fill,
      "font-size": item.size,
      "font-weight": item.isBold ? 600 : null,
      "text-anchor": { left: "start", center: "middle", right: "end" }[item.align ?? "left"],
    };
    return svg("text", attributes, item.text);
  }
  return svg("path", {
    d: pathData(item),
    fill: item.fill ?? "none",
    "fill-rule": item.kind === "path" ? "evenodd" : null,
    stroke: item.stroke,
    "stroke-width": item.width,
    "stroke-dasharray": item.dash?.join(" "),
    opacity: item.alpha,
  });
}

/** @param {Item & {kind: "path" | "marks"}} item */
function pathData(item) {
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
  );
  return data;
}
