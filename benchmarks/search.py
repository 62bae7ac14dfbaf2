"""A 10 × 10 × 5-fold search against `GridSearchCV(SVC)`, one core each."""

import numpy as np
from sklearn import datasets, svm
from sklearn.model_selection import GridSearchCV
from threadpoolctl import threadpool_limits

from benchmarks.timing import report, side_by_side
from svmviz.models.search import VALIDATION, stratified_folds
from svmviz.scene.scene import Scene
from svmviz.scene.tuning import Tuning
from svmviz.solver.solve import finish

SIZES = (300, 2000)


def compare(size: int) -> None:
    X, y = datasets.make_moons(size, noise=0.25, random_state=3)
    tuning = Tuning(Scene(tuple(zip(*X.T.tolist(), y.tolist(), strict=True))))
    grid = {"C": tuning.columns.values, "gamma": tuning.rows.values}
    theirs = GridSearchCV(svm.SVC(), grid, cv=stratified_folds(y, tuning.n_folds), refit=False)
    scores = []

    def ours() -> None:
        search = tuning.search()
        finish(search.run())
        scores.append(search.mean(VALIDATION))

    times = side_by_side(ours, lambda: theirs.fit(X, y))
    apart = size * np.abs(scores[-1] - theirs.cv_results_["mean_test_score"].reshape(10, 10).T)
    note = f"{(apart < 0.5).sum()} of 100 cells equal; the rest within {apart.max():.0f} points"
    report(f"search, {size:,} points", times, note)


def main() -> None:
    with threadpool_limits(1):
        for size in SIZES:
            compare(size)


if __name__ == "__main__":
    main()
