"""The closed curves around the places where a function is positive."""

from collections.abc import Callable
from typing import cast

import numpy as np
from contourpy import LineType, contour_generator

from svmviz.solver.compiled import Floats

_MOST_EXACT_HALVINGS = 3
# A vote jumps, so its place can only be bracketed: this leaves a fortieth of a pixel or so.
_HALVINGS_OF_A_JUMP = 8


def outlines(
    xs: Floats,
    ys: Floats,
    values: Floats,
    fields: Callable[[Floats], Floats],
    exact: Callable[[Floats], Floats],
    budget: int,
) -> list[Floats]:
    """For each of `fields(values)`, its rings as rows of (x, y), with a row of NaN between two.

    `values` has each machine's f on the grid, shape (n_machines, len(ys), len(xs)), and `exact`
    gives the same at any points. The grid only brackets each vertex. Up to `budget` exact
    evaluations then narrow the brackets, so that a steep function is drawn where it truly
    changes. Within what is left of a bracket, each f is taken as linear.
    """
    on_grid = fields(values)
    rings = [_rings(field > 0) for field in on_grid]
    owner = np.repeat(np.arange(len(rings)), [len(ring) for ring in rings])
    vertices = np.concatenate(rings)
    is_vertex = ~np.isnan(vertices[:, 0])
    owner, last = owner[is_vertex], (len(xs) - 1, len(ys) - 1)

    def bracket_end(rounded: Floats) -> Floats:
        """A column for each vertex: x, y, its own field, and then each f."""
        column, row = (rounded.astype(np.int64) - 1).clip(0, last).T
        return np.vstack([xs[column], ys[row], on_grid[owner, row, column], values[:, row, column]])

    near, far = (bracket_end(rounding(vertices[is_vertex])) for rounding in (np.floor, np.ceil))
    n_exact = min(_MOST_EXACT_HALVINGS, budget // len(owner)) if len(owner) else 0
    for halving in range(_HALVINGS_OF_A_JUMP if len(values) > 1 and len(owner) else n_exact):
        middle = (near + far) / 2
        if halving < n_exact:
            middle[3:] = exact(middle[:2].T)
        middle[2] = fields(middle[3:])[owner, np.arange(len(owner))]
        is_near = (middle[2] > 0) == (near[2] > 0)
        near, far = np.where(is_near, middle, near), np.where(is_near, far, middle)
    with np.errstate(invalid="ignore", divide="ignore"):
        share = np.nan_to_num(near[2] / (near[2] - far[2]), nan=0.5).clip(0, 1)
    vertices[is_vertex] = (near[:2] + share * (far[:2] - near[:2])).T
    return np.split(vertices, np.cumsum([len(ring) for ring in rings[:-1]]))


def _rings(inside: np.ndarray) -> Floats:
    """Vertices halfway between grid nodes, counted from a border of zeros that closes all rings."""
    padded = np.zeros((inside.shape[0] + 2, inside.shape[1] + 2))
    padded[1:-1, 1:-1] = inside
    if not inside.any():
        return np.empty((0, 2))
    lines = contour_generator(z=padded, line_type=LineType.ChunkCombinedNan).lines(0.5)
    return cast(Floats, lines[0][0])
