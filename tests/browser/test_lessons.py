"""/lessons, and what it shares with the playground."""

from playwright.sync_api import expect


def heading(visitor):
    return visitor.page.locator(".story h2").inner_text().removeprefix("Challenge: ").lower()


def test_a_step_has_a_link_a_reset_and_arrows_that_outlast_a_click(visit):
    visitor = visit("lessons?step=slack")
    before = visitor.text("maths")
    visitor.click(visitor.spot(0.7, 0.2))
    changed = visitor.text("maths")
    assert (visitor.count("fitted"), changed != before) == (31, True)
    visitor.page.wait_for_timeout(500)
    other = visit(visitor.page.url.split("/")[-1])
    assert (heading(other), other.text("maths")) == ("slack", changed)
    visitor.keys("ArrowRight", "ArrowRight", "ArrowLeft", "PageUp")
    assert heading(visitor) == "slack"
    visitor.set("C", 5)
    visitor.press("Reset")
    assert visitor.text("maths") == before


def test_the_learners_own_points_wait_through_a_lesson_and_a_reload(visitor):
    visitor.click(visitor.spot(0.1, 0.1))
    visitor.go("Lessons")
    visitor.page.get_by_role("link", name="XOR").click()
    visitor.settle()
    visitor.page.reload()
    visitor.settle()
    assert visitor.count("fitted") == 4
    visitor.go("Playground")
    assert visitor.count("fitted") == 101
    visitor.go("Lessons")
    visitor.press("Start")
    visitor.press("Open in the playground")
    expect(visitor.page.locator("nav [aria-current]")).to_have_text("Playground")
    visitor.settle()
    assert visitor.count("points") == 4
    visitor.keys("Control+z")
    assert visitor.count("fitted") == 101


def test_dragging_a_handle_meets_a_challenge_and_adds_no_point(visit):
    visitor = visit("lessons?step=challenge-mercer")
    verdict = visitor.page.get_by_test_id("verdict")
    expect(verdict).to_have_attribute("data-met", "false")
    visitor.drag(visitor.pixel(0, 1.2), visitor.pixel(2.2, 0))
    expect(verdict).to_have_attribute("data-met", "true")
    assert visitor.count("points") == 0


def test_the_playground_has_the_overlays_and_the_working(visit):
    visitor = visit(permissions=["clipboard-read"])
    visitor.choose("Example", "Eight points")
    visitor.press("Explore")
    for overlay in ("Place your own line", "Probe", "The vector w", "Kernel of two points"):
        visitor.tick(overlay)
    assert "w = (−6.6402, −9.3278)" in visitor.text("w")
    before = visitor.text("line")
    visitor.plot.focus()
    visitor.keys("n", "g", *["ArrowRight"] * 30, "g")
    assert visitor.text("line") != before
    formula = visitor.text("formula")
    visitor.press("Keep only the support vectors")
    assert (visitor.count("fitted"), visitor.text("formula")) == (2, formula)
    visitor.press("Show the working")
    visitor.press("λ")
    visitor.press("Copy as LaTeX")
    assert r"\lambda_{1}" in visitor.page.evaluate("navigator.clipboard.readText()")
    assert "65.5502" in visitor.text("working")


def test_a_title_and_a_note_travel_in_the_link_as_text(visit):
    visitor = visit()
    visitor.unfold("Title and note")
    visitor.page.get_by_label("Title", exact=True).fill("<i>Week 3</i>")
    visitor.page.get_by_label("Note", exact=True).fill("$x$ **first**\n<img src=x>")
    visitor.press("Share")
    link = visitor.page.get_by_role("textbox", name="Link").input_value()
    assert visit(link.split("/")[-1]).text("caption") == "<i>Week 3</i> $x$ **first** <img src=x>"
