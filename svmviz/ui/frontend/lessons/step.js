// One step of a lesson: its words and controls, and what stands beside its plot.

import { order } from "../client/actions.js";
import { viewOf, waitOf } from "../client/state.js";
import { effect, group, h, live, rebuilt, setAttribute, when } from "../dom.js";
import { exhibit } from "../panels/blocks.js";
import { button } from "../panels/controls.js";
import { wrapping } from "../panels/formula.js";
import { control } from "../panels/named-controls.js";
import { calm, hasTrouble, sentence } from "../panels/readouts.js";

/** @param {App} app @param {Py.StepOutline} step @param {string} heading @returns {Part} */
export function story(app, step, heading) {
  /** @type {Py.Story | undefined} */ let told;
  const article = h("article", { class: "stack story", tabindex: 0 });
  const latest = () => {
    const found = viewOf(app.state, "lessons")?.story;
    return found?.slug === step.slug ? found : undefined;
  };
  const hear = () => {
    if (latest()) told = latest();
    // On a phone the words are above the sliders, which must not move under a finger.
    article.style.height = app.state.grip ? `${article.offsetHeight}px` : "";
    setAttribute(verdict.element, "data-met", told?.is_met);
  };
  const question = group(
    h("div", { class: "stack question" }),
    h("p", {}, step.prompt),
    when(
      () => !app.scene.is_revealed,
      group(
        h("div", { class: "row outlined" }),
        button("Reveal", {}, () => app.dispatch(order({ do: "reveal" }))),
      ),
    ),
    live(h("p", { role: "status", "data-testid": "answer" }), () => told?.answer ?? ""),
  );
  const verdict = live(
    h("p", { class: "verdict", role: "status", "data-testid": "verdict" }),
    () => (told?.is_met ? "Done. " : "") + (told?.progress ?? ""),
  );
  const hasNews = () =>
    app.state.notice ||
    waitOf(app.state) ||
    (latest() && hasTrouble(app) && !app.scene.hidden.includes("fit"));
  return group(
    article,
    h(
      "div",
      {},
      h("p", { class: "muted" }, heading),
      h(
        "h2",
        {},
        step.is_challenge
          ? `Challenge: ${step.title[0].toLowerCase()}${step.title.slice(1)}`
          : step.title,
      ),
    ),
    calm(
      app,
      group(
        h("div", { class: "stack" }),
        effect(hear),
        live(h("p", { "data-testid": "text" }), () => told?.text ?? ""),
        rebuilt(
          h("div", { class: "equations", "data-testid": "maths" }),
          () => [told?.maths ?? []],
          (lines) => lines.map(wrapping),
        ),
        ...(step.prompt ? [question] : []),
        ...(step.is_challenge ? [verdict] : []),
        ...step.below.map((name) => exhibit(app, name)),
      ),
    ),
    when(hasNews, calm(app, sentence(app))),
    group(
      h("div", { class: "stack knobs" }),
      ...step.controls.filter((name) => name !== "tools").map((name) => control(app, name)),
    ),
  );
}

/** @param {App} app @param {Py.StepOutline} step @returns {Part} */
export function beside(app, step) {
  const room = { chartWidth: 290, chartTallness: 1 };
  const exhibits = step.beside.map((name) => calm(app, exhibit(app, name, room)));
  return when(
    () => exhibits.length,
    group(h("div", { class: "pane exhibits", tabindex: 0 }), ...exhibits),
  );
}
