// An exhibit's blocks, as `explain/blocks.py` declares them.

import { h, math } from "../dom.js";
import { chartImage, smallImage } from "../draw/chart.js";
import { copyButton } from "./copy.js";
import { classSwatch } from "./swatches.js";

/** @typedef {{chartWidth: number, chartTallness: number}} Room */
/** @type {Room} */ const USUAL_ROOM = { chartWidth: 290, chartTallness: 0.75 };

/** @param {Bench} bench @param {Cell | string} given @param {"td" | "col" | "row"} role */
function cell(bench, given, role) {
  const { text, shade, label, change, hint, is_strong, is_chosen } =
    typeof given === "string" ? /** @type {Cell} */ ({ text: given }) : given;
  const content = [label === undefined ? "" : classSwatch(bench.theme, label), text];
  const attributes = {
    scope: role === "td" ? null : role,
    title: hint,
    class:
      [is_strong && "strong", (shade ?? 0) > 0.55 && "dark", change && "choice"]
        .filter(Boolean)
        .join(" ") || null,
    style: shade ? `--shade: ${Math.round(shade > 0.55 ? 45 + 40 * shade : 65 * shade)}%` : null,
  };
  const click = () => change && bench.change(change);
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

/** @param {Bench} bench @param {Thumbnail} thumbnail */
function thumbnail(bench, { title, caption, strokes, change, is_chosen }) {
  const parts = [
    h("strong", {}, title),
    smallImage(strokes, bench.theme),
    h("span", { class: "muted" }, caption),
  ];
  if (!change) return h("div", { class: "thumbnail" }, ...parts);
  return h(
    "button",
    {
      type: "button",
      class: "thumbnail",
      "aria-pressed": is_chosen,
      click: () => bench.change(change),
    },
    ...parts,
  );
}

/** @param {Bench} bench @param {Block} block @param {Room} room @returns {Element} */
function element(bench, block, room) {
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
          ? h("thead", {}, h("tr", {}, ...block.head.map((each) => cell(bench, each, "col"))))
          : "",
        h(
          "tbody",
          {},
          ...block.rows.map((row) =>
            h("tr", {}, ...row.map((each, k) => cell(bench, each, k ? "td" : "row"))),
          ),
        ),
      );
    case "chart":
      return h(
        "div",
        { class: "drawing" },
        chartImage(block, bench.theme, room.chartWidth, room.chartTallness),
      );
    case "gallery":
      return h(
        "div",
        { class: "gallery", "data-count": block.thumbnails.length },
        ...block.thumbnails.map((each) => thumbnail(bench, each)),
      );
    case "action":
      return h(
        "div",
        { class: "row outlined" },
        h(
          "button",
          { type: "button", click: () => bench.change(block.change) },
          h("span", {}, block.label),
        ),
      );
    case "copy":
      return h(
        "div",
        { class: "row" },
        copyButton(block.label, () => block.text),
      );
    case "progress":
      return progress(bench, block);
  }
}

/** @param {Bench} bench @param {Block & {kind: "progress"}} block */
function progress(bench, { share, is_running }) {
  const click = () => bench.set({ search: is_running ? "stop" : "run" });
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

/** One exhibit's blocks. While Python puts it off, the last ones stay. @param {Bench} bench @param {string} name @returns {Part} */
export function exhibit(bench, name, room = USUAL_ROOM) {
  const holder = h("div", { class: `exhibit ${name}`, "data-testid": name });
  /** @type {{shown: Shown, theme: Theme, keys: string[]} | null} */ let last = null;
  const update = () => {
    const { shown, theme } = bench;
    const found = shown?.exhibits[name];
    const isBehind =
      found === null &&
      (last?.shown.scene.points !== bench.scene.points ||
        last.shown.scene.settings !== bench.scene.settings);
    holder.classList.toggle("stale", isBehind || Boolean(bench.busy));
    if (!shown || found === null || (shown === last?.shown && theme === last.theme)) return;
    const blocks = found?.blocks ?? [];
    const keys = blocks.map(keyOf);
    const focused = [...holder.querySelectorAll("button")].indexOf(
      /** @type {HTMLButtonElement} */ (document.activeElement),
    );
    blocks.forEach((block, k) => {
      const old = holder.children[k];
      if (!old) holder.append(element(bench, block, room));
      else if (keys[k] !== last?.keys[k] || theme !== last.theme)
        old.replaceWith(element(bench, block, room));
      else if (block.kind === "progress")
        old.querySelector("progress")?.setAttribute("value", String(block.share));
    });
    while (holder.children.length > blocks.length) holder.lastChild?.remove();
    holder.querySelectorAll("button")[focused]?.focus();
    last = { shown, theme, keys };
  };
  return { element: holder, update };
}
