"""`svmviz.SVC.fit` against scikit-learn's, one core each, at the same tolerance."""

import argparse
import statistics
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import product
from typing import Any

import numpy as np
from sklearn import datasets, svm
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

import svmviz
from benchmarks.timing import side_by_side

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


def measure(shape: str, size: int, kernel: str, C: int, seed: int, rival: Any) -> Cell:
    X, y = SHAPES[shape](size, seed)
    ours = svmviz.SVC(kernel=kernel, C=C)
    theirs = rival(kernel=kernel, C=C, max_iter=STEP_CAP)
    our_time, their_time = side_by_side(partial(ours.fit, X, y), partial(theirs.fit, X, y))
    if ours.status_ != "optimal":
        raise RuntimeError(f"Our fit is {ours.status_} on {shape}, {size}, {kernel}, C = {C}.")
    agreement = float(np.mean(ours.predict(X) == theirs.predict(X)))
    return Cell(shape, size, kernel, C, our_time, their_time, bool(theirs.fit_status_), agreement)


def grid(seed: int, rival: Any, costs: Sequence[int]) -> Iterator[Cell]:
    for shape, size, kernel, C in product(SHAPES, SIZES, KERNELS, costs):
        if C < 10_000 or size <= 1000:
            yield measure(shape, size, kernel, C, seed, rival)


def summarise(name: str, cells: list[Cell]) -> None:
    worst = min(cells, key=lambda cell: cell.ratio)
    mean = statistics.geometric_mean(cell.ratio for cell in cells)
    where = f"{worst.shape}, {worst.size}, {worst.kernel}, C = {worst.C}"
    print(f"{name:14}{len(cells):3} cells  mean {mean:6.1f}×  worst {worst.ratio:5.1f}× ({where})")


def hard_corner(seed: int) -> None:
    """The corner of LIBSVM's usual grid, which scikit-learn does not finish in minutes."""
    X, y = datasets.make_moons(5000, noise=0.6, random_state=seed)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    start = time.process_time()
    model = svmviz.SVC(C=2**15, gamma=8).fit(X, y)
    seconds = time.process_time() - start
    print(
        f"5,000 overlapping points, C = 2¹⁵, γ = 8: {model.status_} in {seconds:.1f} s, with a KKT "
        f"violation of {model.kkt_violation_:.1g} and {model.score(X, y):.1%} right\n"
    )
    if model.status_ != "optimal":
        raise RuntimeError("The corner of the grid is not certified.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--intelex", action="store_true", help="against scikit-learn-intelex")
    options = parser.parse_args()
    seed, rival, costs = options.seed, svm.SVC, list(COSTS)
    if options.intelex:
        if not find_spec("sklearnex"):
            return print("scikit-learn-intelex is not installed; it is made for x86-64 only.")
        import_module("daal4py").daalinit(1)
        # The largest C would flatter us most, and take longest.
        rival, costs = import_module("sklearnex.svm").SVC, costs[:2]
    warnings.simplefilter("ignore", ConvergenceWarning)
    cells = []
    with threadpool_limits(1):
        for kernel in KERNELS:
            svmviz.SVC(kernel=kernel).fit(*SHAPES["moons"](2000, seed))
        if not options.intelex:
            hard_corner(seed)
        print("shape        points kernel       C    ours ms  scikit-learn ms    ratio  agree")
        for cell in grid(seed, rival, costs):
            cells.append(cell)
            print(
                f"{cell.shape:12}{cell.size:7} {cell.kernel:7}{cell.C:7}{cell.ours * 1e3:11.2f}"
                f"{cell.theirs * 1e3:17.2f}{cell.ratio:8.1f}×{cell.agreement:7.1%}"
                f"{'  capped' if cell.is_capped else ''}",
                flush=True,
            )
    print("\nGeometric means of scikit-learn's time over ours")
    summarise("all", cells)
    for C in costs:
        summarise(f"C = {C}", [cell for cell in cells if cell.C == C])
    for size in SIZES:
        summarise(f"{size} points", [cell for cell in cells if cell.size == size])
    large = [cell for cell in cells if cell.size >= 1000]
    print(
        f"From 1,000 points, {sum(cell.ratio < 5 for cell in large)} of {len(large)} cells are "
        "under 5×."
    )
    summarise("never capped", [cell for cell in cells if not cell.is_capped])


if __name__ == "__main__":
    main()
