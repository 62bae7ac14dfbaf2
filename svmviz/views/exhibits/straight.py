"""Exhibits about straight boundaries: the learner's own, the vector w, and the (w, b) picture."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from svmviz.explain.blocks import Cell, Gallery, Grid, Scale, Thumbnail, Words
from svmviz.explain.numbers import NOISE, count, number, percent, without_noise
from svmviz.explain.text import Share
from svmviz.geometry.strokes import Stroke
from svmviz.geometry.window import Window, clipped
from svmviz.models.duals import Recipe
from svmviz.models.machine import Machine, fit_machine
from svmviz.models.separability import HardMarginError
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import (
    SOLVER_MEGABYTES,
    data_key,
    fit_scene,
    has_pair,
    training_classes,
    varied,
)
from svmviz.scene.settings import Split
from svmviz.solver.compiled import Floats
from svmviz.solver.features import LINEAR_KERNEL
from svmviz.solver.solve import Limits, Resumable
from svmviz.views.exhibits.base import USUAL_PROBE, Exhibit, Subject, handles_at
from svmviz.views.exhibits.charts import Sketch, small_points, small_regions, small_window

_MOST_CONSTRAINTS, _MOST_LABELLED = 60, 4


class Sides(NamedTuple):
    classes: tuple[int, ...]
    X: Floats
    signs: Floats
    # The linear hard margin, if there is one.
    best: Machine | None


def _sides(subject: Subject) -> Resumable[Sides]:
    scene, classes = subject.scene, training_classes(subject.scene)
    classes = scene.pair if scene.pair and has_pair(scene) else classes
    subject.require_classifier()
    subject.require_two_classes()
    subject.require(len(classes) == 2, "This needs two classes, or a chosen pair.")
    is_in = np.isin(scene.labels, classes) & ~scene.is_held
    X, signs = scene.X[is_in], np.where(scene.labels[is_in] == classes[1], 1.0, -1.0)

    def widest() -> Resumable[Machine | None]:
        recipe = Recipe(
            LINEAR_KERNEL, math.inf, limits=Limits(aim=1e-9, cache_megabytes=SOLVER_MEGABYTES)
        )
        try:
            machine = yield from fit_machine(recipe, X, signs, np.ones(len(X)))
        except HardMarginError:
            return None
        return machine if machine.certificate.status == "optimal" else None

    best = yield from subject.memo.get("widest", ("widest", data_key(scene), classes), widest)
    return Sides(classes, X, signs, best)


def own_line(subject: Subject) -> Resumable[Exhibit]:
    """A line or threshold that the learner places, scored against the widest."""
    scene, is_line = subject.scene, subject.scene.space.dimensions == 1
    classes, X, signs, best = yield from _sides(subject)
    spots = subject.spots("line", (-0.25, -0.6), (0.1, 0.6))
    start, end = scene.space.inward(spots)
    normal = np.ones(1) if is_line else np.array([start[1] - end[1], end[0] - start[0]])
    normal = normal / np.linalg.norm(normal) if normal.any() else np.array([1.0, 0.0])
    clearances = signs * ((X - start) @ normal)
    if (clearances < 0).sum() > (clearances > 0).sum():
        normal, clearances = -normal, -clearances
    b, n_wrong = -float(normal @ start), int((clearances <= 0).sum())
    own = max(float(clearances.min()), 0.0)
    widest = (best.certificate.margin_width or 0) / 2 if best else 0.0
    score = min(own / widest, 1.0) if widest else 0.0

    noun = "threshold" if is_line else "line"
    rows: list[list[Cell | str]] = [
        ["Misclassified", f"{n_wrong:,}", "0" if best else "some"],
        [
            "Margin, each side",
            number(own, 3) if own else "none",
            number(widest, 3) if best else "none",
        ],
        [
            "Street, both sides",
            number(2 * own, 3) if own else "none",
            number(2 * widest, 3) if best else "none",
        ],
    ]
    verdict = f"You have {percent(round(score, 9))} of the widest margin."
    if n_wrong or not best:
        verdict = (
            f"{count(n_wrong, 'point')} on the wrong side."
            if best
            else f"No {noun} separates these points."
        )
    probe = scene.space.inward(subject.spots("probe", USUAL_PROBE))[0]
    return Exhibit(
        [
            Grid("In standardised units" if scene.scaling else "", ["", "Yours", "Widest"], rows),
            Words(verdict),
        ],
        [
            Stroke(
                "area", subject.where((normal, b + own), (-normal, own - b)), "accent", alpha=0.13
            ),
            Stroke("line", subject.where((normal, b)), "accent", 3, text=f"Your {noun}"),
        ],
        handles_at(spots[: 2 - is_line], "", ""),
        {
            "own_place": float(spots[0, 0]),
            "own_margin": own,
            "own_wrong": n_wrong,
            "own_score": Share(round(score, 9)),
            "own_class": scene.classes[classes[int(normal @ probe + b > 0)]],
        },
    )


def vector_w(subject: Subject) -> Exhibit:
    f, space = subject.classifier.machine.f, subject.scene.space
    w = f.weights
    subject.require(subject.fit.is_straight, "w can be drawn only for a linear kernel.")
    subject.require(w is not None and w.any(), "Here w = 0.")
    assert w is not None
    norm, middle = float(np.linalg.norm(w)), space.inward(np.array([subject.scene.view.centre]))
    foot = middle - f(middle) * w / norm**2
    room = min(np.divide(subject.scene.view.reach, space.scaling.scale)[: space.dimensions])
    # Drawn at its true length if that is legible, else at a stated multiple.
    shrink = 1.0 if 0.2 < norm / room < 0.9 else float(f"{0.55 * room / norm:.0e}")
    arrow = subject.drawn(np.vstack([foot, foot + shrink * w]))
    w = without_noise(w, NOISE * norm)
    words = (
        f"w = ({', '.join(map(number, w))}) and ‖w‖ = {number(norm)}. Each edge is 1/‖w‖ = "
        f"{number(1 / norm)} from the boundary."
    )
    if subject.scene.scaling:
        own = w / space.scaling.scale[: space.dimensions]
        words = (
            f"In the plot's units, w = ({', '.join(map(number, own))}). The arrow and the margin "
            f"are in standardised units, where {words}"
        )
    return Exhibit(
        [Words(words)],
        [
            Stroke("arrow", arrow, "accent", 3),
            Stroke(
                "text", arrow[1:], "accent", 19, text="w" if shrink == 1 else f"{number(shrink)} w"
            ),
        ],
    )


def constraints(subject: Subject) -> Resumable[Exhibit]:
    """A 1D hard margin over (w, b), where each point allows one side of a line."""
    subject.require(subject.scene.space.dimensions == 1, "The (w, b) picture is for 1D points.")
    classes, X, signs, best = yield from _sides(subject)
    subject.require(best, "No threshold separates these points, so no (w, b) is allowed.")
    assert best is not None
    w, b, xs = float(best.f.centres[0, 0]), best.f.intercept, X[:, 0]
    # Equal scales, so that the arrows are at right angles to their lines.
    reach = 1.5 * abs(w)
    box = Window(
        min(0, 2.4 * w) - 0.3 * abs(w), max(0, 2.4 * w) + 0.3 * abs(w), b - reach, b + reach
    )
    sketch = Sketch(
        "Every (w, b) for standardised x"
        if subject.scene.scaling
        else "Every (w, b), under a hard margin",
        Scale("w", box.left, box.right),
        Scale("b", box.bottom, box.top),
    )
    sketch.chart.is_square = True
    nearest = np.argsort(signs * best.values, kind="stable")
    allowed = box.corners
    # In 1D only a class's two outermost points can bound the region.
    for sign, end in product((-1.0, 1.0), (np.min, np.max)):
        allowed = clipped(allowed, sign * np.array([end(xs[signs == sign]), 1]), -1)
    sketch.add("area", *allowed.T, alpha=0.13, text="allowed")
    ws = np.array([box.left, box.right])
    for k in nearest[:_MOST_CONSTRAINTS]:
        is_active = best.beta[k] != 0
        sketch.add(
            "line",
            ws,
            signs[k] - ws * xs[k],
            ink=classes[int(signs[k] > 0)],
            size=2.2 if is_active else 1,
            alpha=1 if is_active else 0.5,
        )
    for share in (0.5, 1, 1.5):
        sketch.add(
            "dashes",
            [share * w] * 2,
            [box.bottom, box.top],
            size=1.6 if share == 1 else 0.8,
            text="level of ½w²" if share == 1 else "",
        )
    tip = np.array([w, b])
    for k in best.beta.nonzero()[0]:
        push = best.beta[k] * np.array([xs[k], 1])
        sketch.add("arrow", *np.array([tip, tip + push]).T, ink=classes[int(signs[k] > 0)])
        tip = tip + push
    sketch.add("arrow", [w, 2 * w], [b, b], ink="accent", size=2.5, text="gradient")
    sketch.add("dots", [w], [b], size=4.5)
    return Exhibit(
        [sketch.chart],
        facts={
            "arrows_miss": float(np.abs(tip - (2 * w, b)).max()),
            "n_active": int(np.count_nonzero(best.beta)),
        },
    )


def labellings(subject: Subject) -> Resumable[Exhibit]:
    """Every way to split a few points in two, and whether a straight cut makes it."""
    scene, size = subject.scene, len(subject.scene.points)
    subject.require(2 <= size <= _MOST_LABELLED, f"This takes 2 to {_MOST_LABELLED} points.")
    window, thumbnails, n_possible = small_window(scene), [], 0
    for labels in list(product((0, 1), repeat=size - 1))[1:]:
        points = tuple(
            (x, y, label) for (x, y, _), label in zip(scene.points, (0, *labels), strict=True)
        )
        split = varied(
            replace(scene, points=points, split=Split()), model="svc", kernel="linear", is_hard=True
        )
        fit = yield from fit_scene(split)
        regions = small_regions(fit, window) if isinstance(fit, Fit) else []
        n_possible += bool(regions)
        thumbnails.append(
            Thumbnail(
                "",
                "a line does it" if regions else "impossible",
                regions + small_points(split, window),
            )
        )
    return Exhibit(
        [Gallery(thumbnails)], facts={"n_splits": len(thumbnails), "n_possible": n_possible}
    )
