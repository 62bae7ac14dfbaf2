// The lifted figure, with the slider that morphs it.

import { look } from "../client/actions.js";
import { isStale } from "../client/state.js";
import { effect, group, h, when } from "../dom.js";
import { button } from "../panels/controls.js";
import { calm } from "../panels/readouts.js";
import { emptyFigure, liftFigure, spectrumFigure } from "./figures.js";
import { Figure } from "./plotly.js";

const MORPH_MS = 2200;

/** @param {App} app @param {Part[]} above */
export function liftPane(app, ...above) {
  const figure = new Figure(app);
  /** The latest reply that had a lifted view. @type {Shown | null} */ let lifted = null;
  const view = () => liftedIn(app.state.shown) ?? liftedIn(lifted);
  let progress = 1;
  let animation = 0;
  /** @type {unknown[]} */ let drawn = [];

  function draw() {
    if (liftedIn(app.state.shown)) lifted = app.state.shown;
    figure.element.classList.toggle("stale", lifted !== app.state.shown || isStale(app.state));
    const { theme } = app;
    const inputs = [lifted, progress, theme, !app.scene.camera];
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
  const transport = group(
    h("div", { class: "row outlined" }),
    button("Lift", { icon: "play", hint: "Play the morph" }, morph),
    h("span", { class: "muted" }, "input"),
    track,
    h("span", { class: "muted" }, "lifted"),
    when(
      () => view()?.lift?.axes.length === 3,
      button(
        "Reset the camera",
        { icon: "frame", isBare: true, isEnabled: () => app.scene.camera },
        () => app.dispatch(look(() => ({ camera: null }))),
      ),
    ),
  );
  const pane = group(
    h("div", { class: "pane lifted" }),
    calm(app, effect(draw)),
    ...above,
    h("div", { class: "holder" }, figure.element),
    group(
      h("div", { class: "row transport" }),
      when(() => view()?.lift, transport),
    ),
  );
  return { ...pane, view, close: () => figure.close() };
}

/** @param {Shown | null} shown */
function liftedIn(shown) {
  return shown && "lifted" in shown.view ? shown.view.lifted : null;
}

/** @param {Shown} shown @param {number} progress @param {Theme} theme */
function figureFor(shown, progress, theme) {
  const { view, fitted, scene } = shown;
  const { lift, spectrum, rows, roles } = liftedIn(shown) ?? {};
  const labelsOf = (/** @type {Uint16Array} */ chosen) =>
    Array.from(chosen, (row) => fitted[row][2]);
  if (spectrum) return spectrumFigure(spectrum, theme, labelsOf(spectrum.rows));
  if (!lift || !rows || !roles) return emptyFigure(theme);
  const letter = scene.scaling ? "u" : "x";
  const about = {
    labels: labelsOf(rows),
    roles: Array.from(roles, (role) => (scene.hidden.includes("support") ? 0 : role)),
    classes: view.plot.classes,
    inputAxes: scene.settings.dimensions === 1 ? [letter] : [`${letter}₁`, `${letter}₂`],
  };
  // The maps act on the standardised features, which the formula calls u.
  const axes = lift.axes.map((name) => name.replace(/(?<!f\()x/g, letter));
  return liftFigure({ ...lift, axes }, progress, theme, about);
}
