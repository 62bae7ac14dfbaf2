// The way from Python's poses to pixels: an orthographic camera, fitted to the room that it has.

/** @typedef {import("./morph.js").Moment} Moment */

// At home, the camera is this many degrees above the plane: the fewer, the thinner the margin.
const [LOWEST, HIGHEST] = [2, 6];
// The risen pose lies square on its axes, so it is seen from a little to one side.
const ASIDE = -20;
const DEGREE = Math.PI / 180;
// The figure's height against its width stays within these, whatever the pane's shape.
const [FLATTEST, TALLEST] = [0.55, 1.25];
// A figure that is to scale stays so while it fills this much of its room.
const FULL_ENOUGH = 0.8;

/** How much a pose's heights are stretched to fill a box. @param {Py.Lift} lift @param {Py.Extent} extent @param {Box} box */
function stretchOf(lift, { across, away, low, high }, [, , width, height]) {
  if (high <= low) return 1;
  const shape = Math.min(TALLEST, Math.max(FLATTEST, height / width));
  const room = 2 * (shape * Math.max(across, away) - 0.5 * away * Math.sin(HIGHEST * DEGREE));
  const wanted = room / (high - low);
  if (!lift.is_to_scale) return wanted;
  const least = Math.min(Math.max(1, wanted * FULL_ENOUGH), wanted / FULL_ENOUGH);
  return Number(least.toPrecision(2));
}

export class Camera {
  /** @param {Py.Lift} lift @param {Moment} moment @param {Py.Orbit | Py.Lift["eye"]} chosen An orbit, the direction of an eye, or null for home. @param {Box} box */
  constructor(lift, { poses, tilt }, chosen, box) {
    const stretches = lift.extents.map((extent, pose) => (pose ? stretchOf(lift, extent, box) : 1));
    this.stretch = stretches[2];
    // From any higher, the plane's own depth would hide the margin.
    const clear = (0.8 * Math.abs(lift.edge) * this.stretch) / (lift.extents[2].away || 1) / DEGREE;
    const elevation = +Math.min(HIGHEST, Math.max(LOWEST, clear)).toFixed(1);
    this.home = { azimuth: 0, elevation, zoom: 1 };
    /** @type {Py.Orbit} */
    this.orbit = !chosen ? this.home : "zoom" in chosen ? chosen : orbitOf(chosen, this.stretch);
    const isSolid = lift.dimensions === 3;
    const azimuth = isSolid ? (tilt * this.orbit.azimuth + poses[1] * ASIDE) * DEGREE : 0;
    this.elevation = isSolid ? (90 + tilt * (this.orbit.elevation - 90)) * DEGREE : 0;
    this.round = [Math.cos(azimuth), Math.sin(azimuth)];
    this.above = [Math.cos(this.elevation), Math.sin(this.elevation)];
    this.poses = poses;
    this.rises = poses.map((weight, pose) => weight * stretches[pose]);

    /** @type {(side: keyof Py.Extent, weights: number[]) => number} */
    const blend = (side, weights) =>
      weights.reduce((sum, weight, pose) => sum + weight * lift.extents[pose][side], 0);
    const [across, away] = [blend("across", poses), blend("away", poses)];
    const [low, high] = [blend("low", this.rises), blend("high", this.rises)];
    const depth = Math.hypot(across * this.round[1], away * this.round[0]);
    // Seen nearly edge on, the top and the bottom seldom both reach the full depth.
    const slant = Math.abs(this.above[1]) * depth * (2 - this.above[0] ** 8);
    const [left, top, width, height] = box;
    const breadth = 2 * (across + tilt * Math.max(0, away - across));
    const fitting = Math.min(width / breadth, height / ((high - low) * this.above[0] + slant));
    this.scale = fitting * (isSolid ? 1 + tilt * (this.orbit.zoom - 1) : 1);
    this.left = left + width / 2;
    this.top = top + height / 2 + (this.scale * this.above[0] * (low + high)) / 2;
  }

  /** A place's pixel, and how near it is to the viewer. @param {number} x @param {number} y @param {number} z */
  #see(x, y, z) {
    const { round, above, scale } = this;
    const away = y * round[0] - x * round[1];
    return [
      this.left + scale * (x * round[0] + y * round[1]),
      this.top - scale * (z * above[0] + away * above[1]),
      scale * (z * above[1] - away * above[0]),
    ];
  }

  /** Each vertex as it is seen at this moment. @param {Py.Morph} morph */
  see({ flat, risen, level }) {
    /** @type {(k: number, weights: number[]) => number} */
    const mix = (k, weights) =>
      weights[0] * flat[k] + weights[1] * risen[k] + weights[2] * level[k];
    const { poses, rises } = this;
    return Array.from({ length: flat.length / 3 }, (_, k) =>
      this.#see(mix(3 * k, poses), mix(3 * k + 1, poses), mix(3 * k + 2, rises)),
    );
  }

  /** An outline of the level pose, raised to a height. @param {Float32Array} outline @param {number} height */
  seeLevel(outline, height) {
    return Array.from({ length: outline.length / 3 }, (_, k) =>
      this.#see(outline[3 * k], outline[3 * k + 1], height * this.stretch),
    );
  }
}

/** @param {readonly number[]} eye @param {number} stretch @returns {Py.Orbit} */
function orbitOf([x, y, z], stretch) {
  const elevation = Math.atan2(z * stretch, Math.hypot(x, y)) / DEGREE;
  return { azimuth: Math.atan2(x, -y) / DEGREE, elevation, zoom: 1 };
}

/** An orbit moved by so many degrees and magnified, within what a Scene holds. @param {Py.Orbit} orbit @param {number} round @param {number} up @returns {Py.Orbit} */
export function moved({ azimuth, elevation, zoom }, round, up, factor = 1) {
  const turned = azimuth + round;
  return {
    azimuth: +(turned - 360 * Math.round(turned / 360)).toFixed(1),
    elevation: +Math.min(90, Math.max(-90, elevation + up)).toFixed(1),
    zoom: +Math.min(8, Math.max(0.5, zoom * factor)).toFixed(3),
  };
}
