import { effect, group, h, inPlace, live, rebuilt, when } from "../dom.js";
import { Course } from "../lessons/course.js";
import { beside, story } from "../lessons/step.js";
import { liftPane } from "../lift/pane.js";
import { button } from "../panels/controls.js";
import { briefLegend } from "../panels/legend.js";
import { toolbar } from "../panels/toolbar.js";
import { Plot } from "../plot/plot.js";
import { stepInAddress } from "../sharing/address.js";

/** @type {Record<string, 1 | -1 | undefined>} */
const TURNS = { ArrowRight: 1, ArrowLeft: -1, PageDown: 1, PageUp: -1 };

/** @param {Bench} bench @param {Site} site @param {(page: string) => void} go @returns {Page} */
export function lessons(bench, site, go) {
  const course = new Course(bench);
  const plot = new Plot(bench);
  plot.ask = () => ({ wants_extra: bench.hasTimeToSpare() });
  plot.isProbeable = () => !bench.scene.hidden.includes("fit");
  const wanted = stepInAddress();
  if (wanted) course.visit(wanted);
  const listening = new AbortController();
  listenForTurns(course, listening.signal);

  /** Plotly is large, so it waits for the first step that needs it. @type {ReturnType<typeof liftPane> | undefined} */ let lifted;
  const stage = group(
    h("div", { class: "stage" }),
    when(() => course.step?.controls.includes("tools"), toolbar(plot)),
    group(
      h("div", { class: "beside" }),
      group(h("div", { class: "pane input" }), plot, briefLegend(bench, ["support"])),
      forStep(course, (step) =>
        step.has_lift ? (lifted ??= liftPane(bench, site)) : beside(bench, step),
      ),
    ),
  );
  const words = forStep(course, (step) =>
    story(bench, step, `Lesson ${step.number + 1}: ${step.lesson.title}`),
  );
  const page = group(
    h("main", { class: "page lessons" }),
    effect(() => (bench.isPlotless = !course.step)),
    when(() => course.step, group(h("div", { class: "step" }), words, stage)),
    when(() => !course.step && !bench.store.command, contents(course)),
  );
  const close = () => {
    listening.abort();
    lifted?.close();
    course.leave();
  };
  return { ...page, side: navigation(course, go), close };
}

/** A part that is built again for each step. @param {Course} course @param {(step: Course["steps"][number]) => Part} build @returns {Part} */
function forStep(course, build) {
  const element = h("div", { class: "contents-only" });
  /** @type {{step: Step, part: Part} | undefined} */ let built;
  const update = () => {
    const { step } = course;
    if (step && step !== built?.step) {
      built = { step, part: build(step) };
      if (element.firstChild !== built.part.element) element.replaceChildren(built.part.element);
    }
    built?.part.update();
  };
  return { element, update };
}

/** @param {Course} course @returns {Part} */
function contents(course) {
  const { bench } = course;
  const link = (/** @type {Step} */ { slug, title, is_challenge }) => {
    const click = inPlace(() => course.visit(slug));
    return h(
      "li",
      {},
      h(
        "a",
        { href: `lessons?step=${slug}`, class: slug === course.lastSlug ? "last" : null, click },
        is_challenge ? "Challenge" : title,
      ),
    );
  };
  return rebuilt(
    h("div", { class: "contents", tabindex: 0 }),
    () => [course.lastSlug, bench.notice],
    (_, notice) => [
      notice && h("p", { class: "sentence", "data-tone": "warning", role: "status" }, notice),
      ...bench.catalogue.lessons.map(({ title, steps }, k) =>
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

/** @param {Course} course @param {(page: string) => void} go @returns {Part} */
function navigation(course, go) {
  const open = () => {
    course.leave(true);
    go("playground");
  };
  const inStep = (/** @type {Part} */ part) => when(() => course.step, part);
  const next = button("Next", { hint: "Next (→ or Page Down)" }, () => course.turn(1));
  next.element.classList.add("solid");
  return group(
    h("div", { class: "turner outlined", role: "group", "aria-label": "Steps" }),
    inStep(
      button("Back", { hint: "Back (← or Page Up)", isEnabled: () => course.canTurn(-1) }, () =>
        course.turn(-1),
      ),
    ),
    inStep(next),
    when(
      () => !course.step,
      button("Start", { hint: "Begin, or go on from where you were (→)" }, () => course.turn(1)),
    ),
    live(h("span", { class: "muted", "data-testid": "place" }), () => {
      const { step } = course;
      return step
        ? `${step.place + 1} of ${step.lesson.steps.length}`
        : "Arrow keys or a clicker turn the steps. Your own points are kept.";
    }),
    inStep(
      button("Reset", { hint: "Start this step again" }, () =>
        course.visit(course.bench.scene.step),
      ),
    ),
    inStep(button("Open in the playground", {}, open)),
    inStep(button("Contents", {}, () => course.leave())),
  );
}

/** Arrows belong to a slider or the plot only for someone who reached it with Tab. @param {Course} course @param {AbortSignal} signal */
function listenForTurns(course, signal) {
  let isTabbing = false;
  addEventListener("pointerdown", () => (isTabbing = false), { capture: true, signal });
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    isTabbing ||= event.key === "Tab";
    const [way, target] = [TURNS[event.key], /** @type {Element} */ (event.target)];
    const owners = `input[type=text], textarea${isTabbing ? ", select, input, .plot" : ""}`;
    const isTaken =
      target.closest("dialog") || (event.key.startsWith("Arrow") && target.closest(owners));
    if (!way || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    course.turn(way);
  };
  addEventListener("keydown", onKey, { capture: true, signal });
}
