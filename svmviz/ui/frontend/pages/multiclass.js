import { order } from "../client/actions.js";
import { viewOf } from "../client/state.js";
import { group, h, when } from "../dom.js";
import { exhibit } from "../panels/blocks.js";
import { caption } from "../panels/caption.js";
import { button, setting } from "../panels/controls.js";
import { briefLegend } from "../panels/legend.js";
import { plotPane } from "../panels/plot-pane.js";
import { calm, sentence } from "../panels/readouts.js";
import { toolbar } from "../panels/toolbar.js";

/** @param {App} app @returns {Page} */
export function multiclass(app) {
  const plot = plotPane(app);
  const examples = app.catalogue.presets
    .filter((preset) => preset.group === "Many classes")
    .map(({ name, label, note }) =>
      button(label, { hint: note }, () => app.dispatch(order({ do: "load", preset: name }))),
    );
  const isCompared = () => app.scene.settings.shows_strategies;
  const { preset } = app.catalogue.openings.multiclass.source;
  const hasMany = () => new Set(app.scene.points.map(([, , label]) => label)).size > 2;
  const offer = group(
    h("div", { class: "stack offer" }),
    h("h2", {}, "This page needs three classes or more"),
    h(
      "p",
      {},
      "One SVM tells two classes apart. With more, several machines share the work, and each is shown here.",
    ),
    group(
      h("div", { class: "row" }),
      button("Show an example", { isSolid: true }, () =>
        app.dispatch(order({ do: "load", preset })),
      ),
    ),
    h(
      "p",
      { class: "muted" },
      "Undo brings your points back. Or press + above the plot, and add points of a third class.",
    ),
  );
  const page = group(
    h("main", { class: "page multiclass" }),
    group(
      h("div", { class: "stage" }),
      caption(app),
      toolbar(app, plot),
      plot,
      group(
        h("div", { class: "strip" }),
        briefLegend(app, []),
        group(
          h("div", { class: "row outlined classics" }),
          h("span", { class: "muted" }, "Examples"),
          ...examples,
        ),
        calm(app, sentence(app)),
      ),
    ),
    when(
      () => !viewOf(app.state, "misfit"),
      group(
        h("div", { class: "panel stack", tabindex: 0 }),
        when(() => !hasMany(), offer),
        when(hasMany, group(h("div"), setting(app, "shows_strategies"))),
        when(() => hasMany() && !isCompared(), exhibit(app, "machines")),
        when(() => hasMany() && isCompared(), exhibit(app, "strategies")),
        when(
          // A long ballot would leave no room for five strategies.
          () =>
            app.state.shown?.view.exhibits.ballot?.handles.length &&
            !(isCompared() && app.scene.classes.length > 4),
          group(
            h("div", { class: "stack at-probe" }),
            h("h2", {}, "At the probe z"),
            calm(app, exhibit(app, "ballot")),
          ),
        ),
      ),
    ),
  );
  return page;
}
