// Numbers as text, for what the browser labels itself: ticks, boxes and the pointer's place.

/** In full, unless that would take many zeros. @param {number} value */
export function plain(value) {
  const isShort = !value || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e7);
  return isShort ? String(value) : value.toExponential().replace("+", "");
}

/** For reading, with a true minus. @param {number} value @param {number} [digits] Significant ones; all by default. */
export function typeset(value, digits) {
  return plain(+value.toPrecision(digits)).replaceAll("-", "−");
}

/** @param {number} amount */
export function counted(amount) {
  return amount.toLocaleString("en");
}

/** @param {string} text */
function decimal(text) {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text) : NaN;
}

/**
 * A number as people type it: with a point or a comma, either kind of minus, or as a fraction.
 * @param {string} text @param {string} name @param {Pair} range
 * @returns {number | string} The number, or why it is not one.
 */
export function readNumber(text, name, [least, most], isWhole = false) {
  if (!text.trim()) return `${name} must be a number, such as 5; the box was empty.`;
  const typed = text.trim().replaceAll("−", "-");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(typed) && !isWhole) {
    return `“${typed}” could mean ${typed.replace(",", "")} or ${typed.replace(",", ".")}. Type one of those.`;
  }
  const digits = isWhole ? typed.replace(/,(?=\d{3}$)/, "") : typed.replaceAll(",", ".");
  const [above, below = 1, ...more] = digits.split("/").map(decimal);
  const value = above / below;
  if (more.length || Number.isNaN(value) || !below)
    return `${name} must be a number, such as ${isWhole ? "5" : "0.5 or 1/3"}; “${text}” is not.`;
  if (value >= least && value <= most && (!isWhole || Number.isInteger(value))) return value;
  return `${name} must be a ${isWhole ? "whole " : ""}number from ${plain(least)} to ${plain(most)}; “${text}” is not.`;
}
