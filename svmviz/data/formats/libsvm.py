"""LIBSVM's sparse format: on each line a label, then pairs of index:value."""

import re
from array import array
from itertools import compress, count, repeat
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from svmviz.data.column import excerpt, numeric_column
from svmviz.data.dataset import MAX_COLUMNS, RefusedError, check_size
from svmviz.data.formats.text import Text
from svmviz.data.storage import narrowed
from svmviz.data.table import Table
from svmviz.solver.compiled import Floats

_START = re.compile(r"([-+.\deE]+(,[-+\d]+)*\s+)?(qid:\d+\s+)?\d+:[-+.\d][-+.\deE]*(\s|$)")
_COMMENT, _QUERY = re.compile(r"#.*"), re.compile(r"[ \t]qid:\d+")
_LINE = r"[ \t]*+(?:[^\s:]++(?:[ \t]++\d{1,15}+:[^\s:]++)*+)?+[ \t]*+"
_LINES = re.compile(rf"(?:{_LINE}\n)*+{_LINE}")


def is_libsvm(sample: list[str]) -> bool:
    # A time of day, such as 12:30, may stand in the first or second column of a plain table.
    rows = [line for line in sample if _START.match(line) and _could_be_row(line)]
    bare_labels = [line for line in sample if re.fullmatch(r"[-+.\d]+\s*", line)]
    return bool(rows) and 2 * (len(rows) + len(bare_labels)) >= len(sample)


def _could_be_row(line: str) -> bool:
    words = line.partition("#")[0].split()[1:]
    # The sample may have cut the last word short.
    return all(":" in word for word in (words[:-1] if len(words) > 5 else words))


class _Entries:
    """The pairs of some lines, in order of their index."""

    def __init__(self, rows: NDArray[Any], indices: NDArray[Any], values: NDArray[Any]) -> None:
        order = indices.argsort()
        self._rows, self._values = rows[order].astype(np.int32), narrowed(values[order])
        self._starts = indices[order].searchsorted(np.arange(MAX_COLUMNS + 2))

    def write(self, index: int, column: Floats) -> int:
        """Put that feature's values into its column, and return how many there are."""
        start, end = self._starts[index : index + 2].tolist()
        column[self._rows[start:end]] = self._values[start:end]
        return end - start


def read_libsvm(text: Text) -> Table:
    lines, n_lines, highest, has_queries = array("i"), 0, 0, False
    all_labels, all_entries = [], []
    for block in text.blocks():
        bare, n_queries = _QUERY.subn("", _COMMENT.sub("", "".join(block)))
        has_queries |= n_queries > 0
        rows = bare.split("\n")
        try:
            labels, owners, indices, values = _parsed(bare)
        except ValueError:
            _refuse(rows, n_lines + 1)
        all_labels.append(narrowed(labels))
        all_entries.append(_Entries(len(lines) + owners, indices, values))
        lines.extend(compress(count(n_lines + 1), map(str.strip, rows)))
        n_lines, highest = n_lines + len(block), max(highest, int(indices.max(initial=0)))
        check_size(len(lines), highest)

    columns = [numeric_column("label", np.concatenate(all_labels), lines)]
    for index in range(highest + 1):
        dense = np.zeros(len(lines))
        n_entries = sum(entries.write(index, dense) for entries in all_entries)
        # Most files count from 1.
        if index or n_entries:
            columns.append(numeric_column(f"feature {index}", dense, lines))
    notes = ["The query IDs (qid) are ignored."] if has_queries else []
    return Table(columns, len(lines), label=0, notes=notes)


def _parsed(block: str) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Each row's label, and each pair's row, index and value."""
    if not _LINES.fullmatch(block):
        raise ValueError("it is not a label followed by pairs of index:value")
    try:
        numbers = np.array(block.replace(":", " ").split(), np.float64)
    except ValueError:
        raise ValueError("a label or value is not a number") from None
    rows = filter(str.strip, block.split("\n"))
    counts = np.fromiter(map(str.count, rows, repeat(":")), np.int64)
    starts = np.cumsum(2 * counts + 1) - (2 * counts + 1)
    indices, values = np.delete(numbers, starts).reshape(-1, 2).T
    owners = np.arange(len(counts)).repeat(counts)
    if ((np.diff(indices) <= 0) & (np.diff(owners) == 0)).any():
        raise ValueError("its indices do not rise")
    return numbers[starts], owners, indices, values


def _refuse(rows: list[str], first_line: int) -> NoReturn:
    """Name the first of these lines that cannot be read."""
    for line, row in enumerate(rows, first_line):
        try:
            _parsed(row)
        except ValueError as error:
            label = [*row.split(), ""][0]
            if "," in label or ":" in label:
                found = f"several labels, “{excerpt(label)}”" if "," in label else "no label"
                raise RefusedError(
                    f"Line {line} of this LIBSVM file has {found}. Each row needs exactly one."
                ) from None
            raise RefusedError(
                f"This looks like a LIBSVM file, but it is broken on line {line}: {error}."
            ) from None
    raise RefusedError("This looks like a LIBSVM file, but it is broken.")
