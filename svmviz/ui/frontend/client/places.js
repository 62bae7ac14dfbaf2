// Moving between pages, lessons and links. None of it touches the user's own history but to add to it.

import { look, order, replaceScene, withWorkspace } from "./actions.js";
import { sharingParts } from "./difference.js";
import { begin } from "./history.js";
import { withOpening } from "./openings.js";
import { CLOSED_PANELS, newOpening, sceneOf, waitingCommand, workspaceOf } from "./state.js";

const MOST_PARKED = 20;

/** What an entry of the browser's history stands for. @typedef {{page: PageName, isInStep: boolean, opening: string}} Place */

/** @param {AppState} state @returns {Place} */
export function placeOf(state) {
  return { page: state.page, isInStep: state.isInStep, opening: workspaceOf(state).opening };
}

/** @param {PageName} page @returns {Action} */
export const goTo =
  (page, isInStep = false) =>
  (state) => {
    if (page === state.page && isInStep === state.isInStep) return state;
    const { shown } = state;
    const isSameWork = isInStep === state.isInStep;
    const moved = withOpening({
      ...state,
      ...{ page, isInStep, panels: CLOSED_PANELS, busy: null, probe: null, grip: null, notice: "" },
      plotSize: page === state.page ? state.plotSize : null,
      link: isSameWork ? state.link : null,
      // The fit stays in sight until the new page has its own.
      shown:
        isSameWork && shown
          ? { ...shown, view: { ...shown.view, exhibits: {} }, isPartial: true }
          : null,
    });
    const { is_projected } = sceneOf(state);
    return sceneOf(moved).is_projected === is_projected
      ? moved
      : look(() => ({ is_projected }))(moved);
  };

/** Whether this tab still has the Scene that the place showed. @param {AppState} state @param {Place} place */
export function isKept(state, { isInStep, opening }) {
  const workspace = isInStep ? state.lesson : state.own;
  return workspace.opening === opening || workspace.parked.some(([name]) => name === opening);
}

/** Back or Forward: show the Scene as that place was left. @param {Place} place @returns {Action} */
export const returnTo = (place) => (state) => {
  const there = goTo(place.page, place.isInStep)(state);
  const parked = workspaceOf(there).parked.find(([name]) => name === place.opening);
  return parked ? beginOpening(place.opening)(replaceScene(parked[1])(there), there) : there;
};

/** @param {string} opening @returns {(state: AppState, before: AppState) => AppState} */
const beginOpening = (opening) => (state, before) => {
  const workspace = workspaceOf(state);
  const others = workspace.parked.filter(([name]) => name !== opening).slice(1 - MOST_PARKED);
  return withWorkspace(state, {
    opening,
    parked: [...others, [workspace.opening, sceneOf(before)]],
  });
};

/** Show a Scene that came from elsewhere. Undo and Back both return to the one before. @param {PageName} page @param {Scene} scene @returns {Action} */
export const openScene = (page, scene) => (state) => {
  const isStep = page === "lessons" && Boolean(stepNamed(state, scene.step));
  const there = goTo(page, isStep)(state);
  if (isStep && !sceneOf(there).step) return withWorkspace(there, { history: begin(scene) });
  const wanted = isStep ? scene : { ...scene, step: "", is_revealed: false };
  if (sharingParts(sceneOf(there), wanted) === sceneOf(there)) return there;
  return beginOpening(newOpening())(replaceScene(wanted)(there), there);
};

/** Use a file's Scene. One that was saved in a lesson opens there; data never does. @param {Scene} scene @returns {Action} */
export const adoptScene = (scene) => (state) => {
  if (stepNamed(state, scene.step)) return openScene("lessons", scene)(state);
  return state.page === "lessons"
    ? openScene("playground", scene)(state)
    : replaceScene(scene)(state);
};

/** Open a step that the address names. @param {string} slug @returns {Action} */
export const openStep = (slug) => (state) => {
  if (!stepNamed(state, slug))
    return { ...goTo("lessons")(state), notice: "There is no such step." };
  const there = visit(slug)(state);
  return sceneOf(there).step ? beginOpening(newOpening())(there, there) : there;
};

/** @param {AppState} state */
export function stepsOf({ catalogue }) {
  return catalogue.lessons.flatMap(({ steps }) => steps);
}

/** @param {AppState} state @param {string} slug */
function stepNamed(state, slug) {
  return stepsOf(state).find((step) => step.slug === slug);
}

/** The step on screen. @param {AppState} state */
export function stepOf(state) {
  return state.isInStep ? stepNamed(state, sceneOf(state).step) : undefined;
}

/** Open a step as it starts. @param {string} slug @returns {Action} */
export const visit = (slug) => (state) => {
  const { multiplier } = sceneOf(state).settings;
  const there = look(({ settings }) => ({ settings: { ...settings, multiplier } }))(
    goTo("lessons", true)(state),
  );
  return order({ do: "visit", step: slug })({ ...there, tool: "", label: 0 });
};

/** The next or the last step. Going forward first answers a question that is still open. @param {1 | -1} way @returns {Action} */
export const turn = (way) => (state) => {
  const steps = stepsOf(state);
  if (!state.isInStep) {
    if (way < 0) return state;
    return (state.lesson.history.scene.step ? goTo("lessons", true) : visit(steps[0].slug))(state);
  }
  // Quick presses count from where the waiting commands will lead.
  const waiting = waitingCommand(state, "visit");
  const at = steps.findIndex(({ slug }) => slug === (waiting ?? sceneOf(state)).step);
  const isRevealed =
    state.lesson.orders.at(-1)?.command.do === "reveal" || (!waiting && sceneOf(state).is_revealed);
  if (way > 0 && steps[at]?.prompt && !isRevealed) return order({ do: "reveal" })(state);
  return (steps[at + way] ? visit(steps[at + way].slug) : goTo("lessons"))(state);
};
