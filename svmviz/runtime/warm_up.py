"""Compiling the solver in the background, so that the page can say why it is waiting.

The compiler keeps over 100 MB that it never frees. So another process compiles into the cache,
where there is one, and the server only loads from it.
"""

import gc
import os
import subprocess
import sys
import threading
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numba
import numpy as np
from threadpoolctl import threadpool_limits

from svmviz.models.duals import Recipe, pose
from svmviz.models.machine import Starts
from svmviz.models.multiclass import Labelled, fit_ensemble
from svmviz.models.replay import Replayer
from svmviz.runtime.allocator import share_one_heap
from svmviz.solver.compiled import CACHE_FOLDER
from svmviz.solver.kernels import Kernel, kernel_matrix
from svmviz.solver.solve import Limits, finish

# The first picture needs only part of the solver.
_can_draw, _is_whole = threading.Event(), threading.Event()
# Numba keeps apart what each installation compiled, so each has its own mark.
_INSTALLATION = zlib.crc32(f"{Path(__file__).resolve()} {sys.version} {numba.__version__}".encode())
_CACHE_IS_FULL = CACHE_FOLDER and CACHE_FOLDER / f"whole-{_INSTALLATION:x}"


@cache
def start() -> None:
    share_one_heap()
    threading.Thread(target=_load_solver, name="svmviz warm-up", daemon=True).start()


def wait(seconds: float, for_all: bool = True) -> bool:
    """Whether the solver is ready, after waiting at most this long."""
    start()
    return (_is_whole if for_all else _can_draw).wait(seconds)


def compile_solver() -> None:
    """Fill the cache, printing a line as each part is ready."""
    for part in _use_each_part():
        print(part, flush=True)
    if _CACHE_IS_FULL:
        _CACHE_IS_FULL.touch()


def _load_solver() -> None:
    try:
        parts, compiled = _use_each_part(), _compile_elsewhere()
        next(compiled, None)
        next(parts)
        # Our matrices are small, and visitors already run side by side.
        threadpool_limits(1)
        # Full collections would otherwise walk all that the imports left.
        gc.freeze()
        _can_draw.set()
        list(compiled)
        next(parts)
    finally:
        # After a failure, let a visitor's own fit meet it and report it.
        _can_draw.set()
        _is_whole.set()


def _compile_elsewhere() -> Iterator[bytes]:
    if _CACHE_IS_FULL and not _CACHE_IS_FULL.exists():
        command, folder = [sys.executable, "-m", __name__], Path(__file__).parents[2]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe) as compiler:
            yield from compiler.stdout or ()


def _use_each_part() -> Iterator[str]:
    X = np.arange(40.0).reshape(20, 2) / 40
    data, recipe = Labelled(X, np.arange(20) % 2, np.ones(20), 2), Recipe(Kernel.named("rbf"))
    finish(fit_ensemble(recipe, data))
    kernel_matrix(recipe.kernel, X, X)
    yield "The first picture's part of the solver is compiled."
    finish(fit_ensemble(Recipe(Kernel.named("poly"), limits=Limits(cache_megabytes=0)), data))
    dual = pose(recipe, X, 2.0 * data.labels - 1, data.weights)
    finish(Replayer(recipe, dual, 1e-3).count_steps("random"))
    starts = Starts()
    for _ in range(2):
        finish(fit_ensemble(recipe, data, starts=starts))
    finish(fit_ensemble(recipe, data, "crammer-singer"))
    yield "The whole solver is compiled."


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    compile_solver()
