"""Synthetic data, one point at a time.

Links name these by seed, so their output must never change. They draw only on
`random.Random.random`, the one sequence that Python promises to keep. Point k depends on
neither the size nor the noise level, so moving those sliders does not reshuffle the picture.
"""

import math
import random
from collections.abc import Callable
from typing import NamedTuple


class Chance(NamedTuple):
    """Two uniform numbers, and two normal ones that the noise level has scaled."""

    u: float
    v: float
    dx: float
    dy: float


Point = tuple[float, float, int]
Shape = Callable[[int, Chance], Point]


def sample(shape: Shape, size: int, noise: float, seed: int) -> list[Point]:
    uniform = random.Random(seed).random
    points = []
    for k in range(size):
        u, v = uniform(), uniform()
        jitter = _polar(noise * _rayleigh(uniform()), math.tau * uniform())
        x, y, label = shape(k, Chance(u, v, *jitter))
        points.append((round(x, 3) + 0.0, round(y, 3) + 0.0, label))
    return points


def _polar(radius: float, angle: float) -> tuple[float, float]:
    return radius * math.cos(angle), radius * math.sin(angle)


def _rayleigh(u: float) -> float:
    """The length of a standard normal vector in the plane, as in Box and Muller's method."""
    return math.sqrt(-2 * math.log(1 - u))


def _cloud(chance: Chance, x: float, y: float, spread: float, label: int) -> Point:
    across, up = _polar(spread * _rayleigh(chance.u), math.tau * chance.v)
    return x + across + chance.dx, y + up + chance.dy, label


def blobs(k: int, chance: Chance) -> Point:
    side = 2 * (k % 2) - 1
    return _cloud(chance, 1.4 * side, 0.9 * side, 0.35, k % 2)


def overlap(k: int, chance: Chance) -> Point:
    side = 2 * (k % 2) - 1
    return _cloud(chance, 0.8 * side, 0.5 * side, 0.75, k % 2)


def outlier(k: int, chance: Chance) -> Point:
    return (0.55, -0.9, 0) if k == 0 else _cloud(chance, 3.2 * (k % 2) - 1.6, 0, 0.3, k % 2)


def unbalanced(k: int, chance: Chance) -> Point:
    if k % 10 == 1:
        return _cloud(chance, 1.1, 0.6, 0.45, 1)
    return _cloud(chance, -0.5, -0.3, 0.8, 0)


def moons(k: int, chance: Chance) -> Point:
    side = 1 - 2 * (k % 2)
    x, y = _polar(1.7, math.pi * chance.u)
    return side * (x - 0.85) + chance.dx, side * (y - 0.4) + chance.dy, k % 2


def circles(k: int, chance: Chance) -> Point:
    x, y = _polar(0.8 if k % 2 else 2.1, math.tau * chance.u)
    return x + 0.7 * chance.dx, y + 0.7 * chance.dy, k % 2


def off_centre(k: int, chance: Chance) -> Point:
    radius = 0.16 * math.sqrt(chance.v) if k % 2 else 0.24 + 0.2 * chance.v
    x, y = _polar(radius, math.tau * chance.u)
    return 0.5 + x + 0.03 * chance.dx, 0.5 + y + 0.03 * chance.dy, k % 2


def xor(k: int, chance: Chance) -> Point:
    right, top = ((1, -1), (1, 1), (-1, 1), (-1, -1))[k % 4]
    x, y = right * (0.35 + 1.8 * chance.u), top * (0.35 + 1.8 * chance.v)
    return x + 0.7 * chance.dx, y + 0.7 * chance.dy, k % 2


def spirals(k: int, chance: Chance) -> Point:
    # Golden-ratio steps leave no gaps along an arm, at any size.
    along = math.sqrt(0.02 + (k // 2 * 0.6180339887 + 0.02 * chance.u) % 1)
    x, y = _polar(2.5 * along, 3 * math.pi * along + math.pi * (k % 2))
    return x + 0.25 * chance.dx, y + 0.25 * chance.dy, k % 2


def mice(k: int, chance: Chance) -> Point:
    return round((32 if k % 2 else 17) + 9 * chance.u + 4 * chance.dx, 1), 0.0, k % 2


def dosage(k: int, chance: Chance) -> Point:
    low, is_cured = ((0.4, 0), (2.2, 1), (4.4, 0))[k % 3]
    return round(abs(low + 1.2 * chance.u + 0.3 * chance.dx), 2), 0.0, is_cured


def unit_circle(k: int, chance: Chance) -> Point:
    radius = 0.8 * math.sqrt(chance.v) if k % 2 else 1.17 + 0.4 * chance.v
    x, y = _polar(radius, math.tau * chance.u)
    return x + 0.1 * chance.dx, y + 0.1 * chance.dy, k % 2


def in_a_row(k: int, chance: Chance) -> Point:
    return _cloud(chance, 2.3 * (k % 3 - 1), 0.5 * (k % 3 - 1), 0.25, k % 3)


def _vane(k: int, chance: Chance, n_classes: int, offset: float) -> Point:
    """Each class is a stroke that points past the centre, so that the pairs' lines miss it."""
    angle = math.tau * (k % n_classes) / n_classes
    (ax, ay), (bx, by) = _polar(offset, angle), _polar(3.2 * chance.u - 0.4, angle + math.pi / 2)
    return ax + bx + 0.3 * chance.dx, ay + by + 0.3 * chance.dy, k % n_classes


def pinwheel(k: int, chance: Chance) -> Point:
    return _vane(k, chance, 3, 1.1)


def windmill(k: int, chance: Chance) -> Point:
    return _vane(k, chance, 4, 1.5)


def ten_classes(k: int, chance: Chance) -> Point:
    label = k % 10
    is_outer = label < 7
    centre = _polar(3.4 if is_outer else 1.2, math.tau * (label / 7 if is_outer else label / 3))
    return _cloud(chance, *centre, 0.15, label)


def wave(k: int, chance: Chance) -> Point:
    x = 6.4 * chance.u - 3.2
    return x, 1.4 * math.sin(1.5 * x) + chance.dy, 0


def slope(k: int, chance: Chance) -> Point:
    x = 6.4 * chance.u - 3.2
    stray = 2.2 * (k % 8 == 3) * (1 if x < 0 else -1)
    return x, 0.55 * x + stray + chance.dy, 0


def step(k: int, chance: Chance) -> Point:
    x = 6.4 * chance.u - 3.2
    return x, (1.2 if x > 0 else -1.2) + 0.6 * chance.dy, 0


def _stray(chance: Chance) -> Point:
    return 7 * chance.u - 3.5, 5 * chance.v - 2.5, 0


def two_clouds(k: int, chance: Chance) -> Point:
    side = 2 * (k % 2) - 1
    return _stray(chance) if k % 15 == 7 else _cloud(chance, 1.4 * side, 0.6 * side, 0.35, 0)


def ring(k: int, chance: Chance) -> Point:
    x, y = _polar(1.7, math.tau * chance.u)
    return _stray(chance) if k % 20 == 7 else (x + 0.5 * chance.dx, y + 0.5 * chance.dy, 0)
