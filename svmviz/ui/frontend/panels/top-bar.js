// The name, the pages, and what belongs to no page.

import { group, h, inPlace } from "../dom.js";
import { linkInAddress } from "../sharing/address.js";
import { offerExports } from "../sharing/export.js";
import { offerToOpen } from "../sharing/open.js";
import { share } from "../sharing/share.js";
import { showHelp, toggleProjector } from "../shortcuts.js";
import { themeOf } from "../theme.js";
import { button } from "./controls.js";

/** @param {Bench} bench @param {string} current @param {(page: string) => void} go @returns {Part} */
export function topBar(bench, current, go) {
  const links = Object.entries(bench.catalogue.pages).map(([page, title], position) => {
    const path = position ? page : "./";
    const click = inPlace(() => page !== current && go(page));
    // A page opened in a new tab takes the Scene along.
    const pointerdown = () => (link.href = linkInAddress() ? `${path}?s=${linkInAddress()}` : path);
    const link = h(
      "a",
      { href: path, "aria-current": page === current ? "page" : null, click, pointerdown },
      title,
    );
    return link;
  });
  const logo = h("img", { src: new URL("../icon.svg", import.meta.url), alt: "" });
  const flipTheme = () => bench.set({ theme: themeOf(bench.theme === themeOf(false)) });
  return group(
    h("header", { class: "top-bar" }),
    h("h1", {}, logo, "svmviz"),
    h("nav", { "aria-label": "Pages" }, ...links),
    group(
      h("div", { class: "actions" }),
      button("Open", { icon: "open", hint: "Open your own data, or a Scene" }, () =>
        offerToOpen(bench),
      ),
      button("Export", { icon: "export" }, () => offerExports(bench)),
      button("Share", { icon: "share" }, () => share(bench)),
      button(
        "Projector mode",
        { icon: "projector", isBare: true, isOn: () => bench.scene.is_projected },
        () => toggleProjector(bench),
      ),
      button("Light or dark", { icon: "theme", isBare: true }, flipTheme),
      button("Keys and gestures", { icon: "help", isBare: true }, showHelp),
    ),
  );
}
