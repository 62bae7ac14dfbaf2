"""One binary machine: f(x) = w·φ(x) + b, with the evidence that it is optimal."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from svmviz.models.separability import HardMarginError, is_proved_inseparable
from svmviz.solver.certificate import check, duality_gap, squared_norm
from svmviz.solver.compiled import Floats
from svmviz.solver.features import FeatureMap, embed
from svmviz.solver.kernels import (
    LINEAR,
    Kernel,
    kernel_diagonal,
    kernel_magnitude,
    kernel_sum,
    weight_vector,
)
from svmviz.solver.problem import Problem
from svmviz.solver.solve import Limits, Resumable, Solution, Stop, fresh_residual, solve

Status = Literal["optimal", "stationary", "unfinished"]

_WHY_UNFINISHED = {
    Stop.STEP_LIMIT: "it reached max_iter",
    Stop.WORK_LIMIT: "it reached its bound on work; lower C or standardise the features",
    Stop.PRECISION: (
        "float64 cannot resolve it at this scale of C and kernel values; "
        "standardise the features, or lower C, gamma or the degree"
    ),
}


@dataclass(frozen=True)
class Recipe:
    """Everything about a fit but its data. `C` multiplies each point's weight."""

    kernel: Kernel
    C: float = 1.0
    is_squared: bool = False
    limits: Limits = Limits()  # noqa: RUF009 (frozen)


@dataclass(frozen=True)
class Certificate:
    """`duality_gap` and `margin_width` are None with an indefinite kernel; the width at w = 0."""

    status: Status
    kkt_violation: float
    objective: float
    duality_gap: float | None
    margin_width: float | None
    steps: int
    why_unfinished: str | None = None


@dataclass(frozen=True)
class Function:
    """f(x) = Σ coefficients[k] · K(centres[k], x) + offset, all under a feature map."""

    feature_map: FeatureMap
    centres: Floats
    coefficients: Floats
    offset: float

    def __call__(self, X: Floats) -> Floats:
        queries = self.feature_map.apply(X)
        kernel = self.feature_map.kernel
        return kernel_sum(kernel, self.centres, self.coefficients, queries) + self.offset

    @property
    def weights(self) -> Floats | None:
        """w, where the feature space is explicit."""
        return self.centres[0] if self.feature_map.centre is not None else None

    @property
    def intercept(self) -> float:
        """b, for the kernel as the user wrote it."""
        centre = self.feature_map.centre
        return self.offset if centre is None else self.offset - float(self.centres[0] @ centre)

    @classmethod
    def of(cls, feature_map: FeatureMap, points: Floats, beta: Floats, bias: float) -> "Function":
        if feature_map.kernel.kind == LINEAR:
            return cls(feature_map, weight_vector(points, beta)[None], np.ones(1), bias)
        support = beta.nonzero()[0]
        return cls(feature_map, points.take(support, axis=0), beta[support], bias)


@dataclass(frozen=True)
class Machine:
    f: Function
    # y·α and f at each training point.
    beta: Floats
    values: Floats
    certificate: Certificate
    # Whether f is constant, to within the accuracy of the fit.
    is_flat: bool


def pose(recipe: Recipe, X: Floats, signs: Floats, weights: Floats) -> tuple[FeatureMap, Problem]:
    """The dual problem for labels `signs` of ±1, with positive `weights`."""
    feature_map, points = embed(recipe.kernel, X)
    costs = recipe.C * weights
    if recipe.is_squared:
        bound, ridge = signs * np.inf, 0.5 / costs
    else:
        bound, ridge = signs * costs, np.zeros(len(signs))
    lower, upper = np.minimum(bound, 0.0), np.maximum(bound, 0.0)
    return feature_map, Problem(feature_map.kernel, points, signs, lower, upper, ridge)


def fit_machine(recipe: Recipe, X: Floats, signs: Floats, weights: Floats) -> Resumable[Machine]:
    feature_map, problem = pose(recipe, X, signs, weights)
    solution = yield from solve(problem, recipe.limits)
    if math.isinf(recipe.C) and solution.stop is not Stop.CONVERGED:
        is_inseparable = is_proved_inseparable(recipe.kernel, X, signs)
        if is_inseparable or solution.stop is Stop.PRECISION:
            raise HardMarginError(is_inseparable, recipe.kernel.is_definite)

    return _machine(recipe, feature_map, problem, solution)


def machine_from(
    recipe: Recipe,
    feature_map: FeatureMap,
    problem: Problem,
    beta: Floats,
    intercept: float,
    steps: int,
) -> Machine:
    """Another solver's answer, examined as our own are."""
    residual = fresh_residual(problem, beta)
    diagonal = kernel_diagonal(problem.kernel, problem.points) + problem.ridge
    state = check(
        problem, kernel_magnitude(problem.kernel, problem.points, diagonal), beta, residual
    )
    bias = intercept - Function.of(feature_map, problem.points, beta, 0.0).intercept
    stop = Stop.CONVERGED if state.violation <= recipe.limits.tolerance else Stop.STEP_LIMIT
    solution = Solution(beta, residual, state._replace(bias=bias), steps, stop)
    return _machine(recipe, feature_map, problem, solution)


def _machine(
    recipe: Recipe, feature_map: FeatureMap, problem: Problem, solution: Solution
) -> Machine:
    beta, state = solution.beta, solution.check
    values = problem.target - solution.residual - problem.ridge * beta + state.bias
    accuracy = state.doubt + min(state.violation, 1e-9) + 1e-14
    is_flat = recipe.kernel.is_definite and bool(values.max() - values.min() <= 4 * accuracy)
    f = Function.of(feature_map, problem.points, beta, state.bias)
    return Machine(f, beta, values, _certify(recipe, problem, solution, f, is_flat), is_flat)


def constant_machine(kernel: Kernel, X: Floats, sign: float) -> Machine:
    """The optimum when one side has no weight: w = 0, and b gives the other side everything."""
    feature_map = FeatureMap(kernel, centre=np.zeros(X.shape[1]) if kernel.kind == LINEAR else None)
    beta = np.zeros(len(X))
    f = Function.of(feature_map, FeatureMap(kernel).apply(X), beta, sign)
    return Machine(f, beta, beta + sign, Certificate("optimal", 0.0, 0.0, 0.0, None, 0), True)


def _certify(
    recipe: Recipe, problem: Problem, solution: Solution, f: Function, is_flat: bool
) -> Certificate:
    beta, residual, state = solution.beta, solution.residual, solution.check
    gap = width = None
    if recipe.kernel.is_definite:
        gap = duality_gap(problem, beta, residual, state.bias)
        w = f.weights
        norm = math.sqrt(squared_norm(problem, beta, residual) if w is None else w @ w)
        width = None if is_flat or norm == 0 else 2 / norm
    why = _WHY_UNFINISHED.get(solution.stop)
    finished: Status = "optimal" if recipe.kernel.is_definite else "stationary"
    status = "unfinished" if why else finished
    return Certificate(status, state.violation, state.objective, gap, width, solution.steps, why)
