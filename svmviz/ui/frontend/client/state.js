// All that the app knows, as one immutable value, and what follows from it.

import { begin } from "./history.js";

export const OFFLINE =
  "The server cannot be reached. Your edits are kept in this tab, and the fit will follow when it is back.";

/**
 * A command waiting for Python. `clock` is the history's when it was given.
 * @typedef {Readonly<{command: Py.SceneCommand, gesture: unknown, clock: number, wasOutrun?: boolean}>} Order
 *
 * The user's own work, or the lessons'. Each link that is opened starts an `opening`; `parked`
 * has the Scene in which each earlier one was left, for the browser's Back and Forward.
 * @typedef {Readonly<{history: import("./history.js").UndoHistory, orders: Order[], opening: string,
 *   parked: [opening: string, scene: Scene][]}>} Workspace
 *
 * What Python made of `scene` when asked `query`. `fitted` are its points, or a sample of them.
 * @typedef {Readonly<{view: Py.AnyView, scene: Scene, query: Py.AnyQuery, fitted: Point[], isPartial: boolean}>} Shown
 *
 * What is open on the page.
 * @typedef {Readonly<{tab: string, tableRow: number, isWorkingOpen: boolean, isReplaying: boolean,
 *   search: "auto" | "run" | "stop"}>} Panels
 *
 * @typedef {Readonly<{x: number, y: number, row: number | null}>} Spot
 *
 * @typedef {object} MutableAppState
 * @property {Py.Catalogue} catalogue
 * @property {PageName} page
 * @property {boolean} isInStep Whether the lessons' workspace is the one on screen.
 * @property {import("./openings.js").Openings | null} openings Null if the tab began with other work.
 * @property {Workspace} own
 * @property {Workspace} lesson
 * @property {Panels} panels
 * @property {Size | null} plotSize
 * @property {Py.Window | null} exportWindow It takes in the plot's own, while Export wants another shape.
 * @property {Shown | null} shown
 * @property {{scene: Scene, query: Py.AnyQuery} | null} refused A query that has no view.
 * @property {{scene: Scene, text: string | null} | null} link
 * @property {Spot | null} probe
 * @property {{scene: Scene, probe: Spot, tip: Py.Tip | null} | null} probed
 * @property {Py.Busy | null} busy
 * @property {boolean} isOffline
 * @property {string} notice
 * @property {string} tool Empty until one is chosen.
 * @property {boolean} isWideScreen
 * @property {number} label
 * @property {{scene: Scene} | null} grip Set while a hand is on the plot or a slider, with the Scene as it took hold.
 * @property {boolean} isDark
 * @property {UserFile | null} file The latest, so that other columns can be chosen.
 * @typedef {Readonly<MutableAppState>} AppState
 */

/** @param {Scene} scene @returns {Workspace} */
export function newWorkspace(scene) {
  return { history: begin(scene), orders: [], opening: newOpening(), parked: [] };
}

/** Random, since frames of one tab share its storage. */
export function newOpening() {
  return Math.random().toString(36).slice(2);
}

/** @type {Panels} */
export const CLOSED_PANELS = {
  tab: "",
  tableRow: 0,
  isWorkingOpen: false,
  isReplaying: false,
  search: "auto",
};

/** @param {Py.Catalogue} catalogue @param {Scene} scene @returns {AppState} */
export function initialState(catalogue, scene) {
  return {
    catalogue,
    page: "playground",
    isInStep: false,
    openings: null,
    own: newWorkspace(scene),
    lesson: newWorkspace(catalogue.blank),
    panels: CLOSED_PANELS,
    plotSize: null,
    exportWindow: null,
    shown: null,
    refused: null,
    link: null,
    probe: null,
    probed: null,
    busy: null,
    isOffline: false,
    notice: "",
    tool: "",
    isWideScreen: true,
    label: 0,
    grip: null,
    isDark: false,
    file: null,
  };
}

/** @param {AppState} state */
export function workspaceOf(state) {
  return state.isInStep ? state.lesson : state.own;
}

/** @param {AppState} state */
export function sceneOf(state) {
  return workspaceOf(state).history.scene;
}

/** @param {AppState} state */
export function familyOf(state) {
  return state.catalogue.families[sceneOf(state).settings.model];
}

/** Whether the points lie on a number line. A regression needs the plane. @param {Scene} scene @param {Family} family */
export function isLine(scene, family) {
  return scene.settings.dimensions === 1 && family !== "regression";
}

/** A phone shows a projector's link in its own layout. @param {AppState} state */
export function isProjecting(state) {
  return sceneOf(state).is_projected && state.isWideScreen;
}

/** The tool in hand. There is nothing to flip where labels do not show. @param {AppState} state */
export function toolOf(state) {
  if (state.tool && (state.tool !== "flip" || familyOf(state) === "classes")) return state.tool;
  return isProjecting(state) ? "pointer" : "point";
}

/** The class that a click adds. @param {AppState} state */
export function labelOf(state) {
  return Math.min(state.label, sceneOf(state).classes.length - 1);
}

/**
 * The newest waiting command of a kind, so that its control can show the value at once.
 * @template {Py.SceneCommand["do"]} Kind
 * @param {AppState} state @param {Kind} kind
 */
export function waitingCommand(state, kind) {
  const order = workspaceOf(state).orders.findLast(({ command }) => command.do === kind);
  return /** @type {Extract<Py.SceneCommand, {do: Kind}> | undefined} */ (order?.command);
}

/**
 * The latest view, if it is this page's.
 * @template {Py.AnyView["page"]} Page
 * @param {AppState} state @param {Page} page
 */
export function viewOf({ shown }, page) {
  return shown?.view.page === page
    ? /** @type {Extract<Py.AnyView, {page: Page}>} */ (shown.view)
    : null;
}

/** Why the picture may be behind, once that has lasted long enough to notice. @param {AppState} state */
export function waitOf({ isOffline, busy }) {
  if (isOffline) return OFFLINE;
  if (!busy) return "";
  return busy.share === null
    ? busy.sentence
    : `${busy.sentence} ${Math.floor(100 * busy.share)}% of the way.`;
}

/** Whether what is shown should be marked as out of date. @param {AppState} state */
export function isStale(state) {
  const { shown, busy, isOffline } = state;
  const isOfAnother = shown?.scene !== sceneOf(state);
  return busy ? isOfAnother || Boolean(shown?.isPartial) : isOffline && isOfAnother;
}

/** Whether a setting's control applies to the settings as they are. @param {AppState} state @param {string} name */
export function isSettingInUse(state, name) {
  const { settings } = sceneOf(state);
  return (state.catalogue.controls[name].when ?? [{}]).some((needs) =>
    Object.entries(needs).every(([other, values]) =>
      values.includes(settings[/** @type {SettingName} */ (other)]),
    ),
  );
}
