"""Checking a .mat file's elements before SciPy sees them.

SciPy trusts the sizes and type codes that a file states, so a damaged one can end the process.
"""

import math
import struct
import zlib
from collections.abc import Iterator
from itertools import islice

from svmviz.data.dataset import MAX_BYTES, MAX_CELLS, RefusedError

DAMAGED = "This MATLAB file is damaged."

_HEADER = 128
_MOST_AXES = 32
_INT8, _INT32, _MATRIX, _COMPRESSED = 1, 5, 14, 15
_NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
_CELL, _CHAR, _SPARSE = 1, 4, 5
_PLAIN_CLASSES = range(_CHAR, 16)
_COMPLEX_FLAG = 0x800


def _byte_order(content: bytes) -> str:
    return "<" if content[_HEADER - 2 : _HEADER] == b"IM" else ">"


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """Each element's type and content."""
    at = 0
    while at + 8 <= len(data):
        kind, size = struct.unpack_from(order + "II", data, at)
        start, end = at + 8, at + 8 + size + (0 if kind == _COMPRESSED else -size % 8)
        if kind >> 16:
            # Up to four bytes are packed into the tag itself.
            kind, size, start, end = kind & 0xFFFF, kind >> 16, at + 4, at + 8
        if start + size > min(end, len(data)):
            raise RefusedError(DAMAGED)
        yield kind, data[start : start + size]
        at = end


def _unpacked_variables(content: bytes) -> Iterator[memoryview]:
    order, room = _byte_order(content), MAX_BYTES
    for kind, data in _elements(memoryview(content)[_HEADER:], order):
        if kind == _COMPRESSED:
            try:
                data = memoryview(zlib.decompressobj().decompress(data, room + 9))[8:]
            except zlib.error as error:
                raise RefusedError(DAMAGED) from error
        elif kind != _MATRIX:
            raise RefusedError(DAMAGED)
        room -= len(data)
        if room < 0:
            raise RefusedError(
                f"Unpacked, the MATLAB file is larger than the limit of {MAX_BYTES >> 20} MB."
            )
        yield data


def variable_sizes(content: bytes) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each variable's bytes when unpacked, and its shape."""
    order = _byte_order(content)
    for data in _unpacked_variables(content):
        for kind, part in islice(_elements(data, order), 1, 2):
            yield len(data), _shape(part, order) if kind == _INT32 else ()


def _shape(element: memoryview, order: str) -> tuple[int, ...]:
    return struct.unpack_from(f"{order}{min(len(element) // 4, _MOST_AXES + 1)}I", element)


def plain_variables(content: bytes) -> tuple[bytes, list[str]]:
    """A file of just the sound arrays of numbers or text, and the names of the other variables."""
    order = _byte_order(content)
    parts: list[bytes | memoryview] = [content[:_HEADER]]
    others = []
    for data in _unpacked_variables(content):
        if _is_plain(data, order, may_be_cell=True):
            padding = bytes(-len(data) % 8)
            parts += [struct.pack(order + "II", _MATRIX, len(data) + len(padding)), data, padding]
        else:
            # The name is the first text in it, wherever its class puts that.
            texts = (part for kind, part in islice(_elements(data, order), 3) if kind == _INT8)
            others.append(bytes(next(texts, b"")).decode("latin-1"))
    return b"".join(parts), list(filter(None, others))


def _is_plain(data: memoryview, order: str, may_be_cell: bool) -> bool:
    parts = _elements(data, order)
    head = [part for _, part in islice(parts, 3)]
    if not head and not may_be_cell:
        return not data
    if len(head) < 3 or len(head[0]) != 8:
        raise RefusedError(DAMAGED)
    flags = struct.unpack_from(order + "I", head[0])[0]
    kind = flags & 0xFF
    if flags & _COMPLEX_FLAG or not (kind in _PLAIN_CLASSES or (kind == _CELL and may_be_cell)):
        return False
    shape = _shape(head[1], order)
    if not 2 <= len(shape) <= _MOST_AXES or max(shape) > MAX_CELLS:
        raise RefusedError(DAMAGED)
    if kind == _CELL:
        cells = [tag == _MATRIX and _is_plain(part, order, False) for tag, part in parts]
        return all(cells) and len(cells) == math.prod(shape)
    tags = [tag for tag, _ in islice(parts, 4)]
    is_whole = len(tags) == (3 if kind == _SPARSE else 1) and _NUMBER_TYPES.issuperset(tags)
    if not is_whole or (kind != _SPARSE and math.prod(shape) > len(data)):
        raise RefusedError(DAMAGED)
    return kind != _SPARSE or may_be_cell
