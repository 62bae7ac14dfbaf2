"""From a file's bytes to a Table. The format is recognised from the content."""

import codecs
from dataclasses import replace
from itertools import islice

from svmviz.data.dataset import MAX_BYTES, RefusedError
from svmviz.data.formats.arff import is_arff, read_arff
from svmviz.data.formats.delimited import read_delimited
from svmviz.data.formats.libsvm import is_libsvm, read_libsvm
from svmviz.data.formats.matlab import MATLAB_SIGNATURE, read_matlab
from svmviz.data.formats.text import Text
from svmviz.data.formats.workbook import WORKBOOK_SIGNATURE, read_workbook
from svmviz.data.table import Options, Table

_SAMPLE_LINES = 200
_GUESSES = Options()
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as .xlsx or CSV",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"BZh91AY": "compressed. Unpack it first",
    b"%PDF": "a PDF. Copy its table and paste it, or save it as CSV",
    b"MATLAB 7.3": "in MATLAB's version 7.3. Save it with the option -v7",
}


def read_table(content: bytes, options: Options = _GUESSES) -> Table:
    """Raises RefusedError where no Options could help. Otherwise the Table has the `problem`."""
    if len(content) > MAX_BYTES:
        raise RefusedError(f"The file is larger than the limit of {MAX_BYTES >> 20} MB.")
    for signature, what in _NOT_TABLES.items():
        if content.startswith(signature):
            raise RefusedError(f"This file is {what}.")
    if content.startswith(WORKBOOK_SIGNATURE):
        table = read_workbook(content, options)
    elif content.startswith(MATLAB_SIGNATURE):
        table = read_matlab(content, options)
    else:
        return _read_text(content, options)
    if len(table.sheets) < 2:
        return table
    note = f"Of the file's {len(table.sheets)} tables, “{table.options.sheet}” is read."
    return replace(table, notes=[note, *table.notes])


def _read_text(content: bytes, options: Options) -> Table:
    if b"\0" in content and not content.startswith(_WIDE_MARKS):
        raise RefusedError(
            "This is not a text file, since it has NUL bytes, nor an Excel or MATLAB file."
        )
    text = Text(content)
    if not any(map(str.strip, text.lines())):
        raise RefusedError("The file is empty.")
    starts = (line.lstrip()[:200] for line in text.lines())
    sample = list(islice((start for start in starts if start[:1] not in "#%"), _SAMPLE_LINES))
    if is_arff(sample):
        return read_arff(text)
    if is_libsvm(sample):
        return read_libsvm(text)
    return read_delimited(text, replace(options, sheet=None))
