// The whole screen: which page is built, and when a frame is drawn.

import { choose } from "./client/actions.js";
import { UNNOTICED_MS } from "./client/sync.js";
import { group, guarded, h } from "./dom.js";
import { compare } from "./pages/compare.js";
import { lessons } from "./pages/lessons.js";
import { lift } from "./pages/lift.js";
import { multiclass } from "./pages/multiclass.js";
import { playground } from "./pages/playground.js";
import { solver } from "./pages/solver.js";
import { tune } from "./pages/tune.js";
import { ignoreSecondClicks } from "./panels/double-clicks.js";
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
  #drawnAt = 0;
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
      // On a slow machine, painting the hand's every move would delay the fit that follows it.
      const isMoving = performance.now() - this.#drawnAt < UNNOTICED_MS;
      const hasNoNews = this.#app.state.shown === this.#drawn?.shown;
      if (this.#sync.isFitAwaited || (isMoving && hasNoNews && this.#sync.isPictureNear))
        this.redraw();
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
    this.#drawnAt = performance.now();
    if (state.isDark !== before?.isDark) applyTheme(root, theme);
    root.classList.toggle("projected", scene.is_projected);
    root.classList.toggle("offline", state.isOffline);
    if (state.page !== before?.page) this.#build(state.page);
    this.#whole?.update();
    for (const part of this.#dialogs) part.update();
    shrinkToFit(root);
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
