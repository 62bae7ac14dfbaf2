// A message about what was typed, shown at the box that it was typed in.

import { h } from "../dom.js";
import { readNumber } from "../format.js";

const GAP = 6;

/**
 * The number in a box. If it holds none that will do, the box says why and this returns null.
 * @param {HTMLInputElement} box @param {string} name @param {Pair} range
 */
export function numberIn(box, name, range, isWhole = false) {
  const typed = readNumber(box.value.toWellFormed(), name, range, isWhole);
  if (typeof typed === "number") return typed;
  complain(box, typed);
  return null;
}

/** It stays until the next key or press. @param {HTMLElement} box @param {string} text */
function complain(box, text) {
  const message = h("p", { class: "complaint", role: "alert" }, text);
  box.closest("dialog, .svmviz")?.append(message);
  box.ariaInvalid = "true";
  const place = () => {
    const { top, bottom, right } = box.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = message;
    // Above, where neither a finger nor a phone's keyboard hides it.
    message.style.top = `${top > height + GAP ? top - height - GAP : bottom + GAP}px`;
    message.style.left = `${Math.max(GAP, right - width)}px`;
  };
  place();
  const showing = new AbortController();
  const options = { capture: true, signal: showing.signal };
  const withdraw = () => {
    showing.abort();
    message.remove();
    box.ariaInvalid = null;
  };
  for (const type of ["scroll", "resize"]) addEventListener(type, place, options);
  for (const type of ["keydown", "pointerdown", "input"]) addEventListener(type, withdraw, options);
}
