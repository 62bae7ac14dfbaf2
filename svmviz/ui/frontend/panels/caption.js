// A lecturer's title and note. They are only ever text.

import { edit } from "../client/actions.js";
import { group, h, live, when } from "../dom.js";

/** @param {App} app @returns {Part} */
export function caption(app) {
  return when(
    () => app.scene.title || app.scene.note,
    group(
      h("div", { class: "caption", "data-testid": "caption", tabindex: 0 }),
      when(
        () => app.scene.title,
        live(h("h2"), () => app.scene.title),
      ),
      live(h("p"), () => app.scene.note),
    ),
  );
}

/** @param {App} app @returns {Part} */
export function captionEditor(app) {
  const { limits } = app.catalogue;
  /** @param {"title" | "note"} name @param {HTMLInputElement | HTMLTextAreaElement} box */
  const field = (name, box) => {
    box.addEventListener("input", () =>
      app.dispatch(edit(() => ({ [name]: box.value.toWellFormed() }), box)),
    );
    const update = () =>
      document.activeElement === box ||
      box.value === app.scene[name] ||
      (box.value = app.scene[name]);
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
