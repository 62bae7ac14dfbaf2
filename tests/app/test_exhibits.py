"""Many classes, the other models, and the working, as the pages show them."""

import itertools

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose
from sklearn.kernel_ridge import KernelRidge

from svmviz.geometry.marks import AT_BOUND, SUPPORT
from svmviz.models.multiclass import STRATEGIES
from svmviz.scene.commands import Standardise
from svmviz.scene.fitting import fit_key
from svmviz.views.memo import Memo
from tests.app.helpers import (
    changed,
    contains,
    fit_of,
    in_sight,
    page_view,
    preset,
    resized,
    view_of,
    window_of,
)

OTHERS = [
    preset("nu_moons"),
    preset("wave"),
    Standardise(True).apply(preset("slope")),
    preset("step"),
    preset("two_clouds"),
    preset("dosage", model="one_class"),
]
PLACES = np.random.default_rng(0).uniform(0.02, 0.98, (1500, 2))


def at(fractions, window):
    return in_sight(np.asarray(fractions), window)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("scene", [preset("windmill"), preset("ten_classes", kernel="rbf")])
def test_the_regions_drawn_are_the_strategys_predictions(scene, strategy):
    scene = replace(changed(scene, multiclass=strategy), order=(2, 0))
    picture, model = view_of(scene).picture, fit_of(scene).model
    said = model.winners(model.values(at(PLACES, picture.window)))
    for region in picture.regions:
        assert np.mean(contains(region.outline, PLACES) != (said == region.label)) < 0.004


def test_the_hatching_is_where_votes_tie_and_the_order_decides_there():
    scene = preset("pinwheel")
    (ties,) = page_view("multiclass", scene).exhibits["doubts"].strokes
    X, model = at(PLACES, window_of(scene)), fit_of(scene).model
    is_tied = model.votes(model.values(X)).max(axis=0) == 1
    assert is_tied.sum() > 5
    assert np.mean(contains(ties.points, PLACES) != is_tied) < 0.002
    for order in itertools.permutations(range(3)):
        knockout = fit_of(replace(changed(scene, multiclass="tournament"), order=order)).model
        assert set(knockout.winners(knockout.values(X[is_tied]))) == {order[-1]}


def test_strategies_are_listed_with_their_machine_counts():
    (gallery,) = (
        page_view("multiclass", preset("windmill", shows_strategies=True))
        .exhibits["strategies"]
        .blocks
    )
    assert [each.caption.split()[0] for each in gallery.thumbnails] == ["6", "6", "4", "1", "1"]


def test_a_page_that_needs_a_pair_shows_that_pairs_own_machine():
    view = page_view("solver", preset("in_a_row", multiclass="crammer-singer"))
    assert (view.plot.classes, len(view.replay.rows)) == ((0, 1), 40)


@pytest.mark.parametrize("scene", OTHERS[1:4])
def test_a_regressions_curve_and_tube_are_the_models_and_its_rings_lie_on_them(scene):
    view, fit = view_of(scene), fit_of(scene)
    machine, window = fit.single.machine, view.picture.window
    reach = machine.epsilon * fit.space.scaling.scale[1]
    below, above = view.picture.regions
    for line, rise in ((below.core, -reach), (above.outline, 0), (above.core, reach)):
        places = at(line[:-3], window)
        assert_allclose(
            places[:, 1], fit.space.heights(machine.f(fit.space.inward(places))) + rise, atol=1e-4
        )
    errors = np.abs(scene.coordinates[:, 1] - fit.space.heights(fit.values[0]))
    assert_allclose(errors[view.marks.roles == SUPPORT], reach, atol=1e-7)
    assert (
        errors[view.marks.roles == 0].max()
        < reach
        < errors[view.marks.roles & AT_BOUND > 0].min() + 1e-7
    )


def test_a_novelty_detectors_outline_leaves_out_just_the_marked_points():
    scene = preset("ring")
    view, fit = view_of(scene), fit_of(scene)
    is_clear = np.abs(fit.values[0]) > 0.01
    is_inside = contains(
        view.picture.regions[0].outline, view.picture.window.fractions(scene.coordinates)
    )
    assert np.array_equal(is_inside[is_clear], ~fit.is_wrong[is_clear])
    assert view.readouts[0].detail == f"{fit.is_wrong.sum()} of 160 points"


@pytest.mark.parametrize("name", ["nu_moons", "nu_unbalanced", "step", "two_clouds"])
def test_the_shares_on_screen_bracket_nu(name):
    (bounds,) = (each for each in view_of(preset(name)).readouts if each.label.startswith("ν b"))
    shares = [float(part.strip(" %")) for part in bounds.value.split("≤")]
    assert shares == sorted(shares)


@pytest.mark.parametrize(
    ("scene", "said"),
    [
        (preset("nu_unbalanced", nu=0.3), "at most twice the smaller one's share, 0.2"),
        (preset("overlap", model="nu_svc", kernel="linear", nu=0.02), "collapsed"),
    ],
)
def test_an_impossible_nu_is_explained(scene, said):
    view = view_of(scene)
    assert (said in view.status.sentence, view.picture) == (True, None)


@pytest.mark.parametrize("scene", OTHERS)
def test_each_model_replays_to_its_own_objective(scene):
    stills = page_view("solver", scene).replay.stills
    duals = [still.dual for still in stills]
    assert duals == sorted(duals)
    assert duals[-1] == pytest.approx(fit_of(scene).single.machine.certificate.objective, rel=1e-3)
    assert all(still.primal >= duals[-1] - 1e-9 for still in stills)


@pytest.mark.parametrize("scene", OTHERS)
def test_each_model_agrees_with_scikit_learn_and_its_code_runs(scene, capsys):
    comparison, fit = page_view("compare", scene, wants_code=True).comparison, fit_of(scene)
    assert comparison.verdict.sentence.startswith("They agree")
    script = {}
    exec(comparison.code, script)
    assert capsys.readouterr().out
    ours = fit.space.heights(fit.values[0]) if scene.family == "regression" else fit.values[0]
    assert_allclose(script["f"](script["X"]), ours, atol=0.02)


@pytest.mark.parametrize("page", ["lift", "multiclass", "tune"])
@pytest.mark.parametrize("name", ["wave", "ring"])
def test_a_page_that_does_not_apply_says_so(page, name):
    view = page_view(page, preset(name))
    assert "does not apply" in view.plot.status.sentence
    assert view.plot.picture


def test_the_ridge_overlay_is_scikit_learns_on_centred_heights():
    scene = replace(preset("wave", ridge_penalty=0.2), overlays={"ridge": ()})
    (curve,) = page_view("playground", scene).exhibits["ridge"].strokes
    places, y = at(curve.points, window_of(scene)), scene.coordinates[:, 1]
    theirs = KernelRidge(alpha=0.2, kernel="rbf", gamma=1).fit(scene.X, y - y.mean())
    assert_allclose(places[:, 1], theirs.predict(places[:, :1]) + y.mean(), atol=1e-4)


def test_a_moving_hand_gets_a_warm_fit_and_its_release_the_cold_one():
    memo, scene = Memo(), resized(preset("moons"), 3000)
    page_view("playground", scene, memo)
    moved = replace(scene, points=((0.5, -0.9, 0), *scene.points[1:]))
    warm = page_view("playground", moved, memo, is_moving=True).plot
    assert not memo.has(fit_key(moved))
    cold = page_view("playground", moved, memo).plot
    assert np.array_equal(cold.marks.roles, view_of(moved).marks.roles)
    assert (warm.readouts[0], warm.readouts[-1].value) == (cold.readouts[0], "Certified optimal")
