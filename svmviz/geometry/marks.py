"""What a fit says about each point."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmviz.geometry.window import Drawn, Window
from svmviz.scene.fit import Fit

# Bits of a point's role.
SUPPORT, AT_BOUND, WRONG, IDLE, BREAKS_KKT = 1, 2, 4, 8, 16


@dataclass(frozen=True)
class Marks:
    roles: NDArray[np.uint8]
    slack_rows: NDArray[np.uint16]
    slack: Drawn
    # Where each of those points would meet its own edge, if that edge is straight.
    feet: Drawn | None


def roles_of(fit: Fit) -> NDArray[np.uint8]:
    roles = (
        SUPPORT * (fit.alpha > 0)
        + AT_BOUND * fit.is_at_bound
        + WRONG * fit.is_wrong
        + IDLE * ~fit.is_judged
    )
    return roles.astype(np.uint8)


def marks_of(fit: Fit, window: Window) -> Marks:
    rows = fit.slack.nonzero()[0]
    feet, pair = None, fit.single
    w = pair.machine.f.weights if pair else None
    if fit.family == "regression":
        edges = fit.heights[rows] - np.copysign(fit.slack, fit.heights - fit.values[0])[rows]
        feet = window.fractions(
            np.column_stack([fit.space.outward(fit.X[rows])[:, 0], fit.space.heights(edges)])
        )
    elif fit.family == "novelty":
        rows = rows[:0]
    elif w is not None and w.any() and fit.is_straight:
        signs = np.where(fit.labels[rows] == fit.classes[1], 1.0, -1.0)
        moved = fit.X[rows] + np.outer(signs * fit.slack[rows], w / (w @ w))
        feet = window.fractions(fit.space.outward(moved))
    slack = fit.slack[rows].clip(max=1e6).astype(np.float32)
    return Marks(roles_of(fit), rows.astype(np.uint16), slack, feet)
