"""How the solver's loops are compiled, and where the machine code is kept.

With `NUMBA_DISABLE_JIT=1` these decorators do nothing, and a debugger can step through it all.
"""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from svmviz.solver import numba_internals as internals

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)

Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path | None:
    """A writable folder named after this package's source, or None.

    Numba's own check sees only the file that a function is in, so an edit to a
    helper in another file would leave stale machine code.
    """
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
        folder = Path(root or Path.home() / ".cache") / "svmviz" / digest[:16]
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder if os.access(folder, os.W_OK) else None


CACHE_FOLDER = _cache_folder()


# Full fastmath would assume away the infinities that serve as masks.
_OPTIONS = {"fastmath": {"contract"}, "error_model": "numpy", **internals.NO_C_WRAPPER}


def _entry(**options: Any) -> Callable[[Function], Function]:
    """A decorator for a function that Python calls."""

    def decorate(function: Function) -> Function:
        with internals.caching_in(CACHE_FOLDER):
            jit = numba.njit(cache=CACHE_FOLDER is not None, nogil=True, **_OPTIONS, **options)
            return cast(Function, jit(function))

    return decorate


def _part(**options: Any) -> Callable[[Function], Function]:
    """A decorator that gives compiled code a compiled copy, and leaves Python the function."""

    def register(function: Function) -> Function:
        copy = numba.njit(**(_OPTIONS | internals.NO_PYTHON_WRAPPER | options))(function)
        if copy is not function:
            internals.stand_in(function, copy)
        return function

    return register


compiled = _entry()
# For a function that makes and returns no array. It compiles sooner, and runs faster.
compiled_in_place = _entry(**internals.NO_REFERENCE_COUNTS)
# Parts of compiled functions. Most allocate nothing, and are too short to be worth a real call.
part = _part(forceinline=True, **internals.NO_REFERENCE_COUNTS)
long_part = _part(**internals.NO_REFERENCE_COUNTS)
allocating_part = _part(**internals.REFERENCE_COUNTS)
# For a sum whose order does not matter, which can then use vector instructions.
unordered_part = _part(
    forceinline=True, fastmath={"contract", "reassoc"}, **internals.NO_REFERENCE_COUNTS
)
# Compiled only as a piece of its caller, which spares the optimiser a pass over all that it calls.
merged_part = cast(Callable[[Function], Function], numba.njit(inline="always"))
