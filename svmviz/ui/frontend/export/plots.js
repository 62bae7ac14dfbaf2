// The plot, and the replay's charts, as panels.

import { familyOf, isLine } from "../client/state.js";
import { pixelUnits, windowOf } from "../client/viewport.js";
import { rectangle } from "../draw/shapes.js";
import { named, strokeSample } from "../draw/strokes.js";
import { CENTRE, SWATCH_SIZE } from "../draw/swatches.js";
import { counted } from "../format.js";
import { isHidden, legendEntries } from "../panels/legend.js";
import { Frame } from "../plot/frame.js";
import { layers } from "../plot/layers.js";
import { replayStyles } from "../replay/player.js";
import { chartPicture, classKey } from "./blocks.js";
import { keptInside } from "./text.js";

/** @typedef {import("./slide.js").Panel} Panel @typedef {import("../replay/player.js").Player} Player */

const REPLAY_MS = 24_000;
export const HOLD_MS = 2000;

/** Whether one window takes in another, but for rounding. @param {Py.Window} outer @param {Py.Window} inner */
export function covers(outer, inner) {
  const slack = (/** @type {number} */ low) => 1e-6 * (inner[low + 1] - inner[low]);
  return [0, 2].every(
    (low) => outer[low] <= inner[low] + slack(low) && outer[low + 1] >= inner[low + 1] - slack(low),
  );
}

/** @param {App} app @param {import("../plot/plot.js").Plot} plot @param {Player | undefined} player One that has a replay. @returns {Panel} */
export function plotPanel(app, plot, player) {
  const { scene, state, theme } = app;
  const screen = state.plotSize ?? plot.surface;
  const family = familyOf(state);
  const isOnLine = isLine(scene, family);
  // At any shape, all that is on screen stays in sight.
  const [unitX, unitY] = pixelUnits(scene.view, screen, isOnLine);
  /** @type {Py.View} */
  const view = { ...scene.view, reach: [(unitX * screen.width) / 2, (unitY * screen.height) / 2] };
  const windowFor = (/** @type {Size} */ size) => windowOf(view, size, isOnLine);

  /** @type {Panel["draw"]} */
  function draw(size, { still }) {
    const drawnFor = app.state.shown?.query.window;
    // Without Python's picture of a wider window, the plot keeps the shape that it has on screen.
    const scale = Math.min(size.width / screen.width, size.height / screen.height);
    const { width, height } =
      !drawnFor || covers(drawnFor, windowFor(size))
        ? size
        : { width: scale * screen.width, height: scale * screen.height };
    const zoom = Math.min(Math.max(Math.sqrt(width * height) / 500, 1), 1.4);
    const frame = new Frame({ ...scene, view }, family, width, height, zoom);
    const items = layers(frame, { ...plot.data(), ...player?.content(still), isExported: true });
    /** @type {Box} */ const box = [0, 0, width, height];
    return [
      {
        kind: "group",
        at: [(size.width - width) / 2, (size.height - height) / 2],
        items: [
          { kind: "group", clip: box, items: keptInside(items, width) },
          { kind: "path", points: rectangle(box), stroke: theme.rule },
        ],
      },
    ];
  }

  const { picture, ghost } = plot.data();
  const key = legendEntries(app).filter((entry) => {
    if (entry.isClass) return scene.points.some((point) => point[2] === entry.label);
    if ("sample" in entry && entry.sample === "ghost") return ghost;
    const isInReplay = entry.layer !== "slack" && entry.layer !== "wrong";
    return !entry.layer || (picture && !isHidden(scene, entry) && (!player || isInReplay));
  });
  const panel = {
    name: "Plot",
    heading: "",
    aspect: screen.width / screen.height,
    windowFor,
    draw,
  };
  if (!player) return { ...panel, key };
  const { chosen, breaksKkt } = replayStyles(theme, 7);
  key.push(
    { items: [{ ...chosen, size: 9, points: CENTRE }], text: "Chosen pair" },
    { items: [{ ...breaksKkt, points: CENTRE }], text: "Breaks KKT" },
  );
  return { ...panel, key, ...replayed(player) };
}

/** @param {App} app @param {import("./sources.js").Source & {kind: "chart", element: Element}} source @param {Player} player @returns {Panel} */
export function replayChartPanel(app, { title, chartAt, element }, player) {
  const chart = (/** @type {number} */ width, still = player.still) =>
    still ? chartAt(still, width) : "";
  const first = chart(1, player.replay?.stills[0]);
  const strokes = typeof first === "string" ? [] : first.strokes;
  // A chart with no key of its own marks the pair by unnamed dots.
  const dots = named(strokes).length ? [] : strokes.filter(({ kind }) => kind === "dots");
  const pair = dots.map((stroke) => ({
    items: strokeSample(stroke, app.theme, SWATCH_SIZE),
    text: "Chosen pair",
  }));
  return {
    name: title.split(/[,;]/)[0],
    heading: title,
    aspect: element.clientWidth / element.clientHeight,
    key: [...classKey(app, strokes), ...pair],
    draw: (size, { still }) => chartPicture((width) => chart(width, still), size, app.theme),
    ...replayed(player),
  };
}

/** @param {Player} player @returns {Pick<Panel, "remark" | "animation">} */
function replayed(player) {
  const stills = () => player.replay?.stills ?? [];
  return {
    remark({ still = player.still ?? undefined }) {
      if (!still) return "";
      const last = stills()[player.last].step;
      return `Step ${counted(still.step)} of ${counted(last)}. ${still.sentence}`;
    },
    animation: {
      name: "replay",
      frames() {
        const pace = Math.min(Math.max(REPLAY_MS / stills().length, 100), 1000);
        return stills().map((still, k) => [{ still }, k === player.last ? HOLD_MS : pace]);
      },
    },
  };
}
