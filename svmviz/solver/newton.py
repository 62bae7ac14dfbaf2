"""A Newton step on the free multipliers: those strictly inside their bounds.

With the rest held still, the free ones have an exact optimum, the solution of one small
linear system. Head for it; when a multiplier reaches a bound, drop it and aim again.
"""

import math

import numpy as np

from svmviz.solver.compiled import EPSILON, Floats, Indices, allocating_part, large_part, part
from svmviz.solver.problem import Block, Gram, ensure_row, move, room
from svmviz.solver.vectorised import add_combination, add_multiple, dot

# A singular system has directions with no curvature. This much makes them long, not infinite.
_DAMPING = 32 * EPSILON


@large_part
def count_free(block: Block) -> int:
    cannot_rise, cannot_fall = block.cannot_rise, block.cannot_fall
    count = 0
    for k in range(len(cannot_rise)):
        count += cannot_rise[k] + cannot_fall[k] == 0.0
    return count


@part
def newton_cost(n_free: int) -> int:
    return n_free**3 // 6 + 8 * n_free**2


@allocating_part
def newton_step(block: Block, gram: Gram) -> int:
    """Move the free multipliers towards their joint optimum. Returns the work done."""
    size = count_free(block)
    if size < 2:
        return 0
    free, hessian = _free_system(block, gram, size)
    factor, inverse_pivots = _factorise(hessian)
    residual, moved = np.zeros(size), np.zeros(size)
    for a in range(size):
        residual[a] = block.residual[free[a]]
    direction, bend = np.zeros(size), np.zeros(size)
    work = newton_cost(size) + size * len(block.beta)

    for _ in range(size - 1):
        work += 6 * size * size
        slope = _aim(factor, inverse_pivots, residual, direction)
        if not slope > 0.0:
            break
        for a in range(size):
            bend[a] = dot(hessian[a], direction) if direction[a] != 0.0 else 0.0
        # The true curvature sets the length, so the damping can never make a step worse.
        length = slope / max(dot(direction, bend), 1e-3 * slope)
        blocker = -1
        for a in range(size):
            distance = room(block, free[a], direction[a])
            if length * abs(direction[a]) > distance:
                length, blocker = distance / abs(direction[a]), a
        for a in range(size):
            move(block, free[a], length * direction[a])
        add_multiple(moved, length, direction)
        add_multiple(residual, -length, bend)
        if blocker < 0:
            break
        _drop(factor, inverse_pivots, blocker)

    for a in range(size):
        add_multiple(block.residual, -moved[a], gram.values[free[a]])
    return work


@allocating_part
def _free_system(block: Block, gram: Gram, size: int) -> tuple[Indices, Floats]:
    free = np.empty(size, np.int64)
    count = 0
    for k in range(len(block.beta)):
        if block.cannot_rise[k] + block.cannot_fall[k] == 0.0:
            ensure_row(gram, k)
            free[count] = k
            count += 1
    hessian = np.empty((size, size))
    for a in range(size):
        for b in range(size):
            hessian[a, b] = gram.values[free[a], free[b]]
    return free, hessian


@allocating_part
def _factorise(hessian: Floats) -> tuple[Floats, Floats]:
    """Cholesky's U, with UᵀU the damped hessian, and the reciprocals of U's diagonal.

    A reciprocal of 0 takes that multiplier out of the step. An indefinite kernel leaves
    such multipliers to the pair steps.
    """
    size = len(hessian)
    # A constant added to every entry changes nothing while Σβ is fixed, and it keeps the
    # two solutions that `_aim` subtracts from being huge.
    shift = 0.0
    for a in range(size):
        shift += abs(hessian[a, a]) / size
    factor, inverse_pivots, column = np.empty((size, size)), np.zeros(size), np.zeros(size)
    for a in range(size):
        row = factor[a, a:]
        for b in range(len(row)):
            row[b] = hessian[a, a + b] + shift
        damping = _DAMPING * abs(row[0])
        row[0] += damping
        for above in range(a):
            column[above] = -factor[above, a]
        add_combination(row, column[:a], factor, a)
        scale = 1.0 / math.sqrt(row[0]) if row[0] > 0.1 * damping else 0.0
        inverse_pivots[a] = scale
        for b in range(len(row)):
            row[b] *= scale
    return factor, inverse_pivots


@large_part
def _solve_in_place(factor: Floats, inverse_pivots: Floats, vector: Floats) -> None:
    for a in range(len(vector)):
        vector[a] *= inverse_pivots[a]
        if inverse_pivots[a] != 0.0:
            add_multiple(vector[a + 1 :], -vector[a], factor[a, a + 1 :])
    for a in range(len(vector) - 1, -1, -1):
        if inverse_pivots[a] != 0.0:
            vector[a] = (vector[a] - dot(factor[a, a + 1 :], vector[a + 1 :])) * inverse_pivots[a]


@allocating_part
def _aim(factor: Floats, inverse_pivots: Floats, residual: Floats, direction: Floats) -> float:
    """Fill in the Newton direction that keeps Σβ fixed, and return the slope along it."""
    size = len(residual)
    in_play, response = np.zeros(size), np.zeros(size)
    for a in range(size):
        in_play[a] = response[a] = 1.0 if inverse_pivots[a] != 0.0 else 0.0
    count = dot(in_play, in_play)
    if count < 2:
        return 0.0
    _solve_in_place(factor, inverse_pivots, response)
    bias = dot(response, residual) / dot(response, in_play)
    for a in range(size):
        residual[a] -= bias
        direction[a] = residual[a]
    _solve_in_place(factor, inverse_pivots, direction)
    # The direction sums to zero but for rounding, which a long step would magnify.
    add_multiple(direction, -dot(direction, in_play) / dot(response, in_play), response)
    add_multiple(direction, -dot(direction, in_play) / count, in_play)
    return dot(direction, residual)


@large_part
def _drop(factor: Floats, inverse_pivots: Floats, gone: int) -> None:
    """Take one multiplier out of the factor, rotating its row into the rows below."""
    inverse_pivots[gone] = 0.0
    for a in range(gone + 1, len(factor)):
        if inverse_pivots[a] != 0.0:
            row, spare = factor[a, a:], factor[gone, a:]
            inverse_pivots[a] = 1.0 / math.sqrt(row[0] * row[0] + spare[0] * spare[0])
            cosine, sine = row[0] * inverse_pivots[a], spare[0] * inverse_pivots[a]
            for b in range(len(row)):
                kept, passed = row[b], spare[b]
                row[b] = cosine * kept + sine * passed
                spare[b] = cosine * passed - sine * kept
