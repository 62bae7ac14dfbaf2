import { h } from "../dom.js";
import { button } from "./controls.js";

/** @param {string} title @param {Node[]} children */
export function openDialog(title, ...children) {
  const close = button("Close", { icon: "close", isBare: true }, () => dialog.close());
  const heading = h("div", { class: "row spread" }, h("h2", {}, title), close.element);
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any", close: () => dialog.remove() },
    h("div", { class: "stack" }, heading, ...children),
  );
  document.querySelector(".svmviz")?.append(dialog);
  dialog.showModal();
  return dialog;
}
