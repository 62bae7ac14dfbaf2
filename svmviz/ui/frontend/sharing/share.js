// The Share dialog.

import { Refusal } from "../client/sync.js";
import { h, svg } from "../dom.js";
import { copyButton } from "../panels/copy.js";
import { openDialog } from "../panels/dialog.js";
import { saveScene } from "./export.js";

/** @param {string} text */
const caution = (text) => h("p", { class: "sentence", "data-tone": "warning" }, text);

/** @param {App} app */
export function share(app) {
  openDialog(app, "Share", (dialog, signal) => {
    const save = h(
      "button",
      { type: "button", click: () => saveScene(app) },
      "Download the Scene's file",
    );
    const column = h("div", { class: "stack" }, h("div", { class: "row outlined" }, save));
    const content = h("div", { class: "share" }, column);
    const prefix = app.host.linkPrefix(app.state.page, app.catalogue.address);
    app.perform({ type: "Share", prefix }, { signal }).then(
      (shared) => {
        column.prepend(...offers(app, shared));
        if (shared.qr) content.prepend(qrCode(shared.qr));
        dialog.classList.toggle("wide", Boolean(shared.qr));
      },
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        const offline =
          "A link needs the server, which cannot be reached. The Scene's file does not.";
        column.prepend(caution(app.state.isOffline ? offline : error.message));
      },
    );
    return content;
  });
}

/** The link and its embed snippet, after what the user should know of them. @param {App} app @param {Py.Shared} shared */
function offers(app, { address, qr }) {
  const { source, pinned } = app.scene;
  const words = [];
  if (!address)
    words.push(caution("This Scene has too many points for a link. Send its file instead."));
  else if (!qr)
    words.push(
      h(
        "p",
        {},
        "This link is too long for a QR code that can be scanned. Send the link, or the Scene's file.",
      ),
    );
  if (address && (source.is_private || pinned?.source.is_private)) {
    words.push(
      caution("This link contains the data from your file. Anyone who has the link can read it."),
    );
  }
  if (address && /^(localhost|127\.|\[::1\])/.test(new URL(address).host)) {
    words.push(
      h(
        "p",
        { class: "muted" },
        "This address opens only on this computer. For a class, start with svmviz --classroom, or use a hosted copy.",
      ),
    );
  }
  const embed = `<iframe src="${address}&amp;embed=true" title="svmviz" width="100%" height="600" style="border: 0"></iframe>`;
  /** @type {(name: string, text: string) => HTMLElement} */
  const field = (name, text) => {
    const box = h("input", {
      type: "text",
      readonly: "",
      value: text,
      "aria-label": name,
      focus: () => box.select(),
    });
    return h(
      "div",
      { class: "stack" },
      h("h3", {}, name),
      h("div", { class: "row field" }, box, copyButton("Copy", () => text).element),
    );
  };
  return address ? [...words, field("Link", address), field("Embed in a page", embed)] : words;
}

/** Always dark on white, with the quiet border that scanners need. @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 8;
  const d = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      (run) => `M${run.index + 4} ${y + 4}h${run[0].length}v1h${-run[0].length}z`,
    ),
  );
  const attributes = {
    viewBox: `0 0 ${side} ${side}`,
    role: "img",
    "aria-label": "QR code of the link",
    "shape-rendering": "crispEdges",
  };
  return svg(
    "svg",
    attributes,
    svg("rect", { width: side, height: side, fill: "#fff" }),
    svg("path", { d: d.join(""), fill: "#000" }),
  );
}
