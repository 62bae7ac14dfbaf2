"""Every control at its limits, and every button double-clicked."""

import re
import time

import pytest
from playwright.sync_api import expect

from svmviz.scene.saving import to_link
from svmviz.views.catalogue import catalogue
from tests.app.helpers import preset

CATALOGUE = catalogue()
CONTROLS = CATALOGUE.controls
NUMBERS = [name for name, control in CONTROLS.items() if control.range]
MODELS = [model for model, _ in CONTROLS["model"].options]
# These have no condition, and are on no page's sidebar.
ON_TUNE = ["folds"]
STEP_WITH = {
    name: step.slug
    for lesson in CATALOGUE.lessons
    for step in lesson.steps
    for name in step.controls
    if name in ("ridge_penalty", "missing_share")
}
UNFOLD = "document.querySelectorAll('.svmviz details').forEach((each) => (each.open = true))"


def condition_for(name, model):
    """What the other settings must be for this control to show, or None if it never does."""
    conditions = CONTROLS[name].when or [{}]
    return next((each for each in conditions if model in each.get("model", [model])), None)


def select(visitor, name, value):
    control = CONTROLS[name]
    if not control.options:
        visitor.page.get_by_role("checkbox", name=control.label, exact=True).set_checked(value)
    elif control.is_list:
        visitor.choose(control.label, dict(control.options)[value])
    else:
        visitor.press(dict(control.options)[value])


def assert_answered(visitor, box, value):
    assert float(box.input_value()) == value
    assert visitor.errors == []
    assert visitor.page.locator(".svmviz .failed, .svmviz.offline").count() == 0
    assert not re.search(r"\b(NaN|nan|undefined|must be a)\b|went wrong", words_of(visitor))


def words_of(visitor):
    return visitor.page.locator(".svmviz main").inner_text()


def try_limits(visitor, name, reloads):
    control = CONTROLS[name]
    box = visitor.page.get_by_role("textbox", name=f"{control.label}, exact value", exact=True)
    visitor.page.evaluate(UNFOLD)
    usual = box.input_value()
    for limit in control.range:
        visitor.set(control.label, int(limit) if control.is_whole else limit)
        assert_answered(visitor, box, limit)
        if reloads:
            visitor.reload()
            visitor.page.evaluate(UNFOLD)
            assert_answered(visitor, box, limit)
    visitor.set(control.label, usual)


@pytest.mark.parametrize("model", MODELS)
def test_each_number_can_be_its_lowest_and_its_highest(visitor, model):
    visitor.choose("Example", "Blobs")
    visitor.page.evaluate(UNFOLD)
    visitor.set(CONTROLS["size"].label, 20)
    select(visitor, "model", model)
    for name in NUMBERS:
        condition = condition_for(name, model)
        if condition is None or name in STEP_WITH or name in ON_TUNE:
            continue
        for other, values in ({"kernel": ["rbf"]} | condition).items():
            if other != "model":
                select(visitor, other, values[0])
        # A reload is slow, so each control has its two under one model.
        shown_for = [each for each in MODELS if condition_for(name, each) is not None]
        try_limits(visitor, name, model == shown_for[NUMBERS.index(name) % len(shown_for)])
    if CATALOGUE.families[model] == "classes":
        visitor.go("Tune")
        for name in ON_TUNE:
            try_limits(visitor, name, model == MODELS[0])


@pytest.mark.parametrize("name", STEP_WITH)
def test_a_lessons_own_number_can_be_its_lowest_and_its_highest(visit, name):
    try_limits(visit(f"lessons?step={STEP_WITH[name]}"), name, reloads=True)


# Counts what a double click must not do twice. The undo history's clock ticks once for each step.
TALLY = """() => {
  if (!window.tally) {
    window.tally = {dialogs: 0, downloads: 0};
    const count = (owner, method, name) => {
      const original = owner[method];
      owner[method] = function () {
        tally[name]++;
        return original.call(this);
      };
    };
    count(HTMLDialogElement.prototype, "showModal", "dialogs");
    count(HTMLAnchorElement.prototype, "click", "downloads");
  }
  dispatchEvent(new Event("pagehide"));
  const [heads] = JSON.parse(sessionStorage.getItem("svmviz.work"));
  const points = Number(document.querySelector("[data-testid=plot]")?.dataset.points ?? 0);
  return {...tally, points, steps: heads[0].clock + heads[1].clock};
}"""
# The last in the page goes first, so that a tab's contents come before the tab that hides them.
# Buttons whose names differ only in their numbers count as one.
NEXT_BUTTON = """([scope, done]) => {
  const page = document.querySelector(".svmviz").dataset.page;
  const keyOf = (button) => [
    button.closest("dialog")?.ariaLabel ?? (button.closest(".sidebar, .toolbar") ? "" : page),
    (button.ariaLabel ?? button.textContent).replace(/[-−\\d.,e%]*\\d[\\d.,%]*/g, "#"),
  ].join(": ");
  const button = [...document.querySelectorAll(`${scope} button:enabled`)]
    .findLast((each) => each.checkVisibility() && !done.includes(keyOf(each)));
  if (!button) return null;
  button.scrollIntoView({block: "nearest", inline: "nearest"});
  const {x, y, width, height} = button.getBoundingClientRect();
  const repeats = button.hasAttribute("data-repeats");
  return {key: keyOf(button), x: x + width / 2, y: y + height / 2, repeats};
}"""


