// The tools above the plot.

import { choose, order, pickClass, redo, undo } from "../client/actions.js";
import { addClass, clear } from "../client/edits.js";
import { familyOf, isProjecting, labelOf, toolOf, workspaceOf } from "../client/state.js";
import { group, h, rebuilt, setAttribute, when } from "../dom.js";
import { classSwatch } from "../draw/swatches.js";
import { TOOLS } from "../plot/tools.js";
import { button } from "./controls.js";

/** @param {App} app @param {import("../plot/plot.js").Plot} plot @returns {Part} */
export function toolbar(app, plot) {
  const workspace = () => workspaceOf(app.state);
  const modeNow = () => (isProjecting(app.state) ? "projector" : "desk");
  const tools = Object.entries(TOOLS).map(([tool, { label, key, hint, mode }]) =>
    when(
      () =>
        toolOf(app.state) === tool ||
        ((mode ?? modeNow()) === modeNow() &&
          (tool !== "flip" || familyOf(app.state) === "classes")),
      button(
        label,
        {
          icon: tool,
          hint: `${hint} (${key.toUpperCase()})`,
          isOn: () => toolOf(app.state) === tool,
        },
        () => app.dispatch(choose({ tool })),
      ),
    ),
  );
  /** @type {(label: string, icon: string, click: () => void, isEnabled?: () => unknown) => Part} */
  const bare = (label, icon, click, isEnabled) =>
    button(label, { icon, isBare: true, repeats: true, isEnabled }, click);
  return group(
    h("div", { class: "toolbar" }),
    when(() => familyOf(app.state) === "classes", classPicker(app)),
    group(h("div", { class: "segments tools", role: "group", "aria-label": "Tool" }), ...tools),
    group(
      h("div", { class: "actions" }),
      bare(
        "Undo",
        "undo",
        () => app.dispatch(undo),
        () => workspace().history.past.length || workspace().orders.length,
      ),
      bare(
        "Redo",
        "redo",
        () => app.dispatch(redo),
        () => workspace().history.future.length,
      ),
      bare(
        "Clear",
        "clear",
        () => app.dispatch(clear),
        () => app.scene.points.length || app.scene.annotations.length,
      ),
      bare("Zoom out", "minus", () => plot.moveView(0.8)),
      bare("Zoom in", "plus", () => plot.moveView(1.25)),
      bare("Show all points", "frame", () => app.dispatch(order({ do: "frame" }))),
    ),
  );
}

/** @param {App} app @returns {Part} */
export function classPicker(app) {
  const list = rebuilt(
    h("div", { class: "segments classes", role: "group", "aria-label": "Class to add" }),
    () => [app.scene.classes, app.theme],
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
          { ...attributes, click: () => app.dispatch(pickClass(label)) },
          classSwatch(theme, label),
          isBrief ? h("span", {}, name) : "",
        );
      }),
  );
  const more = button("Add a class", { icon: "plus", isBare: true }, () =>
    app.dispatch(addClass, pickClass(app.scene.classes.length)),
  );
  const picker = group(
    h("div", { class: "actions picker" }),
    list,
    when(() => app.scene.classes.length < app.catalogue.limits.classes, more),
  );
  const update = () => {
    picker.update();
    // The tools give up their words when the classes need the room.
    const { length } = app.scene.classes;
    picker.element.classList.toggle(
      "wide",
      length > 3 || (list.element.textContent ?? "").length > 4,
    );
    [...list.element.children].forEach((child, label) =>
      setAttribute(child, "aria-pressed", label === labelOf(app.state)),
    );
  };
  return { element: picker.element, update };
}
