// Making words fit. A user's names can be long, and some scripts have no spaces to break at.

import { textWidth } from "../draw/canvas.js";

/** @typedef {Omit<TextItem, "kind" | "text" | "x" | "y">} Type */

const LINE_PITCH = 1.25;
const SMALLEST = 5;

/** The text as lines of at most this width. @param {string} text @param {number} width @param {Type} type */
function wrapped(text, width, { size, isBold }) {
  return text.split("\n").flatMap((paragraph) => {
    const lines = [];
    let line = "";
    for (const letter of paragraph) {
      if (line && letter !== " " && textWidth(line + letter, size, isBold) > width) {
        const cut = line.lastIndexOf(" ") + 1 || line.length;
        lines.push(line.slice(0, cut).trimEnd());
        line = line.slice(cut);
      }
      line += letter;
    }
    return [...lines, line];
  });
}

/** Wrapped text below a corner, and its measures. @param {string} text @param {Pair} corner @param {number} width @param {Type} type */
export function paragraph(text, [x, top], width, type) {
  const lines = text ? wrapped(text, width, type) : [];
  const pitch = LINE_PITCH * type.size;
  /** @type {Item[]} */
  const items = lines.map((line, row) => ({
    kind: "text",
    text: line,
    x,
    y: top + pitch * (row + 0.76),
    ...type,
  }));
  const widths = lines.map((line) => textWidth(line, type.size, type.isBold));
  return { items, width: Math.max(0, ...widths), height: pitch * lines.length };
}

/**
 * The layout with the largest type, up to `size`, that is no taller than `height`.
 * @template {{height: number}} Layout
 * @param {number} size @param {number} height @param {(size: number) => Layout} layOut
 * @returns {Layout}
 */
export function shrunkToFit(size, height, layOut) {
  const layout = layOut(size);
  return layout.height <= height || size < SMALLEST
    ? layout
    : shrunkToFit(0.92 * size, height, layOut);
}

/** A paragraph that stays in its box. @param {string} text @param {Box} box @param {Type} type */
export function textBlock(text, [left, top, width, height], type) {
  return shrunkToFit(type.size, height, (size) => {
    // Running lines together reads better than very small type.
    const words = size < 0.7 * type.size ? text.replace(/\s*\n\s*/g, "  ") : text;
    return paragraph(words.trim(), [left, top], width, { ...type, size });
  });
}

/** One line within a width: smaller, and then cut short. @param {TextItem} item @param {number} room @returns {TextItem} */
export function narrowed(item, room) {
  const share = room / textWidth(item.text, item.size, item.isBold);
  if (share >= 1) return item;
  const size = item.size * Math.max(0.98 * share, 0.65);
  if (share > 0.67) return { ...item, size };
  const letters = [...item.text];
  while (letters.length && textWidth(`${letters.join("")}…`, size, item.isBold) > room)
    letters.pop();
  return { ...item, size, text: `${letters.join("")}…` };
}

/** The items, with any long title kept between 0 and `width`. @param {Item[]} items @param {number} width @returns {Item[]} */
export function keptInside(items, width) {
  return items.map((item) => {
    if (item.kind !== "text") return item;
    const [before, after] = [item.x, width - item.x];
    const rooms = { left: after, right: before, center: 2 * Math.min(before, after) };
    const room = rooms[item.align ?? "left"];
    return room > width / 3 && room <= width ? narrowed(item, room - 4) : item;
  });
}
