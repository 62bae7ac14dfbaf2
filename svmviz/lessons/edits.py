"""The edits from which a step's Scene is built."""

from typing import Any

from msgspec.structs import replace

from svmviz.lessons.step import Edit
from svmviz.scene.annotations import Spot
from svmviz.scene.commands import Columns, Frame, HoldOut, Load, Resample, Standardise
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import fit_scene, varied
from svmviz.scene.scene import Layer, Point, Scene
from svmviz.solver.solve import finish

HARD = {"kernel": "linear", "is_hard": True}


def example(preset: str, **settings: Any) -> Edit:
    return Load(preset, settings).apply


def sample(**source: Any) -> Edit:
    """Another size, noise or seed."""
    return lambda scene: Frame().apply(Resample(replace(scene.source, **source)).apply(scene))


def drawn(*points: Point, **settings: Any) -> Edit:
    def edit(scene: Scene) -> Scene:
        floats = tuple((float(x), float(y), label) for x, y, label in points)
        return Frame().apply(
            varied(replace(scene, points=floats, classes=("−1", "+1")), **settings)
        )

    return edit


def choose(**settings: Any) -> Edit:
    return lambda scene: varied(scene, **settings)


def columns(first: int, second: int) -> Edit:
    return Columns((first, second)).apply


def standardise(is_on: bool) -> Edit:
    return Standardise(is_on).apply


def hold_out(share: float) -> Edit:
    return HoldOut(share).apply


def overlay(name: str, *handles: Spot) -> Edit:
    return lambda scene: replace(scene, overlays=scene.overlays | {name: handles})


def hide(*layers: Layer) -> Edit:
    """These and no others."""
    return lambda scene: replace(scene, hidden=layers)


def order(*labels: int) -> Edit:
    return lambda scene: replace(scene, order=labels)


def pin(scene: Scene) -> Scene:
    return replace(scene, pinned=replace(scene, pinned=None, overlays={}))


def add(*points: Point) -> Edit:
    return lambda scene: replace(scene, points=scene.points + points)


def move(row: int, x: float, y: float) -> Edit:
    def edit(scene: Scene) -> Scene:
        points = ((x, y, p[2]) if k == row else p for k, p in enumerate(scene.points))
        return replace(scene, points=tuple(points))

    return edit


def keep_support(scene: Scene) -> Scene:
    fit = finish(fit_scene(scene))
    return scene.only((~fit.is_dispensable).nonzero()[0]) if isinstance(fit, Fit) else scene
