"""Fits that take long: they go on while they converge, pause often, and end with their best."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import StratifiedKFold

from svmviz import SVC
from svmviz.models import reference
from svmviz.models.duals import Recipe
from svmviz.models.machine import fit_machine
from svmviz.models.multiclass import Labelled, fit_ensemble
from svmviz.models.search import stratified_folds
from svmviz.solver.certificate import Check
from svmviz.solver.fast import newton, row_cache
from svmviz.solver.kernels import Kernel
from svmviz.solver.progress import Progress, Stage
from svmviz.solver.solve import Limits, finish
from tests.solver.oracles import kkt_violation

CORNER = Recipe(Kernel.named("rbf", 8), 2.0**15)


def overlapping(size):
    X, y = make_moons(size, noise=0.6, random_state=0)
    return (X - X.mean(axis=0)) / X.std(axis=0), 2.0 * y - 1, np.ones(size)


def primal(machine):
    return machine.certificate.objective + machine.certificate.duality_gap


def test_the_corner_of_the_usual_grid_is_certified():
    X, y, _ = overlapping(5000)
    model = SVC(C=2**15, gamma=8).fit(X, y)
    assert model.status_ == "optimal"
    assert kkt_violation(model, X, y) <= 1e-3
    assert model.score(X, y) > 0.8


def test_a_fit_goes_on_past_its_allowance_and_says_how_far_it_has_come():
    data, limits = overlapping(2000), Limits(base_work=0)
    pauses = list(fit_machine(replace(CORNER, limits=limits), *data))
    assert sum(pauses) > 2 * limits.allowance(2000, 2)
    shares = [pause.share for pause in pauses if getattr(pause, "share", None) is not None]
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.2 < 0.9 < shares[-1] <= 1
    assert len({round(share, 1) for share in shares}) > 5


def test_a_fit_that_must_stop_returns_its_best_model_with_its_true_gap():
    X, y, weights = overlapping(2000)
    best, found = finish(fit_machine(CORNER, X, y, weights)), []
    for allowances in (0.6, 1, 1.5, 2):
        limits = Limits(base_work=0, allowances=allowances)
        machine = finish(fit_machine(replace(CORNER, limits=limits), X, y, weights))
        assert "bound on work" in machine.certificate.why_unfinished
        values = machine.f(X)
        norm = machine.beta @ (values - machine.f.offset)
        cost = norm / 2 + CORNER.C * np.maximum(0, 1 - y * values).sum()
        assert primal(machine) == pytest.approx(cost)
        found.append(cost)
    assert found == sorted(found, reverse=True)
    assert found[-1] < 1.2 * primal(best)


def test_a_c_that_float64_cannot_resolve_ends_with_a_good_model_and_says_so():
    X, y, _ = overlapping(2500)
    with pytest.warns(ConvergenceWarning, match="float64"):
        model = SVC(C=1e14, gamma=8).fit(X, y)
    assert model.score(X, y) > 0.79


@pytest.mark.parametrize(
    ("violation", "dual", "gap", "is_stalled"),
    [(1, 100, 50, True), (0.9, 100, 50, False), (1, 101, 49, False), (1, 200, np.inf, False)],
)
def test_only_a_fit_that_gains_nothing_between_reviews_is_stalled(violation, dual, gap, is_stalled):
    progress = Progress(Check(2, 0, 0, 0, 0), 1e-3, allowance=10)
    progress.note(Stage(0, 1), Check(1, 0, 0, 100, 0), 50, work=10)
    progress.note(Stage(0, 1), Check(violation, 0, 0, dual, 0), gap, work=20)
    assert progress.is_stalled == is_stalled


@pytest.mark.parametrize("strategy", ["ovo", "weston-watkins"])
def test_pausing_inside_newton_steps_and_kernel_sums_keeps_the_optimum(strategy, monkeypatch):
    X, y, weights = overlapping(900)
    data = Labelled(X, (y > 0).astype(int), weights, 2)
    recipe = Recipe(Kernel.named("rbf"), 100, limits=Limits(tolerance=1e-7))
    n_pauses = len(list(fit_ensemble(recipe, data, strategy)))
    expected = finish(fit_ensemble(recipe, data, strategy)).machine
    for module in (newton, row_cache):
        monkeypatch.setattr(module, "WORK_BETWEEN_PAUSES", 50_000)
    assert len(list(fit_ensemble(recipe, data, strategy))) > 10 * n_pauses
    found = finish(fit_ensemble(recipe, data, strategy)).machine
    assert found.certificate.status == "optimal"
    assert found.values == pytest.approx(expected.values, abs=1e-4)


@pytest.mark.parametrize("is_squared", [False, True])
@pytest.mark.parametrize(("size", "megabytes"), [(820, 16), (2500, 8)])
def test_a_fit_stays_within_its_cache(size, megabytes, is_squared):
    limits = Limits(cache_megabytes=megabytes, base_work=0, allowances=2)
    recipe, data = replace(CORNER, is_squared=is_squared, limits=limits), overlapping(size)
    finish(fit_machine(recipe, *data))  # The compiler's memory must not count.
    tracemalloc.start()
    finish(fit_machine(recipe, *data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < megabytes * 2**20 + 400 * size


def test_the_timing_of_our_fit_beside_scikit_learns_is_bounded(monkeypatch):
    data = overlapping(300)
    assert not reference.fit_reference(Recipe(CORNER.kernel), *data).is_ours_capped
    monkeypatch.setattr(reference, "_MOST_WORK", 100_000)
    assert reference.fit_reference(replace(CORNER, C=1000), *data).is_ours_capped


@pytest.mark.parametrize("seed", range(20))
def test_the_folds_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    n_folds, n_classes = rng.integers(2, 11, 2)
    labels = rng.permutation(np.repeat(range(n_classes), rng.integers(n_folds, 40, n_classes)))
    theirs = StratifiedKFold(n_folds, shuffle=True, random_state=0).split(labels, labels)
    for ours, expected in zip(stratified_folds(labels, n_folds), theirs, strict=True):
        assert_array_equal(np.concatenate(ours), np.concatenate(expected))
