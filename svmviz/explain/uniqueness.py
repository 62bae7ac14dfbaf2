"""Whether other multipliers would give the very same f."""

import numpy as np

from svmviz.explain.sizes import is_tight, size_of_f
from svmviz.scene.fit import Fit
from svmviz.solver.compiled import Flags, Floats
from svmviz.solver.features import embed

_MOST_POINTS = 300


def has_other_multipliers(fit: Fit) -> bool:
    """Whether one machine's α is shown to be one optimum of many.

    Only the α of points on an edge can change. The change must leave w and the dual's sums as
    they are, and must not take an α past its bound.
    """
    if fit.recipe.is_squared or not is_tight(fit):
        return False
    pair = fit.model.only
    beta, (lower, upper) = pair.machine.beta, _ranges(fit)
    slip = 1e-9 * np.abs(beta).max()
    can_rise, can_fall = beta < upper - slip, beta > lower + slip
    rows = np.flatnonzero(upper > lower)
    rows = rows[np.argsort(~(can_rise & can_fall)[rows], kind="stable")][:_MOST_POINTS]
    if len(rows) < 2:
        return False
    sums = [np.ones(len(rows))]
    if fit.recipe.model in ("nu_svc", "nu_svr"):
        sums.append(np.sign(lower + upper)[rows])
    system = np.vstack([_features(fit, fit.X[pair.rows[rows]]).T, *sums])
    return _has_solution(system, can_rise[rows], can_fall[rows])


def _ranges(fit: Fit) -> tuple[Floats, Floats]:
    """The signed multipliers that the KKT conditions allow; a range of just 0 off the edges."""
    pair = fit.model.only
    machine, targets = pair.machine, fit.targets_in(pair)
    tolerance = 2 * machine.certificate.kkt_violation + 1e-9 * size_of_f(fit)
    misses = (0 if fit.family == "novelty" else targets) - machine.values
    is_up, is_down = (np.abs(misses - side * machine.epsilon) <= tolerance for side in (1, -1))
    if fit.family != "regression":
        is_up, is_down = is_up & (targets > 0), is_down & (targets < 0)
    bounds = machine.bound * fit.weights[pair.rows]
    return np.where(is_down, -bounds, 0.0), np.where(is_up, bounds, 0.0)


def _features(fit: Fit, X: Floats) -> Floats:
    """Rows that are dependent just as these points' φ are."""
    feature_map, features = embed(fit.recipe.kernel, X)
    if not feature_map.kernel.is_linear:
        # With endless features, only points at one place are dependent.
        places = np.unique(X, axis=0, return_inverse=True)[1].ravel()
        return np.eye(places.max() + 1)[places]
    spans = np.ptp(features, axis=0)
    return features[:, spans > 0] / spans[spans > 0]


def _has_solution(system: Floats, can_rise: Flags, can_fall: Flags) -> bool:
    """Whether system·d = 0 for some d ≠ 0 that moves each entry only as it is allowed to."""
    from scipy.linalg import null_space  # Slow to import, and seldom needed.
    from scipy.optimize import linprog

    directions, is_free = null_space(system, 1e-10), can_rise & can_fall
    if not directions.size:
        return False
    if is_free.any() and null_space(system[:, is_free], 1e-10).size:
        return True
    # Each row is how far a direction takes one entry off its bound. Maximise their total.
    away = (directions * np.where(can_rise, 1, -1)[:, None])[~is_free]
    limits = np.append(np.zeros(len(away)), np.ones(len(away)))
    best = linprog(-away.sum(axis=0), np.vstack([-away, away]), limits, bounds=(None, None))
    return bool(best.success and best.fun < -0.5)
