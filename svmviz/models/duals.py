"""Five kinds of machine, each as the one problem of `solver/problem.py`."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from typing import Literal, NamedTuple

import numpy as np

from svmviz.solver.compiled import Flags, Floats, Indices
from svmviz.solver.features import FeatureMap, embed, plain_map
from svmviz.solver.kernels import Kernel
from svmviz.solver.kernels.values import kernel_diagonal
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


# A problem whose f is larger than this is judged as if it had been scaled down to it.
_LARGE = 1e3


class NuError(ValueError):
    """`most` is the largest feasible ν of four digits; None if ν is feasible but has no margin."""

    def __init__(self, most: float | None) -> None:
        super().__init__(
            "The margin has collapsed: the classes overlap so much that this nu leaves none, "
            "or one too thin to resolve. Raise nu, or use another kernel."
            if most is None
            else f"This nu is infeasible: it can be at most {most:g}, twice the smaller "
            "class's share of a pair's weight."
        )
        self.most = most

    def __reduce__(self) -> tuple[type, tuple[float | None]]:
        # joblib sends errors between processes.
        return type(self), (self.most,)


def check_nu(nu: float, weight: float, other_weight: float) -> None:
    """Raise NuError unless each of two sides with these total weights can supply half of ν."""
    most = 2 * min(weight, other_weight) / (weight + other_weight)
    if nu > most * (1 + 1e-12):
        raise NuError(float(Context(4, ROUND_FLOOR).create_decimal(float(most) * (1 + 1e-13))))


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
    # What has been taken off every target, and so belongs to b.
    level: float = 0.0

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
        check_nu(recipe.nu, weights[ups].sum(), weights[downs].sum())
        scale = _judged_at(float(weights.sum()) * min(recipe.nu, 1 / size))
    else:
        ups = downs = np.arange(size)
        costs, epsilon = recipe.C * weights, recipe.epsilon * (recipe.model == "svr")
        target = np.append(targets - epsilon, targets + epsilon)
        scale = _scale_of(np.abs(targets - _median(targets)))
    owners = np.append(ups, downs)
    bound = np.append(costs[ups], -costs[downs])
    start, split = np.zeros(len(owners)), len(owners)
    if recipe.model != "svr":
        each = recipe.nu * costs.sum() / 2
        start, split = np.append(_fill(costs[ups], each), -_fill(costs[downs], each)), len(ups)
    bounds = np.minimum(bound, 0.0), np.maximum(bound, 0.0)
    points, ridge = points.take(owners, axis=0), np.zeros(len(owners))
    problem = Problem(feature_map.kernel, points, target, *bounds, ridge, start, split, scale)
    return Dual(feature_map, problem, owners)


def _one_class(recipe: Recipe, X: Floats, weights: Floats) -> Dual:
    feature_map, zeros = plain_map(recipe.kernel, X.shape[1]), np.zeros(len(X))
    start = _fill(weights, recipe.nu * weights.sum())
    points = feature_map.apply(X)
    # About the size of b if no two points were alike.
    scale = _scale_of(recipe.nu * weights * np.abs(kernel_diagonal(recipe.kernel, points)))
    problem = Problem(recipe.kernel, points, zeros, zeros, weights, zeros, start, len(X), scale)
    return Dual(feature_map, problem)


def centred(recipe: Recipe, dual: Dual) -> Dual:
    """The same problem with targets near 0, where they are so far off that digits would be lost."""
    if recipe.family != "regression":
        return dual
    problem, level = dual.problem, _median(dual.problem.target)
    if abs(level) <= _LARGE * problem.scale:
        return dual
    return dual._replace(problem=problem._replace(target=problem.target - level), level=level)


def _judged_at(size: float) -> float:
    """The scale of a problem whose f is about this size. From 1 to `_LARGE` it is 1."""
    return min(size, max(1.0, size / _LARGE)) or 1.0


def _scale_of(sizes: Floats) -> float:
    """The scale for these sizes of f. Outliers cannot loosen it, nor many zeros tighten it."""
    mean = float(sizes.sum()) / len(sizes)
    return _judged_at(mean if mean <= _LARGE else max(_median(sizes), 1.0))


def _median(values: Floats) -> float:
    return float(np.partition(values, len(values) // 2)[len(values) // 2])


def _fill(capacities: Floats, total: float) -> Floats:
    """Fill one variable after another until they hold the total."""
    filled = (total - (capacities.cumsum() - capacities)).clip(0, capacities)
    # Rounding must not leave a variable free by a tiny amount, as it would then set b alone.
    snap_distance = 1e-13 * total
    return np.where(
        filled > capacities - snap_distance, capacities, filled * (filled > snap_distance)
    )
