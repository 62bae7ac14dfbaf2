"""The /compare page."""

import math
from concurrent.futures import ThreadPoolExecutor, wait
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
from svmviz.views.memo import Memo
from svmviz.views.plot import TABLE_PAGE, Ask

# LIBSVM cannot pause, so it runs beside the page and not in it.
_WORKERS = ThreadPoolExecutor(2, thread_name_prefix="svmviz reference")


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


def fit_at_their_tolerance(scene: Scene, memo: Memo) -> Resumable[Fit | Trouble]:
    """The playground solves more tightly than scikit-learn, which would be no comparison."""
    recipe = replace(recipe_of(scene), limits=Limits())
    return (
        yield from memo.get(
            "fit", ("loose", fit_key(scene)), lambda: fit_points(scene, scene.X, recipe)
        )
    )


def compare_view(
    scene: Scene, fit: Fit | Trouble, ask: Ask, memo: Memo
) -> Resumable[Comparison | None]:
    if not isinstance(fit, Fit) or not ask.wants_extra:
        return None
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
    code = sklearn_code(scene, shown) if ask.wants_code else ""
    if isinstance(outcome, str):
        return Comparison(
            Status(f"scikit-learn could not fit this: {outcome}", "warning"), code=code
        )
    theirs, reference, status = outcome
    page = slice(0) if ask.table is None else slice(ask.table, ask.table + TABLE_PAGE)
    columns = (multipliers_in(each, each.model.only)[page] for each in (fit, theirs))
    alphas = [
        (str(row + 1), number(a), number(b)) for row, a, b in zip(rows[page], *columns, strict=True)
    ]
    return Comparison(
        status,
        draw(theirs, ask.window),
        marks_of(theirs, ask.window),
        reference.is_capped,
        _table(fit, theirs, reference),
        alphas,
        len(rows),
        code,
    )


def _their_fit(fit: Fit) -> Resumable[tuple[Fit, Reference, Status] | str]:
    pair = fit.model.only
    data = fit.X[pair.rows], fit.targets_in(pair), fit.weights[pair.rows]
    running = _WORKERS.submit(fit_reference, fit.recipe, *data)
    try:
        while wait([running], timeout=0.05).not_done:
            yield 0
        reference = running.result()
    except ValueError as error:
        return str(error)
    finally:
        running.cancel()
    theirs = fit.with_machine(reference.machine)
    return theirs, reference, (yield from verdict(fit, theirs, reference))


def _table(ours: Fit, theirs: Fit, reference: Reference) -> list[tuple[str, str, str]]:
    mine, other = _column(ours, reference.our_seconds), _column(theirs, reference.seconds)
    if reference.is_capped:
        other["Steps"] += " (cap)"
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
