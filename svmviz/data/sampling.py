"""Taking a fair share of many points."""

import random

import numpy as np

from svmviz.solver.compiled import Indices


def stratified_sample(labels: Indices, size: int) -> Indices:
    """Up to `size` rows in their order: always the same ones, with each class in proportion."""
    if len(labels) <= size:
        return np.arange(len(labels))
    # Unlike NumPy's newer generators, this one is promised never to change.
    order = np.random.RandomState(0).permutation(len(labels))
    position = np.zeros(len(labels))
    for label in np.unique(labels):
        members = order[labels[order] == label]
        # Every class has a member at 0, so none is left out.
        position[members] = np.arange(len(members)) / len(members)
    return np.sort(position.argsort(kind="stable")[:size])


def held_out_rows(labels: Indices, share: float, seed: int) -> tuple[int, ...]:
    """That share of each class, never all of it. A larger share only adds rows.

    Links rely on this, so its result must never change.
    """
    if not share:
        return ()
    uniform = random.Random(seed).random
    order = np.argsort([uniform() for _ in labels], kind="stable")
    rows: list[int] = []
    for label in np.unique(labels):
        members = order[labels[order] == label]
        rows += members[: min(int(share * len(members) + 0.5), len(members) - 1)].tolist()
    return tuple(sorted(rows))
