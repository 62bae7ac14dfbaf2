"""The four kernels, and sums of them."""

from typing import NamedTuple, cast

import numpy as np

from svmviz.solver.compiled import Floats, compiled, part
from svmviz.solver.vectorised import (
    add_combination,
    add_multiple_carefully,
    add_squared_distances,
    dot,
    exp_of_negative,
    tanh,
    transposed,
)

KERNEL_NAMES = ("linear", "poly", "rbf", "sigmoid")
LINEAR, POLY, RBF, SIGMOID = range(4)

# A literal 0 would have a second copy of the loops compiled.
WHOLE_ROW = cast(int, np.int64(0))
# Sums run over this many points at a time, which then stay in the processor's cache.
_TILE = 512
# From this many features, kernel values come from matrix products, if γ‖x‖² is at most _NEAR.
WIDE, _NEAR = 16, 8
# The solver squares kernel values, so they must stay well inside float64's range.
LARGEST_KERNEL_VALUE = 1e140


class KernelOverflowError(ValueError):
    def __init__(self) -> None:
        super().__init__(
            "The kernel's values overflow float64 at this scale. "
            "Standardise the features, or lower gamma or the degree."
        )

    def __reduce__(self) -> tuple[type, tuple[()]]:
        # joblib sends errors between processes.
        return type(self), ()


class Kernel(NamedTuple):
    """x·z, (γ x·z + coef0)^degree, exp(−γ‖x − z‖²) or tanh(γ x·z + coef0)."""

    kind: int
    gamma: float
    coef0: float
    degree: int

    @classmethod
    def named(cls, name: str, gamma: float = 1, coef0: float = 0, degree: int = 1) -> "Kernel":
        return cls(KERNEL_NAMES.index(name), float(gamma), float(coef0), int(degree))

    @property
    def is_definite(self) -> bool:
        """Whether the dual is convex on any points, so that a feature space exists."""
        if self.kind == POLY:
            return self.coef0 >= 0 or self.degree <= 1
        return self.kind != SIGMOID


@part
def _small_power(base: float, exponent: int) -> float:
    """base to a power below 16. With no loop in it, the loop around it vectorises."""
    square = base * base
    fourth = square * square
    low = (base if exponent & 1 else 1.0) * (square if exponent & 2 else 1.0)
    return low * (fourth if exponent & 4 else 1.0) * (fourth * fourth if exponent & 8 else 1.0)


@part
def _apply_profile(kernel: Kernel, values: Floats) -> None:
    """Turn squared distances (RBF) or dot products (the rest) into kernel values."""
    kind, gamma, coef0, degree = kernel
    if kind == RBF:
        for k in range(len(values)):
            values[k] = exp_of_negative(-gamma * values[k])
    elif kind == SIGMOID:
        for k in range(len(values)):
            values[k] = tanh(gamma * values[k] + coef0)
    elif kind == POLY and degree < 16:
        for k in range(len(values)):
            values[k] = _small_power(gamma * values[k] + coef0, degree)
    elif kind == POLY:
        for k in range(len(values)):
            values[k] = (gamma * values[k] + coef0) ** float(degree)


@part
def fill_kernel_row(
    kernel: Kernel, point: Floats, columns: Floats, start: int, row: Floats
) -> None:
    """row[k] = K(point, columns[:, start + k])."""
    for k in range(len(row)):
        row[k] = 0.0
    if kernel.kind == RBF:
        add_squared_distances(row, point, columns, start)
    else:
        add_combination(row, point, columns, start)
    _apply_profile(kernel, row)


def fill_rows(kernel: Kernel, points: Floats, columns: Floats, rows: Floats) -> None:
    """rows[j, k] = K(points[j], columns[:, k]). With many features, by a matrix product."""
    if len(columns) >= WIDE and kernel.kind != RBF:
        unused = np.zeros(len(points))
        return _from_products(kernel, np.matmul(points, columns, out=rows), unused, unused)
    if len(columns) >= WIDE and rows.size:
        norms = np.einsum("ij,ij->i", points, points), np.einsum("ij,ij->j", columns, columns)
        # A distance from ‖x‖² + ‖z‖² − 2x·z is accurate only near the origin.
        if kernel.gamma * max(norms[0].max(), norms[1].max()) <= _NEAR:
            return _from_products(kernel, np.matmul(points, columns, out=rows), *norms)
    _fill_rows(kernel, points, columns, rows)


