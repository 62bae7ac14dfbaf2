// The one plot. It mounts in any element, draws the data that it reads, and reports edits.

import { setAttribute } from "../dom.js";
import { Surface } from "../draw/canvas.js";
import { Frame } from "./frame.js";
import { listenToKeys } from "./keyboard.js";
import { crosshairItem, layers } from "./layers.js";
import { handlesOf } from "./overlays.js";
import { listenToPointers } from "./pointers.js";
import { Tooltip } from "./tooltip.js";

const INSTRUCTIONS =
  "Plot. Arrow keys move a crosshair, Enter uses the tool, N jumps to a point, G grabs it.";

/**
 * `zoom` enlarges type and lines. `tip` answers the last "probe" edit; with `isProbeable` unset there are none.
 * With `allowsScrolling`, a finger that starts on empty space scrolls the page.
 * @typedef {{scene: Scene, family: Family, theme: Theme, tool: string, label: number, zoom?: number,
 *   isProbeable?: boolean, allowsScrolling?: boolean, tip?: Py.Tip | null}
 *   & import("./layers.js").Content} PlotData
 *
 * Edits that share a `gesture` belong to one movement of the hand.
 * @typedef {{type: "add", points: Point[], gesture: object}
 *   | {type: "change", points: Point[], change(point: Point): Point | null, gesture: object}
 *   | {type: "handles", overlay: string, spots: Pair[], gesture: object}
 *   | {type: "annotate", old: Py.Annotation | null, annotation: Py.Annotation | null, gesture: object}
 *   | {type: "cancel", gesture: object}
 *   | {type: "view", view: Py.View}
 *   | {type: "grip", isHeld: boolean}
 *   | {type: "probe", spot: import("../client/state.js").Spot | null}
 *   | {type: "resize", size: Size | null}} PlotEdit
 */

export class Plot {
  /** The keyboard's place in the plot. @type {Pair | null} */ crosshair = null;
  /** @type {unknown[]} */ #painted = [];
  /** @type {Py.Picture | null | undefined} */ #lastPicture;
  #fits = 0;

  /** @param {HTMLElement} element @param {() => PlotData} data @param {(edit: PlotEdit) => void} onEdit */
  constructor(element, data, onEdit) {
    this.element = element;
    this.data = data;
    this.onEdit = onEdit;
    element.classList.add("plot");
    for (const [name, value] of Object.entries({
      tabindex: 0,
      role: "application",
      "aria-label": INSTRUCTIONS,
    }))
      setAttribute(element, name, value);
    this.surface = new Surface(element, () => {
      const { width, height } = this.surface;
      onEdit({ type: "resize", size: width && height ? { width, height } : null });
      this.update();
    });
    this.tooltip = new Tooltip(this);
    listenToPointers(this);
    listenToKeys(this);
  }

  get frame() {
    const { scene, family, zoom } = this.data();
    return new Frame(scene, family, this.surface.width, this.surface.height, zoom);
  }

  /** The rows of the points within reach of a pixel, nearest first. @param {Pair} pixel @param {number} reach */
  rowsNear([left, top], reach) {
    const { points } = this.data().scene;
    const places = this.frame.places(points);
    const distance = (/** @type {number} */ row) =>
      Math.hypot(places[2 * row] - left, places[2 * row + 1] - top);
    return [...points.keys()]
      .filter((row) => distance(row) <= reach)
      .sort((a, b) => distance(a) - distance(b));
  }

  /** @param {Pair} pixel @param {number} reach @returns {Point | undefined} */
  pointNear(pixel, reach) {
    return this.data().scene.points[this.rowsNear(pixel, reach)[0]];
  }

  get handles() {
    const { scene, exhibits = {} } = this.data();
    return handlesOf(this.frame, scene, exhibits);
  }

  /** @param {Pair} pixel @param {number} reach */
  handleNear([left, top], reach) {
    const distance = (/** @type {{pixel: Pair}} */ { pixel: [x, y] }) =>
      Math.hypot(x - left, y - top);
    return this.handles
      .filter((handle) => distance(handle) <= reach + 8 * this.frame.zoom)
      .sort((a, b) => distance(b) - distance(a))
      .at(-1);
  }

  /** Magnify about a pixel, then slide by `shift` pixels. @param {number} factor @param {Pair} [pixel] @param {Pair} shift */
  moveView(factor, pixel, shift = [0, 0]) {
    const { frame } = this;
    const { view } = this.data().scene;
    const [x, y] = pixel ? frame.at(...pixel) : view.centre;
    /** @type {Pair} */
    const centre = [
      x + (view.centre[0] - x - shift[0] * frame.unitX) / factor,
      frame.isLine ? view.centre[1] : y + (view.centre[1] - y + shift[1] * frame.unitY) / factor,
    ];
    this.onEdit({
      type: "view",
      view: { ...view, centre, reach: [view.reach[0] / factor, view.reach[1] / factor] },
    });
  }

  update() {
    const { element, surface, crosshair } = this;
    if (!surface.width || !surface.height) return;
    const data = this.data();
    const { tip: _, tool, label: __, ...drawn } = data;
    const inputs = [
      surface.width,
      surface.height,
      devicePixelRatio,
      crosshair,
      ...Object.values(drawn),
    ];
    if (
      inputs.length !== this.#painted.length ||
      inputs.some((input, k) => input !== this.#painted[k])
    ) {
      const items = layers(this.frame, data);
      surface.paint(
        data.theme.paper,
        crosshair ? [...items, crosshairItem(crosshair, data.theme)] : items,
      );
      this.#painted = inputs;
    }
    if (data.picture && data.picture !== this.#lastPicture) this.#fits++;
    this.#lastPicture = data.picture;
    element.classList.toggle("scrolls", Boolean(data.allowsScrolling));
    setAttribute(element, "data-tool", tool);
    setAttribute(element, "data-points", data.scene.points.length);
    setAttribute(element, "data-fitted", data.picture ? data.fitted?.length : null);
    setAttribute(element, "data-fits", this.#fits);
    setAttribute(element, "data-window", this.frame.window.join(" "));
    this.tooltip.update(data);
  }
}
