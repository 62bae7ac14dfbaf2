"""A true view of any feature space: an orthogonal projection onto three of its directions.

One is w, so the separator stays a plane and the margin keeps its width. The other two are
the leading principal directions of what is left. Only kernel values are needed.
"""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.models.machine import Function
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import kernel_matrix, kernel_sum

_SPARE_DIRECTIONS, _ITERATIONS = 12, 14


@dataclass(frozen=True)
class Projection:
    f: Function
    norm: float
    points: Floats
    # Each level axis is Σ coefficients[k]·φ(points[k]), less `tilt` times the unit vector of w.
    coefficients: Floats
    tilt: Floats
    origin: Floats
    variance_kept: float

    def __call__(self, X: Floats) -> Floats:
        feature_map, heights = self.f.feature_map, self.f(X) / self.norm
        queries = feature_map.apply(X)
        sums = [
            kernel_sum(feature_map.kernel, self.points, c.copy(), queries)
            for c in self.coefficients.T
        ]
        level = np.column_stack(sums) - np.outer(heights, self.tilt) - self.origin
        return np.column_stack([level, heights])

    def turned_towards(self, X: Floats, wanted: Floats) -> "Projection":
        """Rotated or mirrored about the vertical so that X lies as near `wanted` as it can."""
        left, _, right = np.linalg.svd(self(X)[:, :2].T @ (wanted - wanted.mean(axis=0)))
        turn = left @ right
        return replace(
            self,
            coefficients=self.coefficients @ turn,
            tilt=self.tilt @ turn,
            origin=self.origin @ turn,
        )


def project(f: Function, norm: float, X: Floats) -> Projection:
    """`norm` is ‖w‖, and must be positive."""
    points, heights = f.feature_map.apply(X), f(X) / norm
    heights -= heights.mean()
    gram = kernel_matrix(f.feature_map.kernel, points, points)
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    total = float(np.trace(gram))
    gram -= np.outer(heights, heights)

    variances, directions = _leading_eigenpairs(gram)
    is_real = variances > 1e-12 * total
    coefficients = directions * is_real / np.sqrt(np.where(is_real, variances, 1))
    coefficients -= coefficients.mean(axis=0)
    kept = min(1.0, float(heights @ heights + variances @ is_real) / total)
    rough = Projection(f, norm, points, coefficients, heights @ coefficients, np.zeros(2), kept)
    return replace(rough, origin=rough(X)[:, :2].mean(axis=0))


def _leading_eigenpairs(matrix: Floats) -> tuple[Floats, Floats]:
    """Two, by subspace iteration. Converged or not, they give orthogonal directions."""
    basis = np.random.default_rng(0).normal(size=(len(matrix), 2 + _SPARE_DIRECTIONS))
    for _ in range(_ITERATIONS):
        basis = np.linalg.qr(matrix @ basis).Q
    values, vectors = np.linalg.eigh(basis.T @ matrix @ basis)
    return values[:-3:-1], basis @ vectors[:, :-3:-1]
