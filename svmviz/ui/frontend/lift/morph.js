// What the morph shows at each moment.

export const MORPH_MS = 9000;
// The share of the morph at which the figure is whole. After it, the cut is carried back down.
const LIFTED = 0.72;

/**
 * `poses` weighs the flat, the risen and the level pose. The rest run from 0 to 1: `tilt` takes the
 * camera from overhead to its own place, `slide` brings in the plane, `cut` shows what it does to
 * the sheet, and `plane` fades it as the sheet goes down.
 * @typedef {{poses: number[], tilt: number, slide: number, cut: number, plane: number, words: string}} Moment
 */

/** The share of the morph at which the figure rests. With no cut to carry back, that is its end. @param {Py.Lift} lift */
export function restOf(lift) {
  return lift.cuts.length ? LIFTED : 1;
}

/** @param {Py.Lift} lift @param {number} progress @returns {Moment} */
export function momentOf(lift, progress) {
  const time = (progress * LIFTED) / restOf(lift);
  /** @type {(start: number, end: number) => number} */
  const during = (start, end) => {
    const share = Math.min(1, Math.max(0, (time - start) / (end - start)));
    return share * share * (3 - 2 * share);
  };
  const height = during(0.12, 0.34) - during(0.78, 0.92);
  const turn = during(0.37, 0.5);
  const separator = lift.dimensions === 3 ? "plane" : "line";
  /** @type {[until: number, words: string][]} */
  const story = [
    [0.12, "The input"],
    [0.5, "Each point is lifted"],
    [0.69, lift.edge ? `A ${separator} slides in` : ""],
    [0.75, ""],
    [Infinity, "The cut, carried back, is the boundary"],
  ];
  return {
    poses: [1 - height, height * (1 - turn), height * turn],
    tilt: during(0.04, 0.24) - during(0.82, 0.97),
    slide: during(0.5, 0.63),
    cut: during(0.62, 0.68),
    plane: 1 - during(0.75, 0.79),
    words: story.find(([until]) => time < until)?.[1] ?? "",
  };
}
