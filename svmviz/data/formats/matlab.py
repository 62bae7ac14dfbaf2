"""MATLAB's .mat files, up to version 7. Variables with the same number of rows make one table."""

import io
import re
from collections import defaultdict
from typing import Any

import numpy as np

from svmviz.data.column import Column, numeric_column, text_column, tidy
from svmviz.data.dataset import RefusedError, check_size
from svmviz.data.formats.matlab_elements import DAMAGED, plain_variables
from svmviz.data.formats.workbook import no_such_sheet
from svmviz.data.grid import BATCH_ROWS
from svmviz.data.roles import with_roles
from svmviz.data.storage import Cells
from svmviz.data.table import Options, Table

MATLAB_SIGNATURE = b"MATLAB 5.0 MAT-file"


def read_matlab(content: bytes, options: Options) -> Table:
    from scipy.io import loadmat  # Slow to import.

    plain, skipped = plain_variables(content)
    try:
        found = loadmat(io.BytesIO(plain), spmatrix=False)
        variables = {name: _matrix(value) for name, value in found.items() if name[:2] != "__"}
    except Exception as error:  # SciPy fails with whichever error the damage leads to.
        raise RefusedError(DAMAGED) from error
    matrices = {name: matrix for name, matrix in variables.items() if matrix is not None}
    skipped += [name for name in variables if name not in matrices]
    listed = ", ".join(f"“{tidy(name)}”" for name in skipped[:30])
    notes = [f"Variables that are no columns of numbers or names: {listed}."] if skipped else []
    if not matrices:
        raise RefusedError(" ".join(["This MATLAB file holds no matrix of numbers.", *notes]))

    groups = _groups(matrices)
    sheets = list(groups)
    sheet = sheets[0] if options.sheet is None else options.sheet
    if sheet not in groups:
        return no_such_sheet(sheet, sheets)
    group, chosen = groups[sheet], Options(sheet)
    n_rows = next(iter(group.values())).shape[0]
    try:
        check_size(n_rows, sum(matrix.shape[1] for matrix in group.values()))
    except RefusedError as refusal:
        return Table(problem=str(refusal), sheets=sheets, options=chosen)
    columns = [column for name, matrix in group.items() for column in _columns(name, matrix)]
    vectors = [name for name, matrix in group.items() if matrix.shape[1] == 1]
    # Beside one matrix, one vector is what its rows are to predict.
    is_paired = len(group) == 2 and len(vectors) == 1
    label = [column.name for column in columns].index(tidy(vectors[0])) if is_paired else None
    return Table(with_roles(columns), n_rows, label, notes, sheets=sheets, options=chosen)


def _matrix(value: Any) -> Any:
    """The variable in two dimensions, with a vector as a column. None if it is no data."""
    if not isinstance(value, np.ndarray):
        # Indices out of range would end the process, and SciPy's own check misses some.
        value.check_format(full_check=True)
        if (np.diff(value.indptr) < 0).any():
            raise ValueError("the columns overlap")
    elif value.dtype.kind == "U":
        value = value.reshape(-1, 1)
    elif value.dtype.kind == "O" and 1 in value.shape:
        if any(cell.size > 1 for cell in value.flat):
            return None
        value = np.array([str(cell.item()) if cell.size else "" for cell in value.flat], object)
        value = value.reshape(-1, 1)
    elif value.dtype.kind == "O":
        return None
    if value.ndim != 2 or value.dtype.kind == "c" or min(value.shape) < 1 or max(value.shape) < 2:
        return None
    return value.T if value.shape[0] == 1 else value


def _groups(matrices: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """The variables that belong together, under their names. The likeliest data comes first."""
    lengths = {matrix.shape[0] for matrix in matrices.values() if matrix.shape[1] == 1}
    folded = set(map(str.lower, matrices))
    groups: dict[tuple[int, str], dict[str, Any]] = defaultdict(dict)
    for name, matrix in matrices.items():
        if matrix.shape[0] not in lengths and matrix.shape[1] in lengths:
            matrix = matrix.T
        # Xval goes with yval, even if X has as many rows.
        suffix = re.sub(r"^[xy]", "", name.lower())
        is_paired = {f"x{suffix}", f"y{suffix}"} <= folded and matrix.shape[0] in lengths
        groups[matrix.shape[0], suffix if is_paired else ""][name] = matrix
    order = sorted(groups, key=lambda key: (len(groups[key]) < 2, bool(key[1]), -key[0]))
    return {tidy(", ".join(groups[key])): groups[key] for key in order}


def _columns(name: str, matrix: Any) -> list[Column]:
    name = tidy(name)
    if matrix.dtype.kind in "UO":
        cells = Cells()
        for start in range(0, len(matrix), BATCH_ROWS):
            batch = matrix[start : start + BATCH_ROWS, 0].tolist()
            cells.extend([cell.replace("\0", " ") for cell in batch])
        return [text_column(name, cells)]
    is_dense, width = isinstance(matrix, np.ndarray), matrix.shape[1]
    matrix = matrix if is_dense else matrix.tocsc()
    return [
        numeric_column(
            f"{name[:100]} {k + 1}" if width > 1 else name,
            matrix[:, k] if is_dense else matrix[:, [k]].toarray().ravel(),
        )
        for k in range(width)
    ]
