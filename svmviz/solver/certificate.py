"""How close a β is to the optimum, and how far float64 lets us be sure."""

import math
from typing import NamedTuple

import numpy as np

from svmviz.solver.compiled import EPSILON, Floats, compiled_in_place, unordered_part
from svmviz.solver.problem import Problem


class Check(NamedTuple):
    violation: float
    # What rounding in the residual could add to the violation.
    rounding_error: float
    bias: float
    objective: float
    # The rounding error of a kernel sum at a point of magnitude 1.
    noise: float
    # With two groups, the first asks for bias − spread and the second for bias + spread.
    spread: float = 0.0
    n_free: int = 0


def check(problem: Problem, magnitude: Floats, beta: Floats, residual: Floats) -> Check:
    """Test the KKT conditions. `magnitude` must bound the kernel: |K[i, j]| ≤ m[i]·m[j]."""
    bounds = problem.lower, problem.upper
    return Check(*_check(problem.target, *bounds, problem.split, magnitude, beta, residual))


@compiled_in_place
def _check(
    target: Floats,
    lower: Floats,
    upper: Floats,
    split: int,
    magnitude: Floats,
    beta: Floats,
    residual: Floats,
) -> tuple[float, float, float, float, float, float, int]:
    squares, objective = _sums(target, magnitude, beta, residual)
    # Each term of a kernel sum is rounded once or twice, and the errors add like a random walk.
    noise = 2 * EPSILON * math.sqrt(squares)

    violation = worst_possible = first_bias = bias = 0.0
    all_free = 0
    for start, stop in ((0, split), (split, len(beta))):
        highest = highest_possible = -np.inf
        lowest = lowest_possible = np.inf
        free_total = n_free = 0.0
        for k in range(start, stop):
            error = noise * magnitude[k] + EPSILON * max(abs(residual[k]), abs(target[k]))
            rising = residual[k] if beta[k] < upper[k] else -np.inf
            falling = residual[k] if beta[k] > lower[k] else np.inf
            highest, highest_possible = max(highest, rising), max(highest_possible, rising + error)
            lowest, lowest_possible = min(lowest, falling), min(lowest_possible, falling - error)
            if rising == falling:
                free_total += residual[k]
                n_free += 1.0
        violation = max(violation, highest - lowest)
        worst_possible = max(worst_possible, highest_possible - lowest_possible)
        all_free += int(n_free)
        if n_free > 0.0:
            bias = free_total / n_free
        elif start < stop:
            # Any b from highest to lowest is optimal. Take the middle, or the one finite end.
            bias = lowest if highest == -np.inf else highest
            bias = 0.5 * (bias + (bias if lowest == np.inf else lowest))
        first_bias = bias if start == 0 else first_bias
    middle, spread = 0.5 * (bias + first_bias), 0.5 * (bias - first_bias)
    return violation, worst_possible - violation, middle, objective, noise, spread, all_free


@unordered_part
def _sums(target: Floats, magnitude: Floats, beta: Floats, residual: Floats) -> tuple[float, float]:
    """Σ(β·magnitude)², and the dual objective."""
    squares = objective = 0.0
    for k in range(len(beta)):
        squares += (beta[k] * magnitude[k]) * (beta[k] * magnitude[k])
        objective += 0.5 * beta[k] * (target[k] + residual[k])
    return squares, objective


def pulls(problem: Problem, residual: Floats, state: Check) -> Floats:
    """How much higher each point wants f than it is."""
    pull = residual - (state.bias - state.spread)
    if state.spread:
        pull[problem.split :] -= 2 * state.spread
    return pull


def squared_norm(target: Floats, ridge: Floats, beta: Floats, residual: Floats) -> float:
    """‖w‖² = βᵀKβ."""
    return max(float(np.vdot(beta, target - residual - ridge * beta)), 0.0)


@compiled_in_place
def duality_gap(
    lower: Floats, upper: Floats, ridge: Floats, beta: Floats, pull: Floats, norm_squared: float
) -> float:
    """Primal minus dual objective; infinite while a hard margin has a point on the wrong side.

    It is summed point by point, as what each β could still gain on its own, because
    subtracting the two objectives would lose it to rounding.
    """
    gap = unbounded_pull = pulled = 0.0
    for k in range(len(beta)):
        strength = abs(pull[k])
        reach = upper[k] - beta[k] if pull[k] > 0 else beta[k] - lower[k]
        step = min(reach, strength / ridge[k]) if ridge[k] > 0 else reach
        if step == np.inf:
            unbounded_pull = max(unbounded_pull, strength)
        else:
            gap += step * (strength - 0.5 * ridge[k] * step)
        pulled += beta[k] * pull[k]
    if unbounded_pull == 0.0:
        return gap
    # Stretch w and b until the worst point is on its edge, which makes them feasible.
    clearance = 1.0 - unbounded_pull
    stretch = 0.5 * norm_squared * (1 / (clearance * clearance) - 1)
    return max(stretch - pulled, 0.0) if clearance > 0 else np.inf
