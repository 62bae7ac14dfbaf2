import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmviz import SVC
from tests.solver.oracles import alphas

HARD_LINEAR = {"kernel": "linear", "C": np.inf}
QUADRATIC = {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}


@pytest.fixture(params=[1e-3, 1e-9])
def tol(request):
    return request.param


def test_three_points(tol):
    model = SVC(**HARD_LINEAR, tol=tol).fit([[0, 1], [1, 2], [3, 1]], [1, 1, -1])
    assert_allclose(alphas(model, 3), [0, 0.4, 0.4], atol=1e-9)
    assert_allclose(model.coef_, [[-0.8, 0.4]])
    assert_allclose(model.intercept_, [1])
    assert model.margin_width_ == pytest.approx(5**0.5)
    assert model.objective_ == pytest.approx(0.4)
    assert model.duality_gap_ < 1e-12


def test_eight_points(tol):
    X = [
        [0.3858, 0.4687],
        [0.4871, 0.611],
        [0.9218, 0.4103],
        [0.7382, 0.8936],
        [0.1763, 0.0579],
        [0.4057, 0.3529],
        [0.9355, 0.8132],
        [0.2146, 0.0099],
    ]
    model = SVC(**HARD_LINEAR, tol=tol).fit(X, [1, -1, -1, -1, 1, 1, -1, 1])
    assert_allclose(alphas(model, 8), [65.5502] * 2 + [0] * 6, atol=5e-5)
    assert_allclose(model.coef_, [[-6.6402, -9.3278]], atol=5e-5)
    assert_allclose(model.intercept_, [7.9337], atol=5e-5)


def test_five_points_on_a_line(tol):
    model = SVC(**QUADRATIC, C=100, tol=tol).fit([[1], [2], [4], [5], [6]], [1, 1, -1, -1, 1])
    assert_allclose(alphas(model, 5), [0, 2.5, 0, 22 / 3, 29 / 6], atol=1e-8)
    z = np.linspace(-3, 9, 13)
    assert_allclose(model.decision_function(z[:, None]), 2 / 3 * z**2 - 16 / 3 * z + 9, atol=1e-8)


def test_xor(tol):
    X = [[1, 1], [-1, -1], [1, -1], [-1, 1]]
    model = SVC(**QUADRATIC, C=np.inf, tol=tol).fit(X, [1, 1, -1, -1])
    assert_allclose(alphas(model, 4), 0.125)
    probes = np.random.default_rng(0).normal(size=(20, 2))
    assert_allclose(model.decision_function(probes), probes.prod(axis=1), atol=1e-9)


def test_threshold_on_a_line_is_midway_between_the_facing_points():
    model = SVC(**HARD_LINEAR).fit([[-0.2], [0.1], [0.3], [0.9]], [0, 0, 1, 1])
    assert_allclose([model.coef_[0, 0], model.intercept_[0]], [10, -2])


def test_slack_power_two_puts_support_vectors_inside_by_alpha_over_2c():
    X, y = np.array([[0.0], [1], [1.5], [2], [3]]), np.array([-1, -1, 1, -1, 1])
    model = SVC(kernel="linear", C=3, loss="squared_hinge", tol=1e-10).fit(X, y)
    margins = (y * model.decision_function(X))[model.support_]
    assert_allclose(margins, 1 - np.abs(model.dual_coef_[0]) / 6)
