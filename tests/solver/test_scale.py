"""Seeded property tests: weights, units and ν change a model only as the mathematics says."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.base import clone

from svmviz import SVC, SVR, NuSVC, NuSVR, OneClassSVM
from svmviz.models.multiclass import STRATEGIES
from tests.app.helpers import contains, drawn, fit_of, view_of
from tests.solver.oracles import alphas, gram, random_problem
from tests.solver.test_family import data_for, f

FACTORS = [1e-15, 1e-6, 1e-3, 1e4, 1e15]
LINE = np.linspace(0, 6, 40)[:, None]


def test_a_tiny_nu_on_three_points():
    model = OneClassSVM(nu=1e-4).fit([[0], [1], [2]])
    assert_allclose(alphas(model, 3), [1.10e-4, 0.79e-4, 1.10e-4], atol=6e-7)
    assert_array_equal(model.predict([[0], [1], [1.8], [2], [2.5]]), [1, 1, 1, 1, -1])


@pytest.mark.parametrize("seed", range(40))
def test_nu_bounds_the_weight_that_is_left_outside(seed):
    rng = np.random.default_rng(seed)
    size, nu = int(rng.choice([5, 200, 1600])), rng.choice([1e-9, 1e-3, 0.1, 0.5, 1])
    X = rng.normal(size=(size, rng.choice([1, 2, 20]))) * 10.0 ** rng.integers(-4, 5)
    weights = rng.choice([1 / size, 1, 1e9]) * rng.uniform(1, 1 + seed % 2, size)
    kernel = ["rbf", "rbf", "laplacian", "poly", "linear"][seed % 5]
    model = OneClassSVM(nu=nu, kernel=kernel).fit(X + X.std() * (seed % 3), None, weights)
    is_outside = model.predict(X + X.std() * (seed % 3)) < 0
    assert model.status_ == "optimal"
    assert weights[is_outside].sum() <= nu * weights.sum()
    assert_array_equal(alphas(model, size)[is_outside], weights[is_outside])


@pytest.mark.parametrize("nu", [1e-3, 1e-6, 1e-12])
@pytest.mark.parametrize("seed", range(4))
def test_a_nu_too_small_to_bind_only_scales_f(nu, seed):
    X = np.random.default_rng(seed).normal(size=(200, 2))
    exact = OneClassSVM(nu=1 / 200, tol=1e-9).fit(X).decision_function(X) * 200
    assert_allclose(OneClassSVM(nu=nu).fit(X).decision_function(X) / nu, exact, atol=0.01)


@pytest.mark.parametrize("nu", [1e-6, 1e-14])
def test_a_tiny_nu_on_separable_classes_is_the_hard_margin(nu):
    X, y = np.array([[0.0, 0], [1, 0], [0, 2], [3, 3], [4, 2]]), [0, 0, 0, 1, 1]
    assert_allclose(f(NuSVC(nu=nu).fit(X, y), X), f(SVC(C=np.inf).fit(X, y), X), atol=5e-3)


@pytest.mark.parametrize("factor", FACTORS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "model", [SVC(), SVC(loss="squared_hinge"), NuSVC(), SVR(), NuSVR(), OneClassSVM()], ids=repr
)
def test_multiplying_the_weights(model, seed, factor):
    X, y = data_for(model, seed=seed)
    weights = np.random.default_rng(seed).uniform(0.5, 2, len(y))
    expected = f(clone(model).set_params(tol=1e-9).fit(X, y, weights), X)
    heavier = clone(model).set_params(**({"C": 1 / factor} if hasattr(model, "C") else {}))
    found = f(heavier.fit(X, y, factor * weights), X)
    assert heavier.status_ == "optimal"
    assert_allclose(found / (factor if type(model) is OneClassSVM else 1), expected, atol=5e-3)


@pytest.mark.parametrize("factor", FACTORS)
@pytest.mark.parametrize("shift", [0, -1e5, 1e9, 1e12])
@pytest.mark.parametrize("model", [SVR(), NuSVR(), SVR(kernel="linear")], ids=repr)
def test_changing_the_targets_units_and_origin(model, shift, factor):
    X, y = data_for(model)
    expected = clone(model).set_params(tol=1e-9).fit(X, y)
    tube = {"epsilon": 0.1 * factor} if hasattr(model, "epsilon") else {}
    moved = clone(model).set_params(C=factor, **tube).fit(X, factor * (y + shift))
    assert moved.status_ == "optimal"
    assert moved.kkt_violation_ <= moved.tol * moved.certificates_[0].scale
    assert_allclose(moved.predict(X) / factor - shift, expected.predict(X), atol=5e-3)
    assert moved.objective_ == pytest.approx(expected.objective_ * factor**2, rel=1e-3)


def test_one_huge_target_does_not_loosen_the_fit_of_the_rest():
    X, y = data_for(SVR())
    fits = [SVR().fit(X, np.append(y[:-1], top)).predict(X) for top in (100, 1e13)]
    assert_allclose(*fits, atol=5e-3)


@pytest.mark.parametrize("C", [1e-5, 1e-7])
@pytest.mark.parametrize("seed", range(5))
def test_a_tiny_c_still_finds_the_right_direction(C, seed):
    X, y, _ = random_problem(seed, size=60)
    shapes = [
        gram(model, X, model.support_vectors_) @ model.dual_coef_[0] / model.C
        for model in (SVC(C=C).fit(X, y), SVC(C=1e-3, tol=1e-10).fit(X, y))
    ]
    assert_allclose(*shapes, atol=0.1)


def test_the_app_agrees_with_the_estimators():
    X = np.random.default_rng(0).normal(size=(200, 2))
    for nu in (1e-4, 0.1):
        fit = fit_of(drawn(X, [0] * 200, model="one_class", nu=nu))
        assert_array_equal(
            fit.is_wrong, OneClassSVM(nu=nu, gamma=1, tol=1e-9).fit(X).predict(X) < 0
        )
    for factor, shift in ((1, 1e9), (1e-6, 0)):
        points = np.hstack([LINE, factor * np.sin(LINE) + shift])
        fit = fit_of(drawn(points, [0] * 40, model="svr", C=factor, epsilon=0.1 * factor))
        plain = SVR(gamma=1, tol=1e-9).fit(LINE, np.sin(LINE[:, 0]))
        assert fit.model.status == "optimal"
        assert_allclose((fit.values[0] - shift) / factor, plain.predict(LINE), atol=1e-4)
        assert np.count_nonzero(fit.slack) == np.count_nonzero(alphas(plain, 40) == 1)


@pytest.mark.parametrize("dtype", [str, object])
def test_targets_may_be_numerals(dtype):
    found = SVR().fit([[0], [1]], np.array(["1", "2"], dtype)).predict([[0.2]])
    assert found == SVR().fit([[0], [1]], [1, 2]).predict([[0.2]])


@pytest.mark.parametrize(
    ("model", "y", "cause"),
    [
        (SVR(), [1, None], r"missing.*y\[1\] is None"),
        (NuSVR(), ["nan", "1"], r"missing.*y\[0\]"),
        (SVR(), ["1", "tall"], "must hold numbers.*tall"),
        (SVC(), ["a", None], r"missing.*y\[1\] is None"),
    ],
)
def test_a_bad_target_is_named(model, y, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit([[0], [1]], y)


def test_an_infinite_c_keeps_every_point_in_the_tube_or_says_that_it_cannot():
    y = np.sin(LINE[:, 0])
    model = SVR(C=np.inf, tol=1e-6).fit(LINE, y)
    assert np.abs(model.predict(LINE) - y).max() <= 0.1 + 1e-6
    assert_allclose(
        model.predict(LINE), svm.SVR(C=np.inf, tol=1e-6).fit(LINE, y).predict(LINE), atol=1e-3
    )
    assert 0 <= model.duality_gap_ < 1e-4
    with pytest.raises(ValueError, match="within epsilon of every target"):
        SVR(C=np.inf, kernel="linear").fit(LINE, y)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("break_ties", [True, False])
def test_the_boundary_belongs_to_the_second_class(strategy, break_ties):
    X, y = [[-1], [1]], ["a", "b"]
    model = SVC(kernel="linear", multiclass=strategy, break_ties=break_ties).fit(X, y)
    is_second = model.decision_function([[0]]) >= 0
    assert model.predict([[0]]) == np.where(is_second, "b", "a")
    if strategy == "ovo":
        assert model.predict([[0]]) == svm.SVC(kernel="linear").fit(X, y).predict([[0]]) == "b"


def test_where_f_is_zero_everywhere_the_app_shades_the_class_that_it_predicts():
    scene = drawn([[1, 1], [-1, -1], [1, -1], [-1, 1]], [0, 0, 1, 1], kernel="linear")
    assert_array_equal(fit_of(scene).predicted, 1)
    assert contains(view_of(scene).picture.regions[1].outline, np.array([[0.4, 0.6]])).all()


def test_coef_is_read_only():
    model = SVC(kernel="linear").fit([[-1], [1]], [0, 1])
    with pytest.raises(ValueError, match="read-only"):
        model.coef_[0, 0] = 0


@pytest.mark.parametrize("counts", [(16, 8), (8, 2), (10, 7, 3), (6, 9, 31), (29, 1)])
@pytest.mark.parametrize("strategy", ["ovo", "ova"])
def test_the_largest_nu_that_an_error_names_works(counts, strategy):
    y = np.repeat(range(len(counts)), counts)
    X = np.random.default_rng(0).normal(size=(len(y), 2)) + 4 * y[:, None]
    with pytest.raises(ValueError, match="infeasible") as raised:
        NuSVC(nu=1, multiclass=strategy).fit(X, y)
    most = float(re.search(r"at most ([\d.]+),", str(raised.value))[1])
    assert NuSVC(nu=most, multiclass=strategy).fit(X, y).status_ == "optimal"
    with pytest.raises(ValueError, match="infeasible"):
        NuSVC(nu=1.002 * most, multiclass=strategy).fit(X, y)
