// The playground's overlays, and what else can be asked of a fit.

import { group, h, when } from "../dom.js";
import { changePoints } from "../plot/edits.js";
import { familyOf, isLine } from "../store.js";
import { exhibit } from "./blocks.js";
import { button, setting, toggle } from "./controls.js";
import { calm } from "./readouts.js";

const isClassifier = (/** @type {Scene} */ scene) => familyOf(scene) === "classes";

/** @type {Record<string, {label: string, hint: string, applies(scene: Scene, bench: Bench): unknown}>} */
const OVERLAYS = {
  line: {
    label: "Place your own line",
    hint: "Drag its handles, and see its margin beside the widest",
    applies: isClassifier,
  },
  probe: {
    label: "Probe",
    hint: "Drag z to see f there, and each support vector's pull",
    applies: () => true,
  },
  w: {
    label: "The vector w",
    hint: "It points across the street",
    applies: (scene) => isClassifier(scene) && scene.settings.kernel === "linear",
  },
  pair: {
    label: "Kernel of two points",
    hint: "Drag x and z to see φ(x)·φ(z) beside K(x, z)",
    applies: () => true,
  },
  objective: {
    label: "The objective's terms",
    hint: "The street against the slack",
    applies: (scene) => scene.settings.model === "svc",
  },
  constraints: {
    label: "The (w, b) picture",
    hint: "The hard margin as a constrained minimum",
    applies: (scene) => isClassifier(scene) && isLine(scene),
  },
  ridge: {
    label: "Kernel ridge regression",
    hint: "Least squares with the same kernel",
    applies: (scene) => familyOf(scene) === "regression",
  },
  samples: {
    label: "Fits to other samples",
    hint: "See how much the fit depends on the luck of the draw",
    applies: ({ source }, { catalogue }) =>
      catalogue.presets.some(({ name, is_random }) => is_random && name === source.preset),
  },
};

/** An overlay's switch, with its figures under it. @param {Bench} bench @param {string} name @returns {Part} */
export function overlaySwitch(bench, name) {
  const isOn = () => name in bench.scene.overlays;
  const turn = (/** @type {boolean} */ on) =>
    bench.store.edit(({ overlays: { [name]: _, ...others } }) => ({
      overlays: on ? { ...others, [name]: [] } : others,
    }));
  const details = group(
    h("div", { class: "stack" }),
    ...(name === "ridge" ? [setting(bench, "ridge_penalty")] : []),
    ...[name, ...(name === "probe" ? ["pulls"] : [])].map((each) =>
      calm(bench, exhibit(bench, each)),
    ),
  );
  return when(
    () => isOn() || OVERLAYS[name].applies(bench.scene, bench),
    group(
      h("div", { class: "stack overlay" }),
      toggle(OVERLAYS[name], isOn, turn),
      when(isOn, details),
    ),
  );
}

/** @param {Bench} bench */
async function keepSupport(bench) {
  const { points, settings } = bench.scene;
  /** @type {number[]} */ const rows = await bench.conversation.perform({ do: "prune" });
  if (points === bench.scene.points && settings === bench.scene.settings)
    changePoints(
      bench,
      rows.map((row) => points[row][3]),
      () => null,
    );
}

/** @param {Bench} bench @param {() => void} showWorking @returns {Part} */
export function explore(bench, showWorking) {
  const isEnabled = () => bench.shown?.plot.picture;
  return group(
    h("div", { class: "stack explore" }),
    ...Object.keys(OVERLAYS).map((name) => overlaySwitch(bench, name)),
    group(
      h("div", { class: "stack outlined" }),
      button("Keep only the support vectors", { isEnabled }, () => keepSupport(bench)),
      button(
        "Show the working",
        { hint: "The dual with its numbers, solved step by step", isEnabled },
        showWorking,
      ),
    ),
  );
}
