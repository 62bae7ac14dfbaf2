// Keys that work anywhere on the page. The plot's own are in `plot/keyboard.js`.

import {
  changeSettings,
  choose,
  order,
  pickClass,
  redo,
  toggleProjector,
  undo,
} from "./client/actions.js";
import { isSettingInUse } from "./client/state.js";
import { h } from "./dom.js";
import { openDialog } from "./panels/dialog.js";
import { TOOLS } from "./plot/tools.js";

/** @type {[keys: string, effect: string][]} */
const HELP = [
  ...Object.values(TOOLS).map(
    ({ key, hint }) => /** @type {[string, string]} */ ([key.toUpperCase(), hint]),
  ),
  ["1 … 9, 0", "Choose the class to add"],
  ["Shift + click", "Add a point of the next class, even on top of another; so does a right click"],
  ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ["K", "Next kernel"],
  ["[  ]", "Halve or double C"],
  [",  .", "Halve or double γ"],
  ["V", "Show all the points"],
  ["P", "Projector mode, on or off"],
  ["Wheel, pinch, + −", "Zoom"],
  ["Arrows", "In the plot: move the crosshair; finely with Shift"],
  ["Enter", "In the plot: use the tool at the crosshair; put a pen down, or lift it"],
  ["N", "In the plot: jump to the next handle or point"],
  ["G", "In the plot: grab what is at the crosshair, or let it go"],
  ["Delete", "In the plot: erase the point at the crosshair"],
  ["← →, Page Up, Page Down", "In a lesson: back and next"],
  ["?", "This list"],
];

/** @param {App} app */
export function showHelp(app) {
  const entries = HELP.flatMap(([keys, effect]) => [h("dt", {}, keys), h("dd", {}, effect)]);
  openDialog(app, "Keys and gestures", () => h("dl", { class: "keys" }, ...entries));
}

/** Multiply a setting, if its control is showing. @param {App} app @param {string | undefined} name @param {number} factor */
function scaleSetting(app, name, factor) {
  if (!name || !isSettingInUse(app.state, name)) return;
  const [least, most] = app.catalogue.controls[name].range ?? [0, Infinity];
  const value = +(
    Number(app.scene.settings[/** @type {SettingName} */ (name)]) * factor
  ).toPrecision(6);
  app.dispatch(changeSettings({ [name]: Math.min(most, Math.max(least, value)) }));
}

/** @param {App} app @returns {Record<string, (() => unknown) | undefined>} */
function plainKeys(app) {
  const { settings, classes } = app.scene;
  const { controls, kernel_settings } = app.catalogue;
  const gamma = kernel_settings.find(
    ({ kernel, parameter }) => kernel === settings.kernel && parameter === "gamma",
  )?.name;
  const kernels = /** @type {Py.Settings["kernel"][]} */ (
    (controls.kernel.options ?? []).map(([name]) => name)
  );
  const acting = (/** @type {Action} */ action) => () => app.dispatch(action);
  return {
    ...Object.fromEntries(
      Object.entries(TOOLS).map(([tool, { key }]) => [key, acting(choose({ tool }))]),
    ),
    ...Object.fromEntries(classes.map((_, label) => [(label + 1) % 10, acting(pickClass(label))])),
    k: acting(
      changeSettings({ kernel: kernels[(kernels.indexOf(settings.kernel) + 1) % kernels.length] }),
    ),
    "[": () => scaleSetting(app, "C", 0.5),
    "]": () => scaleSetting(app, "C", 2),
    ",": () => scaleSetting(app, gamma, 0.5),
    ".": () => scaleSetting(app, gamma, 2),
    v: acting(order({ do: "frame" })),
    p: acting(toggleProjector),
    "?": () => showHelp(app),
  };
}

/** @param {App} app @param {KeyboardEvent} event */
function actionFor(app, { key, ctrlKey, metaKey, shiftKey, altKey, target }) {
  const letter = key.toLowerCase();
  const element = /** @type {HTMLInputElement} */ (target);
  const isBox = element.matches("input[type=text], textarea");
  if (element.closest("dialog")) return null;
  // Many keyboards reach the brackets with AltGr, which arrives as Ctrl and Alt.
  if (!(ctrlKey || metaKey || altKey) || (altKey && "[]".includes(key)))
    return isBox ? null : plainKeys(app)[letter];
  const isBeingTyped = isBox && element.value && !element.hasAttribute("data-committed");
  if (altKey || isBeingTyped || (letter !== "z" && letter !== "y")) return null;
  return () => app.dispatch(letter === "z" && !shiftKey ? undo : redo);
}

/** @param {App} app */
export function listenForShortcuts(app) {
  /** @param {Event} event */
  const onKey = (event) => {
    // Autofill sends a keydown that is no key's.
    const action = event instanceof KeyboardEvent && actionFor(app, event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  app.host.keyTarget.addEventListener("keydown", onKey, { capture: true });
}
