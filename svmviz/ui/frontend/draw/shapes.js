// Marker outlines, of about the same visual weight as the unit circle.

/** @param {number} corners @param {number} outer @param {number} inner @param {number} turn */
function polygon(corners, outer, inner = outer, turn = 0) {
  return Array.from({ length: corners }, (_, k) => {
    const angle = 2 * Math.PI * (k / corners + turn);
    const radius = k % 2 ? inner : outer;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  }).flat();
}

const ARM = 0.42;
const TIP = 1.15;

/** Corners as x, y, x, y…; a shape that is not here is a circle. @type {Record<string, number[]>} */
const CORNERS = {
  square: polygon(4, 1.27, 1.27, 1 / 8),
  triangle: polygon(3, 1.38),
  wedge: polygon(3, 1.38, 1.38, 1 / 2),
  diamond: polygon(4, 1.3),
  pentagon: polygon(5, 1.15),
  star: polygon(10, 1.45, 0.7),
  plus: [
    -ARM,
    -TIP,
    ARM,
    -TIP,
    ARM,
    -ARM,
    TIP,
    -ARM,
    TIP,
    ARM,
    ARM,
    ARM,
    ARM,
    TIP,
    -ARM,
    TIP,
    -ARM,
    ARM,
    -TIP,
    ARM,
    -TIP,
    -ARM,
    -ARM,
    -ARM,
  ],
  bowtie: [-1.1, -1, 0, -0.3, 1.1, -1, 1.1, 1, 0, 0.3, -1.1, 1],
  hourglass: [-1, -1.1, 1, -1.1, 0.3, 0, 1, 1.1, -1, 1.1, -0.3, 0],
  cross: [-1, -1, 1, 1, 0, 0, 1, -1, -1, 1, 0, 0],
};

/**
 * Trace an item's outline, with a canvas or anything else that has these methods.
 * @param {Pick<CanvasPath, "moveTo" | "lineTo" | "closePath" | "arc">} pen
 * @param {Item & {kind: "path" | "marks"}} item
 */
export function trace(pen, item, start = 0, stop = item.points.length) {
  const { points } = item;
  let isDown = false;
  for (let k = start; k < stop; k += 2) {
    const x = points[k];
    const y = points[k + 1];
    if (Number.isNaN(x)) {
      isDown = false;
    } else if (item.kind === "path") {
      if (isDown) pen.lineTo(x, y);
      else pen.moveTo(x, y);
      isDown = true;
    } else {
      traceMarker(pen, CORNERS[item.shape], x, y, item.size);
    }
  }
}

/**
 * @param {Parameters<typeof trace>[0]} pen
 * @param {number[] | undefined} corners @param {number} x @param {number} y @param {number} size
 */
function traceMarker(pen, corners, x, y, size) {
  if (corners) {
    pen.moveTo(x + size * corners[0], y + size * corners[1]);
    for (let c = 2; c < corners.length; c += 2)
      pen.lineTo(x + size * corners[c], y + size * corners[c + 1]);
  } else {
    pen.moveTo(x + size, y);
    pen.arc(x, y, size, 0, 2 * Math.PI);
  }
  pen.closePath();
}

/** @param {Box} box */
export function rectangle([left, top, width, height]) {
  return [left, top, left + width, top, left + width, top + height, left, top + height, left, top];
}
