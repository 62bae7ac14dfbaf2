"""Lines, areas and words for an overlay or a chart. `frontend/draw/strokes.js` draws them."""

from dataclasses import dataclass
from typing import Literal

from svmviz.geometry.window import Drawn

# A colour of the theme, or a class's label for its colour and shape.
Ink = Literal["ink", "muted", "accent", "paper"] | int


@dataclass(frozen=True)
class Stroke:
    """`points` are fractions of the plot; a row of NaN lifts the pen."""

    kind: Literal["line", "dashes", "arrow", "area", "hatch", "dots", "rings", "text"]
    points: Drawn
    ink: Ink = "ink"
    # A line's width, or the size of a dot or of type, in pixels.
    size: float = 2.0
    alpha: float = 1.0
    # What a text says. Any other stroke that has this gets an entry in the legend.
    text: str = ""
