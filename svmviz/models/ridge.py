"""Kernel ridge regression: the kernel trick with no margin in sight."""

import numpy as np

from svmviz.models.machine import Function
from svmviz.solver.compiled import Floats
from svmviz.solver.features import plain_map
from svmviz.solver.kernels import Kernel, kernel_matrix


def fit_ridge(kernel: Kernel, X: Floats, y: Floats, penalty: float) -> Function | None:
    """ȳ + Σ a·K(xᵢ, x) with (K + penalty·I)a = y − ȳ; None if float64 cannot solve that."""
    system, wanted = kernel_matrix(kernel, X, X) + penalty * np.eye(len(X)), y - y.mean()
    try:
        coefficients = np.linalg.solve(system, wanted)
    except np.linalg.LinAlgError:
        return None
    if not np.abs(system @ coefficients - wanted).max() <= 1e-4 * np.abs(wanted).max():
        return None
    return Function.of(plain_map(kernel, X.shape[1]), X, coefficients, float(y.mean()))
