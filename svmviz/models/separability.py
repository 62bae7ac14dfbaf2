"""Proving that no hard margin exists.

Two classes are inseparable exactly when their convex hulls in feature space meet: when some
α ≥ 0 has Σα = 1, Σαy = 0 and Σαyφ(x) = 0. A solver that fails shows nothing, so such an α
is looked for, and then checked in a way that rounding cannot fool.
"""

import math
from fractions import Fraction

import numpy as np

from svmviz.solver.compiled import EPSILON, Floats, Indices
from svmviz.solver.features import monomials, polynomial_powers
from svmviz.solver.kernels import Kernel

_MAX_DIMENSIONS = 512
_MAX_EXACT_POINTS = 40
_SAMPLE = 1500


class HardMarginError(ValueError):
    def __init__(self, is_inseparable: bool, is_definite: bool) -> None:
        if is_inseparable:
            cause = "The classes are inseparable with this kernel: no hard margin separates them."
        elif is_definite:
            cause = "If any hard margin separates these points, it is too thin for float64."
        else:
            cause = (
                "This kernel is indefinite, and its multipliers grow without limit: "
                "any hard margin is too thin for float64."
            )
        super().__init__(f"{cause} Use a finite C or another kernel.")
        self.is_inseparable, self.is_definite = is_inseparable, is_definite

    def __reduce__(self) -> tuple[type, tuple[bool, bool]]:
        # joblib sends errors between processes.
        return type(self), (self.is_inseparable, self.is_definite)


def is_proved_inseparable(kernel: Kernel, X: Floats, signs: Floats) -> bool:
    positives = {row.tobytes() for row in X[signs > 0] + 0.0}
    if any(row.tobytes() in positives for row in X[signs < 0] + 0.0):
        return True
    is_constant = 0 in (kernel.arguments.get("gamma"), kernel.arguments.get("degree"))
    if is_constant:
        return True
    # Where classes overlap, a sample shows it sooner, and what is proved of it holds for all.
    some = slice(None, None, len(X) // _SAMPLE + 1)
    if len(X) > _SAMPLE and np.ptp(signs[some]) and _hulls_meet(kernel, X[some], signs[some]):
        return True
    return _hulls_meet(kernel, X, signs)


def _hulls_meet(kernel: Kernel, X: Floats, signs: Floats) -> bool:
    can_shift = kernel.is_linear or kernel.coef0 != 0 or kernel.degree == 1
    X = X[:, np.ptp(X, axis=0) > 0] if can_shift else X[:, X.any(axis=0)]
    powers = _powers(kernel, X.shape[1]) if X.size else None
    if powers is None:
        return False
    # This changes neither the functions on offer nor, beyond rounding, any entry.
    plain = X - X.mean(axis=0) if can_shift else X
    plain = np.ascontiguousarray(plain / np.abs(plain).max(axis=0))
    features = monomials(plain, powers, np.ones(len(powers)))
    system = np.vstack([features.T * signs, signs, np.ones(len(signs))])
    entry_error = 4 * EPSILON * (powers.sum(axis=1).max() + 1)
    if any(_hulls_overlap(system, floor, entry_error) for floor in (1e-2, 1e-6)):
        return True
    support = _witness(system, 0.0) > 1e-12
    return bool(support.sum() <= _MAX_EXACT_POINTS) and _hulls_touch(
        X[support], signs[support], powers
    )


def _powers(kernel: Kernel, n_features: int) -> Indices | None:
    if not kernel.is_linear:
        return polynomial_powers(kernel, n_features, _MAX_DIMENSIONS)
    return np.eye(n_features, dtype=np.int64) if n_features <= _MAX_DIMENSIONS else None


def _witness(system: Floats, floor: float) -> Floats:
    """The α with every entry at least `floor` that best solves system·α = (0, …, 0, 1)."""
    from scipy.optimize import nnls  # Slow to import, and seldom needed.

    wanted = np.eye(len(system))[-1] - floor * system.sum(axis=1)
    try:
        alpha: Floats = nnls(system, wanted, maxiter=100 * len(system))[0]
    except RuntimeError:
        alpha = np.zeros(system.shape[1])
    return alpha + floor


def _hulls_overlap(system: Floats, share: float, entry_error: float) -> bool:
    """Whether a witness is so far inside α ≥ 0 that correcting its error leaves it there."""
    n_rows, n_points = system.shape
    if n_points < n_rows:
        return False
    floor = share / n_points
    alpha = _witness(system, floor)
    error = np.array([math.fsum(row * alpha) for row in system]) - np.eye(n_rows)[-1]
    worst_error = np.linalg.norm(error) + entry_error * math.sqrt(n_rows)
    singular_values = np.linalg.svd(system, compute_uv=False)
    least_gain = singular_values[-1] - n_rows * entry_error * singular_values[0]
    return bool(2 * worst_error < floor * least_gain)


def _hulls_touch(X: Floats, signs: Floats, powers: Indices) -> bool:
    """Whether these few points carry a witness, by elimination in exact fractions."""
    points = [[Fraction(value) for value in row] for row in X.tolist()]
    labels = [Fraction(int(sign)) for sign in signs]
    rows = [
        [
            *(y * math.prod(map(pow, x, exponents)) for x, y in zip(points, labels, strict=True)),
            Fraction(0),
        ]
        for exponents in [*powers.tolist(), [0] * X.shape[1]]
    ]
    rows.append([Fraction(1)] * (len(points) + 1))
    solved: list[list[Fraction]] = []
    for column in range(len(points)):
        pivot = next((row for row in rows if row[column]), None)
        if pivot is None:
            continue
        rows.remove(pivot)
        pivot = [value / pivot[column] for value in pivot]
        for row in rows + solved:
            factor = row[column]
            row[:] = [value - factor * step for value, step in zip(row, pivot, strict=True)]
        solved.append(pivot)
    return not any(row[-1] for row in rows) and all(row[-1] >= 0 for row in solved)
