"""From a file's bytes to rows of text cells. Libraries decode and split; `table.py` interprets."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import arff
import numpy as np
from bs4 import UnicodeDammit

from svmviz.data.dataset import MAX_BYTES, RefusedError, check_size
from svmviz.data.numerals import exact_text, is_number
from svmviz.data.table import Column, Row, Table, table_from_columns, table_from_rows

_SAMPLE_LINES = 200
# In order of preference. Two spaces stand for columns that are aligned by a run of them.
_SEPARATORS = ("\t", ";", ",", "|", "  ", " ")
_MOST_SHEET_ROWS = 1_100_000
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as .xlsx or CSV",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"BZh91AY": "compressed. Unpack it first",
    b"%PDF": "a PDF. Copy its table and paste it, or save it as CSV",
}


def read_table(content: bytes, sheet: str | None = None) -> Table:
    if len(content) > MAX_BYTES:
        raise RefusedError(f"The file is larger than the limit of {MAX_BYTES >> 20} MB.")
    for signature, what in _NOT_TABLES.items():
        if content.startswith(signature):
            raise RefusedError(f"This file is {what}.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, sheet)
    text = decode(content)
    if not text.strip():
        raise RefusedError("The file is empty.")
    if "\0" in text:
        raise RefusedError("This is not a text file or an Excel workbook.")
    # A table pasted from a chat or a web page may come in a code fence.
    lines = ["\n" if line.startswith("```") else line for line in io.StringIO(text, newline=None)]
    sample = list(islice((line for line in lines if line.strip()[:1] not in "#%"), _SAMPLE_LINES))
    if sample and sample[0].lstrip().lower().startswith(("@relation", "@attribute")):
        return _arff(lines)
    is_libsvm = [
        bool(re.match(r"\s*[-+.\deE]+\s+(qid:\d+\s+)?\d+:[-+.\d]", line)) for line in sample
    ]
    if 2 * sum(is_libsvm) >= len(sample) > 0:
        return _libsvm(lines)
    return _delimited(lines)


def decode(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def _delimited(lines: list[str]) -> Table:
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    separator = max(_SEPARATORS, key=lambda candidate: _tidiness(sample, candidate))
    try:
        return table_from_rows(_split(lines, separator), separator)
    except csv.Error as error:
        raise RefusedError(
            f"The file cannot be split into cells: {error}. Is a quotation mark left open?"
        ) from error


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == "  ":
        lines, separator = (
            (re.sub(r"\s{2,}|\t", "\t", line.strip("#% \t\n")) for line in lines),
            "\t",
        )
    elif separator == " ":
        lines = (" ".join(line.lstrip("#%").split()) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        # Rows swallowed by a quotation mark left open would otherwise vanish without a word.
        inner_lines = (part for cell in cells for part in cell.split("\n")[1:])
        if reader.line_num > line and any(
            separator in part and any(map(is_number, part.split(separator))) for part in inner_lines
        ):
            raise csv.Error(f"the quoted cell that starts on line {line} runs over other rows")
        yield line, cells
        line = reader.line_num + 1


def _tidiness(sample: list[str], separator: str) -> float:
    """High when the separator gives rows of one width whose cells are numbers."""
    # Line by line, so that one stray quotation mark cannot hide the rest.
    rows = [cells for line in sample for _, cells in _split([line[:100_000]], separator)]
    rows = [cells for cells in rows if len(cells) > 1] or [[]]
    width, n_alike = Counter(map(len, rows)).most_common(1)[0]
    cells = [cell for row in rows if len(row) == width for cell in row if cell.strip()]
    return n_alike * (sum(map(is_number, cells)) / len(cells) + 0.01) if cells else 0.0


def _libsvm(lines: list[str]) -> Table:
    from sklearn.datasets import load_svmlight_file  # Slow to import.

    try:
        X, y = load_svmlight_file(io.BytesIO("".join(lines).encode()))
    except (ValueError, OverflowError) as error:
        raise RefusedError(f"This looks like a LIBSVM file, but it is broken: {error}.") from error
    check_size(*X.shape)
    named = [
        ("label", y),
        *((f"feature {k + 1}", values) for k, values in enumerate(X.T.toarray())),
    ]
    lines_of_rows = np.flatnonzero([line.strip()[:1] not in "#" for line in lines]) + 1
    return Table([Column.of_numbers(name, values, lines_of_rows) for name, values in named])


def _arff(lines: list[str]) -> Table:
    n_attributes = sum(line.lstrip()[:10].lower() == "@attribute" for line in lines)
    check_size(len(lines) - n_attributes, n_attributes)
    # The library knows neither tabs after a keyword nor dates, which are only text to us.
    tidy = (
        re.sub(r"(?i)\sdate(\s+[\"'].*)?$", " string", " ".join(line.split()))
        if line.lstrip().startswith("@")
        else line.strip()
        for line in lines
    )
    try:
        found = arff.load(tidy)
    except (arff.ArffException, ValueError) as error:
        raise RefusedError(f"This looks like an ARFF file, but it is broken: {error}") from error
    names = [name for name, _ in found["attributes"]]
    start = next((k for k, line in enumerate(lines) if line.strip().lower().startswith("@data")), 0)
    places = [k + 1 for k, line in enumerate(lines) if k > start and line.strip()[:1] not in "%"]
    columns = [list(map(_cell_text, column)) for column in zip(*found["data"], strict=True)]
    return table_from_columns(names, columns, places)


def _workbook(content: bytes, wanted: str | None) -> Table:
    import openpyxl  # Slow to import.

    try:
        if (
            sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > MAX_BYTES
        ):
            raise RefusedError(
                f"Unpacked, the workbook is larger than the limit of {MAX_BYTES >> 20} MB."
            )
        # It warns of styles and extensions that it skips, none of which hold data.
        warnings.filterwarnings("ignore", module="openpyxl")
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        names = [sheet.title for sheet in book.worksheets]
        refusals = []
        for name in [wanted] if wanted in names else names:
            try:
                table = table_from_rows(_sheet_rows(book[name]), separator="")
                return Table(table.columns, table.notes, names, name)
            except RefusedError as refusal:
                refusals.append(refusal)
        raise refusals[0]
    except RefusedError:
        raise
    except Exception as error:  # A damaged archive fails in whichever parser meets the damage.
        raise RefusedError(
            "This file is a damaged Excel workbook, or some other kind of archive."
        ) from error


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    # Some programs record a wrong size for their sheets.
    sheet.reset_dimensions()
    n_rows = 0
    for line, values in enumerate(islice(sheet.iter_rows(values_only=True), _MOST_SHEET_ROWS), 1):
        if values:
            n_rows += 1
            check_size(n_rows, len(values))
            yield line, list(map(_cell_text, values))


def _cell_text(value: object) -> str:
    return "" if value is None else exact_text(value) if isinstance(value, float) else str(value)
