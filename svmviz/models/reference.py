"""scikit-learn's answer to the same problem, for comparison. It never stands in for ours."""

import math
import time
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.models.machine import Recipe
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import KERNEL_NAMES, LINEAR, POLY, RBF, kernel_matrix

# Slack power 2 needs the whole kernel matrix in memory.
MOST_PRECOMPUTED = 2500


@dataclass(frozen=True)
class Reference:
    beta: Floats
    intercept: float
    steps: int
    is_capped: bool
    seconds: float
    our_seconds: float


def step_cap(n_points: int) -> int:
    """Each of LIBSVM's steps visits every point, and nothing can interrupt it."""
    return min(1_000_000, 100_000_000 // n_points)


def kernel_arguments(recipe: Recipe) -> dict[str, Any]:
    kind, gamma, coef0, degree = recipe.kernel
    arguments: dict[str, Any] = {} if kind == LINEAR else {"gamma": gamma}
    if kind not in (LINEAR, RBF):
        arguments["coef0"] = coef0
    return arguments | ({"degree": degree} if kind == POLY else {})


def svc_arguments(recipe: Recipe, signs: Floats, weights: Floats) -> dict[str, Any]:
    arguments = {
        "kernel": KERNEL_NAMES[recipe.kernel.kind],
        **kernel_arguments(recipe),
        "C": recipe.C,
    }
    if (weights != 1).any():
        arguments["class_weight"] = {y: float(weights[signs == y][0]) for y in (-1, 1)}
    return arguments


def fit_reference(recipe: Recipe, X: Floats, signs: Floats, weights: Floats) -> Reference:
    """Raises ValueError if scikit-learn does."""
    from sklearn import svm  # Slow to import, and only this page needs it.
    from sklearn.exceptions import ConvergenceWarning

    from svmviz.models.svc import SVC

    # Both fits' states are read from their attributes and shown on the page.
    warnings.filterwarnings(
        "ignore", category=ConvergenceWarning, module=r"sklearn\.svm|svmviz\.models\.reference"
    )
    y, arguments = signs.astype(np.int64), svc_arguments(recipe, signs, weights)
    ours = SVC(**arguments, loss="squared_hinge" if recipe.is_squared else "hinge")
    theirs, inputs = svm.SVC(**arguments, max_iter=step_cap(len(X)), cache_size=64), X
    if recipe.is_squared:
        theirs = svm.SVC(kernel="precomputed", C=math.inf, max_iter=step_cap(len(X)))
        inputs = kernel_matrix(recipe.kernel, X, X)
        inputs[np.diag_indices(len(X))] += 0.5 / (recipe.C * weights)
    seconds, our_seconds = _seconds_to_fit(theirs, inputs, y), _seconds_to_fit(ours, X, y)
    beta = np.zeros(len(X))
    beta[theirs.support_] = theirs.dual_coef_[0]
    steps, is_capped = int(theirs.n_iter_[0]), bool(theirs.fit_status_)
    return Reference(beta, float(theirs.intercept_[0]), steps, is_capped, seconds, our_seconds)


def _seconds_to_fit(model: Any, X: Floats, y: Any) -> float:
    """Processor time, which other visitors do not inflate; the best of three if they are quick."""
    laps: list[float] = []
    while len(laps) < 3 and sum(laps) < 0.01:
        start, started = time.thread_time(), time.perf_counter()
        model.fit(X, y)
        # Windows counts processor time too coarsely to see a quick fit.
        laps.append(time.thread_time() - start or time.perf_counter() - started)
    return min(laps)
