// The lifted figure, with the controls of its morph and its camera.

import { choose, look } from "../client/actions.js";
import { isStale } from "../client/state.js";
import { effect, group, h, setShown, when } from "../dom.js";
import { exportable } from "../export/sources.js";
import { button } from "../panels/controls.js";
import { zoomFor } from "../panels/plot-pane.js";
import { LiftFigure } from "./figure.js";
import { liftedIn, markedRow } from "./mark.js";
import { MORPH_MS, restOf } from "./morph.js";
import { PlotlyView } from "./plotly.js";
import { SpaceView } from "./space.js";
import { spectrumFigure } from "./spectrum.js";

// The slider sticks to the whole figure from this near.
const STICKY = 0.02;

/** @param {App} app @param {Part[]} above */
export function liftPane(app, ...above) {
  /** The latest reply that had a lifted view. @type {Shown | null} */ let shown = null;
  /** The label and the Scene's row of each of its points. @type {{labels: number[], rows: number[]}} */
  let points = { labels: [], rows: [] };
  /** The share of the morph. Null is the whole figure, at rest. @type {number | null} */ let progress =
    null;
  let animation = 0;
  /** @type {unknown[]} */ let charted = [];
  const view = () => liftedIn(app.state.shown) ?? liftedIn(shown);
  const rest = () => {
    const lift = view()?.lift;
    return lift ? restOf(lift) : 1;
  };

  const matrix = new PlotlyView(app);
  const space = new SpaceView({
    onGrab: () =>
      progress !== null && (animation || progress < 0.1 || progress > 0.9) && seek(null),
    onOrbit: aim,
    onPoint(point) {
      const row = points.rows[point] ?? null;
      if (row === (app.state.probe?.row ?? null)) return;
      const [x, y] = app.scene.points[row] ?? [];
      app.dispatch(choose({ probe: x === undefined ? null : { x, y, row } }));
    },
  });

  /** @param {Py.Orbit | null} orbit */
  function aim(orbit) {
    app.dispatch(look(() => ({ orbit, camera: null })));
  }

  /** @param {Shown} next */
  function take(next) {
    const lifted = liftedIn(next);
    if (lifted?.name !== liftedIn(shown)?.name || next.scene.step !== shown?.scene.step) stop(null);
    shown = next;
    const own = Array.from(lifted?.spectrum?.rows ?? lifted?.rows ?? []);
    points = {
      labels: own.map((row) => next.fitted[row][2]),
      rows: own.map((row) => next.view.plot.sample?.[row] ?? row),
    };
  }

  /** @param {number} zoom @param {number | null} share @returns {import("./figure.js").LiftData | null} */
  function liftData(zoom, share) {
    const { lift, roles } = liftedIn(shown) ?? {};
    if (!shown || !lift || !roles) return null;
    const { scene, theme } = app;
    return {
      ...{ lift, roles, theme, zoom, labels: points.labels, classes: shown.view.plot.classes },
      letter: shown.scene.scaling ? "u" : "x",
      hidden: scene.hidden,
      orbit: scene.orbit ?? (scene.camera && lift.eye),
      progress: share ?? restOf(lift),
    };
  }

  function draw() {
    const { state, scene, theme } = app;
    if (state.shown && state.shown !== shown && liftedIn(state.shown)) take(state.shown);
    const spectrum = liftedIn(shown)?.spectrum;
    setShown(matrix.element, spectrum);
    setShown(space.element, !spectrum);
    for (const { element } of [matrix, space])
      element.classList.toggle("stale", shown !== state.shown || isStale(state));
    track.valueAsNumber = progress ?? rest();
    space.show(liftData(zoomFor(scene), progress), points.rows.indexOf(markedRow(app)), theme);
    if (spectrum && (spectrum !== charted[0] || theme !== charted[1]))
      matrix.show(spectrumFigure(spectrum, theme, points.labels));
    charted = [spectrum, theme];
  }

  /** The figure at any size, with the present camera. @param {Size} size @param {number | null} share Of the morph. @returns {Promise<Item[]>} */
  async function drawing(size, share = progress) {
    const [spectrum, data] = [liftedIn(shown)?.spectrum, liftData(1, share)];
    if (spectrum)
      return [await matrix.image(spectrumFigure(spectrum, app.theme, points.labels), size)];
    return data ? new LiftFigure(data, size).items() : [];
  }

  function play() {
    const start = performance.now();
    const advance = () => {
      const share = Math.min(1, (performance.now() - start) / MORPH_MS);
      seek(share);
      if (share < 1 && space.element.isConnected) animation = requestAnimationFrame(advance);
    };
    advance();
  }

  /** @param {number | null} share */
  function stop(share) {
    cancelAnimationFrame(animation);
    animation = 0;
    progress = share;
  }

  /** @param {number | null} share */
  function seek(share) {
    stop(share);
    draw();
  }

  const track = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.02,
    "aria-label": "From the input to the lifted points, and back",
    input: () =>
      seek(Math.abs(track.valueAsNumber - rest()) < STICKY / 2 ? null : track.valueAsNumber),
  });
  const isSolid = () => view()?.lift?.dimensions === 3;
  const transport = group(
    h("div", { class: "row outlined" }),
    button("Lift", { icon: "play", hint: "Play the lift, from the input and back" }, play),
    track,
    when(
      isSolid,
      button(
        "Edge on",
        {
          icon: "level",
          hint: "Look along the plane",
          isOn: () => app.scene.orbit?.elevation === 0,
        },
        () => {
          if (!space.figure) return;
          const { orbit, home } = space.figure.camera;
          seek(null);
          aim({ ...orbit, elevation: orbit.elevation ? 0 : home.elevation });
        },
      ),
    ),
    button("Reset the camera", { icon: "frame", isBare: true }, () => {
      seek(null);
      aim(null);
    }),
  );
  const holder = h("div", { class: "holder" }, space.element, matrix.element);
  exportable(holder, { kind: "lift", pane: { view, drawing, pause: () => stop(progress) } });
  const pane = group(
    h("div", { class: "pane lifted" }),
    effect(draw),
    ...above,
    holder,
    group(
      h("div", { class: "row transport" }),
      when(() => view()?.lift, transport),
    ),
  );
  const close = () => {
    stop(null);
    matrix.close();
  };
  return { ...pane, view, close };
}
