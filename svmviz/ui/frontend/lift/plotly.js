// Plotly, from the copy in its Python package.

import { look, notify } from "../client/actions.js";
import { h } from "../dom.js";

// Pixels that the axis titles need beside a scene, however small it is.
const LABEL_ROOM = 100;

/** @param {number[] | null} numbers @returns {Camera | null} */
function toCamera(numbers) {
  if (!numbers) return null;
  const [eye, center] = [numbers, numbers.slice(3)].map(([x, y, z]) => ({ x, y, z }));
  return { eye, center };
}

/** @param {Camera} camera */
function toNumbers({ eye, center }) {
  return [eye, center]
    .flatMap(({ x, y, z }) => [x, y, z])
    .map((value) => +Math.max(-1e3, Math.min(value, 1e3)).toFixed(3));
}

/** One figure. It draws only the latest that it is given, and keeps the user's camera. */
export class Figure {
  element = h("div", { class: "figure3d", "data-testid": "figure" });
  /** @type {(() => PlotlyFigure) | null} */ #wanted = null;
  /** Where a hand has the camera, until it lets go. @type {Camera | null} */ #held = null;
  #isDrawing = false;
  #drawings = 0;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.plotly = app.host.loadPlotly();
    this.plotly.catch(() =>
      app.dispatch(notify("The 3D library did not load. Check the connection, then reload.")),
    );
  }

  /** @param {() => PlotlyFigure} build */
  async show(build) {
    this.#wanted = build;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    this.element.ariaBusy = "true";
    try {
      const plotly = await this.plotly.catch(() => null);
      while (plotly && this.#wanted && this.element.isConnected) {
        const { data, layout } = this.#wanted();
        this.#wanted = null;
        const camera = this.#held ?? toCamera(this.app.scene.camera);
        if (layout.scene) layout.scene.camera = camera ?? this.#fitted(layout.scene);
        const drawn = await plotly.react(this.element, data, layout, {
          displayModeBar: false,
          responsive: true,
        });
        if (!this.#drawings) this.#watchCamera(drawn);
        this.element.dataset.drawings = String(++this.#drawings);
      }
    } finally {
      this.#isDrawing = false;
      this.element.ariaBusy = "false";
    }
  }

  /** A browser allows only a few WebGL contexts at once. */
  close() {
    if (this.#drawings) this.plotly.then((plotly) => plotly.purge(this.element));
  }

  /**
   * Plotly fits a scene to the height alone, so the eye stands back from one that is too wide.
   * @param {{camera: Camera, aspectratio: Camera["eye"]}} scene
   */
  #fitted({ camera, aspectratio }) {
    const { eye, center } = camera;
    const breadth = 0.63 * Math.hypot(aspectratio.x, aspectratio.y);
    const { clientWidth, clientHeight } = this.element;
    const back = Math.max(1, (breadth * clientHeight) / Math.max(clientWidth - LABEL_ROOM, 100));
    return { eye: { x: back * eye.x, y: back * eye.y, z: back * eye.z }, center };
  }

  /** @param {PlotlyElement} figure */
  #watchCamera(figure) {
    figure.on("plotly_relayouting", (change) => (this.#held = change["scene.camera"] ?? null));
    figure.on("plotly_relayout", (change) => {
      this.#held = null;
      const camera = change["scene.camera"];
      if (camera) this.app.dispatch(look(() => ({ camera: toNumbers(camera) })));
    });
  }
}
