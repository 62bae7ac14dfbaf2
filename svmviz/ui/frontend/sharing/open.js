// The Open dialog: a file or pasted text, a preview, and a choice of columns.

import { group, h, live, rebuilt, setEnabled, when } from "../dom.js";
import { dropdown, segments, toggle } from "../panels/controls.js";
import { openDialog } from "../panels/dialog.js";
import { withIds } from "../store.js";

/** @param {Blob} blob @returns {Promise<string>} */
function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The browser could not read that file."));
    reader.readAsDataURL(blob);
  });
}

/** @param {Bench} bench @param {UserFile} file @returns {Promise<Preview>} */
async function previewOf({ conversation }, { name, content, id, choice }) {
  const task = { do: "read", name, upload: `${id} ${choice.sheet ?? ""}`, choice };
  return (await conversation.perform(task)) ?? conversation.perform({ ...task, content });
}

/** @param {Bench} bench @param {Scene} scene */
function adopt(bench, scene) {
  bench.store.edit(() => withIds(scene));
}

/** Open it as guessed, or ask if that fails. @param {Bench} bench @param {string} name @param {string} content */
export async function openAtOnce(bench, name, content) {
  const file = { name, content, id: Math.random(), choice: {} };
  const { scene } = await previewOf(bench, file);
  if (!scene) return offerToOpen(bench, file);
  bench.file = file;
  adopt(bench, scene);
  await bench.conversation.perform({ do: "forget" });
}

