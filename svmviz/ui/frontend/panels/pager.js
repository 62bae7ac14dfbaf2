// Turning the pages of a long table.

import { group, h, live, when } from "../dom.js";
import { button } from "./controls.js";

export class Pager {
  #page = 0;

  /** @param {Bench} bench @param {() => number} count */
  constructor(bench, count) {
    this.count = count;
    this.size = bench.catalogue.limits.table_page;
    const turn = (/** @type {number} */ pages) => {
      this.reveal(this.first + pages * this.size);
      bench.refresh();
    };
    const part = when(
      () => count() > this.size,
      group(
        h("div", { class: "row spread" }),
        button(
          "Earlier rows",
          { icon: "previous", isBare: true, isEnabled: () => this.first },
          () => turn(-1),
        ),
        live(
          h("span", { class: "muted" }),
          () => `${this.first + 1} to ${Math.min(this.first + this.size, count())} of ${count()}`,
        ),
        button(
          "Later rows",
          { icon: "next", isBare: true, isEnabled: () => this.first + this.size < count() },
          () => turn(1),
        ),
      ),
    );
    this.element = part.element;
    this.update = part.update;
  }

  /** The first row of the page. */
  get first() {
    return this.size * Math.max(0, Math.min(this.#page, Math.ceil(this.count() / this.size) - 1));
  }

  /** @param {number} row */
  reveal(row) {
    this.#page = Math.floor(row / this.size);
  }
}
