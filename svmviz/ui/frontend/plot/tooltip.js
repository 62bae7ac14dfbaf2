// What is under the pointer. Python works out the exact values.

import { h, setShown } from "../dom.js";
import { classSwatch } from "../panels/swatches.js";

// Each probe is a request, so a moving pointer sends only a few each second.
const PAUSE_MS = 70;
const OFFSET = 16;

export class Tooltip {
  /** @type {Pair | null} */ #pixel = null;
  /** The Scene that the tip describes. @type {Scene | null} */ #scene = null;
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
    this.#place();
    this.#timer ||= setTimeout(() => this.#probe(), PAUSE_MS);
  }

  hide() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#pixel = null;
    this.plot.bench.probing = null;
    setShown(this.element, false);
  }

  update() {
    if (!this.#pixel || this.#scene === this.plot.bench.scene) return;
    setShown(this.element, false);
    this.pointAt(this.#pixel);
  }

  #probe() {
    const { plot } = this;
    const { bench, frame } = plot;
    const pixel = this.#pixel;
    this.#timer = 0;
    if (!pixel || !plot.isProbeable()) return;
    if (bench.probing) return this.pointAt(pixel);
    const row = plot.rowsNear(pixel, frame.markerSize + 4).at(0) ?? null;
    const [x, y] = row === null ? frame.roundedAt(...pixel) : bench.scene.points[row];
    const place = (frame.isLine ? `x = ${x}` : `(${x}, ${y})`).replaceAll("-", "−");
    this.#scene = bench.scene;
    bench.probing = { probe: { x, y, row }, onTip: (tip) => this.#show(tip, place) };
    bench.conversation.channel.pump();
  }

  /** @param {Tip | null} tip @param {string} place */
  #show(tip, place) {
    const { bench } = this.plot;
    setShown(this.element, tip && this.#scene === bench.scene);
    if (!tip) return;
    const [label, heading, rows] = tip;
    this.element.replaceChildren(
      h("strong", {}, label === null ? "" : classSwatch(bench.theme, label), heading),
      h("div", { class: "muted" }, place),
      ...rows.map(([name, value]) => h("div", {}, `${name} = ${value}`)),
    );
    this.#place();
  }

  #place() {
    if (!this.#pixel) return;
    const [x, y] = this.#pixel;
    const { width, height } = this.plot.surface;
    const shift = (/** @type {number} */ at, /** @type {boolean} */ isFar) =>
      isFar ? `calc(${at - OFFSET}px - 100%)` : `${at + OFFSET}px`;
    this.element.style.translate = `${shift(x, x > width / 2)} ${shift(y, y > height / 2)}`;
  }
}
