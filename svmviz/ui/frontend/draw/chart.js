// A chart, and a small plot, as SVG.

import { rectangle } from "./shapes.js";
import { named, strokeItems, strokeSample } from "./strokes.js";
import { toSvg } from "./svg.js";
import { ticks } from "./ticks.js";

const TYPE = 13;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {Scale} scale @param {number} count @returns {[share: number, label: string][]} */
function marks({ low, high, is_log }, count) {
  const share = (/** @type {number} */ value) => (value - low) / (high - low);
  if (!is_log) return ticks(low, high, count).map(([value, label]) => [share(value), label]);
  const powers = ticks(low, high, Math.min(count, high - low)).map(([power]) => power);
  const inTens = (/** @type {number} */ power) =>
    Math.abs(power) < 5
      ? String(+(10 ** power).toPrecision(1))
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

/** @param {Chart} chart @param {Theme} theme @param {number} width In units of which type takes 13. @param {number} tallness */
export function chartImage({ title, x, y, strokes, is_square }, theme, width, tallness) {
  const key = named(strokes);
  const ys = marks(y, 5);
  const left = 8 + 6.6 * Math.max(2, ...ys.map(([, label]) => label.length));
  const top = key.length || y.title ? 39 : 23;
  const side = width - left - 8;
  /** @type {Box} */ const box = [left, top, side, is_square ? side : tallness * side];
  const floor = top + box[3];
  const xs = marks(x, side / 42);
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
  const legend = key.toReversed().flatMap((stroke) => {
    end -= 26 + 6.3 * stroke.text.length;
    const sample = strokeSample(stroke, theme, 16).map((item) =>
      "points" in item
        ? { ...item, points: Array.from(item.points, (at, k) => at + (k % 2 ? 20 : end)) }
        : item,
    );
    return [...sample, words(stroke.text, end + 20, 32)];
  });
  const image = toSvg(width, floor + 32, [
    { ...words(title, 0, 14), fill: theme.ink, isBold: true },
    words(y.title, 0, 32),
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
    ...ys.map(([share, label]) => words(label, left - 4, floor - share * box[3] + 4, "right")),
    words(x.title, left + side / 2, floor + 28, "center"),
    ...legend,
  ]);
  image.setAttribute("role", "img");
  image.setAttribute("aria-label", title);
  return image;
}

/** @param {Stroke[]} strokes @param {Theme} theme */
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
