// The data and the model: the same on every page.

import { edit, order } from "../client/actions.js";
import { familyOf, isLine, isSettingInUse, viewOf, waitingCommand } from "../client/state.js";
import { group, h, live, math, rebuilt, when } from "../dom.js";
import { plain } from "../format.js";
import { offerToOpen } from "../sharing/open.js";
import { captionEditor } from "./caption.js";
import { numberIn } from "./complaint.js";
import { button, dropdown, setting, textBox } from "./controls.js";
import { choicesOf, control } from "./named-controls.js";
import { names } from "./names.js";

/** @param {App} app @returns {Part} */
export function sidebar(app) {
  return group(
    h("aside", { class: "sidebar", "aria-label": "Settings" }),
    dataSection(app),
    modelSection(app),
    group(
      h("section", { class: "stack" }),
      folded("Test points", control(app, "hold_out")),
      folded("Title and note", captionEditor(app)),
      folded("Classes and axes", names(app)),
    ),
  );
}

/** @param {string} summary @param {(Part | Node)[]} children */
function folded(summary, ...children) {
  return group(
    h("details", {}, h("summary", {}, summary)),
    group(h("div", { class: "stack" }), ...children),
  );
}

/** @param {App} app */
function dataSection(app) {
  const { presets } = app.catalogue;
  const preset = () => presets.find(({ name }) => name === app.scene.source.preset);
  /** @type {import("./controls.js").Option<string>[]} */
  const listed = presets.map(({ name, label, group: heading }) => [name, label, heading]);
  const examples = dropdown(
    "Example",
    () =>
      preset() ? listed : [/** @type {typeof listed[0]} */ (["", "Your own points"]), ...listed],
    () => (waitingCommand(app.state, "load") ?? app.scene.source).preset,
    (name) => name && app.dispatch(order({ do: "load", preset: name })),
  );
  const chosenColumns = () => (waitingCommand(app.state, "columns") ?? app.scene.source).columns;
  const columns = ["x₁", "x₂"].map((symbol, axis) => {
    const picker = dropdown(
      `Column for ${symbol}`,
      () => [...(choicesOf(app)?.columns ?? []).entries()],
      () => chosenColumns()[axis],
      (column) =>
        app.dispatch(
          order({
            do: "columns",
            columns: /** @type {Pair} */ (chosenColumns().with(axis, column)),
          }),
        ),
    );
    const row = group(h("div", { class: "row" }), h("span", {}, symbol), picker);
    return when(
      () => choicesOf(app)?.columns.length && !(axis && isLine(app.scene, familyOf(app.state))),
      row,
    );
  });
  const isOfFile = () =>
    app.state.file && app.scene.source.note.startsWith(app.state.file.name.slice(0, 20));
  return group(
    h("section", { class: "stack" }),
    group(h("div", { class: "row spread" }), h("h2", {}, "Data"), setting(app, "dimensions")),
    examples,
    when(
      preset,
      live(h("p", { class: "muted" }), () => preset()?.note ?? ""),
    ),
    when(
      () => app.scene.source.note,
      live(h("p", { class: "muted note", "data-testid": "source" }), () => app.scene.source.note),
    ),
    when(
      isOfFile,
      group(
        h("div", { class: "row outlined" }),
        button("Choose other columns", {}, () => offerToOpen(app, app.state.file)),
      ),
    ),
    ...columns,
    when(
      () => preset()?.is_random,
      folded(
        "Size, noise and seed",
        ...["size", "noise", "seed"].map((name) => control(app, name)),
      ),
    ),
    control(app, "standardise"),
  );
}

