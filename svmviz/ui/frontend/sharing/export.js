// The Export dialog: any figure on screen as a slide, the points, and the Scene.

import { effect, group, h, live, when } from "../dom.js";
import { playerOnScreen } from "../export/figures.js";
import { download, fileStem, toGif, toPdf, toPng, toSvgFile } from "../export/files.js";
import { Preview } from "../export/preview.js";
import { SCENE_FILE_HEADER } from "../generated/constants.js";
import { button, dropdown, segments } from "../panels/controls.js";
import { openDialog } from "../panels/dialog.js";

/** @typedef {import("../export/slide.js").Slide} Slide */

/** @type {import("../panels/controls.js").Option<import("../export/slide.js").Shape>[]} */
const SHAPES = [
  ["16:9", "16:9"],
  ["4:3", "4:3"],
  ["shown", "As shown"],
];
const NEEDS_SERVER = "This needs the server.";

/** @param {App} app */
async function saveCsv(app) {
  const name = `${fileStem(app, "points")}.csv`;
  const still = playerOnScreen(app)?.position ?? null;
  const { text } = await app.perform({ type: "ExportCsv", page: app.state.page, still });
  download(name, new Blob([text], { type: "text/csv" }));
}

/** It needs no server. @param {App} app */
export function saveScene(app) {
  const text = `${JSON.stringify({ ...SCENE_FILE_HEADER, scene: app.scene })}\n`;
  download(`${fileStem(app)}.svmviz.json`, new Blob([text], { type: "application/json" }));
}

/** A button, and beside it what it gives or why it cannot. @param {string} name @param {() => string} words @param {() => unknown} isEnabled @param {() => void} save */
function offer(name, words, isEnabled, save) {
  const saving = button(name, { isEnabled }, save);
  saving.element.classList.add("solid");
  return group(h("div", { class: "offer" }), saving, live(h("span", { class: "muted" }), words));
}

/** The buttons that save the previewed figure, and the progress of the one that was pressed. @param {App} app @param {Preview} preview @param {HTMLDialogElement} dialog @param {AbortSignal} closed */
function figureOffers(app, preview, dialog, closed) {
  /** @type {AbortController | null} */ let making = null;
  let trouble = "";
  const progress = h("progress", { "aria-label": "Making the file" });

  /** @param {string} format @param {(slide: Slide, signal: AbortSignal) => Promise<Blob>} make */
  async function save(format, make) {
    const { slide, figure } = preview;
    if (!slide || !figure) return;
    const { page } = app.state;
    // Elsewhere the figure may not be of the kernel that is set.
    const kernel = page === "lift" || page === "lessons" ? "" : app.scene.settings.kernel;
    const step = playerOnScreen(app)?.still?.step;
    const moment = format === "GIF" ? slide.animation?.name : step !== undefined && `step ${step}`;
    const name = `${fileStem(app, kernel, figure.name, moment || "")}.${format.toLowerCase()}`;
    const { signal } = (making = new AbortController());
    [preview.isHeld, trouble] = [true, ""];
    progress.removeAttribute("value");
    app.redraw();
    try {
      const content = await make(slide, signal);
      signal.throwIfAborted();
      download(name, content);
      dialog.close();
    } catch (error) {
      if (signal.aborted) return;
      trouble = app.state.isOffline
        ? `The first ${format} needs the server, which cannot be reached.`
        : `The ${format} could not be made: ${error instanceof Error ? error.message : error}.`;
    } finally {
      [preview.isHeld, making] = [false, null];
      app.redraw();
    }
  }
  closed.addEventListener("abort", () => making?.abort());

  /** @type {(format: string, words: string, make: Parameters<typeof save>[1]) => Part} */
  const format = (name, words, make) =>
    offer(
      name,
      () => words,
      () => preview.slide && !making,
      () => save(name, make),
    );
  const title = () => app.scene.title || (preview.figure?.name ?? "");
  return [
    format("PNG", "For any slide.", async (slide) => toPng(await slide.draw())),
    format("SVG", "Sharp at any size.", async (slide) => toSvgFile(await slide.draw())),
    format("PDF", "Vector, for LaTeX.", async (slide) =>
      toPdf(app.host, await slide.draw(), title()),
    ),
    when(
      () => preview.figure?.panels.some((panel) => panel.animation),
      format("GIF", "An animation that plays in a slide.", (slide, signal) =>
        toGif(app.host, slide, signal, (share) => (progress.value = share)),
      ),
    ),
    when(
      () => making,
      group(
        h("div", { class: "row outlined making" }),
        progress,
        button("Cancel", {}, () => making?.abort()),
      ),
    ),
    when(
      () => trouble,
      live(h("p", { class: "sentence", "data-tone": "warning", role: "alert" }), () => trouble),
    ),
  ];
}

/** @param {App} app */
export function offerExports(app) {
  openDialog(app, "Export", (dialog, closed) => {
    const preview = new Preview(app, closed);
    preview.update();
    const hasFigure = () => preview.figure;
    dialog.classList.toggle("wide", Boolean(hasFigure()));
    const fields = h("fieldset", { class: "stack" });
    const choices = group(
      fields,
      when(
        () => preview.figures.length > 1,
        dropdown(
          "Figure",
          () => preview.figures.map(({ name }) => [name, name]),
          () => preview.figure?.name ?? "",
          (name) => preview.select(name),
        ),
      ),
      segments(
        { label: "Shape", hint: "The shape of the picture", options: SHAPES },
        () => Preview.shape,
        (shape) => {
          Preview.shape = shape;
          app.redraw();
        },
      ),
      effect(() => fields.toggleAttribute("disabled", preview.isHeld)),
    );
    const closing = (/** @type {(app: App) => unknown} */ save) => () => {
      dialog.close();
      save(app);
    };
    const isOnline = () => !app.state.isOffline;
    return group(
      h("div", { class: "export" }),
      { element: preview.element, update: () => preview.update() },
      group(
        h("div", { class: "offers" }),
        when(
          hasFigure,
          group(
            h("div", { class: "stack" }),
            choices,
            ...figureOffers(app, preview, dialog, closed),
          ),
        ),
        group(
          h("div", { class: "stack" }),
          offer(
            "CSV",
            () => (isOnline() ? "The points, with α, ξ and f(x)." : NEEDS_SERVER),
            isOnline,
            closing(saveCsv),
          ),
          offer(
            "Scene",
            () => "Points and settings, to open here again.",
            () => true,
            closing(saveScene),
          ),
        ),
      ),
    );
  });
}
