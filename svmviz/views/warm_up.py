"""Compiling the solver in the background, so that the page can say why it is waiting."""

import gc
import threading
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from svmviz.models.machine import Recipe, fit_machine
from svmviz.solver.kernels import Kernel, kernel_matrix
from svmviz.solver.solve import finish


@cache
def start() -> threading.Thread:
    thread = threading.Thread(target=compile_solver, name="svmviz warm-up", daemon=True)
    thread.start()
    return thread


def wait(seconds: float) -> bool:
    """Whether the solver is ready, after waiting at most this long."""
    start().join(seconds)
    return not start().is_alive()


def compile_solver() -> None:
    X, signs = np.eye(2), np.array([-1.0, 1.0])
    for kernel in (Kernel.named("rbf"), Kernel.named("poly")):
        finish(fit_machine(Recipe(kernel), X, signs, np.ones(2)))
    kernel_matrix(kernel, X, X)
    # Our matrices are small, and visitors already run side by side.
    threadpool_limits(1)
    # Full collections would otherwise walk all that the imports and the compiler left.
    gc.freeze()
