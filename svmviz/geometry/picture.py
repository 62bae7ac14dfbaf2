"""A model as shapes: regions, margin edges and, in 1D, the graph of f."""

import math
from dataclasses import dataclass

import numpy as np

from svmviz.geometry.field import is_separable, on_grid
from svmviz.geometry.outlines import outlines
from svmviz.geometry.window import Drawn, Window
from svmviz.models.one_vs_one import OneVsOne
from svmviz.scene.scene import Space
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import RBF

# Kernel values that one picture may spend on a grid, and again on refining its vertices.
_BUDGET = 30_000_000
_GRID, _FINEST_GRID, _LINE_GRID = 128, 480, 600


@dataclass(frozen=True)
class Region:
    """Where a class wins, and its core: the part beyond the margin's edge. Filled even-odd.

    With two classes the first has no outline: it has all that the second does not.
    """

    label: int
    outline: Drawn | None
    core: Drawn


@dataclass(frozen=True)
class Curve:
    """Rows of (fraction of the window's width, f). With no label, it is the one machine's."""

    label: int | None
    points: Drawn


@dataclass(frozen=True)
class Picture:
    window: Window
    regions: list[Region]
    curves: list[Curve]

    @property
    def boundaries(self) -> list[Drawn]:
        return [region.outline for region in self.regions if region.outline is not None]


def draw(
    model: OneVsOne, classes: tuple[int, ...], space: Space, window: Window, detail: float = 1
) -> Picture:
    xs, ys = _grid(model, space, window, detail)
    if space.dimensions == 1:
        line = model.values(space.along(0, xs)[:, None])
        values = np.stack([line] * len(ys), axis=1)
    else:
        across, up = space.along(0, xs), space.along(1, ys)
        values = np.array([on_grid(duel.machine.f, across, up) for duel in model.duels])

    def exact(coordinates: Floats) -> Floats:
        return _fields(model, model.values(space.inward(coordinates)))

    budget = int(_BUDGET * detail**4) // _terms(model)
    rings = [window.fractions(r) for r in outlines(xs, ys, _fields(model, values), exact, budget)]
    cores, areas = rings[: len(classes)], rings[len(classes) :]
    missing = [None] * (len(classes) - len(areas))
    regions = [Region(*parts) for parts in zip(classes, [*missing, *areas], cores, strict=True)]

    curves = []
    if space.dimensions == 1:
        shown = (
            [(None, line[0])] if len(classes) == 2 else zip(classes, model.leads(line), strict=True)
        )
        places = window.fractions(np.column_stack([xs, xs]))[:, 0]
        for label, heights in shown:
            points = np.column_stack([places, np.nan_to_num(heights).clip(-1e4, 1e4)])
            curves.append(Curve(label, points.astype(np.float32)))
    return Picture(window, regions, curves)


def _fields(model: OneVsOne, values: Floats) -> Floats:
    """Functions that are positive in each class's core, then in each class's region."""
    cores = model.leads(values) - 1
    if model.n_classes == 2:
        return np.concatenate([cores, values])
    winners = model.winners(values)
    return np.array([*cores, *(np.where(winners == k, 1.0, -1.0) for k in range(model.n_classes))])


def _terms(model: OneVsOne) -> int:
    return sum(len(duel.machine.f.centres) + 8 for duel in model.duels)


def _grid(model: OneVsOne, space: Space, window: Window, detail: float) -> tuple[Floats, Floats]:
    f = model.duels[0].machine.f
    size = int(_GRID * detail)
    if space.dimensions == 1:
        lines = list(window.axes(int(_LINE_GRID * detail), 3))
    elif is_separable(f):
        lines = list(window.axes(size, size))
    else:
        size = min(size, max(40, math.isqrt(_BUDGET // _terms(model))))
        lines = list(window.axes(size, size))

    kernel = f.feature_map.kernel
    if kernel.kind == RBF:
        # A narrow kernel makes islands that could slip between grid lines. Aim lines at them.
        centres = space.outward(np.vstack([duel.machine.f.centres for duel in model.duels]))
        for axis, line in enumerate(lines[: space.dimensions]):
            cell = (line[1] - line[0]) / space.scaling.scale[axis]
            if kernel.gamma * cell**2 > 0.1:
                finest = int(_FINEST_GRID * detail) * (3 - space.dimensions) ** 3
                aimed = np.union1d(line, centres[:, axis].clip(line[0], line[-1]))
                is_few = len(aimed) <= finest
                lines[axis] = aimed if is_few else np.linspace(line[0], line[-1], finest)
    return lines[0], lines[1]
