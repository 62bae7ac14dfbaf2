"""Everyday actions that could misfire."""

import csv
import io
import json

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from scripts.browser import PHONE
from svmviz.scene.saving import to_link
from tests.app.helpers import preset
from tests.browser.test_sharing import exported, picture, shared_link, upload

TABLE = "a,b,class\n" + "".join(f"{k},{k * k % 7}.5,{'xy'[k % 2]}\n" for k in range(12))


@pytest.fixture
def moons(tab_with):
    return tab_with("moons")


def scene_of(visitor):
    return json.loads(exported(visitor, "Scene"))["scene"]


def is_pressed(visitor, name):
    return visitor.button(name).get_attribute("aria-pressed") == "true"


def add_row(visitor, x, y, label=None):
    if label is not None:
        visitor.page.get_by_label("New class").select_option(index=label)
    visitor.page.get_by_label("New x₁").fill(str(x))
    visitor.type("New x₂", str(y))


def swipe(visitor, start, end):
    devtools = visitor.page.context.new_cdp_session(visitor.page)
    for k in range(9):
        x, y = (a + (b - a) * k / 8 for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        devtools.send("Input.dispatchTouchEvent", touch)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visitor.settle()


def test_a_regression_with_no_tube_is_fitted_and_survives_a_reload(tab_with):
    visitor = tab_with("wave")
    visitor.set("ε", 0)
    visitor.reload()
    expect(visitor.page.get_by_label("ε, exact value")).to_have_value("0")
    assert visitor.count("fitted") == visitor.count("points") > 0


def test_a_double_click_adds_one_point_and_a_click_on_a_point_none(moons):
    spot = moons.spot(0.1, 0.1)
    moons.page.mouse.dblclick(*spot)
    moons.keys("2")
    moons.click(spot)
    assert moons.count("fitted") == 101
    before = picture(moons)
    moons.page.evaluate(
        """() => {
          window.written = new Set();
          const {fillText} = CanvasRenderingContext2D.prototype;
          CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
            written.add(text);
            fillText.call(this, text, ...place);
          };
        }"""
    )
    moons.click((spot[0] + 200, spot[1]))
    moons.page.mouse.click(*spot, button="right")
    moons.settle()
    assert (moons.count("fitted"), picture(moons) != before) == (103, True)
    assert "×1" in moons.page.evaluate("[...written]")


def test_flip_gives_way_to_the_point_tool_where_labels_do_not_show(moons):
    before = scene_of(moons)["points"]
    moons.press("Flip")
    moons.choose("Kind of model", "Regression")
    assert is_pressed(moons, "Point")
    moons.drag(moons.spot(0.03, 0.4), moons.spot(0.9, 0.6))
    assert scene_of(moons)["points"][:100] == before


def test_a_key_in_the_list_of_examples_is_a_shortcut(moons):
    moons.page.get_by_label("Example", exact=True).focus()
    moons.keys("p")
    expect(moons.page.locator(".svmviz.projected")).to_be_visible()
    moons.keys("p")
    expect(moons.page.get_by_label("Example", exact=True)).to_have_value("moons")


def test_a_bracket_leaves_a_hidden_c_alone(tab_with):
    visitor = tab_with("blobs")
    cost = visitor.page.get_by_label("C, exact value")
    before = cost.input_value()
    visitor.tick("Hard margin")
    visitor.keys("]")
    visitor.tick("Hard margin")
    expect(cost).to_have_value(before)


def test_a_new_row_can_be_undone_and_may_be_a_fraction(moons):
    moons.press("Table")
    add_row(moons, 1, 2)
    assert moons.count("points") == 101
    moons.keys("Control+z")
    assert moons.count("points") == 100
    add_row(moons, "1/3", 2)
    assert scene_of(moons)["points"][-1][:2] == [1 / 3, 2]


def test_undo_after_an_edit_in_a_replay_shows_the_fit(moons):
    before = moons.text("formula")
    moons.press("Play")
    expect(moons.page.get_by_test_id("step")).to_be_visible()
    moons.click(moons.spot(0.1, 0.1))
    moons.press("Undo")
    expect(moons.page.get_by_test_id("step")).to_be_hidden()
    assert moons.text("formula") == before


def test_space_plays_and_then_pauses(moons):
    moons.button("Play").focus()
    moons.keys("Space")
    expect(moons.button("Pause")).to_be_visible()
    for shown in ("Play the steps", "Pause", "Play the steps"):
        moons.keys("Space")
        expect(moons.button(shown)).to_be_focused()


def test_the_solvers_csv_holds_the_step_that_is_shown(tab_with):
    visitor = tab_with("moons", "solver")
    visitor.page.get_by_role("slider", name="Step").fill("1")
    rows = csv.DictReader(io.StringIO(exported(visitor, "CSV").decode()))
    assert sum(float(row["alpha (step 1)"]) > 0 for row in rows) == 2


def test_a_search_that_was_stopped_starts_by_itself_on_few_points(moons):
    moons.go("Tune")
    moons.unfold("Size, noise and seed")
    moons.set("Points", 4000)
    moons.button("Search").click()
    moons.press("Stop")
    moons.set("Points", 100)
    expect(moons.page.get_by_role("button", name="Apply the best")).to_be_visible()


def test_the_users_line_moves_by_any_part_of_it(tab_with):
    visitor = tab_with("three_points")
    visitor.press("Explore")
    visitor.tick("Place your own line")
    visitor.plot.focus()
    visitor.keys("n", "g", "ArrowRight", "g")
    (x1, y1), (x2, y2) = before = scene_of(visitor)["overlays"]["line"]
    x, y = visitor.pixel((x1 + x2) / 2, (y1 + y2) / 2)
    visitor.drag((x, y), (x + 40, y))
    after = scene_of(visitor)["overlays"]["line"]
    first, second = (now[0] - then[0] for now, then in zip(after, before, strict=True))
    assert first == pytest.approx(second, rel=0.1)
    assert (first > 0, visitor.count("points")) == (True, 3)


@pytest.mark.parametrize("nearer", [0, 1])
def test_a_finger_between_two_handles_takes_the_nearer(visit, nearer):
    spots = ((0.0, 0.0), (0.15, 0.0))
    link = to_link(replace(preset("moons"), overlays={"pair": spots}))
    visitor = visit(f"?s={link}", has_touch=True)
    x, y = visitor.pixel((0.05, 0.1)[nearer], 0)
    swipe(visitor, (x, y), (x, y - 60))
    heights = [height for _, height in scene_of(visitor)["overlays"]["pair"]]
    assert (heights[nearer] > 0, heights[1 - nearer]) == (True, 0)


def test_the_lifts_camera_can_be_reset_after_the_wheel(tab_with):
    visitor = tab_with("moons", "lift")
    figure, reset = visitor.page.get_by_test_id("figure"), visitor.button("Reset the camera")
    size = "(figure) => +figure.dataset.orbit.split(' ')[2]"
    before = figure.evaluate(size)
    figure.hover()
    for _ in range(6):
        visitor.page.mouse.wheel(0, 400)
        visitor.settle()
    assert figure.evaluate(size) < 0.9 * before
    reset.click()
    visitor.settle()
    assert figure.evaluate(size) == pytest.approx(before, rel=0.02)


def test_showing_all_points_brings_a_far_probe_into_view(tab_with):
    visitor = tab_with("pinwheel", "multiclass")
    for _ in range(5):
        visitor.press("Zoom out")
    visitor.plot.focus()
    visitor.keys("n", "g", *["ArrowRight"] * 25, "g")
    visitor.press("Show all points")
    scene = scene_of(visitor)
    ((x, y),) = scene["overlays"]["ballot"]
    left, right, bottom, top = visitor.window
    assert max(point[0] for point in scene["points"]) < x < right
    assert (left < x, bottom < y < top) == (True, True)


def test_a_file_opened_during_a_lesson_shows_its_data(visit):
    visitor = visit("lessons?step=slack")
    upload(visitor, TABLE)
    visitor.press("Use this data")
    expect(visitor.page.locator("nav [aria-current]")).to_have_text("Playground")
    assert visitor.count("fitted") == 12


def test_on_a_phone_a_lesson_scrolls_under_a_finger_and_next_shows_the_new_words(visit):
    short = {"width": PHONE["width"], "height": 600}
    visitor = visit("lessons?step=slack", viewport=short, has_touch=True, is_mobile=True)
    words, count = visitor.page.get_by_test_id("text"), visitor.count("points")
    visitor.plot.scroll_into_view_if_needed()
    top = words.bounding_box()["y"]
    x, y = visitor.spot(0.9, 0.1)
    way = 1 if top < 0 else -1
    swipe(visitor, (x, y), (x, y + 100 * way))
    assert visitor.count("points") == count
    assert way * words.bounding_box()["y"] > way * top
    visitor.page.locator(".story > :last-child").scroll_into_view_if_needed()
    visitor.button("Next").tap()
    visitor.settle()
    expect(visitor.page.locator(".story h2")).to_be_in_viewport()


def test_clear_leaves_a_blank_sheet_for_a_textbook_exercise(tab_with):
    visitor = tab_with("iris")
    visitor.press("Clear")
    visitor.press("Linear")
    visitor.tick("Hard margin")
    visitor.press("Table")
    expect(visitor.page.get_by_label("New class").locator("option")).to_have_count(2)
    for row in [(1, 1, 0), (2, 3, 1), (2, 0, 0)]:
        add_row(visitor, *row)
    assert visitor.text("formula").replace(" ", "").endswith("0.4x1+0.8x2−2.2")
    options = visitor.page.get_by_label("Class of row 1").locator("option")
    expect(options).to_have_text(["A (−1)", "B (+1)"])
    scene = scene_of(visitor)
    assert (scene["axes"], scene["scaling"]) == (["", ""], None)


def test_classes_can_be_renamed_and_removed(tab_with):
    visitor = tab_with("iris")
    visitor.unfold("Classes and axes")
    visitor.type("Name of class 3", "tall")
    visitor.press("Remove class 1")
    expect(visitor.button("Remove class 1")).to_be_disabled()
    assert (visitor.count("fitted"), scene_of(visitor)["classes"]) == (100, ["versicolor", "tall"])


def test_clear_ends_the_split_and_a_files_privacy(tab_with):
    visitor = tab_with("moons")
    upload(visitor, TABLE)
    visitor.press("Use this data")
    visitor.unfold("Test points")
    visitor.set("Held out", 0.3)
    visitor.press("Clear")
    visitor.click(visitor.spot(0.3, 0.3))
    expect(visitor.page.get_by_label("Held out, exact value")).to_have_value("0")
    assert "?s=" in shared_link(visitor)
    expect(visitor.page.get_by_role("dialog")).not_to_contain_text("from your file")


def test_a_regressions_table_has_no_class_and_signs_its_multipliers(tab_with):
    visitor = tab_with("wave")
    visitor.press("Table")
    table = visitor.page.get_by_role("table", name="Points")
    assert "Class" not in table.locator("thead").inner_text()
    alphas = table.locator("td:nth-child(1 of .figure)").all_inner_texts()
    assert {text.startswith("−") for text in alphas if text != "0"} == {True, False}


def test_with_no_fit_compare_has_no_code_to_copy(tab_with):
    visitor = tab_with("moons", "compare")
    visitor.press("Code")
    expect(visitor.button("Copy the code")).to_be_enabled()
    visitor.press("Clear")
    expect(visitor.button("Copy the code")).to_be_disabled()
