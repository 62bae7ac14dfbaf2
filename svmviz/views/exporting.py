"""The points and their figures as CSV."""

import csv
import io
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from svmviz.data.exported import CLASS, CLASS_INDEX, FIGURES, escaped, needs_class_index
from svmviz.data.numerals import exact_text
from svmviz.data.roles import PART, TEST, TRAINING
from svmviz.explain.readouts import in_own_units, versus
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble
from svmviz.scene.scene import Scene

NamedColumn = tuple[str, Sequence[object]]


def points_csv(
    scene: Scene, fit: Fit | Trouble, stage: str = "", sample: NDArray[np.uint16] | None = None
) -> str:
    """The coordinates, any class and part, and each machine's α, ξ and f, empty without a fit.

    `stage` names the solver's step that the fit stands at, and `sample` the only rows that it saw.
    """
    dimensions = 2 if scene.family == "regression" else scene.settings.dimensions
    columns: list[NamedColumn] = [
        (name or f"x{k + 1}", list(map(exact_text, scene.coordinates[:, k].tolist())))
        for k, name in enumerate(scene.axes[:dimensions])
    ]
    names = list(map(escaped, scene.classes))
    classes = [names[label] for label in scene.labels]
    if scene.family == "classes":
        columns.append((CLASS, classes))
    if scene.split.rows:
        columns.append((PART, np.where(scene.is_held, TEST, TRAINING).tolist()))
    if isinstance(fit, Fit):
        columns += _figures(scene, fit, stage, sample)
    else:
        columns += [(name, [""] * len(classes)) for name in FIGURES]
    if scene.family == "classes" and needs_class_index(classes, scene.labels):
        columns.append((CLASS_INDEX, scene.labels.tolist()))
    header, cells = zip(*columns, strict=True)
    # Without the mark, Excel takes UTF-8 for Windows-1252.
    text = io.StringIO("\ufeff")
    text.seek(1)
    csv.writer(text).writerows([map(escaped, header), *zip(*cells, strict=True)])
    return text.getvalue()


def _figures(
    scene: Scene, fit: Fit, stage: str, sample: NDArray[np.uint16] | None
) -> Iterator[NamedColumn]:
    """A point that is not in a machine has no figures for it, but a test point has f."""
    rows = np.arange(len(scene.points)) if sample is None else sample
    for pair, f in zip(fit.model.pair_machines, in_own_units(fit, fit.values), strict=True):
        suffix = "" if fit.single else f": {versus(scene, fit, pair)}"
        if stage:
            suffix += f" ({stage})"
        elif pair.machine.certificate.status == "unfinished":
            suffix += " (unfinished fit)"
        if sample is not None:
            suffix += " (of a sample)"
        # A regression has no class to say which way a point pulls, so α does.
        alpha = pair.machine.beta if fit.family == "regression" else np.abs(pair.machine.beta)
        for name, values in zip(FIGURES, (alpha, fit.slack_in(pair), f[pair.rows]), strict=True):
            column = np.full(len(scene.points), "", dtype=object)
            column[rows[pair.rows]] = (values + 0.0).tolist()
            if name == "f":
                column[rows[fit.is_test]] = f[fit.is_test].tolist()
            yield name + suffix, column.tolist()
