"""`svmviz.SVC.fit` against scikit-learn's, one core each, at the same tolerance."""

import argparse
import statistics
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from sklearn import datasets, svm
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

import svmviz

STEP_CAP = 3_000_000
SIZES, KERNELS, COSTS = (200, 1000, 5000), ("linear", "poly", "rbf"), (1, 100, 10_000)
SHAPES: dict[str, Callable[[int, int], Any]] = {
    "moons": lambda n, seed: datasets.make_moons(n, noise=0.25, random_state=seed),
    "circles": lambda n, seed: datasets.make_circles(n, noise=0.15, factor=0.5, random_state=seed),
    "blobs": lambda n, seed: datasets.make_blobs(n, centers=[(-1, -1), (1, 1)], random_state=seed),
    "10 features": lambda n, seed: datasets.make_classification(
        n, n_features=10, n_informative=6, random_state=seed
    ),
}


@dataclass(frozen=True)
class Cell:
    shape: str
    size: int
    kernel: str
    C: int
    ours: float
    theirs: float
    is_capped: bool
    agreement: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def seconds_to_fit(model: Any, X: Any, y: Any) -> float:
    start = time.perf_counter()
    model.fit(X, y)
    return time.perf_counter() - start


def measure(shape: str, size: int, kernel: str, C: int, seed: int) -> Cell:
    X, y = SHAPES[shape](size, seed)
    ours = svmviz.SVC(kernel=kernel, C=C)
    theirs = svm.SVC(kernel=kernel, C=C, max_iter=STEP_CAP)
    our_times: list[float] = []
    their_times: list[float] = []
    # Turn about, so that a busy moment on the machine slows both.
    while len(our_times) < 3 or (sum(our_times) < 0.1 and len(our_times) < 25):
        our_times.append(seconds_to_fit(ours, X, y))
        if sum(their_times) < 1:
            their_times.append(seconds_to_fit(theirs, X, y))
    if ours.status_ != "optimal":
        raise RuntimeError(f"Our fit is {ours.status_} on {shape}, {size}, {kernel}, C = {C}.")
    agreement = float(np.mean(ours.predict(X) == theirs.predict(X)))
    medians = statistics.median(our_times), statistics.median(their_times)
    return Cell(shape, size, kernel, C, *medians, bool(theirs.fit_status_), agreement)


def grid(seed: int) -> Iterator[Cell]:
    for shape, size, kernel, C in product(SHAPES, SIZES, KERNELS, COSTS):
        if C < 10_000 or size <= 1000:
            yield measure(shape, size, kernel, C, seed)


def summarise(name: str, cells: list[Cell]) -> None:
    worst = min(cells, key=lambda cell: cell.ratio)
    mean = statistics.geometric_mean(cell.ratio for cell in cells)
    where = f"{worst.shape}, {worst.size}, {worst.kernel}, C = {worst.C}"
    print(f"{name:14}{len(cells):3} cells  mean {mean:6.1f}×  worst {worst.ratio:5.1f}× ({where})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    warnings.simplefilter("ignore", ConvergenceWarning)
    cells = []
    print("shape        points kernel       C    ours ms  scikit-learn ms    ratio  agree")
    with threadpool_limits(1):
        for kernel in KERNELS:
            svmviz.SVC(kernel=kernel).fit(*SHAPES["moons"](1000, seed))
        for cell in grid(seed):
            cells.append(cell)
            print(
                f"{cell.shape:12}{cell.size:7} {cell.kernel:7}{cell.C:7}{cell.ours * 1e3:11.2f}"
                f"{cell.theirs * 1e3:17.2f}{cell.ratio:8.1f}×{cell.agreement:7.1%}"
                f"{'  capped' if cell.is_capped else ''}",
                flush=True,
            )
    print("\nGeometric means of scikit-learn's time over ours")
    summarise("all", cells)
    for C in COSTS:
        summarise(f"C = {C}", [cell for cell in cells if cell.C == C])
    for size in SIZES:
        summarise(f"{size} points", [cell for cell in cells if cell.size == size])
    summarise("never capped", [cell for cell in cells if not cell.is_capped])


if __name__ == "__main__":
    main()
