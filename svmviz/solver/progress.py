"""Following a long fit: how far it has come, whether it still converges, and its best model."""

from __future__ import annotations

import math
from typing import NamedTuple

from svmviz.solver.certificate import Check
from svmviz.solver.compiled import Floats

# A fit is converging if it closes this share of its gap, or of its violation, between reviews.
_LEAST_GAIN = 0.01
# It is also converging if its dual grows by this factor, which steady zigzagging cannot reach.
_FAST_GROWTH = 1.6
# A gap of this share of the primal is typical of a finished fit.
_SMALL_GAP = 1e-5


class Stage(NamedTuple):
    """A hard problem is reached by way of easier ones. This one is `number` of `total`, from 0."""

    number: int
    total: int

    @property
    def is_last(self) -> bool:
        return self.number == self.total - 1


class Candidate(NamedTuple):
    """A model that a fit passed, with its primal objective."""

    primal: float
    beta: Floats
    check: Check


class _Record(NamedTuple):
    violation: float
    dual: float
    primal: float


def _digits_lost(first: float, now: float, last: float) -> float:
    """How far a figure has fallen from `first` to `last`, from 0 to 1 on a log scale."""
    now = max(now, last)
    return math.log(first / now) / math.log(first / last) if first > now else 0.0


class Progress:
    """The best figures of the current stage. They are reviewed after each `allowance` of work."""

    def __init__(self, start: Check, tolerance: float, allowance: int) -> None:
        self._tolerance, self._allowance, self._next_review = tolerance, allowance, allowance
        self._begin(Stage(0, 1), start)
        self.share, self.is_stalled, self.n_reviews = 0.0, False, 0
        self.best: Candidate | None = None

    def _begin(self, stage: Stage, state: Check) -> None:
        self._stage, self._first_violation = stage, state.violation
        self._record = _Record(state.violation, state.objective, math.inf)
        self._reviewed: _Record | None = None
        # Rounds since the violation or the dual last improved.
        self.idle_rounds = 0

    def note(self, stage: Stage, state: Check, gap: float, work: int) -> None:
        """Take in the end of a round. `work` is the total so far, and an unknown gap is ∞."""
        if stage != self._stage:
            self._begin(stage, state)
        violation, dual, primal = self._record
        has_improved = state.violation < violation or state.objective > dual
        self.idle_rounds = 0 if has_improved else self.idle_rounds + 1
        self._record = _Record(
            min(violation, state.violation),
            max(dual, state.objective),
            min(primal, state.objective + gap),
        )
        if work >= self._next_review:
            self.is_stalled = not self._is_converging()
            self._reviewed, self.n_reviews = self._record, self.n_reviews + 1
            self._next_review = work + max(self._allowance, work // 2)

    def update_share(self) -> float:
        """Whole stages, and within one the digits that the violation and the gap have lost."""
        violation, dual, primal = self._record
        within = _digits_lost(self._first_violation, violation, self._tolerance)
        if 0 < dual < primal < math.inf:
            within = (within + _digits_lost(1.0, 1 - dual / primal, _SMALL_GAP)) / 2
        self.share = max(self.share, (self._stage.number + within) / self._stage.total)
        return self.share

    def offer(self, primal: float, beta: Floats, check: Check) -> None:
        if primal < (self.best.primal if self.best else math.inf):
            self.best = Candidate(primal, beta.copy(), check)

    def _is_converging(self) -> bool:
        before, now = self._reviewed, self._record
        return (
            before is None
            or now.violation < (1 - _LEAST_GAIN) * before.violation
            or now.primal - now.dual < (1 - _LEAST_GAIN) * (before.primal - before.dual)
            or now.dual > _FAST_GROWTH * before.dual > 0
        )
