"""The layout of the app's own CSV, which reads back as the same points and split."""

import re
from dataclasses import replace

import numpy as np

from svmviz.data.column import Column, tidy
from svmviz.data.dataset import MAX_CLASSES
from svmviz.data.numerals import is_number
from svmviz.data.parsing import parsed_columns
from svmviz.data.roles import PART
from svmviz.data.storage import Cells
from svmviz.data.table import NO_LABEL
from svmviz.solver.compiled import Indices

CLASS, CLASS_INDEX = "class", "class index"
FIGURES = ("alpha", "xi", "f")

_MACHINE = r"(?:[: ][^\0]*)?\0"
_LAYOUT = re.compile(
    rf"(?P<axes>(?:[^\0]*\0){{1,2}}?)(?P<label>{CLASS}\0)?(?:{PART}\0)?"
    rf"(?:alpha{_MACHINE}xi{_MACHINE}f{_MACHINE})+(?:{CLASS_INDEX}\0)?"
)


def escaped(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe stops it."""
    name = name.replace("\0", "")
    is_formula = name.lstrip()[:1] in tuple("=+-@") or name[:1] in tuple("\t\r")
    # One that expects semicolons or tabs would start a new cell at them.
    for mark in ";\t":
        name = mark.join([name.split(mark)[0], *map(escaped, name.split(mark)[1:])])
    return f"'{name}" if is_formula and not is_number(name) else name


def _unescaped(cell: str) -> str:
    return tidy(re.sub(r"(?<![^;\t])'(?=\s*[=+\-@]|[\t\r])", "", cell))


def is_exported_header(names: list[str]) -> bool:
    return bool(_LAYOUT.fullmatch("\0".join([*names, ""])))


def as_exported(
    names: list[str], columns: list[Column], cells: list[Cells]
) -> tuple[list[Column], int]:
    """The columns of a table with such a header, in their known roles, and the class's position."""
    layout = _LAYOUT.fullmatch("\0".join([*names, ""]))
    assert layout
    n_axes = layout["axes"].count("\0")
    known = [
        replace(column, name=_unescaped(column.name), set_aside="" if column.numbers else "text")
        for column in columns[:n_axes]
    ]
    if layout["label"]:
        label = _as_spelt(columns[n_axes], cells[n_axes])
        if names[-1] == CLASS_INDEX:
            label = _in_scenes_order(label, cells[n_axes], cells[-1])
        known.append(label)
    reasons = {PART: "it marks the test rows", CLASS_INDEX: "it orders the classes"}
    extras = [c.as_extra(reasons.get(c.name, "a figure of the fit")) for c in columns[len(known) :]]
    return known + extras, n_axes if layout["label"] else NO_LABEL


def _as_spelt(column: Column, names: Cells) -> Column:
    """The class column with the Scene's own names, such as +1 for 1."""
    if not column.class_names:
        return column
    labels = column.labels()
    name_of = dict(zip(labels.tolist(), names, strict=True))
    spelt = tuple(_unescaped(name_of[label]) for label in range(len(column.class_names)))
    return replace(column, class_names=spelt, text_labels=labels)


def needs_class_index(names: list[str], labels: Indices) -> bool:
    """Whether a class column of these cells would by itself read back as other labels."""
    (column,), _, _ = parsed_columns([CLASS], [Cells(names)], range(len(names)), ",", None)
    return column.class_names is None or not np.array_equal(column.labels(), labels)


def _in_scenes_order(column: Column, names: Cells, indices: Cells) -> Column:
    """The class column, numbered by the indices, unless an edit has made the two disagree."""
    valid = [str(k) for k in range(MAX_CLASSES)]
    name_of: dict[str, str] = {}
    for index, name in zip(indices, names, strict=True):
        if index not in valid or name_of.setdefault(index, name) != name:
            return column
    in_use = valid[: int(max(name_of)) + 1]
    return replace(
        column,
        class_names=tuple(_unescaped(name_of.get(k, f"class {k}")) for k in in_use),
        text_labels=np.fromiter(map(int, indices), np.int8),
    )
