// What is under the pointer. Python works out the exact values.

import { h, setShown } from "../dom.js";
import { classSwatch } from "../draw/swatches.js";
import { typeset } from "../format.js";

// Each probe is a request, so a moving pointer sends only a few each second.
const PAUSE_MS = 70;
const OFFSET = 16;

export class Tooltip {
  /** @type {Pair | null} */ #pixel = null;
  /** @type {Py.Tip | null | undefined} */ #tip;
  /** The Scene that was last probed. @type {Scene | null} */ #scene = null;
  #place = "";
  #timer = 0;

  /** @param {import("./plot.js").Plot} plot */
  constructor(plot) {
    this.plot = plot;
    this.element = plot.element.appendChild(
      h("div", { class: "tooltip", role: "status", hidden: "" }),
    );
  }

  /** @param {Pair} pixel */
  pointAt(pixel) {
    this.#pixel = pixel;
    this.#position();
    this.#timer ||= setTimeout(() => this.#probe(), PAUSE_MS);
  }

  hide() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#scene) this.plot.onEdit({ type: "probe", spot: null });
    this.#pixel = this.#scene = null;
    setShown(this.element, false);
  }

  /** @param {import("./plot.js").PlotData} data */
  update({ scene, tip, theme, isProbeable }) {
    const isCurrent = this.#scene === scene && isProbeable;
    if (this.#pixel && !isCurrent) this.pointAt(this.#pixel);
    // Until the next tip comes, the last one stays, with the place that it is of.
    if (tip !== undefined || !isCurrent) setShown(this.element, isCurrent && tip);
    if (!tip || tip === this.#tip) return;
    const [label, heading, rows] = (this.#tip = tip);
    this.element.replaceChildren(
      h("strong", {}, label === null ? "" : classSwatch(theme, label), heading),
      h("div", { class: "muted" }, this.#place),
      ...rows.map(([name, value]) => h("div", {}, `${name} = ${value}`)),
    );
  }

  #probe() {
    const { plot } = this;
    const { scene, isProbeable } = plot.data();
    const [pixel, frame] = [this.#pixel, plot.frame];
    this.#timer = 0;
    if (!pixel || !isProbeable) return;
    const row = plot.rowsNear(pixel, frame.markerSize + 4).at(0) ?? null;
    const [x, y] = row === null ? frame.roundedAt(...pixel) : scene.points[row];
    this.#place = frame.isLine ? `x = ${typeset(x)}` : `(${typeset(x)}, ${typeset(y)})`;
    this.#scene = scene;
    plot.onEdit({ type: "probe", spot: { x, y, row } });
  }

  #position() {
    if (!this.#pixel) return;
    const [x, y] = this.#pixel;
    const { width, height } = this.plot.surface;
    const shift = (/** @type {number} */ at, /** @type {boolean} */ isFar) =>
      isFar ? `calc(${at - OFFSET}px - 100%)` : `${at + OFFSET}px`;
    this.element.style.translate = `${shift(x, x > width / 2)} ${shift(y, y > height / 2)}`;
  }
}
