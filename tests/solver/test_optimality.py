"""Seeded property tests of the optimality conditions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.datasets import make_classification, make_moons
from sklearn.exceptions import ConvergenceWarning

from svmviz import SVC
from svmviz.data.presets import PRESETS
from tests.solver.oracles import alphas, gram, kkt_violation, qp_objective, random_problem

KERNELS = [
    {"kernel": "linear"},
    {"kernel": "poly", "degree": 2, "coef0": 1},
    {"kernel": "poly", "degree": 5, "coef0": 0.5, "gamma": 0.2},
    {"kernel": "poly", "degree": 3},
    {"kernel": "rbf"},
]
LOSSES = ["hinge", "squared_hinge"]


@pytest.mark.parametrize("seed", range(60))
def test_matches_scikit_learn(seed):
    X, y, rng = random_problem(seed)
    params = {**KERNELS[seed % 5], "C": 10 ** rng.uniform(-2, 1), "tol": 1e-7}
    params["class_weight"] = [None, "balanced", {0: 2.5}][seed % 3]
    weights = rng.uniform(0.2, 3, len(y))
    ours, theirs = SVC(**params).fit(X, y, weights), svm.SVC(**params).fit(X, y, weights)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=2e-3)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=2e-3)


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("loss", LOSSES)
def test_matches_a_qp_solver_where_c_is_large(seed, loss):
    X, y, rng = random_problem(seed)
    weights = rng.uniform(0.2, 3, len(y))
    model = SVC(**KERNELS[seed % 5], C=10 ** rng.uniform(0, 5), loss=loss, tol=1e-6)
    model.fit(X, y, weights)
    assert model.status_ == "optimal"
    assert kkt_violation(model, X, y, weights) <= 2e-6
    assert model.objective_ == pytest.approx(qp_objective(model, X, y, weights), rel=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_hard_margin_matches_a_qp_solver(seed):
    X, _, rng = random_problem(seed)
    y = (X[:, 0] > np.median(X[:, 0])).astype(int)
    X[:, 0] += y * rng.uniform(0.05, 1)
    model = SVC(**KERNELS[[0, 1, 4][seed % 3]], C=np.inf, tol=1e-7).fit(X, y)
    assert ((2 * y - 1) * model.decision_function(X)).min() > 1 - 1e-6
    assert model.objective_ == pytest.approx(qp_objective(model, X, y), rel=1e-5)
    assert model.margin_width_ == pytest.approx(2 / np.sqrt(2 * model.objective_), rel=1e-5)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("cache_size", [200, 0.1])
def test_working_sets_reach_the_optimum_of_the_whole(seed, loss, cache_size):
    X, y, _ = random_problem(seed, size=1700 if cache_size > 1 else 700)
    model = SVC(**KERNELS[seed % 5], C=3, loss=loss, cache_size=cache_size).fit(X, y)
    assert model.kkt_violation_ == pytest.approx(kkt_violation(model, X, y), abs=1e-8)
    assert model.kkt_violation_ <= 1e-3


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
@pytest.mark.parametrize(("size", "cache_size"), [(1200, 200), (1700, 200), (1700, 4)])
@pytest.mark.parametrize(("n_features", "shift"), [(8, 0), (30, 0), (30, 3)])
def test_kept_kernel_rows_stay_true_with_many_features(kernel, size, cache_size, n_features, shift):
    X, y = make_classification(size, n_features, n_informative=6, random_state=size)
    model = SVC(kernel=kernel, C=10, gamma=0.02, cache_size=cache_size).fit(X + shift, y)
    assert model.kkt_violation_ == pytest.approx(kkt_violation(model, X + shift, y), abs=1e-7)
    assert model.status_ == "optimal"


def test_a_wide_linear_problem_does_not_outgrow_the_newton_step():
    X, y = make_classification(4000, 200, n_informative=100, random_state=7)
    model = SVC(kernel="linear", max_iter=600_000).fit(X, y)
    assert kkt_violation(model, X, y) <= 1e-3


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_slack_power_two_finishes_with_thousands_of_free_multipliers(kernel):
    X, y = make_moons(3000, noise=0.4, random_state=0)
    model = SVC(kernel=kernel, C=1e4, loss="squared_hinge").fit(X, y)
    assert kkt_violation(model, X, y) <= 1e-3


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("loss", LOSSES)
def test_an_unfinished_fit_says_so_and_reports_its_true_gap(seed, loss):
    X, y, _ = random_problem(seed, size=80)
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        model = SVC(**KERNELS[seed % 5], C=5, loss=loss, max_iter=4).fit(X, y)
    assert (model.status_, model.n_iter_[0]) == ("unfinished", 4)
    assert model.kkt_violation_ == pytest.approx(kkt_violation(model, X, y))
    beta = alphas(model, 80) * (2 * y - 1)
    slack = np.maximum(0, 1 - (2 * y - 1) * model.decision_function(X))
    primal = beta @ gram(model, X) @ beta / 2 + 5 * (slack ** (1 + LOSSES.index(loss))).sum()
    assert model.duality_gap_ == pytest.approx(primal - model.objective_)


@pytest.mark.parametrize("seed", range(12))
def test_an_indefinite_kernel_gives_only_a_stationary_point(seed):
    X, y, _ = random_problem(seed)
    model = SVC(kernel=["sigmoid", "poly"][seed % 2], coef0=-1, C=10).fit(X, y)
    assert (model.status_, model.duality_gap_, model.margin_width_) == ("stationary", None, None)
    assert kkt_violation(model, X, y) <= 1e-3


def test_fits_are_repeatable_to_the_last_bit():
    X, y = make_moons(1500, noise=0.3, random_state=0)
    assert_array_equal(SVC(C=100).fit(X, y).dual_coef_, SVC(C=100).fit(X, y).dual_coef_)


@pytest.mark.parametrize("seed", range(20))
def test_with_every_multiplier_at_a_bound_b_is_the_middle_of_its_range(seed):
    """Balanced weights sum to the same on both sides only up to rounding."""
    X, y, _ = random_problem(seed)
    model = SVC(C=0.01, gamma=0.01, class_weight="balanced", tol=1e-9).fit(X, y)
    values = model.decision_function(X)
    assert values[y == 0].min() + values[y == 1].max() == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("gamma", "C"), [(10, 1e6), (1, 1e9)])
def test_the_bound_on_work_leaves_room_for_heavy_overlap_at_a_huge_c(gamma, C):
    data = PRESETS["overlap"].dataset(2000, 0.3, 1)
    assert SVC(gamma=gamma, C=C).fit(data.X, data.y).status_ == "optimal"
