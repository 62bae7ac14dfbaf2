"""The facts that Python derives for the browser's legend and lists."""

from msgspec.structs import replace

from svmviz.data.presets import PRESETS
from svmviz.scene.commands import Load
from tests.app.helpers import changed, page_view, preset, view_of


def texts(scene):
    return [entry.text for entry in view_of(scene).legend]


def test_the_legend_has_only_the_marks_that_the_model_can_make():
    moons = preset("moons")
    assert texts(moons)[:2] == ["A (y = −1)", "B (y = +1)"]
    assert {"Support vector at C", "Slack ξ", "Misclassified"} < set(texts(moons))
    assert texts(changed(moons, is_hard=True))[4:] == ["Support vector on edge"]
    assert "Support vector at C" not in texts(changed(moons, loss="squared_hinge"))
    assert texts(changed(moons, model="svr"))[:2] == ["The curve, f(x)", "Tube, f ± ε"]
    assert texts(changed(moons, model="one_class"))[-1] == "Left outside"


def test_the_classes_have_their_signs_before_there_is_a_fit():
    assert texts(replace(preset("moons"), points=()))[:2] == ["A (y = −1)", "B (y = +1)"]


def test_a_pin_that_cannot_be_drawn_has_no_entry():
    pinned = replace(preset("moons"), pinned=preset("moons", kernel="linear"))
    assert "Pinned boundary" in texts(pinned)
    assert "Pinned boundary" not in texts(changed(pinned, dimensions=1))


def test_the_strategies_and_pairs_on_offer_follow_the_model_and_the_page():
    iris = preset("iris", multiclass="crammer-singer")
    assert len(view_of(iris).choices.strategies) == 5
    under_nu = view_of(changed(iris, model="nu_svc")).choices
    assert (under_nu.strategies, under_nu.strategy) == (["ovo", "tournament", "ova"], "ovo")
    assert under_nu.pairs == [None, (0, 1), (0, 2), (1, 2)]
    on_solver = page_view("solver", iris).plot.choices
    assert (on_solver.pairs, on_solver.strategies) == (under_nu.pairs[1:], [])
    assert view_of(preset("moons")).choices.pairs == []


def test_a_tournaments_order_is_completed():
    scene = replace(preset("iris", multiclass="tournament"), order=(2, 7))
    assert view_of(scene).choices.order == [2, 0, 1]


def test_an_example_about_a_kernel_is_not_shown_through_an_earlier_map():
    bowl = preset("circles", lift="bowl")
    xor = next(name for name in PRESETS if PRESETS[name].label == "XOR, four points")
    assert page_view("lift", Load(xor).apply(bowl)).plot.picture
    lifted = page_view("lift", changed(preset(xor), lift="bowl")).lifted
    assert "under this view's map" in lifted.status.sentence
    assert lifted.formulas


def test_an_accuracy_axis_has_no_room_for_a_tick_past_100():
    (chart,) = page_view("tune", preset("dozen")).exhibits["accuracy_curves"].blocks
    assert 100 < chart.y.high < 100 + (100 - chart.y.low) / 10
