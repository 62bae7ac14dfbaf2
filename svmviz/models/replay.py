"""A run of SMO as a short list of moments."""

from dataclasses import dataclass

import numpy as np

from svmviz.models.duals import Dual, Recipe, centred
from svmviz.models.machine import Machine, machine_at
from svmviz.solver.certificate import Check, pulls
from svmviz.solver.compiled import Flags, Floats
from svmviz.solver.fast.descent import PairDescent
from svmviz.solver.solve import Limits, Outcome, Resumable, Stop
from svmviz.solver.trace import Move, Recorder

STEP_BUDGET = 10_000
MOST_MOMENTS = 120
_UNTHINNED = 40
_STEPS_AT_ONCE = 1000


@dataclass(frozen=True)
class Moment:
    """The state after `step` steps, and the move that comes next. Arrays are by variable."""

    step: int
    beta: Floats
    residual: Floats
    pull: Floats
    check: Check
    machine: Machine
    breaks_kkt: Flags
    move: Move | None

    @property
    def primal(self) -> float:
        gap = self.machine.certificate.duality_gap
        return np.inf if gap is None else self.check.objective + gap


class Replayer:
    def __init__(self, recipe: Recipe, dual: Dual, tolerance: float) -> None:
        self._recipe, self._dual = recipe, centred(recipe, dual)
        # A ν-SVC's errors are judged against its margin, which the caller has found.
        self.tolerance = tolerance * (1 if recipe.model == "nu_svc" else dual.problem.scale)
        self._descent = PairDescent(self._dual.problem, Limits(cache_megabytes=0))

    def count_steps(self, rule: str) -> Resumable[int | None]:
        """How many steps the rule needs; None if more than the budget."""
        recorder = self._recorder(rule)
        while recorder.steps < STEP_BUDGET:
            if recorder.advance(_STEPS_AT_ONCE) < _STEPS_AT_ONCE:
                return recorder.steps
            yield _STEPS_AT_ONCE
        return None

    def moments(self, rule: str, n_steps: int) -> Resumable[list[Moment]]:
        """Every early step, then ever fewer, up to `n_steps`."""
        wanted = np.arange(n_steps + 1)
        if len(wanted) > MOST_MOMENTS:
            later = np.geomspace(_UNTHINNED, n_steps, MOST_MOMENTS - _UNTHINNED).round()
            wanted = np.union1d(wanted[:_UNTHINNED], later.astype(np.int64))
        recorder = self._recorder(rule)
        moments = []
        for step in wanted.tolist():
            yield recorder.advance(step - recorder.steps)
            beta, residual = recorder.block.beta.copy(), recorder.block.residual.copy()
            moments.append(self._moment(step, beta, residual, recorder.step()))
        return moments

    def moment_at(self, step: int, beta: Floats) -> Moment:
        """The state at a β that was reached some other way."""
        return self._moment(step, beta, self._descent.residual_at(beta), None)

    def _recorder(self, rule: str) -> Recorder:
        return Recorder(self._dual.problem, self._descent.gram.diagonal, rule, self.tolerance)

    def _moment(self, step: int, beta: Floats, residual: Floats, move: Move | None) -> Moment:
        problem, state = self._dual.problem, self._descent.check_at(beta, residual)
        pull = pulls(problem, residual, state)
        is_done = state.violation <= self.tolerance
        # b lies between a violating pair's two wishes, so one of them is off by half or more.
        allowed = self.tolerance / (1 if is_done else 2)
        breaks_kkt = np.where(pull > 0, beta < problem.upper, beta > problem.lower)
        outcome = Outcome(state, step, Stop.CONVERGED if is_done else Stop.STEP_LIMIT)
        machine = machine_at(self._recipe, self._dual, beta, residual, outcome)
        breaks_kkt &= np.abs(pull) > allowed
        return Moment(step, beta, residual, pull, state, machine, breaks_kkt, move)
