"""Small inputs of the kinds on which SVM software hangs, lies or crashes."""

import json
import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning

from svmviz import SVC
from tests.solver.oracles import alphas, qp_objective, random_problem

CASES = json.loads((Path(__file__).parents[1] / "fixtures" / "hard_cases.json").read_text())


def fit(name):
    case = CASES[name]
    params = {key: np.inf if value == "inf" else value for key, value in case["params"].items()}
    X, y = np.array(case["X"]), np.array(case["y"])
    return SVC(**params).fit(X, y, case.get("sample_weight")), X, y


@pytest.mark.parametrize("name", ["poly_huge_constant_column", "poly_kernel_overflow"])
def test_huge_kernel_values_give_an_optimum_or_name_the_scale(name):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model, X, y = fit(name)
    assert np.isfinite(model.decision_function(X)).all()
    if caught:
        assert model.status_ == "unfinished"
        assert "standardise" in str(caught[0].message)
    else:
        assert model.status_ == "optimal"
        assert ((2 * y - 1) * model.decision_function(X)).min() > 1 - 1e-3


def test_float32_cache_1d_poly():
    model, X, y = fit("float32_cache_1d_poly")
    assert (model.status_, model.score(X, y)) == ("optimal", 1)
    assert model.n_iter_[0] < 100


def test_linear_unscaled():
    model, X, y = fit("linear_unscaled")
    assert model.status_ == "optimal"
    assert model.objective_ == pytest.approx(1028.35, abs=0.01)
    assert_allclose(model.coef_, [[0.14984, 1.9544e-5]], rtol=2e-4)
    assert_allclose(model.intercept_, [-7.3974], atol=1e-3)
    assert model.score(X, y) == pytest.approx(100 / 120)


def test_hard_margin_not_separable():
    with pytest.raises(ValueError, match=r"inseparable.*finite C or another kernel") as caught:
        fit("hard_margin_not_separable")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_no_free_support_vectors():
    model, _, _ = fit("no_free_support_vectors")
    assert_array_equal(alphas(model, 4), 0.01)
    assert_allclose([model.coef_[0, 0], model.intercept_[0]], [0.12, -0.18])


def test_duplicate_points():
    model, _, _ = fit("duplicate_points")
    assert_allclose([*model.coef_[0], model.intercept_[0]], [0.5, 0.5, -1])
    assert_array_equal(alphas(model, 9)[5:7], 10)


def test_sigmoid_worse_than_chance():
    model, X, _ = fit("sigmoid_worse_than_chance")
    assert np.isfinite(model.decision_function(X)).all()
    assert (model.status_, model.duality_gap_, model.margin_width_) == ("stationary", None, None)


def test_ovo_vote_tie():
    model, _, _ = fit("ovo_vote_tie")
    assert_array_equal(model.decision_function([[2.25, 3.13]]).round(), [[1, 1, 1]])
    probes = np.random.default_rng(0).uniform(-5, 10, (5000, 2))
    probes[:2] = [2.25, 3.13], [2.5, -1.1]
    assert_array_equal(model.predict(probes), model.decision_function(probes).argmax(axis=1))


def test_zero_weight_support_index():
    assert_array_equal(fit("zero_weight_support_index")[0].support_, [3, 4])


def test_margin_lines_misdrawn():
    model, _, _ = fit("margin_lines_misdrawn")
    assert_allclose([*model.coef_[0], model.intercept_[0]], [1, 0, -2], atol=1e-9)


@pytest.mark.parametrize("seed", range(24))
def test_overlapping_classes_are_proved_inseparable(seed):
    rng = np.random.default_rng(seed)
    n_features = int(rng.integers(1, 4))
    X = rng.normal(size=(400, n_features)) * 10.0 ** rng.integers(-2, 3) + rng.integers(50)
    params = [{"kernel": "linear"}, {"kernel": "poly", "degree": 2, "coef0": 1}][seed % 2]
    with pytest.raises(ValueError, match="inseparable"):
        SVC(C=np.inf, **params).fit(X, rng.integers(2, size=400))


@pytest.mark.parametrize(
    ("kernel", "X", "y"),
    [
        ("rbf", [[0.0, 1], [-0.0, 1], [2, 2]], [0, 1, 1]),
        ("sigmoid", [[1, 1], [1, 1], [2, 2]], [0, 1, 1]),
        ("linear", [[0, 0], [1, 1], [2, 2]], [0, 1, 0]),
        ("linear", [[0, 0], [2, 0], [1, 0], [1, 5], [0, -3]], [0, 0, 1, 1, 0]),
        ("linear", [[1, 1, 7], [-1, -1, 7], [1, -1, 7], [-1, 1, 7]], [0, 0, 1, 1]),
        ("poly", [[1], [2], [3]], [0, 1, 0]),
    ],
)
def test_hulls_that_only_touch_are_proved_inseparable(kernel, X, y):
    with pytest.raises(ValueError, match="inseparable"):
        SVC(kernel=kernel, C=np.inf).fit(X, y)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_margin_that_exists_is_never_called_inseparable(kernel):
    X = [[-1, 0], [1, 0], [0, -1], [0, 1], [0.25, 1e-12], [0.25, 0]]
    with pytest.raises(ValueError, match="too thin for float64") as caught:
        SVC(kernel=kernel, C=np.inf).fit(X, [0, 0, 0, 1, 1, 0])
    assert "inseparable" not in str(caught.value)


def test_a_thin_margin_within_reach_is_found():
    model = SVC(kernel="linear", C=np.inf).fit([[-1], [0], [1e-5], [1]], [0, 0, 1, 1])
    assert model.margin_width_ == pytest.approx(1e-5, rel=1e-3)


@pytest.mark.parametrize("C", [1e14, 1e30, 1e300])
@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
def test_a_c_beyond_float64_is_not_called_optimal(C, loss):
    X, y, _ = random_problem(3, size=60)
    with pytest.warns(ConvergenceWarning, match="unfinished"):
        model = SVC(kernel="linear", C=C, loss=loss).fit(X, y)
    assert (model.status_, model.fit_status_) == ("unfinished", 1)
    assert np.isfinite(model.decision_function(X)).all()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_far_origin_changes_nothing(kernel):
    X, y, _ = random_problem(1)
    near = SVC(kernel=kernel, gamma=1, C=10, tol=1e-8).fit(X, y)
    far = SVC(kernel=kernel, gamma=1, C=10, tol=1e-8).fit(X + 1e7, y)
    assert_allclose(far.decision_function(X + 1e7), near.decision_function(X), atol=1e-5)


@pytest.mark.parametrize(
    ("scale", "params"),
    [(1e200, {"kernel": "linear"}), (1e40, {"kernel": "poly", "gamma": 1}), (1e200, {})],
)
def test_overflow_is_named(scale, params):
    X, y, _ = random_problem(2)
    with pytest.raises(ValueError, match=r"overflow.*Standardise"):
        SVC(**params).fit(X * scale, y)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_all_points_in_one_place(kernel):
    X, y = np.ones((7, 2)), np.array([0, 0, 1, 1, 1, 1, 1])
    model = SVC(kernel=kernel).fit(X, y)
    assert (model.status_, model.margin_width_) == ("optimal", None)
    assert model.objective_ == pytest.approx(qp_objective(model, X, y))
    assert_array_equal(model.predict(X), 1)
