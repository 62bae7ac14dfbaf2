"""Nothing is cut off, out of reach or overlapping, on any page or step, at any usual size."""

from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from scripts.browser import PHONE
from svmviz.lessons.course import STEPS
from svmviz.scene.commands import Load
from svmviz.scene.saving import to_link
from svmviz.scene.scene import Scene
from svmviz.views.pages import PAGES
from tests.app.helpers import page_view

AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
SCREENS = [(1024, 768), (1280, 720), (1920, 1080)]
LAYOUTS = [
    (PHONE["width"], PHONE["height"], False),
    *((*screen, False) for screen in SCREENS),
    *((*screen, True) for screen in reversed(SCREENS)),
]
NOTE = "\n".join(
    f"{number}. Before you move anything, say which points will be support vectors, and why."
    for number in range(1, 6)
)
# The buttons that change what a page's panel holds.
TABS = {
    "playground": ["Table", "Explore", "Fit"],
    "compare": ["Each α", "Code"],
    "multiclass": ["Strategies side by side"],
    "tune": ["This fit's scores"],
}


def longest_formula():
    """Six terms and two scalings, beside a pin, under a long note."""
    settings = {"kernel": "poly", "degree": 2, "poly_gamma": 0.37, "C": 0.0012}
    scene = Load("breast_cancer", settings).apply(Scene())
    scene = scene.only(np.arange(0, len(scene.points), 19))
    return replace(scene, pinned=scene, title="Week 3: the widest street", note=NOTE)


SCENES = {
    "longest formula": longest_formula,
    "ten classes": lambda: Load("ten_classes", {"kernel": "poly"}).apply(Scene()),
    "long names": lambda: Load("iris", {"kernel": "linear", "is_hard": True}).apply(Scene()),
}


def faults_now(visitor):
    return visitor.page.evaluate(
        f"""async () => {{
          await document.fonts.ready;
          for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
          {AUDIT}
          return audit();
        }}"""
    )


def faults_in_each_layout(visitor, place):
    """It goes through the layouts from whichever end the tab is at."""
    page, faults = visitor.page, []
    is_projected = page.locator(".projected").count() == 1
    for width, height, projects in LAYOUTS[::-1] if is_projected else LAYOUTS:
        page.set_viewport_size({"width": width, "height": height})
        if projects != is_projected:
            page.keyboard.press("p")
            is_projected = projects
        layout = f"{width}×{height}{', projected' if projects else ''}"
        faults += [f"{place} at {layout}: {fault}" for fault in faults_now(visitor)]
    return faults


def activate(visitor, control):
    """Projector mode hides some of the controls that lead elsewhere."""
    control.dispatch_event("click")
    visitor.settle()


@pytest.mark.parametrize("name", SCENES)
def test_every_page_fits_every_screen(visit, name):
    visitor, faults = visit(f"?s={to_link(SCENES[name]())}"), []
    for page in ["playground", "multiclass"] if name == "long names" else PAGES:
        activate(visitor, visitor.page.locator("nav a", has_text=PAGES[page].title))
        if page == "solver":
            lengths = [
                len(still.sentence) for still in page_view(page, SCENES[name]()).replay.stills
            ]
            visitor.page.get_by_role("slider", name="Step").fill(str(np.argmax(lengths)))
        faults += faults_in_each_layout(visitor, page)
        for tab in TABS.get(page, []):
            activate(visitor, visitor.page.get_by_label(tab, exact=True))
            faults += faults_in_each_layout(visitor, f"{page}, {tab}")
    assert not faults, "\n".join(faults)


def test_the_welcome_fits_every_screen(visit):
    assert faults_in_each_layout(visit(is_first_visit=True), "the welcome") == []


def test_a_clicker_walks_every_step_and_each_fits_every_screen(visit):
    visitor, faults = visit("lessons"), []
    for slug, step in STEPS.items():
        visitor.keys("PageDown")
        if step.question:
            assert not visitor.text("answer")
            visitor.keys("PageDown")
            assert visitor.text("answer")
        heading = visitor.page.locator(".story h2").inner_text().removeprefix("Challenge: ")
        assert heading.lower() == step.title.lower()
        assert visitor.page.get_by_test_id("maths").locator(".math").count() == len(step.maths)
        assert len(visitor.text("text")) > 50
        faults += faults_in_each_layout(visitor, slug)
    assert not faults, "\n".join(faults)
    visitor.keys("PageDown")
    expect(visitor.page.get_by_role("link", name="Place a threshold")).to_be_visible()


def test_the_audit_catches_each_kind_of_fault(visitor):
    damage = {
        ".sentence {width: 5em; overflow: hidden; white-space: nowrap}": "clipped: p",
        ".strip {height: 1em !important}": "clipped: math",
        ".sidebar select {width: 3em !important}": "clipped: select",
        ".top-bar::after {content: ''; position: fixed; inset: 0 0 90%}": "out of reach: a",
        ".readouts dd {margin-top: -1em !important}": "overlap: dd",
        "[aria-label=Share] {position: fixed; right: 0; bottom: 0}": "under the badges: button",
        ".readouts dt {font-size: 8px !important}": "too small: dt",
        "[type=range] {width: 58px !important}": "too small: input",
        ".toolbar > * {width: 100%}": "crowded: div",
        ".sentence {translate: 0 100vh}": "out of sight: p",
    }
    assert faults_now(visitor) == []
    for rule, fault in damage.items():
        sheet = visitor.page.add_style_tag(content=rule)
        assert any(found.startswith(fault) for found in faults_now(visitor)), rule
        sheet.evaluate("(sheet) => sheet.remove()")
    visitor.page.set_viewport_size(PHONE)
    visitor.page.add_style_tag(content=".plot {position: relative !important; top: 0 !important}")
    assert any(found.endswith("while its controls are used") for found in faults_now(visitor))


def test_the_plot_keeps_its_place_while_the_words_under_it_change(visitor):
    for size in ({"width": 1024, "height": 768}, PHONE):
        visitor.page.set_viewport_size(size)
        visitor.settle()
        boxes = []
        for change in ("Poly", "Linear", "Clear", "Undo"):
            activate(visitor, visitor.button(change))
            boxes.append(visitor.plot.bounding_box())
        assert boxes == boxes[:1] * 4


def test_a_bad_value_gets_its_message_at_its_box(visit):
    visitor = visit(viewport=PHONE)
    visitor.press("Table")
    message = visitor.page.get_by_role("alert")
    for label in ("C, exact value", "x₂ of row 3", "New x₁"):
        visitor.type(label, "ten")
        expect(message).to_contain_text("“ten” is not")
        expect(message).to_be_in_viewport(ratio=1)
        said = message.bounding_box()
        box = visitor.page.get_by_label(label, exact=True).bounding_box()
        assert abs(said["y"] - box["y"]) < max(said["height"], box["height"]) + 10
    visitor.set("C", 2)
    expect(message).to_have_count(0)
