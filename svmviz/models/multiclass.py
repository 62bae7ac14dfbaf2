"""Fitting a classifier to any number of classes, by each strategy."""

import math
from dataclasses import replace
from itertools import combinations
from typing import Literal, NamedTuple, get_args

import numpy as np

from svmviz.models.duals import Recipe, check_nu
from svmviz.models.ensembles import REST, Ensemble, Joint, OneVsAll, PairMachine, Tournament, solo
from svmviz.models.machine import (
    Function,
    Machine,
    Starts,
    certify,
    constant_machine,
    fit_machine,
    refuse_hard_margin,
)
from svmviz.models.separability import is_proved_inseparable
from svmviz.solver.compiled import Flags, Floats, Indices
from svmviz.solver.features import plain_map
from svmviz.solver.joint import JointDescent, JointProblem
from svmviz.solver.solve import Resumable, Stop, spanning

Strategy = Literal["ovo", "tournament", "ova", "crammer-singer", "weston-watkins"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
PAIRWISE = ("ovo", "tournament")
# Made of two-class machines, which may be ν-SVCs. The rest are one machine for all classes.
OF_PAIR_MACHINES = (*PAIRWISE, "ova")


class Labelled(NamedTuple):
    """`labels` run from 0 to `n_classes` − 1. Points of no weight take no part."""

    X: Floats
    labels: Indices
    weights: Floats
    n_classes: int


def balanced_weights(labels: Indices) -> Floats:
    """Each class weighs the same in total, and the mean weight is 1."""
    counts = np.bincount(labels)
    return len(labels) / (np.count_nonzero(counts) * counts[labels])


def fit_ensemble(
    recipe: Recipe,
    data: Labelled,
    strategy: Strategy = "ovo",
    order: tuple[int, ...] = (),
    starts: Starts | None = None,
) -> Resumable[Ensemble]:
    counts = data.weights > 0
    members = [(data.labels == label) & counts for label in range(data.n_classes)]
    absent = tuple(k for k, member in enumerate(members) if not np.count_nonzero(member))
    if strategy not in OF_PAIR_MACHINES and data.n_classes - len(absent) > 1:
        return (yield from _fit_joint(recipe, data, absent, strategy == "crammer-singer"))

    if recipe.model == "nu_svc" and data.n_classes - len(absent) > 2:
        # The least even pair sets the limit, and an error must name a ν that suits them all.
        totals = sorted(filter(None, np.bincount(data.labels, data.weights).tolist()))
        check_nu(recipe.nu, totals[0], totals[-1] if strategy in PAIRWISE else sum(totals[1:]))

    def fit_pair(negative: int, positive: int, is_in: Flags) -> "Resumable[PairMachine]":
        rows = is_in.nonzero()[0]
        X, is_positive = data.X.take(rows, axis=0), members[positive][rows]
        n_positive = np.count_nonzero(is_positive)
        if 0 < n_positive < len(rows):
            signs, name = np.where(is_positive, 1.0, -1.0), (negative, positive)
            machine = yield from fit_machine(recipe, X, signs, data.weights[rows], starts, name)
        else:
            machine = constant_machine(recipe.kernel, X, 1.0 if n_positive else -1.0)
        return PairMachine(negative, positive, rows, machine)

    is_one_vs_all = strategy not in PAIRWISE and data.n_classes > 2
    classes = range(data.n_classes)
    pairs = [(REST, k) for k in classes] if is_one_vs_all else list(combinations(classes, 2))
    pair_machines = []
    for done, (negative, positive) in enumerate(pairs):
        is_in = counts if is_one_vs_all else members[negative] | members[positive]
        fitting = fit_pair(negative, positive, is_in)
        if len(pairs) > 1:
            fitting = spanning(fitting, done / len(pairs), (done + 1) / len(pairs))
        pair_machines.append((yield from fitting))
    if is_one_vs_all:
        return OneVsAll(data.n_classes, pair_machines, absent)
    if strategy == "tournament" and data.n_classes > 2:
        return Tournament(data.n_classes, pair_machines, order or tuple(range(data.n_classes)))
    return Ensemble(data.n_classes, pair_machines)


def _fit_joint(
    recipe: Recipe, data: Labelled, absent: tuple[int, ...], shares_slack: bool
) -> Resumable[Ensemble]:
    rows = np.flatnonzero(data.weights > 0)
    present = [k for k in range(data.n_classes) if k not in absent]
    feature_map = plain_map(recipe.kernel, data.X.shape[1])
    points, is_own = feature_map.apply(data.X[rows]), np.equal.outer(present, data.labels[rows])
    problem = _pose_joint(recipe, points, is_own, recipe.C * data.weights[rows], shares_slack)
    descent = JointDescent(problem, recipe.limits)
    outcome = yield from descent.run()
    if math.isinf(recipe.C) and outcome.stop is not Stop.CONVERGED:
        is_inseparable = any(
            is_proved_inseparable(recipe.kernel, points[a | b], np.where(a[a | b], 1.0, -1.0))
            for a, b in combinations(is_own, 2)
        )
        refuse_hard_margin(recipe.kernel, outcome, is_inseparable)

    beta, residual = descent.beta, descent.residual
    gap = descent.gaps()[1] if recipe.kernel.is_definite else None
    certificate = certify(recipe.kernel, outcome, gap, None)
    values = problem.target - residual - problem.ridge * beta
    bound = math.inf if recipe.is_squared else recipe.C

    def machine(beta: Floats, values: Floats, bound: float) -> Machine:
        f = Function.of(feature_map, points, beta, math.fsum(beta))
        return Machine(f, beta, values, certificate, False, bound)

    if data.n_classes == 2:
        return solo(rows, machine(beta[1] - beta[0], values[1] - values[0], 2 * bound))
    found = dict(zip(present, map(machine, beta, values, [bound] * len(beta)), strict=True))
    idle = replace(constant_machine(recipe.kernel, points, 0.0), certificate=certificate)
    pair_machines = [PairMachine(REST, k, rows, found.get(k, idle)) for k in range(data.n_classes)]
    return Joint(data.n_classes, pair_machines, absent)


def _pose_joint(
    recipe: Recipe, points: Floats, is_own: Flags, costs: Floats, shares_slack: bool
) -> JointProblem:
    """β is −α at each wrong class, and their total at the point's own.

    Crammer and Singer's one slack for a point limits that total. Weston and Watkins's slack
    for each wrong class limits each α.
    """
    is_limited = is_own if shares_slack else ~is_own
    bound = np.where(is_limited & (not recipe.is_squared), costs, np.inf)
    ridge = np.where(is_limited & recipe.is_squared, 0.5 / costs, 0.0)
    lower, upper = np.where(is_own, -np.inf, -bound), np.where(is_own, bound, 0.0)
    return JointProblem(recipe.kernel, points, is_own.astype(np.float64), lower, upper, ridge)
