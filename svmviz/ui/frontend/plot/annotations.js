// A lecturer's pen strokes, arrows and labels: how they look, and the tools that make them.

import { h } from "../dom.js";
import { textWidth } from "../draw/canvas.js";
import { arrowhead } from "../draw/strokes.js";
import { MAX_LABEL, MAX_STROKE } from "../generated/constants.js";

const TYPE = 19;
// A stroke keeps a vertex only where leaving it out would move the line by this many pixels.
const TOLERANCE = 0.8;
const SHORTEST_ARROW = 8;

/**
 * @typedef {import("./tools.js").Press} Press
 * @typedef {import("./tools.js").Drag} Drag
 */

/** On a number line, a height is a share of the plot's. @param {Frame} frame @param {Pair} spot @returns {Pair} */
function pixelOf(frame, [x, y]) {
  return [frame.left(x), frame.isLine ? (1 - y) * frame.height : frame.top(y)];
}

/** @param {Frame} frame @param {Pair} pixel @returns {Pair} */
function spotAt(frame, pixel) {
  const [x, y] = frame.roundedAt(...pixel);
  return [x, frame.isLine ? +(1 - pixel[1] / frame.height).toFixed(3) : y];
}

/** Those of the plane do not show on the line, nor the other way. @param {Frame} frame @param {Scene} scene */
function inSight(frame, { annotations }) {
  return annotations.filter(({ is_on_line }) => is_on_line === frame.isLine);
}

/** Where a label is written. One that starts in sight is moved, or shrunk, to end in sight. @param {Frame} frame @param {Py.Annotation} label */
function labelBox(frame, { spots, text }) {
  const [x, y] = pixelOf(frame, spots[0]);
  const [natural, room] = [textWidth(text, TYPE * frame.zoom, true), frame.width - 8];
  const width = Math.min(natural, room);
  const size = TYPE * frame.zoom * (width / natural || 1);
  return { x: x < frame.width ? Math.min(x, room + 4 - width) : x, y, width, size };
}

/** @param {Frame} frame @param {Theme} theme @param {Scene} scene @returns {Item[]} */
export function annotationItems(frame, theme, scene) {
  const width = 3 * frame.zoom;
  return inSight(frame, scene).flatMap(
    /** @returns {Item[]} */ (annotation) => {
      const { kind, spots, text } = annotation;
      const points = spots.flatMap((spot) => pixelOf(frame, spot));
      if (kind === "text") {
        const { x, y, size } = labelBox(frame, annotation);
        return [
          {
            kind,
            text,
            x,
            y: y + 0.33 * size,
            size,
            fill: theme.accent,
            halo: theme.paper,
            isBold: true,
          },
        ];
      }
      if (spots.length < 2)
        return [{ kind: "marks", shape: "circle", points, size: width, fill: theme.accent }];
      return [
        { kind: "path", points, stroke: theme.paper, width: width + 3, alpha: 0.7 },
        { kind: "path", points, stroke: theme.accent, width },
        {
          kind: "path",
          points: kind === "arrow" ? arrowhead(points, 5 * width) : [],
          fill: theme.accent,
        },
      ];
    },
  );
}

