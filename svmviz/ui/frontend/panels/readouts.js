// The live figures, the formula and the sentence.

import { isStale, waitOf } from "../client/state.js";
import { h, rebuilt, setAttribute, setText } from "../dom.js";

export const READABLE_MS = 150;

/** Under a moving hand, words change no faster than they can be read. @param {App} app @param {Part} part @returns {Part} */
export function calm(app, part) {
  let last = 0;
  let timer = 0;
  const update = () => {
    clearTimeout(timer);
    const wait = last + READABLE_MS - performance.now();
    if (app.state.grip && wait > 0) {
      timer = setTimeout(app.redraw, wait);
    } else {
      last = performance.now();
      part.update();
    }
  };
  return { element: part.element, update };
}

/** @param {App} app @param {() => boolean} isElsewhere Whether the plot shows something else. @returns {Part} */
export function figures(app, isElsewhere, most = Infinity) {
  // One element throughout, so that it stays open from one fit to the next.
  const folded = h("p");
  const fold = h("details", {}, h("summary", {}, "How that is known"), folded);
  const list = rebuilt(
    h("dl", { class: "readouts", "data-testid": "readouts" }),
    () => [app.state.shown?.view.plot.readouts.slice(0, most) ?? []],
    (all) =>
      all.map(([label, value, detail, isFolded]) => {
        if (isFolded) setText(folded, detail);
        const more = h("dd", { class: "muted" }, isFolded ? fold : detail);
        return h("div", {}, h("dt", {}, label), h("dd", {}, value), more);
      }),
  );
  const update = () => {
    list.update();
    list.element.classList.toggle("stale", isStale(app.state) || isElsewhere());
  };
  return { element: list.element, update };
}

/**
 * The user's own mistake comes first, then a wait, then what the page has to say.
 * @param {App} app @param {() => Py.Status | undefined} [status]
 * @returns {Part}
 */
export function sentence(app, status = () => undefined) {
  const element = h("p", { class: "sentence status", role: "status", "data-testid": "status" });
  const update = () => {
    const { notice, isOffline, shown } = app.state;
    const [wait, now] = [waitOf(app.state), status() ?? shown?.view.plot.status];
    setText(element, notice || wait || now?.sentence || "");
    const isWarning = notice || isOffline || (!wait && now?.tone === "warning");
    setAttribute(element, "data-tone", isWarning ? "warning" : "plain");
  };
  return { element, update };
}

/** Whether the sentence has more to say than that all is well. @param {App} app */
export function hasTrouble({ state }) {
  const plot = state.shown?.view.plot;
  return (
    state.notice || waitOf(state) || (plot && (plot.status.tone === "warning" || !plot.picture))
  );
}
