"""The matrix K + diag(ridge) among some points. A row is computed when it is first needed."""

from typing import NamedTuple

import numpy as np

from svmviz.solver.compiled import Floats, Indices, long_part, merged_part
from svmviz.solver.kernels import Kernel
from svmviz.solver.kernels.values import WHOLE_ROW, fill_kernel_row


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


@merged_part
def row(gram: Gram, i: int) -> Floats:
    """Row i of the matrix. Only for a Gram that has room for every row."""
    if not gram.slots[i]:
        _compute_row(gram, i)
    return gram.values[gram.slots[i] - 1]


@long_part
def _compute_row(gram: Gram, i: int) -> None:
    values = gram.values[gram.slots[-1]]
    fill_kernel_row(gram.kernel, gram.points[i], gram.columns, WHOLE_ROW, values)
    values[i] = gram.diagonal[i]
    gram.slots[-1] += 1
    gram.slots[i] = gram.slots[-1]
