"""Sequential minimal optimisation: improve two multipliers at a time.

The method is Platt's (1998). Pairs are chosen by the second-order rule of Fan, Chen and
Lin (2005). `problem.py` states the problem and defines β and the residual.
"""

import numpy as np

from svmviz.solver.compiled import EPSILON, compiled, merged_part, part
from svmviz.solver.gram import Gram, slot
from svmviz.solver.newton import NEWTON_INTERVAL, count_free, is_newton_due, newton_step
from svmviz.solver.problem import Block, Group, is_free, mark_bounds, move, room
from svmviz.solver.vectorised import (
    INDEX_MASK,
    LOWEST_KEY,
    add_multiple,
    ranked,
    ranked_if_positive,
)

# Operations that a pair step spends on each member of the block.
_PAIR_STEP_COST = 8


@compiled
def run_smo(
    block: Block, gram: Gram, tolerance: float, max_steps: int, max_work: int, credit: int
) -> tuple[int, int, int]:
    """Improve the block until it is optimal or a limit is met. Returns (steps, work, credit).

    Credit is pair work that has not yet paid for a Newton step.
    """
    mark_bounds(block)
    steps = work = newton_work = 0
    while steps < max_steps and work + newton_work < max_work:
        i, lowest = most_violating_pair(block)
        if violation(block, i, lowest) <= tolerance:
            break
        j = best_partner(block, gram, i, lowest)
        pair_step(block, gram, i, j)
        steps += 1
        work += _PAIR_STEP_COST * len(block.beta)

        if steps % NEWTON_INTERVAL == 0:
            n_free = count_free(block)
            if is_newton_due(n_free, credit + work, newton_work):
                newton_work += _polish(block, gram, n_free)
    return steps, work + newton_work, 0 if newton_work else credit + work


@part
def pair_step(block: Block, gram: Gram, i: int, j: int) -> float:
    """Raise β[i] and lower β[j] by the best amount. Returns that amount before clipping."""
    residual, row_i, row_j = block.residual, gram.values[slot(gram, i)], gram.values[slot(gram, j)]
    # Along this line the objective is a parabola, so its minimum is slope / curvature.
    slope = residual[i] - residual[j]
    unclipped = slope / curvature(row_i[i], row_j[j], row_i[j])
    step = min(unclipped, room(block, i, +1.0), room(block, j, -1.0))
    move(block, i, +step)
    move(block, j, -step)
    for k in range(len(residual)):
        residual[k] -= step * (row_i[k] - row_j[k])
    return unclipped


@part
def most_violating_pair(block: Block) -> tuple[int, int]:
    """Within one group: the highest residual whose β can rise, and the lowest whose β can fall."""
    pair, worst = (0, 0), -np.inf
    for start, stop in ((0, block.split), (block.split, len(block.beta))):
        residual = block.residual[start:stop]
        cannot_rise, cannot_fall = block.cannot_rise[start:stop], block.cannot_fall[start:stop]
        highest = lowest = LOWEST_KEY
        for k in range(len(residual)):
            highest = max(highest, ranked(residual[k] - cannot_rise[k], k))
            lowest = max(lowest, ranked(-residual[k] - cannot_fall[k], k))
        i, j = start + (highest & INDEX_MASK), start + (lowest & INDEX_MASK)
        if start < stop and violation(block, i, j) > worst:
            pair, worst = (i, j), violation(block, i, j)
    return pair


@part
def best_partner(block: Block, gram: Gram, i: int, fallback: int) -> int:
    """The j whose step with i would gain most, were it not clipped: slope² / curvature."""
    start, stop = group_of(block, i)
    residual, cannot_fall = block.residual[start:stop], block.cannot_fall[start:stop]
    diagonal, row_i = gram.diagonal[start:stop], gram.values[slot(gram, i)][start:stop]
    residual_i, diagonal_i = block.residual[i], gram.diagonal[i]
    best = LOWEST_KEY
    for k in range(len(residual)):
        slope = residual_i - residual[k] - cannot_fall[k]
        gain = slope * abs(slope) / curvature(diagonal_i, diagonal[k], row_i[k])
        best = max(best, ranked_if_positive(gain, k))
    j = start + (best & INDEX_MASK)
    return j if violation(block, i, j) > 0 else fallback


@part
def group_of(block: Block, i: int) -> Group:
    return (0, block.split) if i < block.split else (block.split, len(block.beta))


@part
def violation(block: Block, i: int, j: int) -> float:
    """How strongly this pair wants β[i] to rise and β[j] to fall; −∞ if they cannot."""
    return (block.residual[i] - block.cannot_rise[i]) - (block.residual[j] + block.cannot_fall[j])


@part
def curvature(k_ii: float, k_jj: float, k_ij: float) -> float:
    """‖φ(xᵢ) − φ(xⱼ)‖², kept positive for coincident points and indefinite kernels."""
    floor = EPSILON * (abs(k_ii) + abs(k_jj)) + 1e-280
    value = k_ii + k_jj - 2.0 * k_ij
    return value if value > floor else floor


@merged_part
def _polish(block: Block, gram: Gram, size: int) -> int:
    """One Newton step on the free multipliers. Returns the work done."""
    free, groups = np.empty(size, np.int64), np.empty(size, np.int64)
    hessian, moved = np.empty((size, size)), np.zeros(size)
    count = 0
    for k in range(len(block.beta)):
        if is_free(block, k):
            free[count], groups[count] = k, k >= block.split
            count += 1
    for a in range(size):
        values = gram.values[slot(gram, free[a])]
        for b in range(size):
            hessian[a, b] = values[free[b]]
    work = newton_step(block, free, groups, hessian, moved)
    for a in range(size):
        add_multiple(block.residual, -moved[a], gram.values[slot(gram, free[a])])
    return work + 2 * size * len(block.beta)
