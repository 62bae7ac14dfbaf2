// The general actions. An action is a function from one state to the next.

import { sharingParts } from "./difference.js";
import * as undoing from "./history.js";
import { sceneOf, workspaceOf } from "./state.js";

/** @typedef {import("./state.js").Workspace} Workspace */

/** @param {Partial<Pick<AppState, "tool" | "label" | "isWideScreen" | "isDark" | "file" | "probe" | "plotSize" | "exportWindow">>} choices @returns {Action} */
export const choose = (choices) => (state) => ({ ...state, ...choices });

/** @param {Partial<AppState["panels"]>} changes @returns {Action} */
export const setPanels = (changes) => (state) => ({
  ...state,
  panels: { ...state.panels, ...changes },
});

/** @param {string} notice @returns {Action} */
export const notify = (notice) => (state) => ({ ...state, notice });

/** Pages put off heavy work while a hand is down. @param {boolean} isHeld @returns {Action} */
export const grip = (isHeld) => (state) => ({
  ...state,
  grip: isHeld ? { scene: sceneOf(state) } : null,
});

/** Change the workspace on screen, and end what the change outdates. @param {AppState} state @param {Partial<Workspace>} changes @returns {AppState} */
export function withWorkspace(state, changes) {
  const workspace = { ...workspaceOf(state), ...changes };
  const [before, after] = [sceneOf(state), workspace.history.scene];
  const hasNewPoints = before.points !== after.points;
  const isSameFit =
    !hasNewPoints && before.settings === after.settings && before.scaling === after.scaling;
  const search = hasNewPoints ? "auto" : state.panels.search;
  return {
    ...state,
    [state.isInStep ? "lesson" : "own"]: workspace,
    panels: isSameFit ? state.panels : { ...state.panels, isReplaying: false, search },
    notice: "",
  };
}

/** @param {(history: Workspace["history"]) => Workspace["history"]} change @returns {Action} */
const withHistory = (change) => (state) => {
  const before = workspaceOf(state).history;
  const history = change(before);
  return history === before ? state : withWorkspace(state, { history });
};

/** Edits that share a `gesture` are undone together. @param {(scene: Scene) => Partial<Scene>} change @param {unknown} [gesture] */
export const edit = (change, gesture) =>
  withHistory((history) => {
    const changes = change(history.scene);
    return Object.keys(changes).length
      ? undoing.commit(history, { ...history.scene, ...changes }, gesture)
      : history;
  });

/** @param {Partial<Py.Settings>} changes @param {unknown} [gesture] */
export const changeSettings = (changes, gesture) =>
  edit(({ settings }) => {
    const choice = "kernel" in changes ? { is_kernel_chosen: true } : {};
    return { settings: { ...settings, ...changes, ...choice } };
  }, gesture);

/** Put a whole Scene in place of the present one, as one step to undo. @param {Scene} scene @param {unknown} [gesture] */
export const replaceScene = (scene, gesture) =>
  withHistory((history) => undoing.commit(history, sharingParts(history.scene, scene), gesture));

/** @param {(scene: Scene) => Partial<Scene>} change */
export const look = (change) =>
  withHistory((history) => undoing.look(history, change(history.scene)));

/** Each mode starts with its own tool. @type {Action} */
export const toggleProjector = (state) =>
  look(({ is_projected }) => ({ is_projected: !is_projected }))({ ...state, tool: "" });

/** Choosing a class is a wish to add points of it. @param {number} label @returns {Action} */
export const pickClass = (label) => (state) => ({
  ...state,
  label,
  tool: state.tool === "spray" ? "spray" : "point",
});

/** @param {unknown} gesture */
export const cancelGesture = (gesture) =>
  withHistory((history) => undoing.cancel(history, gesture));

export const redo = withHistory(undoing.redo);

/** A command that Python has not yet carried out is the first thing to take back. @type {Action} */
export const undo = (state) => {
  const { history, orders } = workspaceOf(state);
  const last = orders.at(-1);
  const isLatest = last?.clock === history.clock;
  const rest = isLatest ? withWorkspace(state, { orders: orders.slice(0, -1) }) : state;
  if (isLatest && last.gesture !== history.gesture) return rest;
  const undone = withHistory(undoing.undo)(rest);
  return history.past.at(-1)?.wasUndone
    ? {
        ...undone,
        notice: "This is a version that you had undone before going on. Redo leads back.",
      }
    : undone;
};

/** Have Python change the Scene. Edits do not wait for it. @param {Py.SceneCommand} command @param {unknown} [gesture] @returns {Action} */
export const order =
  (command, gesture = {}) =>
  (state) => {
    const { history, orders } = workspaceOf(state);
    // A slider's newest value replaces the one still waiting, but not the one being served.
    const kept =
      orders.length > 1 && orders.at(-1)?.gesture === gesture ? orders.slice(0, -1) : orders;
    return withWorkspace(state, { orders: [...kept, { command, gesture, clock: history.clock }] });
  };
