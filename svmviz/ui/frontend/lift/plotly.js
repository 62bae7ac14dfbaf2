// Plotly, from the copy in its Python package.

import { h } from "../dom.js";

/** @type {Promise<any> | undefined} */ let loading;

/** @param {Site} site */
function load(site) {
  loading ??= new Promise((resolve, reject) => {
    const src = `${site.plotly}plotly.min.js`;
    document.head.append(
      h("script", { src, load: () => resolve(/** @type {any} */ (window).Plotly), error: reject }),
    );
  });
  return loading;
}

/** One figure. It draws only the latest that it is given, and keeps the user's camera. */
export class Figure {
  element = h("div", { class: "figure3d", "data-testid": "figure" });
  /** @type {(() => {data: object[], layout: any}) | null} */ #wanted = null;
  /** @type {object | undefined} */ #camera;
  #isDrawing = false;
  #drawings = 0;

  /** @param {Site} site @param {() => void} onFailure */
  constructor(site, onFailure) {
    this.plotly = load(site);
    this.plotly.catch(() => {
      loading = undefined;
      onFailure();
    });
  }

  /** @param {() => {data: object[], layout: any}} build */
  async show(build) {
    this.#wanted = build;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    this.element.ariaBusy = "true";
    try {
      const plotly = await this.plotly;
      while (this.#wanted && this.element.isConnected) {
        const { data, layout } = this.#wanted();
        this.#wanted = null;
        if (layout.scene && this.#camera) layout.scene.camera = this.#camera;
        await plotly.react(this.element, data, layout, { displayModeBar: false, responsive: true });
        if (!this.#drawings) this.#watchCamera();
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

  #watchCamera() {
    for (const name of ["plotly_relayout", "plotly_relayouting"]) {
      /** @type {any} */ (this.element).on(name, (/** @type {any} */ change) => {
        this.#camera = change["scene.camera"] ?? this.#camera;
      });
    }
  }
}
