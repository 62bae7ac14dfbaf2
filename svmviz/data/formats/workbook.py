"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from svmviz.data.dataset import MAX_BYTES, RefusedError, check_size
from svmviz.data.grid import BATCH_ROWS, Batch, table_from_rows
from svmviz.data.numerals import exact_text
from svmviz.data.table import Options, Table

WORKBOOK_SIGNATURE = b"PK\x03\x04"

_MOST_SHEET_ROWS = 1_100_000
# In the mode that streams a sheet, openpyxl reports neither of these.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]+(\d{1,7})"')
_UNSAVED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^<>]*t="str")[^<>]*+><f\b[^<>]*+>(?:[^<]*+</f>)?'
    rb"(?:<v ?/>|<v></v>)?</c>"
)


def unpacked_workbook_bytes(content: bytes) -> int:
    return sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist())


def read_workbook(content: bytes, options: Options) -> Table:
    """The chosen sheet, or else the first visible one that holds a table."""
    from openpyxl.reader.excel import ExcelReader  # Slow to import.

    try:
        if unpacked_workbook_bytes(content) > MAX_BYTES:
            raise RefusedError(
                f"Unpacked, the workbook is larger than the limit of {MAX_BYTES >> 20} MB."
            )
        # It warns of styles and extensions that it skips, none of which hold data.
        warnings.filterwarnings("ignore", module="openpyxl")
        reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
        reader.read()
        paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
        sheets = {sheet.title: sheet for sheet in reader.wb.worksheets}
        if options.sheet is not None and options.sheet not in sheets:
            return no_such_sheet(options.sheet, list(sheets))
        visible = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
        tables = []
        for name in (visible or sheets) if options.sheet is None else [options.sheet]:
            xml = reader.archive.read(paths[name])
            tables.append(_read_sheet(sheets[name], xml, replace(options, sheet=name)))
            if not tables[-1].problem:
                break
        return replace(tables[0 if tables[-1].problem else -1], sheets=list(sheets))
    except RefusedError:
        raise
    except Exception as error:  # A damaged archive fails in whichever parser meets the damage.
        raise RefusedError(
            "This file is a damaged Excel workbook, or some other kind of archive."
        ) from error


def no_such_sheet(name: str, sheets: list[str]) -> Table:
    listed = ", ".join(f"“{sheet}”" for sheet in sheets[:30])
    return Table(problem=f"There is no sheet “{name}”. The sheets are {listed}.", sheets=sheets)


def _read_sheet(sheet: Any, xml: bytes, options: Options) -> Table:
    try:
        lines, rows = _filled_rows(sheet)
        notes = _check_formulas(xml, len(rows))
    except RefusedError as refusal:
        return Table(problem=str(refusal), options=options)
    _fill_merged_cells(xml, lines, rows)
    table = table_from_rows(_batches(lines, rows), "", options)
    return replace(table, notes=table.notes + notes)


def _filled_rows(sheet: Any) -> tuple[list[int], list[tuple[object, ...]]]:
    # Some programs record a wrong size for their sheets.
    sheet.reset_dimensions()
    lines, rows, width = [], [], 0
    for line, values in enumerate(islice(sheet.iter_rows(values_only=True), _MOST_SHEET_ROWS), 1):
        width = max(width, len(values))
        if values.count(None) < len(values):
            lines.append(line)
            rows.append(tuple(values))
        check_size(len(rows), width)
    return lines, rows


def _check_formulas(xml: bytes, n_rows: int) -> list[str]:
    """A note on formulas that have no saved value. A column of them is refused."""
    first = _UNSAVED.search(xml)
    if not first:
        return []
    column, count = Counter(match[1] for match in _UNSAVED.finditer(xml)).most_common(1)[0]
    if 2 * count > n_rows:
        raise RefusedError(
            f"Column {column.decode()} holds formulas with no saved values. "
            "Open the workbook in a spreadsheet program, and save it again."
        )
    cell = (first[1] + first[2]).decode()
    return [f"Formulas with no saved value, as in {cell}, count as empty cells."]


def _fill_merged_cells(xml: bytes, lines: list[int], rows: list[tuple[object, ...]]) -> None:
    """Give each row the value of a cell that is merged down into it."""
    from openpyxl.utils import column_index_from_string

    for match in _MERGED.finditer(xml):
        k = column_index_from_string(match[1].decode()) - 1
        top, end = bisect_right(lines, int(match[2])) - 1, bisect_right(lines, int(match[3]))
        if top >= 0 and lines[top] == int(match[2]) and k < len(rows[top]):
            for below in range(top + 1, end):
                row = rows[below]
                rows[below] = (*row[:k], *[None] * (k - len(row)), rows[top][k], *row[k + 1 :])


def _batches(lines: list[int], rows: list[tuple[object, ...]]) -> Iterator[Batch]:
    width = max(map(len, rows), default=0)
    for start in range(0, len(rows), BATCH_ROWS):
        batch = rows[start : start + BATCH_ROWS]
        cells = [[*map(_cell_text, row), *[""] * (width - len(row))] for row in batch]
        yield lines[start : start + BATCH_ROWS], cells


def _cell_text(value: object) -> str:
    return "" if value is None else exact_text(value) if isinstance(value, float) else str(value)
