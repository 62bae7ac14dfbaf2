"""The matrix K + diag(ridge) among some points. A row is computed when it is first needed."""

from typing import NamedTuple

import numpy as np

from svmviz.solver.compiled import Flags, Floats, Indices, compiled, part
from svmviz.solver.kernels import Kernel, kernel_sum
from svmviz.solver.kernels.values import WHOLE_ROW, WIDE, fill_kernel_row, fill_rows
from svmviz.solver.vectorised import careful_sum


class Gram(NamedTuple):
    kernel: Kernel
    points: Floats
    columns: Floats
    ridge: Floats
    diagonal: Floats
    # The rows that are known, in the order that they came, which keeps them close in memory.
    values: Floats
    # Each row's place in `values`, counted from 1, or 0. The last entry counts those in use.
    slots: Indices


def new_gram(kernel: Kernel, points: Floats, ridge: Floats, diagonal: Floats, n_rows: int) -> Gram:
    values, slots = np.empty((n_rows, len(points))), np.zeros(len(points) + 1, np.int64)
    return Gram(kernel, points, points.T.copy(), ridge, diagonal, values, slots)


def gram_among(gram: Gram, members: Indices) -> Gram:
    points = gram.points.take(members, axis=0)
    among = new_gram(gram.kernel, points, gram.ridge[members], gram.diagonal[members], len(members))
    if gram.slots[-1] and points.shape[1] >= WIDE:
        _copy_known_rows(gram, members, among)
    return among


@compiled
def _copy_known_rows(gram: Gram, members: Indices, among: Gram) -> None:
    for a in range(len(members)):
        if gram.slots[members[a]]:
            source, row = gram.values[gram.slots[members[a]] - 1], among.values[among.slots[-1]]
            for b in range(len(members)):
                row[b] = source[members[b]]
            among.slots[-1] += 1
            among.slots[a] = among.slots[-1]


@part
def slot(gram: Gram, i: int) -> int:
    """Where row i is in `values`. Only for a Gram that has room for every row."""
    slots = gram.slots
    if not slots[i]:
        slots[-1] += 1
        slots[i] = slots[-1]
        fill_kernel_row(
            gram.kernel, gram.points[i], gram.columns, WHOLE_ROW, gram.values[slots[i] - 1]
        )
        gram.values[slots[i] - 1, i] = gram.diagonal[i]
    return slots[i] - 1


def times(gram: Gram, vector: Floats) -> Floats:
    """The matrix times a vector. Rows that are not known are computed and not kept."""
    total, rest = np.zeros(len(vector)), vector.copy()
    if gram.kernel.is_linear or not _take_known_rows(gram.values, gram.slots, rest, total):
        total += kernel_sum(gram.kernel, gram.points, rest, gram.points) + gram.ridge * rest
    return total


@compiled
def _take_known_rows(values: Floats, slots: Indices, rest: Floats, total: Floats) -> bool:
    """Move the terms whose rows are known from `rest` to `total`. Returns whether all were."""
    places, factors = np.zeros(len(rest) + 3, np.int64), np.zeros(len(rest) + 3)
    count, are_all_known = 0, True
    for k in range(len(rest)):
        if rest[k] != 0.0 and slots[k]:
            places[count], factors[count], rest[k] = slots[k] - 1, rest[k], 0.0
            count += 1
        are_all_known &= rest[k] == 0.0
    lost = np.zeros(len(total))
    for r in range(0, count, 4):
        # Four rows to a pass. Those past the last are the first again, times 0.
        a, b, c, d = factors[r], factors[r + 1], factors[r + 2], factors[r + 3]
        w, x = values[places[r]], values[places[r + 1]]
        y, z = values[places[r + 2]], values[places[r + 3]]
        for k in range(len(total)):
            term = (a * w[k] + b * x[k]) + (c * y[k] + d * z[k])
            total[k], lost[k] = careful_sum(total[k], lost[k], term)
    return are_all_known


def keep_rows(gram: Gram, wanted: Indices) -> None:
    """Compute as many of these rows as there is room for. A full cache starts afresh."""
    slots, capacity = gram.slots, len(gram.values)
    missing = wanted[slots[wanted] == 0]
    if slots[-1] + len(missing) > capacity >= 2 * len(wanted):
        slots[:], missing = 0, wanted
    first, missing = slots[-1], missing[: capacity - slots[-1]]
    slots[missing] = first + 1 + np.arange(len(missing))
    slots[-1] += len(missing)
    rows = gram.values[first : slots[-1]]
    fill_rows(gram.kernel, gram.points.take(missing, axis=0), gram.columns, rows)
    rows[np.arange(len(missing)), missing] = gram.diagonal[missing]


def keep_only(gram: Gram, is_kept: Flags) -> None:
    """Forget the other rows and close the gaps, because fresh memory is slow to touch."""
    slots = gram.slots[:-1]
    slots[~is_kept] = 0
    count = gram.slots[-1] = np.count_nonzero(slots)
    gaps = np.flatnonzero(np.bincount(slots, minlength=count + 1)[1 : count + 1] == 0)
    for row, gap in zip(np.flatnonzero(slots > count).tolist(), gaps.tolist(), strict=True):
        gram.values[gap] = gram.values[slots[row] - 1]
        slots[row] = gap + 1
