"""One sentence on what is happening, and on what to try when something is wrong."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np

from svmviz.explain.advice import Controls
from svmviz.explain.numbers import count, number
from svmviz.models.duals import NuError
from svmviz.models.ensembles import Joint, PairMachine
from svmviz.models.separability import HardMarginError, is_proved_inseparable
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import (
    Trouble,
    has_pair,
    is_balanced,
    kernel_of,
    strategy_of,
    training_classes,
)
from svmviz.scene.scene import Scene
from svmviz.solver.compiled import Flags
from svmviz.solver.kernels import KernelOverflowError, kernel_matrix

_SAMPLE = 40
_STANDARDISE, _OTHER_KERNEL = "standardise the features", "try another kernel"


@dataclass(frozen=True)
class Status:
    sentence: str
    tone: Literal["plain", "warning"] = "plain"


def trouble_status(trouble: Trouble, controls: Controls) -> Status:
    if isinstance(trouble, KernelOverflowError):
        sentence = controls.advise(
            "The kernel overflows: its values are too large to use.",
            standardise=_STANDARDISE,
            gamma="lower γ",
            degree="lower the degree",
        )
    elif isinstance(trouble, HardMarginError):
        sentence = _no_hard_margin(trouble, controls)
    elif isinstance(trouble, NuError):
        sentence = _unusable_nu(trouble, controls)
    else:
        return Status(_too_few_points(controls))
    return Status(sentence, "warning")


def _no_hard_margin(trouble: HardMarginError, controls: Controls) -> str:
    remedies = {"is_hard": "switch off the hard margin", "kernel": _OTHER_KERNEL}
    if not trouble.is_inseparable:
        cause = "If a hard margin exists here, it is too thin for float64."
    elif (label := _class_that_fails_one_vs_all(controls.scene)) is not None:
        cause = (
            "One-vs-all has no hard margin here: with this kernel, "
            f"{controls.scene.classes[label]} is inseparable from all the other classes at once."
        )
        remedies = {"strategy": "choose another strategy"} | remedies
    elif controls.has_own_kernel:
        cause = "These classes are inseparable under this view's map, so no hard margin exists."
    else:
        cause = "These classes are inseparable with this kernel, so no hard margin exists."
    return controls.advise(cause, **remedies)


def _class_that_fails_one_vs_all(scene: Scene) -> int | None:
    """None if the strategy is another, or is not to blame because some pair is inseparable too."""
    if strategy_of(scene)[0] != "ova":
        return None
    kernel, X = kernel_of(scene.settings), scene.X[~scene.is_held]
    members = {k: scene.labels[~scene.is_held] == k for k in training_classes(scene)}

    def is_inseparable(first: Flags, second: Flags) -> bool:
        both = first | second
        return is_proved_inseparable(kernel, X[both], np.where(first[both], 1.0, -1.0))

    if any(is_inseparable(*pair) for pair in combinations(members.values(), 2)):
        return None
    return next((k for k, member in members.items() if is_inseparable(member, ~member)), None)


def _unusable_nu(trouble: NuError, controls: Controls) -> str:
    if trouble.most is None:
        cause = "The margin has collapsed: the classes overlap too much for so small a ν."
        return controls.advise(cause, nu="raise ν", kernel=_OTHER_KERNEL)
    cause = (
        "This ν is infeasible: each side must supply half of the support, so ν can be at most "
        f"twice the smaller one's share, {number(trouble.most)}."
    )
    return controls.advise(cause, nu="lower it")


def _too_few_points(controls: Controls) -> str:
    scene = controls.scene
    if scene.split.rows and len(set(scene.labels.tolist())) > (scene.family == "classes"):
        cause = "Too few points are left to train on."
        if controls.has("hold_out") and not scene.split.is_fixed:
            return f"{cause} Add some, or hold out fewer."
        return f"{cause} Add some."
    if not scene.points:
        example = ", or pick an example" if controls.has("example") else ""
        return f"There are no points yet. Click in the plot to add some{example}."
    cause = "All the points are of one class."
    return controls.advise(cause, classes="pick another class above, then add a point")


def fit_status(fit: Fit, controls: Controls) -> Status:
    if fit.recipe.kernel.is_linear and not fit.is_straight:
        controls = replace(controls, has_own_kernel=True)
    if fit.model.why_unfinished:
        # After the semicolon comes advice for the Python API.
        why = fit.model.why_unfinished.partition(";")[0]
        sentence = controls.advise(
            f"This fit is unfinished, so the boundary may be off: {why}.",
            C="lower C",
            is_hard="switch off the hard margin" if controls.scene.settings.is_hard else "",
            degree="lower the degree",
            standardise=_STANDARDISE,
        )
        return Status(sentence, "warning")
    if saturation := _saturation(fit, controls):
        return Status(saturation, "warning")
    if fit.single and fit.single.machine.is_flat:
        return _flat(fit, controls)
    if not fit.recipe.kernel.is_definite:
        return Status(
            "This kernel is indefinite: it has no feature space, so the fit is a stationary "
            "point that may not be the best."
        )
    return Status(_census(fit))


def _flat(fit: Fit, controls: Controls) -> Status:
    if fit.family == "regression":
        cause = "The best fit has w = 0, so it is a level line."
        return Status(controls.advise(cause, epsilon="lower ε", C="raise C", kernel=_OTHER_KERNEL))
    remedies = {"kernel": _OTHER_KERNEL, "gamma": "raise γ"}
    if fit.classes:
        remedies["C"] = "raise C"
    if not controls.scene.settings.is_balanced:
        remedies["is_balanced"] = "balance the classes"
    cause = "The best fit has w = 0, so there is no boundary."
    return Status(controls.advise(cause, **remedies), "warning")


def _census(fit: Fit) -> str:
    support, has_slack = int(np.count_nonzero(fit.alpha)), fit.slack > 0
    held = f"{count(support, 'support vector')} {'holds' if support == 1 else 'hold'} the"
    if not fit.classes:
        shape = "tube" if fit.family == "regression" else "outline"
        return f"{held} {shape}, and {_some(int(has_slack.sum()))} outside it."
    held += " boundary" if fit.single else " boundaries"
    wrong = int((fit.is_wrong & fit.is_training).sum())
    inside = int((has_slack & ~fit.is_wrong).sum())
    if not (inside or wrong):
        point = "training point" if fit.is_test.any() else "point"
        return f"{held}, and no {point} is inside the margin."
    return (
        f"{held}; {_some(inside)} inside the margin on the correct side, "
        f"and {_some(wrong)} misclassified."
    )


def _some(amount: int) -> str:
    return {0: "none is", 1: "1 is"}.get(amount, f"{amount:,} are")


def _saturation(fit: Fit, controls: Controls) -> str | None:
    kernel = fit.recipe.kernel
    if kernel.is_linear:
        return None
    sample = fit.X[:: max(1, len(fit.X) // _SAMPLE)].copy()
    is_local = kernel.family.measure.is_distance
    values = kernel_matrix(kernel, sample, fit.X if is_local else sample)
    if kernel.family.levels_off and np.mean(np.abs(values) > 0.99) > 0.9:
        return controls.advise(
            f"The {kernel.family.name} kernel is saturated: nearly all its values are ±1.",
            gamma="lower γ",
            coef0="bring the constant nearer 0" if kernel.coef0 else "",
            standardise=_STANDARDISE,
        )
    if is_local and len(fit.X) > 4 and np.mean(values.sum(axis=1) < 1.01) > 0.8:
        cause = "The kernel is saturated: γ is so large that each point reaches only itself."
        return controls.advise(cause, gamma="lower γ", standardise=_STANDARDISE)
    is_uniform = np.ptp(values) < 1e-3 * np.abs(values).max()
    if is_uniform and fit.is_wrong.any() and np.ptp(fit.X, axis=0).any():
        cause = "The kernel is saturated: it finds all the points alike."
        return controls.advise(cause, gamma="raise γ", standardise=_STANDARDISE)
    return None


def pruning_remark(scene: Scene, fit: Fit | None = None) -> str:
    """Why keeping only the support vectors moves the boundary; empty if it stays.

    Both arguments are from before the pruning. Some reasons can be seen only in the fit.
    """
    if fit and not fit.is_dispensable.any():
        return ""
    shape = {"classes": "boundary", "regression": "curve", "novelty": "outline"}[scene.family]
    if scene.settings.model not in ("svc", "svr"):
        return (
            f"The {shape} moves because ν is a share of the points: with fewer points, the same ν "
            "asks for fewer support vectors."
        )
    if is_balanced(scene) and not scene.settings.is_hard:
        return (
            "The boundary may move because the classes are balanced: each point's C depends on "
            "the sizes of the classes, which have just changed."
        )
    if not kernel_of(scene.settings).is_definite:
        return (
            f"The {shape} may move because this kernel is indefinite: with fewer points, the "
            "solver can stop at another stationary point."
        )
    if fit and fit.model.status == "unfinished":
        return f"The {shape} may move because the fit that chose these points was unfinished."
    if fit and any(_has_no_free_multiplier(fit, pair) for pair in fit.model.pair_machines):
        return (
            f"The {shape} may move because no support vector fixes b. The middle of a range is "
            "taken, and the erased points helped to set that range."
        )
    if scene.family == "classes" and has_pair(scene) and len(training_classes(scene)) > 2:
        return (
            "This pair's boundary stays. The other pairs' may move, because their support "
            "vectors in these two classes may be among the erased points."
        )
    return ""


def _has_no_free_multiplier(fit: Fit, pair: PairMachine) -> bool:
    """A single machine for all classes has no b of its own to choose."""
    alpha, bounds = np.abs(pair.machine.beta), pair.machine.bound * fit.weights[pair.rows]
    return not isinstance(fit.model, Joint) and not ((alpha > 0) & (alpha < bounds)).any()
