import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.browser import PHONE, free_port, serve


def table_rows(visitor):
    visitor.press("Table")
    rows = visitor.page.evaluate("""[...document.querySelectorAll("tbody tr:not([hidden])")].map(
        (row) => [...row.querySelectorAll("td:not([hidden]):not(:last-child)")].map(
            (cell) => cell.firstElementChild?.value ?? cell.textContent))""")
    visitor.press("Fit")
    return rows


def test_it_opens_fitted_with_the_whole_plot_in_view_and_nothing_on_it(visitor):
    assert (visitor.count("points"), visitor.count("fitted")) == (100, 100)
    assert "Certified optimal" in visitor.text("readouts")
    box = visitor.plot.bounding_box()
    assert box["height"] >= 400
    assert min(box["x"], box["y"]) >= 0
    assert box["x"] + box["width"] <= 1280
    assert box["y"] + box["height"] <= 720
    spots = [visitor.spot(x / 20, y / 20) for x in range(1, 20) for y in range(1, 20)]
    on_top = "(spots) => spots.map(([x, y]) => document.elementFromPoint(x, y).tagName)"
    assert set(visitor.page.evaluate(on_top, spots)) == {"CANVAS"}


def test_no_click_is_lost_however_fast(visitor):
    x, y = visitor.spot(0.05, 0.02)
    for step in range(30):
        visitor.page.mouse.click(x + 14 * step, y)
    visitor.settle()
    assert (visitor.count("points"), visitor.count("fitted")) == (130, 130)


def test_the_boundary_on_screen_is_where_the_model_puts_it(visitor):
    visitor.choose("Example", "Three points")
    screen = Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB")
    on_boundary, negative, positive = (
        screen.getpixel(visitor.pixel(*place)) for place in [(2, 1.5), (2.6, 0.7), (0.4, 1.7)]
    )
    assert max(on_boundary) < 110
    assert negative[0] > negative[2]
    assert positive[2] > positive[0]


def test_the_fit_follows_a_drag_and_undo_takes_it_all_back(visitor):
    visitor.choose("Example", "Three points")
    before, fits = visitor.text("formula"), visitor.count("fits")
    visitor.page.mouse.move(*visitor.pixel(3, 1))
    visitor.page.mouse.down()
    for x in (2.8, 2.6, 2.4):
        visitor.page.mouse.move(*visitor.pixel(x, 1))
        visitor.settle()
    assert visitor.count("fits") >= fits + 3
    visitor.page.mouse.up()
    assert float(table_rows(visitor)[2][0]) == pytest.approx(2.4, abs=0.02)
    after = visitor.text("formula")
    visitor.keys("Control+z")
    assert visitor.text("formula") == before != after
    visitor.press("Redo")
    assert visitor.text("formula") == after


def test_the_fit_follows_a_slider_that_is_still_moving(visitor):
    box = visitor.page.get_by_role("slider", name="C", exact=True).bounding_box()
    seen = set()
    visitor.page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 2)
    visitor.page.mouse.down()
    for share in (0.2, 0.5, 0.7):
        visitor.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        visitor.settle()
        seen.add(visitor.plot.screenshot())
    assert len(seen) == 3


def test_spray_flip_erase_and_clear(visitor):
    visitor.press("Clear")
    assert (visitor.count("points"), visitor.count("fitted")) == (0, None)
    assert "no points" in visitor.text("status")
    visitor.press("Spray")
    visitor.drag(visitor.spot(0.2, 0.5), visitor.spot(0.3, 0.5))
    sprayed = visitor.count("points")
    assert sprayed >= 6
    assert "one class" in visitor.text("status")
    visitor.press("Point")
    visitor.click(visitor.spot(0.8, 0.5))
    visitor.press("Flip")
    visitor.click(visitor.spot(0.8, 0.5))
    assert visitor.count("fitted") == sprayed + 1
    visitor.press("Erase")
    visitor.drag(visitor.spot(0.6, 0.5), visitor.spot(0.95, 0.5))
    assert (visitor.count("points"), visitor.count("fitted")) == (sprayed, None)


def test_pan_and_zoom_move_the_view_and_editing_does_not(visitor):
    left, right, *_ = start = visitor.window
    visitor.click(visitor.spot(0.01, 0.02))
    assert visitor.window == start
    visitor.press("Pan")
    visitor.drag(visitor.spot(0.5, 0.5), visitor.spot(0.25, 0.5))
    assert visitor.window[0] == pytest.approx(left + (right - left) / 4, abs=0.02)
    visitor.page.mouse.wheel(0, -200)
    visitor.page.wait_for_timeout(100)
    assert visitor.window[1] - visitor.window[0] < 0.8 * (right - left)


def test_the_keyboard_alone_adds_moves_and_erases(visitor):
    visitor.press("Clear")
    visitor.plot.focus()
    visitor.keys("Enter", "2", *["ArrowRight"] * 5, "Enter")
    assert visitor.count("fitted") == 2
    visitor.keys("g", "ArrowUp", "ArrowUp", "g")
    first, second = table_rows(visitor)
    assert float(second[1]) > float(first[1])
    visitor.plot.focus()
    visitor.keys("n", "Delete")
    assert table_rows(visitor)[0][:3] == second[:3]


