import { viewOf } from "../client/state.js";
import { group, h, when } from "../dom.js";
import { exhibit } from "../panels/blocks.js";
import { caption } from "../panels/caption.js";
import { setting } from "../panels/controls.js";
import { overlaySwitch } from "../panels/explore.js";
import { briefLegend } from "../panels/legend.js";
import { control } from "../panels/named-controls.js";
import { plotPane } from "../panels/plot-pane.js";
import { calm, figures, sentence } from "../panels/readouts.js";
import { toolbar } from "../panels/toolbar.js";

const SMALL = { chartWidth: 190, chartTallness: 0.72 };
const SQUARE = { chartWidth: 260, chartTallness: 1 };

/** @param {App} app @returns {Page} */
export function tune(app) {
  const plot = plotPane(app);
  const showsScores = () => app.scene.settings.shows_scores;
  const page = group(
    h("main", { class: "page tune" }),
    group(
      h("div", { class: "stage" }),
      caption(app),
      toolbar(app, plot),
      plot,
      group(
        h("div", { class: "strip" }),
        briefLegend(app, []),
        group(
          h("div", { class: "row spread" }),
          calm(
            app,
            figures(app, () => false, 1),
          ),
          control(app, "hold_out"),
        ),
        calm(app, sentence(app)),
      ),
    ),
    when(
      () => !viewOf(app.state, "misfit"),
      group(
        h("div", { class: "panel stack", tabindex: 0 }),
        group(
          h("div", { class: "row spread" }),
          setting(app, "shows_scores"),
          when(() => !showsScores(), setting(app, "folds")),
        ),
        when(
          () => !showsScores(),
          group(
            h("div", { class: "stack" }),
            exhibit(app, "search"),
            group(
              h("div", { class: "charts" }),
              exhibit(app, "accuracy_curves", SMALL),
              exhibit(app, "size_curves", SMALL),
            ),
          ),
        ),
        when(
          showsScores,
          group(
            h("div", { class: "stack" }),
            exhibit(app, "confusion"),
            exhibit(app, "curves", SQUARE),
          ),
        ),
        overlaySwitch(app, "samples"),
      ),
    ),
  );
  return page;
}
