// Plotly, from the copy in its Python package.

import { notify } from "../client/actions.js";
import { h } from "../dom.js";

/** One figure. It fetches Plotly when first shown, and draws only the latest that it is given. */
export class PlotlyView {
  element = h("div", { class: "figure3d", "data-testid": "matrix" });
  /** @type {PlotlyFigure | null} */ #wanted = null;
  /** @type {Promise<Plotly | null> | undefined} */ #plotly;
  #isDrawing = false;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  #load() {
    return (this.#plotly ??= this.app.host.loadPlotly().catch(() => {
      this.app.dispatch(
        notify("The chart library did not load. Check the connection, then reload."),
      );
      return null;
    }));
  }

  /** @param {PlotlyFigure} figure */
  async show(figure) {
    this.#wanted = figure;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    this.element.ariaBusy = "true";
    try {
      const plotly = await this.#load();
      while (plotly && this.#wanted && this.element.isConnected) {
        const { data, layout } = this.#wanted;
        this.#wanted = null;
        await plotly.react(this.element, data, layout, { displayModeBar: false, responsive: true });
      }
    } finally {
      this.#isDrawing = false;
      this.element.ariaBusy = "false";
    }
  }

  /** A figure as an item, drawn off the screen. @param {PlotlyFigure} figure @param {Size} size @returns {Promise<Item>} */
  async image(figure, size) {
    const [width, height] = [Math.round(size.width), Math.round(size.height)];
    const plotly = await this.app.host.loadPlotly();
    const markup = await plotly.toImage(figure, {
      width,
      height,
      format: "svg",
      imageDataOnly: true,
    });
    const source = h("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
    await source.decode();
    const vector = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    return { kind: "image", box: [0, 0, width, height], source, vector };
  }

  close() {
    this.#plotly?.then((plotly) => plotly?.purge(this.element));
  }
}
