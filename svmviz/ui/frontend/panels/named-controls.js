// Controls by name, for the sidebar and for lessons. A name that is not here is a setting's.

import { changeSettings, edit, order } from "../client/actions.js";
import { waitingCommand } from "../client/state.js";
import { group, h, rebuilt, when } from "../dom.js";
import { classSwatch } from "../draw/swatches.js";
import { button, dropdown, setting, slider, toggle } from "./controls.js";
import { classPicker } from "./toolbar.js";

/** @param {App} app */
export function choicesOf({ state }) {
  return state.shown?.view.plot.choices;
}

/** @param {"size" | "noise" | "seed"} name */
function sampling(name) {
  return (/** @type {App} */ app) => {
    const source = () => (waitingCommand(app.state, "resample") ?? app.scene).source;
    return slider(
      app,
      app.catalogue.controls[name],
      () => source()[name],
      (value, gesture) =>
        app.dispatch(order({ do: "resample", source: { ...source(), [name]: value } }, gesture)),
    );
  };
}

/** @param {App} app */
function standardise(app) {
  const hint =
    "Fit to (x − mean) / deviation of the training points, as they are now. The axes keep their own units.";
  return toggle(
    { label: "Standardise", hint },
    () => waitingCommand(app.state, "standardise")?.is_on ?? Boolean(app.scene.scaling),
    (is_on) => app.dispatch(order({ do: "standardise", is_on })),
  );
}

/** @param {App} app */
function holdOut(app) {
  const split = () => ({ ...app.scene.split, ...waitingCommand(app.state, "holdout") });
  /** @type {(share: number, seed: number, gesture?: unknown) => void} */
  const deal = (share, seed, gesture) =>
    app.dispatch(order({ do: "holdout", share, seed }, gesture));
  const again = button(
    "Deal again",
    {
      hint: "Hold out other points, of all that there are now",
      repeats: true,
      isEnabled: () => split().share,
    },
    () => deal(split().share, (split().seed + 1) % 1e6),
  );
  const share = slider(
    app,
    app.catalogue.controls.share,
    () => split().share,
    (value, gesture) => deal(value, split().seed, gesture),
    again,
  );
  const fixed =
    "The components were fitted to the training part, so points are held out when the file is opened.";
  return group(
    h("div", { class: "hold-out" }),
    when(() => !app.scene.split.is_fixed, share),
    when(() => app.scene.split.is_fixed, group(h("p", { class: "muted" }, fixed))),
  );
}

/** @param {App} app */
function strategy(app) {
  const { label, options } = app.catalogue.controls.multiclass;
  const offered = () =>
    (options ?? []).filter(([name]) => choicesOf(app)?.strategies.includes(String(name)));
  return when(
    () => offered().length,
    dropdown(
      label,
      offered,
      () =>
        offered().find(([name]) => name === app.scene.settings.multiclass)?.[0] ??
        choicesOf(app)?.strategy ??
        "",
      (name) =>
        app.dispatch(
          changeSettings({ multiclass: /** @type {Py.Settings["multiclass"]} */ (name) }),
        ),
    ),
  );
}

/** A tournament's order. A press moves a class one place earlier, or the first to the end. @param {App} app */
function orderOfPlay(app) {
  const current = () => choicesOf(app)?.order ?? [];
  const promote = (/** @type {number} */ place) => {
    const labels = current().toSpliced(place, 1);
    app.dispatch(
      edit(() => ({
        order: labels.toSpliced(place ? place - 1 : labels.length, 0, current()[place]),
      })),
    );
  };
  const list = rebuilt(
    h("div", { class: "segments order", role: "group", "aria-label": "Order of play" }),
    () => [current(), app.scene.classes, app.theme],
    (labels, names, theme) =>
      labels.map((label, place) => {
        const title = `Move ${names[label]} ${place ? "earlier" : "to the end"}`;
        return h(
          "button",
          { type: "button", title, "aria-label": title, click: () => promote(place) },
          classSwatch(theme, label),
        );
      }),
  );
  return when(
    () => current().length,
    group(h("div", { class: "row spread ordering" }), h("span", {}, "Order"), list),
  );
}

/** @param {App} app */
function thirdColumn(app) {
  /** @returns {[number, string][]} */
  const options = () =>
    (choicesOf(app)?.columns ?? []).flatMap((name, column) =>
      app.scene.source.columns.includes(column) ? [] : [[column, `x₃: ${name}`]],
    );
  const chosen = () => {
    const view = app.state.shown?.view;
    const used = view && "lifted" in view ? view.lifted?.facts.third_column : null;
    return Number(used ?? app.scene.settings.third_column);
  };
  return dropdown("Column for x₃", options, chosen, (third_column) =>
    app.dispatch(changeSettings({ third_column })),
  );
}

/** @param {App} app */
function newSamples(app) {
  const draw = () =>
    app.dispatch(changeSettings({ sample_round: (app.scene.settings.sample_round + 1) % 1e6 }));
  return group(
    h("div", { class: "row outlined" }),
    button("Draw new samples", { repeats: true }, draw),
  );
}

/** @type {Record<string, ((app: App) => Part) | undefined>} */
const CONTROLS = {
  size: sampling("size"),
  noise: sampling("noise"),
  seed: sampling("seed"),
  standardise,
  hold_out: holdOut,
  strategy,
  order: orderOfPlay,
  third_column: thirdColumn,
  new_samples: newSamples,
  classes: classPicker,
};

/** @param {App} app @param {string} name @returns {Part} */
export function control(app, name) {
  return CONTROLS[name]?.(app) ?? setting(app, /** @type {SettingName} */ (name));
}
