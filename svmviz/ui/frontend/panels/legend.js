// The legend. Its boxes also hide and show layers.

import { h, rebuilt } from "../dom.js";
import { lineStyles } from "../plot/model.js";
import { markerStyles } from "../plot/points.js";
import { CENTRE, classSwatch, lineSwatch, swatch } from "./swatches.js";

/** @param {Bench} bench @returns {[swatch: SVGElement, text: string, layer?: string][]} */
export function legendEntries({ theme, scene, shown }) {
  const { settings } = scene;
  const lines = lineStyles(theme);
  const { onEdge, atBound, wrong } = markerStyles(theme, 5.2);
  const fitted = shown?.plot.classes ?? [];
  const sign = (/** @type {number} */ label) =>
    fitted.length === 2 ? ["−1", "+1"][fitted.indexOf(label)] : "";
  const isSquared = settings.loss === "squared_hinge" && !settings.is_hard;
  const slack = shown?.plot.marks?.feet
    ? lineSwatch({ stroke: theme.classes[fitted[0]], width: 2 })
    : swatch({
        kind: "marks",
        shape: "circle",
        size: 11,
        points: CENTRE,
        fill: theme.muted,
        alpha: 0.3,
      });
  /** @type {(ReturnType<typeof legendEntries>[0] | false | null)[]} */
  const entries = [
    ...scene.classes.map(
      (name, label) =>
        /** @type {[SVGElement, string]} */ ([
          classSwatch(theme, label),
          sign(label) && sign(label) !== name ? `${name} (y = ${sign(label)})` : name,
        ]),
    ),
    [lineSwatch(lines.boundary), fitted.length > 2 ? "Boundary" : "Boundary, f = 0"],
    scene.pinned && [lineSwatch(lines.ghost), "Pinned boundary"],
    [lineSwatch(lines.margin), "Margin edges, f = ±1", "margin"],
    [
      swatch({ ...onEdge, points: CENTRE }),
      isSquared ? "Support vector" : "Support vector on edge",
      "support",
    ],
    !isSquared &&
      !settings.is_hard && [
        swatch({ ...atBound, points: CENTRE }),
        "Support vector at C",
        "support",
      ],
    !settings.is_hard && [slack, "Slack ξ", "slack"],
    !settings.is_hard && [swatch({ ...wrong, points: CENTRE }), "Misclassified", "wrong"],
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
      legendEntries(bench).map(([sample, text, layer]) => {
        if (!layer) return h("li", {}, sample, h("span", {}, text));
        const box = h("input", {
          type: "checkbox",
          value: layer,
          change: () => show(layer, box.checked),
        });
        return h("li", {}, h("label", {}, sample, h("span", {}, text), box));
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
      return [...classes, ...entries.filter(([, , layer]) => layers.includes(layer ?? ""))].map(
        ([sample, text]) =>
          h(
            "li",
            { title: text },
            sample,
            text.replace("Support vector", "SV").replace(/ \(y = (.1)\)$/, " ($1)"),
          ),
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
