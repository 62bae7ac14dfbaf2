"""Numbers as people read them.

`digits` counts decimals for a number of about 1. Whatever its size, a number keeps at least that
many significant digits.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from svmviz.solver.compiled import Floats

USUAL_DIGITS, MOST_DIGITS = 4, 14
# The share of a figure's natural size that may be all rounding.
NOISE = 1e-8

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _written(value: float, digits: int) -> tuple[str, int | None]:
    """The digits, and a power of ten if the number is too large or small to do without."""
    size = abs(value)
    if size == 0 or 1e-3 <= size < 1e6 or not math.isfinite(size):
        decimals = digits + (size < 0.1) + (size < 0.01) - (size >= 1e2) * 2 - (size >= 1e4) * 2
        return f"{value + 0.0:.{max(decimals, 0)}f}", None
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    return mantissa, int(exponent)


def _parts(value: float, digits: int) -> tuple[str, int | None]:
    text, exponent = _written(float(value), digits)
    return text.rstrip("0").rstrip(".") if "." in text else text, exponent


def number(value: float, digits: int = USUAL_DIGITS) -> str:
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    text, exponent = _parts(value, digits)
    power = "" if exponent is None else "×10" + superscript(exponent)
    return text.replace("-", "−") + power


def tex_number(value: float, digits: int = USUAL_DIGITS) -> str:
    text, exponent = _parts(value, digits)
    text = text.replace("inf", r"\infty")
    return text if exponent is None else rf"{text}{{\times}}10^{{{exponent}}}"


def without_noise(values: ArrayLike, noise: ArrayLike) -> Floats:
    """The values, with 0 in place of each that is no larger than its rounding error."""
    return np.where(np.abs(values) <= np.asarray(noise), 0.0, values)


def rounded(value: float, digits: int = USUAL_DIGITS, size: float = 1.0) -> str:
    """A figure among others of about this `size`; 0 if it is only what rounding left of a zero."""
    return number(float(without_noise(value, NOISE * size)), digits)


def as_shown(values: ArrayLike, digits: int) -> Floats:
    """The values that a reader would copy down."""
    parts = (_parts(value, digits) for value in np.ravel(values).tolist())
    read = [float(f"{text}e{exponent}" if exponent else text) for text, exponent in parts]
    return np.reshape(read, np.shape(values))


def last_place(value: float, digits: int = USUAL_DIGITS) -> float:
    """What one unit in the number's last digit is worth."""
    text, exponent = _written(float(value), digits)
    return 10.0 ** ((exponent or 0) - len(text.partition(".")[2]))


def fewest_digits(error: Callable[[int], ArrayLike], tolerance: ArrayLike) -> int | None:
    """The fewest digits for a sum's terms that keep its error in tolerance; None if none do.

    Where large terms nearly cancel, the usual few digits would leave nothing of the result.
    """
    options = range(USUAL_DIGITS, MOST_DIGITS + 1)
    return next((n for n in options if (np.abs(error(n)) <= np.asarray(tolerance)).all()), None)


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def percent(part: float, whole: float = 1) -> str:
    """Never rounds a miss up to 100%, or a little down to 0%."""
    share = 100 * part / whole
    if 0 < share < 0.05:
        return f"{number(share, 1)}%"
    return f"{min(share, 99.9) if part < whole else share:.1f}".removesuffix(".0") + "%"


def milliseconds(seconds: float) -> str:
    return f"{number(round(1000 * seconds, 2))} ms"
