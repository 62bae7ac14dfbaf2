"""Finding the header, and the first row of data, among a file's top rows."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from svmviz.data.dataset import RefusedError
from svmviz.data.exported import is_exported_header
from svmviz.data.numerals import TRUTHS, is_missing, is_number
from svmviz.data.roles import LABEL_NAMES
from svmviz.data.table import Row

_COMMENT = re.compile(r"\s*[#%](\s|$)")
_UNIT = re.compile(r"\[.*\]|\(.*\)")


@dataclass(frozen=True)
class Layout:
    width: int
    # The columns that hold numbers in nearly every row.
    numeric: list[int]
    # The header as it stands in the file, its line or 0, and a name or "" for each column.
    header: list[str]
    header_row: int
    names: list[str]
    # The position of the first row of data among the top rows.
    first: int

    def is_comment(self, cells: list[str]) -> bool:
        return _is_comment(cells) and (len(cells) != self.width or 0 in self.numeric)


def _is_comment(cells: list[str]) -> bool:
    is_marked = cells[0].lstrip().startswith(("#", "%")) and not is_missing(cells[0])
    return is_marked and bool(_COMMENT.match(cells[0]) or not any(map(is_number, cells)))


def _is_value(cell: str) -> bool:
    return is_number(cell) or cell.strip().lower() in TRUTHS


def find_layout(top: list[Row], separator: str, header_row: int | None) -> Layout:
    """With a `header_row` above 0, `top` starts there. `separator` is "" in a spreadsheet."""
    is_spaced = separator.startswith(" ")
    if header_row and (not top or top[0][0] != header_row):
        raise RefusedError(f"Line {header_row} holds nothing, so it cannot be the header.")
    is_given = bool(header_row or (header_row is None and top and is_exported_header(top[0][1])))
    # Between spaces, the sign that starts a comment is a cell of its own.
    bare = [cells[1:] if is_spaced and cells[0] in ("#", "%") else cells for _, cells in top]
    values = [[_is_value(cell) for cell in cells] for cells in bare]
    body = [k for k in range(is_given, len(top)) if any(values[k])]
    body = [k for k in body if not _is_comment(top[k][1])] or body
    if not body:
        raise RefusedError("No numbers were found in this table.")
    width = max(Counter(len(bare[k]) for k in body).items(), key=lambda pair: pair[::-1])[0]
    if width < 2 and not (is_given and len(bare[0]) == 1):
        raise RefusedError(
            "Only one column was found. A class and at least one feature are needed."
        )
    rows = [(cells + [""] * width)[:width] for cells in bare]
    is_value = np.array([(row + [False] * width)[:width] for row in values])
    is_filled = np.array([[not is_missing(cell) for cell in row] for row in rows])
    lower = body[len(body) // 4 :]
    counts = is_value[lower].sum(axis=0)
    counts[2 * counts <= is_filled[lower].sum(axis=0)] = 0
    if not counts.any():
        raise RefusedError("No column holds mostly numbers.")
    # Stray numbers beside the table have no names, and must not count against the header.
    numeric = np.flatnonzero(counts > 0.7 * counts.max()).tolist()
    n_values, n_filled = is_value[:, numeric].sum(axis=1), is_filled[:, numeric].sum(axis=1)
    # The data has surely started by the first row that has all its numbers.
    most = n_values[body].max()
    start = next((k for k in body if n_values[k] == n_filled[k] == most), body[-1])

    def is_header(k: int) -> bool:
        if n_values[k]:
            return header_row is None and _has_numbered_names(rows[k], numeric, rows[k + 1 :])
        n_cells = sum(bool(cell.strip()) for cell in rows[k])
        is_wide = width - 1 <= len(bare[k]) and (len(bare[k]) <= width or not is_spaced)
        return n_filled[k] >= max(1, len(numeric) - 1) and n_cells > 1 and is_wide

    candidates = [k for k in range(start + 1) if is_header(k)]
    if is_given:
        at, candidates = 0, [0, *candidates]
    elif candidates and header_row is None:
        at = candidates[-1] if is_spaced else max(candidates, key=lambda k: (_merit(rows[k]), k))
    else:
        is_data = (k for k in body if is_value[k, counts > 0].any() and len(bare[k]) == width)
        first = min(next(is_data, start), start)
        line, above = top[first - 1] if first else (0, [])
        is_next = line == top[first][0] - 1 and header_row is None
        if separator == "," and is_next and 2 < len(above) < width:
            raise _too_few_names(line, above, width, separator)
        return Layout(width, numeric, [], 0, [""] * width, first)

    names = bare[at]
    if len(names) < width and any(rows[k][-1].strip() for k in lower):
        # R writes no name for its column of row names.
        firsts = [rows[k][0] for k in lower]
        has_row_names = len(set(firsts)) == len(firsts) and (
            0 not in numeric or all(map(str.isdigit, firsts))
        )
        if len(names) == width - 1 and has_row_names:
            names = ["", *names]
        elif not is_given:
            raise _too_few_names(top[at][0], names, width, separator)
    names = names + [""] * (width - len(names))
    if at and top[at - 1][0] == top[at][0] - 1 and sum(map(bool, rows[at - 1])) > 1:
        # A header of two rows may have some of its names in the upper one.
        names[:width] = [name.strip() or up for name, up in zip(names, rows[at - 1], strict=False)]
    # NumPy writes its header as a comment.
    names[0] = re.sub(r"^\s*#+\s*+(?!of\b)(?=.)", "", names[0])
    return Layout(len(names), numeric, top[at][1], top[at][0], names, max(candidates) + 1)


def _merit(cells: list[str]) -> tuple[int, bool]:
    """Names are more varied than a title or a row of units, and one may be the class's."""
    names = {cell.strip().casefold() for cell in cells if not is_missing(cell)}
    return sum(not _UNIT.fullmatch(name) for name in names), not names.isdisjoint(LABEL_NAMES)


def _has_numbered_names(cells: list[str], numeric: list[int], below: list[list[str]]) -> bool:
    """Whether a row with numbers in it is a header, such as 0, 1, 2 or 2019, 2020, class."""
    numbers = [cell.strip() for cell in cells if is_number(cell)]
    words = {cell.strip().casefold() for cell in cells if cell.strip() and not is_number(cell)}
    if not all(number.isdecimal() for number in numbers):
        return False
    if not words.isdisjoint(LABEL_NAMES):
        return not any(
            words & {*LABEL_NAMES} & {cell.strip().casefold() for cell in row} for row in below
        )
    has_decimals = any(
        not row[k].strip().lstrip("-").isdecimal()
        for row in below[:1]
        for k in (numeric[0], numeric[-1] - 1)
    )
    is_counting = numbers == [str(k) for k in range(len(numbers))]
    return not words and has_decimals and len(numbers) > 2 and is_counting


def _too_few_names(line: int, names: list[str], width: int, separator: str) -> RefusedError:
    fact = f"Line {line} has {len(names)} names, but the rows have {width} cells"
    return ragged(fact, separator)


def ragged(fact: str, separator: str) -> RefusedError:
    """The refusal of rows that differ in width, with advice that suits the separator."""
    if separator == ",":
        return RefusedError(
            f"{fact}. If commas are also decimal marks or part of a name, "
            "save it with semicolons or quotes."
        )
    what = "space" if separator.startswith(" ") else "separator"
    return RefusedError(f"{fact}. Put quotes round any cell that holds a {what}.")
