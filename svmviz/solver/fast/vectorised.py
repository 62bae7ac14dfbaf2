"""Small helpers, written so that LLVM turns the loops that use them into vector code."""

import math

import numpy as np

from svmviz.solver.compiled import Floats, allocating_part, part, unordered_part

INDEX_MASK = (1 << 16) - 1
LOWEST_KEY = -(1 << 63)
_MAGNITUDE_BITS = (1 << 63) - 1

_LOG2_E = 1 / math.log(2)
# ln 2 in two parts; the first has trailing zeros, so its multiples are exact.
_LN2_HEAD, _LN2_TAIL = 6.93147180369123816490e-01, 1.90821492927058770002e-10
# Adding this rounds to an integer and leaves that integer in the low bits.
_ROUNDER = 1.5 * 2.0**52
_TAYLOR = tuple(1 / math.factorial(power) for power in range(13))
# Below this, exp is flushed to zero, before its products can turn slow and subnormal.
_EXP_FLOOR = -500.0


@part
def _bits_of(value: float) -> int:
    return np.float64(value).view(np.int64)  # type: ignore[return-value]


@part
def _float_from(bits: int) -> float:
    return np.int64(bits).view(np.float64)


@part
def ranked(value: float, index: int) -> int:
    """An integer that sorts like `value` and carries `index` in its low bits.

    An integer max over these is an arg-max that vectorises. It blurs the value's last
    digits, so it only ever chooses; tests for stopping use the values themselves.
    """
    bits: int = _bits_of(value)
    return ((bits ^ ((bits >> 63) & _MAGNITUDE_BITS)) & ~INDEX_MASK) | index


@part
def ranked_if_positive(value: float, index: int) -> int:
    """A cheaper `ranked`, which puts negative values last, but in no useful order."""
    bits: int = _bits_of(value)
    return (bits & ~INDEX_MASK) | index


@part
def index_of(key: int) -> int:
    """The index that `ranked` put into a key."""
    return key & INDEX_MASK


@part
def _split_exp(x: float) -> tuple[float, float]:
    """For x <= 0, a power of two p and a small r with exp(x) = p * (1 + r)."""
    clipped = _EXP_FLOOR if x < _EXP_FLOOR else x
    shifted = clipped * _LOG2_E + _ROUNDER
    exponent = shifted - _ROUNDER
    t = clipped - exponent * _LN2_HEAD - exponent * _LN2_TAIL
    # Estrin's scheme: short independent chains keep the multipliers busy.
    c, t2 = _TAYLOR, t * t
    t4 = t2 * t2
    low = (c[2] + c[3] * t) + (c[4] + c[5] * t) * t2
    middle = (c[6] + c[7] * t) + (c[8] + c[9] * t) * t2
    high = (c[10] + c[11] * t) + c[12] * t2
    power: float = _float_from((_bits_of(shifted) + 1023) << 52)
    return 0.0 if x < _EXP_FLOOR else power, t + t2 * (low + (middle + high * t4) * t4)


@part
def exp_of_negative(x: float) -> float:
    """exp(x) for x <= 0, to two units in the last place."""
    power, rest = _split_exp(x)
    return power + power * rest


@part
def tanh(x: float) -> float:
    power, rest = _split_exp(-2.0 * abs(x))
    exp_minus_one = (power - 1.0) + power * rest
    return math.copysign(exp_minus_one / (2.0 + exp_minus_one), x)


@part
def small_power(base: float, exponent: int) -> float:
    """base to a power below 16. With no loop in it, the loop around it vectorises."""
    square = base * base
    fourth = square * square
    low = (base if exponent & 1 else 1.0) * (square if exponent & 2 else 1.0)
    return low * (fourth if exponent & 4 else 1.0) * (fourth * fourth if exponent & 8 else 1.0)


@unordered_part
def dot(a: Floats, b: Floats) -> float:
    total = 0.0
    for k in range(len(a)):
        total += a[k] * b[k]
    return total


@part
def add_multiple(target: Floats, factor: float, source: Floats) -> None:
    for k in range(len(target)):
        target[k] += factor * source[k]


@part
def add_combination(target: Floats, factors: Floats, rows: Floats, start: int) -> None:
    """target += factors @ rows[:, start:], four rows to each pass over the target."""
    fours = len(factors) - len(factors) % 4
    for r in range(0, fours, 4):
        a, b, c, d = factors[r], factors[r + 1], factors[r + 2], factors[r + 3]
        w, x, y, z = rows[r, start:], rows[r + 1, start:], rows[r + 2, start:], rows[r + 3, start:]
        for k in range(len(target)):
            target[k] += a * w[k] + b * x[k] + c * y[k] + d * z[k]
    for r in range(fours, len(factors)):
        add_multiple(target, factors[r], rows[r, start:])


@part
def add_squared_distances(target: Floats, point: Floats, columns: Floats, start: int) -> None:
    """target[k] += ‖point − columns[:, start + k]‖², several features to each pass.

    Differences come first, because ‖x‖² + ‖z‖² − 2x·z cancels badly far from the origin.
    """
    fours = len(point) - len(point) % 4
    for r in range(0, fours, 4):
        a, b, c, d = point[r], point[r + 1], point[r + 2], point[r + 3]
        w, x = columns[r, start:], columns[r + 1, start:]
        y, z = columns[r + 2, start:], columns[r + 3, start:]
        for k in range(len(target)):
            p, q, s, t = w[k] - a, x[k] - b, y[k] - c, z[k] - d
            target[k] = target[k] + p * p + q * q + s * s + t * t
    for r in range(fours, len(point), 2):
        last = min(r + 1, len(point) - 1)
        a, b, x, y = point[r], point[last], columns[r, start:], columns[last, start:]
        for k in range(len(target)):
            p, q = x[k] - a, (y[k] - b) * (last - r)
            target[k] = target[k] + p * p + q * q


@part
def careful_sum(total: float, lost: float, term: float) -> tuple[float, float]:
    """A step of Kahan's summation, since terms of size C must cancel down to size 1."""
    mended = term - lost
    result = total + mended
    return result, (result - total) - mended


@part
def add_multiple_carefully(target: Floats, lost: Floats, factor: float, source: Floats) -> None:
    for k in range(len(target)):
        target[k], lost[k] = careful_sum(target[k], lost[k], factor * source[k])


@allocating_part
def transposed(matrix: Floats) -> Floats:
    result = np.empty((matrix.shape[1], matrix.shape[0]))
    for row in range(matrix.shape[0]):
        for column in range(matrix.shape[1]):
            result[column, row] = matrix[row, column]
    return result
