"""Making small files of each format, and opening them as the app does."""

import io

import openpyxl
from scipy.io import savemat

from svmviz.scene.scene import Scene
from svmviz.views import opening


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def workbook(*sheets, merged=(), hidden=()):
    """The sheets are named Sheet, Sheet1 and so on. `merged` are ranges of the first."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for k, rows in enumerate(sheets):
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if k in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.active = len(sheets) - 1
    book.save(content := io.BytesIO())
    return content.getvalue()


def matlab(compressed=True, **variables):
    savemat(content := io.BytesIO(), variables, do_compression=compressed)
    return content.getvalue()


def previewed(content, current=None, **choices):
    choice = opening.Choice(**choices)
    found = opening.read(encoded(content), choice)
    return opening.preview(found, "data", choice, current or Scene())
