// What each page asks of Python. It follows from the state alone, never from drawing.

import { stepOf } from "./places.js";
import { familyOf, isLine, sceneOf } from "./state.js";
import { windowOf } from "./viewport.js";

// Up to this many points, a fit from scratch keeps up with a moving hand.
const COLD_POINTS = 2500;
// Up to this many, so do a lifted figure in full and scikit-learn.
const LIVE_POINTS = 300;
const LIVE_REFERENCE_POINTS = 200;

/** @param {AppState} state */
export function hasPlot(state) {
  return state.page !== "lessons" || Boolean(stepOf(state));
}

/** The tab that is open in the playground's panel. Until one is chosen, a Scene's overlays are explained. @param {AppState} state */
export function playgroundTab(state) {
  const hasOverlays = Object.keys(sceneOf(state).overlays).some(
    (name) => name in state.catalogue.overlays,
  );
  return state.panels.tab || (hasOverlays ? "explore" : "fit");
}

/** The first row of the table's page. @param {AppState} state @param {number} count */
export function firstRow({ panels, catalogue }, count) {
  const size = catalogue.limits.table_page;
  return size * Math.floor(Math.max(0, Math.min(panels.tableRow, count - 1)) / size);
}

/** Null while there is no plot, or its size is not yet known. @param {AppState} state @returns {Py.AnyQuery | null} */
export function queryOf(state) {
  const { page, panels, grip, plotSize } = state;
  if (!plotSize || !hasPlot(state)) return null;
  const scene = sceneOf(state);
  const hasTime = (/** @type {number} */ most) => !grip || scene.points.length <= most;
  const plot = {
    window: state.exportWindow ?? windowOf(scene.view, plotSize, isLine(scene, familyOf(state))),
    is_moving: !hasTime(COLD_POINTS),
  };
  const first = firstRow(state, scene.points.length);
  switch (page) {
    case "playground": {
      if (panels.isReplaying) return { page: "solver", ...plot };
      const table = playgroundTab(state) === "table" ? first : null;
      return { page, ...plot, table, wants_working: panels.isWorkingOpen };
    }
    case "solver":
      return { page, ...plot, wants_replay: !grip };
    case "lift":
      return { page, ...plot, is_hurried: !hasTime(LIVE_POINTS) };
    case "compare":
      return {
        page,
        ...plot,
        wants_reference: hasTime(LIVE_REFERENCE_POINTS),
        wants_code: panels.tab === "code",
        table: panels.tab === "alphas" ? first : null,
      };
    case "multiclass":
      return { page, ...plot, wants_machines: !grip };
    case "tune":
      // A slider moves only the marker on the heat map; moved points mean a new search.
      return {
        page,
        ...plot,
        wants_scores: !grip || grip.scene.points === scene.points,
        search: panels.search,
      };
    case "lessons":
      return { page, ...plot, wants_figures: hasTime(LIVE_POINTS), search: panels.search };
  }
}

/** Whether Python has had its last word on the Scene and the page as they are now. @param {AppState} state */
export function isAnswered(state) {
  const [scene, query] = [sceneOf(state), JSON.stringify(queryOf(state))];
  return [state.shown?.isPartial ? null : state.shown, state.refused].some(
    (answered) => answered?.scene === scene && JSON.stringify(answered.query) === query,
  );
}
