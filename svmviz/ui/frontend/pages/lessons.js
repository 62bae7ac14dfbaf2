import { undo } from "../client/actions.js";
import { goTo, openScene, stepOf, stepsOf, turn, visit } from "../client/places.js";
import { waitOf } from "../client/state.js";
import { group, h, inPlace, live, rebuilt, when } from "../dom.js";
import { beside, story } from "../lessons/step.js";
import { pointMark } from "../lift/mark.js";
import { liftPane } from "../lift/pane.js";
import { caption } from "../panels/caption.js";
import { button } from "../panels/controls.js";
import { briefLegend } from "../panels/legend.js";
import { plotPane } from "../panels/plot-pane.js";
import { toolbar } from "../panels/toolbar.js";

/** @type {Record<string, 1 | -1 | undefined>} */
const TURNS = { ArrowRight: 1, ArrowLeft: -1, PageDown: 1, PageUp: -1 };

/** @param {App} app @returns {Page} */
export function lessons(app) {
  const step = () => stepOf(app.state);
  const mark = pointMark(app);
  const plot = plotPane(app, () => ({
    ...mark(),
    isProbeable: !app.scene.hidden.includes("fit"),
    allowsScrolling: true,
  }));
  const listening = new AbortController();
  listenForTurns(app, listening.signal);

  /** One for all the steps that have it. @type {ReturnType<typeof liftPane> | undefined} */ let lifted;
  const stage = group(
    h("div", { class: "stage" }),
    caption(app),
    when(() => step()?.controls.includes("tools"), toolbar(app, plot)),
    group(
      h("div", { class: "beside" }),
      group(h("div", { class: "pane input" }), plot, briefLegend(app, ["support"])),
      forStep(app, (each) => (each.has_lift ? (lifted ??= liftPane(app)) : beside(app, each))),
    ),
  );
  const words = forStep(app, (each) => {
    const { number, lesson } = lessonOf(app, each);
    // On a phone the page scrolls, and the new words are at its top.
    app.root.scrollTop = 0;
    return story(app, each, `Lesson ${number + 1}: ${lesson.title}`);
  });
  const page = group(
    h("main", { class: "page lessons" }),
    when(step, group(h("div", { class: "step" }), words, stage)),
    when(() => !step() && (!app.state.isInStep || app.state.isOffline), contents(app)),
  );
  const close = () => {
    listening.abort();
    lifted?.close();
  };
  return { ...page, side: navigation(app), close };
}

/** @param {App} app @param {Py.StepOutline} step */
function lessonOf({ catalogue }, step) {
  const number = catalogue.lessons.findIndex(({ steps }) => steps.includes(step));
  return { number, lesson: catalogue.lessons[number] };
}

/** A part that is built again for each step. @param {App} app @param {(step: Py.StepOutline) => Part} build @returns {Part} */
function forStep(app, build) {
  const element = h("div", { class: "contents-only" });
  /** @type {{step: Py.StepOutline, part: Part} | undefined} */ let built;
  const update = () => {
    const step = stepOf(app.state);
    if (step && step !== built?.step) {
      built = { step, part: build(step) };
      if (element.firstChild !== built.part.element) element.replaceChildren(built.part.element);
    }
    built?.part.update();
  };
  return { element, update };
}

/** @param {App} app @returns {Part} */
function contents(app) {
  const lastSlug = () => app.state.lesson.history.scene.step;
  const link = (/** @type {Py.StepOutline} */ { slug, title, is_challenge }) => {
    // The step that was left is as it was left.
    const click = inPlace(() =>
      app.dispatch(slug === lastSlug() ? goTo("lessons", true) : visit(slug)),
    );
    const attributes = {
      href: `lessons?step=${slug}`,
      class: slug === lastSlug() ? "last" : null,
      click,
    };
    return h("li", {}, h("a", attributes, is_challenge ? "Challenge" : title));
  };
  return rebuilt(
    h("div", { class: "contents", tabindex: 0 }),
    () => [lastSlug(), app.state.notice || waitOf(app.state)],
    (_, notice) => [
      notice && h("p", { class: "sentence", "data-tone": "warning", role: "status" }, notice),
      ...app.catalogue.lessons.map(({ title, steps }, k) =>
        h(
          "section",
          {},
          h("h2", {}, h("span", {}, String(k + 1)), title),
          h("ol", {}, ...steps.map(link)),
        ),
      ),
    ],
  );
}

/** @param {App} app @returns {Part} */
function navigation(app) {
  const step = () => stepOf(app.state);
  const inStep = (/** @type {Part} */ part) => when(step, part);
  const next = button("Next", { hint: "Next (→ or Page Down)", repeats: true, isSolid: true }, () =>
    app.dispatch(turn(1)),
  );
  const isEnabled = () => step() !== stepsOf(app.state)[0];
  const place = () => {
    const now = step();
    if (!now) return "";
    const { steps } = lessonOf(app, now).lesson;
    return `${steps.indexOf(now) + 1} of ${steps.length}`;
  };
  const advice = "Arrow keys or a clicker turn the steps. Your own points are kept.";
  const turning = group(
    h("div", { class: "row outlined turning" }),
    inStep(
      button("Back", { hint: "Back (← or Page Up)", repeats: true, isEnabled }, () =>
        app.dispatch(turn(-1)),
      ),
    ),
    inStep(next),
    when(
      () => !step(),
      button("Start", { hint: "Begin, or go on from where you were (→)" }, () =>
        app.dispatch(turn(1)),
      ),
    ),
    inStep(live(h("span", { class: "muted", "data-testid": "place" }), place)),
    when(() => !step(), group(h("span", { class: "muted unstarted" }, advice))),
  );
  const leaving = group(
    h("div", { class: "row outlined leaving" }),
    button(
      "Undo in the lessons",
      {
        icon: "undo",
        isBare: true,
        repeats: true,
        isEnabled: () => app.state.lesson.history.past.length,
      },
      () => app.dispatch(undo),
    ),
    button("Reset", { hint: "Start this step again" }, () => app.dispatch(visit(app.scene.step))),
    button("Open in the playground", {}, () => app.dispatch(openScene("playground", app.scene))),
    button("Contents", {}, () => app.dispatch(goTo("lessons"))),
  );
  return group(
    h("div", { class: "turner", role: "group", "aria-label": "Steps" }),
    turning,
    inStep(leaving),
  );
}

/** Arrows belong to a slider or the plot only for someone who reached it with Tab. @param {App} app @param {AbortSignal} signal */
function listenForTurns(app, signal) {
  let isTabbing = false;
  app.root.addEventListener("pointerdown", () => (isTabbing = false), { capture: true, signal });
  /** @param {Event} event */
  const onKey = (event) => {
    if (!(event instanceof KeyboardEvent)) return;
    isTabbing ||= event.key === "Tab";
    const [way, target] = [TURNS[event.key], /** @type {Element} */ (event.target)];
    const owners = `input[type=text], textarea${isTabbing ? ", select, input, .plot" : ""}`;
    const isTaken =
      target.closest("dialog") || (event.key.startsWith("Arrow") && target.closest(owners));
    if (!way || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    app.dispatch(turn(way));
  };
  app.host.keyTarget.addEventListener("keydown", onKey, { capture: true, signal });
}
