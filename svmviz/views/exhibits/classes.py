"""Exhibits about more than two classes."""

from dataclasses import replace

import numpy as np

from svmviz.explain.blocks import Cell, Gallery, Grid, Thumbnail, Words
from svmviz.explain.numbers import count, milliseconds, number, percent, rounded
from svmviz.explain.readouts import accuracy
from svmviz.explain.text import Share
from svmviz.geometry.picture import trace
from svmviz.geometry.strokes import Stroke
from svmviz.geometry.window import Window
from svmviz.lessons.course import controls_of
from svmviz.models.ensembles import (
    REST,
    Joint,
    OneVsAll,
    PairMachine,
    Tournament,
    best_of_the_rest,
    solo,
)
from svmviz.models.multiclass import STRATEGIES
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble, fit_key, fit_scene, strategy_of, training_classes, varied
from svmviz.scene.scene import Scene
from svmviz.scene.settings import STRATEGY_NAMES
from svmviz.solver.compiled import Floats
from svmviz.solver.solve import Resumable
from svmviz.views.exhibits.base import USUAL_PROBE, Exhibit, Subject, handles_at
from svmviz.views.exhibits.charts import THUMBNAIL_DETAIL, small_points, small_regions, small_window
from svmviz.views.pauses import timed


def _require_three(subject: Subject) -> None:
    subject.require_two_classes()
    advice = controls_of(subject.scene).advise(
        "With two classes, every strategy is the same one machine.",
        classes="add a third class",
        example="pick an example",
    )
    subject.require(len(training_classes(subject.scene)) > 2, advice)


def _many(subject: Subject) -> Fit:
    _require_three(subject)
    subject.require(not subject.fit.single, "Choose all classes, in place of a pair.")
    return subject.fit


def doubts(subject: Subject) -> Exhibit:
    """Where votes tie, or where no machine or several claim a point."""
    if (
        not isinstance(subject.outcome, Fit)
        or subject.fit.single
        or isinstance(subject.fit.model, Joint)
    ):
        return Exhibit()
    model = subject.fit.model

    def fields(values: Floats) -> Floats:
        votes = model.votes(values)
        if isinstance(model, OneVsAll):
            claims = np.sort(values, axis=0)
            return np.array([-claims[-1], claims[-2]])
        return (votes == votes.max(axis=0)).sum(axis=0, keepdims=True) - 1.5

    rings, _, values = trace(model, subject.fit.space, subject.window, fields, 1)
    shares = [Share(share) for share in (fields(values) > 0).mean(axis=(1, 2))]
    if isinstance(model, OneVsAll):
        strokes = [
            Stroke("hatch", rings[0], "muted", text="No machine claims it"),
            Stroke("area", rings[1], "ink", alpha=0.22, text="Several claim it"),
        ]
        return Exhibit(strokes=strokes, facts={"unclaimed": shares[0], "contested": shares[1]})
    return Exhibit(
        strokes=[Stroke("hatch", rings[0], "ink", text="Votes tie")], facts={"tied": shares[0]}
    )


def ballot(subject: Subject, overlay: str = "ballot") -> Exhibit:
    """The scores, the votes or the bracket at a probe."""
    if overlay == "ballot" and len(training_classes(subject.scene)) < 3:
        return Exhibit()
    fit, scene = _many(subject), subject.scene
    model, spots = fit.model, subject.spots(overlay, USUAL_PROBE)
    values = model.values(scene.space.inward(spots))
    scores, votes = model.scores(values)[:, 0], model.votes(values)[:, 0]
    winner, lead = int(scores.argmax()), float((scores - best_of_the_rest(scores)).max())

    def named(k: int, is_strong: bool = False) -> Cell:
        return Cell(scene.classes[fit.classes[k]], label=fit.classes[k], is_strong=is_strong)

    n_tied = int((votes == votes.max()).sum())
    verdict = f"z goes to {named(winner).text}"
    if isinstance(model, OneVsAll):
        grid = Grid(
            "",
            ["Class", "Score"],
            [[named(k, k == winner), rounded(score, 3)] for k, score in enumerate(scores)],
        )
        verdict += f". Its lead, the multiclass margin, is {rounded(lead, 3)}."
    else:
        lead = float(model.leads(values)[winner, 0])
        margin = f" Its worst duel, the multiclass margin, is {rounded(lead, 3)}."
        if isinstance(model, Tournament):
            rounds = [left[:, 0].tolist() for left in model.rounds(values)]
            games: list[list[Cell | str]] = [
                [
                    str(turn + 1),
                    *(named(k, k in rounds[turn + 1]) for k in left[at : at + 2]),
                    *(["a bye"] if at + 1 == len(left) else []),
                ]
                for turn, left in enumerate(rounds[:-1])
                for at in range(0, len(left), 2)
            ]
            grid, verdict = Grid("", ["Round", "Class", "Against"], games), f"{verdict}.{margin}"
        else:
            lines: list[list[Cell | str]] = [
                [named(k, k == winner), f"{votes[k]:.0f}", rounded(scores[k], 3)]
                for k in range(len(votes))
            ]
            grid = Grid("", ["Class", "Votes", "With confidence"], lines)
            if n_tied > 1:
                verdict += f", by confidence, as {n_tied} classes tie"
            verdict += f".{margin}"
    facts = {
        "winner": named(winner).text,
        "lead": lead,
        "n_tied": n_tied,
        "most_votes": int(votes.max()),
    }
    return Exhibit([grid, Words(verdict)], handles=handles_at(spots, "z"), facts=facts)


