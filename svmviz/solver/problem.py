"""The one problem that the solver solves.

    minimise    ½ βᵀ(K + diag(ridge))β − targetᵀβ
    subject to  lower ≤ β ≤ upper,  and Σβ stays what it is at the start

For a classifier β = yα, target = y and Σβ = 0. Signed variables spare the loops a branch on y.
The ν-variants split the variables into two groups, and keep the sum of each.

The solver tracks residual = target − (K + diag(ridge))β, the negative gradient. It is the
b that each point asks for: the one that would put it exactly on its margin edge. β is
optimal when one b suits a whole group, that is, when no point whose β can rise asks for more
than a point whose β can fall. The largest such excess is the KKT violation.

In the textbook's terms, for a classifier with labels y = ±1, where a step raises βᵢ and lowers βⱼ:

    textbook                       here
    αᵢ                             |beta[i]|, since βᵢ = yᵢαᵢ
    0 ≤ αᵢ ≤ C                     lower[i], upper[i] = (0, C) if yᵢ = +1, else (−C, 0)
    Eᵢ = f(xᵢ) − yᵢ                b − residual[i], so that Eⱼ − Eᵢ = residual[i] − residual[j]
    η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ           `curvature` in smo.py
    αⱼ ← αⱼ + yⱼ(Eᵢ − Eⱼ)/η        βⱼ falls by slope / curvature, and βᵢ rises by as much
    L ≤ αⱼ ≤ H                     the step is at most `room` for βᵢ to rise, and for βⱼ to fall
    b                              `Check.bias` in certificate.py; no step needs it
    W(α) = Σα − ½ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ    `Check.objective`, the negative of what is minimised above
"""

from typing import NamedTuple

import numpy as np

from svmviz.solver.compiled import Floats, part
from svmviz.solver.kernels import Kernel

# The first variable of a group, and the one after its last.
Group = tuple[int, int]


class Problem(NamedTuple):
    kernel: Kernel
    points: Floats
    target: Floats
    lower: Floats
    upper: Floats
    ridge: Floats
    # A β that meets the constraints.
    start: Floats
    # Where the second group begins. With one group, the number of variables.
    split: int
    # The size of f that counts as 1. Tolerances are multiples of it.
    scale: float = 1.0


class Block(NamedTuple):
    """The variables that SMO is changing: all of them, or some while the rest are held still."""

    beta: Floats
    residual: Floats
    lower: Floats
    upper: Floats
    # 0 where β can move that way, else infinity: added to a score, it rules the point out.
    cannot_rise: Floats
    cannot_fall: Floats
    split: int


def new_block(beta: Floats, residual: Floats, lower: Floats, upper: Floats, split: int) -> Block:
    """Call `mark_bounds` on it before any step."""
    return Block(beta, residual, lower, upper, np.empty(len(beta)), np.empty(len(beta)), split)


@part
def mark_bounds(block: Block) -> None:
    for k in range(len(block.beta)):
        set_beta(block, k, block.beta[k])


@part
def set_beta(block: Block, i: int, value: float) -> None:
    block.beta[i] = value
    block.cannot_rise[i] = 0.0 if value < block.upper[i] else np.inf
    block.cannot_fall[i] = 0.0 if value > block.lower[i] else np.inf


@part
def is_free(block: Block, i: int) -> bool:
    return block.cannot_rise[i] + block.cannot_fall[i] == 0.0


@part
def room(block: Block, i: int, direction: float) -> float:
    """How far β[i] is from the bound that lies in that direction."""
    return block.upper[i] - block.beta[i] if direction > 0 else block.beta[i] - block.lower[i]


@part
def move(block: Block, i: int, change: float) -> None:
    """Add `change` to β[i], landing exactly on a bound that it reaches but for rounding."""
    if change == 0.0:
        return
    bound = block.upper[i] if change > 0 else block.lower[i]
    is_reached = abs(change) >= room(block, i, change) * (1 - 1e-15)
    set_beta(block, i, bound if is_reached else block.beta[i] + change)
