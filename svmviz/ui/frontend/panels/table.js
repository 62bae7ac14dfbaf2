// The points as a table, for exact coordinates.

import { group, h, live, setShown, setText, when } from "../dom.js";
import { addPoints, changePoints } from "../plot/edits.js";
import { isLine } from "../store.js";
import { button, dropdown, readNumber, textBox } from "./controls.js";
import { Pager } from "./pager.js";

const AXES = ["x₁", "x₂"];

/** @param {import("../plot/plot.js").Plot} plot @returns {Part & {first(): number}} */
export function table(plot) {
  const { bench } = plot;
  const { coordinate, table_page: pageSize } = bench.catalogue.limits;
  const count = () => bench.scene.points.length;
  const isPlane = () => !isLine(bench.scene);
  /** @returns {[string, string][]} */
  const classOptions = () => bench.scene.classes.map((name, label) => [String(label), name]);
  const pager = new Pager(bench, count);
  const first = () => pager.first;

  /** @param {string} text @param {number} axis */
  function readCoordinate(text, axis) {
    const value = readNumber(text, AXES[axis], [-coordinate, coordinate]);
    if (typeof value === "number") return value;
    bench.notify(value);
    return null;
  }

  /** Keep a typed point in sight. @param {number} x @param {number} y @param {unknown} gesture */
  function reveal(x, y, gesture) {
    const [left, right, bottom, top] = plot.frame.window;
    if (x < left || x > right || (isPlane() && (y < bottom || y > top)))
      bench.store.order({ do: "frame" }, gesture);
  }

  /** @param {number} offset @returns {Part} */
  function row(offset) {
    const point = () => bench.scene.points[first() + offset];
    /** @param {number} place @param {number} value */
    const write = (place, value, gesture = {}) => {
      const changed = /** @type {Point} */ (point().with(place, value));
      changePoints(bench, [changed[3]], () => changed, gesture);
      reveal(changed[0], changed[1], gesture);
    };
    const [x, y] = AXES.map((name, axis) =>
      textBox(
        { "aria-label": `${name} of row ${offset + 1}` },
        () => String(point()[axis]),
        (text) => {
          const value = readCoordinate(text, axis);
          if (value !== null) write(axis, value);
        },
      ),
    );
    const label = dropdown(
      `Class of row ${offset + 1}`,
      classOptions,
      () => String(point()[2]),
      (value) => write(2, Number(value)),
    );
    const erase = button(`Erase row ${offset + 1}`, { icon: "close", isBare: true }, () =>
      changePoints(bench, [point()[3]], () => null),
    );
    const figure = (/** @type {number} */ column) => {
      const { shown } = bench;
      const isSame =
        shown?.ask.table === first() && shown.fitted[first() + offset]?.[3] === point()[3];
      return (isSame && shown.plot.figures[offset]?.[column]) || "";
    };
    const cell = (/** @type {Part} */ part) => group(h("td"), part);
    return when(
      point,
      group(
        h("tr"),
        live(h("th", { scope: "row" }), () => String(first() + offset + 1)),
        cell(x),
        when(isPlane, cell(y)),
        cell(label),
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
    const x = readCoordinate(newX.value, 0);
    const y = x === null ? null : isPlane() ? readCoordinate(newY.value, 1) : 0;
    if (x === null || y === null) return;
    const gesture = {};
    addPoints(bench, [[x, y]], bench.label, gesture);
    reveal(x, y, gesture);
    pager.reveal(count() - 1);
    newX.value = newY.value = "";
    newX.focus();
  };
  const form = group(
    h("form", { class: "row", submit }),
    newX,
    newY,
    dropdown(
      "New class",
      classOptions,
      () => String(bench.label),
      (label) => bench.set({ label: Number(label) }),
    ),
    h("button", { class: "solid" }, "Add"),
  );

  const headings = ["#", ...AXES, "Class", "α", "ξ", "f(x)"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const body = h("tbody");
  const whole = group(
    h("div", { class: "stack points" }),
    form,
    h(
      "div",
      { class: "scroll" },
      h(
        "table",
        { "aria-label": "Points" },
        h("thead", {}, h("tr", {}, ...headings, h("td"))),
        body,
      ),
    ),
    when(
      () => (bench.shown?.plot.classes.length ?? 0) > 2,
      group(h("p", { class: "muted" }, "Choose a pair of classes to see its α, ξ and f.")),
    ),
    pager,
  );
  /** @type {Part[]} */ const rows = [];
  const update = () => {
    while (rows.length < Math.min(count(), pageSize))
      body.append(rows[rows.push(row(rows.length)) - 1].element);
    rows.forEach((each) => each.update());
    setText(headings[1], isPlane() ? AXES[0] : "x");
    [headings[2], newY].forEach((element) => setShown(element, isPlane()));
    whole.update();
  };
  return { element: whole.element, update, first };
}
