"""Choosing the points that SMO works on next."""

import numpy as np

from svmviz.solver.compiled import Flags, Floats, Indices, allocating_part, compiled, part
from svmviz.solver.problem import Problem

# Points that came close to the margin's edge are likely to be needed again.
_NEAR_MISSES = 96
_NEWCOMERS = 128


def choose_members(
    problem: Problem, beta: Floats, residual: Floats, previous: Flags, capacity: int
) -> tuple[Flags, int]:
    """In each group: the previous members nearest the edge, and the worst violators of the rest.

    Also returns how many of the rest want to move.
    """
    is_member, n_restless = np.zeros(len(beta), np.bool_), 0
    groups = [slice(problem.split), slice(problem.split, None)][: 1 + (problem.split < len(beta))]
    for group in groups:
        own = problem.lower[group], problem.upper[group], beta[group], residual[group]
        n_restless += _mark_members(
            *own, previous[group], is_member[group], capacity // len(groups)
        )
    return is_member, n_restless


@compiled
def _mark_members(
    lower: Floats,
    upper: Floats,
    beta: Floats,
    residual: Floats,
    previous: Flags,
    is_member: Flags,
    capacity: int,
) -> int:
    n_free, n_previous, free_total, total = 0, 0, 0.0, 0.0
    for k in range(len(beta)):
        if previous[k]:
            n_previous += 1
            total += residual[k]
            if lower[k] < beta[k] < upper[k]:
                n_free += 1
                free_total += residual[k]
    bias = free_total / n_free if n_free else total / max(n_previous, 1)
    n_kept = min(n_free + _NEAR_MISSES, 2 * capacity // 3)

    scores = np.empty(len(beta))
    for k in range(len(beta)):
        nearness = 0.0 if lower[k] < beta[k] < upper[k] else -abs(residual[k] - bias)
        scores[k] = nearness if previous[k] else -np.inf
    _admit_best(scores, n_kept, is_member)
    n_restless = 0
    for k in range(len(beta)):
        wanted_bound = upper[k] if residual[k] > bias else lower[k]
        n_restless += (beta[k] != wanted_bound) & (not is_member[k])
    n_new = min(max(_NEWCOMERS, min(n_kept // 2, 3 * n_restless)), capacity - n_kept)
    for sign, bound in ((1.0, upper), (-1.0, lower)):
        for k in range(len(beta)):
            is_candidate = (beta[k] != bound[k]) & (not is_member[k])
            scores[k] = sign * residual[k] if is_candidate else -np.inf
        _admit_best(scores, n_new // 2, is_member)
    return n_restless


@allocating_part
def _admit_best(scores: Floats, count: int, is_member: Flags) -> None:
    best, owners = np.empty(count), np.empty(count, np.int64)
    for slot in range(count):
        best[slot] = -np.inf
    for k in range(len(scores)):
        if scores[k] > best[0]:
            _offer(best, owners, scores[k], k)
    for slot in range(count):
        if best[slot] > -np.inf:
            is_member[owners[slot]] = True


@part
def _offer(scores: Floats, owners: Indices, score: float, owner: int) -> None:
    """Replace the weakest entry of a min-heap, which so keeps the best scores seen."""
    slot, child = 0, 1
    while child < len(scores):
        if child + 1 < len(scores) and scores[child + 1] < scores[child]:
            child += 1
        if scores[child] >= score:
            break
        scores[slot], owners[slot] = scores[child], owners[child]
        slot, child = child, 2 * child + 1
    scores[slot], owners[slot] = score, owner
