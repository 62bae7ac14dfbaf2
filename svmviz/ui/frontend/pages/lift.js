import { group, h, when } from "../dom.js";
import { emptyFigure, liftFigure, spectrumFigure } from "../lift/figures.js";
import { Figure } from "../lift/plotly.js";
import { button, dropdown, setting } from "../panels/controls.js";
import { briefLegend } from "../panels/legend.js";
import { calm, formula, sentence } from "../panels/readouts.js";
import { toolbar } from "../panels/toolbar.js";
import { Plot } from "../plot/plot.js";

const MORPH_MS = 2200;
// Up to this many points, the lifted view follows a moving hand.
const LIVE_POINTS = 300;

/** @param {Bench} bench @param {Site} site @returns {Page} */
export function lift(bench, site) {
  const plot = new Plot(bench);
  plot.ask = () => ({ wants_extra: !bench.isHandling || bench.scene.points.length <= LIVE_POINTS });
  const figure = new Figure(bench, site);
  /** The latest reply that had a lifted view. @type {Shown | null} */ let lifted = null;
  /** @returns {LiftView | undefined} */ const view = () => bench.shown?.extra ?? lifted?.extra;
  let progress = 1;
  let animation = 0;
  /** @type {unknown[]} */ let drawn = [];

  function draw() {
    if (bench.shown?.extra) lifted = bench.shown;
    figure.element.classList.toggle("stale", lifted !== bench.shown || Boolean(bench.busy));
    const { theme } = bench;
    const inputs = [lifted, progress, theme];
    if (!lifted || inputs.every((input, k) => input === drawn[k])) return;
    drawn = inputs;
    const shown = lifted;
    figure.show(() => figureFor(shown, progress, theme));
  }

  function morph() {
    const start = performance.now();
    const advance = () => {
      const share = Math.min(1, (performance.now() - start) / MORPH_MS);
      seek(share * share * (3 - 2 * share));
      if (share < 1 && figure.element.isConnected) animation = requestAnimationFrame(advance);
    };
    advance();
  }

  /** @param {number} value */
  function seek(value) {
    cancelAnimationFrame(animation);
    track.valueAsNumber = progress = value;
    draw();
  }

  const track = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.01,
    value: 1,
    "aria-label": "From the input to the lifted points",
    input: () => seek(track.valueAsNumber),
  });
  const choice = dropdown(
    "View",
    () => view()?.choices ?? [],
    () => view()?.name ?? "",
    (name) => bench.change({ lift: name }),
  );
  const classics = Object.entries(bench.catalogue.classics).map(([name, [preset, settings]]) =>
    button(name, { hint: "Load this example and its view" }, () =>
      bench.store.order({ do: "load", preset, settings }),
    ),
  );
  const isExplicit = () => view()?.formulas.length;

  const page = group(
    h("main", { class: "page lift" }),
    group(
      h("div", { class: "stage" }),
      group(
        h("div", { class: "beside" }),
        group(
          h("div", { class: "pane lifted" }),
          calm(bench, { element: h("span", { hidden: "" }), update: draw }),
          group(
            h("div", { class: "toolbar" }),
            choice,
            when(() => view()?.name === "true", setting(bench, "has_sheet")),
          ),
          h("div", { class: "holder" }, figure.element),
          group(
            h("div", { class: "row transport" }),
            when(
              () => view()?.lift,
              group(
                h("div", { class: "row outlined" }),
                button("Lift", { icon: "play", hint: "Play the morph" }, morph),
                h("span", { class: "muted" }, "input"),
                track,
                h("span", { class: "muted" }, "lifted"),
              ),
            ),
          ),
        ),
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
            bench.shown?.plot.is_unfinished && view()?.lift ? undefined : view()?.status,
          ),
        ),
      ),
    ),
  );
  return { ...page, needsPair: true, hasOwnKernel: isExplicit, close: () => figure.close() };
}

/** @param {Shown} shown @param {number} progress @param {Theme} theme */
function figureFor({ extra, fitted, plot, scene }, progress, theme) {
  const { lift, spectrum, rows } = /** @type {LiftView} */ (extra);
  const labelsOf = (/** @type {Uint16Array} */ chosen) =>
    Array.from(chosen, (row) => fitted[row][2]);
  if (spectrum) return spectrumFigure(spectrum, theme, labelsOf(spectrum.rows));
  if (!lift || !rows) return emptyFigure(theme);
  const letter = scene.scaling ? "u" : "x";
  const about = {
    labels: labelsOf(rows),
    roles: Array.from(rows, (row) =>
      scene.hidden.includes("support") ? 0 : (plot.marks?.roles[row] ?? 0),
    ),
    classes: plot.classes,
    inputAxes: scene.settings.dimensions === 1 ? [letter] : [`${letter}₁`, `${letter}₂`],
  };
  // The maps act on the standardised features, which the formula calls u.
  const axes = lift.axes.map((name) => name.replace(/(?<!f\()x/g, letter));
  return liftFigure({ ...lift, axes }, progress, theme, about);
}
