"""The lifted figure: points, sheet and boundary, in a space turned so that its plane is level."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmviz.geometry.levelling import FeatureSpace, Levelling, levelling
from svmviz.geometry.poses import Extent, Framing, Morph, Poses
from svmviz.geometry.sheet import Ellipse, Mesh, bounds
from svmviz.geometry.window import Drawn
from svmviz.scene.scene import Scene
from svmviz.solver.compiled import Flags, Floats

# The values of f on the margin's edges and on the plane.
LEVELS = (-1, 0, 1)
_CURVE_STEPS, _RIM_STEPS, _GRID_LINES, _GRID_STEPS = 240, 97, 11, 48
# How far the sheet may run past the points, against their own reach: up or down, and outwards.
_TALLEST_SHEET, _WIDEST_SHEET = 1.5, 1.3
# A sheet that opens upwards ends in a level rim, just above the points.
_RIM_HEIGHT = 1.14
# Against that same reach: how far away the origin is still shown, and an axis's least length.
_NEAR_ORIGIN, _SHORTEST_AXIS = 1.9, 0.32


@dataclass(frozen=True)
class Sheet:
    vertices: Morph
    # Four vertices to a face; a triangle repeats its last.
    faces: NDArray[np.uint16]
    # For each face, how many of `LEVELS` its f is above.
    bands: NDArray[np.uint8]
    # Lines of equal x₁ and of equal x₂.
    grid: Morph
    # 2 if x and −x go to the same place, so that the sheet lies double.
    layers: int


@dataclass(frozen=True)
class Arrow:
    name: str
    ends: Morph


@dataclass(frozen=True)
class Lift:
    dimensions: int
    points: Morph
    sheet: Sheet | None
    # In place of a sheet, a number line's image: where f is negative, and where it is positive.
    curves: list[Morph]
    # Where the input meets each of `LEVELS`: lines, or for a number line, single places.
    cuts: list[Morph]
    axes: list[Arrow]
    # Whether `axes` begin at the origin. If that is far away, they only show directions.
    has_origin: bool
    input_axes: list[Arrow]
    # Of the flat, the risen and the level pose.
    extents: tuple[Extent, Extent, Extent]
    # The plane's outline, at height 0. It is empty if w = 0.
    rim: Drawn
    # The height at which f = +1. It is negative if that side is below the plane.
    edge: float
    # Whether the level pose keeps the space's distances, up to one common factor.
    is_to_scale: bool
    # The direction, in the level pose, from which the Scene's `camera` looks.
    eye: tuple[float, float, float] | None


@dataclass(frozen=True)
class Inputs:
    """What there is to lift. `cuts` has the places where f is each of `LEVELS`, or is empty."""

    X: Floats
    region: Ellipse
    cuts: list[Floats]
    # The length of each input that the flat plot draws as 1.
    units: Floats
    # A plane's mesh. None leaves out the sheet, or a number line's curve.
    mesh_shape: tuple[int, int] | None


def plot_units(scene: Scene) -> Floats:
    """The length of each of the model's inputs that the flat plot draws as 1."""
    return np.divide((1, scene.view.aspect), scene.space.scaling.scale)[: scene.space.dimensions]


def lift(
    carry: Callable[[Floats], Floats],
    space: FeatureSpace,
    inputs: Inputs,
    camera: tuple[float, ...] | None = None,
) -> Lift:
    """The figure for `carry`, which takes inputs to the space."""
    n_inputs, lifted = inputs.X.shape[1], carry(inputs.X)
    points, turn = np.column_stack([inputs.X, lifted]), levelling(space, lifted)
    reach = _Cylinder.around(turn(lifted), turn.edge)

    def carried(places: Floats) -> Floats:
        """Rows of the input, its lifted place, how far that is out of bounds, and f."""
        lifted = carry(places)
        spokes = reach.spokes(turn(lifted))
        top = _TALLEST_SHEET if space.up is None else _RIM_HEIGHT
        out = np.linalg.norm(spokes[:, :2], axis=1) - _WIDEST_SHEET
        excess = np.max([out, spokes[:, 2] - top, -spokes[:, 2] - _TALLEST_SHEET], axis=0)
        return np.column_stack([places, lifted, excess, lifted @ space.w + space.b])

    def line(places: Floats) -> Floats:
        is_place = ~np.isnan(places[:, 0])
        vertices = np.full((len(places), points.shape[1] + 2), np.nan)
        vertices[is_place] = carried(places[is_place])
        return _without(vertices, ~(vertices[:, -2] <= 0))

    mesh, curves = None, []
    if inputs.mesh_shape and n_inputs == 1:
        low, high = inputs.region.box[:, 0].tolist()
        along = np.union1d(np.linspace(low, high, _CURVE_STEPS), inputs.cuts[1])
        curves = _by_side(line(along[:, None]))
    elif inputs.mesh_shape:
        mesh = inputs.region.mesh(*inputs.mesh_shape)
        mesh = Mesh(carried(mesh.vertices), mesh.faces).cut(-2, 0)
        mesh = mesh.only(mesh.means(-2) <= 0)
        for level in LEVELS:
            mesh = mesh.cut(-1, level)

    sheets = [each[:, :-2] for each in ([mesh.vertices] if mesh else curves)]
    shown = np.vstack([points, *sheets])
    flat, risen = np.hsplit(shown[~np.isnan(shown[:, 0])], [n_inputs])
    start = _axes_start(space, turn, reach)
    named = np.eye(len(start))[[bool(name) for name in space.axes]]
    tips = [
        _tips(start, named, pose, _Cylinder.around(pose(risen), edge))
        for pose, edge in ((turn.upright, 0), (turn, turn.edge))
    ]
    poses = Poses(
        bounds(flat), inputs.units, turn, risen, *(np.vstack([start, each]) for each in tips)
    )
    axes = [
        Arrow(name, poses.segment(start, risen_tip, level_tip))
        for name, risen_tip, level_tip in zip(filter(None, space.axes), *tips, strict=True)
    ]

    sheet = None
    if mesh:
        sheet = Sheet(
            poses.morph(mesh.vertices[:, :-2]),
            mesh.faces.astype(np.uint16),
            np.searchsorted(LEVELS, mesh.means(-1), side="right").astype(np.uint8),
            poses.morph(line(inputs.region.grid(_GRID_LINES, _GRID_STEPS))[:, :-2]),
            layers=2 if np.array_equal(carry(-inputs.X[:9]), lifted[:9]) else 1,
        )
    return Lift(
        dimensions=len(space.w),
        points=poses.morph(points),
        sheet=sheet,
        curves=[poses.morph(curve[:, :-2]) for curve in curves],
        cuts=[poses.morph(line(places)[:, :-2]) for places in inputs.cuts],
        axes=axes,
        has_origin=space.up is not None and not start.any(),
        input_axes=_input_axes(poses),
        extents=poses.extents,
        rim=_rim(poses.extents[-1], _RIM_STEPS if turn.edge else 0),
        edge=poses.edge,
        is_to_scale=not space.is_graph and bool((turn.units == turn.units[0]).all()),
        eye=_eye(camera, space, turn, lifted) if camera and len(space.w) == 3 else None,
    )


