import { setPanels } from "../client/actions.js";
import { isStale, viewOf } from "../client/state.js";
import { effect, group, h, live, rebuilt, when } from "../dom.js";
import { lineSample, swatch } from "../draw/swatches.js";
import { exportable } from "../export/sources.js";
import { caption } from "../panels/caption.js";
import { button, setting } from "../panels/controls.js";
import { copyButton } from "../panels/copy.js";
import { briefLegend } from "../panels/legend.js";
import { pager } from "../panels/pager.js";
import { plotPane } from "../panels/plot-pane.js";
import { calm, sentence } from "../panels/readouts.js";
import { toolbar } from "../panels/toolbar.js";
import { boundary, boundaryLines, graph, within } from "../plot/model.js";

/** @param {App} app @returns {Page} */
export function compare(app) {
  const isOverlaid = () => app.scene.settings.is_overlaid;
  const panel = () => app.state.panels.tab;
  /** @type {Py.Comparison | null} */ let latest = null;
  const current = () => viewOf(app.state, "compare")?.comparison ?? null;
  const theirStyle = () => ({ stroke: app.theme.accent, width: 3, dash: [7, 7] });
  const shading = () => ({ fill: app.theme.accent, alpha: 0.35 });

  /** Two outlines filled together, even-odd, cover just the places where they differ. @param {Frame} frame @returns {Item[]} */
  function overlay(frame) {
    const [mine, other] = [app.state.shown?.view.plot.picture, current()?.picture];
    if (!mine || !other) return [];
    const both = within(frame, mine, (pixels) => [
      {
        kind: "path",
        points: [mine, other].flatMap((picture) => [
          ...pixels(boundaryLines(picture)[0]),
          NaN,
          NaN,
        ]),
        ...shading(),
      },
    ]);
    if (!isOverlaid()) return [both];
    return [
      both,
      boundary(frame, other, theirStyle()),
      ...(frame.isLine ? [graph(frame, app.theme, other, theirStyle())] : []),
    ];
  }

  const ours = plotPane(app, () => ({ over: overlay }));
  const theirData = () => {
    const { picture, marks, is_unfinished } = current() ?? {};
    const caption = isStale(app.state) ? "Out of date" : is_unfinished ? "Stopped at its cap" : "";
    return { picture, marks, ghost: null, caption, over: overlay };
  };
  const theirs = plotPane(app, theirData, false);

  const opener = (/** @type {string} */ name, /** @type {string} */ label) =>
    button(label, { isOn: () => panel() === name }, () =>
      app.dispatch(setPanels({ tab: panel() === name ? "" : name })),
    );
  const keyEntries = () => [
    {
      items: [lineSample({ stroke: shading().fill, alpha: shading().alpha, width: 14 })],
      text: "They disagree",
    },
    ...(isOverlaid() ? [{ items: [lineSample(theirStyle())], text: "scikit-learn" }] : []),
  ];
  const key = rebuilt(
    h("ul", { class: "legend brief" }),
    () => [keyEntries()],
    (entries) => entries.map(({ items, text }) => h("li", {}, swatch(...items), text)),
  );
  exportable(key.element, { kind: "comparison", key: keyEntries });
  const figures = rebuilt(
    h("table", { class: "comparison", "data-testid": "comparison" }),
    // On a phone there is no room for a column for each figure.
    () => [latest?.table ?? [], innerWidth < 600],
    (figures, isNarrow) => {
      if (!figures.length) return [];
      const tall = [["", "svmviz", "scikit-learn"], ...figures];
      const [head, ...rows] = isNarrow ? tall : [0, 1, 2].map((k) => tall.map((row) => row[k]));
      const headings = head.map((name) => (name ? h("th", { scope: "col" }, name) : h("td")));
      const lines = rows.map(([name, ...cells]) =>
        h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((text) => h("td", {}, text))),
      );
      return [h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...lines)];
    },
  );
  const alphas = rebuilt(
    h("table", { "aria-label": "The α of each point" }),
    () => [latest?.alphas ?? []],
    (rows) => [
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          ...["Point", "α, svmviz", "α, scikit-learn"].map((text) =>
            h("th", { scope: "col" }, text),
          ),
        ),
      ),
      h(
        "tbody",
        {},
        ...rows.map((cells) => h("tr", {}, ...cells.map((text) => h("td", {}, text)))),
      ),
    ],
  );
  const code = () => latest?.code ?? "";
  const remember = effect(() => {
    const query = app.state.shown?.query;
    if (query?.page === "compare" && query.wants_reference) latest = current();
    figures.element.classList.toggle("stale", !current() || isStale(app.state));
  });

  const page = group(
    h("main", { class: "page compare" }),
    remember,
    group(
      h("div", { class: "stage" }),
      caption(app),
      toolbar(app, ours),
      group(
        h("div", { class: "beside" }),
        group(
          h("div", { class: "pane" }),
          live(h("h2"), () => (!isOverlaid() ? "svmviz" : "Both")),
          ours,
        ),
        when(
          () => !isOverlaid(),
          group(h("div", { class: "pane" }), h("h2", {}, "scikit-learn"), theirs),
        ),
      ),
    ),
    group(
      h("div", { class: "strip" }),
      group(
        h("div", { class: "row outlined choices" }),
        setting(app, "is_overlaid"),
        opener("alphas", "Each α"),
        opener("code", "Code"),
        key,
        briefLegend(app, []),
      ),
      calm(app, group(h("div", { class: "fitted" }), figures)),
      calm(
        app,
        sentence(app, () => current()?.verdict),
      ),
    ),
    when(
      panel,
      group(
        h("div", { class: "panel stack" }),
        when(
          () => panel() === "alphas",
          group(
            h("div", { class: "stack points" }),
            group(h("div", { class: "scroll", tabindex: 0 }), alphas),
            pager(app, () => latest?.n_points ?? 0),
          ),
        ),
        when(
          () => panel() === "code",
          group(
            h("div", { class: "stack code" }),
            copyButton("Copy the code", code),
            live(h("pre", { class: "scroll", tabindex: 0, "data-testid": "code" }), code),
          ),
        ),
      ),
    ),
  );
  return page;
}
