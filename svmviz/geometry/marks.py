"""What a fit says about each point."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from svmviz.geometry.window import Drawn, Window
from svmviz.scene.fitting import Fit

# Bits of a point's role. `frontend/plot/points.js` reads the same ones.
SUPPORT, AT_BOUND, WRONG, IDLE, BREAKS_KKT = 1, 2, 4, 8, 16


@dataclass(frozen=True)
class Marks:
    roles: NDArray[np.uint8]
    slack_rows: NDArray[np.uint16]
    slack: Drawn
    # Where each of those points would meet its own edge, if that edge is straight.
    feet: Drawn | None


def marks_of(fit: Fit, window: Window) -> Marks:
    roles = (
        SUPPORT * (fit.alpha > 0)
        + AT_BOUND * fit.is_at_bound
        + WRONG * fit.is_wrong
        + IDLE * ~fit.takes_part
    )
    rows = fit.slack.nonzero()[0]
    feet, duel = None, fit.binary
    w = duel.machine.f.weights if duel else None
    if w is not None and w.any() and fit.is_straight:
        signs = np.where(fit.labels[rows] == fit.classes[1], 1.0, -1.0)
        moved = fit.X[rows] + np.outer(signs * fit.slack[rows], w / (w @ w))
        feet = window.fractions(fit.space.outward(moved))
    slack = fit.slack[rows].clip(max=1e6).astype(np.float32)
    return Marks(roles.astype(np.uint8), rows.astype(np.uint16), slack, feet)
