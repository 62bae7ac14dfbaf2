// The address bar. Each entry of the browser's history names a place, and never holds points.

import { PAGE_NAMES } from "../../generated/constants.js";
import { FRAME_PATH, outermostWindow } from "./internals.js";
import { keepPlace, recallPlace } from "./storage.js";

// Browsers refuse more than about three changes of address a second.
const GAP_MS = 350;

/** @typedef {import("../../client/places.js").Place} Place */

/** @param {PageName} page @param {string} base */
function addressOf(page, base) {
  return new URL(page === "playground" ? "./" : page, base);
}

/** A link that is copied, or opened in a new tab, leads to the outer page. @param {Event} event */
function pointOutOfFrame({ target }) {
  const link = /** @type {Element} */ (target).closest("a");
  if (link?.pathname.startsWith(FRAME_PATH)) link.pathname = link.pathname.slice(FRAME_PATH.length);
}

export class AddressBar {
  #window = outermostWindow();
  /** @type {Parameters<Host["writeAddress"]> | null} */ #waiting = null;
  #timer = 0;

  /** @returns {Place | null} */
  get #place() {
    return this.#window.history.state?.svmviz ?? null;
  }

  get #isReload() {
    const [entry] = this.#window.performance.getEntriesByType("navigation");
    return /** @type {PerformanceNavigationTiming | undefined} */ (entry)?.type === "reload";
  }

  get isEmbedded() {
    return new URL(this.#window.location.href).searchParams.get("embed")?.toLowerCase() === "true";
  }

  /** @type {Host["readAddress"]} */
  read() {
    const { pathname, searchParams } = new URL(this.#window.location.href);
    const page = /** @type {PageName | undefined} */ (
      PAGE_NAMES.find((name) => pathname.endsWith(`/${name}`))
    );
    return {
      page: page ?? "playground",
      link: searchParams.get("s"),
      step: searchParams.get("step"),
      // Chromium drops an entry's state if its address changes while a reload is starting.
      place: this.#place ?? (this.#isReload ? recallPlace() : null),
    };
  }

  /** Another page gets an entry of its own; anything else replaces the present one. @type {Host["writeAddress"]} */
  write(place, title, link) {
    const [before, { location, history, document }] = [this.#place, this.#window];
    keepPlace(place);
    if (document.title !== title) document.title = title;
    const url = addressOf(place.page, location.href);
    url.search = location.search;
    url.searchParams.delete("step");
    if (link) url.searchParams.set("s", link);
    else url.searchParams.delete("s");
    const isSamePlace = JSON.stringify(place) === JSON.stringify(before);
    this.#waiting = isSamePlace && this.#timer ? [place, title, link] : null;
    if (this.#waiting || (isSamePlace && url.href === location.href)) return;
    const method = before && before.page !== place.page ? "pushState" : "replaceState";
    History.prototype[method].call(history, { ...history.state, svmviz: place }, "", url);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      if (this.#waiting) this.write(...this.#waiting);
    }, GAP_MS);
  }

  /** @type {Host["linkPrefix"]} */
  linkPrefix(page, server) {
    const { pathname, origin } = this.#window.location;
    return `${addressOf(page, new URL(pathname, server ?? origin).href)}?s=`;
  }

  /** @param {(place: Place) => void} onPlace */
  listen(onPlace) {
    const hear = () => {
      this.#waiting = null;
      if (this.#place) onPlace(this.#place);
      // An entry that is not ours is read like any new address.
      else {
        keepPlace(null);
        this.#window.location.reload();
      }
    };
    this.#window.addEventListener("popstate", hear, { capture: true });
    if (this.#window !== window) addEventListener("pointerdown", pointOutOfFrame);
  }
}
