"""Guessing what each column is for: the class, a feature, or neither."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmviz.data.column import Column
from svmviz.data.dataset import MAX_CLASSES, RefusedError
from svmviz.data.table import NO_LABEL, Table, unnamed

LABEL_NAMES = (
    "label",
    "class",
    "target",
    "species",
    "category",
    "outcome",
    "diagnosis",
    "survived",
    "group",
)
PART, TEST, TRAINING = "part", "test", "training"

_ID_NAME = re.compile(r"(?i:(.*[ _])?(id|(id|code)[ _]number))|.*[a-z]I[dD]")
_INDEX_NAME = re.compile(r"(?i)#|no\.?|nr\.?|row|index|idx|unnamed: 0")


class NoClassError(RefusedError):
    """The table may still suit a regression or a novelty detector."""


def with_roles(columns: list[Column]) -> list[Column]:
    """The same columns, with those set aside that number the rows, or are no part of the data."""
    has_header = any(column.name != unnamed(k) for k, column in enumerate(columns))

    def judged(k: int, column: Column) -> Column:
        if column.is_extra:
            return column
        if _is_part(column):
            return column.as_extra("it marks the test rows")
        if column.numbers is None or column.text_labels is not None:
            return column
        values = column.numbers.dense()
        if column.name == unnamed(k):
            n_gaps = np.count_nonzero(np.isnan(values))
            if n_gaps > (0 if has_header else len(values) // 2):
                return column.as_extra("stray cells with no name")
        if _is_id(k, column, has_header, len(columns)):
            return replace(column, set_aside="an ID or row number")
        return column

    return [judged(k, column) for k, column in enumerate(columns)]


def _is_part(column: Column) -> bool:
    return column.name == PART and set(column.class_names or [""]) <= {TEST, TRAINING}


def part_column(table: Table) -> Column | None:
    """The column that says which rows are held out."""
    return next(filter(_is_part, table.columns), None)


def _is_id(k: int, column: Column, has_header: bool, n_columns: int) -> bool:
    is_named_id, is_named_index = (
        _ID_NAME.fullmatch(column.name),
        _INDEX_NAME.fullmatch(column.name),
    )
    if column.numbers is None or column.fault or not (k == 0 or is_named_id or is_named_index):
        return False
    values = column.numbers.dense()
    if values.dtype.kind == "f" and (values > np.floor(values)).any():
        return False
    values = values[~np.isnan(values)]
    if is_named_id:
        return True
    if column.class_names is not None and len(column.class_names) < max(len(values), 1):
        return False
    n_distinct = np.count_nonzero(np.diff(np.sort(values))) + 1
    is_counting = bool(values[0] in (0, 1) and (np.diff(values) == 1).all())
    is_large_table = len(values) > 20 and n_columns > 3
    if is_named_index or (column.name == unnamed(k) and has_header):
        return n_distinct == len(values)
    if has_header:
        return is_counting and is_large_table
    # A serial number is long and seldom repeats. Unlike a price, it is not round.
    is_serial = n_distinct > 0.8 * len(values) and np.median(values) >= 1e5 and (values % 10).any()
    return (is_counting and len(values) > 5) or bool(is_serial and is_large_table)


def named_label(table: Table) -> int | None:
    """The column that the format or its name gives as the one to predict."""
    if table.label is not None:
        return table.label
    names = [column.name.casefold().removesuffix("s") for column in table.columns]
    for word in LABEL_NAMES:
        if word.removesuffix("s") in names:
            return names.index(word.removesuffix("s"))
    # Beside x, a y is more often a coordinate.
    if "y" in names and "x" not in names and _could_be_classes(table.columns[names.index("y")]):
        return names.index("y")
    return None


def _could_be_classes(column: Column) -> bool:
    return len(column.class_names or ()) >= 2 and not column.is_extra


def guess_label(table: Table, features: Sequence[int] = ()) -> int:
    """The likeliest class column that is not among these features."""
    columns, named = table.columns, named_label(table)
    if named == NO_LABEL:
        raise NoClassError("The file has no class column.")
    if named is not None and named not in features:
        if columns[named].class_names is None and columns[named].numbers is not None:
            raise NoClassError(too_many_classes(columns[named]))
        return named
    fitting = [
        k for k, column in enumerate(columns) if _could_be_classes(column) and k not in features
    ]
    if not fitting:
        raise NoClassError(
            f"No column looks like a class: that needs 2 to {MAX_CLASSES} different values."
        )
    last = max(k for k, column in enumerate(columns) if not column.is_extra)

    def likelihood(k: int) -> tuple[bool, ...]:
        names, is_text = columns[k].class_names or (), columns[k].set_aside == "text"
        is_whole = is_text or not any("." in name or "," in name for name in names)
        is_flag = columns[k].text_labels is not None and columns[k].numbers is not None
        return len(names) < table.n_rows, is_whole, k in (0, last), is_text or is_flag, k == last

    return max(fitting, key=likelihood)


def too_many_classes(column: Column) -> str:
    return (
        f"Column “{column.name}” has too many different values to be the class; "
        f"the limit is {MAX_CLASSES} classes."
    )


def guess_features(table: Table, label: int) -> list[int]:
    others = {k: column for k, column in enumerate(table.columns) if k != label}
    features = [k for k, column in others.items() if not column.set_aside]
    # With nothing else, what looked like an ID or codes is more likely the data.
    features = features or [
        k for k, c in others.items() if (c.numbers or c.fault) and not c.is_extra
    ]
    if not features:
        besides = "" if label < 0 else f" besides the class, “{table.columns[label].name}”,"
        found = describe([(column.name, column.set_aside) for column in others.values()], 8)
        raise RefusedError(f"No column{besides} holds numbers. {found}".strip())
    return features


def describe(set_aside: list[tuple[str, str]], most: int | None = None) -> str:
    """A sentence that names these columns with their reasons, or "" if there are none."""
    if not set_aside:
        return ""
    named = [f"“{name}” ({reason})" for name, reason in set_aside[:most]]
    if len(named) < len(set_aside):
        named.append(f"and {len(set_aside) - len(named):,} more")
    return f"Set aside: {', '.join(named)}."
