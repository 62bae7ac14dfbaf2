"""A fitted model, and what it says about each of a Scene's points."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmviz.models.duals import Family, Recipe
from svmviz.models.ensembles import Ensemble, Joint, PairMachine, solo
from svmviz.models.machine import Machine
from svmviz.scene.scene import Space
from svmviz.solver.compiled import EPSILON, Flags, Floats, Indices


@dataclass(frozen=True)
class Fit:
    """`model` numbers its classes from 0; `classes` gives each one's label in the Scene.

    A regression or a novelty detector has one machine, and no classes.
    """

    recipe: Recipe
    space: Space
    X: Floats
    labels: Indices
    # What a regression predicts: x₂, as the model sees it.
    heights: Floats
    # 0 for a point that is held out.
    weights: Floats
    classes: tuple[int, ...]
    model: Ensemble
    is_focused: bool = False

    @property
    def family(self) -> Family:
        return self.recipe.family

    @property
    def single(self) -> PairMachine | None:
        """The machine, if there is just one."""
        return self.model.only if len(self.model.pair_machines) == 1 else None

    @property
    def is_straight(self) -> bool:
        """Whether each machine's boundary is flat in the input space."""
        feature_map = self.model.machines[0].f.feature_map
        return self.recipe.kernel.is_linear and feature_map.powers is None

    @property
    def key(self) -> Hashable:
        arrays = self.X, self.labels, self.heights, self.weights
        return *(array.tobytes() for array in arrays), self.space, self.recipe, self.classes

    @cached_property
    def is_judged(self) -> Flags:
        """All points, unless one pair of classes is shown alone."""
        return (
            np.isin(self.labels, self.classes)
            if self.is_focused
            else np.ones(len(self.X), np.bool_)
        )

    @cached_property
    def is_training(self) -> Flags:
        return self.is_judged & (self.weights > 0)

    @cached_property
    def is_test(self) -> Flags:
        return self.is_judged & (self.weights == 0)

    @cached_property
    def values(self) -> Floats:
        """Each machine's f at every point, a row for each."""
        if self.single and len(self.single.rows) == len(self.X):
            return self.single.machine.values[None]
        return self.model.values(self.X)

    @cached_property
    def predicted(self) -> Indices:
        return self.labels_for(self.values)

    def labels_for(self, values: Floats) -> Indices:
        return np.array(self.classes)[self.model.winners(values)]

    @cached_property
    def is_wrong(self) -> Flags:
        """Misclassified, or left outside a novelty detector's outline."""
        if self.family == "classes":
            return (self.predicted != self.labels) & self.is_judged
        return (self.values[0] < -self.edge_tolerance) & (self.family == "novelty")

    @cached_property
    def alpha(self) -> Floats:
        """Each point's largest multiplier among its machines."""
        alpha = np.zeros(len(self.X))
        for _, _, rows, machine in self.model.pair_machines:
            alpha[rows] = np.maximum(alpha[rows], np.abs(machine.beta))
        return alpha

    @property
    def is_dispensable(self) -> Flags:
        """The training points that are no support vectors."""
        return (self.alpha == 0) & self.is_training

    @cached_property
    def is_at_bound(self) -> Flags:
        is_at_bound = np.zeros(len(self.X), np.bool_)
        for _, _, rows, machine in self.model.pair_machines:
            is_at_bound[rows] |= np.abs(machine.beta) >= machine.bound * self.weights[rows]
        # A single machine's multiplier at a point's own class can pass C as a sum of free ones.
        return is_at_bound & (self.slack > 0) if isinstance(self.model, Joint) else is_at_bound

    @cached_property
    def slack(self) -> Floats:
        """Each point's largest ξ among its machines."""
        slack = np.zeros(len(self.X))
        for pair in self.model.pair_machines:
            slack[pair.rows] = np.maximum(slack[pair.rows], self.slack_in(pair))
        return slack

    def targets_in(self, pair: PairMachine) -> Floats:
        """y for each of the machine's points."""
        if self.family != "classes":
            return (
                self.heights[pair.rows] if self.family == "regression" else np.ones(len(pair.rows))
            )
        return np.where(self.labels[pair.rows] == self.classes[pair.positive], 1.0, -1.0)

    def slack_in(self, pair: PairMachine) -> Floats:
        """In a single machine for all classes, how far this class is from trailing by 1."""
        targets, values = self.targets_in(pair), pair.machine.values
        if isinstance(self.model, Joint):
            own = np.searchsorted(self.classes, self.labels[pair.rows])
            shortfall = (1 + values - self.values[own, pair.rows]) * (targets < 0)
        elif self.family == "regression":
            shortfall = np.abs(targets - values) - pair.machine.epsilon
        else:
            shortfall = (self.family == "classes") - targets * values
        return np.where(shortfall > self.edge_tolerance, shortfall, 0.0)

    @cached_property
    def edge_tolerance(self) -> float:
        """What is within the solver's accuracy of an edge is on it."""
        machine = self.model.machines[0]
        scale, size = machine.certificate.scale, float(np.abs(machine.values).max())
        rounding = 1e-12 * min(max(size, scale), 1e6 * scale) + 4 * EPSILON * size
        return min(self.model.kkt_violation, self.recipe.limits.tolerance * scale) + rounding

    def focused(self, pair: tuple[int, int] | None) -> "Fit":
        """The machine for this pair of labels alone; every machine if there is no such pair."""
        for negative, positive, rows, machine in [] if self.single else self.model.pair_machines:
            labels = (self.classes[negative], self.classes[positive])
            if labels == pair and negative >= 0:
                return replace(self, classes=labels, model=solo(rows, machine), is_focused=True)
        return self

    def one_pair(self, pair: tuple[int, int] | None) -> "Fit":
        """The machine for this pair, or else the first."""
        return (
            self if self.single else self.focused(pair).focused((self.classes[0], self.classes[1]))
        )

    def with_machine(self, machine: Machine) -> "Fit":
        """This fit of one machine, with another answer to the same problem."""
        return replace(self, model=solo(self.model.rows, machine))
