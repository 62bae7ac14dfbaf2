// The lifted figure, or the kernel matrix, as a panel.

import { MORPH_MS } from "../lift/morph.js";
import { isHidden, legendEntries } from "../panels/legend.js";
import { classEntries } from "./blocks.js";
import { HOLD_MS } from "./plots.js";

const FRAME_MS = 80;
// It is laid out as if it had this many pixels each way, so that its type keeps its share.
const NATURAL_SIDE = 560;

/** @param {App} app @param {import("./sources.js").Source & {kind: "lift", element: Element}} source @returns {import("./slide.js").Panel[]} */
export function liftPanels(app, { pane, element }) {
  const view = pane.view();
  if (!view?.lift && !view?.spectrum) return [];
  const { lift, status, choices, name } = view;
  const layers = lift?.edge ? ["fit", "margin", "support", "wrong"] : [];
  const marks = legendEntries(app).filter(
    (entry) => layers.includes(entry.layer ?? "") && !isHidden(app.scene, entry),
  );
  // A lesson has its own words for what the figure is.
  const isOnItsPage = app.state.page === "lift";
  return [
    {
      name: lift ? "Lift" : "Kernel matrix",
      heading: (isOnItsPage && choices.find(([choice]) => choice === name)?.[1]) || "",
      aspect: element.clientWidth / element.clientHeight,
      key: [...classEntries(app, [...(app.state.shown?.view.plot.classes ?? [])]), ...marks],
      remark: isOnItsPage ? () => status.sentence : undefined,
      animation: lift ? { name: "morph", frames } : undefined,
      async draw({ width, height }, { progress }) {
        const zoom = Math.max(Math.sqrt(width * height) / NATURAL_SIDE, 0.9);
        const size = { width: width / zoom, height: height / zoom };
        const items = await pane.drawing(size, progress);
        return [{ kind: "group", at: [0, 0], zoom, clip: [0, 0, size.width, size.height], items }];
      },
    },
  ];
}

/** @type {import("./slide.js").Animation["frames"]} */
function frames() {
  const last = Math.round(MORPH_MS / FRAME_MS);
  return Array.from({ length: last + 1 }, (_, k) => [
    { progress: k / last },
    k === last ? HOLD_MS : FRAME_MS,
  ]);
}
