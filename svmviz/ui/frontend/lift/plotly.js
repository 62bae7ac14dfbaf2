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

  /** A figure as an image, drawn off the screen. @param {PlotlyFigure} figure @param {Size} size @param {number} scale */
  async image(figure, size, scale) {
    const image = new Image();
    image.src =
      (await (await this.#load())?.toImage(figure, { ...size, format: "png", scale })) ?? "";
    await image.decode();
    return image;
  }

  close() {
    this.#plotly?.then((plotly) => plotly?.purge(this.element));
  }
}
