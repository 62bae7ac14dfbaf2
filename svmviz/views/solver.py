"""The /solver page, and the playground's Play button."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmviz.explain.steps import bound_name, jump_sentence, step_sentence, thinning_sentence
from svmviz.geometry.marks import AT_BOUND, BREAKS_KKT, SUPPORT
from svmviz.geometry.picture import Picture, draw
from svmviz.geometry.window import Window
from svmviz.models.duals import Dual, pose
from svmviz.models.replay import STEP_BUDGET, Moment, Replayer
from svmviz.scene.fit import Fit
from svmviz.scene.scene import Scene
from svmviz.solver.problem import Problem
from svmviz.solver.solve import Resumable
from svmviz.solver.trace import PAIR_RULES
from svmviz.views.exhibits.base import Subject
from svmviz.views.exporting import points_csv
from svmviz.views.memo import Memo
from svmviz.views.page import SAMPLE_SIZE, Page, PageView, Query
from svmviz.views.plot import PlotView

Alphas = tuple[float, float]


@dataclass(frozen=True)
class PairBox:
    """The two multipliers of a step. A bound is None if there is none."""

    rows: tuple[int, int]
    bounds: tuple[float | None, float | None]
    start: Alphas
    unclipped: Alphas
    end: Alphas


@dataclass(frozen=True)
class Still:
    step: int
    is_jump: bool
    picture: Picture
    # Both have an entry for each of `Replay.rows`; 255 is `Replay.largest_alpha`.
    roles: NDArray[np.uint8]
    alphas: NDArray[np.uint8]
    box: PairBox | None
    dual: float
    # None while no model of these α meets a hard margin.
    primal: float | None
    violation: float
    sentence: str


@dataclass(frozen=True)
class Replay:
    rows: NDArray[np.uint16]
    stills: list[Still]
    largest_alpha: float
    tolerance: float
    step_counts: dict[str, int | None]
    step_budget: int
    bound_name: str
    # Says which steps are left out, if any are.
    thinning: str


class SolverQuery(Query, frozen=True):
    wants_replay: bool = True


class SolverView(PageView, frozen=True):
    replay: Replay | None = None


def view(subject: Subject, query: SolverQuery, plot: PlotView) -> Resumable[SolverView]:
    fit, rule = subject.outcome, subject.scene.settings.pair_rule
    if not isinstance(fit, Fit) or not query.wants_replay:
        return SolverView(plot, {})
    key = "replay", fit.key, rule, query.window
    replay = yield from subject.memo.get("replay", key, lambda: _replay(fit, rule, query.window))
    return SolverView(plot, {}, replay)


PAGE = Page("Solver", view, most_points=SAMPLE_SIZE)


def csv_at(scene: Scene, position: int, memo: Memo) -> Resumable[str]:
    """The points, with the figures of the replay's still at this position."""
    shown, sample = PAGE.sampled(scene)
    fit, rule = (yield from PAGE.fit_for(shown, memo)), scene.settings.pair_rule
    if not isinstance(fit, Fit):
        return points_csv(scene, fit)
    _, replayer = _replayer(fit)
    needed = yield from replayer.count_steps(rule)
    moments, jumps = yield from _moments(fit, replayer, rule, needed)
    moment = [*moments, *jumps][: position + 1][-1]
    is_jump = jumps and moment is jumps[0]
    stage = "" if is_jump else f"step {moment.step}"
    return points_csv(scene, fit.with_machine(moment.machine), stage, sample)


def _replayer(fit: Fit) -> tuple[Dual, Replayer]:
    pair, recipe, tolerance = fit.model.only, fit.recipe, fit.recipe.limits.tolerance
    dual = pose(recipe, fit.X[pair.rows], fit.targets_in(pair), fit.weights[pair.rows])
    # A ν-SVC's f, and so its errors, are the dual's multiplied by its bound.
    tolerance /= max(pair.machine.bound, 1) if recipe.model == "nu_svc" else 1
    return dual, Replayer(recipe, dual, tolerance)


def _moments(
    fit: Fit, replayer: Replayer, rule: str, needed: int | None
) -> Resumable[tuple[list[Moment], list[Moment]]]:
    """The rule's own moments, and the jump to the fit if they do not reach it."""
    final = fit.model.only.machine
    moments = yield from replayer.moments(rule, STEP_BUDGET if needed is None else needed)
    is_elsewhere = not fit.recipe.kernel.is_definite and not math.isclose(
        moments[-1].check.objective, final.certificate.objective, rel_tol=replayer.tolerance
    )
    if needed is not None and not is_elsewhere:
        return moments, []
    variables = final.beta if final.variables is None else final.variables
    return moments, [replayer.moment_at(moments[-1].step, variables)]


def _replay(fit: Fit, rule: str, window: Window) -> Resumable[Replay]:
    rows, recipe = fit.model.only.rows, fit.recipe
    dual, replayer = _replayer(fit)
    owners = rows if dual.owners is None else rows[dual.owners]
    counts = {}
    for name in PAIR_RULES:
        counts[name] = yield from replayer.count_steps(name)
    steps, jumps = yield from _moments(fit, replayer, rule, counts[rule])
    status = fit.model.only.machine.certificate.status
    moments = [*steps, *jumps]
    sentences = [
        *(step_sentence(moment, recipe, dual.problem, rule, owners) for moment in steps),
        *(jump_sentence(moment, status, counts[rule] is None) for moment in jumps),
    ]

    largest = max(float(dual.by_point(np.abs(moment.beta)).max()) for moment in moments) or 1.0
    stills = []
    for position, (moment, sentence) in enumerate(zip(moments, sentences, strict=True)):
        sizes = np.abs(moment.beta)
        alpha, breaks_kkt = dual.by_point(sizes), dual.by_point(moment.breaks_kkt) > 0
        is_at_bound = dual.by_point(sizes == dual.problem.upper - dual.problem.lower) > 0
        roles = SUPPORT * (alpha > 0) + AT_BOUND * is_at_bound + BREAKS_KKT * breaks_kkt
        detail = 1 if position == len(moments) - 1 else 0.5
        stills.append(
            Still(
                moment.step,
                position == len(steps),
                draw(fit.with_machine(moment.machine), window, detail),
                roles.astype(np.uint8),
                np.ceil(255 * (alpha / largest)).astype(np.uint8),
                _box(moment, dual.problem, owners.tolist()),
                moment.check.objective,
                _finite(moment.primal),
                moment.check.violation,
                sentence,
            )
        )
        yield len(rows)
    return Replay(
        rows.astype(np.uint16),
        stills,
        largest,
        replayer.tolerance,
        counts,
        STEP_BUDGET,
        bound_name(recipe),
        thinning_sentence([still.step for still in stills]),
    )


def _box(moment: Moment, problem: Problem, rows: list[int]) -> PairBox | None:
    if moment.move is None:
        return None
    i, j = moment.move.i, moment.move.j
    signs = np.where(problem.upper[[i, j]] > 0, 1.0, -1.0)

    def after(length: float) -> Alphas:
        first, second = signs * (moment.beta[i] + length, moment.beta[j] - length)
        return float(first), float(second)

    widths = problem.upper - problem.lower
    bounds = _finite(widths[i]), _finite(widths[j])
    moves = after(0), after(moment.move.unclipped), after(moment.move.length)
    return PairBox((rows[i], rows[j]), bounds, *moves)


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
