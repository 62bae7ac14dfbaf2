// The legend. Its boxes also hide and show layers.

import { h, rebuilt } from "../dom.js";
import { lineStyles } from "../plot/model.js";
import { markerStyles } from "../plot/points.js";
import { CENTRE, classSample, lineSample, swatch } from "./swatches.js";

/** @typedef {{sample: Item & {kind: "path" | "marks"}, text: string, brief?: string, layer?: string}} Entry */

/** The classes come first, in order. @param {Bench} bench @returns {Entry[]} */
export function legendEntries({ theme, scene, shown }) {
  const { settings } = scene;
  const lines = lineStyles(theme);
  const { onEdge, atBound, wrong } = markerStyles(theme, 5.2);
  const fitted = shown?.plot.classes ?? [];
  const isSquared = settings.loss === "squared_hinge" && !settings.is_hard;
  /** @type {Entry["sample"]} */
  const slack = shown?.plot.marks?.feet
    ? lineSample({ stroke: theme.classes[fitted[0]], width: 2 })
    : { kind: "marks", shape: "circle", size: 11, points: CENTRE, fill: theme.muted, alpha: 0.3 };
  const classes = scene.classes.map((name, label) => {
    const sign = fitted.length === 2 && ["−1", "+1"][fitted.indexOf(label)];
    const [text, brief] =
      sign && sign !== name ? [`${name} (y = ${sign})`, `${name} (${sign})`] : [name, name];
    return { sample: classSample(theme, label), text, brief };
  });
  /** @type {(Entry | false | null)[]} */
  const entries = [
    ...classes,
    {
      sample: lineSample(lines.boundary),
      text: fitted.length > 2 ? "Boundary" : "Boundary, f = 0",
    },
    scene.pinned && { sample: lineSample(lines.ghost), text: "Pinned boundary" },
    { sample: lineSample(lines.margin), text: "Margin edges, f = ±1", layer: "margin" },
    {
      sample: { ...onEdge, points: CENTRE },
      text: isSquared ? "Support vector" : "Support vector on edge",
      brief: isSquared ? "SV" : "SV on edge",
      layer: "support",
    },
    !isSquared &&
      !settings.is_hard && {
        sample: { ...atBound, points: CENTRE },
        text: "Support vector at C",
        brief: "SV at C",
        layer: "support",
      },
    !settings.is_hard && { sample: slack, text: "Slack ξ", layer: "slack" },
    !settings.is_hard && {
      sample: { ...wrong, points: CENTRE },
      text: "Misclassified",
      layer: "wrong",
    },
  ];
  return entries.filter((entry) => !!entry);
}

/** @param {Bench} bench @returns {Part} */
export function legend(bench) {
  /** @param {string} layer @param {boolean} isShown */
  const show = (layer, isShown) =>
    bench.store.edit(({ hidden }) => ({
      hidden: isShown ? hidden.filter((name) => name !== layer) : [...hidden, layer],
    }));
  const list = rebuilt(
    h("ul", { class: "legend", "aria-label": "Legend" }),
    () => legendInputs(bench),
    () =>
      legendEntries(bench).map(({ sample, text, layer }) => {
        if (!layer) return h("li", {}, swatch(sample), h("span", {}, text));
        const box = h("input", {
          type: "checkbox",
          value: layer,
          change: () => show(layer, box.checked),
        });
        return h("li", {}, h("label", {}, swatch(sample), h("span", {}, text), box));
      }),
  );
  const update = () => {
    list.update();
    for (const box of list.element.querySelectorAll("input"))
      box.checked = !bench.scene.hidden.includes(box.value);
  };
  return { element: list.element, update };
}

/** The classes and some layers, on one line. @param {Bench} bench @param {string[]} layers @returns {Part} */
export function briefLegend(bench, layers) {
  return rebuilt(
    h("ul", { class: "legend brief", "aria-label": "Legend" }),
    () => legendInputs(bench),
    () => {
      const entries = legendEntries(bench);
      const classes = (bench.shown?.plot.classes ?? [])
        .filter((label) => label < bench.scene.classes.length)
        .map((label) => entries[label]);
      return [...classes, ...entries.filter(({ layer }) => layers.includes(layer ?? ""))].map(
        ({ sample, text, brief }) => h("li", { title: text }, swatch(sample), brief ?? text),
      );
    },
  );
}

/** All that the entries depend on. @param {Bench} bench */
function legendInputs({ scene, shown, theme }) {
  const { loss, is_hard } = scene.settings;
  return [
    theme,
    scene.classes,
    loss,
    is_hard,
    !scene.pinned,
    shown?.plot.classes,
    !shown?.plot.marks?.feet,
  ];
}