@compiled
def _fill_rows(kernel: Kernel, points: Floats, columns: Floats, rows: Floats) -> None:
    for start in range(0, columns.shape[1], _TILE):
        for k in range(len(points)):
            fill_kernel_row(kernel, points[k], columns, start, rows[k, start : start + _TILE])


@compiled
def _from_products(kernel: Kernel, rows: Floats, row_norms: Floats, column_norms: Floats) -> None:
    for j in range(len(rows)):
        row, own = rows[j], row_norms[j]
        for k in range(len(row) if kernel.kind == RBF else 0):
            row[k] = max(own + column_norms[k] - 2.0 * row[k], 0.0)
        _apply_profile(kernel, row)


@compiled
def kernel_diagonal(kernel: Kernel, points: Floats) -> Floats:
    diagonal = np.empty(len(points))
    for k in range(len(points)):
        diagonal[k] = 0.0 if kernel.kind == RBF else dot(points[k], points[k])
    _apply_profile(kernel, diagonal)
    return diagonal


def kernel_magnitude(kernel: Kernel, points: Floats, diagonal: Floats) -> Floats:
    """An m with |K[i, j]| ≤ m[i]·m[j], from the kernel's diagonal where that serves."""
    if kernel.kind == SIGMOID:
        diagonal = np.maximum(diagonal, 1.0)
    elif kernel.kind == POLY and kernel.coef0 < 0:
        mirrored = kernel._replace(coef0=-kernel.coef0)
        diagonal = np.maximum(diagonal, kernel_diagonal(mirrored, points))
    return np.sqrt(diagonal)


def kernel_matrix(kernel: Kernel, rows: Floats, others: Floats) -> Floats:
    matrix = np.empty((len(rows), len(others)))
    fill_rows(kernel, np.ascontiguousarray(rows), others.T.copy(), matrix)
    return matrix


@compiled
def weight_vector(points: Floats, coefficients: Floats) -> Floats:
    """Σ coefficients[k] · points[k]."""
    total, lost = np.zeros(points.shape[1]), np.zeros(points.shape[1])
    for k in range(len(points)):
        if coefficients[k] != 0.0:
            add_multiple_carefully(total, lost, coefficients[k], points[k])
    return total


def kernel_sum(kernel: Kernel, centres: Floats, coefficients: Floats, queries: Floats) -> Floats:
    """Σ coefficients[k] · K(centres[k], query) for each query, in memory linear in them."""
    if kernel.kind == LINEAR or centres.shape[1] < WIDE or not len(queries):
        return _kernel_sum(kernel, centres, coefficients, queries)
    centres, coefficients = centres[coefficients != 0], coefficients[coefficients != 0]
    tiles = np.array_split(queries, 1 + len(queries) * len(centres) // _TILE**2)
    return np.concatenate(
        [weight_vector(kernel_matrix(kernel, centres, tile), coefficients) for tile in tiles]
    )


@compiled
def _kernel_sum(kernel: Kernel, centres: Floats, coefficients: Floats, queries: Floats) -> Floats:
    totals = np.zeros(len(queries))
    if kernel.kind == LINEAR:
        w = weight_vector(centres, coefficients)
        for k in range(len(queries)):
            totals[k] = dot(w, queries[k])
        return totals
    for start in range(0, len(queries), _TILE):
        tile, columns = totals[start : start + _TILE], transposed(queries[start : start + _TILE])
        row, lost = np.zeros(len(tile)), np.zeros(len(tile))
        for k in range(len(centres)):
            if coefficients[k] != 0.0:
                fill_kernel_row(kernel, centres[k], columns, WHOLE_ROW, row)
                add_multiple_carefully(tile, lost, coefficients[k], row)
    return totals


def largest_magnitude(magnitude: Floats) -> float:
    largest = float(magnitude.max())
    if not largest * largest < LARGEST_KERNEL_VALUE:
        raise KernelOverflowError
    return largest
