// An exhibit's blocks, as `explain/blocks.py` declares them.

import { changeSettings, setPanels } from "../client/actions.js";
import { isStale } from "../client/state.js";
import { h, math } from "../dom.js";
import { chartImage, smallImage } from "../draw/chart.js";
import { classSwatch } from "../draw/swatches.js";
import { exportable } from "../export/sources.js";
import { copyButton } from "./copy.js";

/** @typedef {Py.Display["blocks"][number]} Block */
/** @typedef {{chartWidth: number, chartTallness: number}} Room */
/** @type {Room} */ const USUAL_ROOM = { chartWidth: 290, chartTallness: 0.75 };

/** How much ink a cell of this shade has, and whether its text must then be light. @param {number} shade */
export function shadingOf(shade) {
  const isDark = shade > 0.55;
  return { percent: Math.round(isDark ? 45 + 40 * shade : 65 * shade), isDark };
}

/** @param {App} app @param {Py.Cell | string} given @param {"td" | "col" | "row"} role */
function cell(app, given, role) {
  const { text, shade, label, change, hint, is_strong, is_chosen } =
    typeof given === "string" ? /** @type {Py.Cell} */ ({ text: given }) : given;
  const content = [typeof label !== "number" ? "" : classSwatch(app.theme, label), text];
  const { percent, isDark } = shadingOf(shade ?? 0);
  const attributes = {
    scope: role === "td" ? null : role,
    title: hint,
    class:
      [is_strong && "strong", isDark && "dark", change && "choice"].filter(Boolean).join(" ") ||
      null,
    style: shade ? `--shade: ${percent}%` : null,
  };
  const click = () => change && app.dispatch(changeSettings(change));
  const inner = change
    ? [
        h(
          "button",
          { type: "button", "aria-label": hint, "aria-pressed": Boolean(is_chosen), click },
          ...content,
        ),
      ]
    : content;
  return h(role === "td" || !(text || hint) ? "td" : "th", attributes, ...inner);
}

/** @param {App} app @param {Py.Thumbnail} thumbnail */
function thumbnail(app, { title, caption, strokes, change, is_chosen }) {
  const parts = [
    h("strong", {}, title),
    smallImage(strokes, app.theme),
    h("span", { class: "muted" }, caption),
  ];
  if (!change) return h("div", { class: "thumbnail" }, ...parts);
  return h(
    "button",
    {
      type: "button",
      class: "thumbnail",
      "aria-pressed": is_chosen,
      click: () => app.dispatch(changeSettings(change)),
    },
    ...parts,
  );
}

/** @param {App} app @param {Block} block @param {Room} room @returns {Element} */
function element(app, block, room) {
  switch (block.kind) {
    case "words":
      return h(
        "p",
        { class: "sentence", "data-tone": block.is_warning ? "warning" : "plain" },
        block.text,
      );
    case "maths":
      return h("div", { class: "maths" }, ...block.pieces.map(math));
    case "grid":
      return h(
        "table",
        { class: "grid" },
        block.caption && h("caption", {}, block.caption),
        block.head.length
          ? h("thead", {}, h("tr", {}, ...block.head.map((each) => cell(app, each, "col"))))
          : "",
        h(
          "tbody",
          {},
          ...block.rows.map((row) =>
            h("tr", {}, ...row.map((each, k) => cell(app, each, k ? "td" : "row"))),
          ),
        ),
      );
    case "chart":
      return h(
        "div",
        { class: "drawing" },
        chartImage(block, app.theme, room.chartWidth, room.chartTallness),
      );
    case "gallery":
      return h(
        "div",
        { class: "gallery", "data-count": block.thumbnails.length },
        ...block.thumbnails.map((each) => thumbnail(app, each)),
      );
    case "action":
      return h(
        "div",
        { class: "row outlined" },
        h(
          "button",
          { type: "button", click: () => app.dispatch(changeSettings(block.change)) },
          h("span", {}, block.label),
        ),
      );
    case "copy":
      return h("div", { class: "row" }, copyButton(block.label, () => block.text).element);
    case "progress":
      return progress(app, block);
  }
}

/** @param {App} app @param {Py.Progress} block */
function progress(app, { share, is_running }) {
  const click = () => app.dispatch(setPanels({ search: is_running ? "stop" : "run" }));
  return h(
    "div",
    { class: "row progress" },
    h("progress", { value: share, "aria-label": "Search" }),
    h(
      "button",
      { type: "button", class: "solid", click },
      is_running ? "Stop" : share ? "Resume" : "Search",
    ),
  );
}

/** All that a block's element depends on. A progress bar moves in place, so its button can be pressed. @param {Block} block */
function keyOf(block) {
  const kept = block.kind === "progress" ? [block.is_running, !block.share] : block;
  return JSON.stringify(kept, (_, value) => (value instanceof Float32Array ? value.join() : value));
}

/** One exhibit's blocks. While Python puts it off, the last ones stay. @param {App} app @param {string} name @returns {Part} */
export function exhibit(app, name, room = USUAL_ROOM) {
  const holder = h("div", { class: `exhibit ${name}`, "data-testid": name });
  exportable(holder, { kind: "exhibit", name });
  /** @type {{shown: Shown, theme: Theme, keys: string[]} | null} */ let last = null;
  const update = () => {
    const [{ shown }, theme] = [app.state, app.theme];
    const found = shown?.view.exhibits[name];
    const isBehind =
      found === null &&
      (last?.shown.scene.points !== app.scene.points ||
        last.shown.scene.settings !== app.scene.settings);
    holder.classList.toggle("stale", isBehind || isStale(app.state));
    if (!shown || found === null || (shown === last?.shown && theme === last.theme)) return;
    const blocks = found?.blocks ?? [];
    const keys = blocks.map(keyOf);
    const focused = [...holder.querySelectorAll("button")].indexOf(
      /** @type {HTMLButtonElement} */ (document.activeElement),
    );
    blocks.forEach((block, k) => {
      const old = holder.children[k];
      if (!old) holder.append(element(app, block, room));
      else if (keys[k] !== last?.keys[k] || theme !== last.theme)
        old.replaceWith(element(app, block, room));
      else if (block.kind === "progress")
        old.querySelector("progress")?.setAttribute("value", String(block.share));
    });
    while (holder.children.length > blocks.length) holder.lastChild?.remove();
    holder.querySelectorAll("button")[focused]?.focus();
    last = { shown, theme, keys };
  };
  return { element: holder, update };
}
