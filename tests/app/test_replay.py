import io
import itertools
import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning

from svmviz import SVC
from svmviz.geometry.marks import BREAKS_KKT
from svmviz.models.duals import pose
from svmviz.models.replay import MOST_MOMENTS, STEP_BUDGET, Replayer
from svmviz.scene.fitting import recipe_of
from svmviz.solver.solve import finish
from svmviz.solver.trace import PAIR_RULES
from svmviz.views.memo import Memo
from svmviz.views.opening import Choice, preview, read
from svmviz.views.solver import csv_at
from tests.app.helpers import changed, fit_of, page_view, preset, resized
from tests.solver.oracles import alphas


def moments_of(scene, rule, n_steps):
    posed = pose(recipe_of(scene), scene.X, 2.0 * scene.labels - 1, np.ones(len(scene.X)))
    return finish(Replayer(recipe_of(scene), posed, 1e-3).moments(rule, n_steps))


def test_the_stills_are_the_solvers_own_iterates():
    scene = preset("moons")
    for moment in moments_of(scene, "second_order", 12)[1:]:
        with pytest.warns(ConvergenceWarning):
            model = SVC(gamma=1, max_iter=moment.step).fit(scene.X, scene.labels)
        assert_array_equal(np.abs(moment.beta), alphas(model, 100))


@pytest.mark.parametrize("rule", PAIR_RULES)
def test_each_move_leads_to_the_next_still(rule):
    for before, after in itertools.pairwise(moments_of(preset("overlap"), rule, 30)):
        move, expected = before.move, before.beta.copy()
        expected[[move.i, move.j]] += move.length, -move.length
        assert_allclose(after.beta, expected, atol=1e-14)
        slope = before.residual[move.i] - before.residual[move.j]
        assert move.unclipped == pytest.approx(slope / move.curvature)


def test_thinning_leaves_the_run_as_it_was():
    scene = preset("moons")
    dense = {moment.step: moment for moment in moments_of(scene, "random", 100)}
    thinned = moments_of(scene, "random", 1000)
    assert len(thinned) <= MOST_MOMENTS
    for moment in thinned[:55]:
        assert_array_equal(moment.beta, dense[moment.step].beta)


@pytest.mark.parametrize("rule", PAIR_RULES)
@pytest.mark.parametrize(
    "scene",
    [preset("moons"), preset("dosage", loss="squared_hinge"), preset("eight_points")],
)
def test_the_dual_rises_to_the_playgrounds_objective_under_the_primal(scene, rule):
    replay = page_view("solver", changed(scene, pair_rule=rule)).replay
    duals = [still.dual for still in replay.stills]
    assert duals == sorted(duals)
    assert all(still.primal is None or still.primal >= duals[-1] - 1e-9 for still in replay.stills)
    assert duals[-1] == pytest.approx(fit_of(scene).single.machine.certificate.objective, rel=1e-4)
    *earlier, last = replay.stills
    assert last.step == replay.step_counts[rule]
    assert last.violation <= 1e-3
    assert not (last.roles & BREAKS_KKT).any()
    assert all((still.roles & BREAKS_KKT).any() for still in earlier)


def test_a_hard_margin_has_no_primal_until_the_points_are_separated():
    stills = page_view("solver", preset("eight_points")).replay.stills
    assert (stills[0].primal, math.isfinite(stills[-1].primal)) == (None, True)


def test_the_sentence_gives_the_steps_numbers():
    first = page_view("solver", preset("three_points", is_hard=False, C=0.1)).replay.stills[0]
    assert first.box.end == (0.1, 0.1)
    assert first.box.unclipped == pytest.approx((0.4, 0.4))
    assert "difference 2 over the curvature 5 gives a step of 0.4, clipped to 0.1" in first.sentence


def test_past_the_budget_it_jumps_and_says_so():
    scene = preset("overlap", kernel="linear", C=1e6)
    replay = page_view("solver", scene).replay
    assert replay.step_counts["second_order"] is None
    assert [still.is_jump for still in replay.stills[-2:]] == [False, True]
    assert replay.stills[-2].step == STEP_BUDGET
    assert "jump to the optimum" in replay.stills[-1].sentence
    assert replay.stills[-1].dual == pytest.approx(
        fit_of(scene).single.machine.certificate.objective
    )


def test_many_points_are_sampled_in_proportion():
    scene = resized(preset("unbalanced"), 5000)
    view = page_view("solver", scene)
    assert np.bincount(scene.labels[view.plot.sample]).tolist() == [1800, 200]
    assert len(view.replay.rows) == 2000


@pytest.mark.parametrize("rule", PAIR_RULES)
def test_a_stills_csv_has_its_multipliers_and_names_its_step(rule):
    scene = preset("moons", pair_rule=rule)
    text = finish(csv_at(scene, 9, Memo()))
    table = pd.read_csv(io.StringIO(text))
    assert list(table)[3:] == ["alpha (step 9)", "xi (step 9)", "f (step 9)"]
    moment = moments_of(scene, rule, 9)[-1]
    assert_allclose(table["alpha (step 9)"], np.abs(moment.beta))
    assert_allclose(table["f (step 9)"], moment.machine.values)
    assert preview(read(text.encode(), Choice()), "", Choice(), scene).scene.points == scene.points


def test_a_sampled_stills_csv_keeps_every_point():
    scene = resized(preset("moons"), 2500)
    table = pd.read_csv(io.StringIO(finish(csv_at(scene, 1, Memo()))))
    alpha = table["alpha (step 1) (of a sample)"]
    view = page_view("solver", scene)
    assert (len(table), alpha.count()) == (2500, 2000)
    assert set(np.flatnonzero(alpha > 0)) == set(
        view.plot.sample[list(view.replay.stills[0].box.rows)]
    )
