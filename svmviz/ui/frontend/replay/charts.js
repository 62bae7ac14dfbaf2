// The small charts beside the replay. They are redrawn for every still, so they use the canvas.

import { h } from "../dom.js";
import { Surface } from "../draw/canvas.js";
import { rectangle } from "../draw/shapes.js";
import { ticks } from "../draw/ticks.js";
import { UNLABELLED } from "../theme.js";

const TYPE = 12.5;

/** @typedef {{replay: Replay, still: Still, theme: Theme, labels: number[], width: number, height: number}} Sight */

/** @param {import("./player.js").Player} player @param {string} title @param {(sight: Sight) => Item[]} draw @returns {Part} */
export function chart(player, title, draw) {
  const holder = h("div", { class: "chart", role: "img", "aria-label": title });
  const { bench } = player;
  const surface = new Surface(holder, () => bench.refresh());
  /** @type {Omit<Sight, "theme" | "width" | "height"> | null} */ let seen = null;
  const update = () => {
    const { replay, still } = player;
    const { width, height } = surface;
    const fitted = bench.shown?.fitted ?? [];
    if (replay && still)
      seen = {
        replay,
        still,
        labels: Array.from(replay.rows, (row) =>
          still.picture.family === "classes" ? fitted[row][2] : UNLABELLED,
        ),
      };
    // While a hand is editing, the last run stays, faded.
    else if (!bench.shown?.plot.picture) seen = null;
    const items = seen ? draw({ ...seen, theme: bench.theme, width, height }) : [];
    if (width && height)
      surface.paint(bench.theme.paper, [{ kind: "group", items, alpha: still ? 1 : 0.3 }]);
  };
  return { element: h("figure", {}, h("figcaption", {}, title), holder), update };
}

/** @param {string} text @param {number} x @param {number} y @param {string} fill @param {TextItem["align"]} align @returns {TextItem} */
function label(text, x, y, fill, align = "left") {
  return { kind: "text", text, x, y, fill, align, size: TYPE };
}

/** @param {number} value */
function brief(value) {
  const rounded = +value.toPrecision(4);
  const isPlain = !rounded || (Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < 1e6);
  return (isPlain ? String(rounded) : rounded.toExponential(1).replace("+", "")).replaceAll(
    "-",
    "−",
  );
}

/** @param {Sight} sight @returns {Item[]} */
export function alphaBars({ replay, still, theme, labels, width, height }) {
  const [top, floor] = [18, height - 9];
  const pitch = width / labels.length;
  /** @type {Map<number, number[]>} */ const bars = new Map();
  still.alphas.forEach((alpha, k) => {
    if (!bars.has(labels[k])) bars.set(labels[k], []);
    if (alpha)
      bars
        .get(labels[k])
        ?.push(
          (k + 0.5) * pitch,
          floor,
          (k + 0.5) * pitch,
          floor - ((floor - top) * alpha) / 255,
          NaN,
          NaN,
        );
  });
  const chosen = (still.box?.rows ?? []).flatMap((row) => [
    (replay.rows.indexOf(row) + 0.5) * pitch,
    floor + 6,
  ]);
  return [
    {
      kind: "path",
      points: [0, top, width, top, NaN, NaN, 0, floor, width, floor],
      stroke: theme.rule,
    },
    ...[...bars].map(
      ([k, points]) =>
        /** @type {Item} */ ({
          kind: "path",
          points,
          stroke: theme.classes[k],
          width: Math.min(Math.max(0.75 * pitch, 1), 22),
        }),
    ),
    { kind: "marks", shape: "triangle", size: 3.5, points: chosen, fill: theme.accent },
    label(`α = ${brief(replay.largest_alpha)}`, 0, top - 4, theme.muted),
  ];
}

/** @param {Sight} sight @returns {Item[]} */
export function pairBox({ replay, still, theme, width, height }) {
  const { box } = still;
  if (!box)
    return [label("No pair is left to improve.", width / 2, height / 2, theme.muted, "center")];
  const { start, end, unclipped, bounds, rows } = box;
  // A box far larger than the move, or with no far sides, is shown in part.
  const used = Math.max(...start, ...end) || 1;
  const largest = Math.max(...bounds.map((bound) => bound ?? Infinity));
  const extent = largest <= 5 * used ? largest : 1.3 * used;
  const side = Math.min(height, 0.6 * width);
  // The view takes in the unclipped optimum too, or as much of the way there as leaves the box legible.
  const share = Math.min(1, extent / Math.abs(unclipped[0] - end[0]));
  const aim = /** @type {Pair} */ (
    end.map((alpha, axis) => alpha + share * (unclipped[axis] - alpha))
  );
  const lows = aim.map((alpha) => Math.min(alpha, 0));
  const span = Math.max(...aim.map((alpha, axis) => Math.max(alpha, extent) - lows[axis]));
  /** @param {number[]} alphas */
  const at = (alphas) =>
    alphas.map((alpha, axis) => {
      const along = ((side - 44) * (alpha - lows[axis])) / span;
      return axis ? side - 20 - along : 20 + along;
    });
  const [left, bottom] = at([0, 0]);
  const [right, top] = at(bounds.map((bound) => Math.min(bound ?? Infinity, 4 * span)));
  const heading = [0, 1].map((axis) => Math.sign(unclipped[axis] - start[axis]));
  const along = (/** @type {number} */ length) =>
    at(start.map((alpha, axis) => alpha + length * extent * heading[axis]));
  const dot = { kind: /** @type {const} */ ("marks"), shape: "circle", size: 4.5 };
  /** @type {[Paint, string, Pair][]} */
  const moments = [
    [{ fill: theme.ink }, "now", start],
    [
      { stroke: theme.ink, width: 1.5, fill: theme.paper },
      share < 1 ? "optimum, farther on" : "unclipped optimum",
      unclipped,
    ],
    [{ fill: theme.accent }, "after the move", end],
  ];
  const pitch = Math.min(42, height / 3.1);
  return [
    {
      kind: "group",
      clip: [0, 0, side, side],
      items: [
        {
          kind: "path",
          points: rectangle([left, top, right - left, bottom - top]),
          fill: theme.panel,
          stroke: theme.muted,
        },
        { kind: "path", points: [...along(-6), ...along(6)], stroke: theme.muted, dash: [4, 3] },
        { kind: "path", points: [...at(start), ...at(end)], stroke: theme.accent, width: 3 },
        ...moments.map(([paint, , alphas], k) => ({
          ...dot,
          ...paint,
          size: k === 1 ? 6.5 : 4,
          points: at(k === 1 ? aim : alphas),
        })),
        label("0", left - 7, bottom + 14, theme.muted, "center"),
        label(replay.bound_name, right, bottom + 14, theme.muted, "center"),
        label(replay.bound_name, left - 8, top + 4, theme.muted, "center"),
        label(
          `α of ${rows[0] + 1}`,
          Math.min((left + right) / 2, side - 40),
          bottom + 15,
          theme.ink,
          "center",
        ),
        label(`α of ${rows[1] + 1}`, left + 4, Math.max(top - 8, 12), theme.ink),
      ],
    },
    ...moments.flatMap(([paint, name, alphas], k) => [
      { ...dot, ...paint, points: [side + 10, 14 + pitch * k] },
      label(name, side + 20, 18 + pitch * k, theme.muted),
      label(`(${alphas.map(brief).join(", ")})`, side + 20, 33 + pitch * k, theme.ink),
    ]),
  ];
}

