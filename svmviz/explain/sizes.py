"""The natural size of a fit's f, by which its digits and its rounding are judged."""

import numpy as np

from svmviz.explain.numbers import NOISE
from svmviz.scene.fit import Fit


def size_of_f(fit: Fit) -> float:
    """A change in the first machine's f that would alter the picture: a margin, or f's range."""
    if fit.family == "classes":
        return 1.0
    pair = fit.model.pair_machines[0]
    if fit.family == "regression":
        heights = fit.heights[pair.rows]
        return float(np.ptp(heights) or np.abs(heights).max() or 1.0)
    # With every point on the outline, the values are all rounding.
    largest, bias = float(np.abs(pair.machine.values).max()), abs(pair.machine.f.intercept)
    return largest if largest > NOISE * bias else bias or 1.0


def is_tight(fit: Fit) -> bool:
    """Whether it is solved closely enough for all the digits that are shown."""
    return fit.model.status != "unfinished" and fit.model.kkt_violation <= 1e-6 * size_of_f(fit)
