"""The projector's pointer and ink, and crowded plots."""

import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.browser import PHONE
from tests.browser.test_sharing import HOSTILE, exported, picture, shared_link, upload


def scene_of(visitor):
    visitor.keys("p")
    scene = json.loads(exported(visitor, "Scene"))["scene"]
    visitor.keys("Escape", "p")
    return scene


@pytest.fixture
def lecturer(visitor):
    visitor.choose("Example", "Three points")
    visitor.keys("p")
    return visitor


def test_the_pointer_highlights_and_moves_but_adds_nothing_and_adding_is_one_key_away(lecturer):
    before = lecturer.text("formula")
    lecturer.click(lecturer.spot(0.2, 0.2))
    lecturer.drag(lecturer.spot(0.3, 0.2), lecturer.spot(0.4, 0.3))
    assert (lecturer.count("points"), lecturer.text("formula")) == (3, before)
    lecturer.page.mouse.move(*lecturer.pixel(3, 1))
    expect(lecturer.plot.locator(".spotlight.on-point")).to_be_visible()
    lecturer.drag(lecturer.pixel(3, 1), lecturer.pixel(2.5, 1))
    assert lecturer.text("formula") != before
    lecturer.keys("a")
    lecturer.click(lecturer.spot(0.2, 0.2))
    assert lecturer.count("points") == 4


def test_a_projectors_link_on_a_phone_adds_points(lecturer, visit):
    student = visit("?" + shared_link(lecturer).split("?")[1], viewport=PHONE)
    student.click(student.spot(0.2, 0.2))
    assert student.count("points") == 4


def test_ink_is_in_the_plots_coordinates_and_undo_links_and_exports_keep_it(lecturer, visit):
    blank = picture(lecturer)
    lecturer.press("Pen")
    lecturer.drag(lecturer.pixel(0.5, 1.2), lecturer.pixel(1, 1.5))
    lecturer.press("Arrow")
    lecturer.drag(lecturer.pixel(2, 2), lecturer.pixel(2.8, 1.2))
    lecturer.press("Text")
    lecturer.click(lecturer.pixel(1.5, 1))
    lecturer.type("Label", f"{HOSTILE} p")
    inked = picture(lecturer)
    assert picture(visit("?" + shared_link(lecturer).split("?")[1])) == inked
    lecturer.keys("Escape", *["Control+z"] * 3)
    assert picture(lecturer) == blank
    lecturer.keys(*["Control+y"] * 3)
    assert picture(lecturer) == inked

    pen, arrow, _ = scene_of(lecturer)["annotations"]
    ends = np.array([pen["spots"][-1], *arrow["spots"]])
    assert ends == pytest.approx(np.array([(1, 1.5), (2, 2), (2.8, 1.2)]), abs=0.02)
    lecturer.keys("e")
    lecturer.click(lecturer.pixel(2.4, 1.6))
    assert [each["kind"] for each in scene_of(lecturer)["annotations"]] == ["pen", "text"]
    lecturer.keys("p")
    assert f"{HOSTILE} p" in set(ElementTree.fromstring(exported(lecturer, "SVG")).itertext())


def test_a_quick_swipe_of_the_eraser_takes_the_ink_that_it_meets_and_not_the_point_behind(lecturer):
    blank = picture(lecturer)
    x, y = lecturer.pixel(3, 1)
    lecturer.keys("d")
    lecturer.drag((x - 50, y - 40), (x - 50, y + 40))
    lecturer.keys("e")
    lecturer.drag((x - 190, y), (x + 60, y))
    assert (lecturer.count("points"), picture(lecturer)) == (3, blank)


def test_a_stack_of_two_classes_counts_each(visitor):
    upload(visitor, "x,y,class\n" + "1,1,a\n" * 55 + "1,1,b\n5,5,b\n6,4,b\n0,2,a\n")
    visitor.press("Use this data")
    texts = set(ElementTree.fromstring(exported(visitor, "SVG")).itertext())
    assert {text for text in texts if text.startswith("×")} == {"×55", "×1"}


@pytest.mark.parametrize("size", [2000, 20_000])
def test_where_a_crowd_overlaps_both_classes_show_and_not_their_rings(visitor, size):
    chance = np.random.default_rng(size)
    rows = (
        f"{x + k % 2:.3f},{y:.3f},{k % 2}\n"
        for k, (x, y) in enumerate(chance.normal(size=(size, 2)))
    )
    visitor.press("Linear")
    upload(visitor, "x,y,class\n" + "".join(rows))
    visitor.button("Use this data").click()
    expect(visitor.plot).to_have_attribute("data-fitted", str(size), timeout=120_000)
    x, y = visitor.pixel(0.5, 0)
    middle = visitor.page.screenshot(clip={"x": x - 40, "y": y - 40, "width": 80, "height": 80})
    red, _, blue = np.asarray(Image.open(io.BytesIO(middle)).convert("RGB"), int).T
    orange, bluish, dark = (
        (red - blue > 90).mean(),
        (blue - red > 90).mean(),
        (red + blue < 140).mean(),
    )
    assert min(orange, bluish) > max(0.1, 2 * dark)
    assert 0.6 < orange / bluish < 1.6
