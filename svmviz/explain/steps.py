"""Why SMO chose this pair and this step."""

from collections.abc import Sequence
from itertools import pairwise

from svmviz.explain.numbers import count, number, rounded
from svmviz.models.duals import Recipe
from svmviz.models.replay import STEP_BUDGET, Moment
from svmviz.solver.compiled import Indices
from svmviz.solver.problem import Problem

_WHY = {
    "random": (
        "Points {i} and {j} were drawn at random from the pairs that break the KKT conditions"
    ),
    "most_violating": "Points {i} and {j} break the KKT conditions most",
    "second_order": "Point {i} most needs f to rise, and point {j} promises it the largest gain",
}


def step_sentence(
    moment: Moment, recipe: Recipe, problem: Problem, rule: str, rows: Indices
) -> str:
    """`rows` gives each variable's point in the Scene, by which the table numbers it."""
    move, state = moment.move, moment.check
    if move is None:
        return (
            f"After {count(moment.step, 'step')} no pair breaks the KKT conditions by more than "
            f"{number(state.violation, 2)}, so SMO stops, at an "
            f"objective of {number(state.objective)}."
        )
    i, j = move.i, move.j
    why = _WHY[rule].format(i=rows[i] + 1, j=rows[j] + 1)
    first, second = (rounded(moment.pull[k], 3, state.violation) for k in (i, j))
    slope = number(moment.residual[i] - moment.residual[j], 3)
    errors = "errors y − f" if recipe.model == "svc" else "pulls on f"
    sentence = (
        f"{why}: their {errors} are {first} and {second}, and the difference {slope} over "
        f"the curvature {number(move.curvature, 3)} gives a step of {number(move.unclipped, 3)}"
    )
    if move.length == move.unclipped:
        return f"{sentence}, which fits in the box."
    is_first = move.length == problem.upper[i] - moment.beta[i]
    blocker, bound = (i, problem.upper[i]) if is_first else (j, problem.lower[j])
    # Balancing the classes scales each point's bound.
    name = bound_name(recipe) if abs(bound) == recipe.C or recipe.model != "svc" else "its bound"
    reached = f"point {rows[blocker] + 1}'s α reaches {name if bound else '0'}"
    return f"{sentence}, clipped to {number(move.length, 3)} where {reached}."


def thinning_sentence(steps: Sequence[int]) -> str:
    """For a replay that shows these steps, which it leaves out; empty if it shows them all."""
    last_in_full = next((step for step, later in pairwise(steps) if later > step + 1), None)
    if last_in_full is None:
        return ""
    return (
        f"This run has {count(steps[-1], 'step')}, so the replay shows each one up to step "
        f"{last_in_full:,}, and after that only some."
    )


def bound_name(recipe: Recipe) -> str:
    return "1" if recipe.model in ("nu_svc", "one_class") else "C"


def jump_sentence(moment: Moment, status: str, is_out_of_steps: bool) -> str:
    end = {"optimal": "the optimum", "stationary": "the playground's stationary point"}.get(
        status, "the playground's unfinished fit"
    )
    why = (
        f"Pair steps alone need more than {STEP_BUDGET:,}"
        if is_out_of_steps
        else "With an indefinite kernel, where SMO stops depends on its path"
    )
    return (
        f"{why}, so this is a jump to {end}, which Newton steps helped to find: "
        f"objective {number(moment.check.objective)}."
    )
