"""Compiling the solver in the background, so that the page can say why it is waiting."""

import gc
import threading
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from svmviz.models.machine import Recipe, fit_machine, pose
from svmviz.models.replay import Replayer
from svmviz.solver.kernels import Kernel, kernel_matrix
from svmviz.solver.solve import finish

_is_ready = threading.Event()


@cache
def start() -> None:
    threading.Thread(target=compile_solver, name="svmviz warm-up", daemon=True).start()


def wait(seconds: float) -> bool:
    """Whether the solver is ready, after waiting at most this long."""
    start()
    return _is_ready.wait(seconds)


def compile_solver() -> None:
    data = np.eye(2), np.array([-1.0, 1.0]), np.ones(2)
    try:
        for recipe in (Recipe(Kernel.named("rbf")), Recipe(Kernel.named("poly"))):
            finish(fit_machine(recipe, *data))
        kernel_matrix(recipe.kernel, data[0], data[0])
        # Our matrices are small, and visitors already run side by side.
        threadpool_limits(1)
    finally:
        # After a failure, let a visitor's own fit meet it and report it.
        _is_ready.set()
    finish(Replayer(*pose(recipe, *data), 1e-3).count_steps("random"))
    # Full collections would otherwise walk all that the imports and the compiler left.
    gc.freeze()
