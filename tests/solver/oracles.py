"""Answers worked out with none of the solver's code."""

import clarabel
import numpy as np
from scipy import sparse
from sklearn.metrics.pairwise import pairwise_kernels


def gram(model, X, Z=None):
    return pairwise_kernels(
        X,
        Z,
        metric=model.kernel,
        filter_params=True,
        gamma=model.gamma_,
        coef0=model.coef0,
        degree=model.degree,
    )


def alphas(model, n_points):
    alpha = np.zeros(n_points)
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    return alpha


def dual_terms(model, X, y, weights=1.0):
    """Q, the labels as ±1, and α's upper bounds, for: maximise Σα − ½αᵀQα."""
    signs = np.where(y == model.classes_[1], 1.0, -1.0)
    costs = model.C * np.broadcast_to(weights, len(y)).astype(float)
    Q = gram(model, X) * np.outer(signs, signs)
    if model.loss == "squared_hinge":
        return Q + np.diag(0.5 / costs), signs, np.full(len(y), np.inf)
    return Q, signs, costs


def kkt_violation(model, X, y, weights=1.0):
    Q, signs, upper = dual_terms(model, X, y, weights)
    alpha = alphas(model, len(y))
    assert np.all(alpha <= upper)
    assert abs(alpha @ signs) <= 1e-11 * max(alpha.max(), 1e-3)
    wanted_bias = signs * (1 - Q @ alpha)
    can_rise = np.where(signs > 0, alpha < upper, alpha > 0)
    can_fall = np.where(signs > 0, alpha > 0, alpha < upper)
    return max(wanted_bias[can_rise].max() - wanted_bias[can_fall].min(), 0.0)


def qp_objective(model, X, y, weights=1.0):
    """The dual's optimum by an interior-point method."""
    Q, signs, upper = dual_terms(model, X, y, weights)
    size, is_bounded = len(y), np.isfinite(upper)
    constraints = np.vstack([signs, -np.eye(size), np.eye(size)[is_bounded]])
    limits = np.concatenate([np.zeros(size + 1), upper[is_bounded]])
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(len(limits) - 1)]
    return -_minimise(Q, -np.ones(size), constraints, limits, cones).obj_val


def random_problem(seed, size=None):
    """Two noisy, curved classes in 1 to 5 dimensions, with some points repeated."""
    rng = np.random.default_rng(seed)
    size = size or int(rng.integers(6, 70))
    X = rng.normal(size=(size, rng.integers(1, 6)))
    X[-2:] = X[:2]
    score = X[:, 0] + rng.normal() * (X[:, -1] ** 2 - 1) + rng.normal(size=size) * rng.random()
    return X, (score > np.quantile(score, rng.uniform(0.3, 0.7))).astype(int), rng


def joint_primal(model, X, y, weights):
    """A single multiclass machine's optimum and scores, from its primal on a root of K + 1."""
    values, vectors = np.linalg.eigh(gram(model, X) + 1)
    features = vectors * np.sqrt(values.clip(min=0))
    size, n_classes = len(y), y.max() + 1
    contests = [(i, k) for i in range(size) for k in range(n_classes) if k != y[i]]
    shares_slack = model.multiclass == "crammer-singer"
    costs = model.C * (weights if shares_slack else weights[[i for i, _ in contests]])
    leads, slacks = (
        np.zeros((len(contests), n_classes, size)),
        np.zeros((len(contests), len(costs))),
    )
    for row, (i, k) in enumerate(contests):
        leads[row, y[i]], leads[row, k] = features[i], -features[i]
        slacks[row, i if shares_slack else row] = 1
    n_weights, is_squared = n_classes * size, model.loss == "squared_hinge"
    A = -np.block(
        [
            [leads.reshape(len(contests), -1), slacks],
            [np.zeros((len(costs), n_weights)), np.eye(len(costs))],
        ]
    )
    answer = _minimise(
        np.diag(np.append(np.ones(n_weights), 2 * costs * is_squared)),
        np.append(np.zeros(n_weights), costs * (not is_squared)),
        A,
        np.append(-np.ones(len(contests)), np.zeros(len(costs))),
        [clarabel.NonnegativeConeT(len(A))],
    )
    return answer.obj_val, features @ np.reshape(answer.x[:n_weights], (n_classes, size)).T


def _minimise(P, q, A, limits, cones):
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    P, A = sparse.csc_matrix(np.triu(P)), sparse.csc_matrix(A)
    answer = clarabel.DefaultSolver(P, q, A, limits, cones, settings).solve()
    assert str(answer.status) in ("Solved", "AlmostSolved")
    return answer
