// The name, the pages, and what belongs to no page.

import { group, h } from "../dom.js";
import { SHORTCUTS } from "../shortcuts.js";
import { themeOf } from "../theme.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";

/** @param {Bench} bench @param {string} current @param {(page: string) => void} go @returns {Part} */
export function topBar(bench, current, go) {
  const links = Object.entries(bench.catalogue.pages).map(([page, title], position) => {
    const click = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (page !== current) go(page);
    };
    return h(
      "a",
      { href: position ? page : "./", "aria-current": page === current ? "page" : null, click },
      title,
    );
  });
  const logo = h("img", { src: new URL("../icon.svg", import.meta.url), alt: "" });
  const help = () =>
    openDialog(
      "Keys and gestures",
      h(
        "dl",
        { class: "keys" },
        ...SHORTCUTS.flatMap(([keys, effect]) => [h("dt", {}, keys), h("dd", {}, effect)]),
      ),
    );
  return group(
    h("header", { class: "top-bar" }),
    h("h1", {}, logo, "svmviz"),
    h("nav", { "aria-label": "Pages" }, ...links),
    group(
      h("div", { class: "actions" }),
      button("Light or dark", { icon: "theme", isBare: true }, () =>
        bench.set({ theme: themeOf(bench.theme === themeOf(false)) }),
      ),
      button("Keys and gestures", { icon: "help", isBare: true }, help),
    ),
  );
}
