"""The pair loop of `smo.py`, with a Newton step now and then."""

from __future__ import annotations

from typing import cast

import numpy as np

from svmviz.solver.compiled import Floats, Indices, compiled, part
from svmviz.solver.fast.newton import (
    IS_DONE,
    NEWTON_INTERVAL,
    Newton,
    Tally,
    advance_newton,
    count_free,
    is_newton_due,
    new_newton,
    run_with_pauses,
)
from svmviz.solver.fast.row_cache import times
from svmviz.solver.fast.vectorised import add_multiple
from svmviz.solver.gram import Gram, row
from svmviz.solver.problem import Block, is_free, mark_bounds
from svmviz.solver.smo import pair_steps
from svmviz.solver.solve import Resumable

# Operations that a pair step spends on each member of the block.
_PAIR_STEP_COST = 8
# A literal True would have a second copy of the pair loop compiled.
_SECOND_ORDER = cast(bool, np.True_)


def run_smo(
    block: Block, gram: Gram, tolerance: float, max_steps: int, max_work: int, credit: int
) -> Resumable[Tally]:
    """Improve the block until it is optimal or a limit is met.

    Credit is earlier pair work that has not yet paid for a Newton step.
    """

    def loop(tally: Tally, until: int) -> tuple[Tally, bool, Newton | None]:
        return _loop(block, gram, tolerance, max_steps, credit, tally, until)

    def update_residual(change: Floats) -> Resumable[None]:
        block.residual[:] -= yield from times(gram, change)

    return run_with_pauses(loop, block, update_residual, max_steps, max_work)


@compiled
def _loop(
    block: Block,
    gram: Gram,
    tolerance: float,
    max_steps: int,
    credit: int,
    tally: Tally,
    until: int,
) -> tuple[Tally, bool, Newton | None]:
    mark_bounds(block)
    steps, pair_work, newton_work = tally
    no_luck = gram.values[:0]
    while steps < max_steps and pair_work + newton_work < until:
        wanted = min(NEWTON_INTERVAL, max_steps - steps)
        taken = pair_steps(block, gram, tolerance, wanted, _SECOND_ORDER, no_luck)[0]
        steps += taken
        pair_work += taken * _PAIR_STEP_COST * len(block.beta)
        if taken < NEWTON_INTERVAL:
            return (steps, pair_work, newton_work), taken < wanted, None

        size = count_free(block)
        if not is_newton_due(size, credit + pair_work, newton_work):
            continue
        newton = new_newton(size)
        _gather_free(block, gram, newton.free, newton.groups, newton.hessian)
        newton_work += advance_newton(block, newton, until - pair_work - newton_work)
        newton_work += 2 * size * len(block.beta)
        if not newton.counts[IS_DONE]:
            return (steps, pair_work, newton_work), False, newton
        _subtract_rows(block.residual, gram, newton.free, newton.vectors[0])
    return (steps, pair_work, newton_work), False, None


@part
def _gather_free(block: Block, gram: Gram, free: Indices, groups: Indices, hessian: Floats) -> None:
    count = 0
    for k in range(len(block.beta)):
        if is_free(block, k):
            free[count], groups[count] = k, k >= block.split
            count += 1
    for a in range(len(free)):
        values = row(gram, free[a])
        for b in range(len(free)):
            hessian[a, b] = values[free[b]]


@part
def _subtract_rows(residual: Floats, gram: Gram, known: Indices, factors: Floats) -> None:
    for a in range(len(known)):
        add_multiple(residual, -factors[a], gram.values[gram.slots[known[a]] - 1])
