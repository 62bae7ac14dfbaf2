"""From a table to a Dataset, and `read_dataset`, which goes there from a path."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from svmviz.data.dataset import MAX_BYTES, MAX_CLASSES, MAX_POINTS, Dataset, RefusedError
from svmviz.data.formats import read_table
from svmviz.data.sampling import stratified_sample
from svmviz.data.table import Column, Table, tidy
from svmviz.solver.compiled import Indices


class TooManyPointsError(RefusedError):
    def __init__(self, n_points: int) -> None:
        super().__init__(
            f"The file has {n_points:,} points; the limit is {MAX_POINTS:,}. Take a sample."
        )


def read_dataset(
    path: str | os.PathLike[str], label: str | int | None = None, *, sample: bool = False
) -> Dataset:
    """Read CSV, TSV, space-aligned text, an Excel workbook, LIBSVM or ARFF.

    `label` is the class column's name or position; by default it is guessed. The result has
    `X`, with every other column of numbers but an index, `y` and `feature_names`.

    Rows with a missing value are left out, with a warning, and counted in `n_left_out`. Past
    20,000 rows, `sample=True` takes a seeded, stratified sample. A file that cannot be read
    raises ValueError, naming the cause.
    """
    table = read_table(read_bytes(Path(path)))
    column = table.guess_label() if label is None else _find(table, label)
    try:
        dataset = dataset_from(table, column, table.guess_features(column), sample)
    except TooManyPointsError as error:
        raise RefusedError(f"{str(error).removesuffix('.')} with sample=True.") from None
    if dataset.n_left_out:
        warnings.warn(f"Rows left out for missing values: {dataset.n_left_out:,}.", stacklevel=2)
    return dataset


def read_bytes(path: Path) -> bytes:
    """At most one byte past the limit, which is enough to refuse it."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _find(table: Table, label: str | int) -> int:
    names = [column.name for column in table.columns]
    if isinstance(label, str):
        for fold in (str, str.casefold):
            if fold(tidy(label)) in (folded := [fold(name) for name in names]):
                return folded.index(fold(tidy(label)))
    elif -len(names) <= label < len(names):
        return label % len(names)
    raise RefusedError(f"There is no column {label!r}. The columns are: {', '.join(names[:30])}.")


def dataset_from(
    table: Table, label: int | None, features: Sequence[int], may_sample: bool
) -> Dataset:
    """With no `label`, all the points are of one class."""
    columns, numbers = [table.columns[k] for k in features], []
    n_rows = max((len(c.numbers) for c in table.columns if c.numbers is not None), default=0)
    unlabelled = np.zeros(n_rows, np.int64), ["point"]
    all_labels, class_names = unlabelled if label is None else _classes(table.columns[label])
    is_complete = all_labels >= 0
    for column in columns:
        if column.numbers is None or column.fault:
            raise RefusedError(column.fault or f"Column “{column.name}” holds text, not numbers.")
        numbers.append(column.numbers)
        is_complete &= ~np.isnan(column.numbers)
    rows = np.flatnonzero(is_complete)
    if not len(rows):
        raise RefusedError("Every row has a missing value in the chosen columns.")
    if len(rows) > MAX_POINTS and not may_sample:
        raise TooManyPointsError(len(rows))
    n_left_out = len(is_complete) - len(rows)
    rows = rows[stratified_sample(all_labels[rows], MAX_POINTS)]
    present, labels = np.unique(all_labels[rows], return_inverse=True)
    X = np.column_stack([values[rows] for values in numbers])
    names = tuple(class_names[k] for k in present)
    return Dataset(X, labels, names, [column.name for column in columns], n_left_out)


def _classes(column: Column) -> tuple[Indices, Sequence[str]]:
    if column.labels is None:
        raise RefusedError(
            f"Column “{column.name}” has {column.n_distinct:,} different values; "
            f"the limit is {MAX_CLASSES} classes."
        )
    if not column.n_distinct:
        raise RefusedError(f"The class column, “{column.name}”, is empty.")
    return column.labels, column.class_names


def principal_components(
    dataset: Dataset, standardise: bool, held_out: Sequence[int] = ()
) -> Dataset:
    """The first two, with the share of variance that each explains in its name.

    Rows that are held out are projected, but have no say in the scaling or the directions.
    """
    training = np.delete(dataset.X, list(held_out), axis=0)
    X = dataset.X - training.mean(axis=0)
    if standardise:
        X /= np.where(np.ptp(training, axis=0) > 0, training.std(axis=0), np.inf)
    training = np.delete(X, list(held_out), axis=0)
    variances, directions = np.linalg.eigh(training.T @ training)
    leading = directions[:, :-3:-1]
    # An eigenvector's sign is arbitrary; fix it, so that a file always gives the same picture.
    leading *= np.sign(leading[np.abs(leading).argmax(axis=0), [0, 1]])
    shares = variances[:-3:-1].clip(min=0) / (variances.sum() or 1)
    names = [f"component {k + 1} ({share:.0%} of variance)" for k, share in enumerate(shares)]
    # Digits past these are rounding, and would only lengthen a link.
    scores = np.array([[float(f"{value:.7g}") for value in row] for row in X @ leading])
    return replace(dataset, X=scores, feature_names=names)
