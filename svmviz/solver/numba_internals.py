"""Every use of a Numba API that its manual does not promise to keep.

`tests/solver/test_compiling.py` names each one, and `requirements.txt` bounds Numba's version.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numba
from numba.core.typing.templates import infer_global

# Wrappers that nothing calls would take longer to compile than the small functions in them.
NO_C_WRAPPER = {"no_cfunc_wrapper": True}
NO_PYTHON_WRAPPER = {"no_cpython_wrapper": True}
# Counting references to a Block's many arrays would cost more than a short loop over them.
NO_REFERENCE_COUNTS, REFERENCE_COUNTS = {"_nrt": False}, {"_nrt": True}


@contextmanager
def caching_in(folder: Path | None) -> Iterator[None]:
    """Functions decorated meanwhile are cached there. `NUMBA_CACHE_DIR` would move everyone's."""
    config: Any = numba.config
    previous, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        yield
    finally:
        config.CACHE_DIR = previous


def stand_in(function: Callable[..., Any], copy: Callable[..., Any]) -> None:
    """Make compiled code call `copy` wherever it names `function`.

    Numba's `register_jitable` does that too, but compiles anew for each kind of caller.
    """
    infer_global(function, numba.typeof(copy))
    vars(function)["compiled"] = copy  # Numba's own reference to it is weak.
