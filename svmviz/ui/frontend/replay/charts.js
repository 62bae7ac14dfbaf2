// The small charts beside the replay. They are redrawn for every still, so they use the canvas.

import { h } from "../dom.js";
import { Surface } from "../draw/canvas.js";
import { chartItems } from "../draw/chart.js";
import { exportable } from "../export/sources.js";
import { typeset } from "../format.js";
import { zoomFor } from "../panels/plot-pane.js";
import { UNLABELLED } from "../theme.js";

/**
 * @typedef {import("../draw/chart.js").Chart} Chart
 * @typedef {import("../draw/chart.js").Scale} Scale
 * @typedef {{replay: Py.Replay, still: Py.Still, labels: number[], width: number}} Sight
 */

/** @param {import("./player.js").Player} player @param {string} title @param {(sight: Sight) => Chart | string} make @returns {Part} */
export function chart(player, title, make) {
  const holder = h("div", { class: "chart", role: "img", "aria-label": title });
  const { app } = player;
  const surface = new Surface(holder, app.redraw);
  /** @type {Omit<Sight, "width"> | null} */ let seen = null;
  exportable(holder, {
    kind: "chart",
    title,
    chartAt: (still, width) => (seen ? make({ ...seen, still, width }) : ""),
  });
  const update = () => {
    const { replay, still } = player;
    const { theme, state } = app;
    const zoom = Math.max(1, 0.88 * Math.min(zoomFor(app.scene), innerWidth / 680));
    const [width, height] = [surface.width / zoom, surface.height / zoom];
    const fitted = state.shown?.fitted ?? [];
    const labelOf = (/** @type {number} */ row) =>
      still?.picture.family === "classes" ? fitted[row][2] : UNLABELLED;
    if (replay && still) seen = { replay, still, labels: Array.from(replay.rows, labelOf) };
    // While a hand is editing, the last run stays, faded.
    else if (!state.shown?.view.plot.picture) seen = null;
    if (!width || !height) return;
    const made = seen ? make({ ...seen, width }) : "";
    /** @type {Item[]} */
    const items =
      typeof made === "string"
        ? [
            {
              kind: "text",
              text: made,
              x: width / 2,
              y: height / 2,
              size: 13,
              fill: theme.muted,
              align: "center",
            },
          ]
        : chartItems(made, theme, { width, height }).items;
    surface.paint(theme.paper, [{ kind: "group", items, alpha: still ? 1 : 0.3 }], zoom);
  };
  return { element: h("figure", {}, h("figcaption", {}, title), holder), update };
}

/** @type {(title: string, low: number, high: number, more?: Partial<Scale>) => Scale} */
const scale = (title, low, high, more) => ({ title, low, high, is_log: false, ...more });

/** @typedef {[kind: Py.Stroke["kind"], values: number[], look?: Partial<Py.Stroke>]} Series Its values are x, y, x, y… */

/** @param {Scale} x @param {Scale} y @param {Series[]} series @returns {Chart} */
function chartOf(x, y, series, is_square = false) {
  const strokes = series.map(([kind, values, look]) => {
    const points = Float32Array.from(values, (value, k) => {
      const { low, high, is_log } = k % 2 ? y : x;
      // A logarithmic axis shows zero at its edge.
      const along = is_log ? Math.max(Math.log10(value), low) : value;
      return Math.max(-50, Math.min((along - low) / (high - low), 50));
    });
    return {
      kind,
      points,
      ink: /** @type {const} */ ("ink"),
      size: 2,
      alpha: 1,
      text: "",
      ...look,
    };
  });
  return { title: "", x, y, strokes, is_square };
}

/** @param {Sight} sight */
export function alphaBars({ replay: { rows, largest_alpha: largest }, still, labels, width }) {
  const x = scale("point", rows[0] + 0.3, rows[rows.length - 1] + 1.7, { is_whole: true });
  const size = Math.min(Math.max((0.6 * width) / (x.high - x.low), 1), 22);
  /** @type {Series[]} */
  const bars = [...new Set(labels)].map((ink) => [
    "line",
    [...still.alphas].flatMap((alpha, k) =>
      alpha && labels[k] === ink
        ? [rows[k] + 1, 0, rows[k] + 1, (largest * alpha) / 255, NaN, NaN]
        : [],
    ),
    { ink, size },
  ]);
  const chosen = (still.box?.rows ?? []).flatMap((row) => [row + 1, -0.07 * largest]);
  return chartOf(x, scale("", -0.14 * largest, 1.05 * largest), [
    ...bars,
    ["dots", chosen, { ink: "accent", size: 3.5 }],
  ]);
}

