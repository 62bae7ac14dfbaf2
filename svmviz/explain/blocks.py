"""What a panel can hold. `frontend/panels/blocks.js` draws each kind."""

from typing import Any

from msgspec import Struct

from svmviz.geometry.strokes import Stroke


class Block(Struct, tag_field="kind", tag=str.lower):
    pass


class Words(Block):
    text: str
    is_warning: bool = False


class Maths(Block):
    """One formula as pieces of MathML. A line may break between two."""

    pieces: list[str]


class Cell(Struct, omit_defaults=True):
    text: str
    # From 0 to 1: how dark it is.
    shade: float = 0.0
    # The class whose marker goes before the text.
    label: int | None = None
    # The settings that a click applies, and what it then says.
    change: dict[str, Any] | None = None
    hint: str = ""
    is_strong: bool = False
    is_chosen: bool = False


class Grid(Block):
    """A table, whose first column names its rows."""

    caption: str
    head: list[Cell | str]
    rows: list[list[Cell | str]]


class Scale(Struct):
    title: str
    low: float
    high: float
    # Then `low` and `high` are powers of ten.
    is_log: bool = False


class Chart(Block):
    title: str
    x: Scale
    y: Scale
    strokes: list[Stroke]
    is_square: bool = False


class Thumbnail(Struct):
    title: str
    caption: str
    strokes: list[Stroke]
    change: dict[str, Any] | None = None
    is_chosen: bool = False


class Gallery(Block):
    thumbnails: list[Thumbnail]


class Action(Block):
    """A button that changes settings."""

    label: str
    change: dict[str, Any]


class Copy(Block):
    label: str
    text: str


class Progress(Block):
    share: float
    is_running: bool
