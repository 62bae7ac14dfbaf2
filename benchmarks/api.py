"""The rest of the Python API against scikit-learn's, one core each."""

import itertools
import multiprocessing
import resource
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from sklearn import datasets, svm
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

import svmviz
from benchmarks.timing import report, side_by_side
from svmviz.geometry.field import on_grid

SEED = 7
LARGE = {
    "20,000 points in 2D": (20_000, 2),
    "5,000 points, 20 features": (5000, 20),
    "5,000 points, 100 features": (5000, 100),
}


def classes(size: int, n_features: int = 2) -> Any:
    if n_features == 2:
        return datasets.make_moons(size, noise=0.25, random_state=SEED)
    return datasets.make_classification(
        size, n_features, n_informative=n_features // 2, random_state=SEED
    )


def _peak_megabytes(is_ours: bool, size: int, n_features: int) -> float:
    model = svmviz.SVC() if is_ours else svm.SVC()
    model.fit(*classes(size, n_features))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def peak_megabytes(*arguments: Any) -> float:
    """Of a whole new process that imports the library and makes one fit."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(_peak_megabytes, *arguments).result()


def large_fits() -> None:
    for name, shape in LARGE.items():
        data = classes(*shape)
        for kernel in ("rbf", "poly", "linear"):
            models = svmviz.SVC(kernel=kernel), svm.SVC(kernel=kernel, max_iter=1_000_000)
            times = side_by_side(*(partial(model.fit, *data) for model in models))
            note = "capped" * models[1].fit_status_
            if kernel == "rbf":
                ours, theirs = (peak_megabytes(is_ours, *shape) for is_ours in (True, False))
                note = f"peak memory {ours:.0f} MB against {theirs:.0f} MB"
            report(f"fit, {name}, {kernel}", times, note)


def other_models() -> None:
    X, y = classes(2000)
    heights = np.sin(2 * X[:, 0]) + X[:, 1] + np.random.default_rng(SEED).normal(0, 0.3, len(X))
    for name in ("NuSVC", "SVR", "NuSVR", "OneClassSVM"):
        for kernel in ("rbf", "poly", "linear"):
            models = (getattr(library, name)(kernel=kernel) for library in (svmviz, svm))
            target = heights if "SVR" in name else y
            times = side_by_side(*(partial(model.fit, X, target) for model in models))
            report(f"{name}, 2,000 points, {kernel}", times)


def drags(X: Any, rows: Any) -> Iterator[Any]:
    chance = np.random.default_rng(SEED)
    for row in itertools.cycle(rows):
        X[row] += chance.normal(0, 0.05, 2)
        yield X


def refits() -> None:
    for kernel in ("rbf", "poly", "linear"):
        X, y = classes(2000)
        cold = svmviz.SVC(kernel=kernel, gamma=1)
        warm = svmviz.SVC(kernel=kernel, gamma=1, warm_start=True).fit(X, y)
        # Moving a point that is no support vector would be too easy.
        moves = drags(X, warm.support_)
        times = side_by_side(lambda: warm.fit(next(moves), y), lambda: cold.fit(X, y))  # noqa: B023
        apart = abs(warm.objective_ / cold.fit(X, y).objective_ - 1)
        report(f"refit against our cold fit, {kernel}", times, f"objectives {apart:.0e} apart")


def predictions() -> None:
    X, y = classes(1000)
    line = np.linspace(-2, 3, 200)
    grid = np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
    scattered = np.random.default_rng(SEED).normal(size=(100_000, 2))
    for kernel in ("linear", "poly", "rbf", "sigmoid"):
        ours, theirs = svmviz.SVC(kernel=kernel).fit(X, y), svm.SVC(kernel=kernel).fit(X, y)
        f = ours._model.machine.f
        times = side_by_side(
            partial(on_grid, f, line, line), partial(theirs.decision_function, grid)
        )
        report(f"f on a 200 × 200 grid, {kernel}", times)
        times = side_by_side(*(partial(model.predict, scattered) for model in (ours, theirs)))
        report(f"predict on 100,000 points, {kernel}", times)


def main() -> None:
    warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn")
    print(f"{'':44}{'ours':>13}{'theirs':>14}")
    with threadpool_limits(1):
        for part in (other_models, refits, predictions, large_fits):
            part()


if __name__ == "__main__":
    main()
