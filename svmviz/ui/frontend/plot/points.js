// The points, and what the fit says about each.

import { familyOf } from "../store.js";
import { CLASS_SHAPES, UNLABELLED } from "../theme.js";
import { heldIds } from "./edits.js";

// Bits of a point's role, as in `geometry/marks.py`.
export const SUPPORT = 1;
export const AT_BOUND = 2;
const WRONG = 4;
export const IDLE = 8;
export const BREAKS_KKT = 16;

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
 * For each point of the fit, where it is now. The hand may be ahead of the fit.
 * @param {Point[]} fitted @param {Point[]} points @param {Float64Array} places
 */
export function placesNow(fitted, points, places) {
  if (fitted === points) return places;
  const rows = new Map(points.map((point, row) => [point[3], row]));
  return Float64Array.from({ length: 2 * fitted.length }, (_, k) => {
    const row = rows.get(fitted[k >> 1][3]);
    return row === undefined ? NaN : places[2 * row + (k % 2)];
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
 * @param {Set<number>} idle The ids of the points that are no part of this fit.
 * @returns {Item[]}
 */
export function markers(frame, theme, scene, places, idle) {
  const { point } = markerStyles(theme, frame.markerSize);
  const held = heldIds(scene);
  const labels = familyOf(scene) === "classes" ? [...scene.classes.keys()] : [null];
  const either = (/** @type {Set<number>} */ ids) => (ids.size ? [true, false] : [false]);
  return either(idle).flatMap((isIdle) =>
    either(held).flatMap((isHeld) =>
      labels.map((label) => ({
        ...point(label, isHeld),
        points: pick(frame, places, (row) => {
          const [, , own, id] = scene.points[row];
          return (label ?? own) === own && idle.has(id) === isIdle && held.has(id) === isHeld;
        }),
        alpha: isIdle ? 0.25 : 1,
      })),
    ),
  );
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
 * @param {Marks} marks @param {Picture} picture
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
