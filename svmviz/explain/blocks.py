"""What a panel can hold. `frontend/panels/blocks.js` draws each kind."""

from msgspec import Struct

from svmviz.geometry.strokes import Stroke
from svmviz.scene.changes import SettingChanges


class _Block(Struct, tag_field="kind", tag=str.lower):
    pass


class Words(_Block):
    text: str
    is_warning: bool = False


class Maths(_Block):
    """One formula as pieces of MathML. A line may break between two."""

    pieces: list[str]


class Cell(Struct, omit_defaults=True):
    text: str
    # From 0 to 1: how dark it is.
    shade: float = 0.0
    # The class whose marker goes before the text.
    label: int | None = None
    # The settings that a click applies, and what it then says.
    change: SettingChanges | None = None
    hint: str = ""
    is_strong: bool = False
    is_chosen: bool = False


class Grid(_Block):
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


class Chart(_Block):
    title: str
    x: Scale
    y: Scale
    strokes: list[Stroke]
    is_square: bool = False


class Thumbnail(Struct):
    title: str
    caption: str
    strokes: list[Stroke]
    change: SettingChanges | None = None
    is_chosen: bool = False


class Gallery(_Block):
    thumbnails: list[Thumbnail]


class Action(_Block):
    """A button that changes settings."""

    label: str
    change: SettingChanges


class Copy(_Block):
    label: str
    text: str


class Progress(_Block):
    share: float
    is_running: bool


Block = Words | Maths | Grid | Chart | Gallery | Action | Copy | Progress
