"""Exhibits about the objective and its dual."""

import math

import numpy as np

from svmviz.explain.blocks import Block, Cell, Copy, Grid, Maths, Scale, Words
from svmviz.explain.formulas import mathml
from svmviz.explain.latex import Line
from svmviz.explain.numbers import number, rounded
from svmviz.explain.working import MOST_POINTS, Working
from svmviz.geometry.strokes import Stroke
from svmviz.lessons.course import controls_of
from svmviz.models.duals import pose
from svmviz.models.ensembles import PairMachine
from svmviz.models.replay import STEP_BUDGET, Replayer
from svmviz.solver.solve import Resumable
from svmviz.views.exhibits.base import Exhibit, Subject
from svmviz.views.exhibits.charts import Sketch, scale_for


def _numbers(subject: Subject) -> list[Stroke]:
    """Each point's number, by which a table names it."""
    rows = subject.single.rows
    places = (
        subject.drawn(subject.fit.X[rows])
        if subject.scene.family != "regression"
        else subject.window.fractions(subject.scene.coordinates[rows])
    )
    return [
        Stroke("text", place[None], size=15, text=str(row + 1))
        for row, place in zip(rows, places, strict=True)
    ]


def _plain_machine(subject: Subject) -> PairMachine:
    recipe = subject.fit.recipe
    subject.require(recipe.model == "svc", "This is about the classifier with a C.")
    subject.require(recipe.kernel.is_definite, "An indefinite kernel has no ‖w‖.")
    return subject.single


def objective(subject: Subject) -> Exhibit:
    fit, pair = subject.fit, _plain_machine(subject)
    width, C = pair.machine.certificate.margin_width, fit.recipe.C
    half_norm = 2 / width**2 if width else 0.0
    loss = float(fit.weights[pair.rows] @ fit.slack_in(pair) ** (1 + fit.recipe.is_squared))
    cost = C * loss if math.isfinite(C) else 0.0
    rows: list[list[Cell | str]] = [
        ["½‖w‖²", number(half_norm)],
        ["C·Σξ²" if fit.recipe.is_squared else "C·Σξ", number(cost)],
        ["Their sum", Cell(number(half_norm + cost), is_strong=True)],
        ["The dual", number(pair.machine.certificate.objective)],
    ]
    facts = {
        "half_norm": half_norm,
        "norm_squared": 2 * half_norm,
        "loss": loss,
        "cost": cost,
        "primal": half_norm + cost,
    }
    facts |= {"penalty": 0.5 / C, "regularised": loss + half_norm / C}
    return Exhibit([Grid("", [], rows)], facts=facts)


def kinds(subject: Subject) -> Exhibit:
    """The points by their α, and where each kind lies."""
    fit, pair = subject.fit, _plain_machine(subject)
    clearance = fit.targets_in(pair) * pair.machine.values
    alpha, is_at_bound = fit.alpha[pair.rows], fit.is_at_bound[pair.rows]
    groups = {
        "zero": ("α = 0", alpha == 0),
        "free": ("0 < α < C", (alpha > 0) & ~is_at_bound),
        "bound": ("α = C", is_at_bound),
    }
    rows: list[list[Cell | str]] = []
    facts: dict[str, float] = {}
    for name, (text, among) in groups.items():
        ends = [round(float(end(clearance[among])), 6) for end in (np.min, np.max) if among.any()]
        rows.append(
            [text, f"{among.sum():,}", " to ".join(dict.fromkeys(number(end, 2) for end in ends))]
        )
        facts |= dict(zip((f"{name}_low", f"{name}_high"), ends, strict=False))
    return Exhibit([Grid("", ["Kind", "Points", "y·f(x)"], rows)], facts=facts)


