// A slide as a file, and what the file is called.

import { h } from "../dom.js";
import { painted } from "../draw/canvas.js";
import { toSvg } from "../draw/svg.js";
import { titleOf } from "./slide.js";

/** @typedef {import("./slide.js").Drawing} Drawing */

const PNG_SCALE = 2;

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The title or the example's name, then `words`. It has no space or dot, which LaTeX would mind.
 * @param {App} app @param {string[]} words
 */
export function fileStem(app, ...words) {
  const example = app.catalogue.presets.find(({ name }) => name === app.scene.source.preset);
  const slug = (/** @type {string} */ text) =>
    [
      ...(
        text
          .toLowerCase()
          .replace(/['’]/g, "")
          .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
      ).join("-"),
    ]
      .slice(0, 40)
      .join("")
      .replace(/-$/, "");
  const subject = slug(titleOf(app)) || slug(example?.label ?? "") || "svmviz";
  return [subject, ...words.map(slug)].filter(Boolean).join("-");
}

/** @param {Drawing} drawing @returns {Promise<Blob>} */
export function toPng(drawing) {
  return new Promise((resolve, reject) =>
    painted(drawing, PNG_SCALE).canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The browser made no PNG")),
    ),
  );
}

/** @param {Drawing} drawing */
export function toSvgFile({ width, height, items }) {
  const markup = new XMLSerializer().serializeToString(toSvg(width, height, items, true));
  // XML has no way to write these.
  return new Blob([markup.replace(/[\p{Cc}\ufffe\uffff]/gu, " ")], { type: "image/svg+xml" });
}

/** @param {Host} host @param {Drawing} drawing @param {string} title */
export async function toPdf(host, drawing, title) {
  const { pdfOf } = await host.loadLibrary("pdf");
  return pdfOf(drawing, title);
}

/**
 * @param {Host} host @param {import("./slide.js").Slide} slide
 * @param {AbortSignal} signal @param {(share: number) => void} onProgress
 */
export async function toGif(host, slide, signal, onProgress) {
  const gif = new (await host.loadLibrary("gif")).Gif();
  const frames = slide.animation?.frames() ?? [];
  for (const [k, [moment, milliseconds]] of frames.entries()) {
    const context = painted(await slide.draw(moment), 1, { willReadFrequently: true });
    gif.add(context.getImageData(0, 0, context.canvas.width, context.canvas.height), milliseconds);
    onProgress((k + 1) / frames.length);
    // The page gets its turn, to show the progress and to hear Cancel.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
  }
  return gif.finish();
}
