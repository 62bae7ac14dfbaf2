"""The live figures of a fit, of a point, and of any place in the plot."""

from typing import NamedTuple

import numpy as np

from svmviz.explain.numbers import number, percent, rounded
from svmviz.explain.sizes import size_of_f
from svmviz.models.ensembles import REST, Joint, OneVsAll, PairMachine
from svmviz.scene.fit import Fit
from svmviz.scene.scene import Scene
from svmviz.solver.compiled import Flags, Floats


class Readout(NamedTuple):
    label: str
    value: str
    detail: str = ""
    # Whether the detail waits behind a click. At most one readout's does.
    is_folded: bool = False


class Tip(NamedTuple):
    label: int | None
    heading: str
    rows: list[tuple[str, str]]


def fit_readouts(fit: Fit) -> list[Readout]:
    support, at_bound = int(np.count_nonzero(fit.alpha)), int(fit.is_at_bound.sum())
    bound = "C" if _is_bound_plain(fit) else "the bound"
    kinds = f"{support - at_bound:,} on the edge, {at_bound:,} at {bound}"
    if fit.recipe.is_squared:
        kinds = "each inside by α/(2C)"
    sizes = {"classes": [_margin], "regression": [_tube], "novelty": []}[fit.family]
    return [
        score_readout(fit),
        Readout("Support vectors", f"{support:,}", kinds),
        *_nu_bounds(fit),
        *(size(fit) for size in sizes),
        _certificate(fit),
    ]


def _is_bound_plain(fit: Fit) -> bool:
    """Whether every α is bounded by C itself, which balancing the classes would scale."""
    has_cost = fit.recipe.model in ("svc", "svr", "nu_svr")
    return has_cost and bool((fit.weights[fit.is_training] == 1).all())


def accuracy(fit: Fit, among: Flags) -> float:
    return 1 - np.count_nonzero(fit.is_wrong & among) / np.count_nonzero(among)


def score_readout(fit: Fit) -> Readout:
    parts = [fit.is_training, fit.is_test] if fit.is_test.any() else [fit.is_training]
    totals = [int(among.sum()) for among in parts]
    which = ": training, test" if len(parts) > 1 else ""
    if fit.family == "regression":
        errors = (fit.heights - fit.values[0]) * fit.space.scaling.scale[1]
        values = [number(float(np.sqrt(np.mean(errors[among] ** 2))), 3) for among in parts]
        return Readout(f"Error{which}", ", ".join(values), "root mean square")
    wrong = [int((fit.is_wrong & among).sum()) for among in parts]
    counts = wrong if fit.family == "novelty" else np.subtract(totals, wrong).tolist()
    shares = [f"{part:,} of {total:,}" for part, total in zip(counts, totals, strict=True)]
    return Readout(
        ("Left outside" if fit.family == "novelty" else "Accuracy") + which,
        ", ".join(map(percent, counts, totals)),
        ", ".join(shares) + (" point" if totals[-1] == 1 else " points"),
    )


def _nu_bounds(fit: Fit) -> list[Readout]:
    if fit.recipe.model in ("svc", "svr") or not fit.single:
        return []
    total = len(fit.single.rows)
    low, high = (percent(int(np.count_nonzero(each)), total) for each in (fit.slack, fit.alpha))
    detail = "with slack ≤ ν ≤ support vectors"
    return [Readout("ν bounds the shares", f"{low} ≤ {percent(fit.recipe.nu)} ≤ {high}", detail)]


def _tube(fit: Fit) -> Readout:
    epsilon, scale = fit.model.machine.epsilon, fit.space.scaling.scale[1]
    detail = "on each side" if scale == 1 else f"standardised; ±{number(epsilon * scale, 3)} in x₂"
    return Readout(
        "ε, as ν chose it" if fit.recipe.model == "nu_svr" else "ε", number(epsilon), detail
    )


def _margin(fit: Fit) -> Readout:
    label = "Margin width" + ("" if fit.is_straight else " in feature space")
    if not fit.recipe.kernel.is_definite:
        return Readout("Margin width", "none", "the kernel is indefinite")
    if not fit.single:
        each = "per class" if isinstance(fit.model, OneVsAll) else "per pair"
        return Readout(label, f"one {each}", "show a pair to see its own")
    width = fit.single.machine.certificate.margin_width
    if width is None:
        return Readout(label, "none", "w = 0")
    units = "" if fit.space.scaling.scale == (1, 1) else ", in standardised units"
    return Readout(label, number(width), f"2/‖w‖; each side is {number(width / 2)}{units}")


