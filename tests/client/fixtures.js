import { addPoints } from "../../svmviz/ui/frontend/client/edits.js";
import { initialState, sceneOf } from "../../svmviz/ui/frontend/client/state.js";

export const BLANK = {
  points: [],
  settings: { model: "svc", dimensions: 2, C: 1, multiplier: "α" },
  source: { preset: "", is_private: false },
  classes: ["A", "B"],
  axes: ["", ""],
  scaling: null,
  view: { centre: [0, 0], reach: [3, 3], aspect: 1 },
  pair: null,
  order: [],
  camera: null,
  orbit: null,
  is_projected: false,
  split: { share: 0, rows: [] },
  overlays: {},
  annotations: [],
  step: "",
  is_revealed: false,
};

export const CATALOGUE = {
  blank: BLANK,
  families: { svc: "classes", svr: "regression" },
  overlays: {},
  limits: { points: 20_000, coordinate: 1e30, table_page: 100 },
  lessons: [{ steps: [{ slug: "one" }, { slug: "two", prompt: "Why?" }, { slug: "three" }] }],
};

/** A Scene that its points' x₁ tell apart from others. */
export const sceneWith = (...xs) => ({ ...BLANK, points: xs.map((x) => [x, 0, 0]) });
export const xsOf = (scene) => scene.points.map(([x]) => x);
export const shownXs = (state) => xsOf(sceneOf(state));
export const add = (x, gesture) => addPoints([[x, 0, 0]], gesture);

export function fresh(...xs) {
  return { ...initialState(CATALOGUE, sceneWith(...xs)), plotSize: { width: 600, height: 400 } };
}

export function after(state, ...actions) {
  return actions.reduce((now, action) => action(deepFreeze(now)), state);
}

/** So that any change in place throws. */
function deepFreeze(value) {
  if (value && typeof value === "object" && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** Park and Miller's generator: numbers from 0 to 1. */
export function seeded(seed) {
  let value = seed;
  return () => (value = (value * 48_271) % 2_147_483_647) / 2_147_483_647;
}