def machines(subject: Subject) -> Exhibit:
    fit, scene = _many(subject), subject.scene
    window, is_joint = small_window(scene), isinstance(fit.model, Joint)
    thumbnails, errors = [], []
    for pair in fit.model.pair_machines:
        is_in = np.isin(np.arange(len(fit.X)), pair.rows)
        title = scene.classes[fit.classes[pair.positive]]
        if is_joint:
            regions, caption = _lead_regions(fit, pair, window), "ahead, and ahead by 1"
        else:
            rival = (
                "the rest" if pair.negative == REST else scene.classes[fit.classes[pair.negative]]
            )
            title = (
                f"{title} against {rival}" if pair.negative == REST else f"{rival} against {title}"
            )
            errors.append(int(((pair.machine.values >= 0) != (fit.targets_in(pair) > 0)).sum()))
            regions, caption = (
                _pair_regions(fit, pair, window),
                f"{errors[-1]:,} wrong",
            )
            width = pair.machine.certificate.margin_width
            caption += (
                ", w = 0"
                if pair.machine.is_flat
                else f", width {number(width, 2)}"
                if width
                else ""
            )
        thumbnails.append(Thumbnail(title, caption, regions + small_points(scene, window, is_in)))
    widths = [
        width for machine in fit.model.machines if (width := machine.certificate.margin_width)
    ]
    facts = {
        "n_machines": len(fit.model.machines),
        "worst_machine": max(errors, default=None),
        "fewest_points": min(len(pair.rows) for pair in fit.model.pair_machines),
        "narrowest": min(widths, default=None),
        "broadest": max(widths, default=None),
    }
    return Exhibit([Gallery(thumbnails)], facts=facts)


def _pair_regions(fit: Fit, pair: PairMachine, window: Window) -> list[Stroke]:
    alone = replace(
        fit,
        classes=(fit.classes[pair.negative], fit.classes[pair.positive]),
        model=solo(pair.rows, pair.machine),
    )
    # The rest have no one colour, so their side stays blank.
    return small_regions(alone, window)[pair.negative == REST :]


def _lead_regions(fit: Fit, pair: PairMachine, window: Window) -> list[Stroke]:
    def fields(values: Floats) -> Floats:
        lead = fit.model.leads(values)[pair.positive]
        return np.array([lead, lead - 1])

    ahead, clear = trace(fit.model, fit.space, window, fields, THUMBNAIL_DETAIL)[0]
    label = fit.classes[pair.positive]
    return [
        Stroke("area", ahead, label, alpha=0.18),
        Stroke("line", ahead, size=1.5),
        Stroke("dashes", clear, label, 1.2),
    ]


def strategies(subject: Subject) -> Resumable[Exhibit]:
    scene = subject.scene
    _require_three(subject)
    window, thumbnails, facts = small_window(scene), [], {}
    for strategy in STRATEGIES:
        other = varied(scene, multiclass=strategy)
        if strategy_of(other)[0] != strategy:
            continue
        fit, seconds = yield from _timed_fit(subject, other)
        regions, caption = [], "no fit with these settings"
        if isinstance(fit, Fit):
            scores = [
                percent(accuracy(fit, among))
                for among in (fit.is_training, fit.is_test)
                if among.any()
            ]
            caption = (
                f"{count(len(fit.model.machines), 'machine')}, {milliseconds(seconds)}"
                f"\n{', test '.join(scores)}"
            )
            caption += " right" if fit.model.status != "unfinished" else ", unfinished"
            regions = small_regions(fit, window)
            facts[f"objective_{strategy.replace('-', '_')}"] = sum(
                m.certificate.objective for m in fit.model.machines
            )
        is_chosen = strategy == strategy_of(scene)[0]
        strokes = regions + small_points(scene, window)
        thumbnails.append(
            Thumbnail(
                STRATEGY_NAMES[strategy], caption, strokes, {"multiclass": strategy}, is_chosen
            )
        )
    return Exhibit([Gallery(thumbnails)], facts=facts)


def _timed_fit(subject: Subject, scene: Scene) -> Resumable[tuple[Fit | Trouble, float]]:
    slot = f"strategy {scene.settings.multiclass}"
    return subject.memo.get(slot, ("timed", fit_key(scene)), lambda: timed(fit_scene(scene)))
