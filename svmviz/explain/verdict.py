"""Whether two solvers agree on one machine, and why not."""

from dataclasses import replace

import numpy as np

from svmviz.explain.numbers import count, number
from svmviz.explain.readouts import height_unit
from svmviz.explain.sizes import size_of_f
from svmviz.explain.status import Status
from svmviz.explain.uniqueness import has_other_multipliers
from svmviz.models.duals import NuError
from svmviz.models.machine import fit_machine
from svmviz.models.reference import Reference
from svmviz.models.separability import HardMarginError
from svmviz.scene.fit import Fit
from svmviz.solver.solve import Resumable

# Two fits that each stop at a violation of 0.001 can differ in f by several times that.
_SAME_F = 0.02
_SAME_ALPHA = 0.02


def verdict(ours: Fit, theirs: Fit, reference: Reference) -> Resumable[Status]:
    mine, other = ours.model.machine, theirs.model.machine
    largest = float(np.abs(mine.values - other.values).max())
    n_different = int(((mine.values >= 0) != (other.values >= 0)).sum())
    classed = (
        f"{count(n_different, 'point')} classed differently"
        if n_different
        else "every point classed alike"
    )
    facts = f"f differs by at most {number(largest * height_unit(ours), 2)}"
    if ours.family == "classes":
        facts += f", with {classed}"
    if reference.is_capped:
        return Status(
            f"scikit-learn stopped unfinished at its cap of {reference.steps:,} steps: {facts}.",
            "warning",
        )
    if mine.certificate.status == "unfinished":
        return Status(f"Our fit is unfinished, so the two need not agree: {facts}.", "warning")
    size = max(1, np.abs(mine.values).max() / 10)
    if largest <= _SAME_F * (size if ours.classes else min(size, size_of_f(ours))):
        remark = yield from _on_multipliers(ours, theirs)
        return Status(f"They agree: {facts}.{remark}")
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


def _on_multipliers(ours: Fit, theirs: Fit) -> Resumable[str]:
    beta = ours.model.machine.beta
    if np.abs(beta - theirs.model.machine.beta).max() <= _SAME_ALPHA * np.abs(beta).max():
        return ""
    if (yield from _is_optimum_one_of_many(ours)):
        return (
            " Their α differ because the multipliers are not unique here: several sets give one w."
        )
    tolerance = number(ours.recipe.limits.tolerance)
    return (
        f" Their α differ because both stop at a tolerance of {tolerance}, "
        "which settles f sooner than α. The playground solves further, so its α may differ too."
    )


def _is_optimum_one_of_many(fit: Fit) -> Resumable[bool]:
    """A loose fit cannot tell which points lie on an edge, so this solves it again closely."""
    pair = fit.model.only
    recipe = replace(fit.recipe, limits=replace(fit.recipe.limits, aim=1e-9))
    data = fit.X[pair.rows], fit.targets_in(pair), fit.weights[pair.rows]
    try:
        machine = yield from fit_machine(recipe, *data)
    except (HardMarginError, NuError):
        return False
    return has_other_multipliers(fit.with_machine(machine))
