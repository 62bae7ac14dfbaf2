"""The part of the plane that a plot shows."""

from typing import Annotated

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from svmviz.solver.compiled import Floats

Drawn = NDArray[np.float32]
# A table, which the browser gets as a list of its rows. It gets other arrays flat.
Rows = Annotated[Floats, "rows"]


class Window(Struct, frozen=True, array_like=True):
    left: float
    right: float
    bottom: float
    top: float

    def __post_init__(self) -> None:
        if not (-1e45 < self.left < self.right < 1e45 and -1e45 < self.bottom < self.top < 1e45):
            raise ValueError("the window is empty or endless")

    def axes(self, columns: int, rows: int) -> tuple[Floats, Floats]:
        """Grid lines that run a little past each edge, so that outlines close out of sight."""
        across, up = (np.linspace(-0.02, 1.02, count) for count in (columns, rows))
        return (
            self.left + across * (self.right - self.left),
            self.bottom + up * (self.top - self.bottom),
        )

    def fractions(self, coordinates: Floats) -> Drawn:
        """Positions with the window as the unit square, where float32 is precise enough."""
        size = (self.right - self.left, self.top - self.bottom)
        fractions = (coordinates - (self.left, self.bottom)) / size
        return fractions.clip(-1e6, 1e6).astype(np.float32)

    @property
    def corners(self) -> Floats:
        """Anticlockwise."""
        left, right, bottom, top = self.left, self.right, self.bottom, self.top
        return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])


def clipped(polygon: Floats, normal: Floats, offset: float) -> Floats:
    """The part of a convex polygon where normal·x + offset ≥ 0."""
    heights, kept = polygon @ normal + offset, []
    for k in range(len(polygon)):
        before, here = heights[k - 1], heights[k]
        if (before >= 0) != (here >= 0):
            kept.append(polygon[k - 1] + (polygon[k] - polygon[k - 1]) * before / (before - here))
        if here >= 0:
            kept.append(polygon[k])
    return np.array(kept).reshape(-1, 2)
