"""Cross-validation: its heat map, and its curves along C."""

from dataclasses import dataclass

import numpy as np

from svmviz.explain.blocks import Action, Block, Cell, Grid, Progress, Scale, Words
from svmviz.explain.numbers import count, number, percent
from svmviz.lessons.course import controls_of
from svmviz.models.search import SUPPORT, TRAINING, VALIDATION, WIDTH, Search
from svmviz.scene.fitting import training_classes
from svmviz.scene.tuning import Tuning
from svmviz.solver.solve import Resumable
from svmviz.views.exhibits.base import Exhibit, InapplicableError, Subject
from svmviz.views.exhibits.charts import Sketch, scale_for
from svmviz.views.pauses import Showable, at_once

# Up to this many points, a search starts without being asked.
UNASKED = 2000


@dataclass
class _Run:
    search: Search
    rest: Resumable[None]


def _run_of(subject: Subject) -> Resumable[tuple[Tuning, _Run]]:
    scene = subject.scene
    subject.require_classifier()
    subject.require_two_classes()
    tuning = Tuning(scene)
    subject.require(
        tuning.n_folds > 1,
        "A class has only one training point, so it cannot be on both sides of a fold. Add more.",
    )

    def begin() -> _Run:
        search = tuning.search()
        return _Run(search, search.run())

    return tuning, (yield from subject.memo.get("search", tuning.key, lambda: at_once(begin)))


def heat_map(subject: Subject) -> Resumable[Exhibit]:
    tuning, run = yield from _run_of(subject)
    search, settings = run.search, subject.scene.settings
    is_wanted = subject.search == "run" or (
        subject.search == "auto" and len(subject.scene.points) <= UNASKED
    )
    # Not `yield from`, which would close the search when this job is replaced.
    for work in run.rest if is_wanted and not subject.is_preview else ():
        yield Showable(work)
    scores, is_done = search.mean(VALIDATION).round(12), search.progress == 1
    known = scores[~np.isnan(scores)]
    # Of cells that tie, take the simplest model: the smallest C, then the smoothest kernel.
    best = divmod(int(np.nanargmax(scores.T)), len(scores))[::-1] if len(known) else None

    def cell(row: int, column: int) -> Cell:
        change, score = tuning.change(row, column), scores[row, column]
        is_chosen = all(getattr(settings, name) == value for name, value in change.items())
        if np.isnan(score):
            is_tried = row < search.n_rows_done
            return Cell(
                "–" if is_tried else "",
                change=change,
                hint=_describe(tuning, row, column) + (": no finished fit" if is_tried else ""),
                is_chosen=is_chosen,
            )
        # By rank, since the good cells often differ by little.
        shade = float((known < score).mean()) ** 1.5
        hint = f"{_describe(tuning, row, column)}: {percent(score)}"
        return Cell(
            f"{min(100 * score, 99 + (score == 1)):.0f}",
            shade,
            None,
            change,
            hint,
            is_done and (row, column) == best,
            is_chosen,
        )

    rows, columns = tuning.rows, tuning.columns
    lines: list[list[Cell | str]] = [
        [
            number(value, 2) if rows.name else "",
            *(cell(row, column) for column in range(len(columns.values))),
        ]
        for row, value in enumerate(rows.values)
    ]
    folds = f"{tuning.n_folds} stratified folds, shuffled with seed 0"
    caption = f"Validation accuracy in %, over {folds}"
    if tuning.n_folds < settings.folds:
        caption += f". A class has only {count(tuning.rarest, 'training point')}"
    corner = f"{rows.symbol} ↓ {columns.symbol} →" if rows.name else columns.symbol
    blocks: list[Block] = [Grid(caption, [corner, *map(number, columns.values)], lines)]
    facts: dict[str, object] = {"n_folds": tuning.n_folds}
    if not is_done:
        blocks.append(Progress(search.progress, is_wanted))
    elif best:
        blocks.append(
            Action(
                f"Apply the best: {_describe(tuning, *best)}, {percent(scores[best])}",
                tuning.change(*best),
            )
        )
        facts |= {"best_row": rows.values[best[0]], "scores": scores}
    else:
        advice = controls_of(subject.scene).advise(
            "No cell has a finished fit.",
            standardise="" if subject.scene.scaling else "standardise the features",
            kernel="try another kernel",
        )
        blocks.append(Words(advice, True))
    return Exhibit(blocks, facts=facts)


def _describe(tuning: Tuning, row: int, column: int) -> str:
    named = ((tuning.columns, column), (tuning.rows, row))
    return ", ".join(f"{axis.symbol} = {number(axis.values[k])}" for axis, k in named if axis.name)


def _along_cost(subject: Subject, *wanted: tuple[str, tuple[int, ...]]) -> Resumable[Exhibit]:
    """Charts of the row of the heat map that is nearest the Scene's own kernel."""
    try:
        tuning, run = yield from _run_of(subject)
    except InapplicableError:
        return Exhibit()
    rows, columns, settings = tuning.rows, tuning.columns, subject.scene.settings
    row = (
        int(np.abs(np.log(np.divide(rows.values, getattr(settings, rows.name)))).argmin())
        if rows.name
        else 0
    )
    at = f" at {rows.symbol} = {number(rows.values[row])}" if rows.name else ""
    charts = []
    for title, figures in wanted:
        series = [
            run.search.mean(figure)[row] * (100 if len(figures) > 1 else 1) for figure in figures
        ]
        if figures == (WIDTH,) and len(training_classes(subject.scene)) > 2:
            continue
        x = scale_for(columns.symbol, columns.values, is_log=columns.name == "C")
        y = scale_for("", series, is_log=figures == (WIDTH,))
        if TRAINING in figures:
            low = min(y.low, 96 if y.high > 100 else y.low)
            y = Scale("", low, min(y.high, 100 + (100 - low) / 20))
        sketch = Sketch(title + at if len(figures) > 1 else title, x, y)
        ends = 10.0 ** np.array([y.low, y.high]) if y.is_log else [y.low, y.high]
        sketch.add("dashes", [getattr(settings, columns.name)] * 2, ends, ink="muted", size=1)
        for figure, values in zip(figures, series, strict=True):
            name = {TRAINING: "training", VALIDATION: "validation"}.get(figure, "")
            sketch.add(
                "line",
                columns.values,
                values,
                ink="accent" if figure == VALIDATION else "ink",
                # Where the two are equal, training still shows around validation.
                size=4.5 if figure == TRAINING else 2,
                text=name,
            )
        charts.append(sketch.chart)
    return Exhibit(charts)


def accuracy_curves(subject: Subject) -> Resumable[Exhibit]:
    return _along_cost(subject, ("Accuracy", (TRAINING, VALIDATION)))


def size_curves(subject: Subject) -> Resumable[Exhibit]:
    return _along_cost(subject, ("Margin width", (WIDTH,)), ("Support vectors", (SUPPORT,)))
