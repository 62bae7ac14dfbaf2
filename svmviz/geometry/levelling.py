"""Turning a space of two or three dimensions so that a plane in it lies level.

What comes out is in the figure's own axes: across, away from the viewer, and up. A space of two
dimensions stands upright, with no depth.
"""

from dataclasses import dataclass

import numpy as np

from svmviz.geometry.sheet import bounds
from svmviz.solver.compiled import Floats

# An axis whose range is more than this many times the shortest is squeezed.
_LONGEST = 2
# The side of +1 is on top, unless the cosine between w and the space's own "up" is below this.
_UPSIDE_DOWN = -0.25
_ITERATIONS = 4
# So that the second axis does not point straight away from the viewer.
_TWIST = np.radians(20)


@dataclass(frozen=True)
class FeatureSpace:
    """A space in which f = w·φ + b."""

    axes: list[str]
    w: Floats
    b: float
    # The way in which the sheet opens, so that a bowl is not shown as a dome.
    up: Floats | None = None
    # The length along each axis that is drawn as 1. None squeezes only the very long axes.
    units: Floats | None = None
    # A graph keeps its own axes. Any other space is turned until its points spread across.
    is_graph: bool = False


@dataclass(frozen=True)
class Levelling:
    """φ → (φ − centre) / units, and then a rotation. The plane ends at height 0."""

    centre: Floats
    units: Floats
    rotation: Floats
    # The height at which f = +1: negative if that side is below, and 0 if there is no plane.
    edge: float

    def upright(self, lifted: Floats) -> Floats:
        return standing((lifted - self.centre) / self.units)

    def __call__(self, lifted: Floats) -> Floats:
        return self.upright(lifted) @ self.rotation.T

    def direction(self, vector: Floats) -> Floats:
        return standing(vector / self.units) @ self.rotation.T

    def undo(self, place: Floats) -> Floats:
        upright = place @ self.rotation
        return self.centre + self.units * (upright if len(self.units) == 3 else upright[::2])


def standing(places: Floats) -> Floats:
    """Places of two coordinates as places of three, with no depth."""
    return places if places.shape[-1] == 3 else np.insert(places, 1, 0, axis=-1)


def levelling(space: FeatureSpace, lifted: Floats) -> Levelling:
    box = bounds(lifted)
    centre, spans = box.mean(axis=0), box[1] - box[0]
    ratios = spans / spans.min()
    # The longer an axis, the nearer to the shortest it is drawn, with no jump as points move.
    drawn = np.minimum(ratios, np.maximum(1, _LONGEST**2 / ratios))
    units = ratios / drawn if space.units is None else space.units
    if not space.is_graph and np.abs(space.w) @ spans < 1e-9:
        return Levelling(centre, units, np.eye(3), 0.0)
    slope = float(np.linalg.norm(space.w * units))
    normal = space.w * units / slope
    foot = centre - normal * units * (space.w @ centre + space.b) / slope
    is_flipped = space.up is not None and normal @ _unit(space.up) < _UPSIDE_DOWN
    sign = -1 if is_flipped else 1
    up = standing(sign * normal)
    if len(normal) == 2:
        across = np.cross([0, 1, 0], up)
    else:
        spokes = (lifted - lifted.mean(axis=0)) / units
        across = np.eye(3)[0] if space.is_graph else _widest(spokes, up)
        across = np.cos(_TWIST) * across - np.sin(_TWIST) * np.cross(up, across)
    return Levelling(foot, units, np.array([across, np.cross(up, across), up]), sign / slope)


def _widest(spokes: Floats, up: Floats) -> Floats:
    """A level direction along which the points spread.

    A few power iterations find a long cloud's length, but leave a round one as it lies, where
    the exact principal direction would swing about with each edit.
    """
    level = np.eye(3) - np.outer(up, up)
    scatter = spokes.T @ spokes
    scatter = level @ (scatter / (np.trace(scatter) or 1) + 1e-6 * np.eye(3)) @ level
    # Nearly the first axis, but not exactly: that may be the vertical.
    across = np.array([1, 0.1 * np.sqrt(2), 0.01 * np.pi])
    for _ in range(_ITERATIONS):
        across = _unit(scatter @ across)
    return across


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)
