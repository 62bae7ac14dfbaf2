// A plot that shows the app's Scene, and turns what is done in it into actions.

import { cancelGesture, choose, grip } from "../client/actions.js";
import { addPoints, annotate, changePoints, moveView, setOverlay } from "../client/edits.js";
import { familyOf, isStale, labelOf, toolOf } from "../client/state.js";
import { h } from "../dom.js";
import { exportable } from "../export/sources.js";
import { counted } from "../format.js";
import { Plot } from "../plot/plot.js";

/** @typedef {import("../plot/plot.js").PlotData} PlotData */

/** How much larger than usual a projector needs type and lines. @param {Scene} scene */
export function zoomFor({ is_projected }) {
  return is_projected && innerWidth >= 960 ? Math.max(1.5, innerHeight / 480) : 1;
}

/** The fit that Python last sent. @param {AppState} state @returns {import("../plot/layers.js").Content} */
export function latestFit(state) {
  if (!state.shown) return {};
  const { view, fitted, scene, query } = state.shown;
  const { picture, marks, ghost, is_unfinished } = view.plot;
  const isSample = fitted.length < scene.points.length;
  const cautions = [
    is_unfinished && "Unfinished fit",
    isSample && `Sample: ${counted(fitted.length)} of ${counted(scene.points.length)} points`,
  ];
  const caption = isStale(state) ? "Out of date" : cautions.filter(Boolean).join(". ");
  const overlays = { exhibits: view.exhibits, exhibitWindow: query.window };
  return { picture, marks, ghost, fitted, isSample, caption, isStale: isStale(state), ...overlays };
}

/** @param {import("../plot/plot.js").PlotEdit} edit @returns {Action} */
function actionFor(edit) {
  switch (edit.type) {
    case "add":
      return addPoints(edit.points, edit.gesture);
    case "change":
      return changePoints(edit.points, edit.change, edit.gesture);
    case "handles":
      return setOverlay(edit.overlay, edit.spots, edit.gesture);
    case "annotate":
      return annotate(edit.old, edit.annotation, edit.gesture);
    case "cancel":
      return cancelGesture(edit.gesture);
    case "view":
      return moveView(edit.view);
    case "grip":
      return grip(edit.isHeld);
    case "probe":
      return choose({ probe: edit.spot });
    case "resize":
      return choose({ plotSize: edit.size });
  }
}

/** @param {App} app @param {() => Partial<PlotData>} more What differs from the latest fit. @param {boolean} isMain Whether Python draws for its window. */
export function plotPane(app, more = () => ({}), isMain = true) {
  const element = h("div", { "data-testid": isMain ? "plot" : "second-plot" });
  /** @returns {PlotData} */
  const data = () => {
    const { state, scene, theme } = app;
    const { probe, probed } = state;
    const isAnswer =
      probed?.scene === scene && JSON.stringify(probed.probe) === JSON.stringify(probe);
    return {
      ...{ scene, theme, family: familyOf(state), tool: toolOf(state), label: labelOf(state) },
      ...{ zoom: zoomFor(scene), isProbeable: isMain, tip: isAnswer ? probed.tip : undefined },
      ...latestFit(state),
      ...more(),
    };
  };
  const plot = new Plot(element, data, (edit) => {
    // A page that has been left reports that its plot is gone.
    if (edit.type !== "resize" || (isMain && element.isConnected)) app.dispatch(actionFor(edit));
  });
  exportable(element, { kind: "plot", plot });
  return plot;
}
