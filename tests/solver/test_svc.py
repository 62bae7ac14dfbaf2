"""`SVC` keeps scikit-learn's conventions."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.datasets import load_iris, make_blobs
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svmviz import SVC

X4, Y4 = [[0.0], [1], [2], [3]], [0, 0, 1, 1]


def test_defaults_are_scikit_learns_but_for_break_ties():
    ours, theirs = SVC().get_params(), svm.SVC().get_params()
    assert {name for name in ours if ours[name] != theirs.get(name, ours[name])} == {"break_ties"}
    assert set(theirs) - set(ours) == {"probability"}


@pytest.mark.parametrize("n_classes", [2, 3, 5])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_attributes_have_scikit_learns_shapes_order_and_signs(n_classes, kernel):
    X, codes = make_blobs(90, centers=n_classes, cluster_std=2.5, random_state=4)
    y = np.array(list("edcba"))[codes]
    ours = SVC(kernel=kernel, tol=1e-8).fit(X, y)
    theirs = svm.SVC(kernel=kernel, tol=1e-8, break_ties=True).fit(X, y)
    for name in ["classes_", "support_", "n_support_", "support_vectors_", "shape_fit_"]:
        assert_array_equal(getattr(ours, name), getattr(theirs, name))
    for name in ["dual_coef_", "intercept_", *(["coef_"] if kernel == "linear" else [])]:
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=2e-3)
    assert ours.n_iter_.shape == theirs.n_iter_.shape
    assert hasattr(ours, "coef_") == (kernel == "linear")

    probes = np.random.default_rng(0).uniform(-12, 12, (500, 2))
    assert_array_equal(ours.predict(probes), theirs.predict(probes))
    assert_allclose(ours.decision_function(probes), theirs.decision_function(probes), atol=2e-3)
    for model in (ours, theirs):
        model.set_params(break_ties=False, decision_function_shape="ovo")
    assert_array_equal(ours.predict(probes), theirs.predict(probes))
    assert_allclose(ours.decision_function(probes), theirs.decision_function(probes), atol=2e-3)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("weightless", [[0], [1], [2], [0, 1], [1, 2]])
def test_a_class_with_no_weight_is_never_predicted(kernel, weightless):
    X, y = load_iris(return_X_y=True)
    probes = np.vstack([X, np.random.default_rng(0).normal(4, 30, (500, 4))])
    by_sample = SVC(kernel=kernel).fit(X, y, ~np.isin(y, weightless))
    by_class = SVC(kernel=kernel, class_weight=dict.fromkeys(weightless, 0)).fit(X, y)
    for model in (by_sample, by_class):
        assert set(model.predict(probes)) == {0, 1, 2} - set(weightless)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("C", 0),
        ("C", np.nan),
        ("C", "1"),
        ("kernel", "precomputed"),
        ("gamma", -1),
        ("gamma", "big"),
        ("degree", 1.5),
        ("coef0", np.inf),
        ("loss", "log"),
        ("tol", 0),
        ("max_iter", -2),
        ("cache_size", 0),
        ("class_weight", {0: -1}),
    ],
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        SVC(**{name: value}).fit(X4, Y4)


@pytest.mark.parametrize(
    ("X", "y", "weights", "cause"),
    [
        (np.array([[0.0], [np.nan]]), np.array([0, 1]), None, "NaN"),
        (X4, [1, 1, 1, 1], None, "1 class"),
        (X4, [0, 1], None, "inconsistent"),
        (X4, [0.5, 0.1, 0.2, 0.3], None, "continuous"),
        (X4, Y4, [1, -1, 1, 1], "negative"),
        (X4, Y4, [0, 0, 0, 0], "zero"),
        (X4, Y4, [1, 1], "shape"),
    ],
)
def test_bad_data_is_named(X, y, weights, cause):
    with pytest.raises(ValueError, match=cause):
        SVC().fit(X, y, weights)


def test_a_failed_fit_leaves_no_earlier_model_behind():
    model = SVC(kernel="linear", C=np.inf).fit(X4, Y4)
    with pytest.raises(ValueError, match="inseparable"):
        model.fit(X4, [0, 1, 0, 1])
    with pytest.raises(NotFittedError):
        model.predict(X4)


def test_the_model_does_not_share_memory_with_its_input():
    X, y = load_iris(return_X_y=True)
    probes, model = X.copy(), SVC().fit(X, y)
    before = model.decision_function(probes)
    X[:] = 0
    assert_array_equal(pickle.loads(pickle.dumps(model)).decision_function(probes), before)


def test_works_on_a_data_frame_in_a_grid_search():
    X, y = load_iris(return_X_y=True)
    frame = pd.DataFrame(X, columns=list("abcd"))
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"svc__C": [0.01, 10]})
    assert search.fit(frame, y).best_params_ == {"svc__C": 10}
    assert list(SVC().fit(frame, y).feature_names_in_) == list("abcd")


def test_importing_it_does_not_import_streamlit():
    code = "import sys; from svmviz import SVC; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
