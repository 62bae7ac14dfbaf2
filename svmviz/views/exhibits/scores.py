"""How well the fit on screen does: its confusion matrix, ROC and precision-recall curves."""

import numpy as np
from msgspec.structs import replace

from svmviz.explain.blocks import Action, Block, Cell, Grid, Scale, Words
from svmviz.explain.numbers import count, number, percent
from svmviz.explain.text import Share
from svmviz.lessons.course import controls_of
from svmviz.models.ensembles import best_of_the_rest
from svmviz.scene.fit import Fit
from svmviz.solver.compiled import Flags, Floats
from svmviz.views.exhibits.base import Exhibit, Subject
from svmviz.views.exhibits.charts import Sketch


def _scored(subject: Subject) -> tuple[Fit, Flags]:
    subject.require_classifier()
    fit = subject.fit
    return fit, fit.is_test if fit.is_test.any() else fit.is_training


def confusion(subject: Subject) -> Exhibit:
    (fit, among), scene = _scored(subject), subject.scene
    labels = np.union1d(fit.classes, fit.labels[among])
    counts = np.zeros((len(labels), len(labels)), np.int64)
    np.add.at(
        counts,
        tuple(np.searchsorted(labels, each[among]) for each in (fit.labels, fit.predicted)),
        1,
    )
    total = int(counts.sum())
    names = [
        Cell(scene.classes[k] if len(labels) < 5 else "", label=int(k), hint=scene.classes[k])
        for k in labels
    ]
    rows: list[list[Cell | str]] = [
        [name, *(Cell(f"{n:,}", n / (line.sum() or 1)) for n in line.tolist())]
        for name, line in zip(names, counts, strict=True)
    ]
    which = count(total, "held-out point" if fit.is_test.any() else "training point")
    caption = f"{percent(int(counts.trace()), total)} right on {which}"
    recalls = counts.diagonal() / counts.sum(axis=1).clip(min=1)
    rarest = int(counts.sum(axis=1).argmin())
    return Exhibit(
        [Grid(caption, ["Is ↓, classed →", *names], rows)],
        facts={"rare_found": Share(recalls[rarest])},
    )


def curves(subject: Subject) -> Exhibit:
    """Each class against the rest. The dot is the fit as drawn; the curve shifts its threshold."""
    from sklearn import metrics  # Slow to import.

    fit, among = _scored(subject)
    unit = Scale("", -0.03, 1.03)
    roc = Sketch("ROC", replace(unit, title="false positive rate"), replace(unit, title="recall"))
    precise = Sketch(
        "Precision and recall", replace(unit, title="recall"), replace(unit, title="precision")
    )
    roc.add("dashes", [0, 1], [0, 1], ink="muted", size=1)
    scene, areas = subject.scene, []
    leads = _leads(fit, scene.settings.positive_class)
    for label, lead in leads:
        truth, scores, claimed = (
            fit.labels[among] == label,
            lead[among],
            fit.predicted[among] == label,
        )
        if truth.all() or not truth.any():
            continue
        false_rate, true_rate, _ = metrics.roc_curve(truth, scores)
        precision, recall, _ = metrics.precision_recall_curve(truth, scores)
        areas.append(float(metrics.auc(false_rate, true_rate)))
        found = claimed[truth].mean()
        roc.add("line", false_rate, true_rate, ink=label).add(
            "dots", [claimed[~truth].mean()], [found], ink=label, size=5
        )
        precise.add("line", recall.repeat(2)[1:], precision.repeat(2)[:-1], ink=label)
        if claimed.any():
            precise.add("dots", [found], [truth[claimed].mean()], ink=label, size=5)
    subject.require(areas, "The curves need points of at least two classes among those scored.")
    area = "mean area" if len(areas) > 1 else "area"
    roc.chart.title += f": {area} {number(float(np.mean(areas)), 3)}"
    blocks: list[Block] = [roc.chart, precise.chart]
    note = "Each marker is the fit as drawn; its curve moves the threshold for that class."
    if fit.single:
        positive = leads[0][0]
        (other,) = set(fit.classes) - {positive}
        blocks += [
            Words(f"The positive class is {scene.classes[positive]}. {note}"),
            Action(f"Make {scene.classes[other]} the positive class", {"positive_class": other}),
        ]
    else:
        blocks.append(Words(f"Each class in turn is the positive one, against the rest. {note}"))
    if not fit.is_test.any():
        warning = controls_of(scene).advise(
            "No point is held out. These are the points that it was trained on, which flatters it.",
            hold_out="press Deal again" if scene.split.share else "hold some out",
        )
        blocks.append(Words(warning, True))
    return Exhibit(blocks)


def _leads(fit: Fit, positive_class: int | None) -> list[tuple[int, Floats]]:
    """For each class that gets a curve, a score that is positive just where it is predicted."""
    if fit.single:
        first, second = fit.classes
        return [(first, -fit.values[0]) if positive_class == first else (second, fit.values[0])]
    scores = fit.model.scores(fit.values)
    return list(zip(fit.classes, scores - best_of_the_rest(scores), strict=True))
