// The live figures, the formula and the sentence.

import { h, math, rebuilt, setAttribute, setText } from "../dom.js";

const READABLE_MS = 150;

/** Under a moving hand, words change no faster than they can be read. @param {Bench} bench @param {Part} part @returns {Part} */
export function calm(bench, part) {
  let last = 0;
  let timer = 0;
  const update = () => {
    clearTimeout(timer);
    const wait = last + READABLE_MS - performance.now();
    if (bench.isHandling && wait > 0) {
      timer = setTimeout(update, wait);
    } else {
      last = performance.now();
      part.update();
    }
  };
  return { element: part.element, update };
}

/** @param {Bench} bench @param {() => boolean} isElsewhere Whether the plot shows something else. @returns {Part} */
export function figures(bench, isElsewhere, most = Infinity) {
  const list = rebuilt(
    h("dl", { class: "readouts", "data-testid": "readouts" }),
    () => [bench.shown?.plot.readouts.slice(0, most) ?? []],
    (all) =>
      all.map(([label, value, detail]) =>
        h("div", {}, h("dt", {}, label), h("dd", {}, value), h("dd", { class: "muted" }, detail)),
      ),
  );
  const update = () => {
    list.update();
    list.element.classList.toggle("stale", Boolean(bench.busy) || isElsewhere());
  };
  return { element: list.element, update };
}

/** @param {() => string[] | undefined} lines @returns {Part} */
export function formula(lines) {
  return rebuilt(
    h("div", { class: "formula", "data-testid": "formula", tabindex: 0 }),
    () => [lines() ?? []],
    (all) => all.map(math),
  );
}

/**
 * The user's own mistake comes first, then a wait, then what the page has to say.
 * @param {Bench} bench @param {() => Status | undefined} [status]
 * @returns {Part}
 */
export function sentence(bench, status = () => undefined) {
  const element = h("p", { class: "sentence", role: "status", "data-testid": "status" });
  const update = () => {
    const now = status() ?? bench.shown?.plot.status;
    setText(element, bench.notice || bench.busy || now?.sentence || "");
    setAttribute(
      element,
      "data-tone",
      bench.notice || (!bench.busy && now?.tone === "warning") ? "warning" : "plain",
    );
  };
  return { element, update };
}
