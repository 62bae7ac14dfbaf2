"""How the solver's loops are compiled, and where the machine code is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.typing.templates import infer_global
from numpy.typing import NDArray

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
_OPTIONS = {"fastmath": {"contract"}, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile a function that Python calls."""
    # Numba reads this global when it decorates; other users of Numba keep their own.
    config: Any = numba.config
    previous, config.CACHE_DIR = config.CACHE_DIR, str(CACHE_FOLDER)
    try:
        decorate = numba.njit(cache=CACHE_FOLDER is not None, nogil=True, **_OPTIONS)
        return cast(Function, decorate(function))
    finally:
        config.CACHE_DIR = previous


def _part(**options: Any) -> Callable[[Function], Function]:
    """Compiled code gets a compiled copy, and Python keeps the plain function.

    Numba's `register_jitable` does that too, but compiles anew for each kind of caller.
    """

    def register(function: Function) -> Function:
        copy = numba.njit(no_cpython_wrapper=True, **(_OPTIONS | options))(function)
        infer_global(function, numba.typeof(copy))
        vars(function)["compiled"] = copy  # Numba's own reference to it is weak.
        return function

    return register


# Parts of compiled functions. Most allocate nothing, so they can skip reference counting.
# That, or passing a Block's many arrays in a real call, would cost more than their short loops.
part = _part(_nrt=False, forceinline=True)
allocating_part = _part(_nrt=True)
# For a sum whose order does not matter, which can then use vector instructions.
unordered_part = _part(_nrt=False, forceinline=True, fastmath={"contract", "reassoc"})
# Compiled only as a piece of its caller, which spares the optimiser a pass over all that it calls.
merged_part = cast(Callable[[Function], Function], numba.njit(inline="always"))
