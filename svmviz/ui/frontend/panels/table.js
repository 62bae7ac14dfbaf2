// The points as a table, for exact coordinates.

import { choose, order, setPanels } from "../client/actions.js";
import { addPoints, changePoints } from "../client/edits.js";
import { identityOf } from "../client/points.js";
import { firstRow } from "../client/queries.js";
import { familyOf, isLine, labelOf, viewOf } from "../client/state.js";
import { group, h, live, when } from "../dom.js";
import { numberIn } from "./complaint.js";
import { button, dropdown, textBox } from "./controls.js";
import { pager } from "./pager.js";

const AXES = ["x₁", "x₂"];

/** @param {App} app @param {import("../plot/plot.js").Plot} plot @returns {Part} */
export function table(app, plot) {
  const { coordinate, table_page: pageSize } = app.catalogue.limits;
  const count = () => app.scene.points.length;
  const first = () => firstRow(app.state, count());
  const isPlane = () => !isLine(app.scene, familyOf(app.state));
  const hasClasses = () => familyOf(app.state) === "classes";
  /** With their signs, where the legend has them. @returns {[number, string][]} */
  const classOptions = () => {
    const legend =
      app.state.shown?.scene.classes === app.scene.classes ? app.state.shown.view.plot.legend : [];
    return app.scene.classes.map((name, label) => [
      label,
      legend.find((entry) => entry.sample === "class" && entry.label === label)?.brief ?? name,
    ]);
  };

  /** @param {HTMLInputElement} box @param {number} axis */
  const readCoordinate = (box, axis) => numberIn(box, AXES[axis], [-coordinate, coordinate]);

  /** Keep a typed point in sight. @param {Point} point @param {unknown} gesture */
  function reveal([x, y], gesture) {
    const [left, right, bottom, top] = plot.frame.window;
    if (x < left || x > right || (isPlane() && (y < bottom || y > top)))
      app.dispatch(order({ do: "frame" }, gesture));
  }

  /** @param {number} offset @returns {Part} */
  function row(offset) {
    const point = () => app.scene.points[first() + offset];
    /** @param {number} place @param {number} value */
    const write = (place, value, gesture = {}) => {
      const changed = /** @type {Point} */ (point().with(place, value));
      app.dispatch(changePoints([point()], () => changed, gesture));
      reveal(changed, gesture);
    };
    const [x, y] = AXES.map((name, axis) => {
      const box = textBox(
        { "aria-label": `${name} of row ${offset + 1}` },
        () => String(point()[axis]),
        () => {
          const value = readCoordinate(box.element, axis);
          if (value !== null) write(axis, value);
        },
      );
      return box;
    });
    const label = dropdown(
      `Class of row ${offset + 1}`,
      classOptions,
      () => point()[2],
      (value) => write(2, value),
    );
    const erase = button(`Erase row ${offset + 1}`, { icon: "close", isBare: true }, () =>
      app.dispatch(changePoints([point()], () => null)),
    );
    const figure = (/** @type {number} */ column) => {
      const { query, fitted = [] } = app.state.shown ?? {};
      const then = fitted[first() + offset];
      const isSame =
        query?.page === "playground" &&
        query.table === first() &&
        then &&
        identityOf(then) === identityOf(point());
      return (isSame && viewOf(app.state, "playground")?.figures[offset]?.[column]) || "";
    };
    const cell = (/** @type {Part} */ part) => group(h("td"), part);
    return when(
      point,
      group(
        h("tr"),
        live(h("th", { scope: "row" }), () => String(first() + offset + 1)),
        cell(x),
        when(isPlane, cell(y)),
        when(hasClasses, cell(label)),
        ...[0, 1, 2].map((column) => live(h("td", { class: "figure" }), () => figure(column))),
        cell(erase),
      ),
    );
  }

  const [newX, newY] = AXES.map((name) =>
    h("input", {
      type: "text",
      placeholder: name,
      "aria-label": `New ${name}`,
      autocomplete: "off",
    }),
  );
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const x = readCoordinate(newX, 0);
    const y = x === null ? null : isPlane() ? readCoordinate(newY, 1) : 0;
    if (x === null || y === null) return;
    /** @type {Point} */ const point = [x, y, labelOf(app.state)];
    const gesture = {};
    app.dispatch(addPoints([point], gesture), setPanels({ tableRow: count() }));
    reveal(point, gesture);
    newX.value = newY.value = "";
    newX.focus();
  };
  const form = group(
    h("form", { class: "row", submit }),
    newX,
    when(isPlane, group(newY)),
    when(
      hasClasses,
      dropdown(
        "New class",
        classOptions,
        () => labelOf(app.state),
        (label) => app.dispatch(choose({ label })),
      ),
    ),
    h("button", { class: "solid" }, "Add"),
  );

  const heading = (/** @type {() => string} */ text) => live(h("th", { scope: "col" }), text);
  const headings = group(
    h("tr"),
    heading(() => "#"),
    heading(() => (isPlane() ? AXES[0] : "x")),
    when(
      isPlane,
      heading(() => AXES[1]),
    ),
    when(
      hasClasses,
      heading(() => "Class"),
    ),
    heading(() => viewOf(app.state, "playground")?.multiplier_name ?? "α"),
    heading(() => "ξ"),
    heading(() => "f(x)"),
    h("td"),
  );
  /** @type {Part[]} */ const rows = [];
  const body = {
    element: h("tbody"),
    update() {
      while (rows.length < Math.min(count(), pageSize))
        body.element.append(rows[rows.push(row(rows.length)) - 1].element);
      rows.forEach((each) => each.update());
    },
  };
  return group(
    h("div", { class: "stack points" }),
    form,
    group(
      h("div", { class: "scroll fitted" }),
      group(h("table", { "aria-label": "Points" }), group(h("thead"), headings), body),
    ),
    when(
      () => (app.state.shown?.view.plot.classes.length ?? 0) > 2,
      group(h("p", { class: "muted" }, "Choose a pair of classes to see its α, ξ and f.")),
    ),
    pager(app, count),
  );
}