/** @param {Bench} bench @param {UserFile | File | null} first */
export function offerToOpen(bench, first = null) {
  /** @type {UserFile | null} */ let file = null;
  /** @type {Preview | null} */ let preview = null;
  let problem = "";
  let reads = 0;
  let finished = 0;

  /** @param {() => Promise<UserFile>} obtain */
  async function read(obtain) {
    const turn = ++reads;
    screen.update();
    try {
      const next = await obtain();
      const found = await previewOf(bench, next);
      if (turn !== reads) return;
      file = { ...next, choice: { ...found.choice, sheet: next.choice.sheet } };
      [preview, problem] = [found, found.problem];
    } catch (error) {
      if (turn !== reads) return;
      [preview, problem] = [null, /** @type {Error} */ (error).message];
    }
    finished = turn;
    screen.update();
    if (preview?.scene && !preview.columns.length) open();
  }

  /** @param {Blob} blob @param {string} name */
  const take = (blob, name) =>
    read(async () => {
      const { bytes } = bench.catalogue.limits;
      if (blob.size > bytes)
        throw new Error(`The file is larger than the limit of ${bytes / 2 ** 20} MB.`);
      return { name, content: await toBase64(blob), id: Math.random(), choice: {} };
    });

  /** @param {Partial<Choice>} changes @param {Partial<Choice> | undefined} kept */
  function choose(changes, kept = file?.choice) {
    const chosen = file && { ...file, choice: { ...kept, ...changes } };
    if (chosen) read(async () => (file = chosen));
  }

  function open() {
    if (!preview?.scene) return;
    bench.file = preview.columns.length ? file : null;
    adopt(bench, preview.scene);
    dialog.close();
  }

  const picker = h("input", {
    type: "file",
    "aria-label": "File",
    change: () => {
      const chosen = picker.files?.[0];
      if (chosen) take(chosen, chosen.name);
    },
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
      typing = setTimeout(
        () => pasted.value.trim() && take(new Blob([pasted.value]), "Pasted table"),
        250,
      );
    },
  });
  const choice = () => file?.choice ?? {};
  const columns = () => preview?.columns ?? [];
  /** @param {boolean} isFeature @returns {[string, string][]} */
  const options = (isFeature) =>
    columns().flatMap(([name, isNumeric], k) =>
      !isFeature || (isNumeric && k !== choice().label)
        ? [/** @type {[string, string]} */ ([String(k), name])]
        : [],
    );
  const named = (/** @type {string} */ name, /** @type {Part} */ part) =>
    group(h("div", { class: "stack named" }), h("span", { class: "muted" }, name), part);
  const axes = [0, 1].map((axis) => {
    const name = `x${"₁₂"[axis]}`;
    const write = (/** @type {string} */ column) => {
      const features = [...(choice().features ?? [])];
      features.splice(axis, 1, ...(column ? [Number(column)] : []));
      choose({ features });
    };
    const none = /** @type {[string, string][]} */ (axis ? [["", "None: 1D"]] : []);
    return when(
      () => !choice().uses_components,
      named(
        name,
        dropdown(
          `File's ${name}`,
          () => [...options(true), ...none],
          () => String(choice().features?.[axis] ?? ""),
          write,
        ),
      ),
    );
  });
  const head = rebuilt(
    h("div", { class: "scroll preview", tabindex: 0 }),
    () => [columns(), choice()],
    (all, { label, features, uses_components }) => {
      const role = (/** @type {number} */ k) =>
        k === label || (!uses_components && features?.includes(k)) ? "chosen" : null;
      const rows = (all[0]?.[2] ?? []).map((_, row) =>
        h("tr", {}, ...all.map(([, , cells], k) => h("td", { class: role(k) }, cells[row]))),
      );
      return [
        h(
          "table",
          {},
          h(
            "thead",
            {},
            h("tr", {}, ...all.map(([name], k) => h("th", { scope: "col", class: role(k) }, name))),
          ),
          h("tbody", {}, ...rows),
        ),
      ];
    },
  );
  const confirm = h("button", { type: "button", class: "solid", click: open }, "Use this data");
  const message = h("p", { class: "sentence", role: "status", "data-testid": "file-status" });
  const formats = "CSV, TSV, space-aligned text, Excel, LIBSVM, ARFF, or a Scene's file.";
  const body = group(
    h("div", { class: "stack" }),
    picker,
    pasted,
    when(
      () => columns().length,
      group(
        h("div", { class: "stack" }),
        head,
        group(
          h("div", { class: "row choices" }),
          when(
            () => (preview?.sheets.length ?? 0) > 1,
            named(
              "Sheet",
              dropdown(
                "Sheet",
                () => (preview?.sheets ?? []).map((name) => [name, name]),
                () => preview?.choice.sheet ?? "",
                (sheet) => choose({ sheet }, {}),
              ),
            ),
          ),
          named(
            "Class",
            dropdown(
              "Class column",
              () => [...options(false), ["-1", "None: regression or novelty"]],
              () => String(choice().label),
              (label) => choose({ label: Number(label), features: null }),
            ),
          ),
          ...axes,
          named(
            "Held out for testing",
            dropdown(
              "Held out for testing",
              () =>
                [...new Set([0, 0.1, 0.2, 0.3, 0.5, choice().held_out ?? 0])]
                  .sort()
                  .map((share) => [
                    String(share),
                    share ? `${+(100 * share).toFixed(1)}%` : "None",
                  ]),
              () => String(choice().held_out ?? 0),
              (share) => choose({ held_out: Number(share) }),
            ),
          ),
        ),
        group(
          h("div", { class: "row choices" }),
          when(
            () => options(true).length > 1,
            segments(
              {
                label: "Features",
                hint: "Components mix all the columns of numbers",
                options: [
                  [false, "Columns"],
                  [true, "Two principal components"],
                ],
              },
              () => Boolean(choice().uses_components),
              (on) => choose({ uses_components: Boolean(on) }),
            ),
          ),
          toggle(
            { label: "Standardise the columns", hint: "Give each column mean 0 and deviation 1" },
            () => choice().standardises ?? true,
            (standardises) => choose({ standardises }),
          ),
          when(
            () => preview?.offers_sample,
            toggle(
              {
                label: "Take a sample",
                hint: "Always the same rows, with each class in proportion",
              },
              () => Boolean(choice().may_sample),
              (may_sample) => choose({ may_sample }),
            ),
          ),
        ),
      ),
    ),
    group(
      h("div", { class: "row spread" }),
      live(message, () =>
        finished !== reads ? "Reading…" : problem || preview?.summary || formats,
      ),
      confirm,
    ),
  );
  const screen = {
    update() {
      body.update();
      message.dataset.tone = problem && finished === reads ? "warning" : "plain";
      body.element.ariaBusy = String(finished !== reads);
      setEnabled(confirm, preview?.scene && finished === reads);
    },
  };
  const dialog = openDialog("Open your own data", body.element);
  dialog.classList.add("wide");
  dialog.addEventListener("close", () => {
    clearTimeout(typing);
    if (reads++) bench.conversation.perform({ do: "forget" });
  });
  if (first instanceof File) take(first, first.name);
  else if (first) read(async () => first);
  else screen.update();
}
