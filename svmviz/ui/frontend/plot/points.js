// The points, and what the fit says about each.

import { identityOf } from "../client/points.js";
import { AT_BOUND, SUPPORT, WRONG } from "../generated/constants.js";
import { CLASS_SHAPES, UNLABELLED } from "../theme.js";
import { CROWD, OPACITIES, opacities } from "./crowding.js";

// More counts than this in sight would hide the points; zooming in brings them back.
const MOST_COUNTS = 300;
// A crowd is painted in this many coats, so that no class ends up covering the others.
const COATS = 12;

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

/** @param {Frame} frame @param {number} x @param {number} y */
function isInSight({ width, height }, x, y) {
  return x > -30 && x < width + 30 && y > -30 && y < height + 30;
}

/** The places of the rows that pass a test and are in sight. @param {Frame} frame @param {Float64Array} places @param {(row: number) => unknown} test */
export function pick(frame, places, test) {
  const picked = [];
  for (let k = 0; k < places.length; k += 2) {
    const x = places[k];
    const y = places[k + 1];
    if (isInSight(frame, x, y) && test(k / 2)) picked.push(x, y);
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
  const coats = frame.pointsInSight > CROWD ? COATS : 1;
  const nLabels = scene.classes.length;
  /** By order of painting: the idle, the held out, and then the rest, each coat by coat. @type {(Item & {points: number[]})[]} */
  const batches = [];
  scene.points.forEach(([, , own], row) => {
    const [x, y] = [places[2 * row], places[2 * row + 1]];
    if (!isInSight(frame, x, y)) return;
    const [isIdle, isHeld, label] = [
      idle.has(row),
      held.has(row),
      frame.family === "classes" ? own : null,
    ];
    // Classes often take turns row by row, so the coat must not follow the row in step.
    const coat = Math.floor(((row * 0.618_034) % 1) * coats);
    const order = ((2 * Number(!isIdle) + Number(!isHeld)) * coats + coat) * nLabels + (label ?? 0);
    batches[order] ??= { ...point(label, isHeld), points: [], alpha: isIdle ? 0.25 : 1 };
    batches[order].points.push(x, y);
  });
  return batches.filter(Boolean);
}

/** The places in sight that several points share, with how many are of each class. On a line they stack instead. @param {Frame} frame @param {Point[]} points */
function stacksOf(frame, points) {
  /** @type {Map<number, Point[]>} */ const columns = new Map();
  for (const point of frame.isLine ? [] : points)
    columns.get(point[0])?.push(point) ?? columns.set(point[0], [point]);
  return [...columns].flatMap(([x, column]) => {
    if (column.length < 2) return [];
    /** @type {Map<number, number[]>} */ const heights = new Map();
    for (const [, y, label] of column) {
      const amounts = heights.get(y) ?? [];
      const counted = frame.family === "classes" ? label : UNLABELLED;
      amounts[counted] = (amounts[counted] ?? 0) + 1;
      heights.set(y, amounts);
    }
    return [...heights].flatMap(([y, amounts]) => {
      const [left, top, total] = [frame.left(x), frame.top(y), amounts.reduce((a, b) => a + b)];
      // Among many thousands, a few that coincide are chance.
      const isNotable =
        total > Math.max(1, frame.pointsInSight / 2000) && isInSight(frame, left, top);
      const counts = amounts
        .flatMap((amount, label) => [{ amount, label }])
        .sort((a, b) => b.amount - a.amount);
      return isNotable ? [{ left, top, counts }] : [];
    });
  });
}

/** Where points coincide: the commonest class's marker on top, and a count for each class. @param {Frame} frame @param {Theme} theme @param {Point[]} points @returns {{tops: Item[], counts: TextItem[]}} */
export function coincidences(frame, theme, points) {
  const stacks = stacksOf(frame, points);
  const { markerSize, zoom } = frame;
  const size = Math.max(10 * zoom, 2 * markerSize);
  const tops = stacks
    .filter(({ counts }) => counts.length > 1)
    .map(({ left, top, counts }) => ({
      ...markerStyles(theme, 1.2 * markerSize).point(counts[0].label),
      points: [left, top],
    }));
  const counts = (stacks.length > MOST_COUNTS ? [] : stacks).flatMap(({ left, top, counts }) =>
    counts.map(({ amount, label }, k) => ({
      kind: /** @type {const} */ ("text"),
      text: `×${amount}`,
      x: left + (k ? 2 : 1.2) * markerSize,
      y: top - 1.1 * markerSize + k * size,
      fill: counts.length > 1 ? theme.classes[label] : theme.ink,
      ...{ size, halo: theme.paper, isBold: true },
    })),
  );
  return { tops, counts };
}

/** Rings and crosses. @param {Frame} frame @param {Theme} theme @param {Uint8Array} roles @param {Float64Array} places @param {string[]} hidden @param {Float64Array} opacity Of each row's marks. @returns {Item[]} */
export function badges(frame, theme, roles, places, hidden, opacity) {
  const { onEdge, atBound, wrong } = markerStyles(theme, frame.markerSize);
  const isOnEdge = (/** @type {number} */ row) => (roles[row] & (SUPPORT | AT_BOUND)) === SUPPORT;
  /** @type {(layer: string, style: typeof wrong & Paint, test: (row: number) => unknown, shares?: Float64Array) => Item[]} */
  const faded = (layer, style, test, shares = opacity) =>
    (hidden.includes(layer) ? [] : OPACITIES).map((share) => ({
      ...style,
      alpha: share * (style.alpha ?? 1),
      points: pick(frame, places, (row) => shares[row] === share && test(row)),
    }));
  return [
    ...faded("support", atBound, (row) => roles[row] & AT_BOUND),
    // The few that fix the boundary fade only among each other.
    ...faded("support", onEdge, isOnEdge, opacities(frame, places, isOnEdge)),
    ...faded("wrong", wrong, (row) => roles[row] & WRONG),
  ];
}

/**
 * Segments to a straight edge; where the edge is curved, halos that grow with ξ.
 * @param {Frame} frame @param {Theme} theme @param {Point[]} fitted @param {Float64Array} places
 * @param {Py.Marks} marks @param {Py.Picture} picture @param {Float64Array} opacity Of each row's marks.
 * @returns {Item[]}
 */
export function slack(frame, theme, fitted, places, marks, { window, family }, opacity) {
  const feet = marks.feet && frame.pixels(window, marks.feet);
  return [...marks.slack_rows].flatMap(
    /** @returns {Item | Item[]} */ (row, k) => {
      // A segment or a halo covers more than a ring, so it fades sooner.
      const share = opacity[row] ** 2;
      if (share < 0.1) return [];
      const [x, y] = [places[2 * row], places[2 * row + 1]];
      const colour = theme.classes[family === "classes" ? fitted[row][2] : UNLABELLED];
      if (!feet) {
        const size = frame.markerSize * (1.75 + 1.3 * Math.sqrt(Math.min(marks.slack[k], 4)));
        return {
          kind: "marks",
          shape: "circle",
          points: [x, y],
          size,
          fill: colour,
          alpha: 0.2 * share,
        };
      }
      // On the number line the segments would hide each other, so each takes a lane above it.
      const lane =
        frame.graphBottom + 18 + ((k * 7) % Math.max(frame.lineY - frame.graphBottom - 40, 7));
      const points = frame.isLine
        ? [x, y, x, lane, feet[2 * k], lane]
        : [x, y, feet[2 * k], feet[2 * k + 1]];
      return {
        kind: "path",
        points,
        stroke: colour,
        width: 0.32 * frame.markerSize,
        alpha: 0.85 * share,
      };
    },
  );
}
