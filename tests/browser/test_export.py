"""Figures as slides and animations."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pypdfium2
from msgspec.structs import replace
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from scripts.browser import serve
from svmviz.scene.saving import to_link
from tests.app.helpers import preset

JAPANESE = "とても長い名前のクラス" * 9
WHITE = 255


def link(name, page="", settings=None, **fields):
    return f"{page}?s={to_link(replace(preset(name, **(settings or {})), **fields))}"


def saved(visitor, kind, figure=None, shape=None):
    """The file's name and its bytes."""
    visitor.press("Export")
    if figure:
        visitor.choose("Figure", figure)
    if shape:
        visitor.press(shape)
    with visitor.page.expect_download(timeout=90_000) as download:
        visitor.button(kind).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def pixels(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB")).astype(int)


def words(visitor, figure=None):
    return " ".join(ElementTree.fromstring(saved(visitor, "SVG", figure)[1]).itertext())


def figures(visitor):
    visitor.press("Export")
    names = visitor.page.get_by_label("Figure", exact=True).locator("option").all_text_contents()
    visitor.press("Close")
    return names


def blank_share_of_plot(image):
    """The plot's regions are tinted, so paper shows only where a picture is cut off."""
    rows = np.flatnonzero((image[:, 120] < WHITE).any(axis=1))
    columns = np.flatnonzero((image[60] < WHITE).any(axis=1))
    inside = image[rows[0] : rows[-1], columns[0] : columns[0] + int(0.6 * image.shape[1])]
    return (inside == WHITE).all(axis=2).mean()


def test_each_shape_is_filled_by_the_fit_and_the_screen_is_left_as_it_was(visit):
    visitor = visit(link("four_points"), viewport={"width": 1100, "height": 1000})
    canvas = visitor.plot.locator("canvas").first
    before = canvas.evaluate("(canvas) => canvas.toDataURL()")
    for shape, width in (("16:9", 2560), ("4:3", 1920)):
        name, content = saved(visitor, "PNG", shape=shape)
        image = pixels(content)
        assert image.shape[:2] == (1440, width)
        assert blank_share_of_plot(image) < 0.01
    assert name == "xor-four-points-poly-plot.png"
    assert pixels(saved(visitor, "PNG", shape="As shown")[1]).shape[1] < 1920
    visitor.settle()
    assert canvas.evaluate("(canvas) => canvas.toDataURL()") == before


def test_a_pdf_is_the_same_picture_in_vectors_and_long_words_stay_on_the_slide(visit):
    title, note = "α, ξ and ‖w‖ − 1 <b>", "A long note. " * 70
    visitor = visit(link("moons", title=title, note=note, classes=(JAPANESE, "W" * 200)))
    image = pixels(saved(visitor, "PNG")[1])
    for edge in (image[:20], image[-20:], image[:, :20], image[:, -20:]):
        assert (edge == WHITE).all()

    page = pypdfium2.PdfDocument(saved(visitor, "PDF")[1])[0]
    text = page.get_textpage().get_text_range()
    for expected in (title, "x₁", "Slack ξ", "A long note."):
        assert expected in text
    # Only the Japanese, which is in the legend, is made of pixels.
    images = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    assert images
    assert all(each.get_bounds()[0] > 0.7 * page.get_width() for each in images)
    small = page.render(scale=2).to_pil().convert("RGB").resize((160, 90), Image.Resampling.BOX)
    expected = image.reshape(90, 16, 160, 16, 3).mean(axis=(1, 3))
    assert np.abs(np.asarray(small) - expected).mean() < 3


def test_every_page_offers_its_figures_each_with_its_own_legend(visit):
    visitor = visit(link("four_points", "compare"))
    assert figures(visitor) == ["Side by side", "svmviz", "scikit-learn"]
    assert all(each in words(visitor) for each in ("svmviz", "scikit-learn", "They disagree"))

    visitor.choose("Example", "Iris")
    visitor.go("Multiclass")
    machines = words(visitor, "Machines")
    assert "setosa against virginica" in machines
    assert "Support vector" not in machines

    visitor.go("Tune")
    heat_map = words(visitor, "Heat map")
    assert "Validation accuracy" in heat_map
    assert "setosa" not in heat_map


def test_the_replay_is_an_animation_of_every_step_that_can_be_cancelled(visit):
    visitor = visit(link("four_points", "solver"), reduced_motion="reduce")
    assert "Every α" in figures(visitor)
    said = words(visitor)
    assert "Chosen pair" in said
    n_steps = int(said.split("Step ")[1].split()[0])
    name, content = saved(visitor, "GIF")
    assert name.endswith("-plot-replay.gif")
    frames = ImageSequence.all_frames(Image.open(io.BytesIO(content)), lambda f: f.convert("RGB"))
    assert len({frame.tobytes() for frame in frames}) == n_steps + 1
    last = pixels(saved(visitor, "PNG")[1]).reshape(720, 2, 1280, 2, 3).mean(axis=(1, 3))
    assert np.abs(np.asarray(frames[-1]) - last).mean() < 3

    visitor.choose("Example", "Moons")
    downloads = []
    visitor.page.on("download", lambda download: downloads.append(download))
    visitor.press("Export")
    visitor.button("GIF").click()
    expect(visitor.page.get_by_role("progressbar", name="Making the file")).to_be_visible()
    visitor.button("Cancel").click()
    expect(visitor.button("GIF")).to_be_enabled()
    assert downloads == []


def test_with_the_server_down_the_old_fit_keeps_its_shape_and_says_that_it_is_old(visit):
    with serve() as address:
        visitor = visit(link("moons"), at=address, viewport={"width": 1100, "height": 1000})
    visitor.page.locator(".svmviz.offline").wait_for()
    visitor.set("C", 7)
    image = ElementTree.fromstring(saved(visitor, "SVG")[1])
    assert "Out of date" in set(image.itertext())
    outline = image.find(".//{*}clipPath/{*}path").get("d")
    width, height = map(float, outline.split("L")[2].split())
    box = visitor.plot.locator("canvas").first.bounding_box()
    assert abs(width / height - box["width"] / box["height"]) < 0.01

    visitor.press("Export")
    visitor.button("PDF").click()
    expect(visitor.page.get_by_role("alert")).to_contain_text("needs the server")


def test_the_lift_and_the_kernel_matrix_are_vectors_and_the_morph_is_an_animation(visit):
    visitor = visit(link("four_points", "lift"))
    assert figures(visitor) == ["Lift", "Plot", "Side by side"]
    page = pypdfium2.PdfDocument(saved(visitor, "PDF")[1])[0]
    assert "f = 0" in page.get_textpage().get_text_range()
    assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))

    name, content = saved(visitor, "GIF", shape="4:3")
    animation = Image.open(io.BytesIO(content))
    assert name.endswith("-lift-morph.gif")
    assert (animation.size, animation.info["loop"]) == ((960, 720), 0)
    assert len({frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(animation)}) > 50

    visitor.choose("Example", "Moons")
    visitor.press("RBF")
    visitor.choose("View", "Kernel matrix and eigenvalues")
    page = pypdfium2.PdfDocument(saved(visitor, "PDF")[1])[0]
    text = "".join(page.get_textpage().get_text_range().split())
    assert "|λ|" in text
    assert re.search(r"10−\d", text)
