"""Compiling the solver in the background, so that the page can say why it is waiting."""

import gc
import threading
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from svmviz.models.duals import Recipe, pose
from svmviz.models.machine import Starts
from svmviz.models.multiclass import Labelled, fit_ensemble
from svmviz.models.replay import Replayer
from svmviz.solver.kernels import Kernel, kernel_matrix
from svmviz.solver.solve import Limits, finish

# The first picture needs only part of the solver.
_can_draw, _is_whole = threading.Event(), threading.Event()


@cache
def start() -> None:
    threading.Thread(target=compile_solver, name="svmviz warm-up", daemon=True).start()


def wait(seconds: float, for_all: bool = True) -> bool:
    """Whether the solver is ready, after waiting at most this long."""
    start()
    return (_is_whole if for_all else _can_draw).wait(seconds)


def compile_solver() -> None:
    X = np.arange(40.0).reshape(20, 2) / 40
    data, recipe = Labelled(X, np.arange(20) % 2, np.ones(20), 2), Recipe(Kernel.named("rbf"))
    try:
        finish(fit_ensemble(recipe, data))
        kernel_matrix(recipe.kernel, X, X)
        # Our matrices are small, and visitors already run side by side.
        threadpool_limits(1)
        # Full collections would otherwise walk all that the imports and the compiler left.
        gc.freeze()
        _can_draw.set()
        finish(fit_ensemble(Recipe(Kernel.named("poly"), limits=Limits(cache_megabytes=0)), data))
        finish(
            Replayer(
                recipe, pose(recipe, X, 2.0 * data.labels - 1, data.weights), 1e-3
            ).count_steps("random")
        )
        starts = Starts()
        for _ in range(2):
            finish(fit_ensemble(recipe, data, starts=starts))
        finish(fit_ensemble(recipe, data, "crammer-singer"))
    finally:
        # After a failure, let a visitor's own fit meet it and report it.
        _can_draw.set()
        _is_whole.set()
