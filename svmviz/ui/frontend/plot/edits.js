// The plain edits, shared by the pointer, the keyboard and the table.

import { newPoint } from "../store.js";

/** The ids of the points that are held out for testing. @param {Scene} scene */
export function heldIds({ points, split }) {
  return new Set(split.rows.map((row) => points[row][3]));
}

/** @param {Bench} bench @param {Pair[]} places @param {number} label @param {unknown} [gesture] */
export function addPoints(bench, places, label, gesture) {
  const { limits } = bench.catalogue;
  const added = places.map(([x, y]) => newPoint(x, y, label));
  if (bench.scene.points.length + added.length > limits.points) {
    bench.notify(
      `A scene holds at most ${limits.points.toLocaleString("en")} points. Erase some first.`,
    );
    return [];
  }
  bench.store.edit(
    ({ points, classes }) => (label < classes.length ? { points: [...points, ...added] } : null),
    gesture,
  );
  return added;
}

/**
 * @param {Bench} bench @param {number[]} ids
 * @param {(point: Point, scene: Scene) => Point | null} change Null erases the point.
 * @param {unknown} [gesture]
 */
export function changePoints(bench, ids, change, gesture) {
  if (!ids.length) return;
  const chosen = new Set(ids);
  bench.store.edit((scene) => {
    const changed = scene.points.map((point) =>
      chosen.has(point[3]) ? change(point, scene) : point,
    );
    const points = changed.filter((point) => point !== null);
    if (points.length === changed.length || !scene.split.rows.length) return { points };
    const held = heldIds(scene);
    const rows = [...points.keys()].filter((row) => held.has(points[row][3]));
    return { points, split: { ...scene.split, rows } };
  }, gesture);
}

/** @param {Bench} bench @param {Frame} frame @param {number} right @param {number} down In pixels. */
export function pan(bench, frame, right, down) {
  zoom(bench, frame, 1, [frame.width / 2, frame.height / 2], [right, down]);
}

/**
 * Magnify about a pixel, then slide by `shift`.
 * @param {Bench} bench @param {Frame} frame @param {number} factor @param {Pair} pixel @param {Pair} shift
 */
export function zoom(
  bench,
  frame,
  factor,
  pixel = [frame.width / 2, frame.height / 2],
  shift = [0, 0],
) {
  const [x, y] = frame.at(...pixel);
  const farthest = bench.catalogue.limits.coordinate;
  bench.store.look(({ view }) => {
    /** @type {Pair} */ const reach = [view.reach[0] / factor, view.reach[1] / factor];
    /** @type {Pair} */
    const centre = [
      x + (view.centre[0] - x - shift[0] * frame.unitX) / factor,
      frame.isLine ? view.centre[1] : y + (view.centre[1] - y + shift[1] * frame.unitY) / factor,
    ];
    // Past these, float64 could no longer tell pixels apart, or a click would be out of range.
    const isTooNear = reach.some(
      (r, axis) => r < Math.max(1e-11 * Math.abs(centre[axis]), 1 / farthest),
    );
    const isTooFar = reach.some((r, axis) => Math.abs(centre[axis]) + 20 * r > farthest);
    return (factor > 1 ? isTooNear : isTooFar) ? {} : { view: { ...view, centre, reach } };
  });
}
