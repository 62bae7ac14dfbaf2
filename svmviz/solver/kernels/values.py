"""Kernel values, and sums of them, for any declared kernel."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np

from svmviz.solver.compiled import Floats, compiled, compiled_in_place, merged_part, part
from svmviz.solver.fast.vectorised import add_multiple_carefully, dot, transposed
from svmviz.solver.kernels.families import DOT_PRODUCT, KERNELS, SQUARED_DISTANCE, Kernel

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


def _by_kind(functions: Sequence[Callable[..., None]]) -> Callable[[int, Any], None]:
    """Compiled code for functions[kind](*arguments). Numba cannot index a list of functions."""

    def chain(first: Callable[..., None], *rest: Callable[..., None]) -> Callable[[int, Any], None]:
        if not rest:
            return merged_part(lambda _, arguments: first(*arguments))
        kinds = sum(1 << kind for kind, function in enumerate(functions) if function is first)
        later = chain(*rest)

        @merged_part
        def call(kind: int, arguments: Any) -> None:
            if kinds >> kind & 1:
                first(*arguments)
            else:
                later(kind, arguments)

        return call

    return chain(*dict.fromkeys(functions))


_add_measures = _by_kind([family.measure.add for family in KERNELS.values()])
_formulas = _by_kind([family.formula for family in KERNELS.values()])


@merged_part
def _apply_formula(kernel: Kernel, measures: Floats) -> None:
    _formulas(kernel.kind, (kernel, measures))


@part
def fill_kernel_row(
    kernel: Kernel, point: Floats, columns: Floats, start: int, row: Floats
) -> None:
    """row[k] = K(point, columns[:, start + k])."""
    for k in range(len(row)):
        row[k] = 0.0
    _add_measures(kernel.kind, (row, point, columns, start))
    _apply_formula(kernel, row)


def fill_rows(kernel: Kernel, points: Floats, columns: Floats, rows: Floats) -> None:
    """rows[j, k] = K(points[j], columns[:, k]). With many features, by a matrix product."""
    measure = kernel.family.measure
    if len(columns) >= WIDE and measure is DOT_PRODUCT:
        unused = np.zeros(0)
        return _from_products(kernel, np.matmul(points, columns, out=rows), unused, unused)
    if len(columns) >= WIDE and measure is SQUARED_DISTANCE and rows.size:
        norms = np.einsum("ij,ij->i", points, points), np.einsum("ij,ij->j", columns, columns)
        # A distance from ‖x‖² + ‖z‖² − 2x·z is accurate only near the origin.
        if kernel.gamma * max(norms[0].max(), norms[1].max()) <= _NEAR:
            return _from_products(kernel, np.matmul(points, columns, out=rows), *norms)
    _fill_rows(kernel, points, columns, rows)


@compiled_in_place
def _fill_rows(kernel: Kernel, points: Floats, columns: Floats, rows: Floats) -> None:
    for start in range(0, columns.shape[1], _TILE):
        for k in range(len(points)):
            fill_kernel_row(kernel, points[k], columns, start, rows[k, start : start + _TILE])


@compiled_in_place
def _from_products(kernel: Kernel, rows: Floats, row_norms: Floats, column_norms: Floats) -> None:
    """Turn dot products into kernel values; by way of squared distances if norms are given."""
    for j in range(len(rows)):
        row, own = rows[j], row_norms[j] if len(row_norms) else 0.0
        for k in range(len(column_norms)):
            row[k] = max(own + column_norms[k] - 2.0 * row[k], 0.0)
        _apply_formula(kernel, row)


def kernel_diagonal(kernel: Kernel, points: Floats) -> Floats:
    return _diagonal(kernel, points, kernel.family.measure.is_distance)


@compiled
def _diagonal(kernel: Kernel, points: Floats, is_distance: bool) -> Floats:
    diagonal = np.empty(len(points))
    for k in range(len(points)):
        diagonal[k] = 0.0 if is_distance else dot(points[k], points[k])
    _apply_formula(kernel, diagonal)
    return diagonal


def kernel_magnitude(kernel: Kernel, points: Floats, diagonal: Floats) -> Floats:
    """An m with |K[i, j]| ≤ m[i]·m[j], from the kernel's diagonal where that serves."""
    envelope = kernel.family.envelope(kernel)
    if envelope != kernel:
        diagonal = np.maximum(diagonal, kernel_diagonal(envelope, points))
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
    is_linear = kernel.is_linear
    if is_linear or centres.shape[1] < WIDE or not len(queries):
        return _kernel_sum(kernel, is_linear, centres, coefficients, queries)
    centres, coefficients = centres[coefficients != 0], coefficients[coefficients != 0]
    tiles = np.array_split(queries, 1 + len(queries) * len(centres) // _TILE**2)
    return np.concatenate(
        [weight_vector(kernel_matrix(kernel, centres, tile), coefficients) for tile in tiles]
    )


@compiled
def _kernel_sum(
    kernel: Kernel, is_linear: bool, centres: Floats, coefficients: Floats, queries: Floats
) -> Floats:
    totals = np.zeros(len(queries))
    if is_linear:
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
