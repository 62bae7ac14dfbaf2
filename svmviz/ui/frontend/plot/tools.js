// What a press, a move and a release do with each tool.

import { identityOf } from "../client/points.js";
import {
  annotationNear,
  annotator,
  carryAnnotation,
  drawArrow,
  drawStroke,
  writeLabel,
} from "./annotations.js";

const SPRAY_MS = 40;
const SPRAY_RADIUS = 34;
const BRUSH_RADIUS = 14;
// A press that moves less than this is a click.
const JITTER = 4;

/**
 * @typedef {import("./plot.js").Plot} Plot
 *
 * `isOther` asks for the next class. With `mayScroll`, the browser may yet take the finger over.
 * @typedef {{plot: Plot, pixel: Pair, label: number, reach: number, gesture: object, isOther?: boolean, mayScroll?: boolean}} Press
 * @typedef {{move(pixel: Pair): void, end?(): void, cancel?(): void}} Drag
 */

/** @param {Pair} from @param {Pair} to */
function hasMoved(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]) >= JITTER;
}

/** Carry a point along with the pointer. @param {Press} press @param {Point} point @returns {Drag} */
export function carry({ plot, pixel: start, gesture }, point) {
  const offset = [plot.frame.left(point[0]) - start[0], plot.frame.top(point[1]) - start[1]];
  return {
    move([left, top]) {
      const { frame } = plot;
      const [x, y] = frame.roundedInside(left + offset[0], top + offset[1]);
      /** @type {(old: Point) => Point} */
      const change = (old) => [x, frame.isLine ? old[1] : y, old[2]];
      plot.onEdit({ type: "change", points: [point], change, gesture });
    },
  };
}

/** Add on empty space, and drag a point. Only a click that asks for the next class stacks one on another. @param {Press} press @returns {Drag} */
function addOrDrag(press) {
  const { plot, pixel, label, reach, gesture, isOther, mayScroll } = press;
  const add = (/** @type {Point} */ point) =>
    plot.onEdit({ type: "add", points: [point], gesture });
  const found = plot.pointNear(pixel, reach);
  /** @type {Point} */ const point = found ?? [...plot.frame.roundedAt(...pixel), label];
  let isThere = Boolean(found);
  let isDragging = false;
  const place = () => {
    if (!isThere) add(point);
    isThere = true;
  };
  if (!mayScroll) place();
  const drag = carry(press, point);
  return {
    move(now) {
      isDragging ||= hasMoved(pixel, now);
      if (isDragging && isThere) drag.move(now);
    },
    end() {
      if (isDragging) return;
      place();
      if (found && isOther)
        add([found[0], found[1], (found[2] + 1) % plot.data().scene.classes.length]);
    },
  };
}

/** Move what is there, and add nothing. @param {Press} press @returns {Drag} */
function moveOnly(press) {
  const { plot, pixel, reach } = press;
  const [point, annotation] = [plot.pointNear(pixel, reach), annotationNear(plot, pixel, reach)];
  const drag = point ? carry(press, point) : annotation && carryAnnotation(press, annotation);
  let isDragging = false;
  return { move: (now) => (isDragging ||= hasMoved(pixel, now)) && drag?.move(now) };
}

/** A sweep erases only ink or only points, whichever it meets first. @param {Press} press @returns {Drag} */
function erase(press) {
  const { plot } = press;
  const reach = Math.max(BRUSH_RADIUS, press.reach);
  let last = press.pixel;
  let isOnInk = false;
  /** @type {Drag | undefined} */ let amongPoints;
  const touch = (/** @type {Pair} */ pixel) => {
    const found = amongPoints ? undefined : annotationNear(plot, pixel, reach);
    if (found) annotator(press, found)(null);
    isOnInk ||= Boolean(found);
    if (!isOnInk && plot.pointNear(pixel, reach))
      amongPoints ??= brush(() => null)({ ...press, pixel });
  };
  touch(last);
  return {
    move(now) {
      if (!hasMoved(last, now)) return;
      for (const pixel of amongPoints ? [] : along(last, now, reach)) touch(pixel);
      amongPoints?.move(now);
      last = now;
    },
  };
}

