// The tools above the plot.

import { group, h, rebuilt, setAttribute, when } from "../dom.js";
import { zoom } from "../plot/edits.js";
import { TOOLS } from "../plot/tools.js";
import { familyOf } from "../store.js";
import { button } from "./controls.js";
import { classSwatch } from "./swatches.js";

/** @param {import("../plot/plot.js").Plot} plot @returns {Part} */
export function toolbar(plot) {
  const { bench } = plot;
  const { store } = bench;
  const tools = Object.entries(TOOLS).map(([tool, { label, key, hint }]) =>
    when(
      () => tool !== "flip" || familyOf(bench.scene) === "classes",
      button(
        label,
        { icon: tool, hint: `${hint} (${key.toUpperCase()})`, isOn: () => bench.tool === tool },
        () => bench.set({ tool }),
      ),
    ),
  );
  /** @type {(label: string, icon: string, click: () => void, isEnabled?: () => unknown) => Part} */
  const bare = (label, icon, click, isEnabled) =>
    button(label, { icon, isBare: true, isEnabled }, click);
  const clear = () =>
    store.edit(({ source, split }) => ({
      points: [],
      split: { ...split, rows: [], is_fixed: false },
      source: { ...source, preset: "", note: "" },
      pair: null,
    }));
  return group(
    h("div", { class: "toolbar" }),
    when(() => familyOf(bench.scene) === "classes", classPicker(bench)),
    group(h("div", { class: "segments tools", role: "group", "aria-label": "Tool" }), ...tools),
    group(
      h("div", { class: "actions" }),
      bare(
        "Undo",
        "undo",
        () => store.undo(),
        () => store.past.length,
      ),
      bare(
        "Redo",
        "redo",
        () => store.redo(),
        () => store.future.length,
      ),
      bare("Clear", "clear", clear, () => bench.scene.points.length),
      bare("Zoom out", "minus", () => zoom(bench, plot.frame, 0.8)),
      bare("Zoom in", "plus", () => zoom(bench, plot.frame, 1.25)),
      bare("Show all points", "frame", () => store.order({ do: "frame" })),
    ),
  );
}

/** @param {Bench} bench @returns {Part} */
export function classPicker(bench) {
  const choose = (/** @type {number} */ label) =>
    bench.set({ label, tool: bench.tool === "spray" ? "spray" : "point" });
  const list = rebuilt(
    h("div", { class: "segments classes", role: "group", "aria-label": "Class to add" }),
    () => [bench.scene.classes, bench.theme],
    (classes, theme) =>
      classes.map((name, label) => {
        const attributes = {
          type: "button",
          title: `Add points of class ${name} (${(label + 1) % 10})`,
          "aria-label": `Class ${name}`,
        };
        const isBrief = classes.join("").length + 4 * classes.length <= 22;
        return h(
          "button",
          { ...attributes, click: () => choose(label) },
          classSwatch(theme, label),
          isBrief ? h("span", {}, name) : "",
        );
      }),
  );
  const addClass = () => {
    const label = bench.scene.classes.length;
    bench.store.edit(({ classes }) => {
      const name = [..."ABCDEFGHIJK"]
        .slice(classes.length)
        .concat([..."LMNOPQRSTUV"])
        .find((letter) => !classes.includes(letter));
      return { classes: [...classes, name ?? ""] };
    });
    choose(label);
  };
  const more = button("Add a class", { icon: "plus", isBare: true }, addClass);
  const picker = group(
    h("div", { class: "actions picker" }),
    list,
    when(() => bench.scene.classes.length < bench.catalogue.limits.classes, more),
  );
  const update = () => {
    picker.update();
    // The tools give up their words when the classes need the room.
    const { length } = bench.scene.classes;
    picker.element.classList.toggle(
      "wide",
      length > 3 || (list.element.textContent ?? "").length > 4,
    );
    [...list.element.children].forEach((child, label) =>
      setAttribute(child, "aria-pressed", label === bench.label),
    );
  };
  return { element: picker.element, update };
}
