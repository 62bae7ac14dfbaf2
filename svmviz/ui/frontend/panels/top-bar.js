// The name, the pages, and what belongs to no page.

import { choose, toggleProjector } from "../client/actions.js";
import { goTo } from "../client/places.js";
import { group, h, inPlace } from "../dom.js";
import logo from "../icon.svg";
import { offerExports } from "../sharing/export.js";
import { offerToOpen } from "../sharing/open.js";
import { share } from "../sharing/share.js";
import { showHelp } from "../shortcuts.js";
import { button } from "./controls.js";

/** @param {App} app @returns {Part} */
export function topBar(app) {
  const pages = /** @type {[PageName, string][]} */ (Object.entries(app.catalogue.pages));
  const links = pages.map(([page, title], position) => {
    const path = position ? page : "./";
    // A page opened in a new tab takes the Scene along.
    const pointerdown = () =>
      (link.href = app.state.link?.text ? `${path}?s=${app.state.link.text}` : path);
    const click = inPlace(() => app.dispatch(goTo(page)));
    const link = h(
      "a",
      { href: path, "aria-current": page === app.state.page ? "page" : null, click, pointerdown },
      title,
    );
    return link;
  });
  return group(
    h("header", { class: "top-bar" }),
    h("h1", {}, h("img", { src: logo, alt: "" }), "svmviz"),
    h("nav", { "aria-label": "Pages" }, ...links),
    group(
      h("div", { class: "actions" }),
      button("Open", { icon: "open", hint: "Open your own data, or a Scene" }, () =>
        offerToOpen(app),
      ),
      button("Export", { icon: "export" }, () => offerExports(app)),
      button("Share", { icon: "share" }, () => share(app)),
      button(
        "Projector mode",
        { icon: "projector", isBare: true, isOn: () => app.scene.is_projected },
        () => app.dispatch(toggleProjector),
      ),
      button("Light or dark", { icon: "theme", isBare: true }, () =>
        app.dispatch(choose({ isDark: !app.state.isDark })),
      ),
      button("Keys and gestures", { icon: "help", isBare: true }, () => showHelp(app)),
    ),
  );
}