/** A quick hand jumps over things, so these are the places on its way. @param {Pair} from @param {Pair} to @param {number} gap @returns {Pair[]} */
function along([x, y], to, gap) {
  const [across, down] = [to[0] - x, to[1] - y];
  const length = Math.ceil(Math.hypot(across, down) / gap);
  return Array.from({ length }, (_, k) => [
    x + (across * (k + 1)) / length,
    y + (down * (k + 1)) / length,
  ]);
}

/** @param {Press} press @returns {Drag} */
function spray({ plot, pixel, label, gesture }) {
  const puff = (count = 2) => {
    /** @type {Point[]} */
    const points = Array.from({ length: count }, () => {
      const [radius, angle] = [
        SPRAY_RADIUS * Math.sqrt(Math.random()),
        2 * Math.PI * Math.random(),
      ];
      return [
        ...plot.frame.roundedAt(
          pixel[0] + radius * Math.cos(angle),
          pixel[1] + radius * Math.sin(angle),
        ),
        label,
      ];
    });
    plot.onEdit({ type: "add", points, gesture });
  };
  puff(6);
  const timer = setInterval(puff, SPRAY_MS);
  const stop = () => clearInterval(timer);
  return { move: (now) => (pixel = now), end: stop, cancel: stop };
}

/** A click changes the nearest point; a drag, each point that it passes, once. @param {(point: Point, scene: Scene) => Point | null} change */
function brush(change) {
  return (/** @type {Press} */ { plot, pixel, reach, gesture }) => {
    const radius = Math.max(BRUSH_RADIUS, reach);
    const done = new Set();
    const touch = (/** @type {number[]} */ rows) => {
      const { scene } = plot.data();
      const points = rows
        .map((row) => scene.points[row])
        .filter((point) => !done.has(identityOf(point)));
      for (const point of points) done.add(identityOf(point));
      if (points.length)
        plot.onEdit({ type: "change", points, change: (point) => change(point, scene), gesture });
    };
    touch(plot.rowsNear(pixel, radius).slice(0, 1));
    return {
      move(/** @type {Pair} */ now) {
        if (!hasMoved(pixel, now)) return;
        for (const place of along(pixel, now, radius)) touch(plot.rowsNear(place, radius));
        pixel = now;
      },
    };
  };
}

/** A tap reads the values there, which is how a finger hovers. @param {Press} press @returns {Drag} */
function slide({ plot, pixel: start }) {
  let last = start;
  return {
    move(now) {
      plot.moveView(1, undefined, [now[0] - last[0], now[1] - last[1]]);
      last = now;
    },
    end: () => hasMoved(start, last) || plot.tooltip.pointAt(last),
  };
}

/**
 * A tool `isTraced` if the keyboard must hold it down and move it. Its button shows only in `mode`,
 * if it has one; its key always works.
 * @type {Record<string, {label: string, key: string, hint: string, start(press: Press): Drag,
 *   isTraced?: boolean, mode?: "desk" | "projector"}>}
 */
export const TOOLS = {
  pointer: {
    label: "Pointer",
    key: "m",
    hint: "Point at things and move them, adding nothing",
    start: moveOnly,
    mode: "projector",
  },
  point: { label: "Point", key: "a", hint: "Click to add a point, or drag one", start: addOrDrag },
  pen: {
    label: "Pen",
    key: "d",
    hint: "Draw on the plot",
    start: drawStroke,
    isTraced: true,
    mode: "projector",
  },
  arrow: {
    label: "Arrow",
    key: "r",
    hint: "Drag to draw an arrow",
    start: drawArrow,
    isTraced: true,
    mode: "projector",
  },
  text: {
    label: "Text",
    key: "t",
    hint: "Click to write a label, or to change one",
    start: writeLabel,
    mode: "projector",
  },
  spray: { label: "Spray", key: "s", hint: "Hold to spray points", start: spray, mode: "desk" },
  erase: {
    label: "Erase",
    key: "e",
    hint: "Click or sweep to erase points or ink",
    start: erase,
  },
  flip: {
    label: "Flip",
    key: "f",
    mode: "desk",
    hint: "Click or sweep to change the class of points",
    start: brush(([x, y, label], { classes }) => [x, y, (label + 1) % classes.length]),
  },
  pan: {
    label: "Pan",
    key: "h",
    hint: "Drag to move the view, or tap to read values",
    start: slide,
  },
};
