"""A file's columns, and the choices that go into reading them."""

from dataclasses import dataclass, field

from svmviz.data.column import Column
from svmviz.data.numerals import Mark

# A line's number, counting from 1, and its cells.
Row = tuple[int, list[str]]
# In place of a column's position: the rows have no classes.
NO_LABEL = -1


@dataclass(frozen=True)
class Options:
    """None asks for a guess."""

    sheet: str | None = None
    # The line that holds the names, counting from 1, or 0 if none does.
    header_row: int | None = None
    decimal_mark: Mark | None = None


@dataclass(frozen=True)
class Table:
    columns: list[Column] = field(default_factory=list)
    n_rows: int = 0
    # The class column, where the format says which it is.
    label: int | None = None
    # What was decided on the user's behalf.
    notes: list[str] = field(default_factory=list)
    # The app's own CSV, whose split stays as it is, and so do its classes, even those with no rows.
    is_exported: bool = False
    # Why there are no columns. Other Options may do better.
    problem: str = ""
    sheets: list[str] = field(default_factory=list)
    # The first rows of a format whose header and decimal mark can be chosen.
    top_rows: list[Row] = field(default_factory=list)
    # As guessed or chosen. None stands for what does not apply, or is still in doubt.
    options: Options = Options()


def unnamed(k: int) -> str:
    return f"column {k + 1}"
