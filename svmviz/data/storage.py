"""Compact stores for a column's text or numbers. A list of strings takes twenty times more."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.solver.compiled import Floats, Indices

_BLOCK_BYTES = 2**16


class Cells:
    """A column's text, in order. It is added a few hundred cells at a time, and holds no NUL."""

    def __init__(self, cells: Sequence[str] = ()) -> None:
        self._pieces: list[bytes] = []
        self.extend(cells)

    def extend(self, cells: Sequence[str]) -> None:
        if len(cells) > 1 and sum(map(len, cells)) > _BLOCK_BYTES:
            self.extend(cells[: len(cells) // 2])
            self.extend(cells[len(cells) // 2 :])
        elif cells:
            self._pieces.append("\0".join(cells).encode(errors="replace"))

    def blocks(self) -> Iterator[str]:
        """The cells, some thousands at a time, joined by NULs."""
        start = size = 0
        for end, piece in enumerate(self._pieces, 1):
            size += len(piece)
            if size > _BLOCK_BYTES or end == len(self._pieces):
                yield b"\0".join(self._pieces[start:end]).decode()
                start, size = end, 0

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(piece.decode().split("\0") for piece in self._pieces)


def extend_columns(columns: list[Cells], rows: Iterable[Sequence[str]]) -> None:
    """Append rows that have one cell for each column."""
    cells = list(chain.from_iterable(rows))
    for k, column in enumerate(columns):
        column.extend(cells[k :: len(columns)])


def narrowed(values: NDArray[Any]) -> NDArray[Any]:
    """The same values, exactly, in the smallest type that holds them."""
    with np.errstate(all="ignore"):
        for dtype in np.int8, np.int16, np.float32:
            narrow = values.astype(dtype)
            if ((narrow == values) | (np.isnan(narrow) & np.isnan(values))).all():
                return narrow
    # A view would keep its whole matrix alive.
    return values.astype(np.float64, copy=values.base is not None)


class Numbers:
    """A column's numbers, with NaN where one is missing. Mostly zeros are kept sparse."""

    def __init__(self, values: NDArray[Any]) -> None:
        self._size = len(values)
        self._rows = None
        if 2 * np.count_nonzero(values) * (4 + values.itemsize) < values.nbytes:
            # With row 0 always listed, the search in `at` has something to find.
            self._rows = np.append(0, 1 + np.flatnonzero(values[1:])).astype(np.int32)
            values = values[self._rows]
        self._values = values

    def at(self, rows: Indices) -> Floats:
        if self._rows is None:
            return self._values[rows].astype(np.float64)
        places = self._rows.searchsorted(rows.astype(np.int32)).clip(max=len(self._rows) - 1)
        return np.where(self._rows[places] == rows, self._values[places], 0).astype(np.float64)

    def dense(self) -> NDArray[Any]:
        """Every row's, in the type that they are kept in."""
        if self._rows is None:
            return self._values
        values = np.zeros(self._size, self._values.dtype)
        values[self._rows] = self._values
        return values
