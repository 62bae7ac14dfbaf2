// One step of a lesson: its words and controls, and what stands beside its plot.

import { effect, group, h, live, math, rebuilt, setAttribute, when } from "../dom.js";
import { exhibit } from "../panels/blocks.js";
import { button } from "../panels/controls.js";
import { control } from "../panels/named-controls.js";
import { calm, sentence } from "../panels/readouts.js";

/** @param {Bench} bench @param {Step} step @param {string} heading @returns {Part} */
export function story(bench, step, heading) {
  /** @type {Story | undefined} */ let told;
  const article = h("article", { class: "stack story", tabindex: 0 });
  const hear = () => {
    if (bench.shown?.story?.slug === step.slug) told = bench.shown.story;
    // On a phone the words are above the plot, which must not move under a finger.
    article.style.height = bench.isHandling ? `${article.offsetHeight}px` : "";
    setAttribute(verdict.element, "data-met", told?.is_met);
  };
  const question = group(
    h("div", { class: "stack question" }),
    h("p", {}, step.prompt),
    when(
      () => !bench.scene.is_revealed,
      group(
        h("div", { class: "row outlined" }),
        button("Reveal", {}, () => bench.store.order({ do: "reveal" })),
      ),
    ),
    live(h("p", { role: "status", "data-testid": "answer" }), () => told?.answer ?? ""),
  );
  const verdict = live(
    h("p", { class: "verdict", role: "status", "data-testid": "verdict" }),
    () => (told?.is_met ? "Done. " : "") + (told?.progress ?? ""),
  );
  const hasTrouble = () => {
    const { notice, busy, shown } = bench;
    return (
      notice ||
      busy ||
      (shown?.story?.slug === step.slug &&
        (shown.plot.status.tone === "warning" || !shown.plot.picture) &&
        !bench.scene.hidden.includes("fit"))
    );
  };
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
      bench,
      group(
        h("div", { class: "stack" }),
        effect(hear),
        live(h("p", { "data-testid": "text" }), () => told?.text ?? ""),
        rebuilt(
          h("div", { class: "equations", "data-testid": "maths" }),
          () => [told?.maths ?? []],
          (lines) => lines.map(math),
        ),
        ...(step.prompt ? [question] : []),
        ...(step.is_challenge ? [verdict] : []),
        ...step.below.map((name) => exhibit(bench, name)),
        when(hasTrouble, sentence(bench)),
      ),
    ),
    group(
      h("div", { class: "stack knobs" }),
      ...step.controls.filter((name) => name !== "tools").map((name) => control(bench, name)),
    ),
  );
}

/** @param {Bench} bench @param {Step} step @returns {Part} */
export function beside(bench, step) {
  const room = { chartWidth: 290, chartTallness: 1 };
  const exhibits = step.beside.map((name) => calm(bench, exhibit(bench, name, room)));
  return when(
    () => exhibits.length,
    group(h("div", { class: "pane exhibits", tabindex: 0 }), ...exhibits),
  );
}