/**
 * Lines against the step, drawn in full up to the current still and faintly beyond it.
 * @param {Sight} sight
 * @param {{name: string, colour: string, of(still: Still): number | null}[]} series
 * @param {(value: number) => number} share From 0 at the bottom to 1 at the top.
 * @param {[number, string][]} levels
 * @returns {Item[]}
 */
function progress({ replay, still, theme, width, height }, series, share, levels) {
  const { stills } = replay;
  const [left, top, floor] = [
    8 + 6.5 * Math.max(3, ...levels.map(([, text]) => text.length)),
    20,
    height - 18,
  ];
  const steps = stills[stills.length - 1].step;
  // Long runs are thinned geometrically, so they get a logarithmic axis.
  const isLong = steps > stills.length;
  const stretch = isLong ? Math.log1p : Number;
  const x = (/** @type {number} */ step) =>
    left + ((width - left - 20) * stretch(step)) / stretch(steps || 1);
  const y = (/** @type {number} */ value) =>
    floor - (floor - top) * Math.max(-1, Math.min(share(value), 50));
  const place = (/** @type {Still} */ each, /** @type {number | null} */ value) =>
    value === null ? [NaN, NaN] : [x(each.step) + 12 * Number(each.is_jump), y(value)];
  const marks = isLong
    ? [1, 10, 100, 1000, 10000].filter((step) => step <= steps)
    : ticks(0, steps, 5)
        .map(([step]) => step)
        .filter(Number.isInteger);
  const shown = 2 * stills.indexOf(still) + 2;
  return [
    {
      kind: "path",
      points: levels.flatMap(([value]) => [left, y(value), width, y(value), NaN, NaN]),
      stroke: theme.rule,
    },
    ...levels.map(([value, text]) => label(text, left - 5, y(value) + 4, theme.muted, "right")),
    ...marks.map((step) => label(String(step), x(step), height - 3, theme.muted, "center")),
    label("step", 0, height - 3, theme.muted),
    ...series.flatMap(({ name, colour, of }, k) => {
      const points = stills.flatMap((each) => place(each, of(each)));
      const now = of(still);
      /** @type {Item[]} */
      const items = [
        { kind: "path", points, stroke: colour, alpha: 0.25, width: 1.5 },
        { kind: "path", points: points.slice(0, shown), stroke: colour, width: 2 },
        { kind: "marks", shape: "circle", size: 3.5, points: place(still, now), fill: colour },
      ];
      return [
        /** @type {Item} */ ({ kind: "group", clip: [0, top - 4, width, floor - top + 8], items }),
        label(
          now === null ? `no ${name} here` : `${name} ${brief(now)}`,
          k ? width : left,
          12,
          colour,
          k ? "right" : "left",
        ),
      ];
    }),
  ];
}

/** @param {Sight} sight */
export function objectives(sight) {
  const { replay, theme } = sight;
  const low = replay.stills[0].dual;
  const span = 2.2 * (Math.max(...replay.stills.map(({ dual }) => dual)) - low) || 1;
  const series = [
    { name: "dual", colour: theme.ink, of: (/** @type {Still} */ { dual }) => dual },
    { name: "primal", colour: theme.accent, of: (/** @type {Still} */ { primal }) => primal },
  ];
  return progress(sight, series, (value) => (value - low) / span, ticks(low, low + span, 3));
}

/** @param {Sight} sight */
export function violations(sight) {
  const { replay, theme } = sight;
  const low = Math.log10(replay.tolerance) - 0.6;
  const high = Math.log10(Math.max(2, ...replay.stills.map(({ violation }) => violation)));
  const series = [
    { name: "violation", colour: theme.ink, of: (/** @type {Still} */ { violation }) => violation },
  ];
  const share = (/** @type {number} */ value) =>
    Math.max(0, (Math.log10(value) - low) / (high - low));
  return progress(sight, series, share, [
    [replay.tolerance, brief(+replay.tolerance.toPrecision(2))],
    [1, "1"],
  ]);
}