def _certificate(fit: Fit) -> Readout:
    verdicts = {"optimal": "Certified optimal", "stationary": "Stationary point"}
    detail = f"KKT violation {number(fit.model.kkt_violation, 1)}"
    if fit.model.duality_gap is not None:
        detail += f"\nduality gap {number(fit.model.duality_gap, 1)}"
    status = fit.model.status
    return Readout("Fit", verdicts.get(status, "Unfinished"), detail, status == "optimal")


def point_figures(fit: Fit, pair: PairMachine, rows: range) -> list[tuple[str, str, str] | None]:
    """α, ξ and f in this machine for each row; None for a point that is not in it."""
    places, alpha = np.searchsorted(pair.rows, rows), multipliers_in(fit, pair)
    slack, values = fit.slack_in(pair) * height_unit(fit), in_own_units(fit, pair.machine.values)
    size = size_of_f(fit) * height_unit(fit)
    return [
        (number(alpha[k]), number(slack[k]), rounded(values[k], size=size))
        if k < len(pair.rows) and pair.rows[k] == row
        else None
        for row, k in zip(rows, places, strict=True)
    ]


def multipliers_in(fit: Fit, pair: PairMachine) -> Floats:
    """α for each of the machine's points. In a regression it is α − α*, which has a sign."""
    return pair.machine.beta if fit.family == "regression" else np.abs(pair.machine.beta)


def multiplier_name(scene: Scene) -> str:
    letter = scene.settings.multiplier
    return f"{letter} − {letter}*" if scene.family == "regression" else letter


def height_unit(fit: Fit) -> float:
    """How much of the plot's units one unit of the model's f is."""
    return fit.space.scaling.scale[1] if fit.family == "regression" else 1.0


def in_own_units(fit: Fit, values: Floats) -> Floats:
    """Values of f in the plot's units."""
    return fit.space.heights(values) if fit.family == "regression" else values


def point_tip(scene: Scene, fit: Fit, row: int) -> Tip:
    (x, y, label), name = scene.points[row], multiplier_name(scene)
    rows = place_tip(scene, fit, x, y).rows if fit.is_test[row] else []
    for pair in fit.model.pair_machines:
        figures = point_figures(fit, pair, range(row, row + 1))[0]
        if figures and fit.single:
            rows = list(zip((name, "ξ", "f(x)"), figures, strict=True))
        elif figures:
            rows.append((versus(scene, fit, pair), "{} {}, ξ {}, f(x) {}".format(name, *figures)))
    kind = "support vector" if fit.alpha[row] else "not a support vector"
    if fit.is_at_bound[row]:
        kind += " at C" if _is_bound_plain(fit) else " at its bound"
    kind = "held out" if fit.is_test[row] else kind
    if fit.is_wrong[row]:
        kind += ", misclassified" if fit.classes else ", outside"
    kind = kind if fit.is_judged[row] else "not in this pair"
    if not fit.classes:
        return Tip(None, kind[0].upper() + kind[1:], rows)
    return Tip(label, f"{scene.classes[label]}: {kind}", rows)


def place_tip(scene: Scene, fit: Fit, x: float, y: float) -> Tip:
    values = in_own_units(fit, fit.model.values(fit.space.inward(np.array([[x, y]]))))
    size = size_of_f(fit) * height_unit(fit)
    winner = int(fit.model.winners(values)[0])
    rows = [
        ("f(x)" if fit.single else f"f(x), {versus(scene, fit, pair)}", rounded(value, size=size))
        for pair, value in zip(fit.model.pair_machines, values[:, 0], strict=True)
        if winner in (pair.negative, pair.positive) or pair.negative == REST
    ]
    if not fit.classes:
        side = "Inside the outline" if winner else "Outside the outline"
        return Tip(None, "The prediction for this x₁" if fit.family == "regression" else side, rows)
    label = fit.classes[winner]
    return Tip(label, f"Classed as {scene.classes[label]}", rows)


def versus(scene: Scene, fit: Fit, pair: PairMachine) -> str:
    positive = scene.classes[fit.classes[pair.positive]]
    if pair.negative == REST:
        return positive if isinstance(fit.model, Joint) else f"{positive} (+) or the rest"
    return f"{scene.classes[fit.classes[pair.negative]]} (−) or {positive} (+)"
