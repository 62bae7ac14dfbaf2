"""Taking a fair share of many points."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.solver.compiled import Indices


def stratified_sample(labels: NDArray[np.integer[Any]], size: int) -> Indices:
    """Up to `size` rows in their order: always the same ones, with each class in proportion."""
    if len(labels) <= size:
        return np.arange(len(labels))
    order = np.arange(len(labels), dtype=np.int32)
    # Unlike NumPy's newer generators, this one is promised never to change.
    np.random.RandomState(0).shuffle(order)
    shuffled = labels[order]
    rows, positions = [], []
    for label in np.unique(labels):
        members = order[shuffled == label]
        rows.append(members[: size * len(members) // len(labels) + 2].astype(np.int64))
        # Every class has a member at 0, so none is left out.
        positions.append(np.arange(len(rows[-1])) / len(members))
    candidates = np.concatenate(rows)
    return np.sort(candidates[np.lexsort([candidates, np.concatenate(positions)])[:size]])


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
