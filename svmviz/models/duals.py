"""Five kinds of machine, each as the one problem of `solver/problem.py`."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from svmviz.solver.compiled import Flags, Floats, Indices
from svmviz.solver.features import FeatureMap, embed, plain_map
from svmviz.solver.kernels import Kernel
from svmviz.solver.problem import Problem
from svmviz.solver.solve import Limits

Model = Literal["svc", "nu_svc", "svr", "nu_svr", "one_class"]
Family = Literal["classes", "regression", "novelty"]
FAMILIES: dict[Model, Family] = {
    "svc": "classes",
    "nu_svc": "classes",
    "svr": "regression",
    "nu_svr": "regression",
    "one_class": "novelty",
}


class NuError(ValueError):
    """`most` is the largest feasible ν; None if this ν is feasible, but leaves no margin."""

    def __init__(self, most: float | None) -> None:
        super().__init__(
            "The margin has collapsed: the classes overlap so much that this nu leaves none, "
            "or one too thin to resolve. Raise nu, or use another kernel."
            if most is None
            else f"This nu is infeasible: it can be at most {most:.6g}, twice the smaller "
            "class's share of a pair's weight."
        )
        self.most = most

    def __reduce__(self) -> tuple[type, tuple[float | None]]:
        # joblib sends errors between processes.
        return type(self), (self.most,)


@dataclass(frozen=True)
class Recipe:
    """Everything about a fit but its data. `C` multiplies each point's weight."""

    kernel: Kernel
    C: float = 1.0
    is_squared: bool = False
    limits: Limits = Limits()  # noqa: RUF009 (frozen)
    model: Model = "svc"
    nu: float = 0.5
    epsilon: float = 0.1

    @property
    def family(self) -> Family:
        return FAMILIES[self.model]


class Dual(NamedTuple):
    feature_map: FeatureMap
    problem: Problem
    # The point that each variable belongs to. None if there is one for each, in order.
    owners: Indices | None = None

    def by_point(self, beta: Floats | Flags) -> Floats:
        summed = beta if self.owners is None else np.bincount(self.owners, beta)
        return summed.astype(np.float64)

    def by_variable(self, beta: Floats) -> Floats:
        """From each point's signed multiplier. Rounding off a bound is mended."""
        lower, upper = self.problem.lower, self.problem.upper
        own = (beta if self.owners is None else beta[self.owners]).clip(lower, upper)
        bound = lower + upper
        return np.where(np.abs(own) >= np.abs(bound) * (1 - 1e-12), bound, own)


def pose(recipe: Recipe, X: Floats, targets: Floats, weights: Floats) -> Dual:
    """`targets` are ±1 for a classifier, y for a regression, and unused for one class."""
    if recipe.model == "one_class":
        return _one_class(recipe, X, weights)
    feature_map, points = embed(recipe.kernel, X)
    size = len(points)
    zeros = np.zeros(size)
    if recipe.model == "svc":
        costs = recipe.C * weights
        bound, ridge = (
            (targets * np.inf, 0.5 / costs) if recipe.is_squared else (targets * costs, zeros)
        )
        bounds = np.minimum(bound, 0.0), np.maximum(bound, 0.0)
        problem = Problem(feature_map.kernel, points, targets, *bounds, ridge, zeros, size)
        return Dual(feature_map, problem)

    # The rest have variables that push f up, followed by variables that push it down.
    if recipe.model == "nu_svc":
        ups, downs = np.flatnonzero(targets > 0), np.flatnonzero(targets < 0)
        costs, target = weights, zeros
        most = 2 * min(weights[ups].sum(), weights[downs].sum()) / weights.sum()
        if recipe.nu > most * (1 + 1e-12):
            raise NuError(float(most))
    else:
        ups = downs = np.arange(size)
        costs, epsilon = recipe.C * weights, recipe.epsilon * (recipe.model == "svr")
        target = np.append(targets - epsilon, targets + epsilon)
    owners = np.append(ups, downs)
    bound = np.append(costs[ups], -costs[downs])
    start, split = np.zeros(len(owners)), len(owners)
    if recipe.model != "svr":
        each = recipe.nu * costs.sum() / 2
        start, split = np.append(_fill(costs[ups], each), -_fill(costs[downs], each)), len(ups)
    bounds = np.minimum(bound, 0.0), np.maximum(bound, 0.0)
    points, ridge = points.take(owners, axis=0), np.zeros(len(owners))
    problem = Problem(feature_map.kernel, points, target, *bounds, ridge, start, split)
    return Dual(feature_map, problem, owners)


def _one_class(recipe: Recipe, X: Floats, weights: Floats) -> Dual:
    feature_map, zeros = plain_map(recipe.kernel, X.shape[1]), np.zeros(len(X))
    start = _fill(weights, recipe.nu * weights.sum())
    points = feature_map.apply(X)
    return Dual(
        feature_map, Problem(recipe.kernel, points, zeros, zeros, weights, zeros, start, len(X))
    )


def _fill(capacities: Floats, total: float) -> Floats:
    """Fill one variable after another until they hold the total."""
    filled = (total - (capacities.cumsum() - capacities)).clip(0, capacities)
    # Rounding must not leave a variable free by a tiny amount, as it would then set b alone.
    snap_distance = 1e-13 * total
    return np.where(
        filled > capacities - snap_distance, capacities, filled * (filled > snap_distance)
    )
