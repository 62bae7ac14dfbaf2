// The workbench outlives the Streamlit element that holds it, so a change of page loses nothing.

import { Bench } from "./bench.js";
import { Refusal } from "./conversation.js";
import { group, h } from "./dom.js";
import { compare } from "./pages/compare.js";
import { lessons } from "./pages/lessons.js";
import { lift } from "./pages/lift.js";
import { multiclass } from "./pages/multiclass.js";
import { playground } from "./pages/playground.js";
import { solver } from "./pages/solver.js";
import { tune } from "./pages/tune.js";
import { caption } from "./panels/caption.js";
import { sidebar } from "./panels/sidebar.js";
import { topBar } from "./panels/top-bar.js";
import { offerToOpen, openAtOnce } from "./sharing/open.js";
import { listenForShortcuts } from "./shortcuts.js";
import { applyTheme, isDarkAround, themeOf } from "./theme.js";

/** @type {Record<string, (bench: Bench, site: Site, go: (page: string) => void) => Page>} */
const PAGES = { playground, solver, lift, compare, multiclass, tune, lessons };

const styled = new Promise((resolve) => {
  const href = new URL("styles/index.css", import.meta.url);
  document.head.append(h("link", { rel: "stylesheet", href, load: resolve, error: resolve }));
});
await styled;

const root = h("div", { class: "svmviz" });
const bench = new Bench(root, render);
/** @type {Component} */ let component;
/** @type {Site} */ let site;
/** @type {Page | null} */ let page = null;
/** @type {Part | null} */ let screen = null;
/** @type {Theme | null} */ let appliedTheme = null;
let pageName = "";
listenForShortcuts(bench, root);
bench.conversation.onLaunchFile = (name, content) => openAtOnce(bench, name, content);
root.addEventListener("dragover", (event) => event.preventDefault());
root.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  root.querySelector("dialog")?.close();
  offerToOpen(bench, file);
});
addEventListener(
  "unhandledrejection",
  ({ reason }) => reason instanceof Refusal && bench.notify(reason.message),
);

function render() {
  if (appliedTheme !== bench.theme) applyTheme(root, (appliedTheme = bench.theme));
  if (!screen) {
    page?.close?.();
    const go = (/** @type {string} */ name) => component.setTriggerValue("go", name);
    page = PAGES[pageName](bench, site, go);
    root.replaceChildren();
    root.dataset.page = pageName;
    const heading = caption(bench);
    screen = group(
      root,
      topBar(bench, pageName, go),
      page.side ?? sidebar(bench, page),
      heading,
      page,
    );
    page.element.querySelector(".stage")?.prepend(heading.element);
  }
  root.classList.toggle("projected", bench.scene.is_projected);
  screen.update();
}

/** @param {Component} latest @param {Site} latestSite */
export function mount(latest, latestSite) {
  component = latest;
  site = latestSite;
  if (!pageName) bench.theme = themeOf(isDarkAround(latest.parentElement));
  if (root.parentElement !== latest.parentElement) latest.parentElement.append(root);
  if (site.page !== pageName) {
    pageName = site.page;
    screen = null;
    bench.conversation.turnPage();
  }
  bench.conversation.channel.hear(latest);
}
