"""From columns of text to Columns: which hold numbers, and under which decimal mark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse, islice

import numpy as np

from svmviz.data.column import Column, excerpt, first_cells, numeric_column, text_column
from svmviz.data.numerals import MARKS, Mark, is_missing, is_number, readings, with_decimal_points
from svmviz.data.storage import Cells, narrowed
from svmviz.solver.compiled import Floats

_SAMPLE = 200
_GAPS = dict.fromkeys(["", " ", "?", "NA", "N/A", "null", "NULL", "-"], "nan")
# More different non-numbers than this in one column are no slips of the hand.
_MOST_SLIPS = 2
_EITHER_WAY = r" *-?[1-9]\d{0,2}[.,]\d{3} *(?![^\0])"
# Cells with the mark, but for those such as 1.234, which say nothing about it.
_TELLING = {
    mark: re.compile(rf"\0(?!{_EITHER_WAY})([^\0{mark}]*+[{mark}][^\0]*)") for mark in MARKS
}


@dataclass(frozen=True)
class Marks:
    """How a column's decimal marks are read."""

    # What a cell such as 1.234 may mean. With both, it is a fault.
    likely: frozenset[Mark]
    # Whether a cell that is a number only under the other mark is still one.
    is_strict: bool = False


POINTS = Marks(frozenset(["."]), is_strict=True)


def parsed_columns(
    names: list[str],
    columns: list[Cells],
    lines: Sequence[int],
    separator: str,
    chosen: Mark | None,
) -> tuple[list[Column], Mark | None, list[str]]:
    """The Columns, the file's decimal mark unless it has two or is in doubt, and a note on it.

    A column's mark is the one that its cells show, else the file's, else the usual one.
    """
    numeric = {k: cells for k, cells in enumerate(columns) if _is_numeric(cells)}
    own = {k: frozenset([chosen]) if chosen else _evident_marks(c) for k, c in numeric.items()}
    in_file = frozenset[Mark]().union(*own.values())
    likely = {k: own[k] or in_file or _customary_marks(c, separator) for k, c in numeric.items()}
    # A sheet's true numbers are spelt with points, whatever is chosen for those in its text.
    is_strict = bool(chosen and separator)
    parsed = [
        parsed_column(name, cells, lines, Marks(likely[k], is_strict))
        if k in numeric
        else text_column(name, cells)
        for k, (name, cells) in enumerate(zip(names, columns, strict=True))
    ]

    def is_read_by(mark: Mark) -> bool:
        return any(
            mark in likely[k] and parsed[k].numbers and _holds(cells, mark)
            for k, cells in numeric.items()
        )

    notes = ["Commas are read as decimal marks."] if is_read_by(",") else []
    # A spreadsheet copies with tabs, whatever its language.
    if separator == "\t" and not in_file and is_read_by("."):
        notes.append("Points are read as decimal marks, though they could mark thousands.")
    marks = frozenset[Mark]().union(*likely.values())
    return parsed, min(marks) if len(marks) == 1 else None, notes


def _holds(cells: Cells, mark: Mark) -> bool:
    return any(mark in block for block in cells.blocks())


def _is_numeric(cells: Cells) -> bool:
    sample = list(islice(filterfalse(is_missing, filter(None, cells)), _SAMPLE))
    return 2 * sum(map(is_number, sample)) > len(sample)


def _evident_marks(cells: Cells) -> frozenset[Mark]:
    found: set[Mark] = set()
    for block in cells.blocks():
        for mark in MARKS:
            if mark in block and mark not in found:
                telling = islice(_TELLING[mark].finditer("\0" + block), _SAMPLE)
                options = (readings(match[1]) for match in telling)
                found.update(next((each for each in options if len(each) == 1), ()))
    return frozenset(found)


def _customary_marks(cells: Cells, separator: str) -> frozenset[Mark]:
    """Semicolons go with decimal commas, and the other separators with points."""
    usual, other = MARKS[::-1] if separator == ";" else MARKS
    return frozenset(MARKS if _holds(cells, other) else [usual])


def parsed_column(name: str, cells: Cells, lines: Sequence[int], marks: Marks) -> Column:
    if not _is_numeric(cells):
        return text_column(name, cells)
    # The first row of each cell that is not surely one number.
    doubtful: dict[str, int] = {}
    parts, n_rows = [], 0
    for block in cells.blocks():
        values = _at_once(block, marks)
        if values is None:
            values = _one_by_one(block.split("\0"), marks, doubtful, n_rows)
        parts.append(narrowed(values))
        n_rows += len(values)
        if len(doubtful) > _MOST_SLIPS:
            break
    numbers = np.concatenate(parts)
    del parts
    if not doubtful:
        return replace(numeric_column(name, numbers, lines), preview=first_cells(cells))

    cell, row = next(iter(doubtful.items()))
    place = f"Line {lines[row]} has “{excerpt(cell)}” in column “{name}”"
    cause, set_aside = "which is not a number. Correct it, or leave the column out", ""
    if len(options := readings(cell)) > 1:
        low, high = sorted(options.values(), key=abs)
        cause = f"which could mean {low:g} or {high:g}. Choose the decimal mark"
    elif options:
        cause = "which does not fit the chosen decimal mark"
    elif len(doubtful) > _MOST_SLIPS or not (numbers > np.floor(numbers)).any():
        set_aside = f"codes, since line {lines[row]} has “{excerpt(cell)}”"
    return replace(text_column(name, cells), set_aside=set_aside, fault=f"{place}, {cause}.")


def _at_once(block: str, marks: Marks) -> Floats | None:
    """A block's numbers, if it has only the usual kinds of cell."""
    is_settled = len(marks.likely) == 1 or not any(mark in block for mark in MARKS)
    text = with_decimal_points(block, min(marks.likely)) if is_settled else None
    if text is None:
        return None
    cells = text.split("\0")
    try:
        return np.array(cells, np.float64)
    except ValueError:
        cells = list(map(_GAPS.get, cells, cells))
    try:
        return np.array(cells, np.float64)
    except ValueError:
        return None


def _one_by_one(cells: list[str], marks: Marks, doubtful: dict[str, int], start: int) -> Floats:
    """NaN for a cell that is missing or in doubt. The first few in doubt go into `doubtful`."""
    values = dict.fromkeys(cells, np.nan)
    for cell in values:
        options = readings(cell)
        meant = {options[mark] for mark in marks.likely if mark in options}
        if not meant and not marks.is_strict:
            meant = set(options.values())
        if len(meant) == 1:
            values[cell] = meant.pop()
        elif not is_missing(cell):
            doubtful.setdefault(cell, start + cells.index(cell))
            if len(doubtful) > _MOST_SLIPS:
                break
    return np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))
