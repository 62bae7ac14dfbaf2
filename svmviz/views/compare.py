"""The /compare page."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from svmviz.explain.code import sklearn_code
from svmviz.explain.numbers import milliseconds, number, rounded
from svmviz.explain.readouts import height_unit, multipliers_in, score_readout
from svmviz.explain.sizes import size_of_f
from svmviz.explain.status import Status
from svmviz.explain.verdict import verdict
from svmviz.geometry.marks import Marks, marks_of
from svmviz.geometry.picture import Picture, draw
from svmviz.models.reference import MOST_PRECOMPUTED, Reference, fit_reference, needs_matrix
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble, fit_key, fit_points, recipe_of
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Limits, Resumable
from svmviz.views.exhibits.base import Subject
from svmviz.views.memo import Memo
from svmviz.views.page import TABLE_PAGE, Page, PageView, Query, Row
from svmviz.views.pauses import blocking
from svmviz.views.plot import PlotView


@dataclass
class Comparison:
    verdict: Status
    picture: Picture | None = None
    marks: Marks | None = None
    is_unfinished: bool = False
    # Rows of (what, ours, scikit-learn's).
    table: list[tuple[str, str, str]] = field(default_factory=list)
    alphas: list[tuple[str, str, str]] = field(default_factory=list)
    n_points: int = 0
    code: str = ""


class CompareQuery(Query, frozen=True):
    wants_reference: bool = True
    wants_code: bool = False
    # The first row of the table of α, while it is open.
    table: Row | None = None


class CompareView(PageView, frozen=True):
    comparison: Comparison | None = None


def fit_at_their_tolerance(scene: Scene, memo: Memo) -> Resumable[Fit | Trouble]:
    """The playground solves more tightly than scikit-learn, which would be no comparison."""
    recipe = replace(recipe_of(scene), limits=Limits())
    return (
        yield from memo.get(
            "fit", ("loose", fit_key(scene)), lambda: fit_points(scene, scene.X, recipe)
        )
    )


def view(subject: Subject, query: CompareQuery, plot: PlotView) -> Resumable[CompareView]:
    if not isinstance(subject.outcome, Fit) or not query.wants_reference:
        return CompareView(plot, {})
    comparison = yield from _compare(subject.scene, subject.outcome, query, subject.memo)
    return CompareView(plot, {}, comparison)


PAGE = Page("Compare", view, fit_at_their_tolerance)


def _compare(scene: Scene, fit: Fit, query: CompareQuery, memo: Memo) -> Resumable[Comparison]:
    rows = fit.model.rows
    if needs_matrix(fit.recipe) and len(rows) > MOST_PRECOMPUTED:
        lacked = "C·ξ²" if fit.recipe.is_squared else "this kernel"
        why = (
            f"scikit-learn needs the whole kernel matrix for {lacked}, so it is "
            f"compared up to {MOST_PRECOMPUTED:,} points."
        )
        return Comparison(Status(why, "warning"))
    outcome = yield from memo.get("reference", ("reference", fit.key), lambda: _their_fit(fit))
    shown = fit if isinstance(outcome, str) else outcome[0]
    code = sklearn_code(scene, shown) if query.wants_code else ""
    if isinstance(outcome, str):
        return Comparison(
            Status(f"scikit-learn could not fit this: {outcome}", "warning"), code=code
        )
    theirs, reference, status = outcome
    page = slice(0) if query.table is None else slice(query.table, query.table + TABLE_PAGE)
    columns = (multipliers_in(each, each.model.only)[page] for each in (fit, theirs))
    alphas = [
        (str(row + 1), number(a), number(b)) for row, a, b in zip(rows[page], *columns, strict=True)
    ]
    return Comparison(
        status,
        draw(theirs, query.window),
        marks_of(theirs, query.window),
        reference.is_capped,
        _table(fit, theirs, reference),
        alphas,
        len(rows),
        code,
    )


def _their_fit(fit: Fit) -> Resumable[tuple[Fit, Reference, Status] | str]:
    pair = fit.model.only
    data = fit.X[pair.rows], fit.targets_in(pair), fit.weights[pair.rows]
    try:
        reference = yield from blocking(fit_reference, fit.recipe, *data)
    except ValueError as error:
        if fit.recipe.model in ("nu_svc", "one_class") and fit.recipe.nu == 1:
            return "at ν = 1 every α is at its bound, and it finds no finite b. Lower ν a little."
        return str(error)
    theirs = fit.with_machine(reference.machine)
    return theirs, reference, (yield from verdict(fit, theirs, reference))


def _table(ours: Fit, theirs: Fit, reference: Reference) -> list[tuple[str, str, str]]:
    mine, other = _column(ours, reference.our_seconds), _column(theirs, reference.seconds)
    if reference.is_capped:
        other["Steps"] += " (cap)"
    if reference.is_ours_capped:
        mine["Time"] = f"over {mine['Time']}"
    difference = np.abs(ours.model.machine.values - theirs.model.machine.values).max()
    table = [(name, mine[name], other[name]) for name in mine]
    return [*table, ("Largest Δf", "", number(difference * height_unit(ours), 2))]


def _column(fit: Fit, seconds: float) -> dict[str, str]:
    machine = fit.model.machine
    certificate, score = machine.certificate, score_readout(fit)
    if fit.is_straight and machine.f.weights is not None:
        largest = float(np.abs(machine.f.weights).max())
        w = {"w": ", ".join(rounded(part, size=largest) for part in machine.f.weights)}
    else:
        width = certificate.margin_width or math.inf
        w = {"‖w‖": number(2 / width) if fit.recipe.kernel.is_definite else "none"}
    return {
        "Objective": number(certificate.objective),
        "b": rounded(machine.f.intercept, size=size_of_f(fit)),
        **w,
        "Support vectors": f"{np.count_nonzero(machine.beta):,}",
        score.label: score.value,
        "KKT violation": number(certificate.kkt_violation, 2),
        "Steps": f"{certificate.steps:,}",
        "Time": milliseconds(seconds),
    }
