// The one plot. Pages differ only in the content that they give it.

import { h, setAttribute } from "../dom.js";
import { Surface } from "../draw/canvas.js";
import { Frame } from "./frame.js";
import { listenToKeys } from "./keyboard.js";
import { latestFit, layers } from "./layers.js";
import { handlesOf } from "./overlays.js";
import { listenToPointers } from "./pointers.js";
import { Tooltip } from "./tooltip.js";

const INSTRUCTIONS =
  "Plot. Arrow keys move a crosshair, Enter uses the tool, N jumps to a point, G grabs it.";

export class Plot {
  /** The keyboard's place in the plot. @type {Pair | null} */ crosshair = null;
  /** @type {Picture | null | undefined} */ #lastPicture;
  #fits = 0;
  /** Whether the picture is the fit that Python would be probing. */
  isProbeable = () => true;

  /**
   * @param {Bench} bench
   * @param {() => import("./layers.js").Content} content
   * @param {boolean} isMain Whether Python draws for this plot's window.
   */
  constructor(bench, content = () => latestFit(bench), isMain = true) {
    this.bench = bench;
    this.content = content;
    this.element = h("div", {
      class: "plot",
      tabindex: 0,
      role: "application",
      "aria-label": INSTRUCTIONS,
      "data-testid": isMain ? "plot" : "second-plot",
    });
    this.surface = new Surface(this.element, () => bench.refresh());
    this.tooltip = new Tooltip(this);
    listenToPointers(this);
    listenToKeys(this);
    /** More for the page to ask of Python. @type {() => Record<string, unknown>} */
    this.ask = () => ({});
    if (isMain) bench.plot = this;
  }

  /** What to ask Python for; null until the plot has a size. @returns {Ask | null} */
  get question() {
    return this.surface.width && this.surface.height
      ? { window: this.frame.window, ...this.bench.wishes, ...this.ask() }
      : null;
  }

  get frame() {
    const { scene } = this.bench;
    const zoom = scene.is_projected && innerWidth >= 960 ? Math.max(1.5, innerHeight / 480) : 1;
    return new Frame(scene, this.surface.width, this.surface.height, zoom);
  }

  /** The rows of the points within reach of a pixel, nearest first. @param {Pair} pixel @param {number} reach */
  rowsNear([left, top], reach) {
    const { points } = this.bench.scene;
    const places = this.frame.places(points);
    const distance = (/** @type {number} */ row) =>
      Math.hypot(places[2 * row] - left, places[2 * row + 1] - top);
    return [...points.keys()]
      .filter((row) => distance(row) <= reach)
      .sort((a, b) => distance(a) - distance(b));
  }

  get handles() {
    return handlesOf(this.frame, this.bench.scene, this.content().shown?.exhibits ?? {});
  }

  /** @param {Pair} pixel @param {number} reach */
  handleNear([left, top], reach) {
    return this.handles.findLast(
      ({ pixel: [x, y] }) => Math.hypot(x - left, y - top) <= reach + 8 * this.frame.zoom,
    );
  }

  update() {
    const { bench, element, surface } = this;
    if (!surface.width || !surface.height) return;
    const content = this.content();
    const items = layers(this.frame, bench.theme, bench.scene, content);
    if (this.crosshair) {
      const [x, y] = this.crosshair;
      const arms = [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ];
      const points = arms.flatMap(([a, b]) => [
        x + 5 * a,
        y + 5 * b,
        x + 18 * a,
        y + 18 * b,
        NaN,
        NaN,
      ]);
      items.push({ kind: "path", points, stroke: bench.theme.ink, width: 2 });
    }
    surface.paint(bench.theme.paper, items);

    if (content.picture && content.picture !== this.#lastPicture) this.#fits++;
    this.#lastPicture = content.picture;
    setAttribute(element, "data-tool", bench.tool);
    setAttribute(element, "data-points", bench.scene.points.length);
    setAttribute(element, "data-fitted", content.picture ? content.fitted?.length : null);
    setAttribute(element, "data-fits", this.#fits);
    setAttribute(element, "data-window", this.frame.window.join(" "));
    this.tooltip.update();
  }
}
