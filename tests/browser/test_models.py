"""/multiclass, /tune and the other kinds of model."""

from playwright.sync_api import expect

from tests.browser.test_sharing import exported, picture, shared_link, upload


def test_the_order_of_a_tournament_changes_the_winner_at_the_probe(visit):
    visitor = visit("multiclass")
    expect(visitor.button("Show an example")).to_be_visible()
    visitor.press("Pinwheel")
    expect(visitor.page.locator(".thumbnail")).to_have_count(3)
    visitor.choose("Strategy", "Tournament")
    visitor.plot.focus()
    visitor.keys("n", "g", *["ArrowDown"] * 4, "g")
    assert "z goes to C" in visitor.text("ballot")
    visitor.press("Move A to the end")
    assert "z goes to A" in visitor.text("ballot")
    visitor.press("Strategies side by side")
    visitor.page.get_by_role("button", name="Weston–Watkins").click()
    expect(visitor.page.get_by_label("Strategy", exact=True)).to_have_value("weston-watkins")
    expect(visitor.page.get_by_test_id("ballot")).to_contain_text("the multiclass margin")


def test_a_cell_and_the_best_apply_their_settings(visit):
    visitor = visit("tune")
    cost = visitor.page.get_by_role("textbox", name="C, exact value")
    visitor.page.get_by_role("button", name="C = 300, γ = 0.1:").click()
    expect(cost).to_have_value("300")
    best = visitor.page.get_by_role("button", name="Apply the best")
    best.click()
    expect(cost).to_have_value(best.inner_text().split("C = ")[1].split(",")[0])


def test_a_large_search_waits_to_be_asked_and_can_be_stopped(visit):
    visitor = visit("tune")
    visitor.unfold("Size, noise and seed")
    visitor.set("Points", 8000)
    bar = visitor.page.get_by_role("progressbar")
    visitor.button("Search").click()
    visitor.page.wait_for_function("document.querySelector('progress').value > 0")
    visitor.press("Stop")
    reached = bar.get_attribute("value")
    visitor.set("C", 3)
    assert 0 < float(bar.get_attribute("value")) == float(reached) < 1
    expect(visitor.button("Resume")).to_be_visible()


def test_erasing_points_moves_no_other_across_the_split(visitor):
    def parts():
        rows = exported(visitor, "CSV").decode().splitlines()[1:]
        return {tuple(row.split(",")[:4]) for row in rows}

    visitor.unfold("Test points")
    visitor.set("Held out", 0.3)
    assert "of 70" in visitor.text("readouts")
    before = parts()
    visitor.press("Erase")
    visitor.drag(visitor.spot(0.1, 0.4), visitor.spot(0.9, 0.6))
    assert parts() < before


def test_every_model_keeps_the_points_and_travels_in_a_link(visit):
    visitor = visit()
    first = visitor.text("formula")
    for model in ("ν-classifier", "Regression", "ν-regression", "Novelty detection"):
        visitor.choose("Kind of model", model)
        assert (visitor.count("fitted"), "Certified" in visitor.text("readouts")) == (100, True)
    assert b"Outline" in exported(visitor, "SVG")
    link = shared_link(visitor)
    visitor.press("Close")
    assert picture(visit(link.split("/")[-1])) == picture(visitor)
    visitor.go("Lift")
    assert "does not apply" in visitor.text("status")
    visitor.choose("Kind of model", "Classifier")
    visitor.go("Playground")
    assert visitor.text("formula") == first


def test_a_file_with_no_classes_opens_as_a_regression(visitor):
    upload(visitor, "age,height\n" + "".join(f"{k},{80 + 6.5 * k}\n" for k in range(18)))
    assert "No column looks like a class" in visitor.text("file-status")
    visitor.choose("Class column", "None")
    visitor.press("Use this data")
    assert (visitor.count("fitted"), "tube" in visitor.text("status")) == (18, True)
