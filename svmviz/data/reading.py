"""`read_dataset`: from a path to a Dataset."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from svmviz.data.column import tidy
from svmviz.data.dataset import MAX_BYTES, Dataset, RefusedError
from svmviz.data.formats import read_table
from svmviz.data.numerals import MARKS, Mark
from svmviz.data.roles import NoClassError, describe, guess_features, guess_label
from svmviz.data.selection import TooManyPointsError, select
from svmviz.data.table import NO_LABEL, Options, Table


def read_dataset(
    path: str | os.PathLike[str],
    label: str | int | None = None,
    *,
    features: Sequence[str | int] | None = None,
    has_classes: bool = True,
    sheet: str | None = None,
    header_row: int | None = None,
    decimal_mark: Mark | None = None,
    sample: bool = False,
) -> Dataset:
    """Read CSV, TSV, space-aligned text, an Excel workbook, LIBSVM, ARFF or a MATLAB file.

    The result has `X`, `y` and `feature_names`. Whatever is left as None is guessed:

    - `label` and `features` are the class column and the columns of `X`, by name or by position
      from 0. With `has_classes=False` there is no class column, and `y` is all zeros.
    - `sheet` names a workbook's sheet, or a MATLAB file's variables, such as "Xval, yval".
    - `header_row` is the line that holds the names, counting from 1, or 0 if none does.
    - `decimal_mark` is "." or ",".

    Columns that are no features are named in `set_aside`, and rows with a missing value are
    counted in `n_left_out`; both come with a warning. Past 20,000 rows, `sample=True` takes a
    seeded, stratified sample. A file that cannot be read raises ValueError, naming the cause.
    """
    if decimal_mark not in (None, *MARKS):
        raise ValueError(f'decimal_mark is "." or ",", not {decimal_mark!r}.')
    if header_row is not None and (type(header_row) is bool or header_row < 0):
        raise ValueError("header_row is a line's number, counting from 1, or 0 for no header.")
    if label is not None and not has_classes:
        raise ValueError("A label cannot be given together with has_classes=False.")
    table = read_table(read_bytes(Path(path)), Options(sheet, header_row, decimal_mark))
    if table.problem:
        raise RefusedError(table.problem)
    try:
        class_column, columns = _columns(table, label, features, has_classes)
        dataset = select(table, class_column, columns, sample).dataset()
    except NoClassError as error:
        raise RefusedError(f"{error} Name one with label=, or pass has_classes=False.") from None
    except TooManyPointsError as error:
        raise RefusedError(f"{str(error).removesuffix('.')} with sample=True.") from None

    used = {class_column, *columns}
    set_aside = [
        (column.name, column.set_aside or "not among the features")
        for k, column in enumerate(table.columns)
        if k not in used
    ]
    if set_aside and features is None:
        warnings.warn(describe(set_aside), stacklevel=2)
    if dataset.n_left_out:
        warnings.warn(f"Rows left out for missing values: {dataset.n_left_out:,}.", stacklevel=2)
    class_names = dataset.class_names if has_classes else ("0",)
    return replace(dataset, class_names=class_names, set_aside=dict(set_aside), notes=table.notes)


def read_bytes(path: Path) -> bytes:
    """At most one byte past the limit, which is enough to refuse it."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _columns(
    table: Table, label: str | int | None, features: Sequence[str | int] | None, has_classes: bool
) -> tuple[int, list[int]]:
    """The positions of the class and of the features."""
    names = [features] if isinstance(features, str) else features
    chosen = None if names is None else [_find(table, name) for name in names]
    if chosen == []:
        raise RefusedError("At least one feature is needed.")
    if label is not None:
        class_column = _find(table, label)
    else:
        class_column = guess_label(table, chosen or ()) if has_classes else NO_LABEL
    if chosen and class_column in chosen:
        name = table.columns[class_column].name
        raise RefusedError(f"Column “{name}” cannot be both the class and a feature.")
    return class_column, chosen or guess_features(table, class_column)


def _find(table: Table, column: str | int) -> int:
    names = [each.name for each in table.columns]
    if isinstance(column, str):
        for fold in (str, str.casefold):
            if fold(tidy(column)) in (folded := [fold(name) for name in names]):
                return folded.index(fold(tidy(column)))
    elif -len(names) <= column < len(names):
        return column % len(names)
    raise RefusedError(f"There is no column {column!r}. The columns are: {', '.join(names[:30])}.")
