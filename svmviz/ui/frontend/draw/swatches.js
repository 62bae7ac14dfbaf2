// Small samples of the plot's own marks, for buttons and legends.

import { toSvg } from "../draw/svg.js";
import { markerStyles } from "../plot/points.js";

export const SWATCH_SIZE = 24;
export const CENTRE = [SWATCH_SIZE / 2, SWATCH_SIZE / 2];

/** @param {Item[]} items */
export function swatch(...items) {
  const image = toSvg(SWATCH_SIZE, SWATCH_SIZE, items);
  image.setAttribute("class", "swatch");
  image.setAttribute("aria-hidden", "true");
  return image;
}

/** @param {Paint} style */
export function lineSample(style) {
  return {
    kind: /** @type {const} */ ("path"),
    points: [1, SWATCH_SIZE / 2, SWATCH_SIZE - 1, SWATCH_SIZE / 2],
    ...style,
  };
}

/** @param {Theme} theme @param {number} label */
export function classSample(theme, label) {
  return { ...markerStyles(theme, 6.5).point(label), points: CENTRE };
}

/** @param {Theme} theme @param {number} label */
export function classSwatch(theme, label) {
  return swatch(classSample(theme, label));
}
