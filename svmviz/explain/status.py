"""One sentence on what is happening, and on what to try when something is wrong."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svmviz.explain.numbers import count
from svmviz.models.separability import HardMarginError
from svmviz.scene.fitting import Fit, Trouble
from svmviz.scene.scene import Scene
from svmviz.solver.kernels import LINEAR, RBF, SIGMOID, kernel_matrix
from svmviz.solver.solve import KernelOverflowError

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
    if not scene.points:
        return Status("There are no points yet. Click in the plot to add some, or pick an example.")
    return Status("All the points are of one class. Pick another class above, then add a point.")


def fit_status(fit: Fit) -> Status:
    if fit.model.why_unfinished:
        why = fit.model.why_unfinished.replace("gamma", "γ")
        return Status(f"This fit is unfinished, so the boundary may be off: {why}.", "warning")
    if saturation := _saturation(fit):
        return Status(saturation, "warning")
    if fit.binary and fit.binary.machine.is_flat:
        advice = "Try another kernel, a larger C or γ, or balancing the classes."
        return Status(f"The best fit has w = 0, so there is no boundary. {advice}", "warning")
    if not fit.recipe.kernel.is_definite:
        return Status(
            "This kernel is indefinite: it has no feature space, so the fit is a stationary "
            "point that may not be the best."
        )
    support, wrong = int(np.count_nonzero(fit.alpha)), int(fit.is_wrong.sum())
    inside = int(np.count_nonzero((fit.slack > 0) & ~fit.is_wrong))
    held = (
        f"{count(support, 'support vector')} hold the {'boundary' if fit.binary else 'boundaries'}"
    )
    if not (inside or wrong):
        return Status(f"{held}, and no point is inside the margin.")
    return Status(
        f"{held}; {_some(inside)} inside the margin on the right side, "
        f"and {_some(wrong)} misclassified."
    )


def _some(amount: int) -> str:
    return {0: "none is", 1: "1 is"}.get(amount, f"{amount:,} are")


def _saturation(fit: Fit) -> str | None:
    kernel = fit.recipe.kernel
    if kernel.kind == LINEAR:
        return None
    sample = fit.X[:: max(1, len(fit.X) // _SAMPLE)].copy()
    values = kernel_matrix(kernel, sample, fit.X if kernel.kind == RBF else sample)
    if kernel.kind == SIGMOID and np.mean(np.abs(values) > 0.99) > 0.9:
        return (
            "The sigmoid kernel is saturated: nearly all its values are ±1. "
            "Lower γ, bring the constant nearer 0, or standardise the features."
        )
    if kernel.kind == RBF and len(fit.X) > 4 and np.mean(values.sum(axis=1) < 1.01) > 0.8:
        return (
            "The kernel is saturated: γ is so large that each point reaches only itself. "
            "Lower γ, or standardise the features."
        )
    is_uniform = np.ptp(values) < 1e-3 * np.abs(values).max()
    if is_uniform and fit.is_wrong.any() and np.ptp(fit.X, axis=0).any():
        return "The kernel is saturated: it finds all the points alike. Raise γ, or standardise."
    return None
