import { edit, setPanels } from "../client/actions.js";
import { pin } from "../client/edits.js";
import { needsWelcome } from "../client/openings.js";
import { playgroundTab } from "../client/queries.js";
import { toolOf } from "../client/state.js";
import { group, h, when } from "../dom.js";
import { caption } from "../panels/caption.js";
import { button, segments } from "../panels/controls.js";
import { explore } from "../panels/explore.js";
import { formula } from "../panels/formula.js";
import { briefLegend, legend } from "../panels/legend.js";
import { plotPane } from "../panels/plot-pane.js";
import { calm, figures, sentence } from "../panels/readouts.js";
import { table } from "../panels/table.js";
import { toolbar } from "../panels/toolbar.js";
import { welcome } from "../panels/welcome.js";
import { Player } from "../replay/player.js";
import { transport } from "../replay/transport.js";

/** @param {App} app @returns {Page} */
export function playground(app) {
  const player = new Player(app);
  const plot = plotPane(app, () => player.content());
  const tab = () => playgroundTab(app.state);
  const tabs = segments(
    {
      label: "Panel",
      hint: "The fit's figures, the points as a table, or things to try",
      options: [
        ["fit", "Fit"],
        ["table", "Table"],
        ["explore", "Explore"],
      ],
    },
    tab,
    (chosen) => app.dispatch(setPanels({ tab: chosen })),
  );
  const pinning = button(
    "Pin this fit",
    {
      icon: "pin",
      hint: "Keep this boundary as a ghost to compare against",
      isEnabled: () => app.state.shown?.view.plot.picture,
    },
    () => app.dispatch(pin),
  );
  const unpin = button("Unpin", { icon: "close", isBare: true }, () =>
    app.dispatch(edit(() => ({ pinned: null }))),
  );

  /** @returns {Py.Status | undefined} */
  const status = () => {
    const own = app.state.shown?.view.plot.status;
    if (player.still) return player.status;
    if (
      app.state.own.history.past.length ||
      needsWelcome(app.state) ||
      toolOf(app.state) !== "point" ||
      !app.state.shown?.view.plot.picture ||
      own?.tone !== "plain"
    )
      return own;
    return { ...own, sentence: `${own.sentence} Click to add a point, or drag one.` };
  };
  const watch = button(
    "Play",
    {
      icon: "play",
      hint: "Watch SMO find this fit, step by step",
      isEnabled: () => app.state.shown?.view.plot.picture,
    },
    () => {
      app.dispatch(setPanels({ isReplaying: true }));
      player.playAndFocus();
    },
  );
  const stop = button("Close the replay", { icon: "close", isBare: true }, () =>
    app.dispatch(setPanels({ isReplaying: false })),
  );

  const page = group(
    h("main", { class: "page playground" }),
    group(
      h("div", { class: "stage" }),
      caption(app),
      player,
      toolbar(app, plot),
      plot,
      calm(
        app,
        group(
          h("div", { class: "strip" }),
          when(
            () => !player.still,
            group(
              h("div", { class: "row equation" }),
              formula(() => app.state.shown?.view.plot.formulas),
              when(
                () => app.scene.is_projected,
                group(h("div", { class: "headline" }), briefLegend(app, ["support"])),
              ),
            ),
          ),
          when(
            () => player.still,
            group(h("div", { class: "row replaying" }), transport(player), stop),
          ),
          sentence(app, status),
        ),
      ),
      // A phone's panel is far below the plot.
      when(() => !app.state.isWideScreen, group(h("div", { class: "greeting" }), welcome(app))),
    ),
    group(
      h("div", { class: "panel stack" }),
      tabs,
      when(
        () => tab() === "fit",
        group(
          h("div", { class: "stack fit" }),
          when(
            () => app.state.isWideScreen,
            group(h("div", { class: "contents-only" }), welcome(app)),
          ),
          when(
            () => !(app.state.isWideScreen && needsWelcome(app.state)),
            calm(
              app,
              figures(app, () => Boolean(player.still)),
            ),
          ),
          legend(app),
          group(
            h("div", { class: "row outlined" }),
            watch,
            pinning,
            when(() => app.scene.pinned, unpin),
          ),
        ),
      ),
      when(() => tab() === "table", table(app, plot)),
      when(() => tab() === "explore", explore(app)),
    ),
  );
  return page;
}
