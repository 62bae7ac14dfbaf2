// A file's first rows, and a control for each guess that was made about it.

import { group, h, rebuilt, when } from "../dom.js";
import { dropdown, segments, toggle } from "../panels/controls.js";

const NO_CLASS = -1;
const FAMILY_NAMES = { regression: "Regression: x₂ from x₁", novelty: "Novelty detection" };

/** @template Choice @typedef {import("../panels/controls.js").Option<Choice>[]} Options */

/**
 * A list under its name. It shows only where there is something to choose.
 * @template Choice
 * @param {string} name @param {string} label @param {Parameters<typeof dropdown<Choice>>[1]} options
 * @param {() => NoInfer<Choice>} value @param {(value: Choice) => void} onChange
 */
function named(name, label, options, value, onChange) {
  const list = dropdown(label, options, value, onChange);
  return when(
    () => options().length,
    group(h("div", { class: "stack named" }), h("span", { class: "muted" }, name), list),
  );
}

/** @param {() => Py.Preview} preview @param {() => Py.Choice} choice @param {(changes: Partial<Py.Choice>) => void} choose @returns {Part} */
export function fileChoices(preview, choice, choose) {
  return group(
    h("div", { class: "stack" }),
    when(() => preview().columns.length, firstRows(preview, choice)),
    group(h("div", { class: "row choices" }), ...layoutChoices(preview, choose)),
    when(
      () => preview().columns.length,
      group(
        h("div", { class: "stack" }),
        group(h("div", { class: "row choices" }), ...columnChoices(preview, choice, choose)),
        group(h("div", { class: "row choices" }), ...switches(preview, choice, choose)),
      ),
    ),
  );
}

/** @param {() => Py.Preview} preview @param {() => Py.Choice} choice */
function firstRows(preview, choice) {
  return rebuilt(
    h("div", { class: "scroll preview", tabindex: 0 }),
    () => [preview().columns, choice()],
    (columns, { label, features, uses_components }) => {
      const isChosen = (/** @type {number} */ k) =>
        k === label || (!uses_components && features?.includes(k));
      const look = (/** @type {number} */ k) => ({ class: isChosen(k) ? "chosen" : null });
      const headings = columns.map(({ name, set_aside, fault }, k) => {
        const why = !isChosen(k) && (set_aside || (fault && "has a slip"));
        return h(
          "th",
          { scope: "col", title: fault || null, ...look(k) },
          name,
          why ? h("small", {}, `set aside: ${why}`) : "",
        );
      });
      const rows = columns[0].cells.map((_, row) =>
        h("tr", {}, ...columns.map(({ cells }, k) => h("td", look(k), cells[row]))),
      );
      return [h("table", {}, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows))];
    },
  );
}

/** How the cells are read. Another sheet or header has other columns, which are guessed afresh. @param {() => Py.Preview} preview @param {(changes: Partial<Py.Choice>) => void} choose */
function layoutChoices(preview, choose) {
  const afresh = { label: null, features: null, family: null };
  /** @template Choice @param {unknown} read @param {Options<Choice>} options @returns {Options<Choice | null>} */
  const orInDoubt = (read, options) =>
    !preview().top_rows.length ? [] : read === null ? [[null, "Choose…"], ...options] : options;
  /** @returns {Options<number>} */
  const headers = () => [
    [0, "None"],
    ...preview().top_rows.map(
      ({ line, cells }) =>
        /** @type {[number, string]} */ ([line, `Row ${line}: ${cells.join(" | ").slice(0, 40)}`]),
    ),
  ];
  /** @type {Options<"." | ",">} */
  const marks = [
    [".", "Point: 1.5"],
    [",", "Comma: 1,5"],
  ];
  const sheets = () => (preview().sheets.length > 1 ? preview().sheets : []);
  return [
    named(
      "Sheet",
      "Sheet",
      () => sheets().map((name) => [name, name]),
      () => preview().choice.sheet ?? "",
      (sheet) => choose({ ...afresh, sheet, header_row: null, decimal_mark: null }),
    ),
    named(
      "Column names",
      "Header row",
      () => orInDoubt(preview().header_row, headers()),
      () => preview().header_row,
      (header_row) => choose({ ...afresh, header_row }),
    ),
    named(
      "Decimal mark",
      "Decimal mark",
      () => orInDoubt(preview().decimal_mark, marks),
      () => preview().decimal_mark,
      (decimal_mark) => choose({ decimal_mark }),
    ),
  ];
}

