"""What someone sees who arrives with no link."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def newcomer(visit):
    return visit(is_first_visit=True)


def welcome(visitor):
    return visitor.page.get_by_role("region", name="Welcome")


def example(visitor):
    return visitor.page.get_by_label("Example", exact=True).input_value()


def test_the_welcome_goes_for_good_with_the_first_edit_and_the_plot_stays(newcomer, visit):
    assert newcomer.count("fitted") == 12
    assert newcomer.text("status").startswith("3 support vectors")
    newcomer.reload()
    expect(welcome(newcomer)).to_be_visible()
    place = newcomer.plot.bounding_box()
    newcomer.drag(newcomer.pixel(0.8, 0.6), newcomer.pixel(0.2, 0.2))
    expect(welcome(newcomer)).to_be_hidden()
    assert (newcomer.count("fitted"), newcomer.plot.bounding_box()) == (12, place)
    newcomer.press("Undo")
    expect(welcome(newcomer)).to_be_hidden()
    newcomer.press("Redo")
    newcomer.reload()
    expect(welcome(newcomer)).to_be_hidden()
    expect(welcome(visit(newcomer.page.url.split("/")[-1]))).to_be_hidden()


def test_pages_lend_an_example_only_until_something_is_edited(newcomer):
    for page, shown in [("Multiclass", "pinwheel"), ("Tune", "moons"), ("Playground", "dozen")]:
        newcomer.go(page)
        assert example(newcomer) == shown
    expect(newcomer.button("Undo")).to_be_disabled()
    newcomer.press("Start the lessons")
    assert newcomer.text("place").startswith("1 of")
    newcomer.go("Playground")
    expect(welcome(newcomer)).to_be_hidden()

    newcomer.click(newcomer.spot(0.1, 0.1))
    newcomer.go("Multiclass")
    assert newcomer.count("fitted") == 13
    newcomer.press("Show an example")
    assert newcomer.page.locator(".thumbnail").count() == 3
    newcomer.press("Undo")
    assert newcomer.count("fitted") == 13


def test_examples_bring_their_kernel_until_one_is_chosen(newcomer):
    for name, kernel in [("Moons", "RBF"), ("Blobs", "Linear"), ("Circles", "RBF")]:
        newcomer.choose("Example", name)
        expect(newcomer.button(kernel)).to_have_attribute("aria-pressed", "true")
    newcomer.press("Linear")
    newcomer.choose("Example", "Moons")
    expect(newcomer.button("Linear")).to_have_attribute("aria-pressed", "true")


def test_sigma_and_gamma_follow_each_other_and_the_certificate_is_a_click_away(visitor):
    gamma, sigma = (visitor.page.get_by_role("textbox", name=f"{name}, exact") for name in "γσ")
    visitor.set("σ", 0.5)
    expect(gamma).to_have_value("2")
    assert "KKT violation" not in visitor.text("readouts")
    visitor.unfold("How that is known")
    visitor.set("γ", 0.125)
    expect(sigma).to_have_value("2")
    assert "KKT violation" in visitor.text("readouts")
    visitor.unfold("How that is known")
    visitor.press("Sigmoid")
    assert "KKT violation" in visitor.text("readouts")
