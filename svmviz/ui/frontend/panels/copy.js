import { h, setEnabled, setText } from "../dom.js";
import { icon } from "../icons.js";

/** @param {string} label @param {() => string} text @returns {Part} */
export function copyButton(label, text) {
  const words = h("span", {}, label);
  const click = () => {
    // The newer clipboard API is missing on plain http, which is how a classroom is served.
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text());
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    setText(words, isCopied ? "Copied" : "Select the text and copy it");
    setTimeout(() => setText(words, label), 2000);
  };
  const element = h("button", { type: "button", class: "solid", click }, icon("copy"), words);
  return { element, update: () => setEnabled(element, text()) };
}
