"""The five strategies for more than two classes."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.datasets import load_iris, load_wine, make_blobs
from sklearn.multiclass import OneVsRestClassifier

from svmviz import SVC
from svmviz.models.multiclass import STRATEGIES
from tests.solver.oracles import joint_primal

JOINT = ["crammer-singer", "weston-watkins"]
PROBES = np.random.default_rng(0).uniform(-12, 12, (2000, 2))


def blobs(n_classes, size=40, seed=0, spread=2.5):
    return make_blobs(size, centers=n_classes, cluster_std=spread, random_state=seed)


@pytest.mark.parametrize("strategy", JOINT)
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
@pytest.mark.parametrize("seed", range(3))
def test_a_single_machine_matches_an_independent_solver_of_its_primal(strategy, kernel, loss, seed):
    X, y = blobs(3 + seed, 30, seed)
    weights = np.random.default_rng(seed).uniform(0.5, 2, 30)
    model = SVC(C=10.0 ** (seed - 1), kernel=kernel, loss=loss, multiclass=strategy, tol=1e-8)
    model.fit(X, y, weights)
    objective, scores = joint_primal(model, X, y, weights)
    assert model.status_ == "optimal"
    assert model.objective_ == pytest.approx(objective, rel=1e-5)
    assert 0 <= model.duality_gap_ < 1e-5 * objective
    assert_allclose(model.decision_function(X), scores, atol=5e-3)


@pytest.mark.parametrize("strategy", JOINT)
@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
def test_the_gap_of_an_unfinished_single_machine_brackets_the_optimum(strategy, loss):
    X, y = blobs(4)
    best = SVC(multiclass=strategy, loss=loss, tol=1e-9).fit(X, y).objective_
    with pytest.warns(UserWarning, match="max_iter"):
        early = SVC(multiclass=strategy, loss=loss, max_iter=15).fit(X, y)
    assert early.objective_ < best < early.objective_ + early.duality_gap_ < np.inf


@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_linear_crammer_singer_is_linear_svcs(n_classes):
    X, y = blobs(n_classes, 80)
    X /= 5
    ours = SVC(kernel="linear", multiclass="crammer-singer", tol=1e-8).fit(X, y)
    theirs = svm.LinearSVC(multi_class="crammer_singer", tol=1e-9, max_iter=10**6, random_state=0)
    theirs.fit(X, y)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-4)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-4)


def test_one_vs_all_is_a_binary_machine_for_each_class():
    X, y = blobs(4)
    ours = SVC(multiclass="ova", tol=1e-8).fit(X, y)
    theirs = OneVsRestClassifier(svm.SVC(tol=1e-8)).fit(X, y)
    assert_allclose(ours.decision_function(PROBES), theirs.decision_function(PROBES), atol=1e-4)


@pytest.mark.parametrize("strategy", ["ova", *JOINT])
def test_the_attributes_give_the_decision_function(strategy):
    X, y = blobs(4)
    model = SVC(kernel="linear", multiclass=strategy).fit(X, y)
    assert_allclose(model.dual_coef_ @ model.support_vectors_, model.coef_, atol=1e-10)
    assert_allclose(X @ model.coef_.T + model.intercept_, model.decision_function(X), atol=1e-9)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_predict_is_the_arg_max_of_the_decision_function(strategy, kernel):
    X, y = blobs(5, 60)
    model = SVC(kernel=kernel, multiclass=strategy).fit(X, np.array(list("edcba"))[y])
    assert model.status_ == ("stationary" if kernel == "sigmoid" else "optimal")
    assert_array_equal(
        model.predict(PROBES), model.classes_[model.decision_function(PROBES).argmax(axis=1)]
    )


@pytest.mark.parametrize("order", [[0, 1, 2, 3, 4], [3, 0, 4, 2, 1]])
def test_a_tournament_scores_the_rounds_survived(order):
    X, y = blobs(5, 60)
    model = SVC(kernel="linear", multiclass="tournament", tournament_order=order).fit(X, y)
    scores = model.decision_function(PROBES[:200])
    duels = model.set_params(decision_function_shape="ovo").decision_function(PROBES[:200])
    pairs = list(itertools.combinations(range(5), 2))
    for found, results in zip(scores, duels, strict=True):
        left, survived = order, np.zeros(5)
        while len(left) > 1:
            games = [tuple(sorted(left[k : k + 2])) for k in range(0, len(left), 2)]
            left = [g[0] if len(g) == 1 or results[pairs.index(g)] > 0 else g[1] for g in games]
            survived[left] += 1
        assert_array_equal(found, survived)


@pytest.mark.parametrize("order", [[0, 1], [0, 1, 1], [0, 1, 7], "abc"])
def test_a_bad_order_is_named(order):
    with pytest.raises(ValueError, match="tournament_order"):
        SVC(multiclass="tournament", tournament_order=order).fit(*blobs(3))


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("weightless", [[0], [2], [0, 1]])
def test_a_class_with_no_weight_is_never_predicted(strategy, weightless):
    X, y = load_iris(return_X_y=True)
    probes = np.vstack([X, np.random.default_rng(0).normal(4, 30, (500, 4))])
    model = SVC(kernel="linear", multiclass=strategy).fit(X, y, ~np.isin(y, weightless))
    assert set(model.predict(probes)) == {0, 1, 2} - set(weightless)


@pytest.mark.parametrize("strategy", JOINT)
def test_a_hard_margin_gives_every_point_a_lead_of_one_or_is_refused(strategy):
    X, y = blobs(3, spread=0.3, seed=1)
    model = SVC(kernel="linear", C=np.inf, multiclass=strategy, tol=1e-9)
    ranked = np.sort(model.fit(X, y).decision_function(X))
    assert (ranked[:, -1] - ranked[:, -2]).min() == pytest.approx(1)
    with pytest.raises(ValueError, match="inseparable"):
        model.fit(*blobs(3, spread=9))


@pytest.mark.parametrize("strategy", JOINT)
@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (load_wine(return_X_y=True), {"kernel": "linear", "C": 100}),
        (blobs(10, 1500, spread=1.5), {"C": 10}),
        (blobs(4, 300), {"kernel": "linear", "C": 1e4}),
    ],
    ids=["unscaled", "ten classes", "large C"],
)
def test_a_single_machine_is_certified_on_harder_data(strategy, data, settings):
    model = SVC(multiclass=strategy, **settings).fit(*data)
    assert model.status_ == "optimal"
    assert model.duality_gap_ < 1e-2 * model.objective_
