"""Making sense of rows of cells: the header, the decimal mark, and what each column is for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from svmviz.data.dataset import MAX_CLASSES, MAX_COORDINATE, MAX_NAME, RefusedError, check_size
from svmviz.data.numerals import MISSING_LABELS, is_missing, is_number, readings
from svmviz.solver.compiled import Floats, Indices

# A line number and its cells.
Row = tuple[int, list[str]]

_TOP_ROWS = 200
_PREVIEW_ROWS = 5
_GAPS = frozenset({"", "?", "NA"})
_LABEL_NAMES = (
    "label",
    "class",
    "target",
    "species",
    "category",
    "outcome",
    "diagnosis",
    "group",
    "y",
)
_INDEX_NAME = re.compile(r"(?i:|#|no\.?|nr\.?|row|index|idx|id|unnamed: 0|.*[ _]id)|.*[a-z]I[dD]")


@dataclass
class Column:
    name: str
    preview: list[str]
    # NaN where missing; None if the column is text.
    numbers: Floats | None = None
    # Why it cannot be a feature, though it is mostly numbers.
    fault: str = ""
    n_distinct: int = 0
    # Only with few enough distinct values to be classes. A missing label is −1.
    labels: Indices | None = None
    class_names: tuple[str, ...] = ()

    @classmethod
    def of_numbers(
        cls, name: str, values: Floats, lines: Sequence[int] | Indices, cells: Sequence[str] = ()
    ) -> "Column":
        preview = list(cells[:_PREVIEW_ROWS]) or [f"{value:g}" for value in values[:_PREVIEW_ROWS]]
        distinct = np.unique(values[~np.isnan(values)]) + 0.0
        column = cls(name, preview, values, n_distinct=len(distinct))
        for row in np.flatnonzero(np.abs(values) > MAX_COORDINATE)[:1]:
            column.fault = (
                f"Line {lines[row]} has {values[row]:g} in column “{name}”; "
                f"the limit is ±{MAX_COORDINATE:g}."
            )
        if len(distinct) <= MAX_CLASSES:
            column.labels = np.where(np.isnan(values), -1, distinct.searchsorted(values)).astype(
                np.int8
            )
            column.class_names = tuple(
                repr(value).removesuffix(".0") for value in distinct.tolist()
            )
        return column

    def take_labels_from(self, cells: Sequence[str]) -> None:
        """Spellings alike but for case, spaces or a full stop are one class. The commonest wins."""
        names: dict[str, str] = {}
        keys = {}
        for cell, _ in Counter(cells).most_common():
            plain = unicodedata.normalize("NFKC", tidy(cell)).replace(" ", "").casefold()
            key = keys[cell] = plain.removesuffix(".") or plain
            if key not in MISSING_LABELS:
                names.setdefault(key, tidy(cell))
        self.n_distinct, self.labels = len(names), None
        if len(names) <= MAX_CLASSES:
            order = {key: label for label, key in enumerate(sorted(names))}
            self.labels = np.array([order.get(keys[cell], -1) for cell in cells], np.int8)
            self.class_names = tuple(names[key] for key in order)


@dataclass
class Table:
    columns: list[Column]
    # What was decided on the user's behalf.
    notes: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None

    @property
    def kept_bytes(self) -> int:
        return sum(9 * len(column.numbers) for column in self.columns if column.numbers is not None)

    def guess_label(self) -> int:
        names = [column.name.casefold().removesuffix("s") for column in self.columns]
        fitting = [
            k for k, column in enumerate(self.columns) if 2 <= column.n_distinct <= MAX_CLASSES
        ]
        for word in _LABEL_NAMES:
            for k, name in enumerate(names):
                # Beside x, a y is more often a coordinate.
                if name == word.removesuffix("s") and (
                    word != "y" or (k in fitting and "x" not in names)
                ):
                    return k
        last = len(self.columns) - 1
        if not fitting:
            raise RefusedError(
                f"No column looks like a class: that needs 2 to {MAX_CLASSES} "
                "different values, and the last, "
                f"“{self.columns[last].name}”, has {self.columns[last].n_distinct:,}."
            )

        def likelihood(k: int) -> tuple[bool, ...]:
            column = self.columns[k]
            is_whole = not any("." in name for name in column.class_names) or column.numbers is None
            repeats = column.labels is not None and column.n_distinct < len(column.labels)
            return repeats, is_whole, k in (0, last), column.numbers is None, k == last

        return max(fitting, key=likelihood)

    def guess_features(self, label: int) -> list[int]:
        numeric = [
            k for k, column in enumerate(self.columns) if column.numbers is not None and k != label
        ]
        if not numeric:
            raise RefusedError(
                f"No column besides the class, “{self.columns[label].name}”, holds numbers."
            )
        return [k for k in numeric if not self._is_index(k)] or numeric

    def _is_index(self, k: int) -> bool:
        column = self.columns[k]
        values = column.numbers
        if values is None or column.n_distinct < len(values) or (values != values.round()).any():
            return False
        is_counting = values[0] in (0, 1) and (np.diff(values) == 1).all()
        if column.name == _unnamed(k):
            has_header = any(other.name != _unnamed(j) for j, other in enumerate(self.columns))
            return k == 0 and (has_header or bool(is_counting and len(values) > 5))
        return bool(
            _INDEX_NAME.fullmatch(column.name)
            or (k == 0 and is_counting and len(values) > 20 and len(self.columns) > 3)
        )


def tidy(text: str) -> str:
    visible = "".join(
        c
        for c in " ".join(text.split())
        if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufeff\u200b"
    )
    return unicodedata.normalize("NFC", visible).strip()[:MAX_NAME]


def _unnamed(k: int) -> str:
    return f"column {k + 1}"


def table_from_rows(rows: Iterable[Row], separator: str) -> Table:
    """`separator` is what split the cells, or "" in a spreadsheet."""
    filled = (row for row in rows if "".join(row[1]).strip())
    top = list(islice(filled, _TOP_ROWS))
    widths = Counter(len(cells) for _, cells in top if any(map(is_number, cells)))
    if not widths:
        raise RefusedError("No numbers were found in the file.")
    width = max(widths, key=lambda each: (widths[each] if separator else 0, each))
    check_size(1, width)
    if width < 2:
        raise RefusedError(
            "Only one column was found. A class and at least one feature are needed."
        )

    first, header, notes = _find_header(top, width, separator)
    width = max(width, len(header))
    lines, cells_in_order = [], []
    for line, cells in chain(top[first:], filled):
        if cells == header:
            continue
        if len(cells) != width:
            if cells[0].lstrip().startswith("#") and not any(map(is_number, cells)):
                continue
            if "".join(cells[width:]).strip():
                raise RefusedError(
                    _ragged(
                        f"Line {line} has {len(cells)} cells, but the others have {width}",
                        separator,
                    )
                )
            # With only spaces between cells, there is no telling which one is missing.
            cells = [""] * width if separator.startswith(" ") else (cells + [""] * width)[:width]
        lines.append(line)
        cells_in_order += cells
        if len(lines) % 1000 == 0:
            check_size(len(lines), width)
    columns = [cells_in_order[k::width] for k in range(width)]
    table = table_from_columns(header + [""] * (width - len(header)), columns, lines, separator)
    table.notes[:0] = notes
    return table


def _ragged(fact: str, separator: str) -> str:
    if separator == ",":
        return (
            f"{fact}. If commas are also decimal marks or part of a name, "
            "save it with semicolons or quotes."
        )
    return (
        f"{fact}. Put quotes round any cell that holds a "
        f"{'space' if separator.startswith(' ') else 'separator'}."
    )


def _find_header(top: list[Row], width: int, separator: str) -> tuple[int, list[str], list[str]]:
    """Where the data starts, the column names if any, and a note on what was skipped."""
    rows = [(cells + [""] * width)[:width] for _, cells in top]
    body = [row for row in rows if any(map(is_number, row))]
    body = body[len(body) // 4 :]
    numeric = [
        k
        for k in range(width)
        if 2 * sum(is_number(row[k]) for row in body) > sum(not is_missing(row[k]) for row in body)
    ]
    if not numeric:
        raise RefusedError("No column holds mostly numbers.")
    counts = [sum(is_number(row[k]) for k in numeric) for row in rows]
    is_whole = [
        count == max(counts)
        and all(map(is_number, (row[k] for k in numeric if not is_missing(row[k]))))
        for row, count in zip(rows, counts, strict=True)
    ]
    # The data has surely started by the first row that has all its numbers.
    start = next((k for k in range(len(rows)) if is_whole[k]), len(rows) - 1)

    def is_header(k: int) -> bool:
        cells = rows[k]
        if counts[k]:
            return _has_numbered_names(cells, numeric, rows[k + 1 :])
        named = sum(not is_missing(cells[j]) for j in numeric)
        n_filled = sum(bool(cell.strip()) for cell in cells)
        return named >= max(1, len(numeric) - 1) and n_filled > 1 and len(top[k][1]) >= width - 1

    is_spaced = separator.startswith(" ")
    candidates = [k for k in range(start + 1) if is_header(k)]
    if is_spaced:
        candidates = [k for k in candidates if len(top[k][1]) <= width][-1:]
    if not candidates:
        first = next(
            k
            for k in range(start + 1)
            if counts[k] and (len(top[k][1]) == width or not separator or k == start)
        )
        above = top[first - 1] if first else (0, [])
        if separator == "," and above[0] == top[first][0] - 1 and 2 < len(above[1]) < width:
            raise RefusedError(
                _ragged(
                    f"Line {above[0]} has {len(above[1])} names, but the rows have {width} cells",
                    separator,
                )
            )
        return first, [], _skipped(top[:first])

    # Of names and a row of units, the names are the more varied.
    at = max(candidates, key=lambda k: len({cell.strip() for cell in rows[k]} - {""}))
    header = top[at][1]
    if len(header) == width - 1 and separator and any(row[-1].strip() for row in body):
        # R writes no name for its column of row names.
        if len({row[0] for row in body}) < len(body) or not all(
            row[0].isdigit() or 0 not in numeric for row in body
        ):
            raise RefusedError(
                _ragged(
                    f"Line {top[at][0]} has {len(header)} names, but the rows have {width} cells",
                    separator,
                )
            )
        header = ["", *header]
    first = max(candidates) + 1
    return first, header, _skipped(top[:at] + top[at + 1 : first])


def _has_numbered_names(cells: list[str], numeric: list[int], below: list[list[str]]) -> bool:
    """Whether a row with numbers in it is a header, such as 0, 1, 2 or 2019, 2020, class."""
    numbers = [cell.strip() for cell in cells if is_number(cell)]
    words = [cell.strip().casefold() for cell in cells if cell.strip() and not is_number(cell)]
    if not all(number.isdecimal() for number in numbers):
        return False
    if any(word in _LABEL_NAMES[:-1] for word in words):
        return not any(set(words) <= {cell.strip().casefold() for cell in row} for row in below)
    has_decimals = any(
        not row[numeric[0]].strip().lstrip("-").isdecimal()
        or not row[numeric[-1] - 1].strip().lstrip("-").isdecimal()
        for row in below[:1]
    )
    return (
        not words
        and has_decimals
        and len(numbers) > 2
        and numbers == [str(k) for k in range(len(numbers))]
    )


def _skipped(rows: list[Row]) -> list[str]:
    if not rows:
        return []
    where = f"Line {rows[0][0]} is" if len(rows) == 1 else f"{len(rows)} lines above the data are"
    return [f"{where} taken as a title or note."]


def table_from_columns(
    names: list[str], columns: list[list[str]], lines: list[int], separator: str = ""
) -> Table:
    if not lines or not columns:
        raise RefusedError("The file has no rows of data.")
    evident = [_evident_marks(cells) for cells in columns]
    plain = [_plain_numbers(cells, marks) for cells, marks in zip(columns, evident, strict=True)]
    # Columns with anything but plain numbers in them are read a distinct cell at a time.
    known = [
        {} if values is not None else _readings(cells)
        for cells, values in zip(columns, plain, strict=True)
    ]
    in_file = set().union(
        *(
            _sure_marks(cells) if values is None else marks
            for cells, marks, values in zip(known, evident, plain, strict=True)
        )
    )

    table = Table([])
    for k, (name, cells, values) in enumerate(zip(names, columns, plain, strict=True)):
        name = tidy(name.lstrip("#%") if k == 0 and len(name) > 1 else name)
        if not name and not any(cell.strip() for cell in cells):
            continue
        name = name or _unnamed(len(table.columns))
        if values is None or ("," in in_file and not evident[k] and "." in "".join(cells)):
            column = _read_column(
                name, cells, lines, known[k] or _readings(cells), in_file, separator
            )
        else:
            column = Column.of_numbers(name, values, lines, cells)
        table.columns.append(column)
    if "," in in_file:
        table.notes.append("Commas are read as decimal marks.")
    return table


def _evident_marks(cells: list[str]) -> set[str]:
    """The decimal mark of the first cell near the top that has only one reading."""
    options = (readings(cell) for cell in cells[:_TOP_ROWS] if "." in cell or "," in cell)
    return next((set(each) for each in options if len(each) == 1), set())


def _plain_numbers(cells: list[str], marks: set[str]) -> Floats | None:
    """The whole column at once, if it has nothing but digits, one kind of mark, and gaps."""
    if marks == {","}:
        if "." in "".join(cells):
            return None
        cells = [cell.replace(",", ".") for cell in cells]
    try:
        values = np.array(["nan" if cell in _GAPS else cell for cell in cells], dtype=np.float64)
    except ValueError:
        return None
    # Python also takes 1_000, which in a file is a code and not a number.
    return None if np.isnan(values).all() or "_" in cells[0] else values


def _readings(cells: list[str]) -> dict[str, dict[str, float]]:
    """Nothing for a column that is plainly text, which may have very many distinct cells."""
    sample = list(islice((cell for cell in cells if not is_missing(cell)), _TOP_ROWS))
    if 2 * sum(map(is_number, sample)) <= len(sample):
        return {}
    return {cell: readings(cell) for cell in dict.fromkeys(cells)}


def _sure_marks(known: dict[str, dict[str, float]]) -> set[str]:
    return {mark for options in known.values() if len(options) == 1 for mark in options}


def _read_column(
    name: str,
    cells: list[str],
    lines: list[int],
    known: dict[str, dict[str, float]],
    in_file: set[str],
    separator: str,
) -> Column:
    if not known:
        column = Column(name, cells[:_PREVIEW_ROWS])
        column.take_labels_from(cells)
        return column
    marks = _sure_marks(known) or in_file
    values: dict[str, float] = {}
    fault = ""
    for cell, options in known.items():
        meant = set(options.values())
        if len(meant) > 1:
            # 1.234 or 1,234: the rest of the column decides, then the file, then the custom.
            custom = {"."} if "." in cell else {","} if separator == ";" else set(options)
            meant = {options[mark] for mark in marks or custom}
        if len(meant) != 1 and not is_missing(cell) and not fault:
            place = f"Line {lines[cells.index(cell)]} has “{tidy(cell)}” in column “{name}”"
            fault = (
                (
                    f"{place}, which could mean {min(meant):g} or {max(meant):g}. Save it without "
                    "thousands marks, or with a decimal point."
                )
                if meant
                else f"{place}, which is not a number."
            )
        values[cell] = meant.pop() if len(meant) == 1 else np.nan
    column = Column.of_numbers(name, np.array([values[cell] for cell in cells]), lines, cells)
    if fault:
        column.fault = fault
        column.take_labels_from(cells)
    return column
