// What a first visit is told. It stands where the fit's figures will be, so the plot never moves.

import { needsWelcome } from "../client/openings.js";
import { turn } from "../client/places.js";
import { group, h, setShown } from "../dom.js";
import { button } from "./controls.js";

const THINGS_TO_TRY = [
  ["Drag a ringed point.", "These are the support vectors: they alone hold the margin in place."],
  ["Click inside the margin", "to add a point, and see what gives way."],
  ["Pick Moons", "under Data, where no straight line will do."],
];

/** @param {App} app @returns {Part} */
export function welcome(app) {
  const start = button(
    "Start the lessons",
    { isSolid: true, hint: "SVMs from the beginning, step by step" },
    () => app.dispatch(turn(1)),
  );
  const { element } = group(
    h("section", { class: "stack welcome", "aria-label": "Welcome" }),
    h(
      "p",
      {},
      "A ",
      h("strong", {}, "support vector machine"),
      " separates two classes with the boundary that leaves the widest margin between them.",
    ),
    h(
      "ul",
      { class: "stack" },
      ...THINGS_TO_TRY.map(([action, rest]) => h("li", {}, h("strong", {}, action), ` ${rest}`)),
    ),
    start,
  );
  const update = () => {
    // On a phone the sliders are below it, and must not move under a finger.
    const isHeld = app.state.grip && !app.state.isWideScreen;
    if (!isHeld) setShown(element, needsWelcome(app.state));
  };
  return { element, update };
}
