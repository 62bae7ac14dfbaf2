"""From a Scene to its Fit. Unless it is given `starts`, a fit depends on the Scene alone."""

import math
from collections.abc import Hashable
from dataclasses import replace
from itertools import combinations

import numpy as np
from msgspec import structs

from svmviz.models.duals import NuError, Recipe
from svmviz.models.ensembles import Ensemble, solo
from svmviz.models.machine import Machine, Starts, fit_machine
from svmviz.models.multiclass import (
    OF_PAIR_MACHINES,
    Labelled,
    Strategy,
    balanced_weights,
    fit_ensemble,
)
from svmviz.models.separability import HardMarginError
from svmviz.scene.commands import with_settings
from svmviz.scene.fit import Fit
from svmviz.scene.scene import Scene
from svmviz.scene.settings import Settings, setting_for
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import KERNELS, Kernel, KernelOverflowError
from svmviz.solver.solve import Limits, Resumable

# Up to this size, fits are solved tightly enough for every digit shown to be right.
_SMALL_SCENE = 2500
SOLVER_MEGABYTES = 64


class TooFewPointsError(ValueError):
    pass


Trouble = TooFewPointsError | HardMarginError | KernelOverflowError | NuError


def varied(scene: Scene, **settings: object) -> Scene:
    return structs.replace(scene, settings=with_settings(scene.settings, **settings))


def kernel_of(settings: Settings) -> Kernel:
    family = KERNELS[settings.kernel]
    values = {name: getattr(settings, setting_for(family, name)) for name in family.parameters}
    return Kernel.named(family.name, **values)


def recipe_of(scene: Scene) -> Recipe:
    settings = scene.settings
    is_hard = settings.is_hard and settings.model == "svc"
    aim = 1e-9 if len(scene.points) <= _SMALL_SCENE else 1e-5
    return Recipe(
        kernel_of(settings),
        math.inf if is_hard else settings.C,
        settings.loss == "squared_hinge" and settings.model == "svc" and not is_hard,
        Limits(aim=aim, cache_megabytes=SOLVER_MEGABYTES),
        settings.model,
        settings.nu,
        settings.epsilon,
    )


def training_classes(scene: Scene) -> tuple[int, ...]:
    return tuple(np.bincount(scene.labels[~scene.is_held]).nonzero()[0].tolist())


def has_pair(scene: Scene) -> bool:
    """Whether a pair of classes is chosen, and both are there."""
    return scene.pair is not None and scene.pair in combinations(training_classes(scene), 2)


def strategy_of(scene: Scene) -> tuple[Strategy, tuple[int, ...]]:
    """The strategy that applies, and a tournament's order in the model's own numbering."""
    strategy, classes = scene.settings.multiclass, training_classes(scene)
    has_no_nu_form = scene.settings.model == "nu_svc" and strategy not in OF_PAIR_MACHINES
    is_one_pair = len(classes) < 3 or has_pair(scene)
    if is_one_pair or has_no_nu_form:
        return "ovo", ()
    listed = [label for label in dict.fromkeys(scene.order + classes) if label in classes]
    return strategy, tuple(map(classes.index, listed)) if strategy == "tournament" else ()


def is_balanced(scene: Scene) -> bool:
    return scene.settings.is_balanced and scene.settings.model == "svc"


def data_key(scene: Scene) -> Hashable:
    return scene.coordinates.tobytes(), scene.labels.tobytes(), scene.split.rows, scene.space


def fit_key(scene: Scene) -> Hashable:
    """Equal for two Scenes when their fits are."""
    return data_key(scene), recipe_of(scene), is_balanced(scene), strategy_of(scene)


def fit_scene(scene: Scene, starts: Starts | None = None) -> Resumable[Fit | Trouble]:
    return fit_points(scene, scene.X, recipe_of(scene), starts)


def fit_points(
    scene: Scene, X: Floats, recipe: Recipe, starts: Starts | None = None
) -> Resumable[Fit | Trouble]:
    """Fit the Scene's labels and weights to X, which may be its points in another space."""
    weights, rows = (~scene.is_held).astype(np.float64), np.flatnonzero(~scene.is_held)
    heights = scene.space.along(1, scene.coordinates[:, 1])
    classes = training_classes(scene) if recipe.family == "classes" else ()
    if len(classes) == 1 or not len(rows):
        return TooFewPointsError()
    if is_balanced(scene):
        weights[rows] = balanced_weights(scene.labels[rows])
    model: Ensemble
    try:
        if classes:
            data = Labelled(X, np.searchsorted(classes, scene.labels), weights, len(classes))
            model = yield from fit_ensemble(recipe, data, *strategy_of(scene), starts)
        else:
            machine = yield from fit_machine(recipe, X[rows], heights[rows], weights[rows], starts)
            model = solo(rows, machine)
    except (HardMarginError, KernelOverflowError, NuError) as trouble:
        return trouble.with_traceback(None)
    if recipe.family != "regression":
        pair_machines = [
            pair._replace(machine=_without_noise(pair.machine)) for pair in model.pair_machines
        ]
        model = replace(model, pair_machines=pair_machines)
    return Fit(recipe, scene.space, X, scene.labels, heights, weights, classes, model)


def _without_noise(machine: Machine) -> Machine:
    """At w = 0 the sign of f could be all rounding, and would draw a boundary that is not there."""
    if not machine.is_flat:
        return machine
    scale = machine.certificate.scale
    bias = scale * round(float(machine.values.mean()) / scale, 8) + 0.0
    f = replace(machine.f, centres=0 * machine.f.centres[:1], coefficients=np.zeros(1), offset=bias)
    return replace(machine, f=f, values=np.full_like(machine.values, bias))