@dataclass(frozen=True)
class _Cylinder:
    """An upright cylinder round some levelled places and the margin."""

    middle: Floats
    # Its radius, twice, and half its height.
    size: Floats

    @classmethod
    def around(cls, places: Floats, edge: float) -> "_Cylinder":
        heights = np.append(places[:, 2], [-edge, edge])
        framing = Framing.around(places, floor=(heights.min() + heights.max()) / 2)
        half_height = np.ptp(heights) / 2 or framing.radius
        return cls(framing.middle, np.array([framing.radius, framing.radius, half_height]))

    def spokes(self, places: Floats) -> Floats:
        """The places, with the cylinder's radius and half its height as 1."""
        return (places - self.middle) / self.size


def _without(line: Floats, is_gap: Flags) -> Floats:
    return np.where(is_gap[:, None], np.nan, line)


def _by_side(curve: Floats) -> list[Floats]:
    """The curve twice: with only its steps where f, its last column, is negative, and the rest."""
    steps = curve[:-1, -1] + curve[1:, -1]
    sides = [np.pad(is_on, 1) for is_on in (steps < 0, steps >= 0)]
    return [_without(curve, ~is_on[:-1] & ~is_on[1:]) for is_on in sides]


def _rim(extent: Extent, n_vertices: int) -> Drawn:
    angles = np.linspace(0, 2 * np.pi, n_vertices, dtype=np.float32)
    level = np.column_stack([extent.across * np.cos(angles), extent.away * np.sin(angles)])
    return np.pad(level, ((0, 0), (0, 1)))


def _axes_start(space: FeatureSpace, turn: Levelling, reach: _Cylinder) -> Floats:
    """A map's origin if that is near the points, and else the middle of the plane."""
    origin = np.zeros(len(space.w))
    if space.up is not None and np.abs(reach.spokes(turn(origin))).max() <= _NEAR_ORIGIN:
        return origin
    return turn.undo(reach.middle * [1, 1, 0])


def _tips(
    start: Floats, axes: Floats, pose: Callable[[Floats], Floats], figure: _Cylinder
) -> Floats:
    """Where each axis, drawn from `start`, leaves the figure in this pose."""
    tips = []
    for axis in axes * (np.abs(start).max() or 1):
        pace = np.linalg.norm((pose(start + axis) - pose(start)) / figure.size)
        steps = start + np.outer(np.linspace(_SHORTEST_AXIS, 3, 100) / pace, axis)
        spokes = figure.spokes(pose(steps))
        out, up = np.linalg.norm(spokes[:, :2], axis=1), np.abs(spokes[:, 2])
        # An axis may begin a little outside, and run along the figure's side.
        is_inside = (out <= max(1.1, out[0])) & (up <= max(1.1, up[0]))
        tips.append(steps[np.flatnonzero(is_inside).max(initial=0)])
    return np.array(tips)


def _input_axes(poses: Poses) -> list[Arrow]:
    """The input's axes, along the sides of a box round it. They stay flat."""
    low, high = poses.box
    names = ["x"] if len(low) == 1 else ["x₁", "x₂"]
    ends = [poses.flat(np.array([low, low + side])) for side in np.diag(high - low)]
    return [Arrow(name, Morph(each, each, each)) for name, each in zip(names, ends, strict=True)]


def _eye(
    camera: tuple[float, ...], space: FeatureSpace, turn: Levelling, lifted: Floats
) -> tuple[float, float, float]:
    """The camera's line of sight, turned with the space.

    Its numbers are in a box round the points: to scale, unless the space is a graph or one range
    is 4 times another. Then the box's sides are as 1 : 1 : 0.75, whatever the ranges.
    """
    sight, spans = np.subtract(camera[:3], camera[3:]), np.ptp(bounds(lifted), axis=0)
    if space.is_graph or (space.units is None and spans.max() >= 4 * spans.min()):
        sight = sight * spans / (1, 1, 0.75)
    across, away, up = turn.direction(sight).tolist()
    return across, away, up