class DoubleClicker:
    def __init__(self, visitor, done):
        self.visitor, self.page, self.done = visitor, visitor.page, done
        self.devtools = self.page.context.new_cdp_session(self.page)

    def try_buttons(self, scope, prepare):
        """Double-click each new button. `prepare` restores what the last one took away."""
        while True:
            prepare()
            button = self.page.evaluate(NEXT_BUTTON, [scope, self.done])
            if not button:
                return
            self.done.append(button["key"])
            self.check(button)
            if scope != "dialog" and self.page.get_by_role("dialog").count():
                self.try_buttons("dialog", lambda opener=button: self.reopen(opener))
                self.visitor.keys("Escape")

    def reopen(self, opener):
        if not self.page.get_by_role("dialog").count():
            self.visitor.click((opener["x"], opener["y"]))
        pasted = self.page.get_by_label("Pasted table")
        if pasted.count() and not pasted.input_value():
            pasted.fill(
                "a,b,class\n" + "".join(f"{k},{k * k % 7}.5,{'xy'[k % 2]}\n" for k in range(12))
            )
            expect(self.visitor.button("Use this data")).to_be_enabled(timeout=30_000)

    def check(self, button):
        before = self.page.evaluate(TALLY)
        double_click(self.visitor, (button["x"], button["y"]), self.devtools)
        after = self.page.evaluate(TALLY)
        change = {name: after[name] - before[name] for name in after}
        assert change["points"] != 1, button
        assert change["dialogs"] + change["downloads"] <= 1, button
        assert change["steps"] <= 1 + button["repeats"], button
        if change["points"] and change["steps"]:
            self.visitor.keys("Control+z")


def double_click(visitor, pixel, devtools):
    """The page catches up between the clicks, which are 150 ms apart however long that takes."""
    start = time.time()
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": pixel[0], "y": pixel[1], "button": "left"}
            timing = {"clickCount": count, "timestamp": start + 0.15 * (count - 1)}
            devtools.send("Input.dispatchMouseEvent", event | timing)
        visitor.settle()


def test_a_second_click_does_not_move_a_slider_that_the_first_uncovered(visitor):
    visitor.choose("Example", "Moons")
    slider = visitor.page.get_by_role("slider", name="C", exact=True)
    before, box = slider.input_value(), slider.bounding_box()
    visitor.press("Keys and gestures")
    pixel = box["x"] + 0.9 * box["width"], box["y"] + box["height"] / 2
    double_click(visitor, pixel, visitor.page.context.new_cdp_session(visitor.page))
    assert (visitor.page.get_by_role("dialog").count(), slider.input_value()) == (0, before)


@pytest.fixture(scope="module")
def tried():
    """The buttons of the sidebar, the toolbar and the dialogs are tried on one page only."""
    return []


@pytest.mark.parametrize("page", CATALOGUE.pages)
def test_a_double_click_on_any_button_does_one_thing(visit, tried, page):
    scene = preset("pinwheel" if page == "multiclass" else "eight_points")
    visitor = visit(f"?s={to_link(scene)}", reduced_motion="reduce")

    def prepare():
        if visitor.page.locator(".svmviz.projected").count():
            visitor.keys("p")
        if not visitor.page.locator(f".svmviz[data-page={page}]").count():
            visitor.go(CATALOGUE.pages[page])
        if "lessons: Start" in tried and visitor.button("Start").is_visible():
            visitor.press("Start")
        visitor.page.evaluate(UNFOLD)

    DoubleClicker(visitor, tried).try_buttons(".svmviz", prepare)
    assert {"Export: CSV", "Open your own data: Use this data", f"{page}: Share"} <= set(tried)
    assert page != "lessons" or "lessons: Next" in tried
