"""Rounds of SMO: on all points where they are few, else on one working set after another."""

import math

import numpy as np

from svmviz.solver.certificate import Check, check
from svmviz.solver.compiled import EPSILON, Flags, Floats
from svmviz.solver.fast.head_start import head_start
from svmviz.solver.fast.polish import run_smo
from svmviz.solver.fast.row_cache import gram_among, keep_only, keep_rows, times
from svmviz.solver.fast.warm import Start, adapted
from svmviz.solver.fast.working_set import choose_members
from svmviz.solver.gram import Gram, new_gram
from svmviz.solver.kernels.values import WIDE, kernel_diagonal, kernel_magnitude, largest_magnitude
from svmviz.solver.problem import Block, Problem, new_block
from svmviz.solver.solve import Limits, Outcome, Resumable, converge, finish, within_precision

# Up to this many variables, choosing among them would cost more than it saves.
_FEW = 800
# Up to this many, a first try on all of them is often enough. If not, C is large.
_SOME = 1500
_STEPS_PER_MEMBER = 20
_NEEDS_HEAD_START = 400
# With fewer features, computing a kernel value again is as quick as fetching it.
_WORTH_KEEPING = 5


class PairDescent:
    """Solves one problem when it is `run`, from an `earlier` fit's end if that suits.

    With `keeps_rows`, it gathers kernel values for the problems that will follow.
    """

    def __init__(
        self,
        problem: Problem,
        limits: Limits,
        earlier: Start | None = None,
        keeps_rows: bool = False,
    ) -> None:
        self._earlier, self._keeps_rows = earlier, keeps_rows
        self.problem = self._bounded = problem
        self._capacity = limits.block_capacity
        self.gram = (earlier and earlier.gram_for(problem)) or self._new_gram()
        self.magnitude = kernel_magnitude(problem.kernel, problem.points, self.gram.diagonal)
        self._largest = largest_magnitude(self.magnitude)
        widest = float((problem.upper - problem.lower).max())
        self._limits = limits.scaled(problem.scale, widest * len(problem.start) * self._largest**2)
        has_ridge = bool(problem.ridge[0])
        self._is_hard_margin = math.isinf(widest) and not has_ridge
        starts_at_zero = self._starts_at_zero = not np.count_nonzero(problem.start)
        caps = within_precision(
            self.magnitude, self._largest, widest, limits.tolerance, problem.scale
        )
        if caps is not None and starts_at_zero:
            lower, upper = np.maximum(problem.lower, -caps), np.minimum(problem.upper, caps)
            self._bounded = problem._replace(lower=lower, upper=upper)

        self.is_diverging, self.drift = False, 0.0
        # Above 0 while a block zigzags and saves up for a Newton step.
        self._credit = 0

    def run(self) -> Resumable[Outcome]:
        yield from self._begin()
        work = self._limits.max_work(*self.problem.points.shape)
        return (yield from converge(self, self._limits, work))

    def _begin(self) -> Resumable[None]:
        problem, size = self.problem, len(self.problem.target)
        warm, self._earlier = self._earlier and adapted(self._earlier, self._bounded), None
        has_all_rows = len(self.gram.values) == size
        self._tries_all = has_all_rows and (self._keeps_rows or (not warm and size <= _SOME))
        self.is_member = warm.is_member if warm else np.zeros(size, np.bool_)
        self.beta = warm.beta if warm else problem.start.copy()
        if warm and warm.residual is not None:
            self._settle(warm.residual)
            self.drift = warm.drift + 4 * self.state.noise * self._largest
        elif warm or not self._starts_at_zero:
            yield from self.refresh()
        elif not (problem.ridge[0] and (yield from self._take_head_start())):
            self._settle(problem.target.copy())

    def start(self) -> Start:
        """Where a problem much like this one may begin."""
        gram = self.gram if self._keeps_rows else None
        return Start(self.problem, self.beta, self.residual, self.drift, self.is_member, gram)

    def improve(
        self, tolerance: float, max_steps: int, max_work: int
    ) -> Resumable[tuple[int, int]]:
        problem, size = self._bounded, len(self.beta)
        if size <= min(_FEW, self._capacity):
            steps, work = yield from self._improve_all(tolerance, max_steps, max_work)
        elif self._tries_all:
            self._tries_all = False
            steps, work = yield from self._improve_all(tolerance, min(max_steps, size), max_work)
            self._credit = 0
        else:
            steps, work = yield from self._improve_some(tolerance, max_steps, max_work)
        if self._is_hard_margin:
            self.is_diverging = bool((np.abs(self.beta) == problem.upper - problem.lower).any())
        return steps, work + 100_000 + 2 * size * (problem.points.shape[1] + 8)

    def _improve_all(
        self, tolerance: float, max_steps: int, max_work: int
    ) -> Resumable[tuple[int, int]]:
        problem, before = self._bounded, self.beta.copy()
        block = new_block(
            self.beta, self.residual.copy(), problem.lower, problem.upper, problem.split
        )
        done = yield from self._run_smo(block, self.gram, tolerance, max_steps, max_work)
        self.is_member = np.ones(len(self.beta), np.bool_)
        yield from self._account_for(self.beta - before)
        return done

    def _improve_some(
        self, tolerance: float, max_steps: int, max_work: int
    ) -> Resumable[tuple[int, int]]:
        problem, beta, before = self._bounded, self.beta, self.state
        size, n_features = problem.points.shape
        # Newcomers would swell a zigzagging block beyond a Newton step's reach.
        if not self._credit:
            self.is_member, n_restless = choose_members(
                problem, beta, self.residual, self.is_member, self._capacity
            )
            # Many newcomers will upset the rest again, so then the block is solved only roughly.
            self._roughness = 0.2 if 20 * n_restless > np.count_nonzero(self.is_member) else 0.02
        members = self.is_member.nonzero()[0]
        tolerance = max(tolerance, self._roughness * before.violation)
        bounds, split = (
            (problem.lower[members], problem.upper[members]),
            members.searchsorted(problem.split),
        )
        block = new_block(beta[members], self.residual[members], *bounds, int(split))
        if n_features >= WIDE and not problem.kernel.is_linear:
            if not self._keeps_rows:
                keep_only(self.gram, self.is_member)
            keep_rows(self.gram, members[self._is_active(block)])
        gram = gram_among(self.gram, members)
        steps, work = yield from self._run_smo(block, gram, tolerance, max_steps, max_work)

        change = np.zeros(size)
        change[members] = block.beta - beta[members]
        beta[members] = block.beta
        has_cache = len(self.gram.values) and not problem.kernel.is_linear
        if has_cache and self._keeps_rows:
            keep_rows(self.gram, change.nonzero()[0])
        elif has_cache and n_features >= _WORTH_KEEPING:
            # A free multiplier is likely to change again in the next round.
            is_free = (block.cannot_rise == block.cannot_fall) & (change[members] != 0)
            keep_rows(self.gram, members[is_free])
        yield from self._account_for(change)
        n_rows = 0 if problem.kernel.is_linear else int(np.count_nonzero(change))
        return steps, work + n_rows * size * (n_features + 8)

    def _run_smo(
        self, block: Block, gram: Gram, tolerance: float, max_steps: int, max_work: int
    ) -> Resumable[tuple[int, int]]:
        max_steps = min(max_steps, _STEPS_PER_MEMBER * len(block.beta) + 200)
        steps, pair_work, newton_work = yield from run_smo(
            block, gram, tolerance, max_steps, max_work, self._credit
        )
        self._credit = self._credit + pair_work if steps == max_steps and not newton_work else 0
        return steps, pair_work + newton_work

    def _account_for(self, change: Floats) -> Resumable[None]:
        """Bring the residual up to date with a change in β, and check it."""
        before = self.state
        if self.problem.kernel.is_linear or not before.noise:
            return (yield from self.refresh())
        self._settle(self.residual - (yield from times(self.gram, change)))
        self.drift += (
            2 * (before.noise + self.state.noise) * self._largest + EPSILON * self.problem.scale
        )

    def _is_active(self, block: Block) -> Flags:
        """The members that are free, or that want to leave their bound."""
        is_low = block.residual < self.state.bias
        return np.where(is_low, block.beta > block.lower, block.beta < block.upper)

    def refresh(self) -> Resumable[None]:
        self._settle(self.problem.target - (yield from times(self.gram, self.beta)))
        self.drift = 0.0

    def residual_at(self, beta: Floats) -> Floats:
        return self.problem.target - finish(times(self.gram, beta))

    def check_at(self, beta: Floats, residual: Floats) -> Check:
        return check(self.problem, self.magnitude, beta, residual)

    def final_check(self) -> Check:
        if 0 < self.state.n_free <= 2:
            self._snap_to_bounds()
        is_capped = self._bounded is not self.problem
        return self.check_at(self.beta, self.residual) if is_capped else self.state

    def _snap_to_bounds(self) -> None:
        """A multiplier that rounding left free by a tiny amount would set b all by itself."""
        beta, lower, upper = self.beta, self._bounded.lower, self._bounded.upper
        rounding, harmless = 1e-13 * np.abs(beta).max(), 1e-11 * self.problem.scale
        for k in ((lower < beta) & (beta < upper)).nonzero()[0]:
            snap_distance = min(rounding, harmless / (self.magnitude[k] * self._largest + 1e-9))
            for bound in (lower[k], upper[k]):
                if abs(beta[k] - bound) <= snap_distance:
                    beta[k] = bound
                    self._settle(self.residual)

    def _settle(self, residual: Floats) -> None:
        self.residual = residual
        self.state = check(self._bounded, self.magnitude, self.beta, residual)

    def _new_gram(self) -> Gram:
        kernel, points, ridge = self.problem.kernel, self.problem.points, self.problem.ridge
        size, n_rows = len(points), 0
        if size <= self._capacity and (size <= _SOME or self._keeps_rows):
            n_rows = size
        elif not kernel.is_linear and (self._keeps_rows or points.shape[1] >= _WORTH_KEEPING):
            # The rows and the working sets share the cache, half each.
            self._capacity = max(16, self._capacity * 7 // 10)
            n_rows = min(size, 3 * self._capacity**2 // size)
        return new_gram(kernel, points, ridge, kernel_diagonal(kernel, points) + ridge, n_rows)

    def _take_head_start(self) -> Resumable[bool]:
        problem, size = self._bounded, len(self.beta)
        if size <= _NEEDS_HEAD_START or not problem.kernel.is_definite:
            return False
        beta = head_start(problem, self.gram.diagonal, 3 * self._capacity**2 // (2 * size))
        if beta is None:
            return False
        self.beta = beta
        yield from self.refresh()
        if not self.state.objective > 0:
            self.beta = np.zeros(size)
        return self.state.objective > 0
