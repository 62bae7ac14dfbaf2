// Grid lines, tick labels and axis titles. They lie inside the plot, so all of it can be clicked.

import { ticks } from "../draw/ticks.js";
import { typeset } from "../format.js";

/** @param {Frame} frame */
function tickLists({
  window: [left, right, bottom, top],
  width,
  height,
  zoom,
  unitX,
  unitY,
  isLine,
}) {
  const xs = ticks(left, right, width / (64 * zoom));
  const longest = Math.max(...xs.map(([, label]) => label.length));
  const spacing = Math.max(64, 9 * longest + 16) * zoom;
  // Equal units get equal steps, so that the grid is square where the plane is true to scale.
  const ySpacing = unitX === unitY ? spacing : 64 * zoom;
  return [ticks(left, right, width / spacing), isLine ? [] : ticks(bottom, top, height / ySpacing)];
}

/** @param {Frame} frame @param {Theme} theme @returns {Item[]} */
export function grid(frame, theme) {
  const [xs, ys] = tickLists(frame);
  const crisp = (/** @type {number} */ pixel) => Math.round(pixel) + 0.5;
  const points = [
    ...xs.flatMap(([x]) => [crisp(frame.left(x)), 0, crisp(frame.left(x)), frame.height, NaN, NaN]),
    ...ys.flatMap(([y]) => [0, crisp(frame.top(y)), frame.width, crisp(frame.top(y)), NaN, NaN]),
  ];
  /** @type {Item[]} */
  const items = [{ kind: "path", points, stroke: theme.ink, alpha: 0.06 }];
  if (!frame.isLine) return items;
  const across = (/** @type {number} */ top) => [0, crisp(top), frame.width, crisp(top), NaN, NaN];
  const notches = xs.flatMap(([x]) => [
    frame.left(x),
    frame.lineY,
    frame.left(x),
    frame.lineY + 6,
    NaN,
    NaN,
  ]);
  const levels = (frame.hasGraph ? [-1, 0, 1] : []).flatMap((f) =>
    across(frame.topOfValue(f)).with(0, 26 * frame.zoom),
  );
  return [
    ...items,
    { kind: "path", points: levels, stroke: theme.ink, alpha: 0.25 },
    {
      kind: "path",
      points: [...across(frame.lineY), ...notches],
      stroke: theme.muted,
      width: 1.5 * frame.zoom,
    },
  ];
}

/** @param {Frame} frame @param {Theme} theme @param {Scene} scene @param {Py.Picture | null} [picture] @returns {Item[]} */
export function labels(frame, theme, scene, picture) {
  const { unit = 1, curve_title = "f(x)" } = picture ?? {};
  const { width, height, zoom, isLine } = frame;
  const [xs, ys] = tickLists(frame);
  /** @type {(text: string, x: number, y: number, align: TextItem["align"]) => TextItem} */
  const tick = (text, x, y, align) => ({
    kind: "text",
    text,
    x,
    y,
    align,
    size: 13 * zoom,
    fill: theme.muted,
  });
  /** @type {typeof tick} */
  const title = (...where) => ({
    ...tick(...where),
    size: 15 * zoom,
    fill: theme.ink,
    halo: theme.paper,
    isBold: true,
  });
  const named = (/** @type {string} */ symbol, /** @type {string} */ name) =>
    name ? `${symbol}: ${name}` : symbol;
  /** @type {[number, string][]} */
  const heights = frame.hasGraph
    ? [-3, -2, -1, 0, 1, 2, 3].map((f) => [frame.topOfValue(f), typeset(f * unit, 3)])
    : ys.map(([y, label]) => [frame.top(y), label]);
  const [scaleX, scaleY] = scene.scaling?.scale ?? [1, 1];
  const isStretched =
    !isLine &&
    frame.family !== "regression" &&
    Math.abs((scene.view.aspect * scaleX) / scaleY - 1) > 1e-6;
  const tickY = isLine ? frame.lineY + 24 * zoom : height - 7 * zoom;
  return [
    ...xs
      .filter(([x]) => frame.left(x) > 24 * zoom && frame.left(x) < width - 16 * zoom)
      .map(([x, label]) => tick(label, frame.left(x), tickY, "center")),
    ...heights
      .filter(([top]) => top > 34 * zoom && top < height - 26 * zoom)
      .map(([top, label]) => tick(label, 7 * zoom, top + 4 * zoom, "left")),
    title(
      named(isLine ? "x" : "x₁", scene.axes[0]),
      width - 10 * zoom,
      height - (isLine ? 10 : 27) * zoom,
      "right",
    ),
    title(
      frame.hasGraph ? curve_title : isLine ? "" : named("x₂", scene.axes[1]),
      8 * zoom,
      20 * zoom,
      "left",
    ),
    ...(isStretched
      ? [tick("axes differ in scale: angles are not true", width - 10 * zoom, 19 * zoom, "right")]
      : []),
  ];
}
