"""Starting values of γ, and the RBF kernel's width."""

import math

import numpy as np

from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import KernelFamily


def scale_gamma(X: Floats, family: KernelFamily) -> float:
    """1 / (n_features · variance of all entries), as scikit-learn's `gamma="scale"`.

    A kernel of unsquared distances takes the standard deviation, so that units still cancel.
    """
    deviations = X.ravel() - X.sum() / X.size
    n_features, exponent = X.shape[1], family.measure.power / 2
    spread = (float(deviations @ deviations) / len(X)) ** exponent * n_features ** (1 - exponent)
    return 1 / spread if spread else 1.0


def suited_gamma(X: Floats, family: KernelFamily) -> float:
    """The γ that the app suggests for these points, to two digits."""
    # A distance depends on the points' spread; a dot product on their size, so also on the origin.
    balanced = X - X.mean(axis=0) if family.measure.is_distance else np.vstack([X, -X])
    return float(f"{np.clip(family.gamma_factor * scale_gamma(balanced, family), 1e-8, 1e8):.2g}")


def sigma_of(gamma: float) -> float:
    """The RBF kernel's width σ, for which γ = 1 / (2σ²)."""
    return 1 / math.sqrt(2 * gamma)


def gamma_of(sigma: float) -> float:
    """The inverse of `sigma_of`."""
    return (sigma_of(1) / sigma) ** 2
