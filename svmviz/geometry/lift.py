"""Points, sheet and boundary carried into a space of two or three dimensions, with its planes."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmviz.geometry.window import Rows
from svmviz.solver.compiled import Floats

_SHEET_LINES, _SHEET_STEPS, _CURVE_STEPS = 17, 49, 200
# Past this ratio of ranges, true scale would flatten the picture.
_FLATTEST = 4


@dataclass(frozen=True)
class Morph:
    """The same vertices before and after, a row to each axis. NaN breaks a line."""

    start: Rows
    end: Rows


@dataclass(frozen=True)
class Lift:
    axes: list[str]
    points: Morph
    sheet: Morph | None
    # Set if the sheet is a solid square grid with this many vertices to a side.
    sheet_side: int | None
    boundary: Morph
    # The low and high corners of the space shown.
    box: Morph
    is_to_scale: bool
    # Where f is −1, 0 and +1, as polygons (or segments) inside the box.
    planes: list[Rows]


def bounds(X: Floats, padding: float) -> Floats:
    low, high = X.min(axis=0), X.max(axis=0)
    spans = np.maximum(high - low, 1e-9 * np.abs(high))
    spans[spans <= 1e-9 * spans.max()] = spans.max() / 2 or 1.0
    return (low + high) / 2 + np.outer([-1, 1], (0.5 + padding) * spans)


def square_grid(box: Floats) -> Floats:
    across, up = np.linspace(box[0], box[1], _SHEET_STEPS).T
    return np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)


def wireframe(box: Floats) -> Floats:
    """The input space as lines, with rows of NaN between them."""
    if box.shape[1] == 1:
        return np.linspace(box[0], box[1], _CURVE_STEPS)
    grid = square_grid(box).reshape(_SHEET_STEPS, _SHEET_STEPS, 2)
    every = (_SHEET_STEPS - 1) // (_SHEET_LINES - 1)
    lines = np.concatenate([grid[::every], grid.transpose(1, 0, 2)[::every]])
    return np.pad(lines, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2)


def near(line: Floats, X: Floats) -> Floats:
    """The line, broken wherever it strays from the points."""
    size = np.ptp(bounds(X, 0), axis=0)
    reach = max(0.14, 1.2 * len(X) ** (-1 / X.shape[1]))
    sample = X[:: max(1, len(X) // 400)]
    distances = np.linalg.norm((line[:, None] - sample) / size, axis=2).min(axis=1)
    return np.where(distances[:, None] <= reach, line, np.nan)


def lift(
    carry: Callable[[Floats], Floats],
    axes: list[str],
    plane: tuple[Floats, float],
    X: Floats,
    boundary: Floats,
    sheet: Floats | None,
    *,
    is_to_scale: bool | None = None,
    is_solid: bool = False,
) -> Lift:
    """`carry` takes inputs to the new space, where f = w·φ + b for `plane` = (w, b)."""
    w, b = plane
    start_box = bounds(X, 0.06)
    lifted = carry(X)
    reached = [lifted]
    if is_solid and sheet is not None:
        # The surface may run far above the points; show some of that, but not all.
        most = 1.5 * np.abs(lifted[:, -1]).max() + 1
        reached.append(
            carry(sheet).clip([-np.inf] * (len(w) - 1) + [-most], [np.inf] * (len(w) - 1) + [most])
        )
    if not w[:-1].any() and w[-1]:
        # Level planes stay in sight even if no point reaches them.
        for level in (-1, 1):
            reached.append(np.append(lifted[0, :-1], (level - b) / w[-1])[None])
    box = bounds(np.vstack(reached), 0.02 if is_solid else 0.1)
    spans = box[1] - box[0]
    if is_to_scale is None:
        is_to_scale = bool(spans.max() < _FLATTEST * spans.min())
    if is_to_scale:
        box = box.mean(axis=0) + np.outer([-0.5, 0.5], np.maximum(spans, 0.35 * spans.max()))

    def flat(inputs: Floats) -> Floats:
        return np.pad(inputs, ((0, 0), (0, len(w) - inputs.shape[1])))

    def morph(inputs: Floats, is_clipped: bool = True) -> Morph:
        is_gap = np.isnan(inputs[:, 0])
        end = carry(np.where(is_gap[:, None], X[0], inputs))
        if is_clipped:
            is_gap |= ((end < box[0]) | (end > box[1])).any(axis=1)
        start, end = (
            np.where(is_gap[:, None], np.nan, side).T.copy() for side in (flat(inputs), end)
        )
        return Morph(start, end)

    first_box = flat(start_box)
    first_box[:, X.shape[1] :] = np.array([[-0.25], [0.25]]) * np.ptp(start_box, axis=0).max()
    return Lift(
        axes,
        morph(X, is_clipped=False),
        None if sheet is None else morph(sheet, is_clipped=not is_solid),
        _SHEET_STEPS if is_solid and X.shape[1] == 2 else None,
        morph(boundary),
        Morph(first_box.T.copy(), box.T.copy()),
        is_to_scale,
        [section(box, w, b - level).T.copy() for level in (-1, 0, 1)],
    )


def section(box: Floats, w: Floats, b: float) -> Floats:
    """The corners, in order, of the part of w·φ + b = 0 that lies in the box."""
    corners = np.array(list(itertools.product(*box.T)))
    values = corners @ w + b
    cuts = [
        corners[p] + (corners[q] - corners[p]) * values[p] / (values[p] - values[q])
        for p, q in itertools.combinations(range(len(corners)), 2)
        if (p ^ q).bit_count() == 1 and (values[p] > 0) != (values[q] > 0)
    ]
    if len(cuts) < 3:
        return np.array(cuts).reshape(-1, len(w))
    spokes = (cuts - np.mean(cuts, axis=0)) / (box[1] - box[0])
    first, second = np.linalg.svd(spokes).Vh[:2]
    return np.array(cuts)[np.argsort(np.arctan2(spokes @ first, spokes @ second))]
