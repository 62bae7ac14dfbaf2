"""The outer loop: improve β round by round, until it is certified or a limit is met."""

import math
from collections.abc import Generator
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from svmviz.solver.certificate import Check
from svmviz.solver.compiled import EPSILON, Floats
from svmviz.solver.fast.vectorised import INDEX_MASK

Result = TypeVar("Result")
# A computation that pauses now and then. It yields the work of each round that it ends, else 0.
Resumable = Generator[int, None, Result]
# In counted operations: about a hundredth of a second.
WORK_BETWEEN_PAUSES = 150_000_000

_PATIENCE = 8
_NEGLIGIBLE = 1e-6
_FINEST = 1e-9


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
    # What even the smallest problem may spend.
    base_work: int = 25_000_000_000

    def scaled(self, scale: float, reach: float) -> "Limits":
        """The limits for a problem of this scale, whose bounds keep w·φ(x) within `reach`.

        A tiny C makes every β pass for optimal, so then the aim shrinks with the reach.
        """
        if scale == 1 <= reach:
            return self
        aim = min(self.aim, self.tolerance)
        aim = min(aim * scale, max(aim * reach, _FINEST * scale))
        return replace(self, tolerance=self.tolerance * scale, aim=aim)

    def max_work(self, n_variables: int, n_features: int) -> int:
        """Counted operations, never seconds, so that the result is the same everywhere."""
        return self.base_work + 50 * n_variables**2 * (n_features + 8)

    @property
    def block_capacity(self) -> int:
        """The largest working set whose matrix, with Newton's two, fits in the cache."""
        return max(16, min(math.isqrt(int(self.cache_megabytes * 2**20) // 24), INDEX_MASK))


class Outcome(NamedTuple):
    check: Check
    steps: int
    stop: Stop


class Descent(Protocol):
    """An iterative solver: each `improve` runs one round, and brings `state` up to date."""

    state: Check
    # A bound on the error that updates have left in the residual.
    drift: float
    # Whether a hard margin's multipliers have grown as large as float64 allows.
    is_diverging: bool

    def improve(
        self, tolerance: float, max_steps: int, max_work: int
    ) -> Resumable[tuple[int, int]]:
        """One round. Returns (steps, work)."""

    def refresh(self) -> Resumable[None]:
        """Compute the residual from its definition."""

    def final_check(self) -> Check:
        """Against the true bounds, which `within_precision` may have narrowed."""


def finish(computation: Resumable[Result]) -> Result:
    """Run a resumable computation to its end."""
    try:
        while True:
            next(computation)
    except StopIteration as end:
        return end.value


def converge(descent: Descent, limits: Limits, work_left: int) -> Resumable[Outcome]:
    aim = min(limits.aim, limits.tolerance)
    least_violation, best_objective = descent.state.violation, descent.state.objective
    steps = idle_rounds = 0
    while True:
        state = descent.state
        is_settled = (
            state.violation + state.rounding_error <= aim or state.violation <= state.rounding_error
        )
        is_stuck = idle_rounds >= _PATIENCE or descent.is_diverging
        if is_settled or is_stuck or steps >= limits.max_steps or work_left <= 0:
            if descent.drift <= _NEGLIGIBLE * aim:
                break
            yield from descent.refresh()
            continue

        # Stopping a little short of the aim leaves room for the rounding error.
        tolerance = max(0.9 * aim - 2 * state.rounding_error, 0.5 * aim, 0.5 * state.rounding_error)
        taken, work = yield from descent.improve(tolerance, limits.max_steps - steps, work_left)
        state = descent.state
        has_improved = state.violation < least_violation or state.objective > best_objective
        idle_rounds = 0 if has_improved else idle_rounds + 1
        least_violation = min(least_violation, state.violation)
        best_objective = max(best_objective, state.objective)
        steps, work_left = steps + taken, work_left - work
        yield work

    state = descent.final_check()
    if state.violation + state.rounding_error <= limits.tolerance:
        stop = Stop.CONVERGED
    elif steps >= limits.max_steps:
        stop = Stop.STEP_LIMIT
    else:
        stop = Stop.WORK_LIMIT if work_left <= 0 else Stop.PRECISION
    return Outcome(state, steps, stop)


def within_precision(
    magnitude: Floats, largest: float, widest: float, tolerance: float, scale: float = 1.0
) -> Floats | None:
    """For each point, the size of β past which rounding would swamp the tolerance.

    None if bounds no wider than `widest` are safe already. A fit that needs more than these
    caps ends as the best one for a smaller C, not as noise.
    """
    allowance = scale * max(tolerance, 1e-3) / EPSILON
    if widest * largest**2 <= allowance:
        return None
    return allowance / np.maximum(magnitude**2, 1e-8 * largest**2 + 1e-120)
