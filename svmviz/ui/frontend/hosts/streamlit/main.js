// The app as a Streamlit page. It lives beside Streamlit's own elements, and outlasts them.

import { start } from "../../app.js";
import { decodeAnswer } from "../../client/decoding.js";
import { h } from "../../dom.js";
import { AddressBar } from "./address.js";
import { isStreamlitDark, takeOverPage, watchConnection } from "./internals.js";
import { keep, keepTheme, recall, recallTheme } from "./storage.js";

/** @param {"link" | "script"} tag @param {Record<string, string>} attributes */
function load(tag, attributes) {
  return new Promise((resolve, reject) =>
    document.head.append(h(tag, { ...attributes, load: resolve, error: reject })),
  );
}

/** @param {string} styles @param {() => Promise<string>} fetchPlotly @param {(name: string) => Promise<string>} fetchLibrary @returns {Promise<(component: Component) => void>} */
export async function mount(styles, fetchPlotly, fetchLibrary) {
  await load("link", { rel: "stylesheet", href: styles });
  const addressBar = new AddressBar();
  /** The addresses of those that have been fetched. @type {Record<string, string>} */
  const libraries = {};
  /** @type {Component | undefined} */ let component;
  /** @type {Parameters<Host["listen"]>[0] | undefined} */ let listeners;

  /** @type {Host} */
  const host = {
    send: (call) => component?.setStateValue("call", call),
    listen(given) {
      listeners = given;
      addressBar.listen(given.onPlace);
      takeOverPage();
      watchConnection(given.onConnection);
      addEventListener("pagehide", given.onLeave);
      // A phone may end a hidden tab without a word.
      document.addEventListener("visibilitychange", () => document.hidden && given.onLeave());
      addEventListener("beforeunload", (event) => given.onLeave() || event.preventDefault());
      // A page that the browser kept frozen knows nothing of what this tab did since.
      addEventListener("pageshow", ({ persisted }) => {
        if (!persisted) return;
        isThawed = true;
        location.reload();
      });
    },
    readAddress: () => addressBar.read(),
    writeAddress: (...parts) => addressBar.write(...parts),
    linkPrefix: (page, server) => addressBar.linkPrefix(page, server),
    isEmbedded: addressBar.isEmbedded,
    recall,
    keep: (text) => isThawed || keep(text),
    isDark: () => (recallTheme() ? recallTheme() === "dark" : isStreamlitDark()),
    keepTheme,
    async loadPlotly() {
      if (!window.Plotly?.react) await load("script", { src: await fetchPlotly() });
      return window.Plotly;
    },
    async loadLibrary(name) {
      libraries[name] ??= await fetchLibrary(name);
      return import(libraries[name]);
    },
    keyTarget: window,
  };
  let isThawed = false;

  // Streamlit calls the component again with each answer.
  return (latest) => {
    const before = component;
    component = latest;
    if (!before) return void start(document.body.appendChild(h("div")), host);
    // A new element has heard nothing of the call in flight.
    if (latest.key !== before.key) listeners?.onConnection(true);
    listeners?.onAnswer(decodeAnswer(latest.data));
  };
}
