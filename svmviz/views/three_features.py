"""Real data with a third column, and the plane that separates it."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmviz.data.presets import PRESETS
from svmviz.explain.numbers import count, percent
from svmviz.explain.status import Status, trouble_status
from svmviz.geometry.lift import Lift, Morph, lift
from svmviz.geometry.marks import roles_of
from svmviz.lessons.course import controls_of
from svmviz.scene.commands import preset_points
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import fit_points
from svmviz.scene.scene import Scene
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
    thirds = defaultdict(list)
    for point, third in zip(
        preset_points(scene.source), dataset.X[:, column].tolist(), strict=True
    ):
        thirds[point].append(third)
    # A point that the user added or moved has no third measurement.
    training = fit.model.rows.tolist()
    found = {row: thirds[scene.points[row]].pop(0) for row in training if thirds[scene.points[row]]}
    rows, heights = np.array(list(found), np.int64), np.array(list(found.values()))
    if scene.scaling and len(rows):
        heights = (heights - heights.mean()) / (heights.std() or 1)
    part = scene.only(rows)
    X = np.column_stack([part.X, heights])
    solid = yield from fit_points(part, X, replace(fit.recipe, kernel=LINEAR_KERNEL))
    facts: dict[str, Any] = {"third_column": column, "third_name": dataset.feature_names[column]}
    if not isinstance(solid, Fit):
        return Solid(trouble_status(solid, controls_of(part, has_own_kernel=True)), facts)
    machine = solid.model.machine
    plane = machine.f.centres[0], machine.f.intercept
    picture = lift(lambda points: points, ["x₁", "x₂", "x₃"], plane, X, X[:0], None)
    flat = picture.points.end.copy()
    flat[2] = picture.box.end[2].mean()
    picture = replace(
        picture, points=Morph(flat, picture.points.end), box=Morph(picture.box.end, picture.box.end)
    )
    n_wrong = int(solid.is_wrong.sum())
    sentence = (
        f"With {facts['third_name']} as x₃, a linear SVM is a plane, which gets "
        f"{percent(len(rows) - n_wrong, len(rows))} right. The flat plot keeps its own fit."
    )
    sentence += f" Left out for having no x₃: {count(len(training) - len(rows), 'point')}." * (
        len(rows) < len(training)
    )
    if solid.model.why_unfinished:
        sentence = "This plane's fit is unfinished, so it may be off. Lower C, or standardise."
    facts["solid_wrong"] = n_wrong
    return Solid(Status(sentence), facts, picture, rows.astype(np.uint16), roles_of(solid))
