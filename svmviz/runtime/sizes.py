"""Measuring the memory that an object keeps alive."""

import gc
import sys
from types import CodeType, FrameType, FunctionType, ModuleType

import numpy as np

# A longer sequence of plain values, such as a Scene's points, is measured by its first item.
_MOST_WALKED = 64
# These lead to the whole program, which is nobody's to pay for.
_PROGRAM = type, ModuleType, CodeType, FrameType
_PLAIN = frozenset({float, int, str})


def size_of(*roots: object) -> int:
    """The bytes of all that the roots refer to, paused generators included, each counted once."""
    seen: set[int] = set()
    waiting, total = list(roots), 0
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, _PROGRAM):
            continue
        seen.add(id(item))
        total += sys.getsizeof(item)
        if isinstance(item, np.ndarray):
            total += _borrowed_bytes(item, waiting)
        elif isinstance(item, FunctionType):
            # Its globals belong to the program.
            waiting += item.__closure__ or ()
        elif isinstance(item, list | tuple) and len(item) > _MOST_WALKED and _is_plain(item[0]):
            total += len(item) * size_of(item[0])
        else:
            waiting += gc.get_referents(item)
    return total


def _borrowed_bytes(array: np.ndarray, waiting: list[object]) -> int:
    """What `getsizeof` leaves out: another's buffer, or the objects in the cells."""
    if isinstance(array.base, np.ndarray | bytes):
        waiting.append(array.base)
    elif array.base is not None:
        return array.nbytes
    elif array.dtype == object and array.size:
        return array.size * size_of(array.flat[0])
    return 0


def _is_plain(item: object) -> bool:
    return type(item) in _PLAIN or (type(item) is tuple and _PLAIN.issuperset(map(type, item)))
