"""The lifted figure."""

import re

import pytest
from playwright.sync_api import expect

ANY = re.compile(".")
# The topmost and the lowest pixel in each class's own colour, as shares of the figure's height.
SPANS = """(canvas) => {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  return [[224, 120, 0], [20, 112, 196]].map((colour) => {
    const rows = [];
    // The right fifth has the levels' names.
    for (let k = 0; k < width * height; k++)
      if (k % width < 0.8 * width && colour.every((part, c) => data[4 * k + c] === part))
        rows.push(k / width / height);
    return [rows[0], rows.at(-1)];
  });
}"""


@pytest.fixture
def visitor(visit):
    return visit("lift")


def figure(visitor):
    return visitor.page.get_by_test_id("figure")


def numbers(visitor, name):
    return [float(each) for each in figure(visitor).get_attribute(f"data-{name}").split()]


def spans(visitor):
    return figure(visitor).locator("canvas").evaluate(SPANS)


def test_the_camera_survives_edits_and_a_flat_view_and_its_buttons_aim_it(visitor):
    home = numbers(visitor, "orbit")
    box = figure(visitor).bounding_box()
    visitor.drag((box["x"] + 20, box["y"] + 20), (box["x"] + 120, box["y"] + 70))
    turned = numbers(visitor, "orbit")
    assert turned == pytest.approx([home[0] - 40, home[1] + 20, 1], abs=1)
    visitor.click(visitor.spot(0.1, 0.1))
    visitor.set("C", 30)
    for name in ("Five points", "Bowl"):
        visitor.press(name)
    assert numbers(visitor, "orbit") == turned
    visitor.press("Edge on")
    assert numbers(visitor, "orbit") == [turned[0], 0, 1]
    visitor.press("Reset the camera")
    assert numbers(visitor, "orbit") == pytest.approx([0, 4, 1], abs=2)


def test_the_morph_goes_from_the_flat_input_to_parted_classes_and_back(visitor):
    visitor.press("Bowl")
    visitor.press("Edge on")
    (top, above), (below, bottom) = spans(visitor)
    assert top < 0.25 < above < below < 0.8 < bottom
    for share in ("0", "1"):
        visitor.page.get_by_role("slider", name="From the input").fill(share)
        visitor.settle()
        outer, inner = spans(visitor)
        assert outer[0] < inner[0] < inner[1] < outer[1]
    visitor.press("Lift")
    assert float(visitor.page.get_by_role("slider", name="From the input").input_value()) < 1


def test_a_point_is_marked_in_both_panes_and_follows_the_hand_among_many(visitor):
    visitor.press("Bowl")
    visitor.unfold("Size, noise and seed")
    visitor.set("Points", 600)
    mouse, spot = visitor.page.mouse, visitor.spot(0.5, 0.06)
    visitor.click(spot)
    mouse.move(spot[0] + 1, spot[1])
    expect(figure(visitor)).to_have_attribute("data-marked", ANY)
    x, y = numbers(visitor, "marked")

    image = "(canvas) => canvas.toDataURL()"
    marked = visitor.plot.locator("canvas").evaluate(image)
    box = figure(visitor).bounding_box()
    mouse.move(box["x"] + 3, box["y"] + 3)
    expect(figure(visitor)).not_to_have_attribute("data-marked", ANY)
    assert visitor.plot.locator("canvas").evaluate(image) != marked
    mouse.move(box["x"] + x, box["y"] + y)
    visitor.settle()
    assert visitor.plot.locator("canvas").evaluate(image) == marked

    mouse.move(*spot)
    mouse.down()
    mouse.move(*visitor.spot(0.5, 0.5), steps=4)
    visitor.settle()
    assert numbers(visitor, "marked")[1] > y + 0.4 * box["height"]
    mouse.up()


def test_every_view_draws_in_both_dimensions(visitor):
    for example in ("Circles", "Dosage"):
        visitor.choose("Example", example)
        labels = visitor.page.get_by_label("View", exact=True).locator("option").all_inner_texts()
        assert len(labels) == 6
        for label in labels[:-1]:
            visitor.choose("View", label)
            assert all(top for top, _ in spans(visitor))
        visitor.choose("View", labels[-1])
        assert visitor.page.get_by_test_id("matrix").evaluate("(chart) => chart.data.length") == 2
