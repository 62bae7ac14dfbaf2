// A fitted model's shapes as items to paint.

import { rectangle } from "../draw/shapes.js";
import { typeset } from "../format.js";
import { UNLABELLED } from "../theme.js";

/** How each line looks, in the plot and in the legend. @param {Theme} theme */
export function lineStyles(theme, zoom = 1) {
  return {
    boundary: { stroke: theme.ink, width: 2.4 * zoom },
    // Under the boundary, it keeps that clear of a crowd.
    casing: { stroke: theme.paper, width: 5 * zoom, alpha: 0.85 },
    margin: { stroke: theme.muted, width: 1.6 * zoom, dash: [7 * zoom, 5 * zoom] },
    ghost: { stroke: theme.ink, width: 6 * zoom, alpha: 0.22 },
  };
}

/**
 * @param {Frame} frame @param {Py.Picture} picture
 * @param {(pixels: (fractions: Float32Array) => Float32Array) => Item[]} build
 * @returns {Item}
 */
export function within(frame, picture, build) {
  const items = build((fractions) => frame.pixels(picture.window, fractions));
  const isInPlace = String(picture.window) === String(frame.window);
  return { kind: "group", clip: isInPlace ? undefined : frame.boxOf(picture.window), items };
}

/** @param {Py.Picture} picture */
export function boundaryLines(picture) {
  return picture.regions.flatMap(({ outline }) => (outline ? [outline] : []));
}

/** @param {Frame} frame @param {Theme} theme @param {Py.Picture} picture @param {boolean} hasMargin */
export function regions(frame, theme, picture, hasMargin) {
  if (picture.family !== "classes") return inside(frame, theme, picture, hasMargin);
  return within(frame, picture, (pixels) =>
    picture.regions.flatMap(({ label, outline, core }) => [
      {
        kind: "path",
        points: outline
          ? pixels(outline)
          : [
              ...rectangle([-9, -9, frame.width + 18, frame.height + 18]),
              NaN,
              NaN,
              ...pixels(boundaryLines(picture)[0]),
            ],
        fill: theme.classes[label],
        alpha: hasMargin ? 0.09 : 0.16,
      },
      {
        kind: "path",
        points: hasMargin ? pixels(core) : [],
        fill: theme.classes[label],
        alpha: 0.11,
      },
    ]),
  );
}

/** A regression's tube, or the inside of a novelty detector's outline. @param {Frame} frame @param {Theme} theme @param {Py.Picture} picture @param {boolean} hasMargin */
function inside(frame, theme, picture, hasMargin) {
  return within(frame, picture, (pixels) => {
    const tube = hasMargin && picture.tube ? pixels(picture.tube) : [];
    const points = picture.family === "novelty" ? pixels(boundaryLines(picture)[0]) : tube;
    return [{ kind: "path", points, fill: theme.classes[UNLABELLED], alpha: 0.16 }];
  });
}

/** @param {Frame} frame @param {Py.Picture} picture @param {Paint} style */
export function boundary(frame, picture, style) {
  return within(frame, picture, (pixels) =>
    boundaryLines(picture).map((line) => ({ kind: "path", points: pixels(line), ...style })),
  );
}

/** @param {Frame} frame @param {Theme} theme @param {Py.Picture} picture @param {Paint} [style] In place of the dashes. */
export function edges(frame, theme, picture, style) {
  const { margin } = lineStyles(theme, frame.zoom);
  return within(frame, picture, (pixels) =>
    picture.regions.map(({ label, core }) => ({
      kind: "path",
      points: pixels(core),
      ...(style ?? {
        ...margin,
        stroke: theme.classes[picture.family === "classes" ? label : UNLABELLED],
      }),
    })),
  );
}

/** In 1D, the graph of f. @param {Frame} frame @param {Theme} theme @param {Py.Picture} picture @param {Paint} style @returns {Item} */
export function graph(frame, theme, picture, style) {
  const [left, , width] = frame.boxOf(picture.window);
  /** @type {Item[]} */
  const items = picture.curves.map(({ label, points }) => ({
    kind: "path",
    points: points.map((value, k) => (k % 2 ? frame.topOfValue(value) : left + value * width)),
    ...style,
    ...(label === null ? {} : { stroke: theme.classes[label] }),
  }));
  return { kind: "group", clip: [0, 0, frame.width, frame.graphBottom - 3], items };
}

/** In 1D, the thresholds and then the edges as numbers, as far as there is room. @param {Frame} frame @param {Theme} theme @param {Py.Picture} picture @param {boolean} hasMargin */
export function cuts(frame, theme, picture, hasMargin) {
  const lines = [
    ...boundaryLines(picture).map((line) => ({ line, fill: theme.ink })),
    ...(hasMargin ? picture.regions : []).map(({ core }) => ({ line: core, fill: theme.muted })),
  ];
  const size = 15 * frame.zoom;
  /** @type {TextItem[]} */ const labels = [];
  for (const { line, fill } of lines) {
    const pixels = frame.pixels(picture.window, line);
    for (let k = 2; k < pixels.length; k += 2) {
      const x = pixels[k];
      const isUpright = x === pixels[k - 2] && x > 2 * size && x < frame.width - 2 * size;
      if (!isUpright || labels.some((label) => Math.abs(label.x - x) < 3.5 * size)) continue;
      const text = typeset(frame.roundedAt(x, 0)[0]);
      const y = frame.graphBottom + 0.35 * size;
      labels.push({
        kind: "text",
        text,
        x,
        y,
        size,
        fill,
        align: "center",
        halo: theme.paper,
        isBold: true,
      });
    }
  }
  /** @type {Item} */
  const band = {
    kind: "path",
    points: rectangle([0, frame.graphBottom - 0.7 * size, frame.width, 1.4 * size]),
    fill: theme.paper,
  };
  return [band, ...labels];
}
