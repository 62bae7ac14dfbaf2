"""The choices that apply to a Scene as it is, for the browser to offer."""

from collections.abc import Callable
from itertools import combinations
from typing import Literal, NamedTuple

from msgspec import Struct

from svmviz.data.presets import PRESETS
from svmviz.models.gamma import sigma_of
from svmviz.models.multiclass import OF_PAIR_MACHINES, Strategy
from svmviz.scene.commands import column_names
from svmviz.scene.fitting import strategy_of, training_classes
from svmviz.scene.scene import Scene
from svmviz.scene.settings import STRATEGY_NAMES

# Of more than two classes, a page shows one pair's machine, all of them, or what the user chose.
ClassesShown = Literal["pair", "all", "chosen"]


class Overlay(NamedTuple):
    label: str
    hint: str
    applies: Callable[[Scene], object] = lambda scene: True


OVERLAYS = {
    "line": Overlay(
        "Place your own line",
        "Drag it, and see its margin beside the widest",
        lambda scene: scene.family == "classes",
    ),
    "probe": Overlay("Probe", "Drag z to see f there, and each support vector's pull"),
    "w": Overlay(
        "The vector w",
        "It points across the street",
        lambda scene: scene.family == "classes" and scene.settings.kernel == "linear",
    ),
    "pair": Overlay("Kernel of two points", "Drag x and z to see φ(x)·φ(z) beside K(x, z)"),
    "objective": Overlay(
        "The objective's terms",
        "The street against the slack",
        lambda scene: scene.settings.model == "svc",
    ),
    "constraints": Overlay(
        "The (w, b) picture",
        "The hard margin as a constrained minimum",
        lambda scene: scene.family == "classes" and not scene.is_plane,
    ),
    "ridge": Overlay(
        "Kernel ridge regression",
        "Least squares with the same kernel",
        lambda scene: scene.family == "regression",
    ),
    "samples": Overlay(
        "Fits to other samples",
        "See how much the fit depends on the luck of the draw",
        lambda scene: scene.source.preset and PRESETS[scene.source.preset].shape,
    ),
}


class Choices(Struct, frozen=True):
    """A list is empty where there is nothing to choose."""

    columns: list[str]
    overlays: list[str]
    # None stands for all the classes.
    pairs: list[tuple[int, int] | None]
    strategies: list[str]
    strategy: Strategy
    # A tournament's classes, in order of play.
    order: list[int]
    # The RBF kernel's γ as a width.
    sigma: float


def choices_for(scene: Scene, fitted: tuple[int, ...], shown: ClassesShown) -> Choices:
    """`fitted` are the labels of the classes in the fit."""
    classes = training_classes(scene) if scene.family == "classes" else ()
    strategy, order = strategy_of(scene)
    pairs: list[tuple[int, int] | None] = []
    strategies = []
    if len(classes) > 2 and shown != "all":
        pairs = [None] if shown == "chosen" else []
        pairs += combinations(classes, 2)
    if len(classes) > 2 and shown != "pair" and len(fitted) != 2:
        has_nu = scene.settings.model == "nu_svc"
        strategies = [name for name in STRATEGY_NAMES if name in OF_PAIR_MACHINES or not has_nu]
    return Choices(
        column_names(scene.source),
        [name for name, overlay in OVERLAYS.items() if overlay.applies(scene)],
        pairs,
        strategies,
        strategy,
        [classes[place] for place in order] if classes else [],
        sigma_of(scene.settings.rbf_gamma),
    )
