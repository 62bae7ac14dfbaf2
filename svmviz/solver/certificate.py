"""How close a β is to the optimum, and how far float64 lets us be sure."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.solver.compiled import EPSILON, Floats, compiled
from svmviz.solver.problem import Problem


class Check(NamedTuple):
    violation: float
    # What rounding in the residual could add to the violation.
    doubt: float
    bias: float
    objective: float
    # The rounding error of a kernel sum at a point of magnitude 1.
    noise: float


def check(problem: Problem, magnitude: Floats, beta: Floats, residual: Floats) -> Check:
    """Test the KKT conditions. `magnitude` must bound the kernel: |K[i, j]| ≤ m[i]·m[j]."""
    return Check(*_check(problem.target, problem.lower, problem.upper, magnitude, beta, residual))


@compiled
def _check(
    target: Floats, lower: Floats, upper: Floats, magnitude: Floats, beta: Floats, residual: Floats
) -> tuple[float, float, float, float, float]:
    squares = objective = 0.0
    for k in range(len(beta)):
        squares += (beta[k] * magnitude[k]) * (beta[k] * magnitude[k])
        objective += 0.5 * beta[k] * (target[k] + residual[k])
    # Each term of a kernel sum is rounded once or twice, and the errors add like a random walk.
    noise = 2 * EPSILON * math.sqrt(squares)

    highest = highest_possible = -np.inf
    lowest = lowest_possible = np.inf
    free_total = n_free = 0.0
    for k in range(len(beta)):
        error = noise * magnitude[k] + EPSILON * abs(residual[k])
        rising = residual[k] if beta[k] < upper[k] else -np.inf
        falling = residual[k] if beta[k] > lower[k] else np.inf
        highest, highest_possible = max(highest, rising), max(highest_possible, rising + error)
        lowest, lowest_possible = min(lowest, falling), min(lowest_possible, falling - error)
        if rising == falling:
            free_total += residual[k]
            n_free += 1.0
    violation = max(highest - lowest, 0.0)
    doubt = max(highest_possible - lowest_possible, 0.0) - violation
    # With no free multiplier any b from highest to lowest is optimal; take the middle.
    bias = free_total / n_free if n_free > 0.0 else 0.5 * (highest + lowest)
    return violation, doubt, bias, objective, noise


def squared_norm(problem: Problem, beta: Floats, residual: Floats) -> float:
    """‖w‖² = βᵀKβ."""
    return max(float(beta @ (problem.target - residual - problem.ridge * beta)), 0.0)


def duality_gap(problem: Problem, beta: Floats, residual: Floats, bias: float) -> float:
    """Primal minus dual objective; infinite while a hard margin has a point on the wrong side.

    It is summed point by point, as what each β could still gain on its own, because
    subtracting the two objectives would lose it to rounding.
    """
    pull = residual - bias
    reach = np.where(pull > 0, problem.upper, problem.lower) - beta
    if problem.ridge.any():
        step = np.copysign(np.minimum(np.abs(pull) / problem.ridge, np.abs(reach)), pull)
        return float(step @ (pull - 0.5 * problem.ridge * step))
    if np.isfinite(reach).all():
        return float(reach @ pull)
    # Stretch w and b until the worst point is on its edge, which makes them feasible.
    clearance = 1.0 - float((problem.target * pull).max())
    if clearance <= 0:
        return math.inf
    stretch = 0.5 * squared_norm(problem, beta, residual) * (clearance**-2 - 1)
    return max(stretch - float(beta @ pull), 0.0)
