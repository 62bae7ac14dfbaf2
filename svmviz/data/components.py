"""Principal components of a table's columns."""

from collections.abc import Iterator, Sequence

import numpy as np

from svmviz.data.dataset import RefusedError
from svmviz.data.storage import Numbers
from svmviz.solver.compiled import Floats, Indices

BLOCK_CELLS = 2**20


def principal_components(
    columns: Sequence[Numbers], rows: Indices, standardise: bool, held_out: Sequence[int] = ()
) -> tuple[Floats, list[str]]:
    """The rows' first two components, and names that give each one's share of the variance.

    `held_out` are positions in `rows`. They are projected, but have no say in the scaling or the
    directions.
    """
    training = np.delete(rows, list(held_out))
    if not len(training):
        raise RefusedError("Every row is held out, so none is left to find the components from.")
    means, scales = np.zeros(len(columns)), np.ones(len(columns))
    for k, column in enumerate(columns):
        values = column.at(training)
        means[k] = values.mean()
        if standardise:
            scales[k] = (values.std() if np.ptp(values) > 0 else 0) or np.inf

    def blocks(rows: Indices) -> Iterator[Floats]:
        """The centred data with a row for each column, some points at a time."""
        for part in np.array_split(rows, len(rows) * len(columns) // BLOCK_CELLS + 1):
            block = np.empty((len(columns), len(part)))
            for k, column in enumerate(columns):
                block[k] = (column.at(part) - means[k]) / scales[k]
            yield block

    scatter = np.zeros((len(columns), len(columns)))
    for block in blocks(training):
        scatter += block @ block.T
    variances, directions = np.linalg.eigh(scatter)
    leading = directions[:, :-3:-1]
    # An eigenvector's sign is arbitrary; fix it, so that a file always gives the same picture.
    leading *= np.sign(leading[np.abs(leading).argmax(axis=0), [0, 1]])
    shares = variances[:-3:-1].clip(min=0) / (variances.sum() or 1)
    names = [f"component {k + 1} ({share:.0%} of variance)" for k, share in enumerate(shares)]
    scores = np.concatenate([block.T @ leading for block in blocks(rows)])
    # Digits past these are rounding, and would only lengthen a link.
    return np.array([[float(f"{value:.7g}") for value in row] for row in scores.tolist()]), names