def slackness(subject: Subject) -> Exhibit:
    fit, pair, letter = subject.fit, _plain_machine(subject), subject.scene.settings.multiplier
    subject.require(len(pair.rows) <= MOST_POINTS, f"This lists up to {MOST_POINTS} points.")
    alpha, surplus = np.abs(pair.machine.beta), fit.targets_in(pair) * pair.machine.values - 1
    last = (
        (f"{letter}/(2C)", alpha / (2 * fit.recipe.C))
        if fit.recipe.is_squared
        else ("Product", alpha * surplus)
    )
    # A fit is solved to about 1e-9 of a margin, and an α of 0 is exact.
    sizes = 0, 10, 10 * (1 if fit.recipe.is_squared else alpha.max())
    rows: list[list[Cell | str]] = [
        [
            Cell(str(row + 1), label=int(fit.labels[row])),
            *(rounded(each, size=size) for each, size in zip(figures, sizes, strict=True)),
        ]
        for row, *figures in zip(pair.rows.tolist(), alpha, surplus, last[1], strict=True)
    ]
    facts = {
        "largest_product": round(float(np.abs(alpha * surplus).max()), 7),
        "largest_miss": round(float(np.abs((surplus + last[1])[alpha > 0]).max(initial=0)), 7),
    }
    return Exhibit(
        [Grid("", ["Point", letter, "y·f(x) − 1", last[0]], rows)], _numbers(subject), facts=facts
    )


def meeting(subject: Subject) -> Resumable[Exhibit]:
    """Primal and dual along SMO's steps."""
    fit, pair = subject.fit, _plain_machine(subject)
    subject.require(len(pair.rows) <= 500, "This follows up to 500 points.")
    dual = pose(fit.recipe, fit.X[pair.rows], fit.targets_in(pair), fit.weights[pair.rows])
    replayer = Replayer(fit.recipe, dual, 1e-4)
    needed = yield from replayer.count_steps("second_order")
    moments = yield from replayer.moments("second_order", STEP_BUDGET if needed is None else needed)
    steps, duals, primals = np.array([(m.step, m.check.objective, m.primal) for m in moments]).T
    top = 2.2 * pair.machine.certificate.objective or 1.0
    sketch = Sketch("The two objectives", scale_for("SMO's step", steps), Scale("", 0, top))
    sketch.add(
        "line", steps, np.where(np.isfinite(primals), primals, np.nan), ink="accent", text="primal"
    )
    sketch.add("line", steps, duals, text="dual")
    facts = {
        "last_primal": float(primals[-1]),
        "last_dual": float(duals[-1]),
        "never_cross": bool(primals.min() >= duals.max() - 1e-9),
    }
    return Exhibit([sketch.chart], facts=facts)


def _working(subject: Subject) -> Working:
    size, n_support = len(subject.single.rows), np.count_nonzero(subject.single.machine.beta)
    subject.require(
        size <= MOST_POINTS,
        controls_of(subject.scene).advise(
            f"The working is written out for up to {MOST_POINTS} points; this fit has {size:,}.",
            example="try a worked example",
            prune="keep only the support vectors" if n_support <= MOST_POINTS else "",
        ),
    )
    return Working(subject.fit, subject.scene.settings.multiplier)


def _typeset(lines: list[Line]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        blocks.append(Words(line.words))
        blocks += (Maths([*map(mathml, formula)]) for formula in line.formulas)
    return blocks


def _table(working: Working) -> Grid:
    head, rows = working.table()
    return Grid("", [*head], [[*row] for row in rows])


def written_dual(subject: Subject) -> Exhibit:
    return Exhibit(_typeset(_working(subject).dual()), _numbers(subject))


def multipliers(subject: Subject) -> Exhibit:
    return Exhibit([_table(_working(subject))], _numbers(subject))


def solution(subject: Subject) -> Exhibit:
    return Exhibit(_typeset(_working(subject).solution()))


def whole_working(subject: Subject) -> Exhibit:
    working = _working(subject)
    return Exhibit(
        [
            Copy("Copy as LaTeX", working.latex()),
            *_typeset([*working.dual(), working.optimum()]),
            _table(working),
            *_typeset(working.solution()),
        ]
    )
