"""The usual starting value of γ."""

from svmviz.solver.compiled import Floats


def scale_gamma(X: Floats) -> float:
    """1 / (n_features · variance of all entries), as scikit-learn's `gamma="scale"`."""
    deviations = X.ravel() - X.sum() / X.size
    spread = float(deviations @ deviations) / len(X)
    return 1 / spread if spread else 1.0
