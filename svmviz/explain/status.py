"""One sentence on what is happening, and on what to try when something is wrong."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svmviz.explain.numbers import count, number
from svmviz.models.duals import NuError
from svmviz.models.separability import HardMarginError
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble
from svmviz.scene.scene import Scene
from svmviz.solver.kernels import KernelOverflowError, kernel_matrix

_SAMPLE = 40


@dataclass(frozen=True)
class Status:
    sentence: str
    tone: Literal["plain", "warning"] = "plain"


def trouble_status(scene: Scene, trouble: Trouble) -> Status:
    if isinstance(trouble, KernelOverflowError):
        advice = "Standardise the features, or lower γ or the degree."
        return Status(f"The kernel overflows: its values are too large to use. {advice}", "warning")
    if isinstance(trouble, HardMarginError):
        cause = (
            "These classes are inseparable with this kernel, so no hard margin exists."
            if trouble.is_inseparable
            else "If a hard margin exists here, it is too thin for float64."
        )
        return Status(f"{cause} Switch off the hard margin, or try another kernel.", "warning")
    if isinstance(trouble, NuError):
        sentence = (
            "The margin has collapsed: the classes overlap too much for so small a ν. Raise ν, "
            "or try another kernel."
            if trouble.most is None
            else "This ν is infeasible: each class must supply half of the support, so ν can be at "
            f"most twice the smaller one's share, {number(trouble.most)}. Lower it."
        )
        return Status(sentence, "warning")
    if len(scene.split.rows) and len(set(scene.labels.tolist())) > (scene.family == "classes"):
        return Status("Too few points are left to train on. Add some, or hold out fewer.")
    if not scene.points:
        return Status("There are no points yet. Click in the plot to add some, or pick an example.")
    return Status("All the points are of one class. Pick another class above, then add a point.")


def fit_status(fit: Fit) -> Status:
    if fit.model.why_unfinished:
        why = fit.model.why_unfinished.replace("gamma", "γ")
        return Status(f"This fit is unfinished, so the boundary may be off: {why}.", "warning")
    if saturation := _saturation(fit):
        return Status(saturation, "warning")
    if fit.single and fit.single.machine.is_flat:
        if fit.family == "regression":
            return Status(
                "The best fit has w = 0, so it is a level line. Try a smaller ε, a larger C or "
                "another kernel."
            )
        advice = (
            "Try another kernel, a larger C or γ, or balancing the classes."
            if fit.classes
            else "Try the RBF kernel."
        )
        return Status(f"The best fit has w = 0, so there is no boundary. {advice}", "warning")
    if not fit.recipe.kernel.is_definite:
        return Status(
            "This kernel is indefinite: it has no feature space, so the fit is a stationary "
            "point that may not be the best."
        )
    support, has_slack = int(np.count_nonzero(fit.alpha)), fit.slack > 0
    held = f"{count(support, 'support vector')} hold{'s' * (support == 1)} the"
    if not fit.classes:
        shape = "tube" if fit.family == "regression" else "outline"
        return Status(f"{held} {shape}, and {_some(int(has_slack.sum()))} outside it.")
    held += " boundary" if fit.single else " boundaries"
    wrong, inside = (
        int((fit.is_wrong & fit.is_training).sum()),
        int((has_slack & ~fit.is_wrong).sum()),
    )
    if not (inside or wrong):
        return Status(
            f"{held}, and no {'training ' * bool(fit.is_test.any())}point is inside the margin."
        )
    return Status(
        f"{held}; {_some(inside)} inside the margin on the right side, "
        f"and {_some(wrong)} misclassified."
    )


def _some(amount: int) -> str:
    return {0: "none is", 1: "1 is"}.get(amount, f"{amount:,} are")


def _saturation(fit: Fit) -> str | None:
    kernel = fit.recipe.kernel
    if kernel.is_linear:
        return None
    sample = fit.X[:: max(1, len(fit.X) // _SAMPLE)].copy()
    is_local = kernel.family.measure.is_distance
    values = kernel_matrix(kernel, sample, fit.X if is_local else sample)
    if kernel.family.levels_off and np.mean(np.abs(values) > 0.99) > 0.9:
        return (
            f"The {kernel.family.name} kernel is saturated: nearly all its values are ±1. "
            "Lower γ, bring the constant nearer 0, or standardise the features."
        )
    if is_local and len(fit.X) > 4 and np.mean(values.sum(axis=1) < 1.01) > 0.8:
        return (
            "The kernel is saturated: γ is so large that each point reaches only itself. "
            "Lower γ, or standardise the features."
        )
    is_uniform = np.ptp(values) < 1e-3 * np.abs(values).max()
    if is_uniform and fit.is_wrong.any() and np.ptp(fit.X, axis=0).any():
        return "The kernel is saturated: it finds all the points alike. Raise γ, or standardise."
    return None
