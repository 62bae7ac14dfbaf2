"""scikit-learn's answer to the same problem, for comparison. It never stands in for ours."""

import math
import time
import warnings
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from svmviz.models.duals import Model, Recipe, pose
from svmviz.models.machine import WHY_UNFINISHED, Function, Machine, machine_at
from svmviz.solver.compiled import Floats
from svmviz.solver.fast.descent import PairDescent
from svmviz.solver.kernels import kernel_matrix
from svmviz.solver.solve import Limits, Outcome, Stop

# The most points for a recipe that `needs_matrix`.
MOST_PRECOMPUTED = 2500
# Nothing can pause the timing of our own fit, so it is cut short after a few seconds' work.
_MOST_WORK = 40_000_000_000
# Each model's class, in both libraries, and the fields of a Recipe that it takes.
ESTIMATORS: dict[Model, tuple[str, tuple[str, ...]]] = {
    "svc": ("SVC", ("C",)),
    "nu_svc": ("NuSVC", ("nu",)),
    "svr": ("SVR", ("C", "epsilon")),
    "nu_svr": ("NuSVR", ("C", "nu")),
    "one_class": ("OneClassSVM", ("nu",)),
}


@dataclass(frozen=True)
class Reference:
    machine: Machine
    steps: int
    is_capped: bool
    seconds: float
    our_seconds: float
    # Whether our fit was cut short too, so that a whole one takes longer than `our_seconds`.
    is_ours_capped: bool


def step_cap(n_points: int) -> int:
    """Each of LIBSVM's steps visits every point, and nothing can interrupt it."""
    return min(1_000_000, 100_000_000 // n_points)


def needs_matrix(recipe: Recipe) -> bool:
    """Whether scikit-learn must hold the whole kernel matrix, as it lacks the loss or kernel."""
    return recipe.is_squared or recipe.kernel.family.numpy_code is not None


def estimator_arguments(recipe: Recipe, targets: Floats, weights: Floats) -> dict[str, Any]:
    arguments: dict[str, Any] = {"kernel": recipe.kernel.family.name, **recipe.kernel.arguments}
    arguments |= {name: getattr(recipe, name) for name in ESTIMATORS[recipe.model][1]}
    if (weights != 1).any():
        arguments["class_weight"] = {y: float(weights[targets == y][0]) for y in (-1, 1)}
    return arguments


def fit_reference(recipe: Recipe, X: Floats, targets: Floats, weights: Floats) -> Reference:
    """Raises ValueError if scikit-learn does."""
    from sklearn import svm  # Slow to import, and only this page needs it.
    from sklearn.exceptions import ConvergenceWarning

    from svmviz.models import one_class, svc, svr

    # Both fits' states are read from their attributes and shown on the page.
    warnings.filterwarnings(
        "ignore", category=ConvergenceWarning, module=r"sklearn\.svm|svmviz\.models\.reference"
    )
    y = targets if recipe.family == "regression" else targets.astype(np.int64)
    name, arguments = ESTIMATORS[recipe.model][0], estimator_arguments(recipe, targets, weights)
    home = {"classes": svc, "regression": svr, "novelty": one_class}[recipe.family]
    ours = getattr(home, name)(**arguments, cache_size=64)
    n_variables = len(X) * (2 if recipe.family == "regression" else 1)
    ours._allowances = _MOST_WORK / Limits().allowance(n_variables, X.shape[1])
    theirs, inputs = getattr(svm, name)(**arguments, max_iter=step_cap(len(X)), cache_size=64), X
    if recipe.is_squared:
        ours.set_params(loss="squared_hinge")
        theirs = svm.SVC(kernel="precomputed", C=math.inf, max_iter=step_cap(len(X)))
        inputs = kernel_matrix(recipe.kernel, X, X)
        inputs[np.diag_indices(len(X))] += 0.5 / (recipe.C * weights)
    elif needs_matrix(recipe):
        theirs.set_params(kernel=partial(kernel_matrix, recipe.kernel))
    seconds, our_seconds = _seconds_to_fit(theirs, inputs, y), _seconds_to_fit(ours, X, y)
    beta = np.zeros(len(X))
    beta[theirs.support_] = theirs.dual_coef_[0]
    steps = int(np.ravel(theirs.n_iter_)[0])
    with np.errstate(all="ignore"):
        machine = _examined(recipe, X, targets, weights, beta, float(theirs.intercept_[0]), steps)
    is_ours_capped = ours.certificates_[0].why_unfinished == WHY_UNFINISHED[Stop.WORK_LIMIT]
    return Reference(machine, steps, bool(theirs.fit_status_), seconds, our_seconds, is_ours_capped)


def _examined(
    recipe: Recipe,
    X: Floats,
    targets: Floats,
    weights: Floats,
    beta: Floats,
    intercept: float,
    steps: int,
) -> Machine:
    """Their multipliers and b, checked as our own are."""
    dual = pose(recipe, X, targets, weights)
    scale = np.abs(beta).sum() / (recipe.nu * weights.sum()) if recipe.model == "nu_svc" else 1.0
    variables = dual.by_variable(beta / scale)
    descent = PairDescent(dual.problem, Limits(cache_megabytes=0))
    residual = descent.residual_at(variables)
    state = descent.check_at(variables, residual)
    own = Function.of(dual.feature_map, dual.problem.points, variables, 0.0).intercept
    state = state._replace(bias=intercept / scale - own)
    if recipe.model == "nu_svc":
        state = state._replace(spread=1 / scale)
    stop = Stop.CONVERGED if state.violation <= recipe.limits.tolerance else Stop.STEP_LIMIT
    return machine_at(recipe, dual, variables, residual, Outcome(state, steps, stop))


def _seconds_to_fit(model: Any, X: Floats, y: Any) -> float:
    """Processor time, which other visitors do not inflate; the best of three if they are quick."""
    laps: list[float] = []
    while len(laps) < 3 and sum(laps) < 0.01:
        start, started = time.thread_time(), time.perf_counter()
        model.fit(X, y)
        # Windows counts processor time too coarsely to see a quick fit.
        laps.append(time.thread_time() - start or time.perf_counter() - started)
    return min(laps)