/** @param {Sight} sight */
export function pairBox({ replay, still: { box } }) {
  if (!box) return "No pair is left to improve.";
  const { start, end, unclipped, bounds, rows } = box;
  // A box far larger than the move, or with no far sides, is shown in part.
  const used = Math.max(...start, ...end) || 1;
  const largest = Math.max(...bounds.map((bound) => bound ?? Infinity));
  const extent = largest <= 5 * used ? largest : 1.3 * used;
  // The view takes in the unclipped optimum too, or as much of the way there as leaves the box legible.
  const share = Math.min(1, extent / Math.abs(unclipped[0] - end[0]));
  const aim = end.map((alpha, axis) => alpha + share * (unclipped[axis] - alpha));
  const lows = aim.map((alpha) => Math.min(alpha, 0));
  const span = Math.max(...aim.map((alpha, axis) => Math.max(alpha, extent) - lows[axis]));
  const [x, y] = lows.map((low, axis) =>
    scale(`α of ${rows[axis] + 1}`, low - 0.12 * span, low + 1.12 * span),
  );
  const [right, top] = bounds.map((bound) => Math.min(bound ?? Infinity, 4 * span));
  const sides = [0, 0, right, 0, right, top, 0, top, 0, 0];
  const along = (/** @type {number} */ length) =>
    start.map((alpha, axis) => alpha + length * extent * Math.sign(unclipped[axis] - alpha));
  const at = (/** @type {string} */ name, /** @type {Pair} */ alphas) =>
    `${name}\n(${alphas.map((alpha) => typeset(alpha, 4)).join(", ")})`;
  /** @type {Series[]} */
  const series = [
    ["area", sides, { ink: "muted", alpha: 0.1 }],
    ["line", sides, { ink: "muted", size: 1 }],
    ["text", [right, 0], { ink: "muted", size: 13, text: replay.bound_name }],
    ["dashes", [...along(-6), ...along(6)], { ink: "muted", size: 1 }],
    ["line", [...start, ...end], { ink: "accent", size: 3 }],
    ["dots", start, { size: 4, text: at("now", start) }],
    [
      "rings",
      aim,
      { size: 6.5, text: at(share < 1 ? "optimum, farther on" : "unclipped optimum", unclipped) },
    ],
    ["dots", end, { ink: "accent", size: 4, text: at("after the move", end) }],
  ];
  return chartOf(x, y, series, true);
}

/**
 * Lines against the step, drawn in full up to the current still and faintly beyond it.
 * @param {Sight} sight @param {Scale} y
 * @param {["dual" | "primal" | "violation", Py.Stroke["ink"]][]} names @param {Series[]} more
 */
function progress({ replay: { stills }, still }, y, names, more = []) {
  const steps = stills[stills.length - 1].step || 1;
  // Long runs are thinned geometrically, so they get a logarithmic axis.
  const isLong = steps > stills.length;
  const x = isLong
    ? scale("step", -0.3, Math.log10(steps) + 0.3, { is_log: true })
    : scale("step", -0.03 * steps, 1.1 * steps, { is_whole: true });
  const across = (/** @type {Py.Still} */ { step, is_jump }) =>
    is_jump ? step * (isLong ? 1.5 : 1.06) : step;
  /** @type {Series[]} */
  const series = names.flatMap(([name, ink]) => {
    const place = (/** @type {Py.Still} */ each) =>
      each[name] === null ? [NaN, NaN] : [across(each), each[name]];
    const values = stills.flatMap(place);
    const text = still[name] === null ? `no ${name} here` : `${name} ${typeset(still[name], 4)}`;
    return [
      ["line", values, { ink, alpha: 0.25, size: 1.5 }],
      ["line", values.slice(0, 2 * stills.indexOf(still) + 2), { ink, text }],
      ["dots", place(still), { ink, size: 3.5 }],
    ];
  });
  return chartOf(x, y, [...more, ...series]);
}

/** @param {Sight} sight */
export function objectives(sight) {
  const duals = sight.replay.stills.map(({ dual }) => dual);
  const span = 2.2 * (Math.max(...duals) - duals[0]) || 1;
  return progress(sight, scale("", duals[0] - 0.05 * span, duals[0] + span), [
    ["dual", "ink"],
    ["primal", "accent"],
  ]);
}

/** @param {Sight} sight */
export function violations(sight) {
  const { stills, tolerance } = sight.replay;
  const highest = Math.max(10 * tolerance, ...stills.map(({ violation }) => violation));
  const y = scale("", Math.log10(tolerance) - 0.7, Math.log10(highest) + 0.3, { is_log: true });
  const text = `tolerance ${typeset(tolerance, 2)}`;
  return progress(
    sight,
    y,
    [["violation", "ink"]],
    [["dashes", [0, tolerance, 1e9, tolerance], { ink: "muted", size: 1, text }]],
  );
}
