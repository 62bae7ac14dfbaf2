"""A model as shapes: regions, margin edges and, in 1D, the graph of f."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmviz.geometry.field import is_separable, on_grid
from svmviz.geometry.outlines import outlines
from svmviz.geometry.window import Drawn, Window
from svmviz.models.duals import Family
from svmviz.models.ensembles import Ensemble, OneVsAll
from svmviz.models.machine import Function, Machine
from svmviz.scene.fit import Fit
from svmviz.scene.scene import Space
from svmviz.solver.compiled import Floats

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
    """Rows of (fraction of the window's width, height). With no label, it is the one machine's."""

    label: int | None
    points: Drawn


@dataclass(frozen=True)
class Picture:
    """A regression is drawn as two classes: below its curve, and above it."""

    window: Window
    family: Family
    regions: list[Region]
    curves: list[Curve]
    # The value of f that a height of 1 in `curves` stands for.
    unit: float = 1.0
    # What the heights in `curves` are, as the title of their axis.
    curve_title: str = "f(x)"
    # The ring around a regression's tube.
    tube: Drawn | None = None

    @property
    def boundaries(self) -> list[Drawn]:
        return [region.outline for region in self.regions if region.outline is not None]


def draw(fit: Fit, window: Window, detail: float = 1) -> Picture:
    model, space = fit.model, fit.space
    if fit.family == "regression":
        return _tube(model.machine, space, window, detail)
    if fit.family == "novelty":
        rings, xs, values = trace(model, space, window, lambda values: values, detail)
        region = Region(0, rings[0], rings[0][:0])
        size = max(float(values.max()) / 4, float(-values.min()) / 20)
        unit = 10 ** math.ceil(math.log10(size)) if 0 < size < math.inf else 1.0
        unit /= next(step for step in (5, 2, 1) if unit / step >= size or step == 1)
        curves = [_curve(None, xs, values[0, 0] / unit, window)] if space.dimensions == 1 else []
        return Picture(window, fit.family, [region], curves, unit)

    rings, xs, values = trace(model, space, window, partial(_fields, model), detail)
    classes = fit.classes
    cores, areas = rings[: len(classes)], rings[len(classes) :]
    missing = [None] * (len(classes) - len(areas))
    regions = [Region(*parts) for parts in zip(classes, [*missing, *areas], cores, strict=True)]
    if space.dimensions == 2:
        return Picture(window, fit.family, regions, [])
    heights, title = values[:, 0], "f(x)"
    if not (fit.single or isinstance(model, OneVsAll)):
        # Here a class has a machine against each rival, and no f of its own.
        heights, title = model.leads(heights), "worst duel"
    labels = [None] if fit.single else classes
    curves = [_curve(label, xs, row, window) for label, row in zip(labels, heights, strict=True)]
    return Picture(window, fit.family, regions, curves, curve_title=title)


def trace(
    model: Ensemble, space: Space, window: Window, fields: Callable[[Floats], Floats], detail: float
) -> tuple[list[Drawn], Floats, Floats]:
    """The rings around where each of `fields(values)` is positive; the grid's x; its values."""
    xs, ys = _grid(model, space, window, detail)
    if space.dimensions == 1:
        values = np.stack([model.values(space.along(0, xs)[:, None])] * len(ys), axis=1)
    else:
        across, up = space.along(0, xs), space.along(1, ys)
        values = np.array([on_grid(pair.machine.f, across, up) for pair in model.pair_machines])

    def exact(coordinates: Floats) -> Floats:
        return model.values(space.inward(coordinates))

    budget = int(_BUDGET * detail**4) // _terms(model)
    rings = outlines(xs, ys, values, fields, exact, budget)
    return [window.fractions(ring) for ring in rings], xs, values


def regression_curve(f: Function, space: Space, window: Window, detail: float = 1) -> Floats:
    """Rows of (x₁, x₂) along the graph of f."""
    xs, _ = _lines(f, f.centres, space, window, detail, 1)
    return np.column_stack([xs, space.heights(np.nan_to_num(f(space.along(0, xs)[:, None])))])


def _tube(machine: Machine, space: Space, window: Window, detail: float) -> Picture:
    curve = regression_curve(machine.f, space, window, detail)
    reach = machine.epsilon * space.scaling.scale[1]

    def raised(rise: float) -> Drawn:
        return window.fractions(curve + np.array([0, rise])).clip(-50, 50)

    def beyond(rise: float, far_side: float) -> Drawn:
        line = raised(rise)
        corners = [(line[-1, 0], far_side), (line[0, 0], far_side), line[0]]
        return np.vstack([line, corners], dtype=np.float32)

    regions = [Region(0, None, beyond(-reach, -50)), Region(1, beyond(0, 50), beyond(reach, 50))]
    tube = np.vstack([raised(-reach), raised(reach)[::-1]])
    return Picture(window, "regression", regions, [], tube=tube)


def _curve(label: int | None, xs: Floats, heights: Floats, window: Window) -> Curve:
    places = window.fractions(np.column_stack([xs, xs]))[:, 0]
    points = np.column_stack([places, np.nan_to_num(heights).clip(-1e4, 1e4)])
    return Curve(label, points.astype(np.float32))


def _fields(model: Ensemble, values: Floats) -> Floats:
    """Functions that are positive in each class's core, then in each class's region."""
    cores = model.leads(values) - 1
    if model.n_classes == 2:
        # Where f is exactly 0, the second class is predicted.
        return np.concatenate([cores, np.where(values == 0, 1e-300, values)])
    winners = model.winners(values)
    return np.array([*cores, *(np.where(winners == k, 1.0, -1.0) for k in range(model.n_classes))])


def _terms(model: Ensemble) -> int:
    return sum(len(pair.machine.f.centres) + 8 for pair in model.pair_machines)


def _grid(model: Ensemble, space: Space, window: Window, detail: float) -> tuple[Floats, Floats]:
    centres = np.vstack([pair.machine.f.centres for pair in model.pair_machines])
    return _lines(model.machines[0].f, centres, space, window, detail, _terms(model))


def _lines(
    f: Function, centres: Floats, space: Space, window: Window, detail: float, terms: int
) -> tuple[Floats, Floats]:
    size = int(_GRID * detail)
    if not is_separable(f):
        size = min(size, max(40, math.isqrt(_BUDGET // terms)))
    shape = (int(_LINE_GRID * detail), 3) if space.dimensions == 1 else (size, size)
    lines = list(window.axes(*shape))

    kernel = f.feature_map.kernel
    measure = kernel.family.measure
    for axis, line in enumerate(lines[: space.dimensions] if measure.is_distance else []):
        # A narrow kernel makes islands that could slip between grid lines. Aim lines at them.
        cell = (line[1] - line[0]) / space.scaling.scale[axis]
        if kernel.gamma * cell**measure.power > 0.1:
            finest = int(_FINEST_GRID * detail) * (3 - space.dimensions) ** 3
            aimed = np.union1d(line, space.outward(centres)[:, axis].clip(line[0], line[-1]))
            lines[axis] = aimed if len(aimed) <= finest else np.linspace(line[0], line[-1], finest)
    return lines[0], lines[1]
