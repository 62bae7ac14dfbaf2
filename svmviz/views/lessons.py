"""The /lessons page: a step's words, with the figures of the Scene as it is now."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svmviz.explain.formulas import mathml, tex_function, tex_kernel
from svmviz.explain.readouts import accuracy
from svmviz.explain.text import Share, Tex, in_tex, in_words
from svmviz.lessons.course import STEPS
from svmviz.lessons.step import Facts
from svmviz.models.gamma import sigma_of
from svmviz.models.separability import HardMarginError
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble, kernel_of
from svmviz.scene.scene import Scaling, Scene
from svmviz.solver.solve import Resumable
from svmviz.views.exhibits import displays, make_exhibits
from svmviz.views.exhibits.base import Exhibit, SearchWish, Subject
from svmviz.views.fits import cold_fit, pinned_fit
from svmviz.views.lift import Lifted, lifted, lifted_fit
from svmviz.views.memo import Memo
from svmviz.views.page import SAMPLE_SIZE, Page, PageView, Query
from svmviz.views.plot import PlotView


@dataclass
class Story:
    slug: str
    text: str
    maths: list[str]
    answer: str = ""
    # Of a challenge: how it stands, and whether it is met.
    progress: str = ""
    is_met: bool = False


class LessonsQuery(Query, frozen=True):
    wants_figures: bool = True
    search: SearchWish = "auto"


class LessonsView(PageView, frozen=True):
    lifted: Lifted | None
    story: Story | None


def _has_lift(scene: Scene) -> bool:
    return scene.step in STEPS and STEPS[scene.step].has_lift and scene.family == "classes"


def step_fit(scene: Scene, memo: Memo) -> Resumable[Fit | Trouble]:
    return (lifted_fit if _has_lift(scene) else cold_fit)(scene, memo)


def view(subject: Subject, query: LessonsQuery, plot: PlotView) -> Resumable[LessonsView]:
    subject = replace(subject, search=query.search)
    figure = yield from figure_of(subject, is_hurried=not query.wants_figures)
    made = yield from make_exhibits(subject, exhibits_of(subject.scene), query.wants_figures)
    return LessonsView(plot, displays(made), figure, (yield from narrate(subject, made, figure)))


PAGE = Page("Lessons", view, step_fit, "chosen", SAMPLE_SIZE)


def figure_of(subject: Subject, is_hurried: bool = False) -> Resumable[Lifted | None]:
    scene, outcome = subject.scene, subject.outcome
    if not _has_lift(scene):
        return None
    pair = outcome.one_pair(scene.pair) if isinstance(outcome, Fit) else outcome
    return (yield from lifted(scene, pair, subject.memo, is_hurried))


def exhibits_of(scene: Scene) -> list[str]:
    step = STEPS.get(scene.step)
    return (
        list(dict.fromkeys([*scene.overlays, *step.uses, *step.beside, *step.below]))
        if step
        else []
    )


def narrate(
    subject: Subject, made: dict[str, Exhibit | None], figure: Lifted | None
) -> Resumable[Story | None]:
    step = STEPS.get(subject.scene.step)
    # Words that are missing a figure would flicker, so they wait with it.
    if not step or None in made.values():
        return None
    facts = yield from facts_of(subject, made, figure)
    text, maths = step.text, step.maths
    if subject.scene.settings.multiplier == "λ":
        text, maths = (
            text.replace("α", "λ"),
            tuple(line.replace(r"\alpha", r"\lambda") for line in maths),
        )
    formulas = (in_tex(line, facts) for line in maths)
    story = Story(step.slug, in_words(text, facts), [mathml(tex) for tex in formulas if tex])
    if step.question and subject.scene.is_revealed:
        story.answer = in_words(step.question.answer, facts)
    if step.challenge:
        story.is_met = step.challenge.is_met_by(Facts(facts))
        story.progress = in_words(
            step.challenge.praise if story.is_met else step.challenge.progress, facts
        )
    return story


def facts_of(
    subject: Subject, made: dict[str, Exhibit | None], figure: Lifted | None
) -> Resumable[dict[str, Any]]:
    scene, outcome = subject.scene, subject.outcome
    kernel = kernel_of(scene.settings)
    facts: dict[str, Any] = {
        "scene": scene,
        "n": len(scene.points),
        "n_places": len(np.unique(scene.X, axis=0)),
        "n_classes": len(np.unique(scene.labels)),
        "C": float(scene.settings.C),
        "gamma": kernel.gamma,
        "sigma": sigma_of(kernel.gamma),
        "degree": scene.settings.degree,
        "K": Tex(tex_kernel(kernel)),
        "is_inseparable": isinstance(outcome, HardMarginError) and outcome.is_inseparable,
    }
    if isinstance(outcome, Fit):
        facts |= _facts_of_fit(outcome)
        pinned = yield from pinned_fit(scene, subject.memo)
        if pinned and pinned.single and outcome.single and pinned.space == outcome.space:
            places = np.vstack([pinned.X, outcome.X])
            change = pinned.model.values(places) - outcome.model.values(places)
            facts["moved"] = round(float(np.abs(change).max()), 6)
            facts |= {f"{name}_before": fact for name, fact in _facts_of_fit(pinned).items()}
    for each in (*made.values(), figure):
        facts |= each.facts if each else {}
    return facts


def _facts_of_fit(fit: Fit) -> dict[str, Any]:
    n_support, n_training = int(np.count_nonzero(fit.alpha)), int(fit.is_training.sum())
    facts: dict[str, Any] = {
        "n_training": n_training,
        "n_support": n_support,
        "support_share": Share(n_support / n_training),
        "n_at_bound": int(fit.is_at_bound.sum()),
        "n_with_slack": int(np.count_nonzero(fit.slack)),
        "n_wrong": int((fit.is_wrong & fit.is_training).sum()),
        "accuracy": Share(accuracy(fit, fit.is_training)),
    }
    if fit.is_test.any():
        facts["test_accuracy"] = Share(accuracy(fit, fit.is_test))
    if not fit.single:
        return facts
    machine = fit.single.machine
    facts |= {
        "f": Tex(tex_function(fit, "x" if fit.space.scaling == Scaling() else "u")),
        "b": machine.f.intercept,
        "dual": machine.certificate.objective,
    }
    facts |= {f"alpha{k + 1}": float(alpha) for k, alpha in enumerate(fit.alpha[:8])}
    if width := machine.certificate.margin_width:
        facts |= {"width": width, "half": width / 2, "norm": 2 / width}
    if fit.is_straight and width and (w := machine.f.weights) is not None:
        facts |= {f"w{k + 1}": float(part) for k, part in enumerate(w)}
        if len(w) == 1:
            cuts = fit.space.outward(np.sort((np.arange(-1, 2) - machine.f.intercept) / w)[:, None])
            facts |= dict(
                zip(("low_edge", "threshold", "high_edge"), cuts[:, 0].tolist(), strict=True)
            )
    return facts
