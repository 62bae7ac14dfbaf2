// An exhibit's charts, tables and galleries as panels.

import { textWidth } from "../draw/canvas.js";
import { chartItems } from "../draw/chart.js";
import { rectangle } from "../draw/shapes.js";
import { named, strokeItems, strokeSample } from "../draw/strokes.js";
import { classSample, lineSample, SWATCH_SIZE } from "../draw/swatches.js";
import { shadingOf } from "../panels/blocks.js";
import { legendEntries } from "../panels/legend.js";
import { keptInside, narrowed, textBlock } from "./text.js";

/** @typedef {import("./slide.js").Panel} Panel */

/** @type {Record<string, string | undefined>} */
const NAMES = { search: "Heat map", confusion: "Confusion matrix", ballot: "Votes at the probe" };
const TYPE = 15;
const ROW = 26;
const WIDEST_CELL = 240;
const THUMBNAIL = { width: 200, height: 150, title: 20, caption: 36, gap: 12 };

/** @param {App} app @param {string} name @param {Element} element Holds one child for each block. @returns {Panel[]} */
export function exhibitPanels(app, name, element) {
  const blocks = app.state.shown?.view.exhibits[name]?.blocks ?? [];
  const { theme } = app;
  const cautions = blocks.flatMap((block) => {
    if (block.kind === "progress") return `Unfinished search: ${Math.floor(100 * block.share)}%`;
    return block.kind === "words" && block.is_warning ? block.text : [];
  });
  // A single sentence is about the figures. Several are a text of their own.
  const said = blocks.flatMap((block) =>
    block.kind === "words" && !block.is_warning ? block.text : [],
  );
  const remark = said.length === 1 ? () => said[0] : undefined;
  const label = NAMES[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  return blocks.flatMap((block, k) => {
    const { width = 4, height = 3 } = element.children[k]?.getBoundingClientRect() ?? {};
    const common = {
      name: label,
      aspect: width / height || 1,
      caution: cautions.join(" "),
      remark,
    };
    /** @type {(heading: string, key: Panel["key"], draw: Panel["draw"]) => Panel} */
    const panel = (heading, key, draw) => ({ ...common, heading, key, draw });
    switch (block.kind) {
      case "chart": {
        const draw = (/** @type {Size} */ size) => chartPicture(() => block, size, theme);
        return {
          ...panel(block.title, classKey(app, block.strokes), draw),
          name: block.title || label,
        };
      }
      case "grid":
        return panel(block.caption, gridKey(app, block), (size) => gridPicture(block, size, theme));
      case "gallery":
        return panel("", galleryKey(app, block), (size) => galleryPicture(block, size, theme));
      default:
        return [];
    }
  });
}

/** The legend's entries for these classes. @param {App} app @param {unknown[]} labels */
export function classEntries(app, labels) {
  return legendEntries(app).filter(({ isClass, label }) => isClass && labels.includes(label));
}

/** The classes whose colour a stroke has, unless it has a name of its own. @param {App} app @param {Py.Stroke[]} strokes */
export function classKey(app, strokes) {
  const explained = named(strokes).map(({ ink }) => ink);
  return classEntries(
    app,
    strokes.map(({ ink }) => ink).filter((ink) => !explained.includes(ink)),
  );
}

/** Items of a natural size, as large as fits and in the middle. @param {Item[]} items @param {Size} natural @param {Size} size @returns {Item[]} */
function centred(items, natural, size, mostZoom = Infinity) {
  const zoom = Math.min(size.width / natural.width, size.height / natural.height, mostZoom);
  /** @type {Pair} */
  const at = [(size.width - zoom * natural.width) / 2, (size.height - zoom * natural.height) / 2];
  return [{ kind: "group", items, at, zoom }];
}

/** @param {(width: number) => import("../draw/chart.js").Chart | string} chartFor Words stand for no chart. @param {Size} size @param {Theme} theme @returns {Item[]} */
export function chartPicture(chartFor, size, theme) {
  const zoom = Math.min(Math.max(Math.min(size.width / 400, size.height / 260), 0.85), 1.7);
  const [room, height] = [size.width / zoom, size.height / zoom];
  const given = chartFor(room);
  if (typeof given === "string") {
    const type = { size: TYPE * zoom, fill: theme.muted };
    return textBlock(given, [0, size.height / 3, size.width, size.height / 2], type).items;
  }
  const chart = { ...given, title: "" };
  // A square one has its key at its side if there is room, or if the key has entries of two lines.
  const hasKeyAtSide =
    chart.is_square &&
    (room > 1.3 * height || chart.strokes.some(({ text }) => text.includes("\n")));
  const width = chart.is_square ? Math.min(room, hasKeyAtSide ? 1.9 * height : height - 30) : room;
  const layOut = (/** @type {{height?: number, tallness?: number}} */ room) =>
    chartItems(chart, theme, { width, ...room });
  // Given a height, a chart crowds its x title in with the ticks. Given a tallness, it does not.
  const [flat, square] = [0, 1].map((tallness) => layOut({ tallness }).height);
  const { items, height: used } = layOut(
    hasKeyAtSide
      ? { height }
      : chart.is_square
        ? {}
        : { tallness: (height - flat) / (square - flat) },
  );
  return [
    {
      kind: "group",
      items: keptInside(items, width),
      at: [(zoom * (room - width)) / 2, (zoom * (height - used)) / 2],
      zoom,
    },
  ];
}

/** @param {Py.Grid} grid @returns {Py.Cell[][]} */
function cellsOf({ head, rows }) {
  return (head.length ? [head, ...rows] : rows).map((row) =>
    row.map((cell) => (typeof cell === "string" ? { text: cell } : cell)),
  );
}

/** @param {App} app @param {Py.Grid} grid @returns {Panel["key"]} */
function gridKey(app, grid) {
  const cells = cellsOf(grid).flat();
  const { accent, ink } = app.theme;
  /** @type {Item} */
  const outline = { kind: "path", points: rectangle([2, 5, 20, 14]), stroke: accent, width: 2.5 };
  const isBest = (/** @type {Py.Cell} */ cell) => cell.is_strong && cell.change;
  return [
    ...classEntries(
      app,
      cells.map(({ label, text }) => (text ? null : label)),
    ),
    ...(cells.some(({ is_chosen }) => is_chosen) ? [{ items: [outline], text: "In use" }] : []),
    ...(cells.some(isBest)
      ? [{ items: [lineSample({ stroke: ink, width: 2 })], text: "Best, underlined" }]
      : []),
  ];
}

/** @param {Py.Grid} grid @param {Size} size @param {Theme} theme */
function gridPicture(grid, size, theme) {
  const rows = cellsOf(grid);
  const isShaded = rows.flat().some(({ shade, change }) => shade || change);
  const indentOf = (/** @type {Py.Cell} */ { label }) =>
    typeof label === "number" ? SWATCH_SIZE : 0;
  const needs = (/** @type {Py.Cell | undefined} */ cell) =>
    cell ? Math.min(indentOf(cell) + textWidth(cell.text, TYPE, true), WIDEST_CELL) + 18 : 0;
  const columns = Math.max(1, ...rows.map((row) => row.length));
  const own = Array.from({ length: columns }, (_, k) =>
    Math.max(...rows.map((row) => needs(row[k]))),
  );
  // A heat map's cells are all alike, and as near square as the room allows.
  const cell = Math.max(60, ...own.slice(1));
  const widths = isShaded ? own.map((width, k) => (k ? cell : width)) : own;
  const width = widths.reduce((sum, each) => sum + each);
  const head = grid.head.length ? ROW : 0;
  const filling = ((width * size.height) / size.width - head) / grid.rows.length;
  const tall = isShaded ? Math.min(Math.max(filling, ROW), 0.7 * cell) : ROW;

  /** @type {Item[]} */ const items = [];
  /** @type {Item[]} */ const outlines = [];
  let top = 0;
  rows.forEach((row, r) => {
    const isHead = Boolean(head) && !r;
    const height = isHead ? ROW : tall;
    let left = 0;
    row.forEach((each, k) => {
      const { percent, isDark } = shadingOf(each.shade ?? 0);
      const points = rectangle([left, top, widths[k], height]);
      if (percent) items.push({ kind: "path", points, fill: theme.ink, alpha: percent / 100 });
      if (each.is_chosen) outlines.push({ kind: "path", points, stroke: theme.accent, width: 3 });
      const fill = isDark ? theme.paper : isHead || !k ? theme.muted : theme.ink;
      const [indent, y] = [indentOf(each), top + height / 2 + 0.33 * TYPE];
      const words = narrowed(
        { kind: "text", text: each.text, x: 0, y, size: TYPE, fill, isBold: each.is_strong },
        widths[k] - indent - 14,
      );
      const length = textWidth(words.text, words.size, words.isBold);
      const spare = widths[k] - indent - length;
      const start = left + (k ? (isShaded ? spare / 2 : spare - 6) : 2);
      items.push({ ...words, x: start + indent });
      if (typeof each.label === "number") {
        const at = /** @type {Pair} */ ([start, top + (height - SWATCH_SIZE) / 2]);
        items.push({ kind: "group", at, items: [classSample(theme, each.label)] });
      }
      if (each.is_strong && each.change)
        items.push({
          kind: "path",
          points: [start, y + 3, start + length, y + 3],
          stroke: fill,
          width: 2,
        });
      left += widths[k];
    });
    top += height;
    if (!isShaded) items.push({ kind: "path", points: [0, top, width, top], stroke: theme.rule });
  });
  const mostZoom = Math.max(Math.sqrt(size.width * size.height) / 360, 1.2);
  return centred([...items, ...outlines], { width: width + 2, height: top + 2 }, size, mostZoom);
}

/** @param {App} app @param {Py.Gallery} gallery @returns {Panel["key"]} */
function galleryKey(app, { thumbnails }) {
  const strokes = thumbnails.flatMap((thumbnail) => thumbnail.strokes);
  return [
    ...classKey(app, strokes),
    ...named(strokes).map((stroke) => ({
      items: strokeSample(stroke, app.theme, SWATCH_SIZE),
      text: stroke.text,
    })),
  ];
}

/** @param {Py.Gallery} gallery @param {Size} size @param {Theme} theme */
function galleryPicture({ thumbnails }, size, theme) {
  const { width, height, title, caption, gap } = THUMBNAIL;
  const [across, down] = [width + gap, title + height + caption + gap / 2];
  const naturalFor = (/** @type {number} */ columns) => ({
    width: columns * across - gap + 4,
    height: Math.ceil(thumbnails.length / columns) * down,
  });
  const zooms = thumbnails.map((_, k) => {
    const natural = naturalFor(k + 1);
    return Math.min(size.width / natural.width, size.height / natural.height);
  });
  const columns = zooms.indexOf(Math.max(...zooms)) + 1 || 1;
  /** @type {Box} */ const box = [0, title, width, height];
  /** @type {Item[]} */
  const items = thumbnails.map((each, k) => ({
    kind: "group",
    at: [2 + across * (k % columns), down * Math.floor(k / columns)],
    items: [
      narrowed(
        { kind: "text", text: each.title, x: 0, y: 14, size: TYPE, fill: theme.ink, isBold: true },
        width,
      ),
      {
        kind: "group",
        clip: box,
        items: each.strokes.flatMap((stroke) => strokeItems(stroke, box, theme)),
      },
      {
        kind: "path",
        points: rectangle(box),
        ...(each.is_chosen ? { stroke: theme.accent, width: 2.5 } : { stroke: theme.rule }),
      },
      ...textBlock(each.caption, [0, title + height + 3, width, caption], {
        size: 14,
        fill: theme.muted,
      }).items,
    ],
  }));
  return centred(items, naturalFor(columns), size, 2.4);
}
