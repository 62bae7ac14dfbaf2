"""The Scene. The browser holds the same value as JSON, and `msgspec.convert` checks it."""

from functools import cached_property
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from svmviz.data.dataset import MAX_CLASSES, MAX_COORDINATE, MAX_NAME, MAX_POINTS
from svmviz.data.presets import PRESETS
from svmviz.models.duals import FAMILIES, Family
from svmviz.scene.annotations import MAX_ANNOTATIONS, Annotation, Place, Spot
from svmviz.scene.settings import Settings, Source, Split
from svmviz.solver.compiled import Flags, Floats, Indices

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Label = Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Length = Annotated[float, Meta(ge=1e-40, le=1e40)]
Near = Annotated[float, Meta(ge=-1e3, le=1e3)]
Layer = Literal["fit", "margin", "support", "slack", "wrong"]
# The overlays that there are, and how many handles each has for the user to drag.
HANDLES = {
    "line": 2,
    "probe": 1,
    "ballot": 1,
    "pair": 2,
    "w": 0,
    "ridge": 0,
    "samples": 0,
    "objective": 0,
    "constraints": 0,
}
MAX_NOTE = 1000
Point = tuple[Coordinate, Coordinate, Label]


class Scaling(Struct, frozen=True, forbid_unknown_fields=True):
    """The model sees (x − shift) / scale."""

    shift: tuple[Coordinate, Coordinate] = (0.0, 0.0)
    scale: tuple[Length, Length] = (1.0, 1.0)


class View(Struct, frozen=True, forbid_unknown_fields=True):
    """A box that stays in sight; a plot of another shape shows more around it."""

    centre: tuple[Place, Place] = (0.0, 0.0)
    reach: tuple[Length, Length] = (3.0, 3.0)
    # Units of x₂ that are drawn as long as one unit of x₁.
    aspect: Annotated[float, Meta(ge=1e-80, le=1e80)] = 1.0


class Orbit(Struct, frozen=True, forbid_unknown_fields=True):
    """Where the 3D view is seen from, in degrees round and above its level plane."""

    azimuth: Annotated[float, Meta(ge=-180, le=180)]
    elevation: Annotated[float, Meta(ge=-90, le=90)]
    zoom: Annotated[float, Meta(ge=0.5, le=8)]


class Scene(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    points: Annotated[tuple[Point, ...], Meta(max_length=MAX_POINTS)] = ()
    settings: Settings = Settings()
    source: Source = Source()
    classes: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=MAX_CLASSES)] = ("A", "B")
    axes: tuple[Name, Name] = ("", "")
    scaling: Scaling | None = None
    view: View = View()
    # With more than two classes, the two whose machine is shown alone.
    pair: tuple[Label, Label] | None = None
    hidden: Annotated[tuple[Layer, ...], Meta(max_length=8)] = ()
    # An eye and the point that it looks at, on the 3D space's own axes. `orbit` overrules it.
    camera: Annotated[tuple[Near, ...], Meta(min_length=6, max_length=6)] | None = None
    orbit: Orbit | None = None
    is_projected: bool = False
    split: Split = Split()
    # A tournament's order. Classes that are not listed follow in their own.
    order: Annotated[tuple[Label, ...], Meta(max_length=MAX_CLASSES)] = ()
    # Those that are on, with their handles. With none given, they take their usual places.
    overlays: dict[str, tuple[Spot, ...]] = {}
    title: Name = ""
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""
    # The step of a lesson that this Scene began as, and whether its answer is showing.
    step: Name = ""
    is_revealed: bool = False
    pinned: "Scene | None" = None
    annotations: Annotated[tuple[Annotation, ...], Meta(max_length=MAX_ANNOTATIONS)] = ()

    def __post_init__(self) -> None:
        if self.source.preset and self.source.preset not in PRESETS:
            raise ValueError("the preset is unknown")
        if max((label for _, _, label in self.points), default=0) >= len(self.classes):
            raise ValueError("a point's class has no name")
        if any(
            reach < 1e-12 * abs(centre)
            for centre, reach in zip(self.view.centre, self.view.reach, strict=True)
        ):
            raise ValueError("the view is too narrow for its distance from the origin")
        if max(self.split.rows, default=-1) >= len(self.points):
            raise ValueError("a held-out row has no point")
        if any(
            name not in HANDLES or len(spots) not in (0, HANDLES[name])
            for name, spots in self.overlays.items()
        ):
            raise ValueError("an overlay is unknown, or has the wrong number of handles")
        if self.pinned and self.pinned.pinned:
            raise ValueError("a pinned fit cannot hold another")

    @property
    def is_private(self) -> bool:
        return self.source.is_private or bool(self.pinned and self.pinned.is_private)

    @property
    def is_plane(self) -> bool:
        """Whether the points are drawn in the plane, as a regression's are, or else on a line."""
        return self.family == "regression" or self.settings.dimensions == 2

    @cached_property
    def _table(self) -> Floats:
        return np.array(self.points, dtype=np.float64).reshape(-1, 3)

    @property
    def coordinates(self) -> Floats:
        """Shape (n, 2), in the data's own units."""
        return self._table[:, :2]

    @cached_property
    def labels(self) -> Indices:
        return self._table[:, 2].astype(np.int64)

    @cached_property
    def is_held(self) -> Flags:
        is_held = np.zeros(len(self.points), np.bool_)
        is_held[list(self.split.rows)] = True
        return is_held

    @property
    def family(self) -> Family:
        return FAMILIES[self.settings.model]

    @cached_property
    def space(self) -> "Space":
        """A regression sees x₁ alone, and x₂ is what it predicts."""
        dimensions = 1 if self.family == "regression" else self.settings.dimensions
        return Space(self.scaling or Scaling(), dimensions)

    def checked(self) -> "Scene":
        """Raises msgspec.ValidationError if a field is out of range, which `replace` allows."""
        return msgspec.convert(msgspec.to_builtins(self), Scene)

    def only(self, rows: Indices) -> "Scene":
        """With just these points, which must be in order."""
        held = tuple(np.flatnonzero(self.is_held[rows]).tolist())
        points = tuple(self.points[row] for row in rows.tolist())
        return replace(self, points=points, split=replace(self.split, rows=held))

    @cached_property
    def X(self) -> Floats:
        """Shape (n, dimensions), as the model sees the points."""
        return self.space.inward(self.coordinates)


class Space(Struct, frozen=True):
    """The way between the plot's coordinates and the model's."""

    scaling: Scaling
    dimensions: int

    def inward(self, coordinates: Floats) -> Floats:
        scaled = (coordinates - self.scaling.shift) / self.scaling.scale
        return np.ascontiguousarray(scaled[:, : self.dimensions])

    def outward(self, X: Floats) -> Floats:
        padded = np.zeros((len(X), 2))
        padded[:, : self.dimensions] = X
        return padded * self.scaling.scale + self.scaling.shift

    def along(self, axis: int, values: Floats) -> Floats:
        return (values - self.scaling.shift[axis]) / self.scaling.scale[axis]

    def heights(self, values: Floats) -> Floats:
        """A regression's f in the plot's units."""
        return values * self.scaling.scale[1] + self.scaling.shift[1]
