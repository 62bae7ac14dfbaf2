"""Sequential minimal optimisation: improve two multipliers at a time.

The method is Platt's (1998). Pairs are chosen by the second-order rule of Fan, Chen and
Lin (2005). `problem.py` states the problem and defines β and the residual.
"""

from svmviz.solver.compiled import EPSILON, compiled, large_part, part
from svmviz.solver.newton import count_free, newton_cost, newton_step
from svmviz.solver.problem import Block, Gram, ensure_row, move, room
from svmviz.solver.vectorised import INDEX_MASK, LOWEST_KEY, ranked

# Pair steps between two looks at whether a Newton step is due.
NEWTON_INTERVAL = 16
# Operations that a pair step spends on each member of the block.
PAIR_STEP_COST = 8


@compiled
def run_smo(
    block: Block, gram: Gram, tolerance: float, max_steps: int, max_work: int
) -> tuple[int, int]:
    """Improve the block until it is optimal or a limit is met. Returns (steps, work)."""
    steps = work = newton_work = 0
    while steps < max_steps and work + newton_work < max_work:
        i, lowest = most_violating_pair(block)
        if violation(block, i, lowest) <= tolerance:
            break
        ensure_row(gram, i)
        j = best_partner(block, gram, i, lowest)
        ensure_row(gram, j)
        pair_step(block, gram, i, j)
        steps += 1
        work += PAIR_STEP_COST * len(block.beta)

        # Pairs zigzag when C is large. Newton steps may have twice the work that pairs had.
        allowance = 2 * work - newton_work
        if steps % NEWTON_INTERVAL == 0 and newton_cost(count_free(block)) <= allowance:
            newton_work += newton_step(block, gram)
    return steps, work + newton_work


@large_part
def pair_step(block: Block, gram: Gram, i: int, j: int) -> float:
    """Raise β[i] and lower β[j] by the best amount. Returns that amount before clipping."""
    residual, row_i, row_j = block.residual, gram.values[i], gram.values[j]
    # Along this line the objective is a parabola, so its minimum is slope / curvature.
    slope = residual[i] - residual[j]
    unclipped = slope / curvature(gram.diagonal[i], gram.diagonal[j], row_i[j])
    step = min(unclipped, room(block, i, +1.0), room(block, j, -1.0))
    move(block, i, +step)
    move(block, j, -step)
    for k in range(len(residual)):
        residual[k] -= step * (row_i[k] - row_j[k])
    return unclipped


@large_part
def most_violating_pair(block: Block) -> tuple[int, int]:
    """The highest residual whose β can rise, and the lowest whose β can fall."""
    residual, cannot_rise, cannot_fall = block.residual, block.cannot_rise, block.cannot_fall
    highest = lowest = LOWEST_KEY
    for k in range(len(residual)):
        highest = max(highest, ranked(residual[k] - cannot_rise[k], k))
        lowest = max(lowest, ranked(-residual[k] - cannot_fall[k], k))
    return highest & INDEX_MASK, lowest & INDEX_MASK


@large_part
def best_partner(block: Block, gram: Gram, i: int, fallback: int) -> int:
    """The j whose step with i would gain most, were it not clipped: slope² / curvature."""
    residual, cannot_fall = block.residual, block.cannot_fall
    diagonal, row = gram.diagonal, gram.values[i]
    residual_i, diagonal_i = residual[i], diagonal[i]
    best = LOWEST_KEY
    for k in range(len(residual)):
        slope = residual_i - residual[k] - cannot_fall[k]
        gain = slope * abs(slope) / curvature(diagonal_i, diagonal[k], row[k])
        best = max(best, ranked(gain, k))
    j = best & INDEX_MASK
    return j if violation(block, i, j) > 0 else fallback


@part
def violation(block: Block, i: int, j: int) -> float:
    """How strongly this pair wants β[i] to rise and β[j] to fall; −∞ if they cannot."""
    return float(
        (block.residual[i] - block.cannot_rise[i]) - (block.residual[j] + block.cannot_fall[j])
    )


@part
def curvature(k_ii: float, k_jj: float, k_ij: float) -> float:
    """‖φ(xᵢ) − φ(xⱼ)‖², kept positive for coincident points and indefinite kernels."""
    floor = EPSILON * (abs(k_ii) + abs(k_jj)) + 1e-280
    value = k_ii + k_jj - 2.0 * k_ij
    return value if value > floor else floor
