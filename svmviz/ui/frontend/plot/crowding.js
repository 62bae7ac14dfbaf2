// Where points crowd, their rings, halos and crosses would hide their classes, so those fade.

// With fewer points in sight, every mark is drawn in full.
export const CROWD = 300;
/** Up to so many marks nearby, a mark has this opacity. Among more, it is left out. @type {Pair[]} */
const FADES = [
  [4, 1],
  [7, 0.55],
  [11, 0.22],
];
export const OPACITIES = FADES.map(([, opacity]) => opacity);

/**
 * For each row, the opacity of its marks, by how many marked points are near it.
 * @param {Frame} frame @param {Float64Array} places @param {(row: number) => unknown} isMarked
 */
export function opacities(frame, places, isMarked) {
  const result = new Float64Array(places.length / 2).fill(1);
  if (frame.pointsInSight <= CROWD) return result;
  const side = Math.max(3.5 * frame.markerSize, 11 * frame.zoom);
  const [columns, rows] = [frame.width, frame.height].map((length) => Math.ceil(length / side) + 2);
  const counts = new Uint16Array(columns * rows);
  const cells = Int32Array.from(result, (_, row) => {
    const [column, level] = [
      Math.floor(places[2 * row] / side) + 1,
      Math.floor(places[2 * row + 1] / side) + 1,
    ];
    const isInside = column > 0 && column < columns - 1 && level > 0 && level < rows - 1;
    return isInside && isMarked(row) ? level * columns + column : -1;
  });
  for (const cell of cells) if (cell >= 0) counts[cell]++;
  cells.forEach((cell, row) => {
    if (cell < 0) return;
    let near = 0;
    for (const middle of [cell - columns, cell, cell + columns])
      near += counts[middle - 1] + counts[middle] + counts[middle + 1];
    result[row] = FADES.find(([most]) => near <= most)?.[1] ?? 0;
  });
  return result;
}
