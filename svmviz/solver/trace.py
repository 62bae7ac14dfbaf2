"""SMO's pair steps alone, recorded for watching: no working sets, no Newton steps."""

from dataclasses import dataclass

import numpy as np

from svmviz.solver.compiled import Floats, compiled, part
from svmviz.solver.gram import Gram, new_gram, slot, times
from svmviz.solver.problem import Block, Problem, mark_bounds, new_block
from svmviz.solver.smo import (
    best_partner,
    curvature,
    group_of,
    most_violating_pair,
    pair_step,
    violation,
)

PAIR_RULES = ("random", "most_violating", "second_order")
_RANDOM, _MOST_VIOLATING, _SECOND_ORDER = range(3)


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
        residual = problem.target - times(self._gram, problem.start)
        bounds = problem.lower, problem.upper
        self.block = new_block(problem.start.copy(), residual, *bounds, problem.split)
        self._rule, self._tolerance = PAIR_RULES.index(rule), tolerance
        self._chance = np.random.default_rng(0)
        self.steps = 0

    def advance(self, steps: int) -> int:
        """Take that many steps, or fewer if they reach the optimum. Returns how many."""
        return self._run(steps)[0]

    def step(self) -> Move | None:
        before = self.block.beta.copy()
        taken, i, j, unclipped = self._run(1)
        if not taken:
            return None
        gram = self._gram
        bend = curvature(gram.diagonal[i], gram.diagonal[j], gram.values[slot(gram, i)][j])
        length = min(unclipped, self.block.upper[i] - before[i], before[j] - self.block.lower[j])
        return Move(i, j, float(bend), unclipped, float(length))

    def _run(self, steps: int) -> tuple[int, int, int, float]:
        luck = self._chance.random((steps, 2))
        last = _run_pair_steps(self.block, self._gram, self._rule, self._tolerance, luck)
        self.steps += last[0]
        return last


@compiled
def _run_pair_steps(
    block: Block, gram: Gram, rule: int, tolerance: float, luck: Floats
) -> tuple[int, int, int, float]:
    mark_bounds(block)
    i, j, unclipped = 0, 0, 0.0
    for step in range(len(luck)):
        i, j = most_violating_pair(block)
        if violation(block, i, j) <= tolerance:
            return step, i, j, unclipped
        if rule == _RANDOM:
            i = _random_partner(block, j, False, tolerance, luck[step, 0])
            j = _random_partner(block, i, True, tolerance, luck[step, 1])
        if rule == _SECOND_ORDER:
            j = best_partner(block, gram, i, j)
        unclipped = pair_step(block, gram, i, j)
    return len(luck), i, j, unclipped


@part
def _random_partner(block: Block, given: int, rises: bool, tolerance: float, luck: float) -> int:
    """One of the points that make a violating pair with `given`, each as likely as the next."""
    start, stop = group_of(block, given)
    count = 0
    for k in range(start, stop):
        count += violation(block, given if rises else k, k if rises else given) > tolerance
    skip = int(luck * count)
    for k in range(start, stop):
        skip -= violation(block, given if rises else k, k if rises else given) > tolerance
        if skip < 0:
            return k
    return given
