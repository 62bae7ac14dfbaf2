import { changeSettings } from "../client/actions.js";
import { group, h, live, rebuilt } from "../dom.js";
import { CENTRE, swatch } from "../draw/swatches.js";
import { counted } from "../format.js";
import { caption } from "../panels/caption.js";
import { button } from "../panels/controls.js";
import { briefLegend } from "../panels/legend.js";
import { plotPane } from "../panels/plot-pane.js";
import { sentence } from "../panels/readouts.js";
import { toolbar } from "../panels/toolbar.js";
import { alphaBars, chart, objectives, pairBox, violations } from "../replay/charts.js";
import { Player, replayStyles } from "../replay/player.js";
import { transport } from "../replay/transport.js";

/** @param {App} app @returns {Page} */
export function solver(app) {
  const player = new Player(app);
  const plot = plotPane(app, () => ({ ...player.content(), isProbeable: false }));
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.playWhenReady();

  const key = rebuilt(
    h("ul", { class: "legend brief" }),
    () => [app.theme],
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
      caption(app),
      player,
      toolbar(app, plot),
      plot,
      group(
        h("div", { class: "strip" }),
        group(h("div", { class: "row legends" }), key, briefLegend(app, ["support"])),
        transport(player),
        sentence(app, () => player.status),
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
  return page;
}

/** The pair rules, each with the number of steps that it needs. @param {Player} player */
function rules(player) {
  const { app } = player;
  const { label, hint, options } = app.catalogue.controls.pair_rule;
  const buttons = (options ?? []).map(([value, text]) => {
    const rule = /** @type {Py.Settings["pair_rule"]} */ (value);
    const choice = button(text, { hint, isOn: () => app.scene.settings.pair_rule === rule }, () => {
      if (app.scene.settings.pair_rule === rule) return player.play(0);
      app.dispatch(changeSettings({ pair_rule: rule }));
      player.playWhenReady();
    });
    const steps = live(h("small"), () => {
      const { replay } = player;
      if (!replay) return "";
      const needed = replay.step_counts[rule];
      return `${needed === null ? "over " : ""}${counted(needed ?? replay.step_budget)} steps`;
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
