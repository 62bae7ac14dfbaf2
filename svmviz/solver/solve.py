"""The outer loop: give SMO one working set after another, until all points are content."""

import math
from collections.abc import Generator
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

import numpy as np

from svmviz.solver.certificate import Check, check
from svmviz.solver.compiled import EPSILON, Floats
from svmviz.solver.head_start import head_start
from svmviz.solver.kernels import LINEAR, kernel_diagonal, kernel_magnitude, kernel_sum
from svmviz.solver.problem import Problem
from svmviz.solver.smo import run_smo
from svmviz.solver.vectorised import INDEX_MASK
from svmviz.solver.working_set import choose_members, open_block

Result = TypeVar("Result")
# A computation that pauses now and then, reporting the work done since its last pause.
Resumable = Generator[int, None, Result]

# The solver squares kernel values, so they must stay well inside float64's range.
LARGEST_KERNEL_VALUE = 1e140
_STEPS_PER_MEMBER = 20
_PATIENCE = 8
_SMALL = 400
_NEGLIGIBLE = 1e-6


class KernelOverflowError(ValueError):
    def __init__(self) -> None:
        super().__init__(
            "The kernel's values overflow float64 at this scale. "
            "Standardise the features, or lower gamma or the degree."
        )


class Stop(Enum):
    CONVERGED = "converged"
    STEP_LIMIT = "step limit"
    WORK_LIMIT = "work limit"
    PRECISION = "precision"


@dataclass(frozen=True)
class Limits:
    tolerance: float = 1e-3
    # A smaller violation to try for. Missing it does not make a fit unfinished.
    aim: float = math.inf
    max_steps: int = 2**62
    cache_megabytes: float = 200

    def max_work(self, n_points: int, n_features: int) -> int:
        """Counted operations, never seconds, so that the result is the same everywhere."""
        return 4_000_000_000 + 50 * n_points**2 * (n_features + 8)

    @property
    def block_capacity(self) -> int:
        """The largest working set whose matrix, with Newton's two, fits in the cache."""
        return max(16, min(math.isqrt(int(self.cache_megabytes * 2**20) // 24), INDEX_MASK))


@dataclass(frozen=True)
class Solution:
    beta: Floats
    residual: Floats
    check: Check
    steps: int
    stop: Stop


def finish(computation: Resumable[Result]) -> Result:
    """Run a resumable computation to its end."""
    try:
        while True:
            next(computation)
    except StopIteration as end:
        return end.value


def solve(problem: Problem, limits: Limits) -> Resumable[Solution]:
    n_points, n_features = problem.points.shape
    diagonal = kernel_diagonal(problem.kernel, problem.points) + problem.ridge
    magnitude = kernel_magnitude(problem.kernel, problem.points, diagonal)
    largest = float(magnitude.max())
    if not largest * largest < LARGEST_KERNEL_VALUE:
        raise KernelOverflowError
    bounded = _within_precision(problem, magnitude, limits.tolerance)
    is_hard_margin = math.isinf(problem.upper.max()) and not problem.ridge.any()
    aim = min(limits.aim, limits.tolerance)

    beta, residual = _start(bounded, diagonal, limits)
    members = np.arange(0)
    state = best = check(bounded, magnitude, beta, residual)
    steps = idle_rounds = 0
    work_left = limits.max_work(n_points, n_features)
    # A bound on the error that updates have left in the residual.
    drift = 0.0
    while True:
        is_settled = state.violation + state.doubt <= aim or state.violation <= state.doubt
        is_stuck = idle_rounds >= _PATIENCE or (
            is_hard_margin and (np.abs(beta) == bounded.upper - bounded.lower).any()
        )
        if is_settled or is_stuck or steps >= limits.max_steps or work_left <= 0:
            if drift <= _NEGLIGIBLE * aim:
                break
            residual, drift = fresh_residual(problem, beta), 0.0
            state = check(bounded, magnitude, beta, residual)
            continue

        members = choose_members(bounded, beta, residual, members, limits.block_capacity)
        block, gram = open_block(bounded, diagonal, beta, residual, members)
        # Newcomers will upset a part of the problem again, so solve it only roughly.
        rough = 0.2 * state.violation if len(members) < n_points else 0.0
        taken, work = run_smo(
            block,
            gram,
            max(0.5 * aim, 0.5 * state.doubt, rough),
            min(limits.max_steps - steps, _STEPS_PER_MEMBER * len(members) + 200),
            work_left,
        )
        change = block.beta - beta[members]
        beta[members] = block.beta
        if problem.kernel.kind == LINEAR:
            residual = fresh_residual(problem, beta)
        else:
            residual -= kernel_sum(problem.kernel, gram.points, change, problem.points)
            residual[members] -= problem.ridge[members] * change
        rows = 2 if problem.kernel.kind == LINEAR else int(np.count_nonzero(change))
        work += 100_000 + rows * n_points * (n_features + 8)

        before, state = state, check(bounded, magnitude, beta, residual)
        if problem.kernel.kind != LINEAR:
            drift += 2 * (before.noise + state.noise) * largest + EPSILON
        has_improved = state.violation < best.violation or state.objective > best.objective
        idle_rounds = 0 if has_improved else idle_rounds + 1
        best = state._replace(
            violation=min(best.violation, state.violation),
            objective=max(best.objective, state.objective),
        )
        steps, work_left = steps + taken, work_left - work
        yield work

    if bounded is not problem:
        state = check(problem, magnitude, beta, residual)
    if state.violation + state.doubt <= limits.tolerance:
        stop = Stop.CONVERGED
    elif steps >= limits.max_steps:
        stop = Stop.STEP_LIMIT
    else:
        stop = Stop.WORK_LIMIT if work_left <= 0 else Stop.PRECISION
    return Solution(beta, residual, state, steps, stop)


def _start(problem: Problem, diagonal: Floats, limits: Limits) -> tuple[Floats, Floats]:
    n_points = len(diagonal)
    if n_points > _SMALL and problem.kernel.is_definite and problem.ridge.all():
        beta = head_start(problem, diagonal, 3 * limits.block_capacity**2 // (2 * n_points))
        if beta is not None:
            residual = fresh_residual(problem, beta)
            if beta @ (problem.target + residual) > 0:
                return beta, residual
    return np.zeros(n_points), problem.target.copy()


def fresh_residual(problem: Problem, beta: Floats) -> Floats:
    """The residual from its definition, free of the drift that updates gather."""
    values = kernel_sum(problem.kernel, problem.points, beta, problem.points)
    return problem.target - values - problem.ridge * beta


def _within_precision(problem: Problem, magnitude: Floats, tolerance: float) -> Problem:
    """The problem with each β kept below the size at which rounding would swamp the tolerance.

    A fit that needs more then ends as the best one for a smaller C, not as noise.
    """
    largest = float(magnitude.max()) ** 2
    allowance = max(tolerance, 1e-3) / EPSILON
    if max(problem.upper.max(), -problem.lower.min()) * largest <= allowance:
        return problem
    cap = allowance / np.maximum(magnitude**2, 1e-8 * largest + 1e-120)
    return problem._replace(
        lower=np.maximum(problem.lower, -cap), upper=np.minimum(problem.upper, cap)
    )
