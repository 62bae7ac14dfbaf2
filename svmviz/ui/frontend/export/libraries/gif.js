// Animated GIF. This is a bundle of its own, fetched when it is first needed.

/*! It holds gifenc, © Matt DesLauriers, under the MIT License. */

import { applyPalette, GIFEncoder, quantize } from "gifenc";

const LEAVE_IN_PLACE = 1;

/** Each frame holds only the pixels that changed, so the rest is still and the file is small. */
export class Gif {
  #encoder = GIFEncoder();
  /** @type {Uint32Array | null} */ #before = null;

  /** @param {ImageData} image @param {number} delay In milliseconds. */
  add({ data, width, height }, delay) {
    const [pixels, before] = [new Uint32Array(data.buffer), this.#before];
    const changed = [0];
    for (let k = 1; k < pixels.length; k++) if (pixels[k] !== before?.[k]) changed.push(k);
    const colours = new Uint8Array(Uint32Array.from(changed, (k) => pixels[k]).buffer);
    const palette = quantize(colours, 254);
    // The corner is paper. Were its colour only near, whatever has moved would leave a trail.
    const [paperIndex, transparentIndex] = [palette.length, palette.length + 1];
    const indices = new Uint8Array(pixels.length).fill(transparentIndex);
    applyPalette(colours, palette).forEach((index, k) => {
      indices[changed[k]] = pixels[changed[k]] === pixels[0] ? paperIndex : index;
    });
    this.#encoder.writeFrame(indices, width, height, {
      palette: [...palette, [...data.slice(0, 3)], [0, 0, 0]],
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
