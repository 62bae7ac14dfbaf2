"""The one problem that the solver solves.

    minimise    ½ βᵀ(K + diag(ridge))β − targetᵀβ
    subject to  Σβ = 0  and  lower ≤ β ≤ upper

For a classifier β = yα and target = y. Signed variables spare the loops a branch on y.

The solver tracks residual = target − (K + diag(ridge))β, the negative gradient. It is the
b that each point asks for: the one that would put it exactly on its margin edge. β is
optimal when one b suits all, that is, when no point whose β can rise asks for more than
a point whose β can fall. The largest such excess is the KKT violation.
"""

from typing import NamedTuple

import numpy as np

from svmviz.solver.compiled import Flags, Floats, large_part, part
from svmviz.solver.kernels import Kernel, fill_kernel_row


class Problem(NamedTuple):
    kernel: Kernel
    points: Floats
    target: Floats
    lower: Floats
    upper: Floats
    ridge: Floats


class Gram(NamedTuple):
    """K + diag(ridge) among some points. A row is computed when it is first needed."""

    kernel: Kernel
    points: Floats
    columns: Floats
    diagonal: Floats
    values: Floats
    is_known: Flags


class Block(NamedTuple):
    """The problem on a working set, with every other β held still."""

    beta: Floats
    residual: Floats
    lower: Floats
    upper: Floats
    # 0 where β can move that way, else infinity: added to a score, it rules the point out.
    cannot_rise: Floats
    cannot_fall: Floats


@large_part
def ensure_row(gram: Gram, i: int) -> None:
    if not gram.is_known[i]:
        fill_kernel_row(gram.kernel, gram.points[i], gram.columns, gram.values[i])
        gram.values[i, i] = gram.diagonal[i]
        gram.is_known[i] = True


@part
def set_beta(block: Block, i: int, value: float) -> None:
    block.beta[i] = value
    block.cannot_rise[i] = 0.0 if value < block.upper[i] else np.inf
    block.cannot_fall[i] = 0.0 if value > block.lower[i] else np.inf


@part
def room(block: Block, i: int, direction: float) -> float:
    """How far β[i] is from the bound that lies in that direction."""
    return block.upper[i] - block.beta[i] if direction > 0 else block.beta[i] - block.lower[i]


@part
def move(block: Block, i: int, change: float) -> None:
    """Add `change` to β[i], landing exactly on a bound that it reaches but for rounding."""
    if change == 0.0:
        return
    if abs(change) >= room(block, i, change) * (1 - 1e-15):
        set_beta(block, i, block.upper[i] if change > 0 else block.lower[i])
    else:
        set_beta(block, i, block.beta[i] + change)
