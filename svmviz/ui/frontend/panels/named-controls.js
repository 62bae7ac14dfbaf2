// Controls by name, for the sidebar and for lessons. A name that is not here is a setting's.

import { group, h, rebuilt, when } from "../dom.js";
import { button, dropdown, setting, slider, toggle } from "./controls.js";
import { classSwatch } from "./swatches.js";
import { classPicker } from "./toolbar.js";

/** The labels that have points, in order. @param {Scene} scene */
export function presentClasses({ points }) {
  return [...new Set(points.map((point) => point[2]))].sort();
}

/** @param {"size" | "noise" | "seed"} name */
function sampling(name) {
  return (/** @type {Bench} */ bench) =>
    slider(
      bench,
      bench.catalogue.controls[name],
      () => bench.scene.source[name],
      (value, gesture) =>
        bench.store.order(
          ({ source }) => ({ do: "resample", source: { ...source, [name]: value } }),
          gesture,
        ),
    );
}

/** @param {Bench} bench */
function standardise(bench) {
  const hint =
    "Fit to (x − mean) / deviation of the training points, as they are now. The axes keep their own units.";
  return toggle(
    { label: "Standardise", hint },
    () => Boolean(bench.store.command?.is_on ?? bench.scene.scaling),
    (is_on) => bench.store.order({ do: "standardise", is_on }),
  );
}

/** @param {Bench} bench */
function holdOut(bench) {
  const { store } = bench;
  const again = button(
    "Deal again",
    {
      hint: "Hold out other points, of all that there are now",
      isEnabled: () => bench.scene.split.share,
    },
    () =>
      store.order(({ split }) => ({
        do: "holdout",
        share: split.share,
        seed: (split.seed + 1) % 1e6,
      })),
  );
  const share = slider(
    bench,
    bench.catalogue.controls.share,
    () => bench.scene.split.share,
    (value, gesture) =>
      store.order(({ split }) => ({ do: "holdout", share: value, seed: split.seed }), gesture),
    again.element,
  );
  const fixed =
    "The components were fitted to the training part, so points are held out when the file is opened.";
  return group(
    h("div", { class: "hold-out" }),
    when(() => !bench.scene.split.is_fixed, {
      ...share,
      update: () => [share, again].forEach((part) => part.update()),
    }),
    when(() => bench.scene.split.is_fixed, group(h("p", { class: "muted" }, fixed))),
  );
}

/** The single machines have no ν form. @param {Bench} bench */
function strategy(bench) {
  const { label, options = [] } = bench.catalogue.controls.multiclass;
  const offered = () =>
    /** @type {[string, string][]} */ (
      options.slice(0, bench.scene.settings.model === "svc" ? 5 : 3)
    );
  const chosen = () =>
    offered().find(([name]) => name === bench.scene.settings.multiclass)?.[0] ?? "ovo";
  return dropdown(label, offered, chosen, (multiclass) => bench.change({ multiclass }));
}

/** A tournament's order. A press moves a class one place earlier, or the first to the end. @param {Bench} bench */
function order(bench) {
  const current = () => {
    const present = presentClasses(bench.scene);
    return [...new Set([...bench.scene.order, ...present])].filter((label) =>
      present.includes(label),
    );
  };
  const promote = (/** @type {number} */ place) => {
    const labels = current();
    labels.splice(place ? place - 1 : labels.length, 0, ...labels.splice(place, 1));
    bench.store.edit(() => ({ order: labels }));
  };
  const list = rebuilt(
    h("div", { class: "segments order", role: "group", "aria-label": "Order of play" }),
    () => [current(), bench.scene.classes, bench.theme],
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
  return group(h("div", { class: "row spread ordering" }), h("span", {}, "Order"), list);
}

/** @param {Bench} bench */
function thirdColumn(bench) {
  const options = () =>
    (bench.shown?.columns ?? []).flatMap((name, column) =>
      bench.scene.source.columns.includes(column)
        ? []
        : [/** @type {[string, string]} */ ([String(column), `x₃: ${name}`])],
    );
  const chosen = () =>
    String(bench.shown?.extra?.facts?.third_column ?? bench.scene.settings.third_column);
  return dropdown("Column for x₃", options, chosen, (column) =>
    bench.change({ third_column: Number(column) }),
  );
}

/** @param {Bench} bench */
function newSamples(bench) {
  const draw = () =>
    bench.change({ sample_round: (Number(bench.scene.settings.sample_round) + 1) % 1e6 });
  return group(h("div", { class: "row outlined" }), button("Draw new samples", {}, draw));
}

/** @type {Record<string, ((bench: Bench) => Part) | undefined>} */
const CONTROLS = {
  size: sampling("size"),
  noise: sampling("noise"),
  seed: sampling("seed"),
  standardise,
  hold_out: holdOut,
  strategy,
  order,
  third_column: thirdColumn,
  new_samples: newSamples,
  classes: classPicker,
};

/** @param {Bench} bench @param {string} name @returns {Part} */
export function control(bench, name) {
  return CONTROLS[name]?.(bench) ?? setting(bench, name);
}
