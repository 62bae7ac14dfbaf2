"""The closed curves around the places where a function is positive."""

from collections.abc import Callable
from typing import cast

import numpy as np
from contourpy import LineType, contour_generator

from svmviz.solver.compiled import Floats

_MOST_HALVINGS = 3


def outlines(
    xs: Floats, ys: Floats, fields: Floats, exact: Callable[[Floats], Floats], budget: int
) -> list[Floats]:
    """For each field, its rings as rows of (x, y), with a row of NaN between two rings.

    `fields` has shape (n_fields, len(ys), len(xs)), and `exact` gives the same functions at
    any points. The grid only brackets each vertex. Up to `budget` exact evaluations then
    narrow the brackets, so that a steep or jumping function is drawn where it truly changes.
    """
    rings = [_rings(field > 0) for field in fields]
    owner = np.repeat(np.arange(len(rings)), [len(ring) for ring in rings])
    vertices = np.concatenate(rings)
    is_vertex = ~np.isnan(vertices[:, 0])
    owner, last = owner[is_vertex], (len(xs) - 1, len(ys) - 1)

    def bracket_end(rounded: Floats) -> tuple[Floats, Floats]:
        column, row = (rounded.astype(np.int64) - 1).clip(0, last).T
        return np.column_stack([xs[column], ys[row]]), fields[owner, row, column]

    near, near_value = bracket_end(np.floor(vertices[is_vertex]))
    far, far_value = bracket_end(np.ceil(vertices[is_vertex]))
    for _ in range(min(_MOST_HALVINGS, budget // len(owner)) if len(owner) else 0):
        middle = (near + far) / 2
        value = exact(middle)[owner, np.arange(len(owner))]
        is_near = (value > 0) == (near_value > 0)
        near, far = np.where(is_near[:, None], (middle, far), (near, middle))
        near_value, far_value = np.where(is_near, (value, far_value), (near_value, value))
    with np.errstate(invalid="ignore", divide="ignore"):
        share = np.nan_to_num(near_value / (near_value - far_value), nan=0.5).clip(0, 1)
    vertices[is_vertex] = near + share[:, None] * (far - near)
    return np.split(vertices, np.cumsum([len(ring) for ring in rings[:-1]]))


def _rings(inside: np.ndarray) -> Floats:
    """Vertices halfway between grid nodes, counted from a border of zeros that closes all rings."""
    padded = np.zeros((inside.shape[0] + 2, inside.shape[1] + 2))
    padded[1:-1, 1:-1] = inside
    if not inside.any():
        return np.empty((0, 2))
    lines = contour_generator(z=padded, line_type=LineType.ChunkCombinedNan).lines(0.5)
    return cast(Floats, lines[0][0])
