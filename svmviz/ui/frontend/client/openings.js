// Until a visitor edits something, each page may open on the example that shows it best.

import { sharingParts } from "./difference.js";
import { begin } from "./history.js";

/** @typedef {{playground: Scene} & Partial<Record<PageName, Scene>>} Openings */

/** Whether this is one of the openings, however it is being looked at. @param {Openings} openings @param {Scene} scene */
export function isOpening(openings, scene) {
  return Object.values(openings).some((opening) => {
    const { view, orbit, is_projected } = opening;
    return sharingParts(opening, { ...scene, view, orbit, is_projected }) === opening;
  });
}

/** Whether the visitor came with no link, and has no work of their own. @param {AppState} state */
export function isUntouched({ openings, own: { history, orders } }) {
  return Boolean(openings) && !history.past.length && !history.future.length && !orders.length;
}

/** Whether the playground should still say what this is, and what to try. @param {AppState} state */
export function needsWelcome(state) {
  return isUntouched(state) && !state.panels.tab && !state.lesson.history.scene.step;
}

/** Put the page's opening in place of another. There is nothing to undo. @type {Action} */
export const withOpening = (state) => {
  const { openings, own, page } = state;
  if (!openings || !isUntouched(state)) return state;
  const [now, opening] = [own.history.scene, openings[page] ?? openings.playground];
  if (opening.source.preset === now.source.preset) return state;
  const history = begin({ ...opening, is_projected: now.is_projected });
  return { ...state, own: { ...own, history }, shown: null, link: null };
};
