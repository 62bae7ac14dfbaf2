// The legend. Its boxes also hide and show layers.

import { h, rebuilt } from "../dom.js";
import { named, strokeSample } from "../draw/strokes.js";
import { lineStyles } from "../plot/model.js";
import { markerStyles } from "../plot/points.js";
import { familyOf } from "../store.js";
import { UNLABELLED } from "../theme.js";
import { CENTRE, classSample, lineSample, SWATCH_SIZE, swatch } from "./swatches.js";

/** @typedef {{sample: Item[], text: string, brief?: string, layer?: string, label?: number, isKey?: boolean}} Entry */

const WORDS = {
  classes: { boundary: "Boundary, f = 0", margin: "Margin edges, f = ±1", wrong: "Misclassified" },
  regression: { boundary: "The curve, f(x)", margin: "Tube, f ± ε", wrong: "" },
  novelty: { boundary: "Outline, f = 0", margin: "", wrong: "Left outside" },
};

/** @param {Bench} bench @returns {Entry[]} */
export function legendEntries(bench) {
  const { theme, scene, shown } = bench;
  const strokes = named(
    Object.values(shown?.exhibits ?? {}).flatMap((exhibit) => exhibit?.strokes ?? []),
  );
  const held = {
    ...markerStyles(theme, 6.5).point(null, true),
    stroke: theme.muted,
    points: CENTRE,
  };
  return [
    ...classEntries(bench),
    ...(scene.split.rows.length ? [{ sample: [held], text: "Held out", isKey: true }] : []),
    ...fitEntries(bench),
    ...(scene.pinned
      ? [
          {
            sample: [lineSample(lineStyles(theme).ghost)],
            text: "Pinned boundary",
            brief: "Before",
            isKey: true,
          },
        ]
      : []),
    ...strokes.map((stroke) => ({
      sample: strokeSample(stroke, theme, SWATCH_SIZE),
      text: stroke.text,
      isKey: true,
    })),
  ];
}

/** @param {Bench} bench @returns {Entry[]} */
function classEntries({ theme, scene, shown }) {
  const fitted = shown?.plot.classes ?? [];
  return (familyOf(scene) === "classes" ? scene.classes : []).map((name, label) => {
    const sign = fitted.length === 2 && ["−1", "+1"][fitted.indexOf(label)];
    const [text, brief] =
      sign && sign !== name ? [`${name} (y = ${sign})`, `${name} (${sign})`] : [name, name];
    return { sample: [classSample(theme, label)], text, brief, label };
  });
}

/** @param {Bench} bench @returns {Entry[]} */
function fitEntries({ theme, scene, shown }) {
  const { model, loss, is_hard } = scene.settings;
  const family = familyOf(scene);
  const words = WORDS[family];
  const lines = lineStyles(theme);
  const { onEdge, atBound, wrong } = markerStyles(theme, 5.2);
  const fitted = shown?.plot.classes ?? [];
  const isHard = model === "svc" && is_hard;
  const isSquared = model === "svc" && loss === "squared_hinge" && !isHard;
  const bound = model === "nu_svc" || model === "one_class" ? "bound" : "C";
  /** @type {Item} */
  const slack = shown?.plot.marks?.feet
    ? lineSample({ stroke: theme.classes[fitted[0] ?? UNLABELLED], width: 2 })
    : { kind: "marks", shape: "circle", size: 11, points: CENTRE, fill: theme.muted, alpha: 0.3 };
  /** @type {[isUsed: unknown, sample: Item, layer: string, text: string, brief?: string][]} */
  const entries = [
    [true, lineSample(lines.boundary), "fit", fitted.length > 2 ? "Boundary" : words.boundary],
    [
      words.margin,
      lineSample(lines.margin),
      "margin",
      fitted.length > 2 ? "Margin edges" : words.margin,
    ],
    [
      true,
      { ...onEdge, points: CENTRE },
      "support",
      isSquared ? "Support vector" : "Support vector on edge",
      isSquared ? "SV" : "SV on edge",
    ],
    [
      !isSquared && !isHard,
      { ...atBound, points: CENTRE },
      "support",
      `Support vector at ${bound}`,
      `SV at ${bound}`,
    ],
    [!isHard && family !== "novelty", slack, "slack", "Slack ξ"],
    [
      words.wrong && (!isHard || scene.split.rows.length),
      { ...wrong, points: CENTRE },
      "wrong",
      words.wrong,
    ],
  ];
  return entries
    .filter(([isUsed]) => isUsed)
    .map(([, sample, layer, text, brief]) => ({ sample: [sample], layer, text, brief }));
}

/** Whether the plot leaves this entry's layer out. @param {Scene} scene @param {Entry} entry */
export function isHidden({ hidden }, { layer }) {
  return Boolean(layer && (hidden.includes(layer) || hidden.includes("fit")));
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
    () => [legendEntries(bench)],
    (entries) =>
      entries.map(({ sample, text, layer, label }) => {
        const isShort = label !== undefined && bench.scene.classes.length > 3;
        if (!layer)
          return h(
            "li",
            { class: isShort ? "short" : null },
            swatch(...sample),
            h("span", {}, text),
          );
        const box = h("input", {
          type: "checkbox",
          value: layer,
          change: () => show(layer, box.checked),
        });
        return h("li", {}, h("label", {}, swatch(...sample), h("span", {}, text), box));
      }),
  );
  const update = () => {
    list.update();
    for (const box of list.element.querySelectorAll("input"))
      box.checked = !bench.scene.hidden.includes(box.value);
  };
  return { element: list.element, update };
}

/** The classes, the overlays and some layers, in a row. @param {Bench} bench @param {string[]} layers @returns {Part} */
export function briefLegend(bench, layers) {
  const isWanted = (/** @type {Entry} */ entry) => {
    const fitted = bench.shown?.plot.classes ?? [];
    if (entry.label !== undefined) return !fitted.length || fitted.includes(entry.label);
    return entry.isKey || (layers.includes(entry.layer ?? "") && !isHidden(bench.scene, entry));
  };
  return rebuilt(
    h("ul", { class: "legend brief", "aria-label": "Legend" }),
    () => [legendEntries(bench).filter(isWanted)],
    (entries) =>
      entries.map(({ sample, text, brief }) =>
        h("li", { title: text }, swatch(...sample), brief ?? text),
      ),
  );
}
