"""A short tour in Firefox and WebKit."""

from urllib.parse import urlsplit

import pytest

from scripts import webdriver
from scripts.relay import Relay
from svmviz.scene.saving import to_link
from svmviz.views.pages import PAGES
from tests.app.helpers import preset

PLOT = "[data-testid=plot]"
RECORD_ERRORS = """void (window.errors = [], ["error", "unhandledrejection"].forEach((type) =>
  addEventListener(type, (event) => errors.push(String(event.message ?? event.reason)))))"""


@pytest.fixture(scope="module")
def relay(address):
    with Relay(address) as relay:
        yield relay


@pytest.fixture(scope="module", params=webdriver.PROGRAMS)
def tab(request, relay):
    if missing := webdriver.missing_packages(request.param):
        pytest.skip(f"The tour in {request.param} needs Debian's {', '.join(missing)}")
    with getattr(webdriver, request.param)() as tab:
        tab.do("Navigate", url=f"{relay.address}?s={to_link(preset('moons'))}")
        yield tab


@pytest.fixture(autouse=True)
def no_errors(tab):
    tab.evaluate(RECORD_ERRORS)
    yield
    assert not tab.evaluate("window.errors")
    assert not tab.evaluate("document.querySelectorAll('.svmviz .failed').length")


def fitted(tab):
    return int(tab.evaluate(f"document.querySelector('{PLOT}').dataset.fitted"))


def formula(tab):
    return tab.evaluate("document.querySelector('[data-testid=formula]').textContent")


def turn_to(tab, page):
    tab.press(tab.spot(f"nav a:nth-of-type({list(PAGES).index(page) + 1})"))


def place(tab):
    """The page on screen, and the path in the address."""
    page, url = tab.evaluate("[document.querySelector('.svmviz').dataset.page, location.href]")
    return page, urlsplit(url).path


def test_a_second_visit_does_not_download_the_bundle(tab, relay):
    """It comes first: a driven WebKit has no disk, and has forgotten by the tour's end."""
    relay.paths_fetched.clear()
    tab.do("Navigate", url=f"{relay.address}?s={to_link(preset('moons'))}&again")
    assert "/_stcore/stream" in relay.paths_fetched
    assert [path for path in relay.paths_fetched if path.startswith("/component/")] == []


def test_a_click_adds_a_point_and_a_drag_moves_it_and_selects_no_text(tab):
    count = fitted(tab)
    tab.press(tab.spot(PLOT, 0.9, 0.15))
    before = formula(tab)
    tab.press(*(tab.spot(PLOT, *at) for at in [(0.9, 0.15), (0.6, 0.5), (0.3, 1.08), (-0.1, 0.6)]))
    assert fitted(tab) == count + 1
    assert formula(tab) != before
    assert tab.evaluate("String(getSelection())") == ""


def test_a_dialog_closes_on_a_click_outside_it_and_adds_no_point(tab):
    count, dialogs = fitted(tab), "document.querySelectorAll('dialog').length"
    tab.press(tab.spot("button[aria-label='Keys and gestures']"))
    tab.press(tab.spot("dialog h2"))
    assert tab.evaluate(dialogs) == 1
    tab.press(tab.spot(PLOT, 0.02, 0.9))
    assert (tab.evaluate(dialogs), fitted(tab)) == (0, count)


def test_a_one_letter_subscript_is_smaller_than_its_base(tab):
    base, script = tab.evaluate(
        """[...document.querySelectorAll("[data-testid=formula] msub")].map((whole) =>
          [...whole.querySelectorAll("mi")].map((each) =>
            parseFloat(getComputedStyle(each).fontSize))).find((sizes) => sizes.length === 2)"""
    )
    assert script < 0.85 * base


def test_each_page_draws(tab):
    count = fitted(tab)
    for page in reversed(PAGES):
        turn_to(tab, page)
        assert place(tab)[0] == page
        if page == "lessons":
            tab.press(tab.spot("a[href*='step=']"))
            assert tab.evaluate("document.querySelector('[data-testid=text]').textContent")
        else:
            assert fitted(tab) == count
        if page == "lift":
            assert tab.evaluate("document.querySelector('[data-testid=figure] canvas').width")


def test_back_forward_and_reload_keep_the_page_and_the_points(tab):
    tab.press(tab.spot(PLOT, 0.1, 0.85))
    count = fitted(tab)
    turn_to(tab, "compare")
    turn_to(tab, "multiclass")
    for command, page, path in [
        ("Back", "compare", "/compare"),
        ("Back", "playground", "/"),
        ("Forward", "compare", "/compare"),
        ("Refresh", "compare", "/compare"),
        ("Back", "playground", "/"),
    ]:
        tab.evaluate("void (window.isSameDocument = true)")
        tab.do(command)
        tab.wait_for(
            f"document.querySelector('.svmviz[data-settled=true]')?.dataset.page === '{page}'"
        )
        assert (place(tab), fitted(tab)) == ((page, path), count)
        if command == "Forward":
            assert tab.evaluate("window.isSameDocument")
    tab.press(tab.spot("button[aria-label=Undo]"))
    assert fitted(tab) == count - 1
