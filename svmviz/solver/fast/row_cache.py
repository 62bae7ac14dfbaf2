"""Keeping rows of a large kernel matrix, and multiplying by it without holding all of it."""

import numpy as np

from svmviz.solver.compiled import Flags, Floats, Indices, compiled
from svmviz.solver.fast.vectorised import careful_sum
from svmviz.solver.gram import Gram, new_gram
from svmviz.solver.kernels import kernel_sum
from svmviz.solver.kernels.values import WIDE, fill_rows
from svmviz.solver.solve import WORK_BETWEEN_PAUSES, Resumable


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


def times(gram: Gram, vector: Floats) -> Resumable[Floats]:
    """The matrix times a vector. Rows that are not known are computed and not kept."""
    kernel, points = gram.kernel, gram.points
    if kernel.is_linear:
        return kernel_sum(kernel, points, vector, points) + gram.ridge * vector
    total, rest = np.zeros(len(vector)), vector.copy()
    if _take_known_rows(gram.values, gram.slots, rest, total):
        return total
    work_for_each = int(np.count_nonzero(rest)) * (points.shape[1] + 8)
    at_once = 256 * (1 + WORK_BETWEEN_PAUSES // (256 * work_for_each))
    for start in range(0, len(points), at_once):
        if start:
            yield 0
        some = slice(start, start + at_once)
        total[some] += kernel_sum(kernel, points, rest, points[some])
    return total + gram.ridge * rest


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