/** @param {App} app */
function pairPicker(app) {
  const pairs = () => choicesOf(app)?.pairs ?? [];
  const nameOf = (/** @type {Pair | null} */ pair) =>
    pair?.map((label) => app.scene.classes[label]).join(" against ") ?? "All classes";
  const fitted = () => app.state.shown?.view.plot.classes ?? [];
  const picker = dropdown(
    "Pair of classes",
    () => pairs().map((pair) => [pair?.join() ?? "", nameOf(pair)]),
    () =>
      (fitted().length === 2
        ? fitted()
        : fitted().length
          ? []
          : (app.scene.pair ?? pairs()[0] ?? [])
      ).join(),
    (chosen) =>
      app.dispatch(edit(() => ({ pair: pairs().find((pair) => pair?.join() === chosen) ?? null }))),
  );
  return when(() => pairs().length, picker);
}

/** A setting's control, and what it does in plain words. @param {App} app @param {SettingName} name @param {Part[]} extras */
function captioned(app, name, ...extras) {
  return when(
    () => isSettingInUse(app.state, name),
    group(
      h("div", { class: "stack captioned" }),
      setting(app, name, ...extras),
      h("p", { class: "muted" }, app.catalogue.controls[name].caption ?? ""),
    ),
  );
}

/** The RBF's γ, for those whose book gives a width. @param {App} app */
function widthBox(app) {
  const { label, hint, range } = app.catalogue.controls.sigma;
  const sigma = () => waitingCommand(app.state, "width")?.sigma ?? choicesOf(app)?.sigma;
  const box = textBox(
    { "aria-label": `${label}, exact value` },
    () => (sigma() ? plain(Number(sigma()?.toPrecision(4))) : ""),
    () => {
      const typed = numberIn(box.element, label, /** @type {Pair} */ (range));
      if (typed !== null) app.dispatch(order({ do: "width", sigma: typed }));
    },
  );
  return when(
    () => isSettingInUse(app.state, "rbf_gamma"),
    group(
      h("label", { class: "row spread width", title: hint }),
      h("span", { class: "muted" }, `Or type that reach, ${label}`),
      box,
    ),
  );
}

/** @param {App} app */
function kernelControls(app) {
  const parameters = app.catalogue.kernel_settings.toSorted(
    (a, b) => +(b.parameter === "degree") - +(a.parameter === "degree"),
  );
  return group(
    h("div", { class: "stack" }),
    setting(app, "kernel"),
    rebuilt(
      h("div", { class: "kernel" }),
      () => [app.state.shown?.view.plot.kernel],
      (markup) => (markup ? [math(markup)] : []),
    ),
    ...parameters.map(({ name, parameter }) => {
      const suit = button("Auto", { hint: "Set γ to suit the points as they are now" }, () =>
        app.dispatch(order({ do: "gamma" })),
      );
      const part = captioned(
        app,
        /** @type {SettingName} */ (name),
        ...(parameter === "gamma" ? [suit] : []),
      );
      // Projector mode leaves it out.
      part.element.classList.toggle("minor", parameter === "coef0");
      return part;
    }),
    widthBox(app),
  );
}

/** @param {App} app */
function modelSection(app) {
  // A moving hand goes without the lifted view, and the controls must not come and go with it.
  let hasExplicitMap = false;
  const isKernelFree = () => {
    const view = viewOf(app.state, "lift");
    if (!view || view.lifted) hasExplicitMap = Boolean(view?.lifted?.formulas.length);
    return !hasExplicitMap;
  };
  return group(
    h("section", { class: "stack" }),
    group(h("div", { class: "row spread model" }), h("h2", {}, "Model"), setting(app, "model")),
    pairPicker(app),
    control(app, "strategy"),
    control(app, "order"),
    when(isKernelFree, kernelControls(app)),
    when(
      () => !isKernelFree(),
      group(h("p", { class: "muted" }, "The explicit map sets the kernel.")),
    ),
    .../** @type {const} */ (["C", "nu", "epsilon"]).map((name) => captioned(app, name)),
    setting(app, "is_hard"),
    when(
      () => app.scene.settings.model === "svc" && !app.scene.settings.is_hard,
      folded(
        "Slack and class weights",
        group(
          h("div", { class: "row spread" }),
          h("span", {}, "Slack costs"),
          setting(app, "loss"),
        ),
        setting(app, "is_balanced"),
      ),
    ),
  );
}
