"""The points and their figures as CSV."""

import csv
import io

import numpy as np

from svmviz.data.numerals import is_number
from svmviz.explain.readouts import in_own_units, versus
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble
from svmviz.scene.scene import Scene


def points_csv(scene: Scene, fit: Fit | Trouble) -> str:
    """α, ξ and f for each machine; a point that is not in it has none, but a test point has f."""
    dimensions = 2 if scene.family == "regression" else scene.settings.dimensions
    names = [name or f"x{k + 1}" for k, name in enumerate(scene.axes[:dimensions])]
    header = [*names, "class"]
    columns: list[list[object]] = [*scene.coordinates.T[:dimensions].tolist()]
    columns.append([_as_text(scene.classes[label]) for label in scene.labels])
    if scene.split.rows:
        header.append("part")
        columns.append(np.where(scene.is_held, "test", "training").tolist())
    if isinstance(fit, Fit):
        for pair, f in zip(fit.model.pair_machines, in_own_units(fit, fit.values), strict=True):
            suffix = "" if fit.single else f": {versus(scene, fit, pair)}"
            suffix += " (unfinished fit)" * (pair.machine.certificate.status == "unfinished")
            figures = np.abs(pair.machine.beta), fit.slack_in(pair), f[pair.rows]
            for name, values in zip(("alpha", "xi", "f"), figures, strict=True):
                column = np.full(len(scene.points), "", dtype=object)
                column[pair.rows] = values.tolist()
                if name == "f":
                    column[fit.is_test] = f[fit.is_test].tolist()
                header.append(name + suffix)
                columns.append(column.tolist())
    # Without the mark, Excel takes UTF-8 for Windows-1252.
    text = io.StringIO("\ufeff")
    text.seek(1)
    csv.writer(text).writerows([map(_as_text, header), *zip(*columns, strict=True)])
    return text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe stops it."""
    is_formula = name.lstrip()[:1] in tuple("=+-@") or name[:1] in tuple("\t\r")
    # One that expects semicolons or tabs would start a new cell at them.
    for mark in ";\t":
        name = mark.join([name.split(mark)[0], *map(_as_text, name.split(mark)[1:])])
    return f"'{name}" if is_formula and not is_number(name) else name
