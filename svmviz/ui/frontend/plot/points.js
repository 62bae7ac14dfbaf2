// The points, and what the fit says about each.

import { identityOf } from "../client/points.js";
import { AT_BOUND, SUPPORT, WRONG } from "../generated/constants.js";
import { CLASS_SHAPES, UNLABELLED } from "../theme.js";

// More counts than this in sight would hide the points; zooming in brings them back.
const MOST_COUNTS = 300;

/** How each marker looks, in the plot and in the legend. @param {Theme} theme @param {number} size */
export function markerStyles(theme, size) {
  const weight = size / 5.5;
  const ring = {
    kind: /** @type {const} */ ("marks"),
    shape: "circle",
    size: 1.75 * size,
    stroke: theme.ink,
  };
  /** A point that is held out is hollow. @param {number | null} label Null if it has none. */
  const point = (label, isHeld = false) => {
    const colour = theme.classes[label ?? UNLABELLED];
    const paint = isHeld
      ? { fill: theme.paper, stroke: colour, width: 1.7 * weight, size: 0.85 * size }
      : { fill: colour, stroke: size > 2.5 ? theme.paper : undefined, width: weight, size };
    return { kind: ring.kind, shape: CLASS_SHAPES[label ?? 0], ...paint };
  };
  return {
    point,
    onEdge: { ...ring, width: Math.max(2.3 * weight, 1.3) },
    atBound: {
      ...ring,
      width: 1.1 * weight,
      dash: size > 3.5 ? [2.5 * weight, 2 * weight] : [],
      alpha: 0.8,
    },
    wrong: { ...ring, shape: "cross", size: 0.68 * size, width: 1.7 * weight },
  };
}

/**
 * For each point of the fit, its row now, or −1 if it is gone. The hand may be ahead of the fit.
 * @param {Point[]} fitted @param {Point[]} points
 */
export function rowsNow(fitted, points) {
  /** @type {Map<Point, number> | undefined} */ let rows;
  return Int32Array.from(fitted, (point, row) => {
    if (point === points[row] || identityOf(point) === identityOf(points[row])) return row;
    rows ??= new Map(points.map((each, place) => [identityOf(each), place]));
    return rows.get(identityOf(point)) ?? -1;
  });
}

/** The places of the rows that pass a test and are in sight. @param {Frame} frame @param {Float64Array} places @param {(row: number) => unknown} test */
export function pick(frame, places, test) {
  const picked = [];
  for (let k = 0; k < places.length; k += 2) {
    const x = places[k];
    const y = places[k + 1];
    const isInSight = x > -30 && x < frame.width + 30 && y > -30 && y < frame.height + 30;
    if (isInSight && test(k / 2)) picked.push(x, y);
  }
  return picked;
}

/**
 * @param {Frame} frame @param {Theme} theme @param {Scene} scene @param {Float64Array} places
 * @param {Set<number>} idle The rows of the points that are no part of this fit.
 * @returns {Item[]}
 */
export function markers(frame, theme, scene, places, idle) {
  const { point } = markerStyles(theme, frame.markerSize);
  const held = new Set(scene.split.rows);
  const labels = frame.family === "classes" ? [...scene.classes.keys()] : [null];
  const either = (/** @type {Set<number>} */ rows) => (rows.size ? [true, false] : [false]);
  return either(idle).flatMap((isIdle) =>
    either(held).flatMap((isHeld) =>
      labels.map((label) => ({
        ...point(label, isHeld),
        points: pick(frame, places, (row) => {
          const own = scene.points[row][2];
          return (label ?? own) === own && idle.has(row) === isIdle && held.has(row) === isHeld;
        }),
        alpha: isIdle ? 0.25 : 1,
      })),
    ),
  );
}

/** A count beside each place that several points share. On a line they stack instead. @param {Frame} frame @param {Theme} theme @param {Point[]} points @returns {TextItem[]} */
export function coincidences(frame, theme, points) {
  /** @type {Map<number, number[]>} */ const heights = new Map();
  for (const [x, y] of frame.isLine ? [] : points) heights.get(x)?.push(y) ?? heights.set(x, [y]);
  const size = Math.max(10 * frame.zoom, 2 * frame.markerSize);
  const style = { size, fill: theme.ink, halo: theme.paper, isBold: true };
  /** @type {TextItem[]} */ const counts = [];
  for (const [x, ys] of heights) {
    if (ys.length < 2) continue;
    /** @type {Map<number, number>} */ const amounts = new Map();
    for (const y of ys) amounts.set(y, (amounts.get(y) ?? 0) + 1);
    for (const [y, amount] of amounts) {
      const [left, top] = [
        frame.left(x) + 1.2 * frame.markerSize,
        frame.top(y) - 1.1 * frame.markerSize,
      ];
      const isInSight = left > 0 && left < frame.width && top > 0 && top < frame.height;
      if (amount > 1 && isInSight)
        counts.push({ kind: "text", text: `×${amount}`, x: left, y: top, ...style });
    }
  }
  return counts.length > MOST_COUNTS ? [] : counts;
}

/** Rings and crosses. @param {Frame} frame @param {Theme} theme @param {Uint8Array} roles @param {Float64Array} places @param {string[]} hidden @returns {Item[]} */
export function badges(frame, theme, roles, places, hidden) {
  const { onEdge, atBound, wrong } = markerStyles(theme, frame.markerSize);
  /** @type {(layer: string, mask: number, bits: number) => number[]} */
  const having = (layer, mask, bits) =>
    hidden.includes(layer) ? [] : pick(frame, places, (row) => (roles[row] & mask) === bits);
  return [
    { ...atBound, points: having("support", AT_BOUND, AT_BOUND) },
    { ...onEdge, points: having("support", SUPPORT | AT_BOUND, SUPPORT) },
    { ...wrong, points: having("wrong", WRONG, WRONG) },
  ];
}

/**
 * Segments to a straight edge; where the edge is curved, halos that grow with ξ.
 * @param {Frame} frame @param {Theme} theme @param {Point[]} fitted @param {Float64Array} places
 * @param {Py.Marks} marks @param {Py.Picture} picture
 * @returns {Item[]}
 */
export function slack(frame, theme, fitted, places, marks, { window, family }) {
  const feet = marks.feet && frame.pixels(window, marks.feet);
  return Array.from(marks.slack_rows, (row, k) => {
    const [x, y] = [places[2 * row], places[2 * row + 1]];
    const colour = theme.classes[family === "classes" ? fitted[row][2] : UNLABELLED];
    if (!feet) {
      const size = frame.markerSize * (1.75 + 1.3 * Math.sqrt(Math.min(marks.slack[k], 4)));
      return { kind: "marks", shape: "circle", points: [x, y], size, fill: colour, alpha: 0.2 };
    }
    // On the number line the segments would hide each other, so each takes a lane above it.
    const lane =
      frame.graphBottom + 18 + ((k * 7) % Math.max(frame.lineY - frame.graphBottom - 40, 7));
    const points = frame.isLine
      ? [x, y, x, lane, feet[2 * k], lane]
      : [x, y, feet[2 * k], feet[2 * k + 1]];
    return { kind: "path", points, stroke: colour, width: 0.32 * frame.markerSize, alpha: 0.85 };
  });
}
