"""Reaching a large C by way of smaller ones.

Where classes overlap and C is large, SMO's path from β = 0 leads through wild models. The optimum
for a smaller C is a good model already, and a multiple of it is close to the next optimum.
"""

import math

from svmviz.solver.problem import Problem
from svmviz.solver.progress import Stage

# Each stage's C is this many times the last one's.
_RATIO = 4
# The first stage is easy: one multiplier at its bound adds about this much to f.
_FIRST_REACH = 8
_FEWEST, _MOST = 4, 24
# A stage that is not the last is solved to this violation.
STAGE_TOLERANCE = 0.05


def first_stage(problem: Problem, diagonal_mean: float) -> Stage | None:
    """None if C is too small for stages to help. The bounds must be finite."""
    reach = float((problem.upper - problem.lower).mean()) * diagonal_mean / problem.scale
    count = 1 + int(math.log(max(reach / _FIRST_REACH, 1), _RATIO))
    return Stage(0, min(count, _MOST)) if count >= _FEWEST else None


def share_of_c(stage: Stage) -> float:
    return float(_RATIO) ** (stage.number + 1 - stage.total)


def problem_at(problem: Problem, stage: Stage) -> Problem:
    if stage.is_last:
        return problem
    share = share_of_c(stage)
    return problem._replace(lower=share * problem.lower, upper=share * problem.upper)
