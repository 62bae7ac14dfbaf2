"""Sequential minimal optimisation: improve two multipliers at a time.

The method is Platt's (1998). Pairs are chosen by the second-order rule of Fan, Chen and
Lin (2005). `problem.py` states the problem and defines β and the residual.

Read `max(best, ranked(score, k))` as "keep the k with the highest score so far". It has no branch,
so the processor can compare several points at once.
"""

import numpy as np

from svmviz.solver.compiled import EPSILON, Floats, compiled_in_place, part
from svmviz.solver.fast.vectorised import LOWEST_KEY, index_of, ranked, ranked_if_positive
from svmviz.solver.gram import Gram, row
from svmviz.solver.problem import Block, Group, move, room


@compiled_in_place
def pair_steps(
    block: Block,
    gram: Gram,
    tolerance: float,
    max_steps: int,
    is_second_order: bool,
    luck: Floats,
) -> tuple[int, int, int]:
    """The loop of every fit and replay. Returns the steps taken, and the last pair (i, j).

    It stops short of `max_steps` only at the optimum. Unless it `is_second_order`, it takes the
    most violating pair; or a random one, if `luck` holds two numbers in [0, 1) for each step.
    """
    i = j = 0
    for step in range(max_steps):
        i, j = most_violating_pair(block)
        if violation(block, i, j) <= tolerance:
            return step, i, j
        if is_second_order:
            j = best_partner(block, i, j, row(gram, i), gram.diagonal)
        elif len(luck):
            i = random_partner(block, j, -1.0, tolerance, luck[step, 0])
            j = random_partner(block, i, +1.0, tolerance, luck[step, 1])
        pair_step(block, i, j, row(gram, i), row(gram, j))
    return max_steps, i, j


@part
def pair_step(block: Block, i: int, j: int, row_i: Floats, row_j: Floats) -> None:
    """Raise β[i] and lower β[j] by the best amount, which keeps their sum."""
    residual = block.residual
    # Along this line the objective is a parabola, so its minimum is slope / curvature.
    slope = residual[i] - residual[j]
    unclipped = slope / curvature(row_i[i], row_j[j], row_i[j])
    step = min(unclipped, room(block, i, +1.0), room(block, j, -1.0))
    move(block, i, +step)
    move(block, j, -step)
    for k in range(len(residual)):
        residual[k] -= step * (row_i[k] - row_j[k])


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
        i, j = start + index_of(highest), start + index_of(lowest)
        if start < stop and violation(block, i, j) > worst:
            pair, worst = (i, j), violation(block, i, j)
    return pair


@part
def best_partner(block: Block, i: int, fallback: int, row_i: Floats, diagonal: Floats) -> int:
    """The j whose step with i would gain most, were it not clipped: slope² / curvature."""
    residual_i, k_ii = block.residual[i], diagonal[i]
    start, stop = group_of(block, i)
    residual, cannot_fall = block.residual[start:stop], block.cannot_fall[start:stop]
    k_jj, k_ij = diagonal[start:stop], row_i[start:stop]
    best = LOWEST_KEY
    for k in range(len(residual)):
        slope = residual_i - residual[k] - cannot_fall[k]
        gain = slope * abs(slope) / curvature(k_ii, k_jj[k], k_ij[k])
        best = max(best, ranked_if_positive(gain, k))
    j = start + index_of(best)
    return j if violation(block, i, j) > 0 else fallback


@part
def random_partner(
    block: Block, given: int, direction: float, tolerance: float, luck: float
) -> int:
    """One of the points that make a violating pair with `given` moving in that direction."""
    start, stop = group_of(block, given)
    count, rises = 0, direction > 0
    for k in range(start, stop):
        count += violation(block, given if rises else k, k if rises else given) > tolerance
    skip = int(luck * count)
    for k in range(start, stop):
        skip -= violation(block, given if rises else k, k if rises else given) > tolerance
        if skip < 0:
            return k
    return given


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
