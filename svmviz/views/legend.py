"""What the plot's marks mean. The browser draws each entry's sample."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from svmviz.geometry.marks import Marks
from svmviz.geometry.picture import Picture
from svmviz.scene.scene import Layer, Scene

Sample = Literal[
    "class",
    "held",
    "ghost",
    "boundary",
    "margin",
    "on_edge",
    "at_bound",
    "segment",
    "halo",
    "wrong",
]

_BOUNDARY = {
    "classes": "Boundary, f = 0",
    "regression": "The curve, f(x)",
    "novelty": "Outline, f = 0",
}
_MARGIN = {"classes": "Margin edges, f = ±1", "regression": "Tube, f ± ε"}
_WRONG = {"classes": "Misclassified", "novelty": "Left outside"}


class LegendEntry(Struct, frozen=True, omit_defaults=True):
    sample: Sample
    text: str
    # For a legend in one row, if that differs.
    brief: str = ""
    # The layer that its box shows and hides.
    layer: Layer | None = None
    # The class whose colour it takes.
    label: int | None = None


def legend_for(
    scene: Scene, fitted: tuple[int, ...], marks: Marks | None, ghost: Picture | None
) -> list[LegendEntry]:
    """`fitted` are the labels of the classes in the fit."""
    entries = list(_classes(scene, fitted)) if scene.family == "classes" else []
    if scene.split.rows:
        entries.append(LegendEntry("held", "Held out"))
    entries += _layers(scene, fitted, marks)
    if ghost:
        entries.append(LegendEntry("ghost", "Pinned boundary", "Before"))
    return entries


def class_signs(scene: Scene, fitted: tuple[int, ...]) -> dict[int, str]:
    """y for each of one machine's two classes, unless the class is named after it."""
    pair = fitted if len(fitted) > 1 else range(len(scene.classes))
    if len(pair) != 2:
        return {}
    signs = zip(pair, ("−1", "+1"), strict=True)
    return {label: sign for label, sign in signs if scene.classes[label] != sign}


def _classes(scene: Scene, fitted: tuple[int, ...]) -> Iterator[LegendEntry]:
    signs = class_signs(scene, fitted)
    for label, name in enumerate(scene.classes):
        if sign := signs.get(label):
            yield LegendEntry("class", f"{name} (y = {sign})", f"{name} ({sign})", label=label)
        else:
            yield LegendEntry("class", name, label=label)


def _layers(scene: Scene, fitted: tuple[int, ...], marks: Marks | None) -> Iterator[LegendEntry]:
    settings, family, is_many = scene.settings, scene.family, len(fitted) > 2
    is_hard = settings.model == "svc" and settings.is_hard
    is_squared = settings.model == "svc" and settings.loss == "squared_hinge" and not is_hard
    bound = "bound" if settings.model in ("nu_svc", "one_class") else "C"
    yield LegendEntry("boundary", "Boundary" if is_many else _BOUNDARY[family], layer="fit")
    if family in _MARGIN:
        yield LegendEntry("margin", "Margin edges" if is_many else _MARGIN[family], layer="margin")
    if is_squared:
        yield LegendEntry("on_edge", "Support vector", "SV", "support")
    else:
        yield LegendEntry("on_edge", "Support vector on edge", "SV on edge", "support")
    if not (is_squared or is_hard):
        yield LegendEntry("at_bound", f"Support vector at {bound}", f"SV at {bound}", "support")
    if not is_hard and family != "novelty":
        sample: Sample = "segment" if marks and marks.feet is not None else "halo"
        yield LegendEntry(sample, "Slack ξ", layer="slack", label=min(fitted, default=None))
    if family in _WRONG and (not is_hard or scene.split.rows):
        yield LegendEntry("wrong", _WRONG[family], layer="wrong")
