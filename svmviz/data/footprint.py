"""How much memory a file will take to read, judged without reading it.

The factors are measured peaks, rounded up. `tests/files/test_footprint.py` holds them to that.
"""

import io
import re
import zipfile

from svmviz.data.components import BLOCK_CELLS
from svmviz.data.dataset import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_POINTS
from svmviz.data.formats.matlab import MATLAB_SIGNATURE
from svmviz.data.formats.matlab_elements import variable_sizes
from svmviz.data.formats.workbook import WORKBOOK_SIGNATURE, unpacked_workbook_bytes

_FIXED = 4 * 2**20
# The first workbook or MATLAB file also imports its library.
_LIBRARY = 12 * 2**20
_POINT = 700
_TOP_BYTES = 2**18


def reading_bytes(content: bytes) -> int:
    """An upper estimate of the extra memory that reading and previewing the file takes."""
    if len(content) > MAX_BYTES:
        return 0
    try:
        if content.startswith(WORKBOOK_SIGNATURE):
            size = min(unpacked_workbook_bytes(content), MAX_BYTES)
            # The XML of a row or a column takes 30 bytes or more.
            width = min(size // 30, _workbook_width(content))
            return _LIBRARY + 8 * size + _previewing_bytes(size // 30, width)
        if content.startswith(MATLAB_SIGNATURE):
            return _matlab_bytes(content)
    except Exception:  # Reading will meet the same damage or limit, and name it.
        return _FIXED + MAX_BYTES
    n_rows = max(content.count(b"\n"), content.count(b"\r")) + 1
    width, is_sparse = _text_width(content)
    # One character past U+FFFF makes Python keep every character in four bytes.
    text = (7 if content.isascii() else 9) * len(content)
    zeros = 2 * min(n_rows * width, MAX_CELLS) if is_sparse else 0
    # The rows of one batch are strings, at 60 bytes or more each.
    batch = min(30 * len(content), 200 * 80 * width)
    return text + 8 * n_rows + zeros + batch + _previewing_bytes(n_rows, width)


def _matlab_bytes(content: bytes) -> int:
    sizes, shapes = zip(*variable_sizes(content), strict=True)
    # A sparse matrix has more rows than its bytes suggest, and any matrix may lie on its side.
    n_rows = min(max(max(shape, default=0) for shape in shapes), MAX_CELLS // 2)
    width = sum(max([1, *(n for n in shape if n <= MAX_COLUMNS)]) for shape in shapes)
    # Cell arrays swell most while loading, and that is over before the preview begins.
    previewing = 4 * sum(sizes) + 12 * n_rows + _previewing_bytes(n_rows, width)
    return _LIBRARY + max(11 * sum(sizes), 20 * n_rows, previewing)


def _workbook_width(content: bytes) -> int:
    """26 if the top of every sheet stays within columns A to Z, else the limit."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    sheets = [name for name in archive.namelist() if re.search(r"worksheets/[^/]*\.xml$", name)]
    tops = (archive.open(name).read(_TOP_BYTES) for name in sheets)
    is_narrow = sheets and not any(re.search(rb'<(\w+:)?c\b(?! r="[A-Z]\d)', top) for top in tops)
    return 26 if is_narrow else MAX_COLUMNS


def _text_width(content: bytes) -> tuple[int, bool]:
    """At most how many columns the text has, and whether its rows may leave some out."""
    top = content[:_TOP_BYTES].replace(b"\0", b"")
    if n_attributes := top.lower().count(b"@attribute"):
        return n_attributes if re.search(rb"(?i)@data", top) else MAX_COLUMNS, True
    if re.search(rb"[ \t]\d+:[-+.\d]", top):
        is_wide = b"\0" in content or re.search(rb"\d\d\d:", content)
        return MAX_COLUMNS if is_wide else 100, False
    n_gaps = max((sum(map(line.count, b",;\t| ")) for line in top.splitlines()[:400]), default=0)
    return min(n_gaps + 1, MAX_COLUMNS), False


def _previewing_bytes(n_rows: int, n_columns: int) -> int:
    """The Scene, and the principal components' blocks and scatter matrix."""
    n_rows, n_columns = min(n_rows, MAX_POINTS), min(n_columns, MAX_COLUMNS)
    blocks = 2 * min(n_rows * n_columns, BLOCK_CELLS)
    return _FIXED + _POINT * n_rows + 8 * (blocks + 5 * n_columns**2)
