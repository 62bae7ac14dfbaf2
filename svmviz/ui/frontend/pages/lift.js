import { changeSettings, order } from "../client/actions.js";
import { viewOf } from "../client/state.js";
import { group, h, when } from "../dom.js";
import { pointMark } from "../lift/mark.js";
import { liftPane } from "../lift/pane.js";
import { caption } from "../panels/caption.js";
import { button, dropdown, setting } from "../panels/controls.js";
import { formula } from "../panels/formula.js";
import { briefLegend } from "../panels/legend.js";
import { control } from "../panels/named-controls.js";
import { plotPane } from "../panels/plot-pane.js";
import { calm, sentence } from "../panels/readouts.js";
import { toolbar } from "../panels/toolbar.js";

/** @param {App} app @returns {Page} */
export function lift(app) {
  const plot = plotPane(app, pointMark(app));
  /** @returns {Py.Lifted | null} */ const view = () => pane.view();
  const choices = group(
    h("div", { class: "toolbar" }),
    dropdown(
      "View",
      () => view()?.choices ?? [],
      () => view()?.name ?? "",
      (name) => {
        const lift = /** @type {Py.Settings["lift"]} */ (name);
        // The true view opens with its sheet, as every other does.
        app.dispatch(changeSettings(lift === "true" ? { lift, has_sheet: true } : { lift }));
      },
    ),
    when(() => view()?.name === "true", setting(app, "has_sheet")),
    when(() => view()?.name === "third", control(app, "third_column")),
  );
  const pane = liftPane(app, choices);
  const classics = Object.entries(app.catalogue.classics).map(([name, [preset, settings]]) =>
    button(name, { hint: "Load this example and its view" }, () =>
      app.dispatch(order({ do: "load", preset, settings })),
    ),
  );
  const page = group(
    h("main", { class: "page lift" }),
    group(
      h("div", { class: "stage" }),
      caption(app),
      group(
        h("div", { class: "beside" }),
        when(() => !viewOf(app.state, "misfit"), pane),
        group(
          h("div", { class: "pane input" }),
          toolbar(app, plot),
          plot,
          briefLegend(app, ["support"]),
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
          app,
          formula(() => [
            ...(app.state.shown?.view.plot.formulas ?? []),
            ...(view()?.formulas ?? []),
          ]),
        ),
        calm(
          app,
          sentence(app, () =>
            viewOf(app.state, "misfit") ||
            (app.state.shown?.view.plot.is_unfinished && view()?.lift)
              ? undefined
              : view()?.status,
          ),
        ),
      ),
    ),
  );
  return { ...page, close: pane.close };
}
