// Animated GIF. This is a bundle of its own, fetched when it is first needed.

/*! It holds gifenc, © Matt DesLauriers, under the MIT License. */

import { applyPalette, GIFEncoder, quantize } from "gifenc";

const LEAVE_IN_PLACE = 1;
const MOST_EXACT = 128;

/** @param {Uint32Array} colours */
function commonest(colours) {
  /** @type {Map<number, number>} */ const counts = new Map();
  for (const colour of colours) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  return [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_EXACT)
    .map(([colour]) => colour);
}

/** Each frame holds only the pixels that changed, so the rest is still and the file is small. */
export class Gif {
  #encoder = GIFEncoder();
  /** @type {Uint32Array | null} */ #before = null;

  /** @param {ImageData} image @param {number} delay In milliseconds. */
  add({ data, width, height }, delay) {
    const [pixels, before] = [new Uint32Array(data.buffer), this.#before];
    const changed = [0];
    for (let k = 1; k < pixels.length; k++) if (pixels[k] !== before?.[k]) changed.push(k);
    const colours = Uint32Array.from(changed, (k) => pixels[k]);
    const bytes = new Uint8Array(colours.buffer);
    // Were a flat fill's colour only near, whatever has moved across it would leave a trail.
    const exact = commonest(colours);
    const near = quantize(bytes, 255 - exact.length);
    const places = new Map(exact.map((colour, k) => [colour, near.length + k]));
    const transparentIndex = near.length + exact.length;
    const indices = new Uint8Array(pixels.length).fill(transparentIndex);
    applyPalette(bytes, near).forEach((index, k) => {
      indices[changed[k]] = places.get(colours[k]) ?? index;
    });
    const channels = (/** @type {number} */ colour) => [
      ...new Uint8Array(Uint32Array.of(colour).buffer, 0, 3),
    ];
    this.#encoder.writeFrame(indices, width, height, {
      palette: [...near, ...exact.map(channels), [0, 0, 0]],
      transparent: Boolean(before),
      transparentIndex,
      dispose: LEAVE_IN_PLACE,
      delay,
    });
    this.#before = pixels;
  }

  finish() {
    this.#encoder.finish();
    return new Blob([this.#encoder.bytes()], { type: "image/gif" });
  }
}
