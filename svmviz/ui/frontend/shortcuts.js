// Keys that work anywhere on the page. The plot's own are in `plot/keyboard.js`.

import { TOOLS } from "./plot/tools.js";

/** @type {[keys: string, effect: string][]} */
export const SHORTCUTS = [
  ...Object.values(TOOLS).map(
    ({ key, hint }) => /** @type {[string, string]} */ ([key.toUpperCase(), hint]),
  ),
  ["1 … 9, 0", "Choose the class to add"],
  ["Shift + click", "Add a point of the next class; so does a right click"],
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ["Wheel or pinch, + −", "Zoom"],
  ["Arrows", "In the plot: move the crosshair; finely with Shift"],
  ["Enter", "In the plot: use the tool at the crosshair"],
  ["N", "In the plot: jump to the next point"],
  ["G", "In the plot: grab the point at the crosshair, or let it go"],
  ["Delete", "In the plot: erase the point at the crosshair"],
];

/** @param {Bench} bench @param {HTMLElement} root */
export function listenForShortcuts(bench, root) {
  /** @param {KeyboardEvent} event */
  function actionFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
    const letter = key.toLowerCase();
    if (altKey) return null;
    if (ctrlKey || metaKey) {
      if (letter === "z" && !shiftKey) return () => bench.store.undo();
      return letter === "z" || letter === "y" ? () => bench.store.redo() : null;
    }
    const tool = Object.keys(TOOLS).find((name) => TOOLS[name].key === letter);
    if (tool) return () => bench.set({ tool });
    const label = "1234567890".indexOf(key);
    if (label >= 0 && label < bench.scene.classes.length) return () => bench.set({ label });
    // Streamlit would rerun the script, or offer to clear its caches.
    return letter === "r" || letter === "c" ? () => {} : null;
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
