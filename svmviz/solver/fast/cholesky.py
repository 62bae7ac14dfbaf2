"""Solving a symmetric system again and again, as its unknowns drop out one by one.

The factor is the upper triangle U with UᵀU the system. Beside it go the reciprocals of U's
diagonal; a reciprocal of 0 takes that unknown out. The matrix may have spare rows and columns.
"""

import math

from svmviz.solver.compiled import Floats, part
from svmviz.solver.fast.vectorised import add_combination, add_multiple, dot


@part
def factorise(
    matrix: Floats, inverse_pivots: Floats, damping: Floats, column: Floats, start: int, stop: int
) -> None:
    """Overwrite these rows with the factor's. An unknown with negative curvature is left out."""
    for a in range(start, stop):
        row = matrix[a, a : len(inverse_pivots)]
        row[0] += damping[a]
        for above in range(a):
            column[above] = -matrix[above, a]
        add_combination(row, column[:a], matrix, a)
        scale = 1.0 / math.sqrt(row[0]) if row[0] > 0.1 * damping[a] else 0.0
        inverse_pivots[a] = scale
        for b in range(len(row)):
            row[b] *= scale


@part
def solve_in_place(factor: Floats, inverse_pivots: Floats, vector: Floats) -> None:
    for a in range(len(vector)):
        vector[a] *= inverse_pivots[a]
        if inverse_pivots[a] != 0.0:
            add_multiple(vector[a + 1 :], -vector[a], factor[a, a + 1 :])
    for a in range(len(vector) - 1, -1, -1):
        if inverse_pivots[a] != 0.0:
            vector[a] = (vector[a] - dot(vector[a + 1 :], factor[a, a + 1 :])) * inverse_pivots[a]


@part
def drop(factor: Floats, inverse_pivots: Floats, gone: int) -> None:
    """Take one unknown out, rotating its row into the rows below."""
    inverse_pivots[gone] = 0.0
    for a in range(gone + 1, len(inverse_pivots)):
        if inverse_pivots[a] != 0.0:
            row, spare = factor[a, a : len(inverse_pivots)], factor[gone, a:]
            inverse_pivots[a] = 1.0 / math.sqrt(row[0] * row[0] + spare[0] * spare[0])
            cosine, sine = row[0] * inverse_pivots[a], spare[0] * inverse_pivots[a]
            for b in range(len(row)):
                kept, passed = row[b], spare[b]
                row[b] = cosine * kept + sine * passed
                spare[b] = cosine * passed - sine * kept
