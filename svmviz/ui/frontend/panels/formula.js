// Formulas that wrap. Browsers do not break MathML, so each term becomes a formula of its own.

import { h, math, rebuilt } from "../dom.js";

/** @param {() => string[] | undefined} lines @returns {Part} */
export function formula(lines) {
  return rebuilt(
    h("div", { class: "formula", "data-testid": "formula" }),
    () => [lines() ?? []],
    (all) => all.map(wrapping),
  );
}

/** A formula that may break before a sign, or after a comma, outside round brackets. @param {string} markup */
export function wrapping(markup) {
  const holder = math(markup);
  const whole = holder.querySelector("math");
  const row = whole?.querySelector(":scope > mrow:only-child");
  if (!whole || !row) return holder;
  let [piece, depth, before] = [row, 0, ""];
  for (const child of [...row.children]) {
    const text = child.textContent ?? "";
    const isSign = child.matches("mo:not([lspace])") && /^[+−=≈]$/.test(text);
    if (!depth && before && (isSign || before === ",")) {
      piece = /** @type {Element} */ (whole.cloneNode());
      holder.append(piece);
      if (isSign) child.setAttribute("form", "infix");
    }
    if (piece !== row) piece.append(child);
    // A closing bracket may be the base of a power.
    depth += text.split(/[({]/).length - text.split(/[)}]/).length;
    before = text;
  }
  holder.classList.add("wrapping");
  return holder;
}
