"""One column of a file, as numbers or text, and as classes if it has few enough values."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.data.dataset import MAX_CLASSES, MAX_COORDINATE, MAX_NAME
from svmviz.data.numerals import MISSING_LABELS, TRUTHS
from svmviz.data.storage import Cells, Numbers, narrowed

# Each row's position among the classes, or −1 if it has none.
Labels = NDArray[np.int8]

_PREVIEW_ROWS = 5
_BLOCK_ROWS = 2**16


@dataclass(frozen=True)
class Column:
    name: str
    # The first few cells.
    preview: list[str]
    numbers: Numbers | None = None
    # Kept for a column that is not wholly numbers.
    cells: Cells | None = None
    # None if there are too many different values for classes.
    class_names: tuple[str, ...] | None = None
    # For classes that are not simply the column's numbers.
    text_labels: Labels | None = None
    # A slip among its numbers, which stops it from being used until the file is mended.
    fault: str = ""
    # Why it is no feature unless the user asks, as a phrase such as "text".
    set_aside: str = ""
    # It stands beside the data, so it is not taken for the class either.
    is_extra: bool = False

    def labels(self) -> Labels:
        if self.text_labels is not None:
            return self.text_labels
        assert self.numbers is not None
        values = self.numbers.dense()
        labels = np.full(len(values), -1, np.int8)
        for label, name in enumerate(self.class_names or ()):
            labels[values == np.float64(name)] = label
        return labels

    def as_extra(self, reason: str) -> "Column":
        return replace(self, set_aside=reason, is_extra=True)


def numeric_column(name: str, values: NDArray[Any], lines: Sequence[int] = ()) -> Column:
    """`lines` has each row's line in the file, if it has lines."""
    values = narrowed(values)
    fault = ""
    if values.dtype.kind == "f":
        limit = np.float64(MAX_COORDINATE)
        for row in np.flatnonzero((values > limit) | (values < -limit))[:1]:
            place = f"Line {lines[row]}" if lines else f"Row {row + 1}"
            fault = (
                f"{place} has {values[row]:g} in column “{name}”; the limit is ±{MAX_COORDINATE:g}."
            )
    preview = [f"{value:g}" for value in values[:_PREVIEW_ROWS].tolist()]
    return Column(name, preview, Numbers(values), class_names=_few_values(values), fault=fault)


def _few_values(values: NDArray[Any]) -> tuple[str, ...] | None:
    found: set[float] = set()
    for start in range(0, len(values), _BLOCK_ROWS):
        rest = values[start : start + _BLOCK_ROWS]
        rest = rest[~np.isnan(rest)]
        while len(rest):
            found.add(float(rest[0]) + 0.0)
            if len(found) > MAX_CLASSES:
                return None
            rest = rest[rest != rest[0]]
    return tuple(repr(value).removesuffix(".0") for value in sorted(found))


def text_column(name: str, cells: Cells) -> Column:
    """True and false also count as the numbers 1 and 0."""
    column = Column(name, first_cells(cells), cells=cells, set_aside="text")
    counts: Counter[str] = Counter()
    keys: dict[str, str] = {}
    classes: set[str] = set()
    for block in cells.blocks():
        counts.update(block.split("\0"))
        for cell in islice(counts, len(keys), None):
            keys[cell] = _class_key(cell)
            classes |= {keys[cell]} - MISSING_LABELS
            if len(classes) > MAX_CLASSES:
                return column
    # Of a class's spellings, the commonest is its name.
    names = {keys[cell]: tidy(cell) for cell, _ in reversed(counts.most_common())}
    order = {key: label for label, key in enumerate(sorted(classes))}
    label_of = {cell: order.get(key, -1) for cell, key in keys.items()}
    labels = np.fromiter(map(label_of.__getitem__, cells), np.int8, counts.total())
    column = replace(column, class_names=tuple(map(names.__getitem__, order)), text_labels=labels)
    if not classes:
        return replace(column, set_aside="empty")
    if classes <= TRUTHS.keys():
        truths = np.array([*map(TRUTHS.__getitem__, order), np.nan], np.float32)
        return replace(column, numbers=Numbers(narrowed(truths[labels])), cells=None, set_aside="")
    return column


def _class_key(cell: str) -> str:
    """Spellings that are alike but for case, spaces or a full stop are one class."""
    plain = unicodedata.normalize("NFKC", tidy(cell)).replace(" ", "").casefold()
    return plain.removesuffix(".") or plain


def first_cells(cells: Cells) -> list[str]:
    return [excerpt(cell) for cell in islice(cells, _PREVIEW_ROWS)]


def excerpt(cell: str) -> str:
    """As much of a cell as a preview or a message shows."""
    return tidy(cell.lstrip()[:80])[:40]


def tidy(text: str) -> str:
    """A name without invisible characters or runs of spaces, cut to the limit."""
    text = " ".join(text.lstrip()[: 4 * MAX_NAME].split())
    if not text.isprintable():
        text = "".join(
            c
            for c in text
            if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufeff\u200b"
        )
    return unicodedata.normalize("NFC", text).strip()[:MAX_NAME]
