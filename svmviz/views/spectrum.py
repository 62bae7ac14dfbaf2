"""The kernel matrix and its eigenvalues."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmviz.explain.numbers import count, number
from svmviz.explain.status import Status
from svmviz.geometry.window import Rows
from svmviz.solver.compiled import Floats, Indices
from svmviz.solver.kernels import LARGEST_KERNEL_VALUE, Kernel, kernel_matrix

# An eigenvalue counts as negative below this share of the largest.
ROUNDING = 1e-10
_MOST_CELLS = 200


@dataclass(frozen=True)
class Spectrum:
    # The rows and columns of `matrix` are these points, by class and then by x₁.
    rows: NDArray[np.uint16]
    matrix: Rows
    # Largest first, without those that are only rounding; `ranks` gives their places among all.
    eigenvalues: Floats
    ranks: NDArray[np.uint16]


def spectrum_of(
    kernel: Kernel, X: Floats, labels: Indices, rows: Indices
) -> tuple[Spectrum | None, Status]:
    rows = rows[np.lexsort((X[rows, 0], labels[rows]))]
    matrix = kernel_matrix(kernel, X[rows], X[rows])
    if not np.abs(matrix).max() < LARGEST_KERNEL_VALUE:
        return None, Status("The kernel overflows. Lower γ or the degree.", "warning")
    eigenvalues = np.linalg.eigvalsh(matrix)[::-1].astype(np.float64)
    rounding = ROUNDING * np.abs(eigenvalues).max()
    n_negative = int((eigenvalues < -rounding).sum())
    if n_negative:
        sentence = (
            f"No feature space exists for this kernel: its matrix has "
            f"{count(n_negative, 'negative eigenvalue')}, down to {number(eigenvalues[-1])}, "
            "and dot products can never give that."
        )
    else:
        sentence = (
            "No eigenvalue is negative beyond rounding, as Mercer's condition requires. "
            "Passing on these points proves nothing about others."
        )
    every = -(-len(rows) // _MOST_CELLS)
    if every > 1:
        sentence += f" The map shows 1 point in {every}; the eigenvalues are of all {len(rows):,}."
    ranks = np.flatnonzero(np.abs(eigenvalues) > rounding)
    shown = rows[::every].astype(np.uint16), matrix[::every, ::every].copy()
    spectrum = Spectrum(*shown, eigenvalues[ranks], (ranks + 1).astype(np.uint16))
    return spectrum, Status(sentence, "warning" if n_negative else "plain")
