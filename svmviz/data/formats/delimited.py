"""CSV, TSV and text that is aligned with spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, islice

from svmviz.data.dataset import RefusedError
from svmviz.data.formats.text import Text
from svmviz.data.grid import BATCH_ROWS, Batch, table_from_rows
from svmviz.data.numerals import is_number
from svmviz.data.table import Options, Table

_SAMPLE_LINES, _SAMPLE_CHARACTERS, _SAMPLE_CELLS = 200, 300_000, 30
# In order of preference. Two spaces stand for columns that are aligned by a run of them.
_SEPARATORS = ("\t", ";", ",", "|", "  ", " ")
_TALL_CELL = re.compile(r'(?<![^,;|\s])"(?:[^"\n]|"")*+\n(?:[^"]|"")*+"(?![^,;|\s])')
_GAP = re.compile(r"\s{2,}|\t")


def read_delimited(text: Text, options: Options) -> Table:
    sample, size = [], 0
    below_title = islice(text.lines(), max((options.header_row or 0) - 1, 0), None)
    for line in islice(filter(str.strip, below_title), _SAMPLE_LINES):
        sample.append(line[:100_000].rstrip("\n") + "\n")
        if (size := size + len(sample[-1])) > _SAMPLE_CHARACTERS:
            break
    sample = _TALL_CELL.sub("text", "".join(sample)).split("\n")
    separator = max(_SEPARATORS, key=partial(_tidiness, sample))
    return table_from_rows(_batches(text.lines(), separator), separator, options)


def _batches(lines: Iterable[str], separator: str) -> Iterator[Batch]:
    if separator == "  ":
        lines, separator = map(partial(_GAP.sub, "\t"), map(str.strip, lines)), "\t"
    elif separator == " ":
        lines = map(" ".join, map(str.split, lines))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    while True:
        first = reader.line_num + 1
        try:
            rows = list(islice(reader, BATCH_ROWS))
        except csv.Error as error:
            raise RefusedError(
                f"By line {reader.line_num:,}, a cell is longer than the limit of "
                f"{csv.field_size_limit():,} characters. Is a quotation mark left open?"
            ) from error
        if not rows:
            return
        if reader.line_num - first + 1 == len(rows):
            yield range(first, first + len(rows)), rows
            continue
        heights = ["".join(cells).count("\n") + 1 for cells in rows]
        if sum(heights) < reader.line_num - first + 1:
            # Between spaces, no cell holds a line break.
            raise RefusedError(f"A quotation mark is left open, from line {first} on.")
        yield list(accumulate(heights[:-1], initial=first)), rows


def _tidiness(sample: list[str], separator: str) -> float:
    """High when the separator gives rows of one width whose cells are numbers."""
    # Line by line, so that one stray quotation mark cannot hide the rest.
    rows = [cells for line in sample for _, (cells,) in _batches([line], separator)]
    rows = [cells for cells in rows if len(cells) > 1] or [[]]
    width, n_alike = Counter(map(len, rows)).most_common(1)[0]
    alike = (row[:: width // _SAMPLE_CELLS + 1] for row in rows if len(row) == width)
    cells = [cell for row in alike for cell in row if cell.strip()]
    return n_alike * (sum(map(is_number, cells)) / len(cells) + 0.01) if cells else 0.0
