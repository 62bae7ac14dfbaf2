// Keys that work anywhere on the page. The plot's own are in `plot/keyboard.js`.

import { h } from "./dom.js";
import { openDialog } from "./panels/dialog.js";
import { TOOLS } from "./plot/tools.js";

/** @type {[keys: string, effect: string][]} */
const HELP = [
  ...Object.values(TOOLS).map(
    ({ key, hint }) => /** @type {[string, string]} */ ([key.toUpperCase(), hint]),
  ),
  ["1 … 9, 0", "Choose the class to add"],
  ["Shift + click", "Add a point of the next class; so does a right click"],
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ["K", "Next kernel"],
  ["[  ]", "Halve or double C"],
  [",  .", "Halve or double γ"],
  ["V", "Show all the points"],
  ["P", "Projector mode, on or off"],
  ["Wheel, pinch, + −", "Zoom"],
  ["Arrows", "In the plot: move the crosshair; finely with Shift"],
  ["Enter", "In the plot: use the tool at the crosshair"],
  ["N", "In the plot: jump to the next handle or point"],
  ["G", "In the plot: grab what is at the crosshair, or let it go"],
  ["Delete", "In the plot: erase the point at the crosshair"],
  ["← →, Page Up, Page Down", "In a lesson: back and next"],
  ["?", "This list"],
];

export function showHelp() {
  const entries = HELP.flatMap(([keys, effect]) => [h("dt", {}, keys), h("dd", {}, effect)]);
  openDialog("Keys and gestures", h("dl", { class: "keys" }, ...entries));
}

/** @param {Bench} bench */
export function toggleProjector(bench) {
  bench.store.look(({ is_projected }) => ({ is_projected: !is_projected }));
}

/** @param {Bench} bench @returns {Record<string, (() => unknown) | undefined>} */
function plainKeys(bench) {
  const { settings, classes } = bench.scene;
  const { controls } = bench.catalogue;
  const scale = (/** @type {string} */ name, /** @type {number} */ factor) => () => {
    const [least, most] = controls[name]?.range ?? [];
    const value = +(Number(settings[name]) * factor).toPrecision(6);
    if (least && most) bench.change({ [name]: Math.min(most, Math.max(least, value)) });
  };
  const kernels = (controls.kernel.options ?? []).map(([name]) => name);
  return {
    ...Object.fromEntries(
      Object.entries(TOOLS).map(([tool, { key }]) => [key, () => bench.set({ tool })]),
    ),
    ...Object.fromEntries(
      classes.map((_, label) => [(label + 1) % 10, () => bench.set({ label })]),
    ),
    k: () =>
      bench.change({ kernel: kernels[(kernels.indexOf(settings.kernel) + 1) % kernels.length] }),
    "[": scale("C", 0.5),
    "]": scale("C", 2),
    ",": scale(`${settings.kernel}_gamma`, 0.5),
    ".": scale(`${settings.kernel}_gamma`, 2),
    v: () => bench.store.order({ do: "frame" }),
    p: () => toggleProjector(bench),
    "?": showHelp,
    // Streamlit would rerun the script, or offer to clear its caches.
    r: () => {},
    c: () => {},
  };
}

/** @param {Bench} bench @param {HTMLElement} root */
export function listenForShortcuts(bench, root) {
  /** @param {KeyboardEvent} event */
  function actionFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
    const letter = key.toLowerCase();
    // Many keyboards reach the brackets with AltGr, which arrives as Ctrl and Alt.
    if (!(ctrlKey || metaKey || altKey) || (altKey && "[]".includes(key)))
      return plainKeys(bench)[letter];
    if (altKey) return null;
    if (letter === "z" && !shiftKey) return () => bench.store.undo();
    return letter === "z" || letter === "y" ? () => bench.store.redo() : null;
  }

  addEventListener(
    "keydown",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      if (!bench.store || !root.isConnected || !event.key) return;
      if (target.closest("input[type=text], textarea, select, dialog")) return;
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
    { capture: true },
  );
}
