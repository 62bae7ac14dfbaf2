"""SMO's pair steps alone, recorded for watching: no working sets, no Newton steps."""

from dataclasses import dataclass

import numpy as np

from svmviz.solver.compiled import Floats
from svmviz.solver.fast.row_cache import times
from svmviz.solver.gram import new_gram
from svmviz.solver.problem import Problem, mark_bounds, new_block
from svmviz.solver.smo import curvature, pair_steps
from svmviz.solver.solve import finish

PAIR_RULES = ("random", "most_violating", "second_order")


@dataclass(frozen=True)
class Move:
    """β[i] rose and β[j] fell by `length`, which is `unclipped` unless a bound was in the way."""

    i: int
    j: int
    curvature: float
    unclipped: float
    length: float


class Recorder:
    """Steps through one problem from its start."""

    def __init__(self, problem: Problem, diagonal: Floats, rule: str, tolerance: float) -> None:
        self._gram = new_gram(
            problem.kernel, problem.points, problem.ridge, diagonal, len(diagonal)
        )
        residual = problem.target - finish(times(self._gram, problem.start))
        bounds = problem.lower, problem.upper
        self.block = new_block(problem.start.copy(), residual, *bounds, problem.split)
        mark_bounds(self.block)
        self._rule, self._tolerance = rule, tolerance
        self._chance = np.random.default_rng(0)
        self.steps = 0

    def advance(self, steps: int) -> int:
        """Take that many steps, or fewer if they reach the optimum. Returns how many."""
        return self._run(steps)[0]

    def step(self) -> Move | None:
        """Take one step and describe it. None at the optimum."""
        block, gram = self.block, self._gram
        beta, residual = block.beta.copy(), block.residual.copy()
        taken, i, j = self._run(1)
        if not taken:
            return None
        bend = curvature(gram.diagonal[i], gram.diagonal[j], gram.values[gram.slots[i] - 1, j])
        unclipped = (residual[i] - residual[j]) / bend
        length = min(unclipped, block.upper[i] - beta[i], beta[j] - block.lower[j])
        return Move(i, j, float(bend), float(unclipped), float(length))

    def _run(self, steps: int) -> tuple[int, int, int]:
        luck = self._chance.random((steps if self._rule == "random" else 0, 2))
        is_second_order = self._rule == "second_order"
        last = pair_steps(self.block, self._gram, self._tolerance, steps, is_second_order, luck)
        self.steps += last[0]
        return last
