"""A labelled table of numbers, and the limits on one."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.solver.compiled import Flags, Floats, Indices

MAX_BYTES = 20 * 2**20
MAX_POINTS = 20_000
MAX_COLUMNS = 1000
MAX_CLASSES = 10
MAX_CELLS = MAX_POINTS * MAX_COLUMNS
MAX_COORDINATE = 1e30
MAX_NAME = 200


class RefusedError(ValueError):
    """Input that cannot be used. The message is for the user, whose Scene stays as it was."""


@dataclass(frozen=True)
class Dataset:
    X: Floats
    # Each row's position in `class_names`.
    labels: Indices
    class_names: tuple[str, ...]
    feature_names: list[str]
    # Rows of the file that had a missing value.
    n_left_out: int = 0
    # The file's columns that are neither the class nor a feature, each with the reason.
    set_aside: dict[str, str] = field(default_factory=dict)
    # What else was decided on the user's behalf.
    notes: list[str] = field(default_factory=list)
    # Where the file marks its test rows.
    is_test: Flags | None = None

    @property
    def y(self) -> NDArray[Any]:
        """The class of each row: numbers if the file's labels are all numbers, else text."""
        names = np.array(self.class_names)
        try:
            values = np.char.replace(names, "−", "-").astype(np.float64)
        except ValueError:
            return names[self.labels]
        return (values.astype(np.int64) if all(v.is_integer() for v in values) else values)[
            self.labels
        ]


def check_size(n_rows: int, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS:
        raise RefusedError(f"The table has {n_columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if n_rows * n_columns > MAX_CELLS:
        raise RefusedError(
            f"The table has {n_rows:,} rows of {n_columns:,} columns; "
            f"the limit is {MAX_CELLS:,} cells."
        )
