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
from svmviz.solver.progress import Progress, Stage

Result = TypeVar("Result")
# A computation that pauses now and then. It yields the work of each round that it ends, else 0.
Resumable = Generator[int, None, Result]
# In counted operations: about a hundredth of a second.
WORK_BETWEEN_PAUSES = 150_000_000

USUAL_TOLERANCE = 1e-3
_PATIENCE = 8
_NEGLIGIBLE = 1e-6
_FINEST = 1e-9
# Past this much work a fit is long, and worth the cost of following its gap.
_LONG = 1_000_000_000
_NO_LIMIT = 2**62


class Pause(int):
    """What a long computation yields: the work, and the `share` that is done, from 0 to 1."""

    share: float | None

    def __new__(cls, work: int, share: float | None = None) -> "Pause":
        pause = super().__new__(cls, work)
        pause.share = share
        return pause


class Stop(Enum):
    CONVERGED = "converged"
    STEP_LIMIT = "step limit"
    WORK_LIMIT = "work limit"
    STALLED = "stalled"
    PRECISION = "precision"
    # Solved for a smaller C, whose rounding error would be too large if it grew with C.
    PRECISION_AHEAD = "precision ahead"


@dataclass(frozen=True)
class Limits:
    tolerance: float = USUAL_TOLERANCE
    # A smaller violation to try for. Missing it does not make a fit unfinished.
    aim: float = math.inf
    max_steps: int = _NO_LIMIT
    cache_megabytes: float = 200
    # The allowance of the smallest problem.
    base_work: int = 25_000_000_000
    # How many allowances a fit may spend. By default it goes on for as long as it converges.
    allowances: float = math.inf

    def scaled(self, scale: float, reach: float) -> "Limits":
        """The limits for a problem of this scale, whose bounds keep w·φ(x) within `reach`.

        A tiny C makes every β pass for optimal, so then the aim shrinks with the reach.
        """
        if scale == 1 <= reach:
            return self
        aim = min(self.aim, self.tolerance)
        aim = min(aim * scale, max(aim * reach, _FINEST * scale))
        return replace(self, tolerance=self.tolerance * scale, aim=aim)

    def allowance(self, n_variables: int, n_features: int) -> int:
        """The work that settles nearly any problem of this size.

        It is in counted operations, never seconds, so that the result is the same everywhere.
        """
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

    beta: Floats
    # Both are of the problem in hand, whose bounds may be narrower than the true ones.
    state: Check
    stage: Stage
    # A bound on the error that updates have left in the residual.
    drift: float
    # Whether a hard margin's multipliers have grown as large as float64 allows.
    is_diverging: bool
    # Whether rounding would pass the tolerance, were it to grow in step with the stages to come.
    is_outgrowing_precision: bool

    def improve(
        self, tolerance: float, max_steps: int, max_work: int
    ) -> Resumable[tuple[int, int]]:
        """One round. Returns (steps, work)."""

    def refresh(self) -> Resumable[None]:
        """Compute the residual from its definition."""

    def gaps(self) -> tuple[float, float]:
        """The duality gap of the problem in hand, and of the true one. ∞ where there is none."""

    def final_check(self) -> Check:
        """Against the true bounds."""


def finish(computation: Resumable[Result]) -> Result:
    """Run a resumable computation to its end."""
    try:
        while True:
            next(computation)
    except StopIteration as end:
        return end.value


def spanning(computation: Resumable[Result], start: float, stop: float) -> Resumable[Result]:
    """Run a computation that is the part from `start` to `stop` of a longer one."""
    try:
        while True:
            work = next(computation)
            own = work.share if isinstance(work, Pause) else None
            yield Pause(work, start + (stop - start) * own if own else start)
    except StopIteration as end:
        return end.value


def converge(descent: Descent, limits: Limits, allowance: int) -> Resumable[Outcome]:
    """Run rounds until the descent is certified or must stop. Then it holds its best model."""
    aim, max_work = min(limits.aim, limits.tolerance), min(limits.allowances * allowance, _NO_LIMIT)
    progress, steps, work = Progress(descent.state, limits.tolerance, allowance), 0, 0
    share = None
    while True:
        if progress.n_reviews:
            # Digits past the tolerance are not worth a long wait.
            aim = limits.tolerance
        if steps >= limits.max_steps:
            stop: Stop | None = Stop.STEP_LIMIT
        else:
            stop = Stop.WORK_LIMIT if work >= max_work else _reason_to_stop(descent, progress, aim)
        if stop and descent.drift <= _NEGLIGIBLE * aim:
            break
        if stop:
            yield from _at(share, descent.refresh())
            continue

        # Stopping a little short of the aim leaves room for the rounding error.
        error = descent.state.rounding_error
        tolerance = max(0.9 * aim - 2 * error, 0.5 * aim, 0.5 * error)
        taken, spent = yield from _at(
            share, descent.improve(tolerance, limits.max_steps - steps, int(max_work - work))
        )
        steps, work, state, gap = steps + taken, work + spent, descent.state, math.inf
        if work > _LONG or limits.max_steps < _NO_LIMIT // 2:
            gap, true_gap = descent.gaps()
            progress.offer(state.objective + true_gap, descent.beta, state)
        progress.note(descent.stage, state, gap, work)
        share = progress.update_share() if work > _LONG else None
        yield spent if share is None else Pause(spent, share)

    state = descent.final_check()
    if state.violation + state.rounding_error <= limits.tolerance:
        return Outcome(state, steps, Stop.CONVERGED)
    best = progress.best
    if best and best.primal < state.objective + descent.gaps()[1]:
        descent.beta = best.beta
        yield from _at(share, descent.refresh())
        state = descent.final_check()._replace(bias=best.check.bias, spread=best.check.spread)
    return Outcome(state, steps, stop)


def _reason_to_stop(descent: Descent, progress: Progress, aim: float) -> Stop | None:
    """PRECISION stands for all that float64 allows, which is as a rule the optimum."""
    violation, error = descent.state.violation, descent.state.rounding_error
    is_settled = descent.stage.is_last and (violation + error <= aim or violation <= error)
    if is_settled or progress.idle_rounds >= _PATIENCE or descent.is_diverging:
        return Stop.PRECISION
    if progress.n_reviews and descent.is_outgrowing_precision:
        return Stop.PRECISION_AHEAD
    return Stop.STALLED if progress.is_stalled else None


def _at(share: float | None, computation: Resumable[Result]) -> Resumable[Result]:
    return computation if share is None else spanning(computation, share, share)


def within_precision(
    magnitude: Floats, largest: float, widest: float, tolerance: float, scale: float = 1.0
) -> Floats | None:
    """For each point, the size of β past which rounding would swamp the tolerance.

    None if bounds no wider than `widest` are safe already. A fit that needs more than these
    caps ends as the best one for a smaller C, not as noise.
    """
    allowance = scale * max(tolerance, USUAL_TOLERANCE) / EPSILON
    if widest * largest**2 <= allowance:
        return None
    return allowance / np.maximum(magnitude**2, 1e-8 * largest**2 + 1e-120)
