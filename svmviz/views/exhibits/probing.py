"""Exhibits at a place that the user picks: f there, and what makes it up."""

import numpy as np

from svmviz.explain.blocks import Cell, Grid
from svmviz.explain.numbers import number, rounded
from svmviz.explain.readouts import height_unit, in_own_units, multiplier_name
from svmviz.explain.sizes import size_of_f
from svmviz.geometry.strokes import Stroke
from svmviz.solver.kernels import kernel_matrix
from svmviz.views.exhibits.base import USUAL_PROBE, Exhibit, Subject, handles_at
from svmviz.views.exhibits.classes import ballot

_MOST_ROWS, _MOST_RAYS = 6, 40


def probe(subject: Subject) -> Exhibit:
    fit, scene = subject.fit, subject.scene
    if not fit.single:
        return ballot(subject, "probe")
    spots, machine = subject.spots("probe", USUAL_PROBE), fit.single.machine
    z = scene.space.inward(spots)
    value = float(machine.f(z)[0])
    shown = float(in_own_units(fit, np.array([value]))[0])
    place = ", ".join(number(part) for part in spots[0, : scene.space.dimensions])
    rows: list[list[Cell | str]] = [
        ["z", place],
        ["f(z)", rounded(shown, size=size_of_f(fit) * height_unit(fit))],
    ]
    facts: dict[str, object] = {
        "probe_x": float(spots[0, 0]),
        "probe_y": float(spots[0, 1]),
        "probe_f": shown,
    }
    strokes = []
    if fit.classes:
        label = fit.classes[value >= 0]
        facts["probe_class"] = scene.classes[label]
        rows.append(["Classed as", Cell(scene.classes[label], label=label)])
    if fit.classes and (width := machine.certificate.margin_width):
        distance = facts["probe_distance"] = abs(value) * width / 2
        units = ", standardised" if scene.scaling else ""
        units = units if fit.is_straight else ", in feature space"
        rows.append([f"|f(z)|/‖w‖{units}", number(distance)])
        is_drawn = fit.is_straight and "fit" not in scene.hidden
        if is_drawn and (w := machine.f.weights) is not None:
            line = subject.drawn(np.vstack([z, z - value * w / (w @ w)]))
            strokes = [
                Stroke("line", line, "accent", 2.5),
                Stroke(
                    "text", line.mean(axis=0, keepdims=True), "accent", 16, text=number(distance, 3)
                ),
            ]
    return Exhibit([Grid("", [], rows)], strokes, handles_at(spots, "z"), facts)


def pulls(subject: Subject) -> Exhibit:
    """Each support vector's term of f at the probe."""
    fit, scene = subject.fit, subject.scene
    if not fit.single:
        return Exhibit()
    machine, z = fit.single.machine, scene.space.inward(subject.spots("probe", USUAL_PROBE))
    rows, beta = fit.single.rows[machine.beta != 0], machine.beta[machine.beta != 0]
    subject.require(len(rows) and not machine.is_flat, "No support vector pulls on f.")
    unit = height_unit(fit)
    size, bias = size_of_f(fit) * unit, float(in_own_units(fit, np.array([machine.f.intercept]))[0])
    likeness = kernel_matrix(fit.recipe.kernel, z, fit.X[rows])[0]
    terms = unit * beta * likeness
    order = np.argsort(-np.abs(terms), kind="stable")
    largest, rest = abs(terms[order[0]]) or 1.0, order[_MOST_ROWS:]
    table: list[list[Cell | str]] = [
        [
            Cell(str(rows[k] + 1), label=int(scene.labels[rows[k]]) if fit.classes else None),
            number(beta[k], 3),
            rounded(likeness[k], 3, np.abs(likeness).max()),
            rounded(terms[k], 3, size),
        ]
        for k in order[:_MOST_ROWS]
    ]
    if len(rest):
        table.append([f"{len(rest):,} more", "", "", rounded(terms[rest].sum(), 3, size)])
    total = float(terms.sum()) + bias
    table += [
        ["b", "", "", rounded(bias, 3, size)],
        ["f(z)", "", "", Cell(rounded(total, 3, size), is_strong=True)],
    ]
    strokes = [
        Stroke(
            "line",
            subject.drawn(np.vstack([z, fit.X[rows[k]]])),
            int(scene.labels[rows[k]]) if fit.classes else "muted",
            0.5 + 7 * abs(terms[k]) / largest,
            0.7,
        )
        for k in order[:_MOST_RAYS]
        if abs(terms[k]) > 0.02 * largest and scene.space.dimensions == 2
    ]
    nearest = np.linalg.norm(fit.X[rows] - z, axis=1).argmin()
    facts = {
        "pull_total": total,
        "nearest_likeness": float(likeness[nearest]),
        "largest_likeness": float(likeness.max()),
    }
    name, caption = multiplier_name(scene) + ("y" if fit.classes else ""), ""
    if scene.scaling and fit.family == "regression":
        caption = f"In the plot's units: a pull is ({name})·K times {number(unit)}, x₂'s deviation"
    return Exhibit(
        [Grid(caption, ["Point", name, "K(x, z)", "Pull"], table)],
        strokes,
        facts=facts,
    )
