"""A Newton step on the free multipliers: those strictly inside their bounds.

With the rest held still, the free ones have an exact optimum, the solution of one small
linear system. Head for it; when a multiplier reaches a bound, drop it and aim again.

Each group has a leader, which moves against the others so that the group's sum stays fixed.
The system's unknowns are those others, the followers.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmviz.solver.compiled import (
    EPSILON,
    Floats,
    Indices,
    compiled_in_place,
    merged_part,
    part,
)
from svmviz.solver.fast.cholesky import drop, factorise, solve_in_place
from svmviz.solver.fast.vectorised import add_multiple, dot
from svmviz.solver.problem import Block, is_free, move, room
from svmviz.solver.solve import WORK_BETWEEN_PAUSES, Resumable

# Pair steps between two looks at whether a Newton step is due.
NEWTON_INTERVAL = 16
# A singular system has directions with no curvature. This much makes them long, not infinite.
_DAMPING = 32 * EPSILON
_ROWS_AT_ONCE = 32
# The entries of `Newton.counts`.
_FOLLOWERS, _ROWS_FACTORISED, _MOVES_LEFT, _HAS_LEADERS, IS_DONE = range(5)


class Newton(NamedTuple):
    """A Newton step under way. A large one takes long, so it keeps all that it needs to go on."""

    free: Indices
    # Each free multiplier's group. The members of a group must be neighbours.
    groups: Indices
    hessian: Floats
    factor: Floats
    # Row 0 is how far each multiplier has moved. The other rows are `advance_newton`'s own.
    vectors: Floats
    # The followers, and the leader of each.
    roles: Indices
    counts: Indices


# Steps taken, the work of pair steps, and the work of Newton steps.
Tally = tuple[int, int, int]
# Compiled pair and Newton steps, from a tally until it holds this much work. It returns the
# new tally, whether the block is optimal, and any Newton step that it left unfinished.
Loop = Callable[[Tally, int], tuple[Tally, bool, Newton | None]]


def run_with_pauses(
    loop: Loop,
    block: Block,
    update_residual: Callable[[Floats], Resumable[None]],
    max_steps: int,
    max_work: int,
) -> Resumable[Tally]:
    """Run the loop to the block's optimum or a limit. `update_residual` takes a change in β."""
    tally = 0, 0, 0
    while True:
        until = min(max_work, tally[1] + tally[2] + WORK_BETWEEN_PAUSES)
        (steps, pair_work, newton_work), is_optimal, newton = loop(tally, until)
        if newton is not None:
            while not newton.counts[IS_DONE]:
                yield 0
                newton_work += advance_newton(block, newton, WORK_BETWEEN_PAUSES)
            change = np.zeros(len(block.beta))
            change[newton.free] = newton.vectors[0]
            del newton
            yield from update_residual(change)
        tally = steps, pair_work, newton_work
        if is_optimal or steps >= max_steps or pair_work + newton_work >= max_work:
            return tally
        yield 0


@part
def is_newton_due(n_free: int, pair_work: int, newton_work: int) -> bool:
    """Pairs zigzag when C is large, but a Newton step's cost is cubic, so it is rationed.

    A few free multipliers are what zigzags worst, so they get the largest share of the work.
    """
    share = max(16 / (1 + (n_free / 50) ** 2), 0.7)
    return n_free > 1 and newton_work + _cost(n_free) <= share * pair_work


