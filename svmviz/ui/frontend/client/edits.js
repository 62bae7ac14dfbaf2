// The plain edits, which need no help from Python.

import { counted } from "../format.js";
import { MAX_ANNOTATIONS } from "../generated/constants.js";
import { edit, look, notify } from "./actions.js";
import { identityOf, withPointsChanged } from "./points.js";
import { sceneOf } from "./state.js";

/** @param {Point[]} added @param {unknown} [gesture] @returns {Action} */
export const addPoints = (added, gesture) => (state) => {
  const most = state.catalogue.limits.points;
  const action =
    sceneOf(state).points.length + added.length > most
      ? notify(`A scene holds at most ${counted(most)} points. Erase some first.`)
      : edit(({ points }) => ({ points: [...points, ...added] }), gesture);
  return action(state);
};

/** @param {Point[]} points As they are, or once were. @param {(point: Point) => Point | null} change Null erases. @param {unknown} [gesture] */
export function changePoints(points, change, gesture) {
  const chosen = new Set(points.map(identityOf));
  return edit(
    (scene) =>
      withPointsChanged(scene, (point) => (chosen.has(identityOf(point)) ? change(point) : point)),
    gesture,
  );
}

/** A blank sheet: nothing that belonged to the data stays. @type {Action} */
export const clear = (state) => {
  const { points, classes, axes, scaling, split, pair, order, annotations, view, source } =
    state.catalogue.blank;
  return edit((scene) => {
    const isTrueToScale = !scene.scaling && scene.view.aspect === 1;
    return {
      ...{ points, classes, axes, scaling, split, pair, order, annotations },
      view: isTrueToScale ? scene.view : view,
      source: { ...source, noise: scene.source.noise, seed: scene.source.seed },
      overlays: isTrueToScale
        ? scene.overlays
        : Object.fromEntries(Object.keys(scene.overlays).map((name) => [name, []])),
    };
  })(state);
};

export const addClass = edit(({ classes }) => {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUV"].slice(classes.length);
  return { classes: [...classes, letters.find((letter) => !classes.includes(letter)) ?? ""] };
});

/** Its points go with it, and later classes move up. @param {number} gone */
export const removeClass = (gone) =>
  edit((scene) => ({
    ...withPointsChanged(scene, (point) => {
      const [x, y, label] = point;
      return label < gone ? point : label === gone ? null : [x, y, label - 1];
    }),
    classes: scene.classes.toSpliced(gone, 1),
    pair: null,
    order: scene.order
      .filter((label) => label !== gone)
      .map((label) => label - Number(label > gone)),
  }));

/** @param {string} name @param {Pair[] | null} spots Its handles; null turns it off. @param {unknown} [gesture] */
export const setOverlay = (name, spots, gesture) =>
  edit(({ overlays }) => {
    const { [name]: _, ...others } = overlays;
    return { overlays: spots ? { ...overlays, [name]: spots } : others };
  }, gesture);

/** Add, replace or erase an annotation. @param {Py.Annotation | null} old @param {Py.Annotation | null} annotation @param {unknown} [gesture] @returns {Action} */
export const annotate = (old, annotation, gesture) => (state) => {
  const { annotations } = sceneOf(state);
  const others = annotations.filter((each) => each !== old);
  if (!annotation && others.length === annotations.length) return state;
  if (annotation && others.length >= MAX_ANNOTATIONS)
    return notify(
      `A scene holds at most ${MAX_ANNOTATIONS} strokes, arrows and labels. Erase some first.`,
    )(state);
  return edit(
    () => ({ annotations: annotation ? [...others, annotation] : others }),
    gesture,
  )(state);
};

export const pin = edit((scene) => ({
  pinned: { ...scene, pinned: null, overlays: {}, annotations: [], note: "" },
}));

/** Pan or zoom, unless float64 could no longer tell pixels apart, or a click would be out of range. @param {Py.View} view @returns {Action} */
export const moveView = (view) => (state) => {
  const farthest = state.catalogue.limits.coordinate;
  const { centre, reach } = view;
  const isTooNear = reach.some(
    (r, axis) => r < Math.max(1e-11 * Math.abs(centre[axis]), 1 / farthest),
  );
  const isTooFar = reach.some((r, axis) => Math.abs(centre[axis]) + 20 * r > farthest);
  const isNearer = reach[0] < sceneOf(state).view.reach[0];
  return (isNearer ? isTooNear : isTooFar) ? state : look(() => ({ view }))(state);
};
