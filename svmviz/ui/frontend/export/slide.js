// A figure as a slide: title and note above, its legend, and a remark below.

import { stepOf } from "../client/places.js";
import { rectangle } from "../draw/shapes.js";
import { SWATCH_SIZE } from "../draw/swatches.js";
import { paragraph, shrunkToFit, textBlock } from "./text.js";

/**
 * One instant of an animation. What it leaves out is as on screen.
 * @typedef {{still?: Py.Still, progress?: number}} Moment
 * @typedef {{name: string, frames(): [Moment, milliseconds: number][]}} Animation
 *
 * One picture. `aspect` is its width over its height on screen. It draws from (0, 0), and
 * `windowFor` is the part of the plane that Python must have drawn for that.
 * @typedef {object} Panel
 * @property {string} name
 * @property {string} heading
 * @property {number} aspect
 * @property {import("./sources.js").Entry[]} key
 * @property {(size: Size, moment: Moment) => Item[] | Promise<Item[]>} draw
 * @property {(size: Size) => Py.Window} [windowFor]
 * @property {(moment: Moment) => string} [remark]
 * @property {string} [caution]
 * @property {Animation} [animation]
 *
 * @typedef {{name: string, panels: Panel[]}} Figure
 * @typedef {"16:9" | "4:3" | "shown"} Shape
 * @typedef {Size & {items: Item[]}} Drawing
 * @typedef {ReturnType<typeof slideOf>} Slide
 */

const HEIGHT = 720;
const WIDTHS = { "16:9": 1280, "4:3": 960 };
const MARGIN = 24;
const GAP = 18;
const HEADING = 30;
const REMARK = 52;
const CAUTION = 26;

/** @param {App} app */
export function titleOf({ scene, state }) {
  return scene.title || stepOf(state)?.title || "";
}

/** @param {App} app @param {number} width */
function header(app, width) {
  const { ink } = app.theme;
  const room = width - 2 * MARGIN;
  const title = textBlock(titleOf(app), [MARGIN, MARGIN - 6, room, 82], {
    size: 32,
    fill: ink,
    isBold: true,
  });
  const note = textBlock(app.scene.note, [MARGIN, MARGIN - 4 + title.height, room, 126], {
    size: 20,
    fill: ink,
  });
  const height = title.height + note.height;
  return { items: [...title.items, ...note.items], bottom: MARGIN + (height && height + 8) };
}

/** A column, or rows in which entries follow one another. @param {Panel["key"]} entries @param {Theme} theme @param {Size} room @param {boolean} isInRows */
function legend(entries, theme, room, isInRows) {
  return shrunkToFit(isInRows ? 18 : 19, room.height, (size) => {
    const zoom = size / 15;
    const indent = zoom * SWATCH_SIZE + 0.35 * size;
    /** @type {Item[]} */ const items = [];
    let [left, top, width, height] = [0, 0, 0, 0];
    for (const entry of entries) {
      const type = { size, fill: theme.ink };
      const words = paragraph(entry.text || " ", [indent, 0], room.width - indent, type);
      if (!isInRows || left + indent + words.width > room.width) [left, top] = [0, height];
      /** @type {Item} */
      const sample = { kind: "group", items: entry.items, at: [0, -0.16 * size], zoom };
      items.push({ kind: "group", at: [left, top], items: [sample, ...words.items] });
      width = Math.max(width, left + indent + words.width);
      height = Math.max(height, top + words.height + (isInRows ? 0.3 : 0.55) * size);
      left += indent + words.width + size;
    }
    return { items, width, height };
  });
}

/** The first panel has half of the room, and any others share the rest. @param {number} count @param {Box} box @returns {Box[]} */
function divided(count, box) {
  if (count === 1) return [box];
  const [left, top, width, height] = box;
  const half = (width - GAP) / 2;
  const columns = count > 3 ? 2 : 1;
  const rows = Math.ceil((count - 1) / columns);
  const [across, down] = [(half + GAP) / columns, (height + GAP) / rows];
  const others = Array.from({ length: count - 1 }, (_, k) => {
    const [x, y] = [
      left + half + GAP + across * (k % columns),
      top + down * Math.floor(k / columns),
    ];
    return /** @type {Box} */ ([x, y, across - GAP, down - GAP]);
  });
  return [[left, top, half, height], ...others];
}

