import { group, h, when } from "../dom.js";
import { liftPane } from "../lift/pane.js";
import { button, dropdown, setting } from "../panels/controls.js";
import { briefLegend } from "../panels/legend.js";
import { control } from "../panels/named-controls.js";
import { calm, formula, sentence } from "../panels/readouts.js";
import { toolbar } from "../panels/toolbar.js";
import { Plot } from "../plot/plot.js";

/** @param {Bench} bench @param {Site} site @returns {Page} */
export function lift(bench, site) {
  const plot = new Plot(bench);
  plot.ask = () => ({ wants_extra: bench.hasTimeToSpare() });
  /** @returns {LiftView | undefined} */ const view = () => pane.view();
  const choices = group(
    h("div", { class: "toolbar" }),
    dropdown(
      "View",
      () => view()?.choices ?? [],
      () => view()?.name ?? "",
      (name) => bench.change({ lift: name }),
    ),
    when(() => view()?.name === "true", setting(bench, "has_sheet")),
    when(() => view()?.name === "third", control(bench, "third_column")),
  );
  const pane = liftPane(bench, site, choices);
  const classics = Object.entries(bench.catalogue.classics).map(([name, [preset, settings]]) =>
    button(name, { hint: "Load this example and its view" }, () =>
      bench.store.order({ do: "load", preset, settings }),
    ),
  );
  const page = group(
    h("main", { class: "page lift" }),
    group(
      h("div", { class: "stage" }),
      group(
        h("div", { class: "beside" }),
        when(() => !bench.shown?.is_misfit, pane),
        group(
          h("div", { class: "pane input" }),
          toolbar(plot),
          plot,
          briefLegend(bench, ["support"]),
        ),
      ),
      group(
        h("div", { class: "strip" }),
        group(
          h("div", { class: "row outlined classics" }),
          h("span", { class: "muted" }, "Classics"),
          ...classics,
        ),
        calm(
          bench,
          formula(() => [...(bench.shown?.plot.formulas ?? []), ...(view()?.formulas ?? [])]),
        ),
        calm(
          bench,
          sentence(bench, () =>
            bench.shown?.is_misfit || (bench.shown?.plot.is_unfinished && view()?.lift)
              ? undefined
              : view()?.status,
          ),
        ),
      ),
    ),
  );
  const hasOwnKernel = () => !bench.shown?.is_misfit && view()?.formulas.length;
  return { ...page, classes: "pair", hasOwnKernel, close: pane.close };
}
