// The Open dialog: a file or pasted text, and its preview.

import { choose, notify } from "../client/actions.js";
import { adoptScene } from "../client/places.js";
import { Refusal } from "../client/sync.js";
import { previewOf } from "../client/upload.js";
import { effect, group, h, live, when } from "../dom.js";
import { LAUNCH_FILE } from "../generated/constants.js";
import { button } from "../panels/controls.js";
import { openDialog } from "../panels/dialog.js";
import { fileChoices } from "./file-choices.js";

const FORMATS = "CSV, TSV, space-aligned text, Excel, LIBSVM, ARFF, MATLAB, or a Scene's file.";
const TYPING_MS = 250;

/** @param {App} app @param {UserFile} file @param {Py.Preview} preview */
function adopt(app, file, { scene, columns }) {
  if (!scene) return;
  const [before, { opened }] = [app.scene, file];
  const hasSameClasses =
    String(opened?.classes) === String(scene.classes) &&
    before.classes.length === scene.classes.length;
  app.dispatch(adoptScene(hasSameClasses ? { ...scene, classes: before.classes } : scene));
  app.dispatch(
    choose({
      file: columns.length ? { ...file, opened: { ...app.scene, classes: scene.classes } } : null,
    }),
  );
  if (opened && opened.points !== before.points)
    app.dispatch(
      notify(
        "These are the file's own rows, without your edits to the points. Undo brings them back.",
      ),
    );
}

/** The server's copy is only a cache, so it is no matter if it cannot be told. @param {App} app */
function forgetFile(app) {
  app.perform({ type: "ForgetFile" }).catch(() => {});
}

/** Open the server's own file as guessed, or ask if that fails. @param {App} app @param {string} name */
export async function openLaunchFile(app, name) {
  const file = { id: LAUNCH_FILE, name, content: new Blob(), choice: null };
  const preview = await previewOf(app.perform, file);
  if (!preview.scene) return offerToOpen(app, file);
  adopt(app, file, preview);
  forgetFile(app);
}

/** A file may be dropped anywhere. @param {App} app */
export function listenForFiles(app) {
  app.root.addEventListener("dragover", (event) => event.preventDefault());
  app.root.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    offerToOpen(app, file);
  });
}

/** @param {App} app @param {Blob} blob @param {string} name @returns {Promise<UserFile>} */
async function userFile({ catalogue }, blob, name) {
  const { bytes } = catalogue.limits;
  if (blob.size > bytes)
    throw new Refusal(`The file is larger than the limit of ${bytes / 2 ** 20} MB.`);
  // A copy, since the file on disk may change before other columns are chosen.
  const content = await blob
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal("The browser could not read that file.")));
  return { id: Math.random().toString(36), name, content: new Blob([content]), choice: null };
}

/** @param {App} app @param {UserFile | File | null} first */
export function offerToOpen(app, first = null) {
  openDialog(
    app,
    "Open your own data",
    (dialog, closed) => openPanel(app, first, dialog, closed),
    true,
  );
}

/** @param {App} app @param {UserFile | File | null} first @param {HTMLDialogElement} dialog @param {AbortSignal} closed @returns {Part} */
function openPanel(app, first, dialog, closed) {
  /** @type {UserFile | null} */ let file = null;
  /** @type {Py.Preview | null} */ let preview = null;
  /** @type {AbortController | null} */ let reading = null;
  /** @type {Partial<Py.Choice>} */ let picked = {};
  let [problem, progress, pickedFor] = ["", "", ""];

  /** @param {UserFile | Promise<UserFile>} wanted */
  async function read(wanted) {
    reading?.abort();
    const { signal } = (reading = new AbortController());
    const onProgress = (/** @type {string} */ sentence) => {
      progress = sentence;
      app.redraw();
    };
    onProgress("Reading…");
    try {
      const next = await wanted;
      const found = await previewOf(app.perform, next, { signal, onProgress });
      if (signal.aborted) return;
      [file, preview, problem] = [{ ...next, choice: found.choice }, found, found.problem];
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) reportError(error);
      [preview, problem] = [null, /** @type {Error} */ (error).message];
    }
    reading = null;
    app.redraw();
    if (preview?.scene && !preview.columns.length) open();
  }

  /** Columns that the user picked outlast another header row. Those that were guessed are guessed again. @param {Partial<Py.Choice>} changes */
  function change(changes) {
    if (!file?.choice) return;
    if (pickedFor !== file.id || "sheet" in changes) [pickedFor, picked] = [file.id, {}];
    const isNewHeader = "header_row" in changes;
    const { label = picked.label, features = picked.features } = isNewHeader ? {} : changes;
    picked = { label, features };
    const kept = isNewHeader ? { label: label ?? null, features: features ?? null } : {};
    read((file = { ...file, choice: { ...file.choice, ...changes, ...kept } }));
  }

  function open() {
    if (file && preview) adopt(app, file, preview);
    dialog.close();
  }

  const picker = h("input", {
    type: "file",
    "aria-label": "File",
    change: () => picker.files?.[0] && read(userFile(app, picker.files[0], picker.files[0].name)),
    // Otherwise the same file, mended and chosen again, would not count as a change.
    click: () => (picker.value = ""),
  });
  let typing = 0;
  const pasted = h("textarea", {
    rows: 2,
    placeholder: "Or paste a table here",
    "aria-label": "Pasted table",
    input: () => {
      clearTimeout(typing);
      const take = () =>
        pasted.value.trim() && read(userFile(app, new Blob([pasted.value]), "Pasted table"));
      typing = setTimeout(take, TYPING_MS);
    },
  });
  closed.addEventListener("abort", () => {
    clearTimeout(typing);
    reading?.abort();
    if (reading || file) forgetFile(app);
  });
  if (first) read(first instanceof File ? userFile(app, first, first.name) : first);

  const choices = fileChoices(
    () => /** @type {Py.Preview} */ (preview),
    () => /** @type {Py.Choice} */ (file?.choice),
    change,
  );
  const confirm = button("Use this data", { isEnabled: () => preview?.scene && !reading }, open);
  confirm.element.classList.add("solid");
  const message = h("p", { class: "sentence", role: "status", "data-testid": "file-status" });
  const body = h("div", { class: "stack" });
  return group(
    body,
    picker,
    pasted,
    when(() => preview, choices),
    group(
      h("div", { class: "row spread" }),
      live(message, () => (reading ? progress : problem || preview?.summary || FORMATS)),
      confirm,
    ),
    effect(() => {
      message.dataset.tone = problem && !reading ? "warning" : "plain";
      body.ariaBusy = String(Boolean(reading));
    }),
  );
}