def test_touch_adds_drags_and_pinches(visit):
    visitor = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    session = visitor.page.context.new_cdp_session(visitor.page)

    def touch(kind, *spots):
        points = [dict(zip("xy", visitor.spot(*spot), strict=True)) for spot in spots]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        visitor.settle()

    visitor.page.touchscreen.tap(*visitor.spot(0.1, 0.1))
    visitor.settle()
    before = visitor.text("formula")
    touch("Start", (0.1, 0.1))
    touch("Move", (0.8, 0.9))
    touch("End")
    assert visitor.text("formula") != before
    left, right, *_ = visitor.window
    touch("Start", (0.4, 0.05))
    touch("Start", (0.4, 0.05), (0.6, 0.05))
    touch("Move", (0.3, 0.05), (0.7, 0.05))
    touch("End")
    assert visitor.window[1] - visitor.window[0] == pytest.approx((right - left) / 2, rel=0.05)
    assert visitor.count("fitted") == 101
    assert visitor.page.evaluate("document.querySelector('.svmviz').scrollWidth") <= PHONE["width"]


def test_a_textbook_exercise_can_be_typed_and_checked(visitor):
    visitor.press("Clear")
    visitor.press("Linear")
    visitor.tick("Hard margin")
    visitor.press("Table")
    for x, y, name in [("0", "1", "B (+1)"), ("1", "2,0", "B (+1)"), ("7", "1", "A (−1)")]:
        visitor.choose("New class", name)
        visitor.page.get_by_label("New x₁").fill(x)
        visitor.type("New x₂", y)
    assert visitor.window[1] > 7
    visitor.type("x₁ of row 3", "three")
    assert "“three” is not" in visitor.page.get_by_role("alert").inner_text()
    visitor.type("x₁ of row 3", "3")
    assert [row[3:] for row in table_rows(visitor)] == [
        ["0", "0", "1.4"],
        ["0.4", "0", "1"],
        ["0.4", "0", "−1"],
    ]
    assert "2.2361" in visitor.text("readouts")


def test_hovering_gives_a_points_figures_or_the_class_there(visitor):
    visitor.choose("Example", "Three points")
    tooltip = visitor.plot.locator(".tooltip")
    visitor.page.mouse.move(*visitor.pixel(3, 1))
    expect(tooltip).to_contain_text("α = 0.4ξ = 0f(x) = −1")
    visitor.page.mouse.move(*visitor.pixel(0.5, 1.5))
    expect(tooltip).to_contain_text("Classed as +1")
    assert float(tooltip.inner_text().rpartition("= ")[2]) == pytest.approx(1.2, abs=0.02)


def test_a_click_anywhere_lands_on_the_number_line(visitor):
    visitor.choose("Example", "Five points on a line")
    visitor.click((visitor.pixel(4.5, 0)[0], visitor.spot(0, 0.3)[1]))
    assert visitor.count("fitted") == 6
    assert float(table_rows(visitor)[5][0]) == pytest.approx(4.5, abs=0.02)


def test_no_setting_loses_the_points(visitor):
    visitor.click(visitor.spot(0.1, 0.1))
    before = visitor.text("formula")
    for name in ("1D", "Linear", "Poly", "Sigmoid", "2D", "RBF"):
        visitor.press(name)
        assert visitor.count("fitted") == 101
    assert visitor.text("formula") == before
    visitor.unfold("Size, noise and seed")
    visitor.set("Points", 40)
    assert visitor.count("fitted") == 41


def test_an_impossible_hard_margin_leaves_the_points_editable(visitor):
    visitor.press("Linear")
    visitor.tick("Hard margin")
    assert "inseparable" in visitor.text("status")
    visitor.click(visitor.spot(0.1, 0.1))
    assert (visitor.count("points"), visitor.count("fitted")) == (101, None)
    visitor.tick("Hard margin")
    assert visitor.count("fitted") == 101


def test_a_pinned_boundary_stays_while_the_fit_moves(visitor):
    visitor.press("Pin this fit")
    visitor.press("Linear")
    with_ghost = visitor.plot.screenshot()
    visitor.press("Unpin")
    assert visitor.plot.screenshot() != with_ghost
    visitor.press("Undo")
    assert visitor.plot.screenshot() == with_ghost


def test_real_data_by_column_and_by_pair(visitor):
    visitor.choose("Example", "Wine")
    visitor.choose("Column for x₁", "proline")
    assert visitor.count("fitted") == 178
    assert visitor.window[1] > 1680
    standardised = visitor.text("readouts")
    visitor.tick("Standardise")
    assert visitor.text("readouts") != standardised
    visitor.choose("Pair of classes", "cultivar 0 against cultivar 2")
    assert "of 107 points" in visitor.text("readouts")


def test_a_bad_value_is_named_and_not_applied(visitor):
    before = visitor.text("formula")
    for text, complaint in [("-3", "C must be a number from"), ("1,000", "could mean")]:
        visitor.type("C, exact value", text)
        assert complaint in visitor.page.get_by_role("alert").inner_text()
    assert visitor.text("formula") == before


def test_a_reload_and_a_server_restart_lose_nothing(visit):
    port = free_port()
    with serve(port=port) as address:
        visitor = visit(at=address)
        visitor.click(visitor.spot(0.1, 0.1))
        visitor.page.reload()
        visitor.settle()
        assert visitor.count("fitted") == 101
    visitor.page.mouse.click(*visitor.spot(0.2, 0.1))
    with serve(port=port):
        expect(visitor.plot).to_have_attribute("data-fitted", "102", timeout=90_000)
