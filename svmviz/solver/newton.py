"""A Newton step on the free multipliers: those strictly inside their bounds.

With the rest held still, the free ones have an exact optimum, the solution of one small
linear system. Head for it; when a multiplier reaches a bound, drop it and aim again.

Each group has a leader, which moves against the others so that the group's sum stays fixed.
The system's unknowns are those others, the followers.
"""

import numpy as np

from svmviz.solver.cholesky import drop, factorise, solve_in_place
from svmviz.solver.compiled import EPSILON, Floats, Indices, allocating_part, part
from svmviz.solver.problem import Block, is_free, move, room
from svmviz.solver.vectorised import add_multiple, dot

# Pair steps between two looks at whether a Newton step is due.
NEWTON_INTERVAL = 16
# A singular system has directions with no curvature. This much makes them long, not infinite.
_DAMPING = 32 * EPSILON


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


@allocating_part
def newton_step(
    block: Block, free: Indices, groups: Indices, hessian: Floats, moved: Floats
) -> int:
    """Move the multipliers `free` towards their joint optimum, and return the work done.

    `groups` names each one's group, whose members must be neighbours. Each one's move is added
    to `moved`; the caller brings the block's residual up to date.
    """
    residual, velocity, bend = np.zeros(len(free)), np.zeros(len(free)), np.zeros(len(free))
    followers, leaders = np.empty(len(free), np.int64), np.empty(len(free), np.int64)
    for a in range(len(free)):
        residual[a] = block.residual[free[a]]
    work, needs_leaders = 0, True
    while needs_leaders:
        size, needs_leaders = _choose_leaders(block, free, groups, followers, leaders), False
        factor, damping, direction = np.empty((size, size)), np.zeros(size), np.zeros(size)
        _fill_system(hessian, followers, leaders, factor, damping)
        inverse_pivots = factorise(factor, damping)
        work += _cost(size)
        for _ in range(size):
            work += 12 * size * size
            for a in range(size):
                direction[a] = residual[followers[a]] - residual[leaders[a]]
            solve_in_place(factor, inverse_pivots, direction)
            slope = _aim(direction, followers, leaders, residual, velocity)
            if not slope > 0.0:
                break
            for a in range(len(free)):
                bend[a] = dot(hessian[a], velocity) if is_free(block, free[a]) else 0.0
            # The true curvature sets the length, so the damping can never make a step worse.
            best = slope / max(dot(velocity, bend), 1e-3 * slope)
            length, blocker = _advance(block, free, velocity, best)
            add_multiple(moved, length, velocity)
            add_multiple(residual, -length, bend)
            if blocker < 0:
                break
            n_dropped = 0
            for a in range(size - 1, -1, -1):
                if inverse_pivots[a] != 0.0 and (followers[a] == blocker or leaders[a] == blocker):
                    drop(factor, inverse_pivots, a)
                    n_dropped += 1
            needs_leaders |= n_dropped > 1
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
    for a in range(len(system)):
        own, lead = hessian[followers[a]], hessian[leaders[a]]
        damping[a] = _DAMPING * (abs(own[followers[a]]) + abs(lead[leaders[a]])) + 1e-140
        for b in range(a, len(system)):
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
