"""Each thing that the app needs of Streamlit beyond its documented API.

If one fails after an upgrade, mend `ui/streamlit_internals.py` or
`ui/frontend/hosts/streamlit/internals.*` before raising the bound in requirements.txt.
"""

import pytest
from playwright.sync_api import expect
from streamlit import config

from scripts.browser import ROOT
from scripts.relay import Relay
from svmviz.ui.streamlit_internals import HIDDEN_OPTIONS


def test_the_version_has_an_upper_bound():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    assert ",<" in next(line for line in lines if line.startswith("streamlit"))


@pytest.mark.parametrize("name", HIDDEN_OPTIONS)
def test_a_hidden_option_still_exists_and_is_set(name):
    assert config.get_option(name) is not None
    assert name.split(".")[1] in (ROOT / ".streamlit/config.toml").read_text()


def test_declare_component_serves_our_folders_and_a_second_visit_fetches_under_100_kb(
    visit, address
):
    with Relay(address) as relay:
        visitor = visit("lift", at=relay.address)
        # This view is the one that fetches Plotly.
        visitor.choose("View", "Kernel matrix and eigenvalues")
        first = relay.bytes_sent
        visitor.page.goto("about:blank")
        visitor.open(relay.address + "lift")
        visitor.choose("View", "Kernel matrix and eigenvalues")
        assert visitor.page.get_by_test_id("matrix").evaluate("(chart) => chart.data.length")
        # It includes the answers, and so the lifted figure's own numbers.
        assert relay.bytes_sent - first < first / 10
        before = relay.bytes_sent
        visitor.open(relay.address)
        assert relay.bytes_sent - before < 100_000


def test_streamlit_serves_the_katex_fonts(visitor):
    loaded = "[...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family)"
    visitor.page.evaluate("document.fonts.ready")
    assert {"KaTeX_Main", "KaTeX_Math", "Source Sans"} <= set(visitor.page.evaluate(loaded))


def test_the_colour_of_stapp_tells_the_theme(visit):
    for scheme in ("light", "dark"):
        root = visit(color_scheme=scheme).page.locator(".svmviz")
        expect(root).to_have_css("color-scheme", scheme)


def test_its_connection_state_is_heard_and_its_dialog_and_hotkeys_take_nothing(visit, address):
    with Relay(address) as relay:
        visitor = visit(at=relay.address)
        page = visitor.page
        page.evaluate(
            """new MutationObserver(() => {
              window.dialogs ||= document.querySelectorAll("[data-testid=stDialog]").length;
            }).observe(document.body, {childList: true, subtree: true})"""
        )
        visitor.keys("c", "r")
        assert not page.evaluate("window.dialogs")
        relay.cut()
        expect(page.locator(".svmviz.offline")).to_be_visible()
        page.wait_for_function("window.dialogs", timeout=90_000)
        expect(page.get_by_test_id("stDialog")).to_have_count(0)
        visitor.set("C", 5)
        visitor.keys("Control+z")
        expect(page.get_by_label("C, exact value")).to_have_value("1")


def test_it_leaves_the_address_to_us_and_runs_no_script_for_back(visitor):
    visitor.go("Solver")
    visitor.page.evaluate("window.same = document.querySelector('.stBidiComponent')")
    visitor.back()
    assert visitor.page.evaluate("window.same.isConnected")
    assert visitor.page.title() == "svmviz"
