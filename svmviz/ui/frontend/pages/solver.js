import { group, h, live, rebuilt } from "../dom.js";
import { button } from "../panels/controls.js";
import { briefLegend } from "../panels/legend.js";
import { sentence } from "../panels/readouts.js";
import { CENTRE, swatch } from "../panels/swatches.js";
import { toolbar } from "../panels/toolbar.js";
import { Plot } from "../plot/plot.js";
import { alphaBars, chart, objectives, pairBox, violations } from "../replay/charts.js";
import { Player, replayStyles } from "../replay/player.js";
import { transport } from "../replay/transport.js";

/** @param {Bench} bench @returns {Page} */
export function solver(bench) {
  const player = new Player(bench);
  const plot = new Plot(bench, () => player.content());
  plot.ask = () => ({ wants_extra: !bench.isHandling });
  plot.isProbeable = () => false;
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.playWhenReady();

  const key = rebuilt(
    h("ul", { class: "legend brief" }),
    () => [bench.theme],
    (theme) => {
      const { chosen, breaksKkt } = replayStyles(theme, 7);
      return [
        h("li", {}, swatch({ ...chosen, size: 9, points: CENTRE }), "Chosen pair"),
        h("li", {}, swatch({ ...breaksKkt, points: CENTRE }), "Breaks KKT"),
      ];
    },
  );
  const page = group(
    h("main", { class: "page solver" }),
    group(
      h("div", { class: "stage" }),
      player,
      toolbar(plot),
      plot,
      group(
        h("div", { class: "strip" }),
        group(h("div", { class: "row" }), key, briefLegend(bench, ["support"])),
        transport(player),
        sentence(bench, () =>
          player.still ? { sentence: player.still.sentence, tone: "plain" } : undefined,
        ),
      ),
    ),
    group(
      h("div", { class: "panel stack" }),
      rules(player),
      chart(player, "The pair's box, and the line that keeps their sum", pairBox),
      chart(player, "Every α", alphaBars),
      chart(player, "The dual rises; the primal, however unevenly, meets it", objectives),
      chart(player, "The KKT violation falls to the tolerance", violations),
    ),
  );
  return { ...page, classes: "pair" };
}

/** The pair rules, each with the number of steps that it needs. @param {Player} player */
function rules(player) {
  const { bench } = player;
  const { label, hint, options = [] } = bench.catalogue.controls.pair_rule;
  const buttons = options.map(([rule, text]) => {
    const choice = button(
      text,
      { hint, isOn: () => bench.scene.settings.pair_rule === rule },
      () => {
        if (bench.scene.settings.pair_rule === rule) return player.play(0);
        bench.change({ pair_rule: rule });
        player.playWhenReady();
      },
    );
    const steps = live(h("small"), () => {
      const { replay } = player;
      if (!replay) return "";
      const needed = replay.step_counts[String(rule)];
      return `${needed === null ? "over " : ""}${(needed ?? replay.step_budget).toLocaleString("en")} steps`;
    });
    choice.element.append(steps.element);
    choice.element.removeAttribute("aria-label");
    return {
      element: choice.element,
      update: () => [choice, steps].forEach((part) => part.update()),
    };
  });
  return group(
    h("div", { class: "segments rules", role: "group", "aria-label": label }),
    ...buttons,
  );
}
