// Renaming the classes and the axes, and removing a class.

import { edit, notify } from "../client/actions.js";
import { removeClass } from "../client/edits.js";
import { familyOf } from "../client/state.js";
import { group, h, rebuilt, when } from "../dom.js";
import { classSwatch } from "../draw/swatches.js";
import { button, textBox } from "./controls.js";

/** @param {App} app @returns {Part} */
export function names(app) {
  const { name: maxlength, classes: most } = app.catalogue.limits;
  const classRow = (/** @type {number} */ label) => {
    const rename = (/** @type {string} */ text) => {
      const name = text.trim();
      if (!name) app.dispatch(notify("A class needs a name."));
      else if (app.scene.classes.some((other, k) => other === name && k !== label))
        app.dispatch(notify(`Another class is already named “${name}”.`));
      else app.dispatch(edit(({ classes }) => ({ classes: classes.with(label, name) })));
    };
    return when(
      () => label < app.scene.classes.length && familyOf(app.state) === "classes",
      group(
        h("div", { class: "row" }),
        rebuilt(
          h("span", { class: "row" }),
          () => [app.theme],
          (theme) => [classSwatch(theme, label)],
        ),
        textBox(
          { "aria-label": `Name of class ${label + 1}`, maxlength },
          () => app.scene.classes[label],
          rename,
        ),
        button(
          `Remove class ${label + 1}`,
          {
            icon: "close",
            hint: "Remove this class and its points",
            isBare: true,
            isEnabled: () => app.scene.classes.length > 2,
          },
          () => app.dispatch(removeClass(label)),
        ),
      ),
    );
  };
  const axisRows = ["x₁", "x₂"].map((symbol, axis) => {
    const rename = (/** @type {string} */ text) =>
      app.dispatch(
        edit(({ axes: [x, y] }) => ({ axes: axis ? [x, text.trim()] : [text.trim(), y] })),
      );
    const box = textBox(
      { "aria-label": `Name of ${symbol}`, maxlength },
      () => app.scene.axes[axis],
      rename,
    );
    return group(h("div", { class: "row" }), h("span", {}, symbol), box);
  });
  return group(
    h("div", { class: "stack names" }),
    ...Array.from({ length: most }, (_, label) => classRow(label)),
    ...axisRows,
  );
}
