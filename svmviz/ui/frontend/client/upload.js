// Sending a file a piece at a time, from wherever the server's copy ends.

import { UPLOAD_PIECE } from "../generated/constants.js";

/** @param {Blob} blob */
async function toBase64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  let text = "";
  for (let start = 0; start < bytes.length; start += 2 ** 14)
    text += String.fromCharCode(...bytes.subarray(start, start + 2 ** 14));
  return btoa(text);
}

/**
 * @param {import("./sync.js").Sync["perform"]} perform @param {UserFile} file
 * @param {{signal?: AbortSignal, onProgress?(sentence: string): void}} options
 * @returns {Promise<Py.Preview>}
 */
export async function previewOf(
  perform,
  { id, name, content, choice },
  { signal, onProgress } = {},
) {
  const onBusy = (/** @type {Py.Busy} */ { sentence }) => onProgress?.(sentence);
  /** @type {Py.Piece | null} */ let piece = null;
  for (;;) {
    /** @type {Py.ReadFile} */
    const request = { type: "ReadFile", upload: id, name, size: content.size, choice, piece };
    const { preview, received } = await perform(request, { signal, onBusy });
    if (preview) return preview;
    if (received) onProgress?.(`Sending… ${Math.floor((100 * received) / content.size)}%`);
    piece = {
      start: received,
      content: await toBase64(content.slice(received, received + UPLOAD_PIECE)),
    };
  }
}
