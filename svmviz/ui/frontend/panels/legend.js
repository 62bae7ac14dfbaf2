// The legend. Python words its entries, and its boxes hide and show layers.

import { edit } from "../client/actions.js";
import { h, rebuilt } from "../dom.js";
import { named, strokeSample } from "../draw/strokes.js";
import { CENTRE, classSample, lineSample, SWATCH_SIZE, swatch } from "../draw/swatches.js";
import { lineStyles } from "../plot/model.js";
import { markerStyles } from "../plot/points.js";
import { UNLABELLED } from "../theme.js";

/** @typedef {Omit<Py.LegendEntry, "sample"> & {items: Item[], isClass?: boolean}} Entry */

/** @param {Py.LegendEntry} entry @param {Theme} theme @returns {Item} */
function sampleOf({ sample, label }, theme) {
  const { onEdge, atBound, wrong } = markerStyles(theme, 5.2);
  switch (sample) {
    case "class":
      return classSample(theme, label ?? 0);
    case "held":
      return { ...markerStyles(theme, 6.5).point(null, true), stroke: theme.muted, points: CENTRE };
    case "segment":
      return lineSample({ stroke: theme.classes[label ?? UNLABELLED], width: 2 });
    case "halo":
      return {
        kind: "marks",
        shape: "circle",
        size: 11,
        points: CENTRE,
        fill: theme.muted,
        alpha: 0.3,
      };
    case "on_edge":
    case "at_bound":
    case "wrong":
      return { ...{ on_edge: onEdge, at_bound: atBound, wrong }[sample], points: CENTRE };
    default:
      return lineSample(lineStyles(theme)[sample]);
  }
}

/** @param {App} app @returns {Entry[]} */
export function legendEntries({ state: { shown }, theme }) {
  if (!shown) return [];
  const { plot, exhibits } = shown.view;
  const strokes = named(Object.values(exhibits).flatMap((exhibit) => exhibit?.strokes ?? []));
  return [
    ...plot.legend.map((entry) => ({
      ...entry,
      items: [sampleOf(entry, theme)],
      isClass: entry.sample === "class",
    })),
    ...strokes.map((stroke) => ({
      items: strokeSample(stroke, theme, SWATCH_SIZE),
      text: stroke.text,
    })),
  ];
}

/** Whether the plot leaves this entry's layer out. @param {Scene} scene @param {Entry} entry */
export function isHidden({ hidden }, { layer }) {
  return Boolean(layer && (hidden.includes(layer) || hidden.includes("fit")));
}

/** @param {App} app @returns {Part} */
export function legend(app) {
  /** @param {Scene["hidden"][number]} layer @param {boolean} isShown */
  const show = (layer, isShown) =>
    app.dispatch(
      edit(({ hidden }) => ({
        hidden: isShown ? hidden.filter((name) => name !== layer) : [...hidden, layer],
      })),
    );
  const list = rebuilt(
    h("ul", { class: "legend", "aria-label": "Legend" }),
    () => [legendEntries(app)],
    (entries) =>
      entries.map(({ items, text, layer, isClass }) => {
        const content = [swatch(...items), h("span", {}, text)];
        if (!layer)
          return h(
            "li",
            { class: isClass && app.scene.classes.length > 3 ? "short" : null },
            ...content,
          );
        const box = h("input", {
          type: "checkbox",
          value: layer,
          change: () => show(layer, box.checked),
        });
        return h("li", {}, h("label", {}, ...content, box));
      }),
  );
  const update = () => {
    list.update();
    for (const box of list.element.querySelectorAll("input"))
      box.checked = !app.scene.hidden.some((layer) => layer === box.value);
  };
  return { element: list.element, update };
}

/** The classes, the overlays and some layers, in a row. @param {App} app @param {string[]} layers @returns {Part} */
export function briefLegend(app, layers) {
  const isWanted = (/** @type {Entry} */ entry) => {
    const fitted = app.state.shown?.view.plot.classes ?? [];
    if (entry.isClass) return !fitted.length || fitted.includes(entry.label ?? 0);
    return !entry.layer || (layers.includes(entry.layer) && !isHidden(app.scene, entry));
  };
  return rebuilt(
    h("ul", { class: "legend brief", "aria-label": "Legend" }),
    () => [legendEntries(app).filter(isWanted)],
    (entries) =>
      entries.map(({ items, text, brief }) =>
        h("li", { title: text }, swatch(...items), brief ?? text),
      ),
  );
}
