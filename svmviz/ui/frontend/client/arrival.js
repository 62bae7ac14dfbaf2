// The state in which a tab begins, from what it kept and the address that it was opened at.

import { unarchive } from "./archive.js";
import { isOpening, withOpening } from "./openings.js";
import { goTo, isKept, openScene, openStep, returnTo } from "./places.js";
import { initialState, newWorkspace } from "./state.js";
import { Refusal } from "./sync.js";

/**
 * `place` is set if this tab has been at this entry of its history before.
 * @typedef {{page: PageName, link: string | null, step: string | null, place: import("./places.js").Place | null}} Address
 * @param {Pick<import("./sync.js").Sync, "perform">} sync @param {Address} address @param {string | null} archived
 * @returns {Promise<{state: AppState, launchFile: string | null}>}
 */
export async function arrive(sync, { page, link, step, place }, archived) {
  const { catalogue, opening_scene, launch_file } = await sync.perform({ type: "Hello" });
  const kept = archived === null ? null : unarchive(archived, catalogue.blank);
  const openings = { ...catalogue.openings, playground: opening_scene };
  const isFirstVisit = kept ? isOpening(openings, kept.own.history.scene) : link === null;
  const start = {
    ...initialState(catalogue, opening_scene),
    ...kept,
    openings: isFirstVisit ? openings : null,
  };
  const at = (/** @type {AppState} */ state) => ({
    state,
    launchFile: kept || link || step ? null : launch_file,
  });
  // The address can lag behind the Scene, and never holds a file's points.
  if (place && isKept(start, place))
    return at(returnTo(place)({ ...start, ...{ page, isInStep: place.isInStep } }));
  if (step && page === "lessons") return at(openStep(step)(start));
  if (link === null) return at(withOpening(goTo(page)(start)));
  try {
    const { scene } = await sync.perform({ type: "OpenLink", text: link });
    const isFirst = !kept && !(page === "lessons" && scene.step);
    const own = isFirst ? newWorkspace({ ...scene, step: "", is_revealed: false }) : start.own;
    return at(openScene(page, scene)({ ...start, own }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const instead = kept
      ? "Your own points are as they were."
      : "Here is the opening example instead.";
    return at({ ...goTo(page)(start), notice: `${error.message} ${instead}` });
  }
}
