// The canvas that shows a lift, and what the hand does to it.

import { h, setAttribute } from "../dom.js";
import { Surface } from "../draw/canvas.js";
import { moved } from "./camera.js";
import { LiftFigure } from "./figure.js";
import { markItems } from "./mark.js";

const DEGREES_PER_PIXEL = 0.4;
// A wheel has no release, so its turn ends after this pause.
const WHEEL_PAUSE_MS = 200;
/** @type {Record<string, [round: number, up: number, factor?: number] | undefined>} */
const KEYS = {
  ArrowLeft: [10, 0],
  ArrowRight: [-10, 0],
  ArrowUp: [0, -5],
  ArrowDown: [0, 5],
  "+": [0, 0, 1.25],
  "-": [0, 0, 0.8],
};

/** @typedef {import("./figure.js").LiftData} LiftData */

export class SpaceView {
  element = h("div", {
    class: "figure3d space",
    "data-testid": "figure",
    tabindex: 0,
    role: "application",
    "aria-label": "The lifted points. In 3D, arrow keys turn the view, and + and − zoom.",
  });
  /** @type {LiftFigure | null} */ figure = null;
  /** @type {Item[]} */ #items = [];
  /** @type {LiftData | null} */ #data = null;
  /** Which of the lift's points is marked, or −1. */ #marked = -1;
  /** Where a hand has the camera, until it lets go. @type {Py.Orbit | null} */ #held = null;
  /** @type {unknown[]} */ #drawn = [];
  #drawings = 0;
  #frame = 0;

  /** @param {{onGrab(): void, onOrbit(orbit: Py.Orbit): void, onPoint(point: number): void}} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    this.surface = new Surface(this.element, () => this.#paint());
    this.#listen();
  }

  /** @param {LiftData | null} data @param {number} marked @param {Theme} theme */
  show(data, marked, theme) {
    this.#data = data;
    this.#marked = marked;
    this.theme = theme;
    this.element.classList.toggle("turns", data?.lift.dimensions === 3);
    this.#paint();
  }

  #paint() {
    const { surface, theme, element } = this;
    const { width, height } = surface;
    if (!width || !height || !theme) return;
    const data = this.#data && { ...this.#data, orbit: this.#held ?? this.#data.orbit };
    const inputs = [
      this.#marked,
      width,
      height,
      devicePixelRatio,
      theme,
      ...Object.values(data ?? {}),
    ];
    const isNew = (/** @type {unknown} */ input, /** @type {number} */ k) =>
      input !== this.#drawn[k];
    const isSameLength = inputs.length === this.#drawn.length;
    if (isSameLength && !inputs.some(isNew)) return;
    if (!isSameLength || inputs.findLastIndex(isNew) > 0) {
      this.figure = data && new LiftFigure(data, { width, height });
      this.#items = this.figure?.items() ?? [];
    }
    this.#drawn = inputs;
    const { figure } = this;
    const pixel = figure?.points[this.#marked];
    const mark = figure && pixel ? markItems(pixel, figure.markerSize, theme) : [];
    surface.paint(theme.paper, [...this.#items, ...mark]);
    const orbit = figure?.camera.orbit;
    setAttribute(element, "data-drawings", ++this.#drawings);
    setAttribute(
      element,
      "data-orbit",
      orbit && `${orbit.azimuth} ${orbit.elevation} ${orbit.zoom}`,
    );
    setAttribute(element, "data-marked", pixel?.slice(0, 2).join(" "));
  }

  /** @param {number} round @param {number} up @param {number} [factor] */
  #move(round, up, factor) {
    if (this.figure?.data.lift.dimensions !== 3) return false;
    this.#held = moved(this.#held ?? this.figure.camera.orbit, round, up, factor);
    this.listeners.onGrab();
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#paint());
    return true;
  }

  #release() {
    const orbit = this.#held;
    if (!orbit) return;
    this.#held = null;
    this.#data &&= { ...this.#data, orbit };
    this.listeners.onOrbit(orbit);
  }

  /** @param {PointerEvent} event */
  #point({ offsetX, offsetY }) {
    const distances =
      this.figure?.points.map(([x, y]) => Math.hypot(x - offsetX, y - offsetY)) ?? [];
    const reach = (this.figure?.markerSize ?? 0) + 6;
    this.listeners.onPoint(distances.indexOf(Math.min(reach, ...distances)));
  }

  #listen() {
    const { element } = this;
    /** @type {PointerEvent | null} */ let last = null;
    let timer = 0;
    element.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      this.#point(event);
      element.setPointerCapture(event.pointerId);
      last = event;
    });
    element.addEventListener("pointermove", (event) => {
      if (!last) return this.#point(event);
      if (event.pointerId !== last.pointerId) return;
      const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      last = event;
      if (across || down) this.#move(-DEGREES_PER_PIXEL * across, DEGREES_PER_PIXEL * down);
    });
    element.addEventListener("lostpointercapture", () => {
      last = null;
      this.#release();
    });
    // A finger leaves as soon as it lifts, and its mark should stay.
    element.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.listeners.onPoint(-1);
      // A wheel's turn that waited for its pause would undo the button that the hand is going to.
      this.#release();
    });
    element.addEventListener(
      "wheel",
      (event) => {
        if (!this.#move(0, 0, 1.1 ** -Math.max(-1, Math.min(event.deltaY / 50, 1)))) return;
        event.preventDefault();
        clearTimeout(timer);
        timer = setTimeout(() => this.#release(), WHEEL_PAUSE_MS);
      },
      { passive: false },
    );
    element.addEventListener("keydown", (event) => {
      const step = KEYS[event.key];
      if (!step || event.ctrlKey || event.metaKey || event.altKey || !this.#move(...step)) return;
      event.preventDefault();
      event.stopPropagation();
      this.#release();
    });
  }
}
