"""What an exhibit is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from msgspec import Struct

from svmviz.explain.blocks import Block
from svmviz.geometry.strokes import Stroke
from svmviz.geometry.window import Drawn, Window, clipped
from svmviz.models.ensembles import PairMachine
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble, training_classes
from svmviz.scene.scene import Scene
from svmviz.solver.compiled import Floats
from svmviz.views.memo import Memo

SearchWish = Literal["auto", "run", "stop"]
USUAL_PROBE = (0.2, 0.2)


class InapplicableError(Exception):
    """Its message is the sentence that is shown in the exhibit's place.

    It has none when there is no fit, which the status already says.
    """


class Handle(Struct, array_like=True):
    x: float
    y: float
    name: str = ""


@dataclass
class Exhibit:
    blocks: Sequence[Block] = ()
    # Laid over the plot.
    strokes: Sequence[Stroke] = ()
    handles: Sequence[Handle] = ()
    # Figures for a lesson's text and checks. They stay on the server.
    facts: dict[str, Any] = field(default_factory=dict)


class Display(Struct, frozen=True):
    """The part of an Exhibit that the browser gets."""

    blocks: Sequence[Block]
    strokes: Sequence[Stroke]
    handles: Sequence[Handle]


@dataclass(frozen=True)
class Subject:
    scene: Scene
    outcome: Fit | Trouble
    window: Window
    memo: Memo
    search: SearchWish = "auto"
    # Whether to show a search as far as it has come, and take it no further.
    is_preview: bool = False

    @property
    def fit(self) -> Fit:
        if not isinstance(self.outcome, Fit):
            raise InapplicableError
        return self.outcome

    @property
    def single(self) -> PairMachine:
        if not self.fit.single:
            raise InapplicableError("This is about one machine. Choose a pair of classes.")
        return self.fit.single

    @property
    def classifier(self) -> PairMachine:
        self.require_classifier()
        return self.single

    def require_classifier(self) -> None:
        self.require(self.scene.family == "classes", "This is about a classifier.")

    def require_two_classes(self) -> None:
        """With fewer there is no fit, and the status says why."""
        if len(training_classes(self.scene)) < 2:
            raise InapplicableError

    def require(self, condition: object, sentence: str) -> None:
        if not condition:
            raise InapplicableError(sentence)

    def spots(self, overlay: str, *usual: tuple[float, float]) -> Floats:
        """The overlay's handles. `usual` places them in the view, from −1 to 1 each way."""
        view = self.scene.view
        placed = self.scene.overlays.get(overlay)
        return np.array(placed) if placed else np.array(usual) * view.reach + view.centre

    def drawn(self, X: Floats) -> Drawn:
        """Points of the model's space on the plot. In 1D they go just above the number line."""
        places = self.window.fractions(self.scene.space.outward(X))
        if self.scene.space.dimensions == 1:
            places[:, 1] = np.where(np.isnan(places[:, 0]), np.nan, ABOVE_THE_LINE)
        return places

    def where(self, *conditions: tuple[Floats, float]) -> Drawn:
        """The ring around where w·x + b ≥ 0 for each (w, b). It closes out of sight."""
        scaling, corners = self.scene.space.scaling, self.window.corners
        polygon = 3 * corners - 2 * corners.mean(axis=0)
        for w, b in conditions:
            normal = np.pad(w, (0, 2 - len(w))) / scaling.scale
            polygon = clipped(polygon, normal, b - float(normal @ scaling.shift))
        return self.window.fractions(np.vstack([polygon, polygon[:1]]))


# In 1D, the height between the number line and the graph of f, as a fraction of the plot's.
ABOVE_THE_LINE = 0.27


def handles_at(spots: Floats, *names: str) -> list[Handle]:
    return [Handle(x, y, name) for (x, y), name in zip(spots.tolist(), names, strict=False)]
