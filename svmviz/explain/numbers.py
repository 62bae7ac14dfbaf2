"""Numbers as people read them."""

import math

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _parts(value: float, digits: int) -> tuple[str, int | None]:
    """The digits, and a power of ten if the number is too large or small to do without."""
    size = abs(value)
    if size == 0 or 1e-3 <= size < 1e6:
        decimals = digits + (size < 0.1) + (size < 0.01) - (size >= 1e2) * 2 - (size >= 1e4) * 2
        text = f"{value + 0.0:.{max(decimals, 0)}f}"
        return text.rstrip("0").rstrip(".") if "." in text else text, None
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    return mantissa.rstrip("0").rstrip("."), int(exponent)


def number(value: float, digits: int = 4) -> str:
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    text, exponent = _parts(value, digits)
    power = "" if exponent is None else "×10" + superscript(exponent)
    return text.replace("-", "−") + power


def rounded(value: float, digits: int = 4) -> str:
    """For a figure of about size 1, in which what is left of a zero is not worth printing."""
    return number(round(float(value), 8), digits)


def tex_number(value: float, digits: int = 4) -> str:
    text, exponent = _parts(value, digits)
    return text if exponent is None else rf"{text}{{\times}}10^{{{exponent}}}"


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def percent(part: float, whole: float = 1) -> str:
    """Never rounds a miss up to 100%."""
    share = 100 * part / whole
    return f"{min(share, 99.9) if part < whole else share:.1f}".removesuffix(".0") + "%"
