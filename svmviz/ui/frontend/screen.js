// The whole screen: which page is built, and when a frame is drawn.

import { choose } from "./client/actions.js";
import { group, guarded, h } from "./dom.js";
import { compare } from "./pages/compare.js";
import { lessons } from "./pages/lessons.js";
import { lift } from "./pages/lift.js";
import { multiclass } from "./pages/multiclass.js";
import { playground } from "./pages/playground.js";
import { solver } from "./pages/solver.js";
import { tune } from "./pages/tune.js";
import { ignoreSecondClicks } from "./panels/double-clicks.js";
import { READABLE_MS } from "./panels/readouts.js";
import { sidebar } from "./panels/sidebar.js";
import { topBar } from "./panels/top-bar.js";
import { embedBar } from "./sharing/embed.js";
import { listenForFiles } from "./sharing/open.js";
import { listenForShortcuts } from "./shortcuts.js";
import { shrinkToFit } from "./shrink.js";
import { applyTheme } from "./theme.js";

/** @type {Record<PageName, (app: App) => Page>} */
const PAGES = { playground, solver, lift, compare, multiclass, tune, lessons };

export class Screen {
  #app;
  #sync;
  /** @type {Page | null} */ #page = null;
  /** @type {Part | null} */ #whole = null;
  /** @type {Set<Part>} */ #dialogs = new Set();
  /** @type {AppState | null} */ #drawn = null;
  #shrunkAt = 0;
  #frame = 0;

  /** @param {App} app @param {import("./client/sync.js").Sync} sync */
  constructor(app, sync) {
    this.#app = app;
    this.#sync = sync;
    app.root.classList.add("svmviz");
    const wide = matchMedia("(width >= 960px)");
    wide.onchange = () => app.dispatch(choose({ isWideScreen: wide.matches }));
    app.dispatch(choose({ isWideScreen: wide.matches }));
    app.root.classList.toggle("embedded", app.host.isEmbedded);
    listenForShortcuts(app);
    listenForFiles(app);
    ignoreSecondClicks(app.root);
    addEventListener("resize", () => this.redraw());
    document.fonts.addEventListener("loadingdone", () => this.redraw());
  }

  redraw() {
    this.#app.root.dataset.settled = "false";
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      // Painting an edit alone would delay a fit that is about to arrive.
      const hasNoNews = this.#app.state.shown === this.#drawn?.shown;
      if (this.#sync.isFitAwaited || (hasNoNews && this.#sync.isPictureNear)) this.redraw();
      else this.#draw();
    });
  }

  /** @type {App["keepUpdated"]} */
  keepUpdated(part, signal) {
    const safe = guarded(part);
    this.#dialogs.add(safe);
    signal.addEventListener("abort", () => this.#dialogs.delete(safe));
    safe.update();
  }

  #draw() {
    const { root, state, scene, theme } = this.#app;
    const before = this.#drawn;
    this.#drawn = state;
    if (state.isDark !== before?.isDark) applyTheme(root, theme);
    root.classList.toggle("projected", scene.is_projected);
    root.classList.toggle("offline", state.isOffline);
    if (state.page !== before?.page) this.#build(state.page);
    this.#whole?.update();
    for (const part of this.#dialogs) part.update();
    // Measuring is slow, and under a moving hand the words change only now and then.
    if (!state.grip || performance.now() - this.#shrunkAt > READABLE_MS) {
      shrinkToFit(root);
      this.#shrunkAt = performance.now();
    }
    root.dataset.settled = String(this.#sync.isSettled && !this.#frame);
  }

  /** @param {PageName} name */
  #build(name) {
    const app = this.#app;
    this.#page?.close?.();
    app.root.querySelector("dialog")?.close();
    app.root.replaceChildren();
    app.root.dataset.page = name;
    app.root.scrollTop = 0;
    const { isEmbedded } = app.host;
    const bar = isEmbedded ? embedBar(app) : topBar(app);
    try {
      const page = (this.#page = PAGES[name](app));
      this.#whole = isEmbedded
        ? group(app.root, page, ...(page.side ? [page.side] : []), bar)
        : group(app.root, bar, page.side ?? sidebar(app), page);
    } catch (error) {
      reportError(error);
      this.#page = null;
      this.#whole = group(app.root, bar, h("main", { class: "page failed" }));
    }
  }
}