/** @param {Pair} pixel @param {Pair} from @param {Pair} to */
function distanceToSegment([x, y], [x0, y0], [x1, y1]) {
  const [across, down] = [x1 - x0, y1 - y0];
  const along = ((x - x0) * across + (y - y0) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.max(0, Math.min(along, 1));
  return Math.hypot(x - x0 - share * across, y - y0 - share * down);
}

/** The topmost within reach of a pixel. @param {import("./plot.js").Plot} plot @param {Pair} pixel @param {number} reach */
export function annotationNear(plot, pixel, reach) {
  const { frame } = plot;
  return inSight(frame, plot.data().scene).findLast((annotation) => {
    if (annotation.kind === "text") {
      const { x, y, width, size } = labelBox(frame, annotation);
      return distanceToSegment(pixel, [x, y], [x + width, y]) <= Math.max(reach, size / 2);
    }
    const path = annotation.spots.map((spot) => pixelOf(frame, spot));
    return path.some((end, k) => distanceToSegment(pixel, path[k - 1] ?? end, end) <= reach);
  });
}

/** Each call replaces the annotation that the one before left; null erases it. @param {Press} press @param {Py.Annotation | null} old */
export function annotator({ plot, gesture }, old = null) {
  return (/** @type {Py.Annotation | null} */ annotation) => {
    plot.onEdit({ type: "annotate", old, annotation, gesture });
    old = annotation;
  };
}

/** @param {Frame} frame @param {Py.Annotation["kind"]} kind @param {Pair[]} pixels @returns {Py.Annotation} */
function annotationAt(frame, kind, pixels) {
  return {
    kind,
    spots: pixels.map((pixel) => spotAt(frame, pixel)),
    text: "",
    is_on_line: frame.isLine,
  };
}

/** @param {Press} press @returns {Drag} */
export function drawStroke(press) {
  let put = annotator(press);
  let kept = [press.pixel];
  /** The hand's path since the last vertex that was kept. @type {Pair[]} */ let since = [];
  put(annotationAt(press.plot.frame, "pen", kept));
  return {
    move(now) {
      const last = kept[kept.length - 1];
      if (since.some((pixel) => distanceToSegment(pixel, last, now) > TOLERANCE))
        kept.push(...since.splice(0).slice(-1));
      if (kept.length >= MAX_STROKE) [put, kept, since] = [annotator(press), [last], []];
      since.push(now);
      put(annotationAt(press.plot.frame, "pen", [...kept, now]));
    },
  };
}

/** @param {Press} press @returns {Drag} */
export function drawArrow(press) {
  const put = annotator(press);
  const [x, y] = press.pixel;
  return {
    move(now) {
      const isLong = Math.hypot(now[0] - x, now[1] - y) >= SHORTEST_ARROW;
      put(isLong ? annotationAt(press.plot.frame, "arrow", [press.pixel, now]) : null);
    },
  };
}

/** @param {Press} press @param {Py.Annotation} annotation @returns {Drag} */
export function carryAnnotation(press, annotation) {
  const { frame } = press.plot;
  const [put, path] = [
    annotator(press, annotation),
    annotation.spots.map((spot) => pixelOf(frame, spot)),
  ];
  return {
    move([left, top]) {
      const spots = path.map(([x, y]) =>
        spotAt(frame, [x + left - press.pixel[0], y + top - press.pixel[1]]),
      );
      put({ ...annotation, spots });
    },
  };
}

/** On release, a box to type a new label in, or to change the one that is there. @param {Press} press @returns {Drag} */
export function writeLabel(press) {
  const { plot, pixel, reach } = press;
  const found = annotationNear(plot, pixel, reach);
  const old = found?.kind === "text" ? found : null;
  const label = old ?? annotationAt(plot.frame, "text", [pixel]);
  const end = () => {
    const { frame } = plot;
    const [x, y] = pixelOf(frame, label.spots[0]);
    const box = h("input", {
      type: "text",
      class: "label-box",
      "aria-label": "Label",
      maxlength: MAX_LABEL,
      value: label.text,
    });
    box.style.cssText = `left: min(${x}px, 100% - 9em); top: ${y}px; font-size: ${TYPE * frame.zoom}px`;
    box.addEventListener("pointerdown", (event) => event.stopPropagation());
    box.addEventListener("keydown", (event) => {
      event.stopPropagation();
      if (event.key === "Escape") box.value = label.text;
      if ((event.key === "Enter" && !event.isComposing) || event.key === "Escape")
        plot.element.focus();
    });
    const commit = () => {
      const text = box.value.trim().toWellFormed();
      if (text !== label.text) annotator(press, old)(text ? { ...label, text } : null);
      box.remove();
    };
    box.addEventListener("blur", commit, { once: true });
    plot.element.append(box);
    box.focus();
  };
  return { move() {}, end };
}
