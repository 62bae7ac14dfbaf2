"""Cross-validation over a grid of recipes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from svmviz.models.duals import NuError, Recipe
from svmviz.models.ensembles import Ensemble
from svmviz.models.machine import Starts
from svmviz.models.multiclass import Labelled, Strategy, balanced_weights, fit_ensemble
from svmviz.models.separability import HardMarginError
from svmviz.solver.compiled import Floats, Indices
from svmviz.solver.kernels import KernelOverflowError, kernel_matrix, weight_vector
from svmviz.solver.solve import WORK_BETWEEN_PAUSES, Pause, Resumable, spanning

FIGURES = VALIDATION, TRAINING, WIDTH, SUPPORT = range(4)
_MOST_KEPT = 1_000_000


@dataclass(frozen=True)
class Method:
    """What is done to each fold, besides its recipe."""

    standardises: bool = False
    is_balanced: bool = False
    strategy: Strategy = "ovo"
    order: tuple[int, ...] = ()


def stratified_folds(labels: Indices, n_folds: int) -> list[tuple[Indices, Indices]]:
    """(training, validation) rows: those of `StratifiedKFold(shuffle=True, random_state=0)`."""
    chance, fold_of = np.random.RandomState(0), np.empty(len(labels), np.int64)
    dealt = 0
    # Each class in turn, as they first appear, is dealt round the folds and then shuffled.
    for label in dict.fromkeys(labels.tolist()):
        rows = np.flatnonzero(labels == label)
        fold_of[rows] = chance.permutation(np.sort((dealt + np.arange(len(rows))) % n_folds))
        dealt += len(rows)
    return [(np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)) for k in range(n_folds)]


def _values(model: Ensemble, X: Floats) -> Resumable[Floats]:
    """`model.values(X)`, with pauses."""
    n_terms = sum(len(pair.machine.f.centres) for pair in model.pair_machines)
    n_parts = 1 + n_terms * len(X) * (X.shape[1] + 8) // WORK_BETWEEN_PAUSES
    if n_parts == 1:
        return model.values(X)
    parts = []
    for some in np.array_split(X, n_parts):
        yield 0
        parts.append(model.values(some))
    return np.hstack(parts)


class _Judge:
    """Scores models of one kernel on a validation fold, keeping the kernel values between them."""

    def __init__(self, X: Floats, labels: Indices, training: Floats) -> None:
        self._X, self._labels, self._training = X, labels, training
        self._matrix: Floats | None = None

    def accuracy(self, model: Ensemble) -> Resumable[float]:
        machine = model.machines[0]
        is_small = len(self._X) * len(self._training) <= _MOST_KEPT
        if len(model.pair_machines) == 1 and machine.f.weights is None and is_small:
            if self._matrix is None:
                self._matrix = kernel_matrix(machine.f.feature_map.kernel, self._training, self._X)
            values = weight_vector(self._matrix, machine.beta)[None] + machine.f.offset
        else:
            values = yield from _values(model, self._X)
        return int(np.count_nonzero(model.winners(values) == self._labels)) / len(self._labels)


class Search:
    """Along a row of the grid the kernel is one, so each fit begins where the last ended."""

    def __init__(
        self,
        grid: Sequence[Sequence[Recipe]],
        X: Floats,
        labels: Indices,
        n_folds: int,
        method: Method,
    ) -> None:
        self._grid, self._X, self._labels, self._method = grid, X, labels, method
        self.n_folds, self.n_fitted, self.n_rows_done = n_folds, 0, 0
        # NaN where a fit failed, was left unfinished, or is still to come.
        self._figures = np.full((len(FIGURES), len(grid), len(grid[0]), n_folds), np.nan)

    @property
    def progress(self) -> float:
        return self.n_fitted / self._figures[0].size

    def mean(self, figure: int) -> Floats:
        """Over the folds, for each cell."""
        return self._figures[figure].mean(axis=-1)

    def run(self) -> Resumable[None]:
        folds = [self._fold(*parts) for parts in stratified_folds(self._labels, self.n_folds)]
        for row, recipes in enumerate(self._grid):
            for fold, (data, X, labels) in enumerate(folds):
                starts = Starts(keeps_rows=data.n_classes == 2)
                judge = _Judge(X, labels, data.X)
                for column, recipe in enumerate(recipes):
                    self._figures[:, row, column, fold] = yield from spanning(
                        self._try(recipe, data, judge, starts), self.progress, self.progress
                    )
                    self.n_fitted += 1
                    yield Pause(0, self.progress)
            self.n_rows_done += 1

    def _fold(self, training: Indices, validation: Indices) -> tuple[Labelled, Floats, Indices]:
        X, labels = self._X, self._labels[training]
        if self._method.standardises:
            spread = X[training].std(axis=0)
            X = (X - X[training].mean(axis=0)) / np.where(np.ptp(X[training], axis=0), spread, 1)
        weights = balanced_weights(labels) if self._method.is_balanced else np.ones(len(labels))
        data = Labelled(X[training], labels, weights, int(self._labels.max()) + 1)
        return data, X[validation], self._labels[validation]

    def _try(
        self, recipe: Recipe, data: Labelled, judge: _Judge, starts: Starts
    ) -> Resumable[tuple[float, ...] | float]:
        try:
            model = yield from fit_ensemble(
                recipe, data, self._method.strategy, self._method.order, starts
            )
        except (HardMarginError, KernelOverflowError, NuError):
            return np.nan
        if model.status == "unfinished":
            return np.nan
        first, width = model.machines[0], None
        if len(model.pair_machines) == 1:
            values, width = first.values[None], first.certificate.margin_width
            n_support = int(np.count_nonzero(first.beta))
        else:
            values = yield from _values(model, data.X)
            n_support = len(
                np.unique(
                    np.concatenate([d.rows[d.machine.beta != 0] for d in model.pair_machines])
                )
            )
        return (
            (yield from judge.accuracy(model)),
            np.count_nonzero(model.winners(values) == data.labels) / len(data.labels),
            width or np.nan,
            n_support,
        )
