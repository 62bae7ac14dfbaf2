"""Figures are what their labels say, in the units that they say."""

import re
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose

from svmviz.explain.blocks import Action, Chart, Words
from svmviz.explain.readouts import point_tip
from svmviz.explain.steps import thinning_sentence
from svmviz.scene.commands import HoldOut, Load, Standardise
from svmviz.scene.scene import HANDLES
from svmviz.scene.settings import Split
from tests.app.helpers import changed, drawn, fit_of, page_view, preset, resized, view_of


def figure(text):
    text = getattr(text, "text", text).replace("−", "-").replace("×10", "e")
    return float(text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))


def exhibits(scene, *overlays, page="playground"):
    return page_view(page, replace(scene, overlays=dict.fromkeys(overlays, ()))).exhibits


def overlaid(scene, *overlays):
    scene = replace(scene, overlays=dict.fromkeys(overlays, ()))
    return page_view("playground", scene).exhibits


def sentences(made):
    blocks = (block for each in made.values() if each for block in each.blocks)
    return [block.text for block in blocks if isinstance(block, Words)]


def stretched(scene):
    """Standardised, with axes whose units are far from the model's."""
    points = tuple((10 * x + 50, 200 * y + 1000, label) for x, y, label in scene.points)
    return Standardise(True).apply(replace(scene, points=points))


def test_a_standardised_regressions_probe_has_one_f_and_its_pulls_add_up_to_it():
    made = overlaid(stretched(preset("wave")), "probe")
    *terms, total = (figure(row[-1]) for row in made["pulls"].blocks[0].rows)
    assert total == pytest.approx(figure(made["probe"].blocks[0].rows[1][1]), abs=0.1)
    assert total == pytest.approx(sum(terms), abs=0.5)
    assert "plot's units" in made["pulls"].blocks[0].caption


def test_the_vector_w_is_given_in_the_plots_units_too():
    scene = stretched(preset("blobs", kernel="linear"))
    (words,) = sentences(overlaid(scene, "w"))
    parts = re.match(r"In the plot's units, w = \((.*?)\).*standardised", words)[1].split(", ")
    values, moves = fit_of(scene).values[0], scene.coordinates - scene.coordinates[0]
    assert_allclose(moves @ [*map(figure, parts)], values - values[0], atol=5e-3)


def test_a_regressions_table_and_tip_give_the_sign_and_the_plots_units():
    scene = stretched(preset("wave"))
    fit = fit_of(scene)
    alpha, slack, f = np.vectorize(figure)(page_view("playground", scene, table=0).figures).T
    errors, tube = scene.coordinates[:, 1] - f, 0.3 * scene.scaling.scale[1]
    assert_allclose(np.sign(alpha)[alpha != 0], np.sign(errors)[alpha != 0])
    assert_allclose(slack, (np.abs(errors) - tube).clip(min=0), atol=0.02)
    name, value = point_tip(scene, fit, int(alpha.argmin())).rows[0]
    assert (name, figure(value)) == ("α − α*", alpha.min())


@pytest.mark.parametrize("strategy", ["ova", "crammer-singer", "ovo", "tournament"])
def test_the_curves_on_a_line_are_what_their_title_says(strategy):
    scene = preset("in_a_row", dimensions=1, multiclass=strategy)
    picture, model = view_of(scene).picture, fit_of(scene).model
    window, fractions = picture.window, picture.curves[0].points[:, :1].astype(float)
    values = model.values(window.left + fractions * (window.right - window.left))
    expected = {"f(x)": values, "worst duel": model.leads(values)}[picture.curve_title]
    assert (picture.curve_title == "f(x)") == (strategy in ("ova", "crammer-singer"))
    assert_allclose([curve.points[:, 1] for curve in picture.curves], expected, atol=1e-4)


def test_doubtful_places_have_no_classs_colour():
    for strategy in ("ovo", "ova"):
        made = exhibits(preset("windmill", multiclass=strategy), page="multiclass")
        assert {stroke.ink for stroke in made["doubts"].strokes} <= {"ink", "muted"}


