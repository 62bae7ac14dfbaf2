// Turning the pages of a long table.

import { setPanels } from "../client/actions.js";
import { firstRow } from "../client/queries.js";
import { group, h, live, when } from "../dom.js";
import { button } from "./controls.js";

/** @param {App} app @param {() => number} count @returns {Part} */
export function pager(app, count) {
  const size = app.catalogue.limits.table_page;
  const first = () => firstRow(app.state, count());
  /** @type {(label: string, icon: string, pages: number, isEnabled: () => unknown) => Part} */
  const turner = (label, icon, pages, isEnabled) =>
    button(label, { icon, isBare: true, repeats: true, isEnabled }, () =>
      app.dispatch(setPanels({ tableRow: first() + pages * size })),
    );
  return when(
    () => count() > size,
    group(
      h("div", { class: "row spread" }),
      turner("Earlier rows", "previous", -1, first),
      live(
        h("span", { class: "muted" }),
        () => `${first() + 1} to ${Math.min(first() + size, count())} of ${count()}`,
      ),
      turner("Later rows", "next", 1, () => first() + size < count()),
    ),
  );
}
