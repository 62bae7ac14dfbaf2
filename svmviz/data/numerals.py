"""Numbers as they are written in files."""

import re
import unicodedata
from typing import Literal

Mark = Literal[".", ","]
MARKS: tuple[Mark, Mark] = (".", ",")
TRUTHS = {"false": 0, "true": 1}

# A sign may be a class, and so may "None", so fewer cells count as missing among labels.
MISSING_LABELS = frozenset({"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>", "<null>"})
MISSING = MISSING_LABELS | {
    "-",
    "–",
    "—",
    "--",
    ".",
    "none",
    "missing",
    "#div/0!",
    "#value!",
    "#num!",
    "#ref!",
}

_LONGEST = 2000
_TRIMMINGS = str.maketrans({"−": "-", "–": "-"} | dict.fromkeys("$€£%"))
_SIGNS = re.compile(r"[$€£](?=\d)|(?<=[\d ])[€%]")
_GROUP_GAP = re.compile(r"(?<=\d)[ \xa0\u202f'’](?=\d{3}(?!\d))")
# Normalising would turn 10² into 102.
_RAISED = re.compile("[²³¹⁰-₟¼-¾]")
# Most cells are like this, and are known to be numbers without being read.
_USUAL = re.compile(r" *-?\d+([.,]\d+)?([eE][-+]?\d+)? *", re.ASCII)
_DIGIT = re.compile(r"\d")
_FORMS = {
    mark: re.compile(
        rf"[-+]?((\d+|[1-9]\d{{0,2}}([{other}]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, other in (MARKS, MARKS[::-1])
}
_ALL_IN_FORM = {
    mark: re.compile(rf"(?: *+(?:{form.pattern})? *+(?:\0|\Z))*+", re.ASCII)
    for mark, form in _FORMS.items()
}


def readings(cell: str) -> dict[Mark, float]:
    """The cell's value under each decimal mark that makes it a number."""
    if len(cell) > _LONGEST or not _DIGIT.search(cell) or _RAISED.search(cell):
        return {}
    text = _GROUP_GAP.sub("", unicodedata.normalize("NFKC", cell).translate(_TRIMMINGS).strip())
    # Accounts write a negative number in brackets, or with its sign last.
    text = re.sub(r"^\((.*)\)$|^(.*\d)-$", r"-\1\2", text)
    return {
        mark: float(text.replace(other, "").replace(mark, "."))
        for mark, other in (MARKS, MARKS[::-1])
        if _FORMS[mark].fullmatch(text)
    }


def with_decimal_points(text: str, mark: Mark) -> str | None:
    """Many cells, joined by NULs, respelt for `float`. None if they need reading one by one."""
    other = "," if mark == "." else "."
    if any(chr(sign) in text for sign in _TRIMMINGS):
        text = _SIGNS.sub("", text).replace("−", "-")
    if " " in text or "'" in text or not text.isascii():
        text = _GROUP_GAP.sub("", text)
    # Python also takes 1_000, which in a file is a code and not a number.
    if "_" in text or (other in text and not _ALL_IN_FORM[mark].fullmatch(text)):
        return None
    return text.replace(other, "").replace(mark, ".")


def is_number(cell: str) -> bool:
    return bool(_USUAL.fullmatch(cell) or readings(cell))


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def exact_text(value: float) -> str:
    """Text that has only this one reading: 1.234 could be taken for a thousand and more."""
    text = repr(value).removesuffix(".0")
    return text + "0" if re.fullmatch(r"-?\d+\.\d{3}", text) else text
