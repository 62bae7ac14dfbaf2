// The data and the model: the same on every page.

import { group, h, live, math, rebuilt, when } from "../dom.js";
import { offerToOpen } from "../sharing/open.js";
import { familyOf, isLine } from "../store.js";
import { captionEditor } from "./caption.js";
import { button, dropdown, setting } from "./controls.js";
import { control, presentClasses } from "./named-controls.js";

/** @param {Bench} bench @param {Page} page @returns {Part} */
export function sidebar(bench, page) {
  return group(
    h("aside", { class: "sidebar", "aria-label": "Settings" }),
    dataSection(bench),
    modelSection(bench, page),
    group(
      h("section", { class: "stack" }),
      folded("Test points", control(bench, "hold_out")),
      folded("Title and note", captionEditor(bench)),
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

/** Left out in projector mode. @param {Part} part */
function minor(part) {
  part.element.classList.add("minor");
  return part;
}

/** @param {Bench} bench */
function dataSection(bench) {
  const { catalogue, store } = bench;
  const preset = () => catalogue.presets.find(({ name }) => name === bench.scene.source.preset);
  const examples = dropdown(
    "Example",
    () => [
      ...(preset() ? [] : [/** @type {[string, string]} */ (["", "Your own points"])]),
      ...catalogue.presets.map(
        (each) => /** @type {[string, string, string]} */ ([each.name, each.label, each.group]),
      ),
    ],
    () => String(store.command?.preset ?? bench.scene.source.preset),
    (name) => store.order({ do: "load", preset: name }),
  );
  const columns = [0, 1].map((axis) => {
    const picker = dropdown(
      `Column for x${"₁₂"[axis]}`,
      () => (bench.shown?.columns ?? []).map((name, column) => [String(column), name]),
      () => String(bench.scene.source.columns[axis]),
      (column) =>
        store.order(({ source }) => ({
          do: "columns",
          columns: source.columns.with(axis, Number(column)),
        })),
    );
    const row = group(h("div", { class: "row" }), h("span", {}, `x${"₁₂"[axis]}`), picker);
    return when(() => bench.shown?.columns.length && !(axis && isLine(bench.scene)), row);
  });
  return group(
    h("section", { class: "stack" }),
    group(h("div", { class: "row spread" }), h("h2", {}, "Data"), setting(bench, "dimensions")),
    examples,
    when(
      preset,
      live(h("p", { class: "muted" }), () => preset()?.note ?? ""),
    ),
    when(
      () => bench.scene.source.note,
      live(h("p", { class: "muted note", "data-testid": "source" }), () => bench.scene.source.note),
    ),
    when(
      () => bench.file && bench.scene.source.note.startsWith(bench.file.name.slice(0, 20)),
      group(
        h("div", { class: "row outlined" }),
        button("Choose other columns", {}, () => offerToOpen(bench, bench.file)),
      ),
    ),
    ...columns,
    when(
      () => preset()?.is_random,
      folded(
        "Size, noise and seed",
        ...["size", "noise", "seed"].map((name) => control(bench, name)),
      ),
    ),
    control(bench, "standardise"),
  );
}

/** @param {Bench} bench @param {Page} page */
function modelSection(bench, page) {
  const suit = () =>
    button("Auto", { hint: "Set γ to suit the points as they are now" }, () =>
      bench.store.order({ do: "gamma" }),
    ).element;
  const kernel = rebuilt(
    h("div", { class: "kernel" }),
    () => [bench.shown?.plot.kernel],
    (markup) => (markup ? [math(markup)] : []),
  );
  const pairs = () => {
    const { classes } = bench.scene;
    const present = presentClasses(bench.scene);
    return present.flatMap((a, k) =>
      present
        .slice(k + 1)
        .map(
          (b) =>
            /** @type {[string, string]} */ ([`${a},${b}`, `${classes[a]} against ${classes[b]}`]),
        ),
    );
  };
  const pair = dropdown(
    "Pair of classes",
    () => [
      ...(page.classes === "pair" ? [] : [/** @type {[string, string]} */ (["", "All classes"])]),
      ...pairs(),
    ],
    () => (bench.shown?.plot.classes.length === 2 ? bench.shown.plot.classes.join() : ""),
    (chosen) =>
      bench.store.edit(() => ({
        pair: chosen ? /** @type {Pair} */ (chosen.split(",").map(Number)) : null,
      })),
  );
  return group(
    h("section", { class: "stack" }),
    group(h("div", { class: "row spread model" }), h("h2", {}, "Model"), setting(bench, "model")),
    when(
      () =>
        familyOf(bench.scene) === "classes" && bench.scene.classes.length > 2 && pairs().length > 1,
      group(
        h("div", { class: "stack" }),
        when(() => page.classes !== "all", pair),
        when(
          () => page.classes === "all" || (!page.classes && bench.shown?.plot.classes.length !== 2),
          group(
            h("div", { class: "stack" }),
            control(bench, "strategy"),
            when(() => bench.scene.settings.multiclass === "tournament", control(bench, "order")),
          ),
        ),
      ),
    ),
    when(
      () => !page.hasOwnKernel?.(),
      group(
        h("div", { class: "stack" }),
        setting(bench, "kernel"),
        kernel,
        setting(bench, "degree"),
        ...["rbf", "poly", "sigmoid"].map((name) => setting(bench, `${name}_gamma`, suit())),
        ...["poly_coef0", "sigmoid_coef0"].map((name) => minor(setting(bench, name))),
      ),
    ),
    when(
      () => page.hasOwnKernel?.(),
      group(h("p", { class: "muted" }, "The explicit map sets the kernel.")),
    ),
    ...["C", "nu", "epsilon", "is_hard"].map((name) => setting(bench, name)),
    when(
      () => bench.scene.settings.model === "svc" && !bench.scene.settings.is_hard,
      folded(
        "Slack and class weights",
        group(
          h("div", { class: "row spread" }),
          h("span", {}, "Slack costs"),
          setting(bench, "loss"),
        ),
        setting(bench, "is_balanced"),
      ),
    ),
  );
}
