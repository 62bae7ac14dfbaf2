import { effect, group, h, live, rebuilt, when } from "../dom.js";
import { button, setting } from "../panels/controls.js";
import { copyButton } from "../panels/copy.js";
import { briefLegend } from "../panels/legend.js";
import { Pager } from "../panels/pager.js";
import { calm, sentence } from "../panels/readouts.js";
import { lineSample, swatch } from "../panels/swatches.js";
import { toolbar } from "../panels/toolbar.js";
import { latestFit } from "../plot/layers.js";
import { boundary, boundaryLines, graph, within } from "../plot/model.js";
import { Plot } from "../plot/plot.js";

// Up to this many points, scikit-learn is asked to follow a moving hand too.
const LIVE_POINTS = 200;

/** @param {Bench} bench @returns {Page} */
export function compare(bench) {
  const isOverlaid = () => bench.scene.settings.is_overlaid;
  let panel = "";
  /** @type {Comparison | null} */ let latest = null;
  /** @returns {Comparison | null} */ const current = () => bench.shown?.extra ?? null;
  const theirStyle = () => ({ stroke: bench.theme.accent, width: 3, dash: [7, 7] });
  const shading = () => ({ fill: bench.theme.accent, alpha: 0.35 });

  /** Two outlines filled together, even-odd, cover just the places where they differ. @param {Frame} frame @returns {Item[]} */
  function overlay(frame) {
    const [mine, other] = [bench.shown?.plot.picture, current()?.picture];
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
      ...(frame.isLine ? [graph(frame, bench.theme, other, theirStyle())] : []),
    ];
  }

  const ours = new Plot(bench, () => ({ ...latestFit(bench), over: overlay }));
  const theirs = new Plot(
    bench,
    () => {
      const { picture, marks, is_unfinished } = current() ?? {};
      const caption = bench.busy ? "Out of date" : is_unfinished ? "Stopped at its cap" : "";
      return { ...latestFit(bench), picture, marks, ghost: null, caption, over: overlay };
    },
    false,
  );
  theirs.isProbeable = () => false;
  const pager = new Pager(bench, () => latest?.n_points ?? 0);
  ours.ask = () => ({
    wants_extra: bench.hasTimeToSpare(LIVE_POINTS),
    wants_code: panel === "code",
    table: panel === "alphas" ? pager.first : null,
  });

  const opener = (/** @type {string} */ name, /** @type {string} */ label) =>
    button(label, { isOn: () => panel === name }, () => {
      panel = panel === name ? "" : name;
      bench.refresh();
    });
  const key = rebuilt(
    h("ul", { class: "legend brief" }),
    () => [bench.theme, isOverlaid()],
    () => [
      h(
        "li",
        {},
        swatch(lineSample({ stroke: shading().fill, alpha: shading().alpha, width: 14 })),
        "They disagree",
      ),
      isOverlaid() ? h("li", {}, swatch(lineSample(theirStyle())), "scikit-learn") : "",
    ],
  );
  const figures = rebuilt(
    h("table", { class: "comparison", "data-testid": "comparison" }),
    () => [latest?.table ?? []],
    (rows) => {
      const line = (/** @type {string} */ name, /** @type {number} */ column) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, name),
          ...rows.map((row) => h("td", {}, row[column])),
        );
      const head = h("tr", {}, h("td"), ...rows.map(([name]) => h("th", { scope: "col" }, name)));
      return rows.length
        ? [h("thead", {}, head), h("tbody", {}, line("svmviz", 1), line("scikit-learn", 2))]
        : [];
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
    if (bench.shown?.ask.wants_extra) latest = current();
    figures.element.classList.toggle("stale", !current() || Boolean(bench.busy));
  });

  const page = group(
    h("main", { class: "page compare" }),
    remember,
    group(
      h("div", { class: "stage" }),
      toolbar(ours),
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
      group(
        h("div", { class: "strip" }),
        group(
          h("div", { class: "row outlined choices" }),
          setting(bench, "is_overlaid"),
          opener("alphas", "Each α"),
          opener("code", "Code"),
          key,
          briefLegend(bench, []),
        ),
        calm(bench, group(h("div", { class: "scroll", tabindex: 0 }), figures)),
        calm(
          bench,
          sentence(bench, () => current()?.verdict),
        ),
      ),
    ),
    when(
      () => panel,
      group(
        h("div", { class: "panel stack" }),
        when(
          () => panel === "alphas",
          group(
            h("div", { class: "stack points" }),
            group(h("div", { class: "scroll", tabindex: 0 }), alphas),
            pager,
          ),
        ),
        when(
          () => panel === "code",
          group(
            h("div", { class: "stack code" }),
            copyButton("Copy the code", code),
            live(h("pre", { class: "scroll", tabindex: 0, "data-testid": "code" }), code),
          ),
        ),
      ),
    ),
  );
  return { ...page, classes: "pair" };
}
