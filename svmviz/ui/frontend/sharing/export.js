// Taking things away: the plot for slides, the points, and the Scene.

import { hasPlot } from "../client/queries.js";
import { group, h, live } from "../dom.js";
import { paint, textWidth } from "../draw/canvas.js";
import { rectangle } from "../draw/shapes.js";
import { toSvg } from "../draw/svg.js";
import { SCENE_FILE_HEADER } from "../generated/constants.js";
import { button } from "../panels/controls.js";
import { openDialog } from "../panels/dialog.js";
import { isHidden, legendEntries } from "../panels/legend.js";
import { Frame } from "../plot/frame.js";
import { layers } from "../plot/layers.js";

/** @typedef {import("../plot/plot.js").Plot} Plot */

const HEIGHT = 720;
const ZOOM = 1.4;
const PNG_SCALE = 2;

/** @param {string} name @param {BlobPart} content @param {string} type */
function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A legend's sample, at a slide's size and moved to a corner. @param {Item} item @param {number[]} corner @returns {Item} */
function enlarged(item, corner) {
  const moved = (/** @type {ArrayLike<number>} */ points) =>
    Array.from(points, (at, k) => ZOOM * at + corner[k % 2]);
  if (item.kind === "group")
    return {
      ...item,
      mask: item.mask && moved(item.mask),
      items: item.items.map((each) => enlarged(each, corner)),
    };
  if (item.kind === "marks") return { ...item, points: moved(item.points), size: ZOOM * item.size };
  return item.kind === "path" ? { ...item, points: moved(item.points) } : item;
}

/** The plot as it is now, at a slide's size, with its legend beside it. @param {App} app @param {Plot} plot */
function slide(app, plot) {
  const { theme, scene } = app;
  const data = plot.data();
  const frame = new Frame(
    scene,
    data.family,
    Math.round((HEIGHT * plot.surface.width) / plot.surface.height),
    HEIGHT,
    ZOOM,
  );
  const entries = legendEntries(app).filter((entry) => !isHidden(scene, entry));
  const width = Math.ceil(
    frame.width + 80 + Math.max(0, ...entries.map(({ text }) => textWidth(text, 20))),
  );
  const pitch = Math.min(38, (HEIGHT - 30) / entries.length);
  /** @type {Item[]} */
  const items = [
    { kind: "path", points: rectangle([0, 0, width, HEIGHT]), fill: theme.paper },
    {
      kind: "group",
      clip: [0, 0, frame.width, HEIGHT],
      items: layers(frame, data),
    },
    ...entries.flatMap(({ items: sample, text }, k) => {
      const corner = [frame.width + 18, 14 + pitch * k];
      return [
        ...sample.map((item) => enlarged(item, corner)),
        /** @type {Item} */ ({
          kind: "text",
          text,
          x: corner[0] + 44,
          y: corner[1] + 23,
          size: 20,
          fill: theme.ink,
        }),
      ];
    }),
  ];
  return { width, items };
}

/** @param {App} app @param {Plot} plot */
function saveSvg(app, plot) {
  const { width, items } = slide(app, plot);
  // XML has no way to write most control characters.
  const markup = new XMLSerializer()
    .serializeToString(toSvg(width, HEIGHT, items))
    .replace(/\p{Cc}/gu, " ");
  download("svmviz.svg", markup, "image/svg+xml");
}

/** @param {App} app @param {Plot} plot */
function savePng(app, plot) {
  const { width, items } = slide(app, plot);
  const canvas = h("canvas", { width: PNG_SCALE * width, height: PNG_SCALE * HEIGHT });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(PNG_SCALE, PNG_SCALE);
  paint(context, items);
  canvas.toBlob((blob) => blob && download("svmviz.png", blob, "image/png"));
}

/** @param {App} app */
async function saveCsv(app) {
  const { text } = await app.perform({ type: "ExportCsv", page: app.state.page });
  download("points.csv", text, "text/csv");
}

/** It needs no server. @param {App} app */
export function saveScene({ scene }) {
  download(
    "scene.svmviz.json",
    `${JSON.stringify({ ...SCENE_FILE_HEADER, scene })}\n`,
    "application/json",
  );
}

/** @param {App} app @param {Plot | undefined} plot */
export function offerExports(app, plot) {
  /** @type {[name: string, what: string, save: () => unknown, isPossible?: () => boolean][]} */
  const offers = [
    ["CSV", "The points, with α, ξ and f(x).", () => saveCsv(app), () => !app.state.isOffline],
    ["Scene", "Points and settings, to open here again.", () => saveScene(app)],
  ];
  if (plot && hasPlot(app.state))
    offers.unshift(
      ["PNG", "The plot and its legend, for slides.", () => savePng(app, plot)],
      ["SVG", "The same, sharp at any size.", () => saveSvg(app, plot)],
    );
  openDialog(app, "Export", (dialog) => {
    const rows = offers.flatMap(([name, what, save, isEnabled = () => true]) => {
      const saving = button(name, { isEnabled }, () => {
        dialog.close();
        save();
      });
      saving.element.classList.add("solid");
      return [saving, live(h("span"), () => (isEnabled() ? what : "This needs the server."))];
    });
    return group(h("div", { class: "exports" }), ...rows);
  });
}
