// The figures that are on screen, as Export lists them.

import { latestFit } from "../panels/plot-pane.js";
import { exhibitPanels } from "./blocks.js";
import { liftPanels } from "./lift.js";
import { plotPanel, replayChartPanel } from "./plots.js";
import { sourcesOnScreen } from "./sources.js";

/** @typedef {import("./slide.js").Panel} Panel */

const MOST_TOGETHER = 5;

/** The page's player, while it has a replay. @param {App} app */
export function playerOnScreen({ root }) {
  const player = sourcesOnScreen(root).find((source) => source.kind === "replay")?.player;
  return player?.still ? player : undefined;
}

/** Stop whatever is playing, so that the preview is what will be saved. @param {App} app */
export function pauseFigures({ root }) {
  for (const source of sourcesOnScreen(root)) {
    if (source.kind === "replay") source.player.seek(source.player.position);
    if (source.kind === "lift") source.pane.pause();
  }
}

/** The page's main figure comes first. @param {App} app @returns {import("./slide.js").Figure[]} */
export function figuresOnScreen(app) {
  const sources = sourcesOnScreen(app.root);
  const player = playerOnScreen(app);
  const plots = sources.filter((source) => source.kind === "plot");
  const comparison = sources.find((source) => source.kind === "comparison");
  const sides = plots.length > 1 ? ["svmviz", "scikit-learn"] : ["svmviz and scikit-learn"];
  const plotPanels = plots.map(({ plot }, k) => {
    const panel = plotPanel(app, plot, player);
    if (!comparison) return panel;
    return {
      ...panel,
      name: sides[k],
      heading: sides[k],
      key: [...panel.key, ...comparison.key()],
    };
  });
  const others = sources.flatMap((source) => {
    if (source.kind === "exhibit") return exhibitPanels(app, source.name, source.element);
    if (source.kind === "lift") return liftPanels(app, source);
    return source.kind === "chart" && player ? replayChartPanel(app, source, player) : [];
  });

  // A plot says this by itself.
  const { caption } = latestFit(app.state);
  /** @param {Panel} panel */
  const cautioned = (panel) => ({
    ...panel,
    caution: [caption, panel.caution].filter(Boolean).join(". "),
  });
  const alone = [...plotPanels, ...others.map(cautioned)].map((panel, k, all) => {
    const twins = all.slice(0, k).filter(({ name }) => name === panel.name).length;
    return { name: twins ? `${panel.name} ${twins + 1}` : panel.name, panels: [panel] };
  });
  const panels = [...plotPanels, ...others];
  if (panels.length < 2 || panels.length > MOST_TOGETHER) return alone;
  const together = { name: panels.length > 2 ? "All together" : "Side by side", panels };
  if (app.state.page === "lift") return [...alone.toReversed(), together];
  return comparison || app.state.page === "lessons" ? [together, ...alone] : [...alone, together];
}