@part
def _cost(size: int) -> int:
    return size * size * (size // 4 + 24)


@part
def count_free(block: Block) -> int:
    count = 0
    for k in range(len(block.beta)):
        count += is_free(block, k)
    return count


@merged_part
def new_newton(size: int) -> Newton:
    """The caller fills in `free`, `groups` and `hessian`."""
    return Newton(
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty((size, size)),
        np.empty((size, size)),
        np.zeros((7, size)),
        np.empty((2, size), np.int64),
        np.zeros(5, np.int64),
    )


@compiled_in_place
def advance_newton(block: Block, newton: Newton, max_work: int) -> int:
    """Go on until the step is done or has spent `max_work`, and return the work.

    Once it is done, the caller brings the block's residual up to date.
    """
    free, groups, hessian, factor, vectors, roles, counts = newton
    moved, residual, velocity, bend = vectors[0], vectors[1], vectors[2], vectors[3]
    followers, leaders = roles[0], roles[1]
    if not counts[_FOLLOWERS]:
        for a in range(len(free)):
            residual[a] = block.residual[free[a]]
    work = 0
    while work < max_work and not counts[IS_DONE]:
        size, start = counts[_FOLLOWERS], counts[_ROWS_FACTORISED]
        direction, damping, inverse_pivots = vectors[4, :size], vectors[5], vectors[6, :size]
        if start < size:
            stop = counts[_ROWS_FACTORISED] = min(start + _ROWS_AT_ONCE, size)
            factorise(factor, inverse_pivots, damping, direction, start, stop)
            work += _cost(size) // size * (stop - start)
        elif counts[_MOVES_LEFT]:
            work += 12 * size * size
            for a in range(size):
                direction[a] = residual[followers[a]] - residual[leaders[a]]
            solve_in_place(factor, inverse_pivots, direction)
            slope, blocker = _aim(direction, followers, leaders, residual, velocity), -1
            if slope > 0.0:
                for a in range(len(free)):
                    bend[a] = dot(hessian[a], velocity) if is_free(block, free[a]) else 0.0
                # The true curvature sets the length, so the damping can never make a step worse.
                best = slope / max(dot(velocity, bend), 1e-3 * slope)
                length, blocker = _advance(block, free, velocity, best)
                add_multiple(moved, length, velocity)
                add_multiple(residual, -length, bend)
            counts[_MOVES_LEFT] = 0 if blocker < 0 else counts[_MOVES_LEFT] - 1
            n_dropped = 0
            for a in range(size - 1, -1, -1):
                if inverse_pivots[a] != 0.0 and (followers[a] == blocker or leaders[a] == blocker):
                    drop(factor, inverse_pivots, a)
                    n_dropped += 1
            if n_dropped > 1:
                counts[_HAS_LEADERS] = 0
        elif counts[_HAS_LEADERS]:
            counts[IS_DONE] = 1
        else:
            size = _choose_leaders(block, free, groups, followers, leaders)
            _fill_system(hessian, followers[:size], leaders, factor, damping)
            counts[_FOLLOWERS] = counts[_MOVES_LEFT] = size
            counts[_ROWS_FACTORISED], counts[_HAS_LEADERS] = 0, 1
    return work


@part
def _choose_leaders(
    block: Block, free: Indices, groups: Indices, followers: Indices, leaders: Indices
) -> int:
    """The member farthest from its bounds leads. Returns the number of followers."""
    size = start = 0
    while start < len(free):
        stop, leader, most_room = start, start, 0.0
        while stop < len(free) and groups[stop] == groups[start]:
            own_room = min(room(block, free[stop], 1.0), room(block, free[stop], -1.0))
            if own_room > most_room:
                leader, most_room = stop, own_room
            stop += 1
        for a in range(start, stop):
            if a != leader and is_free(block, free[a]):
                followers[size], leaders[size] = a, leader
                size += 1
        start = stop
    return size


@part
def _fill_system(
    hessian: Floats, followers: Indices, leaders: Indices, system: Floats, damping: Floats
) -> None:
    for a in range(len(followers)):
        own, lead = hessian[followers[a]], hessian[leaders[a]]
        damping[a] = _DAMPING * (abs(own[followers[a]]) + abs(lead[leaders[a]])) + 1e-140
        for b in range(a, len(followers)):
            follower, leader = followers[b], leaders[b]
            system[a, b] = (own[follower] - own[leader]) - (lead[follower] - lead[leader])


@part
def _aim(
    direction: Floats, followers: Indices, leaders: Indices, residual: Floats, velocity: Floats
) -> float:
    """Fill in every multiplier's velocity, and return the slope along it."""
    for a in range(len(velocity)):
        velocity[a] = 0.0
    slope = 0.0
    for a in range(len(direction)):
        velocity[followers[a]] = direction[a]
        velocity[leaders[a]] -= direction[a]
        slope += direction[a] * (residual[followers[a]] - residual[leaders[a]])
    return slope


@part
def _advance(block: Block, free: Indices, velocity: Floats, length: float) -> tuple[float, int]:
    """Go that far, or until a bound stops a multiplier. Returns how far, and which, or −1."""
    blocker = -1
    for a in range(len(free)):
        distance = room(block, free[a], velocity[a])
        if length * abs(velocity[a]) > distance:
            length, blocker = distance / abs(velocity[a]), a
    for a in range(len(free)):
        move(block, free[a], length * velocity[a])
    return length, blocker
