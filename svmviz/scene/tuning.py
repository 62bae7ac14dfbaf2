"""The grid of settings that is searched for a Scene. It never looks at held-out points."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from svmviz.models.duals import Recipe
from svmviz.models.gamma import suited_gamma
from svmviz.models.search import Method, Search
from svmviz.scene.fitting import SOLVER_MEGABYTES, is_balanced, recipe_of, strategy_of, varied
from svmviz.scene.scene import Scene
from svmviz.scene.settings import setting_for
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import KERNELS, KernelFamily
from svmviz.solver.solve import Limits

COSTS = (0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
NUS = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05)
DEGREES = (1, 2, 3, 4, 5, 6)
# A search makes hundreds of fits, so each has a bound on its work.
_LIMITS = Limits(cache_megabytes=SOLVER_MEGABYTES, base_work=200_000_000, allowances=1)


class Axis(NamedTuple):
    """Simpler models come first. With no name, the kernel has nothing to vary."""

    name: str
    symbol: str
    values: tuple[float, ...]


def _kernel_axis(family: KernelFamily, X: Floats) -> Axis:
    match family.searched:
        case None:
            return Axis("", "", (0,))
        case "degree":
            return Axis(setting_for(family, "degree"), "degree", DEGREES)
        case "gamma":
            middle = round(2 * math.log10(suited_gamma(X, family)))
            first = min(max(middle - 5, -16), 7)
            gammas = tuple(float(f"{1 + 2 * (k % 2)}e{k // 2}") for k in range(first, first + 10))
            return Axis(setting_for(family, "gamma"), "γ", gammas)


class Tuning:
    def __init__(self, scene: Scene) -> None:
        settings, is_training = scene.settings, ~scene.is_held
        self._scene, self._X = scene, scene.X[is_training]
        _, self._labels, counts = np.unique(
            scene.labels[is_training], return_inverse=True, return_counts=True
        )
        self.rarest = int(counts.min())
        self.n_folds = min(settings.folds, self.rarest)
        self.columns = Axis("nu", "ν", NUS) if settings.model == "nu_svc" else Axis("C", "C", COSTS)
        self.rows = _kernel_axis(KERNELS[settings.kernel], self._X)
        self._method = Method(scene.scaling is not None, is_balanced(scene), *strategy_of(scene))

    def change(self, row: int, column: int) -> dict[str, Any]:
        """The settings of a cell."""
        cell = {
            self.columns.name: self.columns.values[column],
            self.rows.name: self.rows.values[row],
        }
        return {name: value for name, value in cell.items() if name} | {"is_hard": False}

    @property
    def key(self) -> Hashable:
        data = self._X.tobytes(), self._labels.tobytes()
        return "search", data, self._recipe(0, 0), self.rows, self._method, self.n_folds

    def search(self) -> Search:
        columns = range(len(self.columns.values))
        grid = [
            [self._recipe(row, column) for column in columns]
            for row in range(len(self.rows.values))
        ]
        return Search(grid, self._X, self._labels, self.n_folds, self._method)

    def _recipe(self, row: int, column: int) -> Recipe:
        bare = Scene(settings=self._scene.settings)
        return replace(recipe_of(varied(bare, **self.change(row, column))), limits=_LIMITS)
