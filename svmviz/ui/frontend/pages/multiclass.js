import { group, h, when } from "../dom.js";
import { exhibit } from "../panels/blocks.js";
import { button, setting } from "../panels/controls.js";
import { briefLegend } from "../panels/legend.js";
import { calm, sentence } from "../panels/readouts.js";
import { toolbar } from "../panels/toolbar.js";
import { Plot } from "../plot/plot.js";

/** @param {Bench} bench @returns {Page} */
export function multiclass(bench) {
  const plot = new Plot(bench);
  plot.ask = () => ({ wants_extra: !bench.isHandling });
  const examples = bench.catalogue.presets
    .filter((preset) => preset.group === "Many classes")
    .map(({ name, label, note }) =>
      button(label, { hint: note }, () => bench.store.order({ do: "load", preset: name })),
    );
  const isCompared = () => bench.scene.settings.shows_strategies;
  const page = group(
    h("main", { class: "page multiclass" }),
    group(
      h("div", { class: "stage" }),
      toolbar(plot),
      plot,
      group(
        h("div", { class: "strip" }),
        briefLegend(bench, []),
        group(
          h("div", { class: "row outlined classics" }),
          h("span", { class: "muted" }, "Examples"),
          ...examples,
        ),
        calm(bench, sentence(bench)),
      ),
    ),
    when(
      () => !bench.shown?.is_misfit,
      group(
        h("div", { class: "panel stack", tabindex: 0 }),
        setting(bench, "shows_strategies"),
        when(() => !isCompared(), exhibit(bench, "machines")),
        when(isCompared, exhibit(bench, "strategies")),
        when(
          () => bench.shown?.exhibits.ballot?.handles.length,
          group(
            h("div", { class: "stack at-probe" }),
            h("h2", {}, "At the probe z"),
            calm(bench, exhibit(bench, "ballot")),
          ),
        ),
      ),
    ),
  );
  return { ...page, classes: "all" };
}
