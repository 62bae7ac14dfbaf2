import { group, h } from "../dom.js";
import { button } from "./controls.js";

/**
 * Open a dialog in place of any other.
 * @param {App} app @param {string} title
 * @param {(dialog: HTMLDialogElement, closed: AbortSignal) => Part | Node} build
 */
export function openDialog(app, title, build, isWide = false) {
  app.root.querySelector("dialog")?.close();
  const closing = new AbortController();
  const dialog = h("dialog", { "aria-label": title, class: isWide ? "wide" : null });
  dialog.addEventListener("close", () => {
    dialog.remove();
    closing.abort();
  });
  closeOnClickOutside(dialog);
  const close = button("Close", { icon: "close", isBare: true }, () => dialog.close());
  const heading = h("div", { class: "row spread" }, h("h2", {}, title), close.element);
  const content = group(h("div", { class: "stack" }), heading, build(dialog, closing.signal));
  dialog.append(content.element);
  app.root.append(dialog);
  app.keepUpdated(content, closing.signal);
  dialog.showModal();
}

/** Safari lacks `closedby`. @param {HTMLDialogElement} dialog */
function closeOnClickOutside(dialog) {
  const isOutside = (/** @type {MouseEvent} */ { target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  // A selection of text that ends outside is no such click.
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => (beganOutside = isOutside(event)));
  dialog.addEventListener("click", (event) => beganOutside && isOutside(event) && dialog.close());
}
