// Python's JSON, with its arrays as typed arrays.

const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
};

/** @typedef {{dtype: keyof typeof ARRAYS, shape: number[], base64: string}} Packed */

/** @param {string} _key @param {unknown} value */
function revive(_key, value) {
  if (!value || typeof value !== "object" || !("dtype" in value)) return value;
  const { dtype, shape, base64 } = /** @type {Packed} */ (value);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k++) bytes[k] = text.charCodeAt(k);
  const flat = new ARRAYS[dtype](bytes.buffer);
  // The plot takes its float32 positions flat. Plotly takes float64 tables by row.
  const [length, width] = shape;
  if (dtype !== "float64" || width === undefined) return flat;
  return Array.from({ length }, (_, row) => flat.subarray(row * width, (row + 1) * width));
}

/** @param {Uint8Array} json @returns {Py.Answer | null} */
export function decodeAnswer(json) {
  return JSON.parse(new TextDecoder().decode(json), revive);
}
