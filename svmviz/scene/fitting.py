"""From a Scene to its fitted model. Every fit starts cold, so it depends on the Scene alone."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmviz.models.machine import Function, Machine, Recipe
from svmviz.models.one_vs_one import Duel, OneVsOne, fit_one_vs_one
from svmviz.models.separability import HardMarginError
from svmviz.scene.scene import Scene, Space
from svmviz.scene.settings import Settings
from svmviz.solver.compiled import Flags, Floats, Indices
from svmviz.solver.kernels import LINEAR, Kernel
from svmviz.solver.solve import KernelOverflowError, Limits, Resumable

# Up to this size, fits are solved tightly enough for every digit shown to be right.
_SMALL_SCENE = 2500
SOLVER_MEGABYTES = 64


class TooFewClassesError(ValueError):
    pass


Trouble = TooFewClassesError | HardMarginError | KernelOverflowError


@dataclass(frozen=True)
class Fit:
    """`model` numbers its classes from 0; `classes` gives each one's label in the Scene."""

    recipe: Recipe
    space: Space
    X: Floats
    labels: Indices
    weights: Floats
    classes: tuple[int, ...]
    model: OneVsOne

    @property
    def binary(self) -> Duel | None:
        return self.model.duels[0] if len(self.classes) == 2 else None

    @property
    def is_straight(self) -> bool:
        """Whether each machine's boundary is flat in the input space."""
        feature_map = self.model.duels[0].machine.f.feature_map
        return self.recipe.kernel.kind == LINEAR and feature_map.powers is None

    @property
    def key(self) -> Hashable:
        data = self.X.tobytes(), self.labels.tobytes(), self.weights.tobytes()
        return data, self.space, self.recipe, self.classes

    @cached_property
    def takes_part(self) -> Flags:
        takes_part = np.zeros(len(self.X), np.bool_)
        for duel in self.model.duels:
            takes_part[duel.rows] = True
        return takes_part

    @cached_property
    def is_wrong(self) -> Flags:
        predicted = np.array(self.classes)[self.model.winners(self.model.values(self.X))]
        return (predicted != self.labels) & self.takes_part

    @cached_property
    def alpha(self) -> Floats:
        """Each point's largest multiplier among its machines."""
        alpha = np.zeros(len(self.X))
        for _, _, rows, machine in self.model.duels:
            alpha[rows] = np.maximum(alpha[rows], np.abs(machine.beta))
        return alpha

    @cached_property
    def is_at_bound(self) -> Flags:
        bound = math.inf if self.recipe.is_squared else self.recipe.C
        return self.alpha >= bound * self.weights

    @cached_property
    def slack(self) -> Floats:
        """Each point's largest ξ among its machines."""
        slack = np.zeros(len(self.X))
        for duel in self.model.duels:
            slack[duel.rows] = np.maximum(slack[duel.rows], self.slack_in(duel))
        return slack

    def signs_in(self, duel: Duel) -> Floats:
        return np.where(self.labels[duel.rows] == self.classes[duel.positive], 1.0, -1.0)

    def slack_in(self, duel: Duel) -> Floats:
        shortfall = 1 - self.signs_in(duel) * duel.machine.values
        # What is within the solver's accuracy of the edge is on it.
        accuracy = min(duel.machine.certificate.kkt_violation, self.recipe.limits.tolerance)
        return np.where(shortfall > accuracy + 1e-12, shortfall, 0.0)

    def focused(self, pair: tuple[int, int] | None) -> "Fit":
        """The machine for this pair of labels alone; every machine if there is no such pair."""
        for negative, positive, rows, machine in self.model.duels:
            labels = (self.classes[negative], self.classes[positive])
            if labels == pair and not self.binary:
                return replace(self, classes=labels, model=OneVsOne(2, [Duel(0, 1, rows, machine)]))
        return self

    def one_pair(self, pair: tuple[int, int] | None) -> "Fit":
        """The machine for this pair, or else the first."""
        return self.focused(pair).focused((self.classes[0], self.classes[1]))

    def with_machine(self, machine: Machine) -> "Fit":
        """This fit of one pair, with another answer to the same problem."""
        return replace(self, model=OneVsOne(2, [self.model.duels[0]._replace(machine=machine)]))

    def with_function(self, f: Function) -> "Fit":
        return self.with_machine(replace(self.model.duels[0].machine, f=f))


def kernel_of(settings: Settings) -> Kernel:
    match settings.kernel:
        case "rbf":
            return Kernel.named("rbf", settings.rbf_gamma)
        case "poly":
            return Kernel.named("poly", settings.poly_gamma, settings.poly_coef0, settings.degree)
        case "sigmoid":
            return Kernel.named("sigmoid", settings.sigmoid_gamma, settings.sigmoid_coef0)
    return Kernel.named("linear")


def recipe_of(scene: Scene) -> Recipe:
    settings = scene.settings
    aim = 1e-9 if len(scene.points) <= _SMALL_SCENE else 1e-5
    return Recipe(
        kernel_of(settings),
        math.inf if settings.is_hard else settings.C,
        settings.loss == "squared_hinge" and not settings.is_hard,
        Limits(aim=aim, cache_megabytes=SOLVER_MEGABYTES),
    )


def fit_key(scene: Scene) -> Hashable:
    """Equal for two Scenes when their fits are."""
    data = scene.X.tobytes(), scene.labels.tobytes()
    return data, scene.space, recipe_of(scene), scene.settings.is_balanced


def fit_scene(scene: Scene) -> Resumable[Fit | Trouble]:
    return fit_points(scene, scene.X, recipe_of(scene))


def fit_points(scene: Scene, X: Floats, recipe: Recipe) -> Resumable[Fit | Trouble]:
    """Fit the Scene's labels and weights to X, which may be its points in another space."""
    classes, codes, counts = np.unique(scene.labels, return_inverse=True, return_counts=True)
    if len(classes) < 2:
        return TooFewClassesError()
    weights = np.ones(len(X))
    if scene.settings.is_balanced:
        weights = len(X) / (len(classes) * counts[codes])
    try:
        model = yield from fit_one_vs_one(recipe, X, codes, weights, len(classes))
    except (HardMarginError, KernelOverflowError) as trouble:
        return trouble.with_traceback(None)
    duels = [duel._replace(machine=_without_noise(duel.machine)) for duel in model.duels]
    model = replace(model, duels=duels)
    return Fit(recipe, scene.space, X, scene.labels, weights, tuple(classes.tolist()), model)


def _without_noise(machine: Machine) -> Machine:
    """At w = 0 the sign of f could be all rounding, and would draw a boundary that is not there."""
    if not machine.is_flat:
        return machine
    bias = round(float(machine.values.mean()), 8) + 0.0
    f = replace(machine.f, centres=0 * machine.f.centres[:1], coefficients=np.zeros(1), offset=bias)
    return replace(machine, f=f, values=np.full_like(machine.values, bias))
