// Points are never changed in place. A moved one remembers what it was, so its marks can follow.

/** @type {WeakMap<Point, Point>} */
const origins = new WeakMap();

/** What stands for a point, however it has since been moved or flipped. @param {Point} point */
export function identityOf(point) {
  return origins.get(point) ?? point;
}

/** @param {Point} point @param {Point} values @returns {Point} */
export function successor(point, [x, y, label]) {
  /** @type {Point} */ const next = [x, y, label];
  origins.set(next, identityOf(point));
  return next;
}

/**
 * The changes that replace each point by `change(point)`, or erase it where that is null.
 * No other point moves across the split.
 * @param {Scene} scene @param {(point: Point) => Point | null} change @returns {Partial<Scene>}
 */
export function withPointsChanged({ points, split }, change) {
  const held = new Set(split.rows);
  /** @type {Point[]} */ const kept = [];
  /** @type {number[]} */ const rows = [];
  points.forEach((point, row) => {
    const changed = change(point);
    if (changed && held.has(row)) rows.push(kept.length);
    if (changed) kept.push(changed === point ? point : successor(point, changed));
  });
  if (kept.length < points.length) return { points: kept, split: { ...split, rows } };
  return kept.some((point, row) => point !== points[row]) ? { points: kept } : {};
}
