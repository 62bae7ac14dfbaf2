"""The input plane around the points, as a mesh that can be cut along a level of any function."""

from dataclasses import dataclass

import numpy as np

from svmviz.solver.compiled import Flags, Floats, Indices

_ROUNDS = 30
# The least width of the ellipse, against the points' own ranges.
_THINNEST = 0.15


def bounds(X: Floats) -> Floats:
    """The low and high corners of a box round the points. No side has length 0."""
    low, high = X.min(axis=0), X.max(axis=0)
    spans = np.maximum(high - low, 1e-9 * np.abs(high))
    spans[spans <= 1e-9 * spans.max()] = spans.max() / 2 or 1.0
    return (low + high) / 2 + np.outer([-0.5, 0.5], spans)


@dataclass(frozen=True)
class Ellipse:
    """The image of the unit disc under u → centre + u·shape. On a line, it is an interval."""

    centre: Floats
    shape: Floats

    @classmethod
    def around(cls, X: Floats, enlargement: float = 1.05) -> "Ellipse":
        """Nearly the smallest that holds the points, by reweighting them towards the outermost."""
        box = bounds(X)
        middle, reach = box.mean(axis=0), (box[1] - box[0]) / 2
        scaled, weights = (X - middle) / reach, np.full(len(X), 1 / len(X))
        floor = _THINNEST**2 * np.eye(X.shape[1])
        for _ in range(_ROUNDS):
            centre = weights @ scaled
            spokes = scaled - centre
            shape = np.linalg.cholesky((spokes.T * weights) @ spokes + floor).T
            squares = np.square(spokes @ np.linalg.inv(shape)).sum(axis=1)
            weights *= 1 + squares
            weights /= weights.sum()
        radius = enlargement * max(1.0, np.sqrt(squares.max()))
        return cls(middle + centre * reach, radius * shape * reach)

    @property
    def box(self) -> Floats:
        return self.centre + np.outer([-1, 1], np.linalg.norm(self.shape, axis=0))

    def contains(self, places: Floats) -> Flags:
        return np.square((places - self.centre) @ np.linalg.inv(self.shape)).sum(axis=1) <= 1

    def grid(self, n_lines: int, n_steps: int) -> Floats:
        """Lines along each of the two axes, with NaN outside the ellipse."""
        levels, steps = np.linspace(0, 1, n_lines + 2)[1:-1], np.linspace(0, 1.01, n_steps)
        lines = np.stack(np.meshgrid(steps, levels), axis=-1).reshape(-1, 2)
        low, high = self.box
        places = low + np.vstack([lines, lines[:, ::-1]]) * (high - low)
        return np.where(self.contains(places)[:, None], places, np.nan)

    def mesh(self, n_rings: int, n_spokes: int) -> "Mesh":
        angles = np.linspace(0, 2 * np.pi, n_spokes, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        disc = (np.linspace(0, 1, n_rings + 1)[:, None, None] * circle).reshape(-1, 2)
        index = np.arange(len(disc)).reshape(-1, n_spokes)
        beside = np.roll(index, -1, axis=1)
        faces = np.stack([index[:-1], index[1:], beside[1:], beside[:-1]], axis=-1)
        return Mesh(self.centre + disc @ self.shape, faces.reshape(-1, 4))


@dataclass(frozen=True)
class Mesh:
    """Each face is four rows of `vertices`; a triangle repeats its last."""

    vertices: Floats
    faces: Indices

    def cut(self, column: int, level: float) -> "Mesh":
        """The same surface, with no face that crosses this level of a column of the vertices."""
        excess = self.vertices[:, column] - level
        is_crossed = (excess[self.faces] > 0).any(axis=1) & (excess[self.faces] < 0).any(axis=1)
        halves = self.faces[is_crossed][:, [[0, 1, 2], [0, 2, 3]]].reshape(-1, 3)
        halves = halves[halves[:, 1] != halves[:, 2]]
        is_above = excess[halves] > 0
        is_whole = is_above.all(axis=1) | ~is_above.any(axis=1)
        split, is_above = halves[~is_whole], is_above[~is_whole]
        # One corner of each triangle is alone on its side. Turn that one to the front.
        alone = (is_above == (is_above.sum(axis=1, keepdims=True) == 1)).argmax(axis=1)
        apex, left, right = np.take_along_axis(split, (alone[:, None] + [0, 1, 2]) % 3, axis=1).T
        edges = np.sort(np.column_stack([np.tile(apex, 2), np.concatenate([left, right])]))
        edges, places = np.unique(edges, axis=0, return_inverse=True)
        start, end = edges.T
        share = (excess[start] / (excess[start] - excess[end]))[:, None]
        added = self.vertices[start] + share * (self.vertices[end] - self.vertices[start])
        added[:, column] = level
        on_left, on_right = len(self.vertices) + places.reshape(2, -1)
        faces = [
            self.faces[~is_crossed],
            halves[is_whole][:, [0, 1, 2, 2]],
            np.column_stack([apex, on_left, on_right, on_right]),
            np.column_stack([on_left, left, right, on_right]),
        ]
        return Mesh(np.vstack([self.vertices, added]), np.vstack(faces))

    def means(self, column: int) -> Floats:
        """Each face's mean of a column of the vertices."""
        return self.vertices[self.faces, column].mean(axis=1)

    def only(self, is_kept: Flags) -> "Mesh":
        """These faces, and no vertex that they do not use."""
        used, faces = np.unique(self.faces[is_kept], return_inverse=True)
        return Mesh(self.vertices[used], faces.reshape(-1, 4))
