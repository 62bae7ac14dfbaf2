// In a frame of another page, one bar takes the place of the top bar and the sidebar.

import { changeSettings, undo } from "../client/actions.js";
import { viewOf, workspaceOf } from "../client/state.js";
import { Refusal } from "../client/sync.js";
import { group, h, when } from "../dom.js";
import logo from "../icon.svg";
import { button, dropdown, setting } from "../panels/controls.js";
import { briefLegend } from "../panels/legend.js";

/** @param {App} app @returns {Part} */
export function embedBar(app) {
  // What came before may be another frame's, since the frames of one tab share its storage.
  const versions = () => workspaceOf(app.state).history.past.length;
  const atFirst = versions();
  const isEnabled = () => versions() > atFirst;
  return group(
    h("footer", { class: "embed-bar" }),
    // The playground's own legend is in the panel, which an embed leaves out.
    when(
      () => app.state.page === "playground" && !app.scene.is_projected,
      briefLegend(app, ["support"]),
    ),
    // A lesson's step has its own controls.
    ...(app.state.page === "lessons" ? [] : modelControls(app)),
    group(
      h("div", { class: "row way-out" }),
      button("Undo", { icon: "undo", isBare: true, isEnabled }, () => app.dispatch(undo)),
      linkToApp(app),
    ),
  );
}

/** The kernel and the sliders that matter most. @param {App} app @returns {Part[]} */
function modelControls(app) {
  const { label, options } = app.catalogue.controls.kernel;
  const parameters = app.catalogue.kernel_settings
    .filter(({ parameter }) => parameter !== "coef0")
    .map(({ name }) => /** @type {SettingName} */ (name));
  const kernel = dropdown(
    label,
    () => options ?? [],
    () => app.scene.settings.kernel,
    (name) => app.dispatch(changeSettings({ kernel: /** @type {Py.Settings["kernel"]} */ (name) })),
  );
  // An explicit map sets the kernel. A moving hand goes without the view that says so.
  let hasExplicitMap = false;
  const isKernelFree = () => {
    const lifted = viewOf(app.state, "lift")?.lifted;
    if (lifted) hasExplicitMap = lifted.formulas.length > 0;
    return !hasExplicitMap;
  };
  return [
    when(
      isKernelFree,
      group(
        h("div", { class: "kernel-controls" }),
        kernel,
        ...parameters.map((name) => setting(app, name)),
      ),
    ),
    .../** @type {const} */ (["C", "nu", "epsilon"]).map((name) => setting(app, name)),
  ];
}

/** It carries the Scene as it is now or, if that has no link, the last one that had. @param {App} app @returns {Part} */
function linkToApp(app) {
  const prefix = app.host.linkPrefix(app.state.page, null);
  const element = h(
    "a",
    { href: prefix + (app.host.readAddress().link ?? ""), target: "_blank", rel: "noopener" },
    h("img", { src: logo, alt: "" }),
    "Open in svmviz",
  );
  /** @type {AppState["link"]} */ let known = null;
  const update = () => {
    const { link } = app.state;
    if (!link || link === known) return;
    known = link;
    if (link.text) element.href = prefix + link.text;
    // Points from a file get a link only on request, and whoever embedded these has made one.
    else
      app.perform({ type: "Share", prefix }).then(
        ({ address }) => address && (element.href = address),
        (error) => error instanceof Refusal || reportError(error),
      );
  };
  return { element, update };
}
