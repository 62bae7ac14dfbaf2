// The mark on the point that is under the pointer or in the hand, in the input and in the lift.

import { identityOf } from "../client/points.js";

/** @param {Shown | null} shown */
export function liftedIn(shown) {
  return shown && "lifted" in shown.view ? shown.view.lifted : null;
}

/** The Scene's row of the marked point, or −1. @param {App} app */
export function markedRow({ state: { probe, grip }, scene: { points } }) {
  if (!grip || grip.scene.points.length !== points.length) return probe?.row ?? -1;
  return points.findIndex(
    (point, row) =>
      point !== grip.scene.points[row] && identityOf(point) === identityOf(grip.scene.points[row]),
  );
}

/** @param {ArrayLike<number>} pixel @param {number} markerSize @param {Theme} theme @returns {Item[]} */
export function markItems(pixel, markerSize, theme) {
  const size = 6 + 1.8 * markerSize;
  /** @type {Item} */
  const ring = { kind: "marks", shape: "circle", points: [pixel[0], pixel[1]], size };
  return [
    { ...ring, stroke: theme.paper, width: 0.45 * size },
    { ...ring, stroke: theme.accent, width: 0.22 * size },
  ];
}

/** What a plot beside a lift adds to its data. @param {App} app @returns {() => import("../plot/layers.js").Content} */
export function pointMark(app) {
  let row = -1;
  /** It changes only with the row, since a new one repaints the plot. @type {import("../plot/layers.js").Content["over"]} */
  let over;
  return () => {
    const now = liftedIn(app.state.shown)?.lift ? markedRow(app) : -1;
    if (now !== row)
      over = (frame) =>
        markItems(frame.places(app.scene.points).subarray(2 * now), frame.markerSize, app.theme);
    row = now;
    return { over: row < 0 ? undefined : over };
  };
}
