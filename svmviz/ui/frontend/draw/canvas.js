// Painting a list of items on a canvas.

import { h } from "../dom.js";
import { trace } from "./shapes.js";

export const FONT = '"Source Sans", "Source Sans 3", system-ui, sans-serif';
export const HALO_WIDTH = 3;

/** How a canvas spells each font that it has been given. @type {Map<string, string>} */
const spellings = new Map();

/** @param {CanvasRenderingContext2D} context @param {Item[]} items */
export function paint(context, items, alpha = 1) {
  context.lineJoin = "round";
  for (const item of items) {
    if (item.kind === "group") {
      context.save();
      const { at, zoom = 1 } = item;
      if (at) context.transform(zoom, 0, 0, zoom, ...at);
      if (item.clip) {
        context.beginPath();
        context.rect(...item.clip);
        context.clip();
      }
      if (item.mask) {
        context.beginPath();
        trace(context, { kind: "path", points: item.mask });
        context.clip("evenodd");
      }
      paint(context, item.items, alpha * (item.alpha ?? 1));
      context.restore();
    } else if (item.kind === "image") {
      context.globalAlpha = alpha;
      context.drawImage(item.source, ...item.box);
    } else if (item.kind === "text") {
      context.globalAlpha = alpha;
      write(context, item);
    } else {
      context.globalAlpha = alpha * (item.alpha ?? 1);
      outline(context, item);
    }
  }
}

/** @param {CanvasRenderingContext2D} context @param {Item & {kind: "path" | "marks"}} item */
function outline(context, item) {
  if (item.fill) context.fillStyle = item.fill;
  if (item.stroke) context.strokeStyle = item.stroke;
  context.lineWidth = item.width ?? 1;
  context.setLineDash(item.dash ?? []);
  // Markers are painted singly, so that each one's rim shows where they overlap.
  const stride = item.kind === "marks" ? 2 : item.points.length;
  for (let start = 0; start < item.points.length; start += stride) {
    context.beginPath();
    trace(context, item, start, start + stride);
    if (item.fill) context.fill("evenodd");
    if (item.stroke) context.stroke();
  }
}

/** @param {CanvasRenderingContext2D} context @param {TextItem} item */
function write(context, { text, x, y, size, fill, align, halo, isBold }) {
  const font = fontOf(size, isBold);
  // Setting a font is slow even when it is the same one.
  if (context.font !== spellings.get(font)) {
    context.font = font;
    spellings.set(font, context.font);
  }
  context.textAlign = align ?? "left";
  if (halo) {
    context.strokeStyle = halo;
    context.lineWidth = HALO_WIDTH;
    context.setLineDash([]);
    context.strokeText(text, x, y);
  }
  context.fillStyle = fill;
  context.fillText(text, x, y);
}

/** @param {number} size */
function fontOf(size, isBold = false) {
  return `${isBold ? "600 " : ""}${size}px ${FONT}`;
}

/** @type {CanvasRenderingContext2D | undefined} */ let ruler;

/** @param {string} text @param {number} size */
export function textWidth(text, size, isBold = false) {
  ruler ??= /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  ruler.font = fontOf(size, isBold);
  return ruler.measureText(text).width;
}

/** The items on a new canvas, off the screen. @param {Size & {items: Item[]}} drawing @param {number} scale @param {CanvasRenderingContext2DSettings} [settings] */
export function painted({ width, height, items }, scale, settings) {
  const canvas = h("canvas", { width: scale * width, height: scale * height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
  context.scale(scale, scale);
  paint(context, items);
  return context;
}

/** A canvas that fills its element, at the screen's own resolution. */
export class Surface {
  width = 0;
  height = 0;

  /** @param {HTMLElement} element @param {() => void} onResize */
  constructor(element, onResize) {
    this.canvas = element.appendChild(h("canvas"));
    this.context = /** @type {CanvasRenderingContext2D} */ (
      this.canvas.getContext("2d", { alpha: false })
    );
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      onResize();
    }).observe(element);
  }

  /** @param {string} background @param {Item[]} items @param {number} zoom Pixels to the items' unit. */
  paint(background, items, zoom = 1) {
    const { canvas, context } = this;
    const width = Math.round(this.width * devicePixelRatio);
    const height = Math.round(this.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(width / this.width, 0, 0, height / this.height, 0, 0);
    context.globalAlpha = 1;
    context.fillStyle = background;
    context.fillRect(0, 0, this.width, this.height);
    context.scale(zoom, zoom);
    paint(context, items);
  }
}
