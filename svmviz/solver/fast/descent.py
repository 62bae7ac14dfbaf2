"""Rounds of SMO: on all points where they are few, else on one working set after another."""

import math

import numpy as np

from svmviz.solver.certificate import Check, check, duality_gap, pulls, squared_norm
from svmviz.solver.compiled import EPSILON, Flags, Floats
from svmviz.solver.fast.continuation import STAGE_TOLERANCE, first_stage, problem_at, share_of_c
from svmviz.solver.fast.head_start import head_start
from svmviz.solver.fast.polish import run_smo
from svmviz.solver.fast.row_cache import gram_among, keep_only, keep_rows, times
from svmviz.solver.fast.warm import Start, adapted
from svmviz.solver.fast.working_set import choose_members
from svmviz.solver.gram import Gram, new_gram
from svmviz.solver.kernels.values import WIDE, kernel_diagonal, kernel_magnitude, largest_magnitude
from svmviz.solver.problem import Block, Problem, new_block
from svmviz.solver.progress import Stage
from svmviz.solver.solve import (
    USUAL_TOLERANCE,
    Limits,
    Outcome,
    Resumable,
    converge,
    finish,
    within_precision,
)

# Up to this many variables, choosing among them would cost more than it saves.
_FEW = 800
# Up to this many, a first try on all of them is often enough. If not, C is large.
_SOME = 1500
_STEPS_PER_MEMBER = 20
_NEEDS_HEAD_START = 400
# With fewer features, computing a kernel value again is as quick as fetching it.
_WORTH_KEEPING = 5
# A fit that is still far off after this share of its allowance starts again, in stages.
_TRIAL = 0.1
_ONLY_STAGE = Stage(0, 1)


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
        # The true problem; the same within the caps for precision; and that at the current stage.
        self.problem = self._capped = self._bounded = problem
        self._capacity = limits.block_capacity
        n_rows = self._share_the_cache()
        self.gram = (earlier and earlier.gram_for(problem)) or self._new_gram(n_rows)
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
            self._capped = self._bounded = problem._replace(lower=lower, upper=upper)

        self.is_diverging, self.is_outgrowing_precision, self.drift = False, False, 0.0
        self.stage, self._allowance = _ONLY_STAGE, limits.allowance(*problem.points.shape)
        has_c = starts_at_zero and math.isfinite(widest)
        self._trial_left = _TRIAL * self._allowance if has_c and not earlier else math.inf
        # Above 0 while a block zigzags and saves up for a Newton step.
        self._credit = 0
        # In stages, all work since the last Newton step counts towards the next. Without them,
        # roughly solved blocks would leave more multipliers free than a working set can hold.
        self._savings = 0

    def run(self) -> Resumable[Outcome]:
        yield from self._begin()
        return (yield from converge(self, self._limits, self._allowance))

    def _begin(self) -> Resumable[None]:
        problem, size = self.problem, len(self.problem.target)
        warm, self._earlier = self._earlier and adapted(self._earlier, self._bounded), None
        has_all_rows = len(self.gram.values) == size
        self._tries_all = has_all_rows and (self._keeps_rows or (not warm and size <= _SOME))
        self.is_member = warm.is_member if warm else np.zeros(size, np.bool_)
        self.beta = problem.start.copy()
        if warm:
            yield from self._go_on_from(warm)
        elif not self._starts_at_zero:
            yield from self.refresh()
        elif not (problem.ridge[0] and (yield from self._take_head_start())):
            self._settle(problem.target.copy())

    def _go_on_from(self, warm: Start) -> Resumable[None]:
        self.beta = warm.beta
        if warm.residual is None:
            yield from self.refresh()
        else:
            self._settle(warm.residual)
            self.drift = warm.drift + 4 * self.state.noise * self._largest

    def start(self) -> Start:
        """Where a problem much like this one may begin."""
        gram = self.gram if self._keeps_rows else None
        return Start(self.problem, self.beta, self.residual, self.drift, self.is_member, gram)

    def improve(
        self, tolerance: float, max_steps: int, max_work: int
    ) -> Resumable[tuple[int, int]]:
        if self._trial_left < 0:
            self._end_trial()
        elif not self.stage.is_last and self.state.violation <= self._stage_tolerance:
            yield from self._next_stage()
        problem, size = self._bounded, len(self.beta)
        if not self.stage.is_last:
            tolerance = max(tolerance, 0.9 * self._stage_tolerance)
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
        work += 100_000 + 2 * size * (problem.points.shape[1] + 8)
        self._trial_left -= work
        if self.stage.total > 1:
            self._savings += work
        return steps, work

    @property
    def _stage_tolerance(self) -> float:
        return STAGE_TOLERANCE * self.problem.scale

    def _end_trial(self) -> None:
        """Start again in stages, if the fit is still far off."""
        self._trial_left = math.inf
        first = first_stage(self._capped, float(self.gram.diagonal.mean()))
        if first and math.inf > self.gaps()[0] > self.state.objective:
            self.stage, self._bounded = first, problem_at(self._capped, first)
            self.beta, self.drift, self._credit = np.zeros(len(self.beta)), 0.0, 0
            self._settle(self.problem.target.copy())

    def _next_stage(self) -> Resumable[None]:
        ended = self.start()._replace(problem=self._bounded)
        error_at_the_end = self.state.rounding_error / share_of_c(self.stage)
        allowed = max(self._limits.tolerance, USUAL_TOLERANCE * self.problem.scale)
        self.is_outgrowing_precision = error_at_the_end > allowed
        self.stage = self.stage._replace(number=self.stage.number + 1)
        self._bounded = problem_at(self._capped, self.stage)
        yield from self._go_on_from(adapted(ended, self._bounded) or ended)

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
            block, gram, tolerance, max_steps, max_work, self._credit + self._savings
        )
        self._savings = 0 if newton_work else self._savings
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
        if self._bounded is self.problem:
            return self.state
        # Multipliers at the narrower bounds look free, but must have no say in b.
        true = self.check_at(self.beta, self.residual)
        return true._replace(bias=self.state.bias, spread=self.state.spread)

    def gaps(self) -> tuple[float, float]:
        true, beta, residual = self.problem, self.beta, self.residual
        if not true.kernel.is_definite:
            return math.inf, math.inf
        pull = pulls(true, residual, self.state)
        norm = squared_norm(true.target, true.ridge, beta, residual)
        own, whole = (
            duality_gap(problem.lower, problem.upper, problem.ridge, beta, pull, norm)
            for problem in (self._bounded, true)
        )
        return own, whole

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

    def _share_the_cache(self) -> int:
        """Set the working sets' capacity, and return how many kernel rows fit beside them."""
        kernel, points = self.problem.kernel, self.problem.points
        size, n_rows = len(points), 0
        if size <= self._capacity and (size <= _SOME or self._keeps_rows):
            n_rows = size
            if size > _FEW:
                # Working sets have the part of the cache that the whole matrix leaves.
                self._capacity = math.isqrt(self._capacity**2 - size**2 // 3)
        elif not kernel.is_linear and (self._keeps_rows or points.shape[1] >= _WORTH_KEEPING):
            # The rows and the working sets share the cache, half each.
            self._capacity = max(16, self._capacity * 7 // 10)
            n_rows = min(size, 3 * self._capacity**2 // size)
        return n_rows

    def _new_gram(self, n_rows: int) -> Gram:
        kernel, points, ridge = self.problem.kernel, self.problem.points, self.problem.ridge
        return new_gram(kernel, points, ridge, kernel_diagonal(kernel, points) + ridge, n_rows)

    def _take_head_start(self) -> Resumable[bool]:
        problem, size = self._bounded, len(self.beta)
        if size <= _NEEDS_HEAD_START or not problem.kernel.is_definite:
            return False
        beta = yield from head_start(problem, self.gram.diagonal, 2 * self._capacity**2 // size)
        if beta is None:
            return False
        self.beta = beta
        yield from self.refresh()
        if not self.state.objective > 0:
            self.beta = np.zeros(size)
        return self.state.objective > 0
