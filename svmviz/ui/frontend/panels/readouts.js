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

/** @param {Bench} bench @param {() => Readout[] | undefined} readouts @returns {Part} */
export function figures(bench, readouts = () => bench.shown?.plot.readouts) {
  const list = rebuilt(
    h("dl", { class: "readouts", "data-testid": "readouts" }),
    () => [readouts() ?? []],
    (all) =>
      all.map(([label, value, detail]) =>
        h("div", {}, h("dt", {}, label), h("dd", {}, value), h("dd", { class: "muted" }, detail)),
      ),
  );
  const update = () => {
    list.update();
    list.element.classList.toggle("stale", Boolean(bench.busy));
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
 * Trouble comes first, then what the page has to say.
 * @param {Bench} bench @param {() => string | undefined} own
 * @returns {Part}
 */
export function sentence(bench, own = () => undefined) {
  const element = h("p", { class: "sentence", role: "status", "data-testid": "status" });
  const update = () => {
    const status = bench.shown?.plot.status;
    const warning = bench.notice || (!bench.busy && status?.tone === "warning" && status.sentence);
    setText(element, warning || bench.busy || own() || status?.sentence || "");
    setAttribute(element, "data-tone", warning ? "warning" : "plain");
  };
  return { element, update };
}
