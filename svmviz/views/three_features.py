"""Real data with a third column, and the plane that separates it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.data.presets import PRESETS
from svmviz.explain.numbers import count, percent
from svmviz.explain.status import Status, trouble_status
from svmviz.geometry.levelling import FeatureSpace
from svmviz.geometry.lift import Inputs, Lift, lift, plot_units
from svmviz.geometry.marks import roles_of
from svmviz.geometry.sheet import Ellipse
from svmviz.lessons.course import controls_of
from svmviz.scene.commands import preset_points
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import fit_points
from svmviz.scene.scene import Point, Scene
from svmviz.solver.features import LINEAR_KERNEL
from svmviz.solver.solve import Resumable


class Solid(NamedTuple):
    status: Status
    facts: dict[str, Any]
    lift: Lift | None = None
    # Of the Scene, for the points that are in it.
    rows: NDArray[np.uint16] | None = None
    roles: NDArray[np.uint8] | None = None


def three_features(scene: Scene, fit: Fit) -> Resumable[Solid]:
    dataset = PRESETS[scene.source.preset].dataset(0, 0, 0)
    unused = [k for k in range(dataset.X.shape[1]) if k not in scene.source.columns]
    column = scene.settings.third_column if scene.settings.third_column in unused else unused[0]
    training, originals = fit.model.rows.tolist(), preset_points(scene.source)
    found = _origins(scene.points, originals)
    rows = np.array([row for row in training if row in found], np.int64)
    heights = dataset.X[[found[row] for row in rows.tolist()], column]
    if scene.scaling and len(rows):
        heights = (heights - heights.mean()) / (heights.std() or 1)
    part = scene.only(rows)
    X = np.column_stack([part.X, heights])
    solid = yield from fit_points(part, X, replace(fit.recipe, kernel=LINEAR_KERNEL))
    facts: dict[str, Any] = {"third_column": column, "third_name": dataset.feature_names[column]}
    if not isinstance(solid, Fit):
        return Solid(trouble_status(solid, controls_of(part, has_own_kernel=True)), facts)
    machine = solid.model.machine
    space = FeatureSpace(["x₁", "x₂", "x₃"], machine.f.centres[0], machine.f.intercept)
    inputs = Inputs(part.X, Ellipse.around(part.X), [], plot_units(scene), None)
    # Only the points are lifted, since no other place has an x₃.
    picture = lift(lambda _: X, space, inputs, scene.camera)
    n_wrong = int(solid.is_wrong.sum())
    sentence = (
        f"With {facts['third_name']} as x₃, a linear SVM is a plane, which gets "
        f"{percent(len(rows) - n_wrong, len(rows))} right. The flat plot keeps its own fit."
    )
    n_edited = sum(scene.points[row] != originals[found[row]] for row in rows.tolist())
    if n_edited:
        sentence += f" Edited, with x₃ as it was: {count(n_edited, 'point')}."
    if len(rows) < len(training):
        sentence += f" Left out for having no x₃: {count(len(training) - len(rows), 'point')}."
    if solid.model.why_unfinished:
        sentence = "This plane's fit is unfinished, so it may be off. Lower C, or standardise."
    facts["solid_wrong"] = n_wrong
    return Solid(Status(sentence), facts, picture, rows.astype(np.uint16), roles_of(solid))


def _origins(points: Sequence[Point], originals: Sequence[Point]) -> dict[int, int]:
    """For each point that is one of the originals, which. A point that was added is none."""
    unclaimed = defaultdict(list)
    for row, point in enumerate(originals):
        unclaimed[point].append(row)
    # If the count is the same, a point that stands in the row of a missing one has been edited.
    if len(points) == len(originals):
        changed = [row for row, point in enumerate(points) if point != originals[row]]
        if not {points[row] for row in changed} & {originals[row] for row in changed}:
            return {row: row for row in range(len(points))}
    return {row: unclaimed[point].pop(0) for row, point in enumerate(points) if unclaimed[point]}
