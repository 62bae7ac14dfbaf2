"""Several machines, and the ways in which they agree on a class.

`values` always has a row for each machine; scores and leads have a row for each class. Two
classes have one machine, whatever the strategy.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmviz.models.machine import Machine, Status
from svmviz.solver.compiled import Floats, Indices

# In place of a class: all but the positive one.
REST = -1


class PairMachine(NamedTuple):
    """The machine that is negative for one class and positive for another, which also has f = 0."""

    negative: int
    positive: int
    rows: Indices
    machine: Machine


@dataclass(frozen=True)
class Ensemble:
    """One-vs-one, by majority vote. The other strategies override what differs."""

    n_classes: int
    pair_machines: list[PairMachine]

    @property
    def only(self) -> PairMachine:
        """The one machine of a pair, a regression or a novelty detector, with its rows."""
        (only,) = self.pair_machines
        return only

    @property
    def machine(self) -> Machine:
        return self.only.machine

    @property
    def rows(self) -> Indices:
        return self.only.rows

    @property
    def machines(self) -> list[Machine]:
        """One for each problem that was solved."""
        return [pair.machine for pair in self.pair_machines]

    @property
    def status(self) -> Status:
        found = {machine.certificate.status for machine in self.machines}
        worst_first: tuple[Status, ...] = ("unfinished", "stationary", "optimal")
        return next(status for status in worst_first if status in found)

    @property
    def why_unfinished(self) -> str | None:
        return next(filter(None, (m.certificate.why_unfinished for m in self.machines)), None)

    @property
    def kkt_violation(self) -> float:
        return max(machine.certificate.kkt_violation for machine in self.machines)

    @property
    def duality_gap(self) -> float | None:
        gaps = [machine.certificate.duality_gap for machine in self.machines]
        return None if None in gaps else sum(gap or 0.0 for gap in gaps)

    def values(self, X: Floats) -> Floats:
        return np.array([pair.machine.f(X) for pair in self.pair_machines])

    def votes(self, values: Floats) -> Floats:
        """For each class, the machines that claim the point for it."""
        votes = np.zeros((self.n_classes, *values.shape[1:]))
        for pair, f in zip(self.pair_machines, values, strict=True):
            if pair.negative == REST:
                votes[pair.positive] += f > 0
            else:
                votes[pair.positive] += f >= 0
                votes[pair.negative] += f < 0
        return votes

    def scores(self, values: Floats) -> Floats:
        """Votes, plus confidence squeezed so that it only settles ties."""
        confidence = np.zeros((self.n_classes, *values.shape[1:]))
        for pair, f in zip(self.pair_machines, values, strict=True):
            confidence[pair.positive] += f
            confidence[pair.negative] -= f
        return self.votes(values) + confidence / (3 * (np.abs(confidence) + 1))

    def leads(self, values: Floats) -> Floats:
        """Each class's worst result among its machines. Above 1, it is clear of every margin."""
        leads = np.full((self.n_classes, *values.shape[1:]), np.inf)
        for pair, f in zip(self.pair_machines, values, strict=True):
            np.minimum(leads[pair.positive], f, out=leads[pair.positive])
            np.minimum(leads[pair.negative], -f, out=leads[pair.negative])
        return leads

    def winners(self, values: Floats) -> Indices:
        if len(self.pair_machines) == 1:
            return (values[0] >= 0).astype(np.int64)
        return self.scores(values).argmax(axis=0)


def solo(rows: Indices, machine: Machine) -> Ensemble:
    return Ensemble(2, [PairMachine(0, 1, rows, machine)])


@dataclass(frozen=True)
class Tournament(Ensemble):
    """Neighbours in `order` meet, and the winners meet again. An odd one out waits a round."""

    order: tuple[int, ...]

    def rounds(self, values: Floats) -> list[Indices]:
        """The classes that are still in at the start of each round, and the one left at the end."""
        flat = values.reshape(len(values), -1)
        beats = np.zeros((self.n_classes, self.n_classes, flat.shape[1]), np.bool_)
        for pair, f in zip(self.pair_machines, flat, strict=True):
            beats[pair.positive, pair.negative], beats[pair.negative, pair.positive] = f >= 0, f < 0
        everywhere = np.arange(flat.shape[1])
        rounds = [np.repeat(np.array(self.order)[:, None], flat.shape[1], axis=1)]
        while len(left := rounds[-1]) > 1:
            first, second, waiting = left[0:-1:2], left[1::2], left[len(left) // 2 * 2 :]
            winners = np.where(beats[first, second, everywhere], first, second)
            rounds.append(np.vstack([winners, waiting]))
        return rounds

    def scores(self, values: Floats) -> Floats:
        """The rounds that each class survived."""
        scores = np.zeros((self.n_classes, values[0].size))
        for survivors in self.rounds(values)[1:]:
            scores[survivors, np.arange(values[0].size)] += 1
        return scores.reshape(self.n_classes, *values.shape[1:])


@dataclass(frozen=True)
class OneVsAll(Ensemble):
    """A machine for each class, and the highest score wins."""

    # Classes that had no weight.
    absent: tuple[int, ...]

    def scores(self, values: Floats) -> Floats:
        if not self.absent:
            return values
        scores = values.copy()
        scores[[*self.absent]] = -1 - 2 * np.abs(values).max(axis=0)
        return scores

    def leads(self, values: Floats) -> Floats:
        return np.minimum(values, -best_of_the_rest(self.scores(values)))


@dataclass(frozen=True)
class Joint(OneVsAll):
    """A function for each class too, but from one problem. They share its certificate."""

    @property
    def machines(self) -> list[Machine]:
        return [
            next(pair.machine for pair in self.pair_machines if pair.positive not in self.absent)
        ]

    def leads(self, values: Floats) -> Floats:
        scores = self.scores(values)
        return scores - best_of_the_rest(scores)


def best_of_the_rest(scores: Floats) -> Floats:
    """For each row, the highest among the other rows."""
    second, first = np.partition(scores, -2, axis=0)[-2:]
    return np.where(scores == first, second, first)
