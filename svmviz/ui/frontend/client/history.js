// A Scene and its undo history, as a value. No edit discards a version: only the bounds do.

export const MOST_VERSIONS = 500;
// Versions share their points, but each has its own list of them.
const MOST_POINTS = 4_000_000;

/**
 * `leftAt` orders versions by age. `movesView` says whether going there restores its view.
 * @typedef {Readonly<{scene: Scene, leftAt: number, movesView: boolean, wasUndone?: boolean}>} Version
 * @typedef {Readonly<{past: Version[], scene: Scene, future: Version[], clock: number, gesture: unknown}>} UndoHistory
 */

/** @param {Scene} scene @returns {UndoHistory} */
export function begin(scene) {
  return { past: [], scene, future: [], clock: 0, gesture: null };
}

/**
 * Make `scene` the present. Commits that share a `gesture` are undone together.
 * What had been undone goes behind the oldest version, where Undo still reaches it.
 * @param {UndoHistory} history @param {Scene} scene @param {unknown} gesture @returns {UndoHistory}
 */
export function commit(history, scene, gesture = {}) {
  if (scene === history.scene) return history;
  const movesView = scene.view !== history.scene.view;
  const last = history.past.at(-1);
  if (last && gesture === history.gesture) {
    return {
      ...history,
      scene,
      past: movesView ? history.past.with(-1, { ...last, movesView }) : history.past,
    };
  }
  const undone = history.future
    .toReversed()
    .map((each) => ({ ...each, movesView: true, wasUndone: true }));
  const left = { scene: history.scene, leftAt: history.clock, movesView };
  const past = bounded([...undone, ...history.past, left]);
  return { past, scene, future: [], clock: history.clock + 1, gesture };
}

/** Change how the Scene is seen, which is not an edit to undo. @param {UndoHistory} history @param {Partial<Scene>} changes @returns {UndoHistory} */
export function look(history, changes) {
  return { ...history, scene: { ...history.scene, ...changes } };
}

/** @param {UndoHistory} history @returns {UndoHistory} */
export function undo(history, restoresView = false) {
  const target = history.past.at(-1);
  if (!target) return history;
  const [moved, left] = travel(history, restoresView ? { ...target, movesView: true } : target);
  return { ...moved, past: history.past.slice(0, -1), future: [...history.future, left] };
}

/** @param {UndoHistory} history @returns {UndoHistory} */
export function redo(history) {
  const target = history.future.at(-1);
  if (!target) return history;
  const [moved, left] = travel(history, target);
  return { ...moved, past: [...history.past, left], future: history.future.slice(0, -1) };
}

/** Take back a gesture that turned out to be something else, such as a pinch. @param {UndoHistory} history @param {unknown} gesture @returns {UndoHistory} */
export function cancel(history, gesture) {
  return gesture === history.gesture ? { ...undo(history), future: history.future } : history;
}

/** @param {UndoHistory} history @param {Version} target @returns {[UndoHistory, Version]} */
function travel(history, { scene, movesView }) {
  const { view, camera, orbit, is_projected } = history.scene;
  const seen = { ...scene, view: movesView ? scene.view : view, camera, orbit, is_projected };
  return [
    { ...history, scene: seen, clock: history.clock + 1, gesture: null },
    { scene: history.scene, leftAt: history.clock, movesView },
  ];
}

/** @param {Version[]} versions */
function bounded(versions) {
  let points = 0;
  const newest = versions
    .toSorted((a, b) => b.leftAt - a.leftAt)
    .filter(
      ({ scene }, rank) => (points += scene.points.length) <= MOST_POINTS && rank < MOST_VERSIONS,
    );
  const kept = new Set(newest);
  return versions.filter((version) => kept.has(version));
}
