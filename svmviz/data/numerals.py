"""Numbers as they are written in files."""

import re
import unicodedata

# A sign may be a class, and so may "None", so fewer cells count as missing among labels.
MISSING_LABELS = frozenset({"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"})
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

_TRIMMINGS = str.maketrans({"−": "-", "–": "-"} | dict.fromkeys("$€£%"))
_GROUP_GAP = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
# Normalising would turn 10² into 102.
_RAISED = re.compile("[²³¹⁰-₟¼-¾]")
# Most cells are like this, and are known to be numbers without being read.
_USUAL = re.compile(r"-?\d+([.,]\d+)?", re.ASCII)
_FORMS = {
    mark: re.compile(
        rf"[-+]?((\d+|[1-9]\d{{0,2}}([{other}]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number."""
    if _RAISED.search(cell):
        return {}
    text = _GROUP_GAP.sub("", unicodedata.normalize("NFKC", cell).translate(_TRIMMINGS).strip())
    # Accounts write a negative number in brackets, or with its sign last.
    text = re.sub(r"^\((.*)\)$|^(.*\d)-$", r"-\1\2", text)
    return {
        mark: float(text.replace(other, "").replace(mark, "."))
        for mark, other in (".,", ",.")
        if _FORMS[mark].fullmatch(text)
    }


def is_number(cell: str) -> bool:
    return bool(_USUAL.fullmatch(cell) or readings(cell))


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def exact_text(value: float) -> str:
    """Text that has only this one reading: 1.234 could be taken for a thousand and more."""
    text = repr(value).removesuffix(".0")
    return text + "0" if re.fullmatch(r"-?\d+\.\d{3}", text) else text
