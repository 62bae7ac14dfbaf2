"""The rows and columns of a Table that make a Dataset."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.data.column import Column, Labels
from svmviz.data.dataset import MAX_POINTS, Dataset, RefusedError
from svmviz.data.roles import TEST, part_column, too_many_classes
from svmviz.data.sampling import stratified_sample
from svmviz.data.storage import Numbers
from svmviz.data.table import NO_LABEL, Table
from svmviz.solver.compiled import Flags, Floats, Indices


class TooManyPointsError(RefusedError):
    def __init__(self, n_points: int) -> None:
        super().__init__(
            f"The file has {n_points:,} points; the limit is {MAX_POINTS:,}. Take a sample."
        )


@dataclass(frozen=True)
class Selection:
    """All of a Dataset but its matrix, which may be too large to be worth forming."""

    rows: Indices
    features: list[Numbers]
    feature_names: list[str]
    labels: Indices
    class_names: tuple[str, ...]
    n_left_out: int
    is_sample: bool
    is_test: Flags | None

    def matrix(self) -> Floats:
        X = np.empty((len(self.rows), len(self.features)))
        for k, feature in enumerate(self.features):
            X[:, k] = feature.at(self.rows)
        return X

    def dataset(self) -> Dataset:
        X, names = self.matrix(), self.feature_names
        return Dataset(
            X, self.labels, self.class_names, names, self.n_left_out, is_test=self.is_test
        )


def select(table: Table, label: int, features: Sequence[int], may_sample: bool) -> Selection:
    """The rows that have a class and all of these features, or a sample of them."""
    all_labels, class_names = np.zeros(table.n_rows, np.int8), ("point",)
    classes = (all_labels, class_names) if label == NO_LABEL else _classes(table.columns[label])
    is_complete = classes[0] >= 0
    numbers = [_numbers(table.columns[k]) for k in features]
    for column in numbers:
        is_complete &= ~np.isnan(column.dense())
    n_complete = int(np.count_nonzero(is_complete))
    if not n_complete:
        raise RefusedError("Every row has a missing value in the chosen columns.")
    if n_complete > MAX_POINTS and not may_sample:
        raise TooManyPointsError(n_complete)
    sample = stratified_sample(classes[0][is_complete], MAX_POINTS)
    rows = np.flatnonzero(is_complete)[sample]
    labels, names = classes[0][rows].astype(np.int64), classes[1]
    if not table.is_exported:
        present, labels = np.unique(labels, return_inverse=True)
        names = tuple(names[k] for k in present)
    feature_names = [table.columns[k].name for k in features]
    n_left_out, is_sample = table.n_rows - n_complete, n_complete > MAX_POINTS
    is_test = _is_test(table, label, rows)
    return Selection(rows, numbers, feature_names, labels, names, n_left_out, is_sample, is_test)


def _numbers(column: Column) -> Numbers:
    if column.numbers is None or column.fault:
        raise RefusedError(
            column.fault or f"Column “{column.name}” cannot be a feature ({column.set_aside})."
        )
    return column.numbers


def _classes(column: Column) -> tuple[Labels, tuple[str, ...]]:
    if column.class_names is None:
        raise RefusedError(too_many_classes(column))
    if not column.class_names:
        raise RefusedError(f"The class column, “{column.name}”, is empty.")
    return column.labels(), column.class_names


def _is_test(table: Table, label: int, rows: Indices) -> Flags | None:
    part = part_column(table)
    if part is None or (label != NO_LABEL and part is table.columns[label]):
        return None
    return np.array([*(name == TEST for name in part.class_names or ()), False])[
        part.labels()[rows]
    ]
