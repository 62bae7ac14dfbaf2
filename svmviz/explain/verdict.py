"""Whether two solvers agree on one machine, and why not."""

import numpy as np

from svmviz.explain.numbers import count, number
from svmviz.explain.status import Status
from svmviz.models.reference import Reference
from svmviz.scene.fit import Fit
from svmviz.solver.kernels import kernel_matrix

# Two fits that each stop at a violation of 0.001 can differ in f by several times that.
_SAME_F = 0.02
_SAME_ALPHA = 0.02
_MOST_FOR_RANK = 300


def verdict(ours: Fit, theirs: Fit, reference: Reference) -> Status:
    mine, other = ours.model.machine, theirs.model.machine
    largest = float(np.abs(mine.values - other.values).max())
    n_different = int(((mine.values > 0) != (other.values > 0)).sum())
    classed = (
        f"{count(n_different, 'point')} classed differently"
        if n_different
        else "every point classed alike"
    )
    facts = f"f differs by at most {number(largest, 2)}"
    facts += f", with {classed}" * (ours.family == "classes")
    if reference.is_capped:
        return Status(
            f"scikit-learn stopped unfinished at its cap of {reference.steps:,} steps: {facts}.",
            "warning",
        )
    if mine.certificate.status == "unfinished":
        return Status(f"Our fit is unfinished, so the two need not agree: {facts}.", "warning")
    if largest <= _SAME_F * max(1, np.abs(mine.values).max() / 10):
        return Status(f"They agree: {facts}.{_on_multipliers(ours, theirs)}")
    if not ours.recipe.kernel.is_definite:
        why = "the kernel is indefinite, so each may stop at another stationary point"
    elif ours.recipe.model == "nu_svc" and other.bound > 2:
        why = "scikit-learn meets its tolerance before it divides f by this thin margin, not after"
    elif other.certificate.kkt_violation > 2 * ours.recipe.limits.tolerance:
        why = (
            "scikit-learn keeps kernel values in float32, and in float64 "
            "its answer misses the tolerance"
        )
    else:
        why = "both meet the tolerance, but here the objective is too flat for that to pin f down"
    return Status(f"They differ, because {why}: {facts}.", "warning")


def _on_multipliers(ours: Fit, theirs: Fit) -> str:
    pair = ours.model.only
    change = np.abs(pair.machine.beta - theirs.model.machine.beta)
    if change.max() <= _SAME_ALPHA * np.abs(pair.machine.beta).max():
        return ""
    moved = np.argsort(-change)[: min(np.count_nonzero(change), _MOST_FOR_RANK)]
    feature_map = pair.machine.f.feature_map
    points = feature_map.apply(ours.X[pair.rows[moved]])
    gram = kernel_matrix(feature_map.kernel, points, points)
    # Multipliers can be traded freely among points that are affinely dependent in feature space.
    is_dependent = np.linalg.matrix_rank(gram + np.abs(gram).max(), rtol=1e-13) < len(moved)
    if is_dependent and not ours.recipe.is_squared:
        return (
            " Their α differ because the multipliers are not unique here: several sets give one w."
        )
    return " Their α differ because nearby points can trade them almost without changing f."
