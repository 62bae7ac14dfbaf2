"""Explicit feature spaces, for the kernels that have a small one.

There the solver works on centred features with the linear kernel. The dual is the same,
because Σβ = 0 cancels any shift, but it is far better conditioned, and f(x) costs one
dot product in place of one kernel value for each support vector.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from svmviz.solver.compiled import Floats, Indices, compiled
from svmviz.solver.kernels import Kernel

MAX_MONOMIALS = 128

LINEAR_KERNEL = Kernel.named("linear")


@lru_cache(maxsize=64)
def monomial_powers(n_features: int, lowest: int, highest: int) -> Indices:
    """One row of exponents for each monomial of degree `highest` down to `lowest`."""
    rows = [
        np.bincount(factors, minlength=n_features)
        for degree in range(highest, lowest - 1, -1)
        for factors in combinations_with_replacement(range(n_features), degree)
    ]
    return np.array(rows, dtype=np.int64).reshape(-1, n_features)


def polynomial_powers(kernel: Kernel, n_features: int, limit: int) -> Indices | None:
    """The monomials, less the constant, that f can be made of; None past `limit` of them."""
    if kernel.family.feature_space != "monomials":
        return None
    lowest = 1 if kernel.coef0 else max(kernel.degree, 1)
    count = math.comb(n_features + kernel.degree, n_features)
    count -= math.comb(n_features + lowest - 1, n_features)
    if count > limit or kernel.degree > MAX_MONOMIALS:
        return None
    return monomial_powers(n_features, lowest, kernel.degree)


def monomial_weights(kernel: Kernel, powers: Indices) -> Floats:
    """The c in (γ x·z + coef0)^degree = Σ c · xᵖ zᵖ, by the multinomial theorem."""
    degrees = powers.sum(axis=1)
    factorials = np.cumprod([1.0, *range(1, kernel.degree + 1)])
    counts = factorials[-1] / factorials[kernel.degree - degrees] / factorials[powers].prod(axis=1)
    return counts * kernel.gamma**degrees * kernel.coef0 ** (kernel.degree - degrees)


@compiled
def monomials(X: Floats, powers: Indices, scales: Floats) -> Floats:
    result = np.empty((len(X), len(powers)))
    for row in range(len(X)):
        for term in range(len(powers)):
            product = scales[term]
            for feature in range(X.shape[1]):
                for _ in range(powers[term, feature]):
                    product *= X[row, feature]
            result[row, term] = product
    return result


@dataclass(frozen=True)
class FeatureMap:
    """What the solver is given: `kernel` on `apply(X)`."""

    kernel: Kernel
    powers: Indices | None = None
    scales: Floats | None = None
    centre: Floats | None = None

    def apply(self, X: Floats) -> Floats:
        # One array type means one compilation.
        features: Floats = X
        if not (X.flags.carray and X.dtype == np.float64):
            features = np.array(X, np.float64, order="C")
        if self.powers is not None and self.scales is not None:
            features = monomials(features, self.powers, self.scales)
        return features if self.centre is None else features - self.centre


def plain_map(kernel: Kernel, n_features: int) -> FeatureMap:
    """For a problem that a shift of the features would change."""
    return FeatureMap(kernel, centre=np.zeros(n_features) if kernel.is_linear else None)


def embed(kernel: Kernel, X: Floats) -> tuple[FeatureMap, Floats]:
    """The best map for fitting `kernel` to X, and X under it."""
    powers = polynomial_powers(kernel, X.shape[1], MAX_MONOMIALS) if kernel.is_definite else None
    scales = None if powers is None else np.sqrt(monomial_weights(kernel, powers))
    features = FeatureMap(kernel, powers, scales).apply(X)
    if not kernel.is_linear and powers is None:
        return FeatureMap(kernel), features
    centre = np.einsum("ij->j", features) / len(features)
    return FeatureMap(LINEAR_KERNEL, powers, scales, centre), features - centre
