// What a press, a move and a release do with each tool.

import { addPoints, changePoints, pan } from "./edits.js";

const SPRAY_MS = 40;
const SPRAY_RADIUS = 34;
const BRUSH_RADIUS = 14;
// A press that moves less than this is a click.
const JITTER = 4;

/**
 * @typedef {import("./plot.js").Plot} Plot
 * @typedef {{plot: Plot, pixel: Pair, label: number, reach: number, gesture: object}} Press
 * @typedef {{move(pixel: Pair): void, end?(): void, cancel?(): void}} Stroke
 */

/** @param {Pair} from @param {Pair} to */
function hasMoved(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]) >= JITTER;
}

/** Carry a point along with the pointer. @param {Press} press @param {Point} point @returns {Stroke} */
export function carry({ plot, pixel: start, gesture }, point) {
  const offset = [plot.frame.left(point[0]) - start[0], plot.frame.top(point[1]) - start[1]];
  return {
    move([left, top]) {
      const { frame } = plot;
      const [x, y] = frame.roundedInside(left + offset[0], top + offset[1]);
      changePoints(
        plot.bench,
        [point[3]],
        (old) => [x, frame.isLine ? old[1] : y, old[2], old[3]],
        gesture,
      );
    },
  };
}

/** Add on empty space at once. On a point, wait to see whether it is a drag or a click. @param {Press} press @returns {Stroke} */
function addOrDrag(press) {
  const { plot, pixel, label, reach, gesture } = press;
  const add = () => addPoints(plot.bench, [plot.frame.roundedAt(...pixel)], label, gesture).at(0);
  const row = plot.rowsNear(pixel, reach).at(0);
  const point = row === undefined ? add() : plot.bench.scene.points[row];
  const drag = point && carry(press, point);
  let isDragging = false;
  return {
    move(now) {
      isDragging ||= hasMoved(pixel, now);
      if (isDragging) drag?.move(now);
    },
    end: () => row !== undefined && !isDragging && add(),
  };
}

/** @param {Press} press @returns {Stroke} */
function spray({ plot, pixel, label, gesture }) {
  const puff = (count = 2) => {
    const places = Array.from({ length: count }, () => {
      const [radius, angle] = [
        SPRAY_RADIUS * Math.sqrt(Math.random()),
        2 * Math.PI * Math.random(),
      ];
      return plot.frame.roundedAt(
        pixel[0] + radius * Math.cos(angle),
        pixel[1] + radius * Math.sin(angle),
      );
    });
    addPoints(plot.bench, places, label, gesture);
  };
  puff(6);
  const timer = setInterval(puff, SPRAY_MS);
  const stop = () => clearInterval(timer);
  return { move: (now) => (pixel = now), end: stop, cancel: stop };
}

/** A click changes the nearest point; a drag, each point that it passes, once. @param {Parameters<typeof changePoints>[2]} change */
function brush(change) {
  return (/** @type {Press} */ { plot, pixel, reach, gesture }) => {
    const radius = Math.max(BRUSH_RADIUS, reach);
    const done = new Set();
    const touch = (/** @type {number[]} */ rows) => {
      const ids = rows.map((row) => plot.bench.scene.points[row][3]).filter((id) => !done.has(id));
      ids.forEach((id) => done.add(id));
      changePoints(plot.bench, ids, change, gesture);
    };
    touch(plot.rowsNear(pixel, radius).slice(0, 1));
    return {
      move(/** @type {Pair} */ now) {
        if (!hasMoved(pixel, now)) return;
        // A quick hand jumps over points, so brush along the way too.
        const steps = Math.ceil(Math.hypot(now[0] - pixel[0], now[1] - pixel[1]) / radius);
        for (let k = 1; k <= steps; k++) {
          const along = (/** @type {number} */ axis) =>
            pixel[axis] + ((now[axis] - pixel[axis]) * k) / steps;
          touch(plot.rowsNear([along(0), along(1)], radius));
        }
        pixel = now;
      },
    };
  };
}

/** A tap reads the values there, which is how a finger hovers. @param {Press} press @returns {Stroke} */
function slide({ plot, pixel: start }) {
  let last = start;
  return {
    move(now) {
      pan(plot.bench, plot.frame, now[0] - last[0], now[1] - last[1]);
      last = now;
    },
    end: () => hasMoved(start, last) || plot.tooltip.pointAt(last),
  };
}

/** @type {Record<string, {label: string, key: string, hint: string, start(press: Press): Stroke}>} */
export const TOOLS = {
  point: { label: "Point", key: "a", hint: "Click to add a point, or drag one", start: addOrDrag },
  spray: { label: "Spray", key: "s", hint: "Hold to spray points", start: spray },
  erase: {
    label: "Erase",
    key: "e",
    hint: "Click or sweep to erase points",
    start: brush(() => null),
  },
  flip: {
    label: "Flip",
    key: "f",
    hint: "Click or sweep to change the class of points",
    start: brush(([x, y, label, id], { classes }) => [x, y, (label + 1) % classes.length, id]),
  },
  pan: {
    label: "Pan",
    key: "h",
    hint: "Drag to move the view, or tap to read values",
    start: slide,
  },
};
