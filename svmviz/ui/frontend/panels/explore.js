// The playground's overlays, and what else can be asked of a fit.

import { notify, setPanels } from "../client/actions.js";
import { changePoints, setOverlay } from "../client/edits.js";
import { group, h, when } from "../dom.js";
import { exhibit } from "./blocks.js";
import { button, setting, toggle } from "./controls.js";
import { openDialog } from "./dialog.js";
import { calm } from "./readouts.js";

/** An overlay's switch, with its figures under it. @param {App} app @param {string} name @returns {Part} */
export function overlaySwitch(app, name) {
  const [label, hint] = app.catalogue.overlays[name];
  const isOn = () => name in app.scene.overlays;
  const details = group(
    h("div", { class: "stack" }),
    ...(name === "ridge" ? [setting(app, "ridge_penalty")] : []),
    ...[name, ...(name === "probe" ? ["pulls"] : [])].map((each) => calm(app, exhibit(app, each))),
  );
  return when(
    () => isOn() || app.state.shown?.view.plot.choices.overlays.includes(name),
    group(
      h("div", { class: "stack overlay" }),
      toggle({ label, hint }, isOn, (on) => app.dispatch(setOverlay(name, on ? [] : null))),
      when(isOn, details),
    ),
  );
}

/** @param {App} app */
async function keepSupport(app) {
  const { points, settings } = app.scene;
  const { rows, remark } = await app.perform({ type: "FindDispensable", page: "playground" });
  if (points !== app.scene.points || settings !== app.scene.settings) return;
  const dispensable = rows.map((row) => points[row]);
  app.dispatch(
    changePoints(dispensable, () => null),
    notify(rows.length ? remark : ""),
  );
}

/** @param {App} app */
function showWorking(app) {
  const build = (/** @type {HTMLDialogElement} */ _, /** @type {AbortSignal} */ closed) => {
    closed.addEventListener("abort", () => app.dispatch(setPanels({ isWorkingOpen: false })));
    return group(
      h("div", { class: "stack" }),
      group(
        h("div", { class: "row" }),
        h("span", {}, "Write the multipliers as"),
        setting(app, "multiplier"),
      ),
      exhibit(app, "working"),
    );
  };
  openDialog(app, "The working", build, true);
  app.dispatch(setPanels({ isWorkingOpen: true, isReplaying: false }));
}

/** @param {App} app @returns {Part} */
export function explore(app) {
  const isEnabled = () => app.state.shown?.view.plot.picture && !app.state.isOffline;
  return group(
    h("div", { class: "stack explore" }),
    ...Object.keys(app.catalogue.overlays).map((name) => overlaySwitch(app, name)),
    group(
      h("div", { class: "stack outlined" }),
      button("Keep only the support vectors", { isEnabled }, () => keepSupport(app)),
      button(
        "Show the working",
        { hint: "The dual with its numbers, solved step by step", isEnabled },
        () => showWorking(app),
      ),
    ),
  );
}
