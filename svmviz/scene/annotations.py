"""What a lecturer draws and writes on the plot."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_ANNOTATIONS, MAX_STROKE, MAX_LABEL = 200, 200, 100

Place = Annotated[float, Meta(ge=-1e40, le=1e40)]
Spot = tuple[Place, Place]


class Annotation(Struct, frozen=True, forbid_unknown_fields=True):
    """A pen's stroke through `spots`, an arrow to the last of them, or `text` from the first."""

    kind: Literal["pen", "arrow", "text"]
    spots: Annotated[tuple[Spot, ...], Meta(min_length=1, max_length=MAX_STROKE)]
    text: Annotated[str, Meta(max_length=MAX_LABEL)] = ""
    # It was made on the number line, where a spot's height is a share of the plot's.
    is_on_line: bool = False
