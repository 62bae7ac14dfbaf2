// What exhibits lay over the plot, and the handles by which the user moves them.

import { strokeItems } from "../draw/strokes.js";

// On a number line, handles float at this share of the plot's height, clear of the points.
const LINE_LEVEL = 0.73;

/** @typedef {{overlay: string, index: number, name: string, pixel: Pair, spots: Pair[]}} Handle */

/** @param {Frame} frame @param {Scene} scene @param {Py.AnyView["exhibits"]} exhibits @returns {Handle[]} */
export function handlesOf(frame, scene, exhibits) {
  return Object.entries(exhibits).flatMap(([overlay, exhibit]) => {
    const given = exhibit?.handles ?? [];
    // The Scene has where the hand is now; Python's places serve until it has touched them.
    const spots = scene.overlays[overlay]?.length
      ? scene.overlays[overlay]
      : given.map(([x, y]) => /** @type {Pair} */ ([x, y]));
    return given.map(([, , name], index) => {
      const [x, y] = spots[index];
      /** @type {Pair} */ const pixel = [
        frame.left(x),
        frame.isLine ? LINE_LEVEL * frame.height : frame.top(y),
      ];
      return { overlay, index, name, pixel, spots };
    });
  });
}

/** Move handles of one overlay together. @param {import("./tools.js").Press} press @param {Handle[]} handles @returns {import("./tools.js").Drag} */
export function carryHandles({ plot, pixel: start, gesture }, handles) {
  return {
    move([left, top]) {
      const { frame } = plot;
      const { overlay, spots } = handles[0];
      const moved = [...spots];
      for (const { index, pixel } of handles) {
        /** @type {Pair} */ const to = [left + pixel[0] - start[0], top + pixel[1] - start[1]];
        // Stopping one of two at the edge would turn their line.
        const [x, y] = handles.length > 1 ? frame.roundedAt(...to) : frame.roundedInside(...to);
        moved[index] = [x, frame.isLine ? spots[index][1] : y];
      }
      // A threshold shows one of its line's two handles.
      if (overlay === "line" && moved.length < 2)
        moved.push([moved[0][0], plot.data().scene.view.reach[1] / 2]);
      plot.onEdit({ type: "handles", overlay, spots: moved, gesture });
    },
  };
}

/** The handles of the user's own line, if it passes within reach of a pixel. @param {Handle[]} handles @param {Pair} pixel @param {number} reach */
export function lineNear(handles, [left, top], reach) {
  const ends = handles.filter(({ overlay }) => overlay === "line");
  if (!ends.length) return [];
  const [x, y] = ends[0].pixel;
  const [across, down] = ends[1] ? [ends[1].pixel[0] - x, ends[1].pixel[1] - y] : [0, 1];
  const distance = Math.abs(down * (left - x) - across * (top - y)) / Math.hypot(across, down);
  return distance <= reach ? ends : [];
}

/** Areas go under the points, and the rest over them. @param {Frame} frame @param {Theme} theme @param {Py.AnyView["exhibits"]} exhibits @param {Py.Window} window @param {boolean} isUnder @returns {Item[]} */
export function overlayItems(frame, theme, exhibits, window, isUnder) {
  return Object.values(exhibits)
    .flatMap((exhibit) => exhibit?.strokes ?? [])
    .filter(({ kind }) => ["area", "hatch"].includes(kind) === isUnder)
    .flatMap((stroke) => strokeItems(stroke, frame.boxOf(window), theme, frame.zoom));
}

/** @param {Frame} frame @param {Theme} theme @param {Handle[]} handles @returns {Item[]} */
export function handleItems({ zoom, isLine, lineY }, theme, handles) {
  const size = 11 * zoom ** 0.7;
  return handles.flatMap(({ pixel: [x, y], name }) => [
    {
      kind: "path",
      points: isLine ? [x, y, x, lineY] : [],
      stroke: theme.accent,
      width: 1.5 * zoom,
    },
    {
      kind: "marks",
      shape: "circle",
      points: [x, y],
      size,
      fill: theme.paper,
      stroke: theme.accent,
      width: 2.5 * zoom,
    },
    name
      ? {
          kind: "text",
          text: name,
          x,
          y: y + 0.38 * size,
          size: 1.5 * size,
          fill: theme.accent,
          align: "center",
          isBold: true,
        }
      : { kind: "marks", shape: "circle", points: [x, y], size: 0.3 * size, fill: theme.accent },
  ]);
}
