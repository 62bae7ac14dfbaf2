import { typeset } from "../format.js";

/**
 * Round values from `low` to `high`, at most about `count` of them, with their labels.
 * @param {number} low @param {number} high @param {number} count
 * @returns {[value: number, label: string][]}
 */
export function ticks(low, high, count) {
  const rough = (high - low) / Math.max(count, 1);
  if (!(rough > 0 && Number.isFinite(rough))) return [];
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.min(Math.floor(high / step) - first + 1, 100);
  return Array.from({ length }, (_, k) => {
    const value = +((first + k) * step).toPrecision(14);
    return [value, typeset(value)];
  });
}