/** @param {() => Py.Preview} preview @param {() => Py.Choice} choice @param {(changes: Partial<Py.Choice>) => void} choose */
function columnChoices(preview, choice, choose) {
  /** @param {(column: Py.PreviewColumn, k: number) => unknown} test @returns {Options<number>} */
  const columns = (test) =>
    preview().columns.flatMap((column, k) => (test(column, k) ? [[k, column.name]] : []));
  const axes = ["x₁", "x₂"].map((name, axis) => {
    /** @returns {Options<number | null>} */
    const options = () => {
      // A chosen column may be waiting for its decimal mark.
      const numeric = columns(
        ({ is_numeric }, k) =>
          k !== choice().label && (is_numeric || choice().features?.includes(k)),
      );
      return choice().uses_components
        ? []
        : axis && numeric.length
          ? [...numeric, [null, "None: 1D"]]
          : numeric;
    };
    return named(
      name,
      `File's ${name}`,
      options,
      () => choice().features?.[axis] ?? null,
      (column) =>
        choose({
          features: (choice().features ?? []).toSpliced(
            axis,
            1,
            ...(column === null ? [] : [column]),
          ),
        }),
    );
  });
  /** @returns {Options<number | null>} */
  const shares = () => [
    ...(preview().has_split ? [/** @type {[null, string]} */ ([null, "As the file marks"])] : []),
    ...[...new Set([0, 0.1, 0.2, 0.3, 0.5, choice().held_out ?? 0])]
      .sort()
      .map(
        (share) =>
          /** @type {[number, string]} */ ([
            share,
            share ? `${+(100 * share).toFixed(1)}%` : "None",
          ]),
      ),
  ];
  /** @returns {Options<number>} */
  const labels = () => [
    ...columns(({ can_be_class }, k) => can_be_class || k === choice().label),
    [NO_CLASS, "None"],
  ];
  return [
    named(
      "Class",
      "Class column",
      labels,
      () => choice().label ?? NO_CLASS,
      (label) => choose({ label }),
    ),
    named(
      "Model",
      "Model for the file",
      () => preview().families.map((family) => [family, FAMILY_NAMES[family]]),
      () => choice().family ?? "novelty",
      (family) => choose({ family }),
    ),
    ...axes,
    named(
      "Held out for testing",
      "Held out for testing",
      shares,
      () => choice().held_out,
      (held_out) => choose({ held_out }),
    ),
  ];
}

/** @param {() => Py.Preview} preview @param {() => Py.Choice} choice @param {(changes: Partial<Py.Choice>) => void} choose */
function switches(preview, choice, choose) {
  /** @type {Options<boolean>} */
  const options = [
    [false, "Columns"],
    [true, "Two principal components"],
  ];
  return [
    when(
      () =>
        preview().columns.filter(({ is_numeric }, k) => is_numeric && k !== choice().label).length >
        1,
      segments(
        { label: "Features", hint: "Components mix all the columns of numbers", options },
        () => choice().uses_components,
        (uses_components) => choose({ uses_components }),
      ),
    ),
    toggle(
      { label: "Standardise the columns", hint: "Give each column mean 0 and deviation 1" },
      () => choice().standardises,
      (standardises) => choose({ standardises }),
    ),
    when(
      () => preview().offers_sample,
      toggle(
        { label: "Take a sample", hint: "Always the same rows, with each class in proportion" },
        () => choice().may_sample,
        (may_sample) => choose({ may_sample }),
      ),
    ),
  ];
}