/** @param {App} app @param {Figure} figure @param {Shape} shape */
export function slideOf(app, { panels }, shape) {
  const { theme } = app;
  const entries = panels
    .flatMap(({ key }) => key)
    .filter(
      ({ text, label }, k, all) =>
        k === all.findIndex((other) => other.text === text && other.label === label),
    );
  /** @param {(panel: Panel) => string | undefined} words */
  const onceEach = (words) => [...new Set(panels.map(words).filter(Boolean))].join(" ");
  const hasRemark = panels.some((panel) => panel.remark);
  const caution = onceEach((panel) => panel.caution);
  const floor = HEIGHT - MARGIN - (hasRemark ? REMARK : 0) - (caution ? CAUTION : 0);
  const headingHeight = panels.some(({ heading }) => heading) ? HEADING : 0;

  // As shown, the width follows from the room that the words leave, so they are given the least.
  const isInRows = panels.length > 1;
  const least = shape === "shown" ? (isInRows ? 960 : 720) : WIDTHS[shape];
  const above = header(app, least);
  const keyRoom = isInRows
    ? { width: least - 2 * MARGIN, height: 110 }
    : { width: shape === "16:9" ? 270 : 230, height: floor - above.bottom - headingHeight };
  const key = legend(entries, theme, keyRoom, isInRows);
  const side = isInRows ? 0 : key.width && key.width + GAP;
  const height = floor - above.bottom - (isInRows ? key.height + 6 : 0);
  const natural = Math.min(Math.max(panels[0].aspect || 1, 0.5), 3) * (height - headingHeight);
  const shownRoom = isInRows ? 2 * natural + GAP : natural;
  const room = shape === "shown" ? shownRoom : least - 2 * MARGIN - side;
  const hasWords = above.items.length || hasRemark || caution || isInRows;
  const width = Math.max(Math.ceil(room + side + 2 * MARGIN - 1e-6), hasWords ? least : 0);
  /** @type {Pair} */
  const keyCorner = isInRows
    ? [MARGIN, floor - key.height + 8]
    : [MARGIN + room + GAP, above.bottom + headingHeight + 4];

  const placed = divided(panels.length, [MARGIN, above.bottom, room, height]).map((box, k) => {
    const [left, top, across, down] = box;
    const isSmall = down < height / 1.5;
    const type = { size: isSmall ? 16 : 21, fill: theme.ink, isBold: true };
    const heading = textBlock(panels[k].heading, [left, top - 4, across, 42], type);
    const drop = headingHeight && Math.max(isSmall ? 0 : HEADING, heading.height);
    const at = /** @type {Pair} */ ([left, top + drop]);
    return { panel: panels[k], heading, at, size: { width: across, height: down - drop } };
  });

  /** @param {Moment} moment @returns {Promise<Drawing>} */
  async function draw(moment = {}) {
    /** @type {(text: string, top: number, height: number, type: import("./text.js").Type) => Item[]} */
    const foot = (text, top, tall, type) =>
      textBlock(text, [MARGIN, top + 8, width - 2 * MARGIN, tall], type).items;
    /** @type {Item[]} */
    const items = [
      { kind: "path", points: rectangle([0, 0, width, HEIGHT]), fill: theme.paper },
      ...above.items,
    ];
    for (const { panel, heading, at, size } of placed)
      items.push(...heading.items, { kind: "group", at, items: await panel.draw(size, moment) });
    items.push(
      {
        kind: "group",
        at: keyCorner,
        items: key.items,
      },
      ...foot(caution, floor, CAUTION, { size: 19, fill: theme.warning, isBold: true }),
      ...foot(
        onceEach((panel) => panel.remark?.(moment)),
        HEIGHT - MARGIN - REMARK,
        REMARK,
        {
          size: 19,
          fill: theme.ink,
        },
      ),
    );
    return { width, height: HEIGHT, items };
  }

  return {
    draw,
    window: placed.map(({ panel, size }) => panel.windowFor?.(size)).find(Boolean) ?? null,
    animation: panels.find((panel) => panel.animation)?.animation,
  };
}
