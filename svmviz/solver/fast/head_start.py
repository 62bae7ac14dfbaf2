"""A starting point for large problems with a ridge (slack power 2).

There every support vector is free, so SMO has thousands of multipliers to settle, and they
are too many for its Newton step. But on few features the kernel matrix has low rank, and
the primal in that many dimensions is solved by a handful of Newton steps (Keerthi and
DeCoste, 2005). SMO starts from the result, and the certificate does not rely on it.
"""

import numpy as np

from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import kernel_matrix
from svmviz.solver.problem import Problem
from svmviz.solver.solve import Resumable

MAX_RANK = 512
_MAX_NEWTON_STEPS = 60
# A pass over this many feature values is worth a pause.
_MUCH = 300_000


def head_start(problem: Problem, diagonal: Floats, max_rank: int) -> Resumable[Floats | None]:
    """A feasible β near the optimum, or None where the kernel's rank is too high."""
    features = yield from _low_rank_features(problem, diagonal, min(max_rank, MAX_RANK))
    if features is None:
        return None
    beta = yield from _solve_primal(problem, features)
    rising, falling = beta.clip(min=0), beta.clip(max=0)
    if not (rising.any() and falling.any()):
        return None
    return rising - falling * (rising.sum() / falling.sum())


def _low_rank_features(
    problem: Problem, diagonal: Floats, max_rank: int
) -> Resumable[Floats | None]:
    """Rows F with FᵀF ≈ K, by Cholesky's method with pivoting; then a row of 1s, for b."""
    points, unexplained = problem.points, diagonal - problem.ridge
    negligible = max(1e-4 * problem.ridge.min(), 1e-13 * diagonal.max())
    features = np.empty((max_rank, len(points)))
    for rank in range(max_rank):
        pivot = int(unexplained.argmax())
        if unexplained[pivot] <= negligible:
            features[rank] = 1.0
            return features[: rank + 1]
        row = kernel_matrix(problem.kernel, points, points[pivot : pivot + 1])[:, 0]
        row -= features[:rank, pivot] @ features[:rank]
        features[rank] = row / np.sqrt(unexplained[pivot])
        unexplained -= features[rank] ** 2
        if rank * len(points) > _MUCH:
            yield 0
    return None


def _solve_primal(problem: Problem, features: Floats) -> Resumable[Floats]:
    """Minimise ½‖w‖² + ½ Σ ridge·β², with β as w implies. The last weight is b."""
    penalty = np.append(np.ones(len(features) - 1), 0.0)

    def implied_beta(weights: Floats) -> Floats:
        shortfall = problem.target - weights @ features
        return np.clip(shortfall / problem.ridge, problem.lower, problem.upper)

    def cost(weights: Floats) -> float:
        return float(penalty @ weights**2 + problem.ridge @ implied_beta(weights) ** 2)

    weights = np.zeros(len(features))
    for _ in range(_MAX_NEWTON_STEPS):
        beta = implied_beta(weights)
        hessian, active = np.diag(penalty + 1e-12), beta.nonzero()[0]
        for some in np.array_split(active, 1 + len(active) * len(features) // _MUCH):
            scaled = features.take(some, axis=1) / np.sqrt(problem.ridge[some])
            hessian += scaled @ scaled.T
            yield 0
        step = np.linalg.solve(hessian, features @ beta - penalty * weights)
        before = cost(weights)
        for length in 0.5 ** np.arange(30):
            if cost(weights + length * step) < before:
                break
            yield 0
        else:
            break
        weights += length * step
    return implied_beta(weights)
