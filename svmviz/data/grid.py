"""From the rows of a text file or a sheet to a Table."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from operator import itemgetter

from svmviz.data.column import excerpt, tidy
from svmviz.data.dataset import RefusedError, check_size
from svmviz.data.exported import as_exported, is_exported_header
from svmviz.data.header import Layout, find_layout, ragged
from svmviz.data.numerals import is_missing, is_number
from svmviz.data.parsing import parsed_columns
from svmviz.data.roles import with_roles
from svmviz.data.storage import Cells, extend_columns
from svmviz.data.table import Options, Row, Table, unnamed

# Rows go in batches, so that checking and storing them is left to C.
BATCH_ROWS = 200
# Each row's line, and the rows.
Batch = tuple[Sequence[int], list[list[str]]]

_TOP_CELLS = 20_000
_SHOWN_ROWS, _SHOWN_CELLS = 30, 8


def table_from_rows(batches: Iterator[Batch], separator: str, options: Options) -> Table:
    """A Table, or one with its `problem`. `separator` split the cells, or is "" in a sheet."""
    shown: list[Row] = []
    try:
        top, rest = _top_rows(batches, options.header_row or 0, shown)
        layout = find_layout(top, separator, options.header_row)
        options = replace(options, header_row=layout.header_row)
        data = [line for line, _ in top[layout.first :]], [row for _, row in top[layout.first :]]
        lines, cells, n_comments = _gathered(chain([data], rest), layout, separator)
    except RefusedError as refusal:
        return Table(problem=str(refusal), top_rows=shown, options=options)
    above = {line for line, _ in shown + top if line < lines[0] and line != layout.header_row}
    notes = _skipped(sorted(above), n_comments)
    table = _table(layout.names, cells, lines, separator, options)
    return replace(table, notes=notes + table.notes, top_rows=shown)


def _top_rows(
    batches: Iterator[Batch], first_line: int, shown: list[Row]
) -> tuple[list[Row], Iterator[Batch]]:
    """The first filled rows from that line on, and the rest. Excerpts are added to `shown`."""
    top: list[Row] = []
    n_cells = 0
    for lines, rows in batches:
        for k, (line, cells) in enumerate(zip(lines, rows, strict=True)):
            if not "".join(cells).strip():
                continue
            if len(shown) < _SHOWN_ROWS:
                shown.append((line, [excerpt(cell) for cell in cells[:_SHOWN_CELLS]]))
            if line >= first_line:
                check_size(1, len(cells))
                top.append((line, cells))
                n_cells += len(cells)
            if len(top) == BATCH_ROWS or n_cells > _TOP_CELLS:
                return top, chain([(lines[k + 1 :], rows[k + 1 :])], batches)
    return top, batches


def _gathered(
    batches: Iterator[Batch], layout: Layout, separator: str
) -> tuple[Sequence[int], list[Cells], int]:
    """Each row's line, each column's cells, and the number of comments among them."""
    all_lines, columns, n_comments = array("i"), [Cells() for _ in range(layout.width)], 0
    for lines, rows in batches:
        if not _is_regular(rows, layout):
            kept = []
            for line, cells in zip(lines, rows, strict=True):
                if cells == layout.header or not "".join(cells).strip():
                    continue
                if layout.is_comment(cells):
                    n_comments += 1
                else:
                    kept.append((line, _fitted(line, cells, layout, separator)))
            lines, rows = [line for line, _ in kept], [cells for _, cells in kept]
        all_lines.extend(lines)
        check_size(len(all_lines), layout.width)
        extend_columns(columns, rows)
    if not all_lines:
        raise RefusedError("The file has no rows of data.")
    return all_lines, columns, n_comments


def _is_regular(rows: list[list[str]], layout: Layout) -> bool:
    """Whether these are all plain rows of data."""
    if set(map(len, rows)) != {layout.width} or layout.header in rows:
        return False
    starts = "".join(map(itemgetter(0), rows))
    if "#" in starts or "%" in starts:
        return False
    return all(text.strip() and "\n" not in text for text in map("".join, rows))


def _fitted(line: int, cells: list[str], layout: Layout, separator: str) -> list[str]:
    """The row at the table's width."""
    width = layout.width
    if separator and _has_swallowed_rows(separator.join(cells), layout, separator):
        # The rows that it swallowed would otherwise vanish without a word.
        raise RefusedError(
            f"The quoted cell that starts on line {line} runs over other rows. "
            "Is a quotation mark left open?"
        )
    if len(cells) == width:
        return cells
    if "".join(cells[width:]).strip():
        raise ragged(f"Line {line} has {len(cells)} cells, but the others have {width}", separator)
    # With only spaces between cells, there is no telling which one is missing.
    return [""] * width if separator.startswith(" ") else (cells + [""] * width)[:width]


def _has_swallowed_rows(text: str, layout: Layout, separator: str) -> bool:
    """Whether a row that spans lines would be several whole rows but for a quotation mark."""
    if "\n" not in text:
        return False
    first, *others = (line.split(separator) for line in text.split("\n"))
    return len(first) >= layout.width and any(_looks_like_row(row, layout) for row in others)


def _looks_like_row(cells: list[str], layout: Layout) -> bool:
    if len(cells) != layout.width:
        return False
    numbers = [cells[k] for k in layout.numeric if not is_missing(cells[k])]
    return bool(numbers) and all(map(is_number, numbers))


def _skipped(above: list[int], n_comments: int) -> list[str]:
    notes = []
    if len(above) == 1:
        notes.append(f"Line {above[0]} is taken as a title or note.")
    elif above:
        notes.append("The other lines above the data are taken as a title or notes.")
    if n_comments:
        notes.append(f"Lines among the data that are taken as comments: {n_comments:,}.")
    return notes


def _table(
    names: list[str], cells: list[Cells], lines: Sequence[int], separator: str, options: Options
) -> Table:
    # A column with neither a name nor a cell is only a margin.
    kept = [
        (tidy(name), column)
        for name, column in zip(names, cells, strict=True)
        if tidy(name) or any(block.strip("\0 \t") for block in column.blocks())
    ]
    names = [name or unnamed(k) for k, (name, _) in enumerate(kept)]
    cells = [column for _, column in kept]
    columns, mark, notes = parsed_columns(names, cells, lines, separator, options.decimal_mark)
    is_exported = is_exported_header(names)
    columns, label = (
        as_exported(names, columns, cells) if is_exported else (with_roles(columns), None)
    )
    options = replace(options, decimal_mark=mark)
    return Table(columns, len(lines), label, notes, is_exported, options=options)
