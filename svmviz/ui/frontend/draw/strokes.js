// Python's strokes as items to paint.

import { CLASS_SHAPES } from "../theme.js";

const HATCH_GAP = 9;

/**
 * @param {Py.Stroke} stroke @param {Box} box Where the unit square lies.
 * @param {Theme} theme @param {number} zoom
 * @returns {Item[]}
 */
export function strokeItems(stroke, box, theme, zoom = 1) {
  const { kind, ink, alpha, text } = stroke;
  const [left, top, width, height] = box;
  const points = Array.from(stroke.points, (part, k) =>
    k % 2 ? top + (1 - part) * height : left + part * width,
  );
  const colour = typeof ink === "number" ? theme.classes[ink] : theme[ink];
  const size = stroke.size * zoom;
  const line = { kind: /** @type {const} */ ("path"), points, stroke: colour, width: size, alpha };
  const marks = { kind: /** @type {const} */ ("marks"), points, shape: "circle", size, alpha };
  switch (kind) {
    case "dashes":
      return [{ ...line, dash: [5 * zoom, 4 * zoom] }];
    case "arrow":
      return [
        line,
        { kind: "path", points: arrowhead(points, 4 + 2.5 * size), fill: colour, alpha },
      ];
    case "area":
      return [{ kind: "path", points, fill: colour, alpha }];
    case "hatch":
      return [
        {
          kind: "group",
          mask: points,
          items: [
            { ...line, points: hatching(box, HATCH_GAP * zoom), width: 1.2 * zoom, alpha: 0.6 },
          ],
        },
      ];
    case "dots":
      return [
        { ...marks, shape: typeof ink === "number" ? CLASS_SHAPES[ink] : "circle", fill: colour },
      ];
    case "rings":
      return [{ ...marks, stroke: colour, width: 1.5 * zoom }];
    case "text":
      return [
        {
          kind: "text",
          text,
          x: points[0] + 0.6 * size,
          y: points[1] - 0.6 * size,
          size,
          fill: colour,
          halo: theme.paper,
          isBold: true,
        },
      ];
    default:
      return [line];
  }
}

/** How a stroke looks in a legend, in a square of this side. @param {Py.Stroke} stroke @param {Theme} theme @param {number} side */
export function strokeSample(stroke, theme, side) {
  const square = [0.1, 0.15, 0.9, 0.15, 0.9, 0.85, 0.1, 0.85];
  const shapes = { area: square, hatch: square, dots: [0.5, 0.5], rings: [0.5, 0.5] };
  const points = Float32Array.from(
    shapes[/** @type {"area"} */ (stroke.kind)] ?? [0.05, 0.5, 0.9, 0.5],
  );
  return strokeItems({ ...stroke, points }, [0, 0, side, side], theme);
}

/** @param {Py.Stroke[]} strokes */
export function named(strokes) {
  return strokes.filter(({ kind, text }) => text && kind !== "text");
}

/** @param {number[]} points @param {number} length */
export function arrowhead(points, length) {
  const [x0, y0, x, y] = points.slice(-4);
  const angle = Math.atan2(y - y0, x - x0);
  const corner = (/** @type {number} */ turn, /** @type {number} */ back) => [
    x - back * Math.cos(angle + turn),
    y - back * Math.sin(angle + turn),
  ];
  return [...corner(0, -0.25 * length), ...corner(0.5, length), ...corner(-0.5, length)];
}

/** @param {Box} box @param {number} gap */
function hatching([left, top, width, height], gap) {
  const length = Math.min(Math.ceil((width + height) / gap), 2000);
  return Array.from({ length }, (_, k) => [
    left + k * gap,
    top,
    left + k * gap - height,
    top + height,
    NaN,
    NaN,
  ]).flat();
}
