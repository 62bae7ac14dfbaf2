"""Choosing the points that SMO works on next, and moving their values in and out."""

import numpy as np

from svmviz.solver.compiled import Flags, Floats, Indices, compiled, large_part
from svmviz.solver.problem import Block, Gram, Problem

# Points that came close to the margin's edge are likely to be needed again.
_NEAR_MISSES = 96
_NEWCOMERS = 96


def choose_members(
    problem: Problem, beta: Floats, residual: Floats, previous: Indices, capacity: int
) -> Indices:
    """The previous members nearest the margin's edge, and the worst violators of the rest."""
    is_free = (beta[previous] != problem.lower[previous]) & (
        beta[previous] != problem.upper[previous]
    )
    n_free = int(np.count_nonzero(is_free))
    n_kept = min(n_free + _NEAR_MISSES, len(previous), 2 * capacity // 3)
    n_new = min(max(_NEWCOMERS, n_kept // 2), capacity - n_kept)
    if len(beta) <= min(1.5 * (n_free + _NEAR_MISSES + n_new), capacity):
        return np.arange(len(beta))

    is_member = np.zeros(len(beta), np.bool_)
    if n_kept:
        asked = residual[previous]
        bias = asked[is_free].sum() / n_free if n_free else asked.sum() / len(asked)
        distance = np.where(is_free, 0.0, np.abs(asked - bias))
        is_member[previous[distance.argsort(kind="stable")[:n_kept]]] = True
    for sign, bound in ((1.0, problem.upper), (-1.0, problem.lower)):
        scores, owners = np.full(n_new // 2, -np.inf), np.full(n_new // 2, -1)
        _admit_most_eager(sign, residual, beta, bound, scores, owners, is_member)
    return is_member.nonzero()[0]


@compiled
def _admit_most_eager(
    sign: float,
    residual: Floats,
    beta: Floats,
    bound: Floats,
    scores: Floats,
    owners: Indices,
    is_member: Flags,
) -> None:
    """Admit the outsiders whose β is keenest to move in the direction of `sign`."""
    for k in range(len(beta)):
        if sign * residual[k] > scores[0] and beta[k] != bound[k] and not is_member[k]:
            _offer(scores, owners, sign * residual[k], k)
    for slot in range(len(owners)):
        if owners[slot] >= 0:
            is_member[owners[slot]] = True


@large_part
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


def open_block(
    problem: Problem, diagonal: Floats, beta: Floats, residual: Floats, members: Indices
) -> tuple[Block, Gram]:
    size = len(members)
    own, lower, upper = beta[members], problem.lower[members], problem.upper[members]
    block = Block(
        own,
        residual[members],
        lower,
        upper,
        cannot_rise=np.where(own < upper, 0.0, np.inf),
        cannot_fall=np.where(own > lower, 0.0, np.inf),
    )
    points = problem.points.take(members, axis=0)
    gram = Gram(
        problem.kernel,
        points,
        points.T.copy(),
        diagonal[members],
        np.empty((size, size)),
        np.zeros(size, np.bool_),
    )
    return block, gram
