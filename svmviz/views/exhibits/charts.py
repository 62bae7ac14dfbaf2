"""Building charts and small plots."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmviz.data.sampling import stratified_sample
from svmviz.explain.blocks import Chart, Scale
from svmviz.geometry.picture import draw
from svmviz.geometry.strokes import Stroke
from svmviz.geometry.window import Window
from svmviz.scene.fit import Fit
from svmviz.scene.scene import Scene
from svmviz.solver.compiled import Flags, Floats

_THUMBNAIL_SHAPE, _THUMBNAIL_POINTS = 4 / 3, 150
THUMBNAIL_DETAIL = 0.5
_WHOLE = np.array([(-1, -1), (2, -1), (2, 2), (-1, 2), (-1, -1), (np.nan, np.nan)], np.float32)


def scale_for(title: str, values: ArrayLike, is_log: bool = False) -> Scale:
    """With a little room around the values."""
    found = np.log10(np.asarray(values, np.float64)) if is_log else np.asarray(values, np.float64)
    found = found[np.isfinite(found)]
    low, high = (float(found.min()), float(found.max())) if len(found) else (0.0, 1.0)
    is_level = high - low <= 1e-6 * abs(high)
    room = (0.01 * abs(high) if is_level else 0.05 * (high - low)) or 0.5
    if is_log:
        room = max(room, (1 - (high - low)) / 2)
    return Scale(title, low - room, high + room, is_log)


class Sketch:
    """A chart in the making."""

    def __init__(self, title: str, x: Scale, y: Scale) -> None:
        self.chart = Chart(title, x, y, [])

    def add(self, kind: Any, xs: ArrayLike, ys: ArrayLike, **look: Any) -> "Sketch":
        scales = self.chart.x, self.chart.y
        shares = [
            ((np.log10(values) if scale.is_log else np.asarray(values)) - scale.low)
            / (scale.high - scale.low)
            for values, scale in zip((xs, ys), scales, strict=True)
        ]
        points = np.column_stack(shares).clip(-1e3, 1e3).astype(np.float32)
        points[np.isnan(points).any(axis=1)] = math.nan
        self.chart.strokes.append(Stroke(kind, points, **look))
        return self


def small_window(scene: Scene) -> Window:
    (x, y), (across, up), aspect = scene.view.centre, scene.view.reach, scene.view.aspect
    if scene.space.dimensions == 1:
        return Window(x - across, x + across, -1, 1)
    across = max(across, _THUMBNAIL_SHAPE * up / aspect)
    up = across * aspect / _THUMBNAIL_SHAPE
    return Window(x - across, x + across, y - up, y + up)


def small_points(scene: Scene, window: Window, is_in: Flags | None = None) -> list[Stroke]:
    """Up to a sample of the points, with those that are not in faint."""
    rows = stratified_sample(scene.labels, _THUMBNAIL_POINTS)
    coordinates: Floats = scene.coordinates[rows] * (1, scene.space.dimensions - 1)
    places, labels = window.fractions(coordinates), scene.labels[rows]
    is_strong = np.ones(len(rows), np.bool_) if is_in is None else is_in[rows]
    size = 3.0 if len(rows) > 20 else 5.0
    return [
        Stroke("dots", places[chosen], int(label), size, 1.0 if strong else 0.2)
        for strong in (False, True)
        for label in np.unique(labels)
        if (chosen := (labels == label) & (is_strong == strong)).any()
    ]


def small_regions(fit: Fit, window: Window) -> list[Stroke]:
    picture = draw(fit, window, THUMBNAIL_DETAIL)
    areas = [
        Stroke(
            "area",
            np.vstack([_WHOLE, *picture.boundaries]) if region.outline is None else region.outline,
            region.label,
            alpha=0.18,
        )
        for region in picture.regions
    ]
    return areas + [Stroke("line", outline, size=1.5) for outline in picture.boundaries]
