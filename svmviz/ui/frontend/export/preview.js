// The chosen figure at the chosen shape, kept in step with the fit.

import { choose } from "../client/actions.js";
import { queryOf } from "../client/queries.js";
import { isStale } from "../client/state.js";
import { h } from "../dom.js";
import { painted } from "../draw/canvas.js";
import { figuresOnScreen, pauseFigures, playerOnScreen } from "./figures.js";
import { covers } from "./plots.js";
import { slideOf } from "./slide.js";

export class Preview {
  /** The last shape serves for the next slide of the same talk. @type {import("./slide.js").Shape} */
  static shape = "16:9";
  element = h("div", { class: "slide", "data-testid": "slide" });
  /** @type {import("./slide.js").Figure[]} */ figures = [];
  /** Null until Python has drawn the window that it needs. @type {import("./slide.js").Slide | null} */
  slide = null;
  /** While a file is being made, nothing changes under it. */
  isHeld = false;
  #name = "";
  /** @type {unknown[]} */ #inputs = [];

  /** @param {App} app @param {AbortSignal} closed */
  constructor(app, closed) {
    this.app = app;
    pauseFigures(app);
    closed.addEventListener("abort", () => app.dispatch(choose({ exportWindow: null })));
  }

  get figure() {
    return this.figures.find(({ name }) => name === this.#name) ?? this.figures.at(0);
  }

  /** @param {string} name */
  select(name) {
    this.#name = name;
    this.app.redraw();
  }

  update() {
    const { app } = this;
    const { shown, plotSize, exportWindow, isOffline, refused } = app.state;
    const inputs = [
      ...[shown, plotSize, exportWindow, isOffline, refused, isStale(app.state)],
      ...[app.scene, app.theme, playerOnScreen(app)?.still, this.#name, Preview.shape],
    ];
    if (this.isHeld || inputs.every((input, k) => input === this.#inputs[k])) return;
    this.#inputs = inputs;
    this.figures = figuresOnScreen(app);
    const slide = this.figure ? slideOf(app, this.figure, Preview.shape) : null;
    this.#askFor(slide?.window ?? null);
    this.slide = this.#isAwaited() ? null : slide;
    this.element.ariaBusy = String(Boolean(slide));
    if (this.slide) this.#show(this.slide);
  }

  /** @param {Py.Window | null} window */
  #askFor(window) {
    const { state } = this.app;
    const own = queryOf({ ...state, exportWindow: null })?.window;
    const exportWindow = window && own && !covers(own, window) ? window : null;
    if (String(exportWindow) !== String(state.exportWindow))
      this.app.dispatch(choose({ exportWindow }));
  }

  /** Whether Python's next answer is worth the wait. A slow new fit is not: the old one says that it is out of date. */
  #isAwaited() {
    const { state, scene } = this.app;
    const { shown, isOffline, refused, busy } = state;
    if (isOffline || refused || !shown) return false;
    if (shown.scene !== scene) return !busy;
    return String(shown.query.window) !== String(queryOf(state)?.window);
  }

  /** @param {import("./slide.js").Slide} slide */
  async #show(slide) {
    try {
      const drawing = await slide.draw();
      if (slide !== this.slide) return;
      const scale = (1.5 * devicePixelRatio * this.element.clientWidth) / drawing.width;
      const { canvas } = painted(drawing, Math.min(scale, 2) || 1);
      canvas.setAttribute("role", "img");
      canvas.setAttribute("aria-label", `Preview: ${this.figure?.name}`);
      this.element.replaceChildren(canvas);
    } finally {
      if (slide === this.slide) this.element.ariaBusy = "false";
    }
  }
}
