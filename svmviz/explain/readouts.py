"""The live figures of a fit, of a point, and of any place in the plot."""

from typing import NamedTuple

import numpy as np

from svmviz.explain.numbers import count, number, percent
from svmviz.models.one_vs_one import Duel
from svmviz.scene.fitting import Fit
from svmviz.scene.scene import Scene


class Readout(NamedTuple):
    label: str
    value: str
    detail: str = ""


class Tip(NamedTuple):
    label: int | None
    heading: str
    rows: list[tuple[str, str]]


def fit_readouts(fit: Fit) -> list[Readout]:
    total = int(fit.takes_part.sum())
    right = total - int(fit.is_wrong.sum())
    support, at_bound = int(np.count_nonzero(fit.alpha)), int(fit.is_at_bound.sum())
    kinds = f"{support - at_bound:,} on the edge, {at_bound:,} at C"
    if fit.recipe.is_squared:
        kinds = "each inside by α/(2C)"
    return [
        Readout("Accuracy", percent(right, total), f"{right:,} of {count(total, 'point')}"),
        Readout("Support vectors", f"{support:,}", kinds),
        _margin(fit),
        _certificate(fit),
    ]


def _margin(fit: Fit) -> Readout:
    label = "Margin width" + ("" if fit.is_straight else " in feature space")
    if not fit.recipe.kernel.is_definite:
        return Readout("Margin width", "none", "the kernel is indefinite")
    if not fit.binary:
        return Readout(label, "one a pair", "show a pair to see its own")
    width = fit.binary.machine.certificate.margin_width
    if width is None:
        return Readout(label, "none", "w = 0")
    units = "" if fit.space.scaling.scale == (1, 1) else ", in standardised units"
    return Readout(label, number(width), f"2/‖w‖; each side is {number(width / 2)}{units}")


def _certificate(fit: Fit) -> Readout:
    verdicts = {"optimal": "Certified optimal", "stationary": "Stationary point"}
    detail = f"KKT violation {number(fit.model.kkt_violation, 1)}"
    if fit.model.duality_gap is not None:
        detail += f"\nduality gap {number(fit.model.duality_gap, 1)}"
    return Readout("Fit", verdicts.get(fit.model.status, "Unfinished"), detail)


def point_figures(fit: Fit, duel: Duel, rows: range) -> list[tuple[str, str, str] | None]:
    """α, ξ and f in this machine for each row; None for a point that is not in it."""
    places, slack, machine = np.searchsorted(duel.rows, rows), fit.slack_in(duel), duel.machine
    return [
        (number(abs(machine.beta[k])), number(slack[k]), _value(machine.values[k]))
        if k < len(duel.rows) and duel.rows[k] == row
        else None
        for row, k in zip(rows, places, strict=True)
    ]


def point_tip(scene: Scene, fit: Fit, row: int) -> Tip:
    label = scene.points[row][2]
    rows = []
    for duel in fit.model.duels:
        figures = point_figures(fit, duel, range(row, row + 1))[0]
        if figures and fit.binary:
            rows = list(zip(("α", "ξ", "f(x)"), figures, strict=True))
        elif figures:
            rows.append((versus(scene, fit, duel), "α {}, ξ {}, f(x) {}".format(*figures)))
    kind = "support vector" if fit.alpha[row] else "not a support vector"
    kind += " at C" * bool(fit.is_at_bound[row]) + ", misclassified" * bool(fit.is_wrong[row])
    kind = kind if fit.takes_part[row] else "not in this pair"
    return Tip(label, f"{scene.classes[label]}: {kind}", rows)


def place_tip(scene: Scene, fit: Fit, x: float, y: float) -> Tip:
    values = fit.model.values(fit.space.inward(np.array([[x, y]])))
    winner = int(fit.model.winners(values)[0])
    rows = [
        ("f(x)" if fit.binary else f"f(x), {versus(scene, fit, duel)}", _value(value))
        for duel, value in zip(fit.model.duels, values[:, 0], strict=True)
        if winner in (duel.negative, duel.positive)
    ]
    label = fit.classes[winner]
    return Tip(label, f"Classed as {scene.classes[label]}", rows)


def versus(scene: Scene, fit: Fit, duel: Duel) -> str:
    negative, positive = (scene.classes[fit.classes[k]] for k in (duel.negative, duel.positive))
    return f"{negative} (−) or {positive} (+)"


def _value(f: float) -> str:
    return number(round(f, 12))
