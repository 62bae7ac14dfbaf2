"""/solver, /lift and /compare."""

import pytest
from playwright.sync_api import expect

from scripts.browser import serve


@pytest.mark.parametrize("path", ["solver", "lift", "compare", "multiclass", "tune"])
def test_a_page_works_as_a_fresh_servers_first_address(visit, path):
    with serve() as address:
        visitor = visit(path, at=address)
        expect(visitor.page.locator("nav [aria-current]")).to_have_text(path.title())
        visitor.click(visitor.spot(0.1, 0.1))
        assert visitor.count("fitted") == 101
        visitor.go("Playground")
        assert visitor.count("fitted") == 101
        assert visitor.page.url.partition("?")[0] == address


def test_points_settings_and_undo_follow_from_page_to_page(visitor):
    visitor.choose("Example", "Dosage")
    visitor.press("Poly")
    for added, title in enumerate(["Solver", "Lift", "Compare", "Playground"], start=1):
        visitor.go(title)
        visitor.click(visitor.spot(0.02 * added, 0.5))
        assert visitor.count("fitted") == 21 + added
    expect(visitor.button("Poly")).to_have_attribute("aria-pressed", "true")
    visitor.page.go_back()
    expect(visitor.page.locator("nav [aria-current]")).to_have_text("Compare")
    visitor.keys("Control+z")
    assert visitor.count("fitted") == 24


@pytest.mark.parametrize("title", ["Solver", "Lift", "Compare"])
def test_a_page_takes_a_pair_of_classes_and_two_thousand_points(visitor, title):
    visitor.go(title)
    visitor.choose("Example", "Iris")
    first = visitor.plot.screenshot()
    visitor.choose("Pair of classes", "versicolor against virginica")
    assert visitor.plot.screenshot() != first
    visitor.choose("Example", "Moons")
    visitor.unfold("Size, noise and seed")
    visitor.set("Points", 2500)
    assert visitor.count("fitted") == (2500 if title == "Compare" else 2000)
    visitor.press("Clear")
    assert "no points" in visitor.text("status")


def test_the_replay_plays_steps_and_scrubs_without_the_server(visit):
    visitor = visit("solver", reduced_motion="reduce")
    assert "so SMO stops" in visitor.text("status")
    visitor.page.evaluate("() => { window.sent = 0; WebSocket.prototype.send = () => sent++; }")
    visitor.page.get_by_role("slider", name="Step").fill("0")
    visitor.press("Step forward")
    visitor.press("Step forward")
    visitor.press("Step back")
    assert visitor.text("step").startswith("Step 1 of")
    assert "gives a step of" in visitor.text("status")
    visitor.choose("Speed", "8×")
    visitor.press("Play the steps")
    expect(visitor.page.get_by_test_id("status")).to_contain_text("so SMO stops", timeout=20_000)
    assert visitor.page.evaluate("sent") == 0


def test_the_pair_rules_show_their_step_counts(visit):
    visitor = visit("solver")
    counts = visitor.page.locator(".rules small").all_inner_texts()
    random, violating, second = (int(text.split()[0].replace(",", "")) for text in counts)
    assert random > violating > second
    visitor.page.get_by_role("button", name="Most violating").click()
    expect(visitor.page.get_by_test_id("step")).to_contain_text(f"of {violating}")


def test_the_playground_plays_the_same_replay_until_an_edit(visitor):
    visitor.press("Play")
    expect(visitor.page.get_by_test_id("step")).to_contain_text("Step 3 of")
    visitor.click(visitor.spot(0.1, 0.1))
    expect(visitor.page.get_by_test_id("formula")).to_be_visible()
    assert visitor.count("fitted") == 101


def test_compare_gives_the_table_the_alphas_and_code_to_copy(visit):
    visitor = visit("compare", permissions=["clipboard-read"])
    visitor.choose("Example", "Three points")
    assert visitor.text("comparison").count("−0.8") == 2
    assert visitor.text("status").startswith("They agree")
    visitor.press("Overlaid")
    expect(visitor.page.get_by_test_id("second-plot")).to_be_hidden()
    visitor.press("Each α")
    expect(visitor.page.get_by_role("row", name="3 0.4")).to_be_visible()
    visitor.press("Code")
    visitor.press("Copy the code")
    assert "SVC(kernel='linear', C=np.inf" in visitor.page.evaluate(
        "navigator.clipboard.readText()"
    )
