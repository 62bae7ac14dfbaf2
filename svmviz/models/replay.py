"""A run of SMO as a short list of moments."""

from dataclasses import dataclass

import numpy as np

from svmviz.models.machine import Function
from svmviz.solver.certificate import Check, check, duality_gap
from svmviz.solver.compiled import Flags, Floats
from svmviz.solver.features import FeatureMap
from svmviz.solver.kernels import kernel_diagonal, kernel_magnitude
from svmviz.solver.problem import Problem
from svmviz.solver.solve import Resumable, fresh_residual
from svmviz.solver.trace import Move, Recorder

STEP_BUDGET = 10_000
MOST_MOMENTS = 120
_UNTHINNED = 40
_STEPS_AT_ONCE = 1000


@dataclass(frozen=True)
class Moment:
    """The state after `step` steps, and the move that comes next."""

    step: int
    beta: Floats
    residual: Floats
    check: Check
    f: Function
    gap: float
    breaks_kkt: Flags
    move: Move | None


class Replayer:
    def __init__(self, feature_map: FeatureMap, problem: Problem, tolerance: float) -> None:
        self._feature_map, self.problem, self._tolerance = feature_map, problem, tolerance
        self._diagonal = kernel_diagonal(problem.kernel, problem.points) + problem.ridge
        self._magnitude = kernel_magnitude(problem.kernel, problem.points, self._diagonal)

    def count_steps(self, rule: str) -> Resumable[int | None]:
        """How many steps the rule needs; None if more than the budget."""
        recorder = Recorder(self.problem, self._diagonal, rule, self._tolerance)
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
        recorder = Recorder(self.problem, self._diagonal, rule, self._tolerance)
        moments = []
        for step in wanted.tolist():
            yield recorder.advance(step - recorder.steps)
            beta, residual = recorder.block.beta.copy(), recorder.block.residual.copy()
            moments.append(self._moment(step, beta, residual, recorder.step()))
        return moments

    def moment_at(self, step: int, beta: Floats) -> Moment:
        """The state at a β that was reached some other way."""
        return self._moment(step, beta, fresh_residual(self.problem, beta), None)

    def _moment(self, step: int, beta: Floats, residual: Floats, move: Move | None) -> Moment:
        problem = self.problem
        state = check(problem, self._magnitude, beta, residual)
        pull = residual - state.bias
        # b lies between a violating pair's two wishes, so one of them is off by half or more.
        allowed = self._tolerance / (2 if state.violation > self._tolerance else 1)
        breaks_kkt = np.where(pull > 0, beta < problem.upper, beta > problem.lower)
        return Moment(
            step,
            beta,
            residual,
            state,
            Function.of(self._feature_map, problem.points, beta, state.bias),
            duality_gap(problem, beta, residual, state.bias),
            breaks_kkt & (np.abs(pull) > allowed),
            move,
        )
