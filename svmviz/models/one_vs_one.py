"""A machine for each pair of classes, and their vote. Two classes are the case of one pair."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from svmviz.models.machine import Machine, Recipe, Status, constant_machine, fit_machine
from svmviz.solver.compiled import Floats, Indices
from svmviz.solver.solve import Resumable


class Duel(NamedTuple):
    """The machine that is negative for one class and positive for a later one."""

    negative: int
    positive: int
    rows: Indices
    machine: Machine


@dataclass(frozen=True)
class OneVsOne:
    n_classes: int
    duels: list[Duel]

    @property
    def status(self) -> Status:
        found = {duel.machine.certificate.status for duel in self.duels}
        worst_first: tuple[Status, ...] = ("unfinished", "stationary", "optimal")
        return next(status for status in worst_first if status in found)

    @property
    def why_unfinished(self) -> str | None:
        return next(filter(None, (d.machine.certificate.why_unfinished for d in self.duels)), None)

    @property
    def kkt_violation(self) -> float:
        return max(duel.machine.certificate.kkt_violation for duel in self.duels)

    @property
    def duality_gap(self) -> float | None:
        gaps = [duel.machine.certificate.duality_gap for duel in self.duels]
        return None if None in gaps else sum(gap or 0.0 for gap in gaps)

    def values(self, X: Floats) -> Floats:
        """f of each machine, shape (n_duels, n_points)."""
        return np.array([duel.machine.f(X) for duel in self.duels])

    def scores(self, values: Floats) -> Floats:
        """Votes, plus confidence squeezed so that it only settles ties; a row a class."""
        votes = np.zeros((self.n_classes, *values.shape[1:]))
        confidence = np.zeros_like(votes)
        for duel, f in zip(self.duels, values, strict=True):
            votes[duel.positive] += f > 0
            votes[duel.negative] += f <= 0
            confidence[duel.positive] += f
            confidence[duel.negative] -= f
        return votes + confidence / (3 * (np.abs(confidence) + 1))

    def leads(self, values: Floats) -> Floats:
        """Each class's worst result among its machines. Above 1, it is clear of every margin."""
        leads = np.full((self.n_classes, *values.shape[1:]), np.inf)
        for duel, f in zip(self.duels, values, strict=True):
            np.minimum(leads[duel.positive], f, out=leads[duel.positive])
            np.minimum(leads[duel.negative], -f, out=leads[duel.negative])
        return leads

    def winners(self, values: Floats) -> Indices:
        if self.n_classes == 2:
            return (values[0] > 0).astype(np.int64)
        return self.scores(values).argmax(axis=0)


def fit_one_vs_one(
    recipe: Recipe, X: Floats, labels: Indices, weights: Floats, n_classes: int
) -> Resumable[OneVsOne]:
    """`labels` run from 0 to `n_classes` − 1. Points of no weight take no part."""
    counts = weights > 0
    members = [(labels == label) & counts for label in range(n_classes)]
    is_present = [bool(member.any()) for member in members]
    duels = []
    for negative, positive in combinations(range(n_classes), 2):
        rows = (members[negative] | members[positive]).nonzero()[0]
        points = X.take(rows, axis=0)
        if is_present[negative] and is_present[positive]:
            signs = np.where(members[positive][rows], 1.0, -1.0)
            machine = yield from fit_machine(recipe, points, signs, weights[rows])
        else:
            machine = constant_machine(recipe.kernel, points, 1.0 if is_present[positive] else -1.0)
        duels.append(Duel(negative, positive, rows, machine))
    return OneVsOne(n_classes, duels)