def test_roc_names_its_positive_class_and_takes_the_other():
    scene = preset("breast_cancer", shows_scores=True)
    for name, label in (("benign", 1), ("malignant", 0)):
        made = exhibits(scene, page="tune")
        assert any(f"The positive class is {name}." in each for each in sentences(made))
        roc = next(block for block in made["curves"].blocks if isinstance(block, Chart))
        (dot,) = (stroke for stroke in roc.strokes if stroke.kind == "dots")
        recall = np.mean(fit_of(scene).predicted[scene.labels == label] == label)
        assert roc.y.low + dot.points[0, 1] * (roc.y.high - roc.y.low) == pytest.approx(recall)
        (swap,) = (block for block in made["curves"].blocks if isinstance(block, Action))
        scene = changed(scene, **swap.change)
    assert Load("moons").apply(scene).settings.positive_class is None


def test_a_share_with_no_row_held_out_claims_no_test():
    scene = replace(preset("moons", shows_scores=True), split=Split(0.3))
    assert view_of(scene).readouts == view_of(preset("moons")).readouts
    made = exhibits(scene, page="tune")
    assert made["confusion"].blocks[0].caption.endswith("100 training points")
    assert re.match("No point is held out.*Deal again", sentences(made)[-1])


@pytest.mark.parametrize("scene", [drawn([], []), drawn([[0, 0], [1, 1]], [0, 0])])
def test_with_no_fit_the_exhibits_leave_the_talking_to_the_status(scene):
    assert sentences(overlaid(scene, "probe", "w", "objective", "line")) == []
    for page, tab in product(("tune", "multiclass"), (False, True)):
        shown = changed(scene, shows_scores=tab, shows_strategies=tab)
        assert sentences(exhibits(shown, page=page)) == []


@pytest.mark.parametrize("name", ["iris", "wave", "ring"])
def test_no_sentence_is_shown_twice(name):
    found = sentences(overlaid(preset(name), *HANDLES))
    assert len(set(found)) == len(found) > 0


def test_a_thinned_replay_says_so():
    def steps(scene):
        return [still.step for still in page_view("solver", scene).replay.stills]

    assert thinning_sentence(steps(preset("three_points"))) == ""
    shown = steps(preset("spirals", C=100))
    total, full = (
        int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", thinning_sentence(shown))
    )
    assert (total, shown[: full + 1]) == (shown[-1], [*range(full + 1)])
    assert shown[full + 1] > full + 1


def test_compare_blames_its_tolerance_where_the_multipliers_are_unique():
    sentence = page_view("compare", preset("moons", kernel="linear")).comparison.verdict.sentence
    assert re.match("They agree.* α differ because both stop at a tolerance", sentence)


MODELS = {
    "svc": preset("overlap", kernel="linear"),
    "squared": preset("unbalanced", loss="squared_hinge", is_balanced=True),
    "laplacian": preset("moons", kernel="laplacian"),
    "nu_svc": preset("nu_moons"),
    "svr": preset("slope"),
    "nu_svr": preset("step"),
    "one_class": preset("two_clouds"),
    "pair": replace(resized(preset("windmill", C=0.01), 70), pair=(1, 3)),
    "nu_pair": replace(preset("wine", model="nu_svc"), pair=(0, 2)),
    "first_pair": preset("iris", kernel="poly", dimensions=1),
}


@pytest.mark.parametrize("is_standardised", [False, True])
@pytest.mark.parametrize("share", [0, 0.3])
@pytest.mark.parametrize("name", MODELS)
def test_compares_code_prints_the_figures_of_the_page(name, share, is_standardised, capsys):
    scene = Standardise(is_standardised).apply(HoldOut(share).apply(MODELS[name]))
    comparison = page_view("compare", scene, wants_code=True).comparison
    exec(comparison.code, {})
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    page = {what.partition(":")[0].lower(): theirs for what, _, theirs in comparison.table}

    assert printed.pop("support vectors") == page["support vectors"]
    for what in {"b", "w"} & {*page}:
        found = [float(part) for part in printed.pop(what).split()]
        assert found == pytest.approx([*map(figure, page[what].split(", "))], rel=1e-3)
    (scores,) = (page[what] for what in ("accuracy", "error", "left outside") if what in page)
    assert len(printed) == (2 if share else 1)
    for found, shown in zip(printed.values(), scores.split(", "), strict=True):
        expected = figure(shown.rstrip("%")) / (100 if "%" in shown else 1)
        assert float(found) == pytest.approx(expected, abs=5.01e-4)
