// The one chart engine. Its items go to SVG beside a plot, and to a canvas in the replay.

import { typeset } from "../format.js";
import { rectangle } from "./shapes.js";
import { named, strokeItems, strokeSample } from "./strokes.js";
import { toSvg } from "./svg.js";
import { ticks } from "./ticks.js";

const TYPE = 13;
const LETTER = 6.4;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** With `is_whole`, its ticks are whole numbers. @typedef {Py.Scale & {is_whole?: boolean}} Scale */
/** @typedef {Omit<Py.Chart, "kind" | "x" | "y"> & {x: Scale, y: Scale}} Chart */

/** @param {Scale} scale @param {number} count @returns {[share: number, label: string][]} */
function marks({ low, high, is_log, is_whole }, count) {
  const share = (/** @type {number} */ value) => (value - low) / (high - low);
  if (!is_log)
    return ticks(low, high, count)
      .filter(([value]) => !is_whole || Number.isInteger(value))
      .map(([value, label]) => [share(value), label]);
  const powers = ticks(low, high, Math.min(count, high - low)).map(([power]) => power);
  const inTens = (/** @type {number} */ power) =>
    Math.abs(power) < 5
      ? typeset(10 ** power, 1)
      : `10${power < 0 ? "⁻" : ""}${[...String(Math.abs(power))].map((digit) => SUPERSCRIPTS[+digit]).join("")}`;
  // Within two decades, the threes help.
  const shown =
    high - low < 2.2
      ? [Math.floor(low), ...powers].flatMap((power) => [power, power + Math.log10(3)])
      : powers;
  return [...new Set(shown)]
    .filter((power) => power >= low && power <= high)
    .map((power) => [share(power), inTens(power)]);
}

/**
 * Lay a chart out. Given a height, it fills that; a square one then has its key at its side.
 * @param {Chart} chart @param {Theme} theme
 * @param {{width: number, height?: number, tallness?: number}} room In units of which type takes 13.
 */
export function chartItems(
  { title, x, y, strokes, is_square },
  theme,
  { width, height, tallness = 1 },
) {
  const key = named(strokes);
  const hasKeyAtSide = Boolean(height && is_square);
  const heading = title ? 17 : 0;
  const top = heading + (key.length || y.title ? 22 : 6);
  // Where height is short, the x title shares the row of the ticks.
  const foot = height && !is_square ? 17 : 32;
  const ys = marks(y, height ? Math.max(2.5, (height - top - foot) / 22) : 5);
  const left =
    8 + 6.6 * Math.max(foot < 32 ? x.title.length : 2, ...ys.map(([, label]) => label.length));
  const room = width - left - 8;
  const rise = height ? height - top - foot : (is_square ? 1 : tallness) * room;
  const side = hasKeyAtSide ? Math.min(rise, 0.55 * room) : room;
  /** @type {Box} */ const box = [left, top, side, hasKeyAtSide ? side : rise];
  const floor = top + box[3];
  const xs = marks(x, Math.max(2.5, side / 42));
  /** @type {(text: string, x: number, y: number, align?: TextItem["align"]) => TextItem} */
  const words = (text, at, level, align) => ({
    kind: "text",
    text,
    x: at,
    y: level,
    align,
    size: TYPE,
    fill: theme.muted,
  });
  const rules = [
    ...xs.flatMap(([share]) => [left + share * side, top, left + share * side, floor, NaN, NaN]),
    ...ys.flatMap(([share]) => [
      left,
      floor - share * box[3],
      left + side,
      floor - share * box[3],
      NaN,
      NaN,
    ]),
  ];
  let end = width - 4;
  const legend = key.toReversed().flatMap((stroke, k) => {
    end -= 26 + LETTER * stroke.text.length;
    const corner = hasKeyAtSide
      ? [
          left + side + 10,
          heading + (key.length - 1 - k) * Math.min(40, (floor + foot) / key.length),
        ]
      : [end, heading + 3];
    const sample = strokeSample(stroke, theme, 16).map((item) =>
      "points" in item
        ? { ...item, points: Array.from(item.points, (at, axis) => at + corner[axis % 2]) }
        : item,
    );
    const lines = stroke.text
      .split("\n")
      .map((line, row) => words(line, corner[0] + 20, corner[1] + 12 + 15 * row));
    return [...sample, ...lines];
  });
  /** @type {Item[]} */
  const items = [
    { ...words(title, 0, 14), fill: theme.ink, isBold: true },
    words(y.title, 0, heading + 15),
    { kind: "path", points: rules, stroke: theme.ink, alpha: 0.07 },
    { kind: "path", points: rectangle(box), stroke: theme.rule },
    {
      kind: "group",
      clip: box,
      items: strokes.flatMap((stroke) => strokeItems(stroke, box, theme)),
    },
    ...xs.map(([share, label]) =>
      words(
        label,
        left + share * side,
        floor + 14,
        share > 0.93 && label.length > 2 ? "right" : "center",
      ),
    ),
    ...ys.map(([share, label]) =>
      words(label, left - 4, Math.min(floor, floor - share * box[3] + 4), "right"),
    ),
    foot < 32
      ? words(x.title, 0, floor + 14)
      : words(x.title, left + side / 2, floor + 28, "center"),
    ...legend,
  ];
  return { items, height: floor + foot };
}

/** @param {Chart} chart @param {Theme} theme @param {number} width @param {number} tallness */
export function chartImage(chart, theme, width, tallness) {
  const { items, height } = chartItems(chart, theme, { width, tallness });
  const image = toSvg(width, height, items);
  image.setAttribute("role", "img");
  image.setAttribute("aria-label", chart.title);
  return image;
}

/** @param {Py.Stroke[]} strokes @param {Theme} theme */
export function smallImage(strokes, theme) {
  /** @type {Box} */ const box = [0, 0, 200, 150];
  const image = toSvg(
    200,
    150,
    strokes.flatMap((stroke) => strokeItems(stroke, box, theme)),
  );
  image.setAttribute("aria-hidden", "true");
  return image;
}
