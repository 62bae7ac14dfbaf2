"""One machine for all classes: a weight vector for each, found together.

    minimise    ½ Σₖ βₖᵀ(K + 1)βₖ + ½ Σ ridge·β² − Σ target·β
    subject to  lower ≤ β ≤ upper,  and each point's β, over the classes, sum to 0

Arrays have a row for each class and a column for each point; target is 1 at a point's own
class. The 1 added to K gives each class its bias. This is the problem of `problem.py` with a
group for each point, so a pair step trades between two classes of one point.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from svmviz.solver.certificate import Check, duality_gap, squared_norm
from svmviz.solver.compiled import EPSILON, Floats, Indices, compiled, part
from svmviz.solver.fast.newton import (
    IS_DONE,
    NEWTON_INTERVAL,
    Newton,
    Tally,
    advance_newton,
    is_newton_due,
    new_newton,
    run_with_pauses,
)
from svmviz.solver.fast.row_cache import gram_among, times
from svmviz.solver.fast.vectorised import LOWEST_KEY, index_of, ranked_if_positive
from svmviz.solver.gram import Gram, new_gram, row
from svmviz.solver.kernels import Kernel
from svmviz.solver.kernels.values import kernel_diagonal, kernel_magnitude, largest_magnitude
from svmviz.solver.problem import Block, is_free, mark_bounds, move, new_block, room
from svmviz.solver.progress import Stage
from svmviz.solver.smo import curvature, violation
from svmviz.solver.solve import Limits, Outcome, Resumable, converge, within_precision

_NEWCOMERS = 200
_STEPS_PER_MEMBER = 30
# Past this many, each class's kernel sums are worth a pause.
_MANY_POINTS = 2000


class JointProblem(NamedTuple):
    kernel: Kernel
    points: Floats
    target: Floats
    lower: Floats
    upper: Floats
    ridge: Floats


class JointDescent:
    stage, is_outgrowing_precision = Stage(0, 1), False

    def __init__(self, problem: JointProblem, limits: Limits) -> None:
        self.problem = self._bounded = problem
        self._limits = limits
        kernel, points = problem.kernel, problem.points
        diagonal = kernel_diagonal(kernel, points)
        self._gram = new_gram(kernel, points, np.zeros(len(points)), diagonal, 0)
        ridge = problem.ridge.max(axis=0)
        self._magnitude = np.sqrt(kernel_magnitude(kernel, points, diagonal) ** 2 + 1 + ridge)
        self._largest = largest_magnitude(self._magnitude)
        widest = float((problem.upper - problem.lower).min(axis=0).max())
        self._is_hard_margin = math.isinf(widest) and not ridge.any()
        self._caps = within_precision(self._magnitude, self._largest, widest, limits.tolerance)
        if self._caps is not None:
            self._bounded = problem._replace(upper=np.minimum(problem.upper, self._caps))
        self.beta, self.residual = np.zeros_like(problem.target), problem.target.copy()
        self.is_diverging, self.drift = False, 0.0
        self.state = self._check(self._bounded)

    def run(self) -> Resumable[Outcome]:
        n_points, n_features = self.problem.points.shape
        work = len(self.beta) * self._limits.allowance(n_points, n_features)
        return converge(self, self._limits, work)

    def improve(
        self, tolerance: float, max_steps: int, max_work: int
    ) -> Resumable[tuple[int, int]]:
        problem, before = self._bounded, self.state
        n_points, n_features = problem.points.shape
        # The worst violators, and the points that have two free multipliers to trade.
        is_trading = ((problem.lower < self.beta) & (self.beta < problem.upper)).sum(axis=0) > 1
        size = min(3 * int(is_trading.sum()) // 2 + _NEWCOMERS, self._limits.block_capacity)
        priority = self._violations(problem, 0.0)
        if 2 * is_trading.sum() < 1.5 * size:
            priority[is_trading] = np.inf
        members = np.sort(np.argsort(-priority, kind="stable")[:size])
        if len(members) < n_points:
            tolerance = max(tolerance, 0.2 * before.violation)

        beta, residual, lower, upper, ridge = (
            array.take(members, axis=1).ravel()
            for array in (self.beta, self.residual, problem.lower, problem.upper, problem.ridge)
        )
        steps, pair_work, newton_work = yield from _run_joint_smo(
            new_block(beta, residual, lower, upper, 0),
            gram_among(self._gram, members),
            ridge,
            tolerance,
            min(max_steps, _STEPS_PER_MEMBER * len(members) + 200),
            min(max_work, 1_000_000_000),
            2 * self._limits.block_capacity // 3,
        )
        found = beta.reshape(len(self.beta), -1)
        # Rounding can leave a crumb at a point's own class when the others are back at 0.
        found[:, found.min(axis=0) >= 0] = 0.0
        change = np.zeros_like(self.beta)
        change[:, members] = found - self.beta[:, members]
        self.beta[:, members] = found
        self.residual -= yield from _times(self._gram, problem.ridge, change)
        self.state = self._check(problem)
        self.drift += 2 * (before.noise + self.state.noise) * self._largest + EPSILON
        self.is_diverging = self._is_hard_margin and bool((self.beta == self._caps).any())
        work = pair_work + newton_work
        return steps, work + 100_000 + int(np.count_nonzero(change)) * n_points * (n_features + 8)

    def refresh(self) -> Resumable[None]:
        sums = yield from _times(self._gram, self.problem.ridge, self.beta)
        self.residual, self.drift = self.problem.target - sums, 0.0
        self.state = self._check(self._bounded)

    def gaps(self) -> tuple[float, float]:
        problem, beta, residual = self.problem, self.beta, self.residual
        if not problem.kernel.is_definite:
            return math.inf, math.inf
        # Each point's own multiplier for Σβ = 0, chosen so that no unbounded variable is pulled on.
        is_own = problem.target > 0
        level = (residual * is_own).sum(axis=0)
        if np.isfinite(problem.upper[is_own]).all() or problem.ridge[is_own].any():
            level = residual.min(axis=0)
        lower, upper, ridge = np.where(is_own, 0.0, problem.lower), problem.upper, problem.ridge
        norm, pull = squared_norm(problem.target, ridge, beta, residual), residual - level
        gap = duality_gap(
            lower.ravel(), upper.ravel(), ridge.ravel(), beta.ravel(), pull.ravel(), norm
        )
        return gap, gap

    def final_check(self) -> Check:
        return self._check(self.problem)

    def _violations(self, problem: JointProblem, error: Floats | float) -> Floats:
        rising = np.where(self.beta < problem.upper, self.residual, -np.inf).max(axis=0)
        falling = np.where(self.beta > problem.lower, self.residual, np.inf).min(axis=0)
        return rising - falling + 2 * error

    def _check(self, problem: JointProblem) -> Check:
        noise = 2 * EPSILON * float(np.linalg.norm(self.beta * self._magnitude, axis=1).max())
        worst, possible = (
            max(float(self._violations(problem, error).max()), 0.0)
            for error in (0.0, noise * self._magnitude + EPSILON)
        )
        objective = 0.5 * float(np.vdot(self.beta, problem.target + self.residual))
        return Check(worst, possible - worst, 0.0, objective, noise)


def _times(gram: Gram, ridge: Floats, beta: Floats) -> Resumable[Floats]:
    """(K + 1) times each class's row of β, plus the ridge's part."""
    sums = ridge * beta
    for total, each in zip(sums, beta, strict=True):
        total += (yield from times(gram, each)) + math.fsum(each[each != 0])
        if len(each) > _MANY_POINTS:
            yield 0
    return sums


def _run_joint_smo(
    block: Block,
    gram: Gram,
    ridge: Floats,
    tolerance: float,
    max_steps: int,
    max_work: int,
    most_free: int,
) -> Resumable[Tally]:
    """Improve the block, which holds the arrays flattened, class by class."""

    def loop(tally: Tally, until: int) -> tuple[Tally, bool, Newton | None]:
        return _loop(block, gram, ridge, tolerance, max_steps, most_free, tally, until)

    def update_residual(change: Floats) -> Resumable[None]:
        shape = -1, len(gram.points)
        sums = yield from _times(gram, ridge.reshape(shape), change.reshape(shape))
        block.residual[:] -= sums.ravel()

    return run_with_pauses(loop, block, update_residual, max_steps, max_work)


@compiled
def _loop(
    block: Block,
    gram: Gram,
    ridge: Floats,
    tolerance: float,
    max_steps: int,
    most_free: int,
    tally: Tally,
    until: int,
) -> tuple[Tally, bool, Newton | None]:
    mark_bounds(block)
    size = len(gram.points)
    highest, lowest = np.empty(size), np.empty(size)
    free = np.empty(len(block.beta), np.int64)
    steps, work, newton_work = tally
    while steps < max_steps and work + newton_work < until:
        i, j = _best_pair(block, gram, tolerance, highest, lowest)
        if violation(block, i, j) <= tolerance:
            return (steps, work, newton_work), True, None
        own = gram.diagonal[i % size] + 1.0
        unclipped = violation(block, i, j) / curvature(own + ridge[i], own + ridge[j], 0.0)
        step = min(unclipped, room(block, i, +1.0), room(block, j, -1.0))
        for variable, change in ((i, step), (j, -step)):
            move(block, variable, change)
            _spread(block, gram, ridge, variable, change)
        steps += 1
        work += 4 * len(block.beta) + 8 * size

        if steps % NEWTON_INTERVAL == 0:
            n_free = _list_free(block, size, free)
            # Nearly half of them lead a group, and so are no unknowns of the system.
            is_due = is_newton_due(n_free * 2 // 3, 2 * work, newton_work)
            if is_due and n_free <= most_free:
                newton = new_newton(n_free)
                _gather_free(gram, ridge, free, newton.free, newton.groups, newton.hessian)
                newton_work += advance_newton(block, newton, until - work - newton_work)
                newton_work += 2 * n_free * size
                if not newton.counts[IS_DONE]:
                    return (steps, work, newton_work), False, newton
                for a in range(n_free):
                    _spread(block, gram, ridge, free[a], newton.vectors[0, a])
    return (steps, work, newton_work), False, None


@part
def _best_pair(
    block: Block, gram: Gram, tolerance: float, highest: Floats, lowest: Floats
) -> tuple[int, int]:
    """The point whose step would gain most, as its variables that should rise and fall."""
    size = len(highest)
    for k in range(size):
        highest[k], lowest[k] = -np.inf, np.inf
    for start in range(0, len(block.beta), size):
        residual = block.residual[start:]
        cannot_rise, cannot_fall = block.cannot_rise[start:], block.cannot_fall[start:]
        for k in range(size):
            highest[k] = max(highest[k], residual[k] - cannot_rise[k])
            lowest[k] = min(lowest[k], residual[k] + cannot_fall[k])
    best = LOWEST_KEY
    for k in range(size):
        slope = highest[k] - lowest[k]
        gain = slope * slope / (abs(gram.diagonal[k]) + 1.0) if slope > tolerance else -1.0
        best = max(best, ranked_if_positive(gain, k))
    i = j = point = index_of(best)
    for k in range(point, len(block.beta), size):
        i = k if block.residual[k] - block.cannot_rise[k] == highest[point] else i
        j = k if block.residual[k] + block.cannot_fall[k] == lowest[point] else j
    return i, j


@part
def _spread(block: Block, gram: Gram, ridge: Floats, variable: int, change: float) -> None:
    """Bring the residual up to date with a change in one variable."""
    point = variable % len(gram.points)
    values, residual = row(gram, point), block.residual[variable - point :]
    for k in range(len(values)):
        residual[k] -= change * (values[k] + 1.0)
    residual[point] -= change * ridge[variable]


@part
def _list_free(block: Block, size: int, free: Indices) -> int:
    """The free variables of the points that have two or more, point by point."""
    count = 0
    for point in range(size):
        first = count
        for k in range(point, len(block.beta), size):
            free[count] = k
            count += is_free(block, k)
        count = count if count > first + 1 else first
    return count


@part
def _gather_free(
    gram: Gram, ridge: Floats, listed: Indices, free: Indices, points: Indices, hessian: Floats
) -> None:
    for a in range(len(free)):
        free[a], points[a] = listed[a], listed[a] % len(gram.points)
    for a in range(len(free)):
        values = row(gram, points[a])
        for b in range(len(free)):
            is_same_class = free[a] - points[a] == free[b] - points[b]
            hessian[a, b] = values[points[b]] + 1.0 if is_same_class else 0.0
        hessian[a, a] += ridge[free[a]]
