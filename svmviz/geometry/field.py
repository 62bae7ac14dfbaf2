"""f on a grid."""

import numpy as np

from svmviz.models.machine import Function
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import kernel_matrix

_CENTRES_AT_ONCE = 2048


def is_separable(f: Function) -> bool:
    """Whether each term of f is a function of x₁ times a function of x₂."""
    return f.weights is not None or f.feature_map.kernel.family.separates_by_axis


def on_grid(f: Function, xs: Floats, ys: Floats) -> Floats:
    """f(x, y), shape (len(ys), len(xs)). Separable terms make it a product of two matrices."""
    feature_map = f.feature_map
    if f.weights is not None:
        powers = np.eye(2) if feature_map.powers is None else feature_map.powers
        weights = f.weights if feature_map.scales is None else f.weights * feature_map.scales
        across, up = xs[:, None] ** powers[:, 0], ys[:, None] ** powers[:, 1]
        return (up * weights) @ across.T + f.intercept
    if not is_separable(f):
        return f(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)).reshape(len(ys), len(xs))
    values = np.full((len(ys), len(xs)), f.offset)
    for start in range(0, len(f.centres), _CENTRES_AT_ONCE):
        chunk = slice(start, start + _CENTRES_AT_ONCE)
        across, up = (
            kernel_matrix(feature_map.kernel, f.centres[chunk, [axis]], line[:, None].copy())
            for axis, line in enumerate((xs, ys))
        )
        values += (up.T * f.coefficients[chunk]) @ across
    return values
