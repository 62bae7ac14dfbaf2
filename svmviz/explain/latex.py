"""Sentences, formulas and tables as LaTeX that needs only amsmath."""

import re
from dataclasses import dataclass

_SYMBOLS_A_LINE = 62
TEX_LETTERS = {"α": r"\alpha", "λ": r"\lambda", "ρ": r"\rho"}

# A formula's pieces of TeX. A line may break between two.
Formula = list[str]


@dataclass(frozen=True)
class Line:
    """A sentence of our own, in plain text, and the formulas that follow it."""

    words: str
    formulas: list[Formula]


def latex_line(line: Line) -> str:
    words = line.words.translate({ord(letter): f"${tex}$" for letter, tex in TEX_LETTERS.items()})
    rows = [row.replace("‖", r"\|") for formula in line.formulas for row in _wrapped(formula)]
    if not rows:
        return words
    return "\n".join([words, r"\begin{gather*}", " \\\\\n".join(rows), r"\end{gather*}"])


def latex_table(head: list[str], rows: list[list[str]]) -> str:
    """Each cell is TeX."""
    first, *rest = (" & ".join(f"${cell}$" for cell in row) + r" \\" for row in (head, *rows))
    is_wide = sum(max(map(_width, column)) + 2 for column in zip(head, *rows, strict=True)) > 68
    return "\n".join(
        [
            r"\begin{center}\scriptsize" if is_wide else r"\begin{center}",
            rf"\begin{{tabular}}{{{'r' * len(head)}}}",
            first + r" \hline",
            *rest,
            r"\end{tabular}",
            r"\end{center}",
        ]
    )


def _width(tex: str) -> int:
    """About how many digits would be as wide."""
    return len(re.sub(r"[{}_^\\]", "", re.sub(r"\\[a-z]+", "x", tex))) + 1


def _wrapped(formula: Formula) -> list[str]:
    """TeX does not break a displayed formula, so it would run off the page."""
    rows: list[str] = []
    room = 0
    for piece in formula:
        if _width(piece) > room:
            rows.append("")
            room = _SYMBOLS_A_LINE
        rows[-1], room = f"{rows[-1]} {piece}".lstrip(), room - _width(piece)
    return rows
