// The address bar, and what this tab remembers across a reload.

const KEPT = "svmviz.kept";
// Browsers refuse more than about three changes of address a second.
const GAP_MS = 350;
// Streamlit Community Cloud shows the app from this path, in a frame of the same origin.
const CLOUD_PATH = "/~/+";

function outermost() {
  return location.pathname.startsWith(CLOUD_PATH) && frameElement ? parent : window;
}

export function linkInAddress() {
  return new URLSearchParams(outermost().location.search).get("s");
}

export function stepInAddress() {
  return new URLSearchParams(outermost().location.search).get("step");
}

export function isReload() {
  const [entry] = outermost().performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (entry)?.type === "reload";
}

/** This page's address, ready for a link's text. @param {string | null} server One that others can reach. */
export function linkPrefix(server) {
  const path = location.pathname.replace(CLOUD_PATH, "");
  return `${new URL(path, server ?? location.origin)}?s=`;
}

export class Address {
  /** @type {string | null} */ #link = linkInAddress();
  #timer = 0;

  /** Replaces the history's last entry; null takes the Scene out of the address. @param {string | null} link */
  follow(link = this.#link) {
    this.#link = link;
    if (this.#timer || link === linkInAddress()) return;
    const { location, history } = outermost();
    const url = new URL(location.href);
    url.searchParams.delete("step");
    if (link) url.searchParams.set("s", link);
    else url.searchParams.delete("s");
    history.replaceState(history.state, "", url);
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.follow();
    }, GAP_MS);
  }
}

/** `link` is what the address held at the time. @typedef {{scene: Scene, aside: Scene | null, link: string | null}} Kept */

/** @param {Bench} bench @returns {boolean} False if storage is switched off or full. */
export function keep({ scene, aside }) {
  try {
    sessionStorage.setItem(KEPT, JSON.stringify({ scene, aside, link: linkInAddress() }));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Kept | null} */
export function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
  } catch {
    return null;
  }
}
