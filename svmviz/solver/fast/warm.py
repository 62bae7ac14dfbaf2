"""Beginning where an earlier fit ended: after a point has moved, or C or the kernel has changed."""

from typing import NamedTuple

import numpy as np

from svmviz.solver.compiled import Flags, Floats, compiled_in_place
from svmviz.solver.gram import Gram
from svmviz.solver.kernels import kernel_sum
from svmviz.solver.problem import Problem


class Start(NamedTuple):
    problem: Problem
    beta: Floats
    # None where it must be computed afresh.
    residual: Floats | None
    drift: float
    is_member: Flags
    gram: Gram | None

    def gram_for(self, problem: Problem) -> Gram | None:
        """The kernel values that were kept, if they still hold."""
        old = self.problem
        is_same = self.gram and old.kernel == problem.kernel and _equal(old.ridge, problem.ridge)
        return self.gram if is_same and _equal(old.points, problem.points) else None


def adapted(earlier: Start, problem: Problem) -> Start | None:
    """The earlier β, if it or a multiple of it meets this problem's constraints.

    With an indefinite kernel another problem starts cold, or its end would depend on the past.
    """
    old = earlier.problem
    is_alike = old.points.shape == problem.points.shape and old.split == problem.split
    if not (is_alike and (problem.kernel.is_definite or old is problem)):
        return None
    scale = _scale(earlier, problem)
    beta = np.empty_like(earlier.beta)
    if not _carry_over(
        earlier.beta,
        old.lower,
        old.upper,
        scale,
        problem.lower,
        problem.upper,
        problem.start,
        problem.split,
        beta,
    ):
        return None
    sums = _kernel_sums(earlier, problem)
    residual = None if sums is None else problem.target - scale * sums - problem.ridge * beta
    return Start(problem, beta, residual, scale * earlier.drift, earlier.is_member, None)


@compiled_in_place
def _carry_over(
    old: Floats,
    old_lower: Floats,
    old_upper: Floats,
    scale: float,
    lower: Floats,
    upper: Floats,
    start: Floats,
    split: int,
    beta: Floats,
) -> bool:
    """Fill in β as a multiple of the old. Returns whether it meets the constraints."""
    first_excess = second_excess = size = 0.0
    for k in range(len(beta)):
        beta[k] = scale * old[k]
        if scale != 1 and old[k] != 0 and (old[k] == old_lower[k] or old[k] == old_upper[k]):
            # What was at a bound must land on the new one exactly.
            beta[k] = upper[k] if old[k] > 0 else lower[k]
        if not lower[k] <= beta[k] <= upper[k]:
            return False
        first_excess += (beta[k] - start[k]) * (k < split)
        second_excess += (beta[k] - start[k]) * (k >= split)
        size += abs(beta[k])
    return abs(first_excess) + abs(second_excess) <= 1e-13 * size


def _equal(old: Floats, new: Floats) -> bool:
    return old.shape == new.shape and old.tobytes() == new.tobytes()


def _scale(earlier: Start, problem: Problem) -> float:
    """Multipliers at C mostly stay at C, so they follow it, unless the rest would overshoot."""
    old, beta = earlier.problem, earlier.beta
    was, now = (float(each.upper[0] - each.lower[0]) for each in (old, problem))
    if was == now or not np.isfinite(was + now) or earlier.residual is None:
        return 1.0
    ratio = now / was
    gain, bend = float(beta @ old.target), float(beta @ (old.target - earlier.residual))
    return ratio if ratio < 1 or gain > 0.5 * (ratio + 1) * bend else 1.0


def _kernel_sums(earlier: Start, problem: Problem) -> Floats | None:
    """K times the earlier β, where mending the earlier sums is quicker than starting again."""
    old, beta, kernel = earlier.problem, earlier.beta, problem.kernel
    if earlier.residual is None or old.kernel != kernel or kernel.is_linear:
        return None
    sums = old.target - earlier.residual - old.ridge * beta
    if not _equal(old.points, problem.points):
        differences = (old.points != problem.points).ravel().nonzero()[0]
        moved = (np.bincount(differences // old.points.shape[1]) > 0).nonzero()[0]
        if 8 * len(moved) > np.count_nonzero(beta):
            return None
        both, points = np.concatenate([problem.points[moved], old.points[moved]]), problem.points
        sums += kernel_sum(kernel, both, np.concatenate([beta[moved], -beta[moved]]), points)
        sums[moved] = kernel_sum(kernel, points, beta, points[moved])
    return sums
