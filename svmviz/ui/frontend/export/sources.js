// How a part of the screen tells Export that it shows a figure. Pages need keep no list.

/**
 * @typedef {import("../panels/legend.js").Entry} Entry
 * @typedef {{kind: "plot", plot: import("../plot/plot.js").Plot}
 *   | {kind: "comparison", key(): Entry[]}
 *   | {kind: "replay", player: import("../replay/player.js").Player}
 *   | {kind: "chart", title: string, chartAt(still: Py.Still, width: number): import("../draw/chart.js").Chart | string}
 *   | {kind: "exhibit", name: string}
 *   | {kind: "lift", pane: {view(): Py.Lifted | null, pause(): void,
 *      drawing(size: Size, progress?: number): Promise<Item[]>}}} Source
 */

/** @type {WeakMap<Element, Source>} */
const sources = new WeakMap();

/** Offer a figure for as long as its element is on the page. @param {HTMLElement} element @param {Source} source */
export function exportable(element, source) {
  element.dataset.exportable = source.kind;
  sources.set(element, source);
}

/** In the page's order. A replay has nothing of its own to see. @param {HTMLElement} root */
export function sourcesOnScreen(root) {
  return [...root.querySelectorAll("[data-exportable]")].flatMap((element) => {
    const source = sources.get(element);
    return source && (source.kind === "replay" || !element.closest("[hidden]"))
      ? [{ ...source, element }]
      : [];
  });
}
