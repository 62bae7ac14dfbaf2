"""Nobody's work is lost: through links, lessons, Back, reloads and outages."""

import json

import pytest
from playwright.sync_api import expect

from scripts.browser import free_port, serve
from scripts.relay import Relay
from svmviz.scene.saving import from_file, to_link
from tests.app.helpers import preset
from tests.browser.test_sharing import TABLE, exported, upload

LINK = f"?s={to_link(preset('four_points'))}"


def draw(visitor, count=1):
    for k in range(count):
        visitor.click(visitor.spot(0.03 + 0.04 * k, 0.02))


def test_back_from_a_link_returns_to_a_files_points_and_forward_to_the_link(visitor, address):
    upload(visitor, TABLE)
    visitor.press("Use this data")
    draw(visitor, 2)
    visitor.open(address + LINK)
    draw(visitor)
    visitor.back()
    assert (visitor.count("fitted"), "?" in visitor.page.url) == (25, False)
    visitor.forward()
    assert visitor.count("fitted") == 5
    elsewhere = visitor.page.evaluate(
        "JSON.stringify([history.state, localStorage, document.cookie])"
    )
    assert "gull" not in elsewhere


def test_undo_reaches_my_scene_after_a_step_is_opened_in_the_playground_and_reloaded(visitor):
    draw(visitor)
    visitor.go("Lessons")
    visitor.step("XOR")
    visitor.press("Open in the playground")
    visitor.reload()
    assert visitor.count("fitted") == 4
    visitor.press("Undo")
    assert visitor.count("fitted") == 101


def test_a_reload_that_loses_its_entrys_state_does_not_fall_back_on_a_lagging_link(visitor):
    lagging = visitor.page.url
    draw(visitor, 2)
    visitor.page.wait_for_function("(old) => location.href !== old", arg=lagging)
    visitor.page.add_init_script(f"history.replaceState(null, '', {json.dumps(lagging)})")
    visitor.reload()
    assert visitor.count("fitted") == 102


@pytest.mark.parametrize("way", ["link", "home", "back"])
def test_each_way_out_of_a_lesson_leads_to_my_scene_and_my_history(visitor, address, way):
    draw(visitor, 2)
    visitor.go("Lessons")
    visitor.step("XOR")
    draw(visitor)
    ways = {"link": lambda: visitor.go("Playground"), "home": lambda: visitor.open(address)}
    ways.get(way, visitor.back)()
    assert visitor.count("fitted") == 102
    visitor.press("Undo")
    assert visitor.count("fitted") == 101
    visitor.go("Lessons")
    visitor.press("Start")
    assert visitor.count("points") == 5
    visitor.keys("Control+z", "Control+z")
    assert visitor.count("points") == 4


def test_with_the_server_down_edits_are_drawn_and_kept_and_one_message_says_why(visit):
    port = free_port()
    with serve(port=port) as address:
        visitor = visit(at=address)
    page, status = visitor.page, visitor.page.get_by_test_id("status")
    expect(status).to_contain_text("cannot be reached")
    visitor.tick("Standardise")
    draw(visitor, 3)
    assert visitor.count("points") == 103
    assert len(from_file(exported(visitor, "Scene").decode()).points) == 103
    for _ in range(3):
        visitor.button("Share").evaluate("(button) => button.click()")
    expect(page.get_by_role("dialog")).to_contain_text("A link needs the server")
    visitor.keys("Escape")
    visitor.go("Compare")
    expect(page.get_by_text("cannot be reached")).to_have_count(1)
    with serve(port=port):
        visitor.reload(180_000)
        assert visitor.count("fitted") == 103
        assert json.loads(exported(visitor, "Scene"))["scene"]["scaling"]


def test_after_a_long_outage_the_first_thing_sent_is_answered(visit, address):
    with Relay(address) as relay:
        visitor = visit(at=relay.address)
        visitor.go("Solver")
        visitor.go("Tune")
        relay.cut()
        expect(visitor.page.get_by_test_id("status")).to_contain_text("cannot be reached")
        visitor.page.clock.install()
        draw(visitor)
        visitor.page.clock.run_for(60_000)
        relay.mend()
        expect(visitor.plot).to_have_attribute("data-fitted", "101", timeout=30_000)
        assert visitor.page.url.startswith(f"{relay.address}tune")
        visitor.back()
        expect(visitor.page.locator("nav [aria-current]")).to_have_text("Solver")


def test_a_title_a_pin_and_the_theme_outlast_new_data_and_a_reload(visitor):
    visitor.unfold("Title and note")
    visitor.page.get_by_label("Title", exact=True).fill("Week 3")
    visitor.press("Pin this fit")
    visitor.choose("Example", "Circles")
    upload(visitor, TABLE)
    visitor.press("Use this data")
    visitor.press("Choose other columns")
    visitor.choose("File's x₂", "wing")
    visitor.press("Use this data")
    visitor.press("Light or dark")
    visitor.reload()
    assert visitor.text("caption") == "Week 3"
    expect(visitor.button("Unpin")).to_be_visible()
    expect(visitor.page.locator(".svmviz")).to_have_css("color-scheme", "dark")


def test_points_that_another_column_leaves_out_are_counted_and_undo_has_them(visitor):
    visitor.choose("Example", "Iris")
    draw(visitor, 2)
    visitor.choose("Column for x₁", "sepal length (cm)")
    assert "2 points that you added" in visitor.text("status")
    visitor.press("Undo")
    assert visitor.count("fitted") == 152


def test_other_columns_of_a_file_keep_the_class_names_and_say_that_edits_are_left_out(visitor):
    upload(visitor, TABLE)
    visitor.press("Use this data")
    visitor.unfold("Classes and axes")
    visitor.type("Name of class 1", "Mine")
    visitor.type("Name of class 2", "Mine")
    assert "already" in visitor.text("status")
    draw(visitor, 2)
    visitor.press("Choose other columns")
    visitor.choose("File's x₂", "wing")
    visitor.press("Use this data")
    assert "Undo brings them back" in visitor.text("status")
    expect(visitor.page.get_by_label("Name of class 1", exact=True)).to_have_value("Mine")


def test_a_file_at_the_limit_opens_and_later_points_are_fitted(visitor):
    rows = (f"{k % 97}.5,{k % 2 * 9 + k % 7},{'ab'[k % 2]},note {k:010000}\n" for k in range(1990))
    content = "x,y,class,note\n" + "".join(rows)
    assert len(content) > 19 * 2**20
    upload(visitor, content)
    visitor.press("Use this data")
    draw(visitor)
    assert visitor.count("fitted") == 1991
