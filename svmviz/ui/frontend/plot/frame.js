// The way between the data's units and a plot's pixels.

import { isLine } from "../client/state.js";
import { pixelUnits, windowOf } from "../client/viewport.js";
import { CROWD } from "./crowding.js";

// In 1D, the graph of f shows heights up to this.
const F_RANGE = 4.4;

export class Frame {
  /** @param {Scene} scene @param {Family} family @param {number} width @param {number} height @param {number} zoom Of type and lines. */
  constructor(scene, family, width, height, zoom = 1) {
    this.family = family;
    this.isLine = isLine(scene, family);
    this.hasGraph = this.isLine && !scene.hidden.includes("fit");
    this.width = width;
    this.height = height;
    this.zoom = zoom;
    this.centre = scene.view.centre;
    const units = pixelUnits(scene.view, { width, height }, this.isLine);
    this.unitX = units[0];
    this.unitY = units[1];
    this.window = windowOf(scene.view, { width, height }, this.isLine);
    /** In 1D: where the graph of f ends, and where the number line runs. */
    this.graphBottom = Math.round(0.62 * height);
    this.lineY = Math.round(height - 0.08 * height - 36 * zoom);
    this.pointsInSight = this.#count(scene.points);
    // Zooming into a crowd enlarges its points, but editing a few does not change their size.
    const crowd = Math.max(this.pointsInSight, Math.min(scene.points.length, CROWD), 1);
    const room = Math.min(1.25, Math.max(0.75, Math.sqrt(width * height) / 600));
    this.markerSize =
      zoom ** 0.6 *
      room *
      Math.min(6.5, Math.max(1.35, 13.5 / crowd ** 0.2 / Math.max(1, crowd / 2000) ** 0.15));
  }

  /** @param {Point[]} points */
  #count(points) {
    const [left, right, bottom, top] = this.window;
    let count = 0;
    for (const point of points)
      if (
        point[0] >= left &&
        point[0] <= right &&
        (this.isLine || (point[1] >= bottom && point[1] <= top))
      )
        count++;
    return count;
  }

  /** @param {number} x */
  left(x) {
    return this.width / 2 + (x - this.centre[0]) / this.unitX;
  }

  /** @param {number} y */
  top(y) {
    return this.height / 2 - (y - this.centre[1]) / this.unitY;
  }

  /** @param {number} f */
  topOfValue(f) {
    return (this.graphBottom / 2) * (1 - f / F_RANGE);
  }

  /** @param {number} left @param {number} top @returns {Pair} */
  at(left, top) {
    return [
      this.centre[0] + (left - this.width / 2) * this.unitX,
      this.centre[1] - (top - this.height / 2) * this.unitY,
    ];
  }

  /** The same, with no more digits than a pixel can mean. @param {number} left @param {number} top @returns {Pair} */
  roundedAt(left, top) {
    const [x, y] = this.at(left, top);
    return [rounded(x, this.unitX), this.isLine ? 0 : rounded(y, this.unitY)];
  }

  /** The same, kept in sight. @param {number} left @param {number} top */
  roundedInside(left, top) {
    return this.roundedAt(
      Math.min(Math.max(left, 0), this.width),
      Math.min(Math.max(top, 0), this.height),
    );
  }

  /** Where a window lies now; the view may have moved since it was drawn. @param {Py.Window} window @returns {Box} */
  boxOf([left, right, bottom, top]) {
    const [y, height] = this.isLine
      ? [0, this.height]
      : [this.top(top), (top - bottom) / this.unitY];
    return [this.left(left), y, (right - left) / this.unitX, height];
  }

  /** @param {Py.Window} window @param {Float32Array} fractions */
  pixels(window, fractions) {
    const [left, top, width, height] = this.boxOf(window);
    return fractions.map((part, k) => (k % 2 ? top + (1 - part) * height : left + part * width));
  }

  /** Where each point is drawn. On the number line, points that would collide stack up. @param {Point[]} points */
  places(points) {
    const places = new Float64Array(2 * points.length);
    points.forEach(([x, y], k) => {
      places[2 * k] = this.left(x);
      places[2 * k + 1] = this.top(y);
    });
    if (!this.isLine) return places;
    const gap = 2 * this.markerSize + 1;
    /** @type {number[]} */ const lastInLevel = [];
    const levels = new Int32Array(points.length);
    for (const k of [...points.keys()].sort((a, b) => points[a][0] - points[b][0])) {
      const free = lastInLevel.findIndex((last) => places[2 * k] - last >= gap);
      levels[k] = free < 0 ? lastInLevel.length : free;
      lastInLevel[levels[k]] = places[2 * k];
    }
    const rise = Math.min(1.5 * gap, (this.lineY - this.graphBottom - gap) / lastInLevel.length);
    levels.forEach((level, k) => (places[2 * k + 1] = this.lineY - level * rise));
    return places;
  }
}

/** @param {number} value @param {number} unit */
function rounded(value, unit) {
  const exponent = Math.floor(Math.log10(unit));
  return Number(`${BigInt(Math.round(value / 10 ** exponent))}e${exponent}`);
}
