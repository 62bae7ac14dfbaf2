// A lecturer's title and note. They are only ever text.

import { group, h, live, when } from "../dom.js";

/** @param {Bench} bench @returns {Part} */
export function caption(bench) {
  return when(
    () => bench.scene.title || bench.scene.note,
    group(
      h("div", { class: "caption", "data-testid": "caption", tabindex: 0 }),
      when(
        () => bench.scene.title,
        live(h("h2"), () => bench.scene.title),
      ),
      live(h("p"), () => bench.scene.note),
    ),
  );
}

/** @param {Bench} bench @returns {Part} */
export function captionEditor(bench) {
  const { limits } = bench.catalogue;
  /** @param {"title" | "note"} name @param {HTMLInputElement | HTMLTextAreaElement} box */
  const field = (name, box) => {
    // A pasted half of a surrogate pair could not be sent.
    box.addEventListener("input", () =>
      bench.store.edit(() => ({ [name]: box.value.replace(/\p{Cs}/gu, "") }), box),
    );
    const update = () =>
      document.activeElement === box ||
      box.value === bench.scene[name] ||
      (box.value = bench.scene[name]);
    return { element: box, update };
  };
  return group(
    h("div", { class: "stack" }),
    field(
      "title",
      h("input", {
        type: "text",
        placeholder: "Title",
        "aria-label": "Title",
        maxlength: limits.name,
      }),
    ),
    field(
      "note",
      h("textarea", {
        rows: 3,
        placeholder: "A note, shown above the plot",
        "aria-label": "Note",
        maxlength: limits.note,
      }),
    ),
  );
}
