"""How much memory a file will take to read, judged without reading it."""

import io
import re
import zipfile

from svmviz.data.dataset import MAX_BYTES, MAX_CELLS

_FIXED = 16 * 2**20
_SPARSE_INDEX = re.compile(rb"[ \t](\d{1,9}):[-+.\d]")


def reading_bytes(content: bytes) -> int:
    """An upper estimate of the extra memory that reading and previewing the file takes."""
    if len(content) > MAX_BYTES:
        return 0
    if content.startswith(b"PK\x03\x04"):
        try:
            unpacked = sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(content)).filelist)
        except zipfile.BadZipFile:
            return _FIXED
        return _FIXED + 10 * min(unpacked, MAX_BYTES)
    n_rows = max(content.count(b"\n"), content.count(b"\r")) + 1
    width = max(map(int, set(_SPARSE_INDEX.findall(content))), default=0)
    width = max(width, content.lower().count(b"@attribute"))
    n_cells = max(n_rows * width, n_rows + sum(map(content.count, b",;\t| ")))
    return _FIXED + 6 * len(content) + 64 * min(n_cells, MAX_CELLS)
