// Taking things away: the plot for slides, the points, and the Scene.

import { h } from "../dom.js";
import { paint } from "../draw/canvas.js";
import { rectangle } from "../draw/shapes.js";
import { toSvg } from "../draw/svg.js";
import { openDialog } from "../panels/dialog.js";
import { isHidden, legendEntries } from "../panels/legend.js";
import { Frame } from "../plot/frame.js";
import { layers } from "../plot/layers.js";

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

/** The plot as it is now, at a slide's size, with its legend beside it. @param {Bench} bench */
function slide(bench) {
  const { theme, scene } = bench;
  const plot = /** @type {import("../plot/plot.js").Plot} */ (bench.plot);
  const frame = new Frame(
    scene,
    Math.round((HEIGHT * plot.surface.width) / plot.surface.height),
    HEIGHT,
    ZOOM,
  );
  const entries = legendEntries(bench).filter((entry) => !isHidden(scene, entry));
  const longest = Math.max(...entries.map(({ text }) => text.length));
  const width = frame.width + 80 + 10 * longest;
  const pitch = Math.min(38, (HEIGHT - 30) / entries.length);
  /** @type {Item[]} */
  const items = [
    { kind: "path", points: rectangle([0, 0, width, HEIGHT]), fill: theme.paper },
    {
      kind: "group",
      clip: [0, 0, frame.width, HEIGHT],
      items: layers(frame, theme, scene, plot.content()),
    },
    ...entries.flatMap(({ sample, text }, k) => {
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

/** @param {Bench} bench */
function saveSvg(bench) {
  const { width, items } = slide(bench);
  // XML has no way to write most control characters.
  const markup = new XMLSerializer()
    .serializeToString(toSvg(width, HEIGHT, items))
    .replace(/\p{Cc}/gu, " ");
  download("svmviz.svg", markup, "image/svg+xml");
}

/** @param {Bench} bench */
function savePng(bench) {
  const { width, items } = slide(bench);
  const canvas = h("canvas", { width: PNG_SCALE * width, height: PNG_SCALE * HEIGHT });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(PNG_SCALE, PNG_SCALE);
  paint(context, items);
  canvas.toBlob((blob) => blob && download("svmviz.png", blob, "image/png"));
}

/** @param {Bench} bench @param {string} task @param {string} name @param {string} type */
async function saveText(bench, task, name, type) {
  download(name, await bench.conversation.perform({ do: task }), type);
}

/** @param {Bench} bench */
export function saveScene(bench) {
  return saveText(bench, "save", "scene.svmviz.json", "application/json");
}

/** @param {Bench} bench */
export function offerExports(bench) {
  /** @type {[string, string, (bench: Bench) => unknown][]} */
  const offers = [
    ["PNG", "The plot and its legend, for slides.", savePng],
    ["SVG", "The same, sharp at any size.", saveSvg],
    [
      "CSV",
      "The points, with α, ξ and f(x).",
      () => saveText(bench, "csv", "points.csv", "text/csv"),
    ],
    ["Scene", "Points and settings, to open here again.", saveScene],
  ];
  const rows = offers.slice(bench.isPlotless ? 2 : 0).flatMap(([name, what, save]) => {
    const click = async () => {
      dialog.close();
      await save(bench);
    };
    return [h("button", { type: "button", class: "solid", click }, name), h("span", {}, what)];
  });
  const dialog = openDialog("Export", h("div", { class: "exports" }, ...rows));
}
