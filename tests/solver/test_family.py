"""ν-SVC, regression and novelty detection, and what all the estimators share."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.base import clone, is_regressor
from sklearn.datasets import make_blobs, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import parametrize_with_checks

import svmviz
from svmviz import SVC, SVR, NuSVC, NuSVR, OneClassSVM
from svmviz.models.multiclass import STRATEGIES
from tests.solver.oracles import gram

NAMES = ["NuSVC", "SVR", "NuSVR", "OneClassSVM"]
EVERY = [SVC(), NuSVC(), SVR(), NuSVR(), OneClassSVM()]
STRATEGISTS = [SVC(multiclass=strategy) for strategy in STRATEGIES[1:]]


def data_for(model, size=60, seed=0):
    X, y = make_moons(size, noise=0.2, random_state=seed)
    noise = np.random.default_rng(seed).normal(0, 0.3, size)
    return X + 1, np.sin(2 * X[:, 0]) + X[:, 1] + noise if is_regressor(model) else y


def f(model, X):
    return model.predict(X) if is_regressor(model) else model.decision_function(X)


@pytest.mark.parametrize("name", NAMES)
def test_defaults_are_scikit_learns(name):
    ours, theirs = getattr(svmviz, name)().get_params(), getattr(svm, name)().get_params()
    assert {key for key in theirs if ours.get(key, ...) != theirs[key]} <= {
        "break_ties",
        "probability",
    }


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("size", [40, 500, 1800])
def test_each_matches_scikit_learn_and_is_certified(name, kernel, size):
    settings = {"kernel": kernel, "gamma": 0.5, "coef0": 1, "degree": 2, "tol": 1e-7}
    ours, theirs = getattr(svmviz, name)(**settings), getattr(svm, name)(**settings)
    X, y = data_for(ours, size, size)
    weights = np.random.default_rng(0).uniform(0.5, 2, size)
    ours.fit(X, y, weights)
    theirs.fit(X, y, weights)
    scale = np.abs(f(theirs, X)).max()
    assert_allclose(f(ours, X), f(theirs, X), atol=2e-3 * scale)
    by_attributes = gram(ours, X, ours.support_vectors_) @ ours.dual_coef_[0] + ours.intercept_
    assert_allclose(by_attributes, f(ours, X), atol=1e-8 * scale)
    assert np.shape(ours.n_iter_) == np.shape(theirs.n_iter_)
    assert (ours.status_, ours.kkt_violation_ <= 1e-7) == ("optimal", True)
    assert 0 <= ours.duality_gap_ <= 1e-6 * size


@pytest.mark.parametrize("model", [NuSVC(), NuSVR(), OneClassSVM()], ids=repr)
@pytest.mark.parametrize("nu", [0.15, 0.4, 0.77, 1.0])
@pytest.mark.parametrize("seed", range(3))
def test_nu_lies_between_the_shares_of_margin_errors_and_support_vectors(model, nu, seed):
    X, y = data_for(model, seed=seed)
    model = clone(model).set_params(nu=nu, tol=1e-9).fit(X, y)
    slack = {
        NuSVC: lambda: 1 - (2 * y - 1) * f(model, X),
        NuSVR: lambda: np.abs(y - f(model, X)) - model.epsilon_,
        OneClassSVM: lambda: -f(model, X),
    }[type(model)]()
    assert np.mean(slack > 1e-7) <= nu <= len(model.support_) / len(y)


def test_a_nu_svc_is_the_svc_of_its_own_bound():
    X, y = data_for(NuSVC())
    by_nu = NuSVC(nu=0.3, tol=1e-9).fit(X, y)
    by_cost = SVC(C=np.abs(by_nu.dual_coef_).max(), tol=1e-9).fit(X, y)
    assert_allclose(f(by_nu, X), f(by_cost, X), atol=1e-7)
    assert by_nu.margin_width_ == pytest.approx(by_cost.margin_width_)


def test_the_gap_of_an_unfinished_regression_is_primal_minus_dual():
    X, y = data_for(SVR())
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        model = SVR(C=3, max_iter=10).fit(X, y)
    beta = model.dual_coef_[0]
    slack = (np.abs(y - model.predict(X)) - 0.1).clip(min=0)
    primal = beta @ gram(model, model.support_vectors_) @ beta / 2 + 3 * slack.sum()
    assert model.objective_ + model.duality_gap_ == pytest.approx(primal)


def test_an_infeasible_nu_names_the_largest_that_is_not():
    with pytest.raises(ValueError, match=r"infeasible: it can be at most 0\.4,") as raised:
        NuSVC(nu=0.5).fit(np.arange(10.0)[:, None], [0] * 8 + [1] * 2)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


@pytest.mark.parametrize("size", [60, 2000])
def test_a_collapsed_margin_is_refused(size):
    X, y = make_blobs(size, centers=[(0, 0), (0.5, 0)], random_state=0)
    with pytest.raises(ValueError, match="collapsed"):
        NuSVC(nu=0.1, kernel="linear").fit(X, y)


def test_nu_svc_votes_as_scikit_learns_does():
    X, y = make_blobs(90, centers=4, cluster_std=2, random_state=4)
    ours, theirs = NuSVC(tol=1e-8).fit(X, y), svm.NuSVC(tol=1e-8, break_ties=True).fit(X, y)
    assert_array_equal(ours.predict(X), theirs.predict(X))
    assert_allclose(ours.dual_coef_, theirs.dual_coef_, atol=1e-3)


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (NuSVC(nu=0), "nu"),
        (NuSVC(multiclass="crammer-singer"), "multiclass"),
        (NuSVR(nu=1.5), "nu"),
        (SVR(epsilon=-1), "epsilon"),
        (NuSVR(C=np.inf), "C"),
        (OneClassSVM(nu="half"), "nu"),
        (SVC(multiclass="all"), "multiclass"),
    ],
    ids=str,
)
def test_a_bad_parameter_is_named(model, name):
    with pytest.raises(ValueError, match=name):
        model.fit(*data_for(model))


@pytest.mark.parametrize("model", EVERY + STRATEGISTS, ids=repr)
def test_a_whole_weight_equals_repeating_the_point(model):
    X, y = make_blobs(45, centers=3, cluster_std=2, random_state=1)
    repeats = np.random.default_rng(0).integers(0, 4, 45)
    model = clone(model).set_params(gamma=0.1, tol=1e-10)
    weighted = f(model.fit(X, y, repeats), X)
    assert_allclose(
        weighted, f(model.fit(X.repeat(repeats, axis=0), y.repeat(repeats)), X), atol=1e-7
    )


@pytest.mark.parametrize(
    "model", [*EVERY, SVC(kernel="linear"), SVC(loss="squared_hinge")], ids=repr
)
@pytest.mark.parametrize("size", [80, 1700])
def test_a_warm_start_ends_at_the_cold_fit(model, size):
    X, y = data_for(model, size)
    cold = clone(model).set_params(gamma=1, tol=1e-8)
    warm = clone(cold).set_params(warm_start=True).fit(X, y)
    chance = np.random.default_rng(0)
    changes = [{}, {}, {"C": 5}, {"C": 0.3}, {"gamma": 2}, {"nu": 0.4}, {"epsilon": 0.3}, {}]
    for turn, change in enumerate(changes):
        X[warm.support_[turn]] += chance.normal(0, 0.3, 2)
        y = 1 - y if turn == 7 else y
        for each in (cold, warm):
            each.set_params(**{k: v for k, v in change.items() if k in each.get_params()}).fit(X, y)
        assert warm.objective_ == pytest.approx(cold.objective_, rel=1e-9)
        assert_allclose(f(warm, X), f(cold, X), atol=1e-5)
        if turn < 2 and size > 1000 and getattr(model, "loss", "hinge") == "hinge":
            assert np.sum(warm.n_iter_) < np.sum(cold.n_iter_)


def expected_failures(estimator):
    """scikit-learn's own estimators fail these too."""
    failures = {"check_sample_weight_equivalence_on_dense_data": 'gamma="scale" ignores weights'}
    if isinstance(estimator, NuSVC):
        failures["check_class_weight_classifiers"] = "its weights make ν infeasible"
    return failures


@parametrize_with_checks(EVERY + STRATEGISTS, expected_failed_checks=expected_failures)
def test_passes_scikit_learns_checks(estimator, check):
    check(estimator)
