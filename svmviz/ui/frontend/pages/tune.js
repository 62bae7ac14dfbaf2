import { group, h, when } from "../dom.js";
import { exhibit } from "../panels/blocks.js";
import { setting } from "../panels/controls.js";
import { overlaySwitch } from "../panels/explore.js";
import { briefLegend } from "../panels/legend.js";
import { control } from "../panels/named-controls.js";
import { calm, figures, sentence } from "../panels/readouts.js";
import { toolbar } from "../panels/toolbar.js";
import { Plot } from "../plot/plot.js";

const SMALL = { chartWidth: 190, chartTallness: 0.72 };
const SQUARE = { chartWidth: 260, chartTallness: 1 };

/** @param {Bench} bench @returns {Page} */
export function tune(bench) {
  const plot = new Plot(bench);
  // A slider moves only the marker on the heat map, so it need not wait; moved points mean a new search.
  let settled = bench.scene.points;
  plot.ask = () => {
    if (!bench.isHandling) settled = bench.scene.points;
    return { wants_extra: bench.scene.points === settled };
  };
  const showsScores = () => bench.scene.settings.shows_scores;
  const page = group(
    h("main", { class: "page tune" }),
    group(
      h("div", { class: "stage" }),
      toolbar(plot),
      plot,
      group(
        h("div", { class: "strip" }),
        briefLegend(bench, []),
        group(
          h("div", { class: "row spread" }),
          calm(
            bench,
            figures(bench, () => false, 1),
          ),
          control(bench, "hold_out"),
        ),
        overlaySwitch(bench, "samples"),
        when(
          () =>
            bench.notice ||
            bench.busy ||
            bench.shown?.plot.status.tone === "warning" ||
            !bench.shown?.plot.picture,
          sentence(bench),
        ),
      ),
    ),
    when(
      () => !bench.shown?.is_misfit,
      group(
        h("div", { class: "panel stack", tabindex: 0 }),
        group(
          h("div", { class: "row spread" }),
          setting(bench, "shows_scores"),
          when(() => !showsScores(), setting(bench, "folds")),
        ),
        when(
          () => !showsScores(),
          group(
            h("div", { class: "stack" }),
            exhibit(bench, "search"),
            group(
              h("div", { class: "charts" }),
              exhibit(bench, "accuracy_curves", SMALL),
              exhibit(bench, "size_curves", SMALL),
            ),
          ),
        ),
        when(
          showsScores,
          group(
            h("div", { class: "stack" }),
            exhibit(bench, "confusion"),
            exhibit(bench, "curves", SQUARE),
          ),
        ),
      ),
    ),
  );
  return { ...page, classes: "all", close: () => (bench.search = "auto") };
}
