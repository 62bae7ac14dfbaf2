// How two Scenes differ. The server and the tab's storage both get Scenes in this form.

/** @typedef {Pick<Py.Edit, "changes" | "splice">} Difference */

/** What turns `before` into `after`. Parts are compared by identity. @param {Scene | null} before @param {Scene} after @returns {Difference} */
export function difference(before, after) {
  const changed = Object.entries(after).filter(
    ([name, value]) => name !== "points" && value !== before?.[/** @type {keyof Scene} */ (name)],
  );
  const changes = Object.fromEntries(changed);
  const [old, now] = [before?.points ?? [], after.points];
  if (old === now) return { changes };
  const most = Math.min(old.length, now.length);
  let start = 0;
  let kept = 0;
  while (start < most && old[start] === now[start]) start++;
  while (start + kept < most && old[old.length - 1 - kept] === now[now.length - 1 - kept]) kept++;
  const points = now.slice(start, now.length - kept);
  return { changes, splice: { start, stop: old.length - kept, points } };
}

/** @param {Scene} before @param {Difference} difference @returns {Scene} */
export function applied(before, { changes, splice }) {
  const old = before.points;
  const points = splice
    ? old.slice(0, splice.start).concat(splice.points, old.slice(splice.stop))
    : old;
  return { ...before, ...changes, points };
}

/** `made`, with the very parts of `old` wherever they are equal; `old` if all are. @param {Scene} old @param {Scene} made @returns {Scene} */
export function sharingParts(old, made) {
  const points = made.points.map((point, row) =>
    old.points[row]?.every((value, k) => value === point[k]) ? old.points[row] : point,
  );
  const isSame =
    points.length === old.points.length && points.every((point, row) => point === old.points[row]);
  const changed = Object.entries(made).filter(
    ([name, value]) =>
      name !== "points" &&
      JSON.stringify(value) !== JSON.stringify(old[/** @type {keyof Scene} */ (name)]),
  );
  if (isSame && !changed.length) return old;
  return { ...old, ...Object.fromEntries(changed), points: isSame ? old.points : points };
}
