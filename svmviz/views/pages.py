"""The pages, and what each computes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from msgspec.structs import replace

from svmviz.data.dataset import MAX_POINTS
from svmviz.data.sampling import stratified_sample
from svmviz.explain.status import Status
from svmviz.scene.commands import column_names
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import SOLVER_MEGABYTES, Trouble, varied
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views import lessons
from svmviz.views.compare import compare_view, fit_at_their_tolerance
from svmviz.views.exhibits import exhibit
from svmviz.views.exhibits.base import Exhibit, Subject
from svmviz.views.lift import lift_view, lifted_fit
from svmviz.views.memo import Memo
from svmviz.views.plot import Ask, Probe, fitted, followed, plot_view, tip_for
from svmviz.views.replay import replay_view

SAMPLE_SIZE = 2000


@dataclass(frozen=True)
class Page:
    title: str
    # What the page shows besides the plot and its exhibits.
    extra: Callable[[Scene, Fit | Trouble, Ask, Memo], Resumable[Any]] | None = None
    fit: Callable[[Scene, Memo], Resumable[Fit | Trouble]] = fitted
    exhibits: Callable[[Scene, Ask], Sequence[str]] = lambda scene, ask: ()
    # Of more than two classes, it shows one pair's machine, all of them, or what the user chose.
    classes: Literal["pair", "all", "chosen"] = "pair"
    most_points: int = MAX_POINTS
    # If it is only for classifiers, the reason.
    needs_classes: str = ""
    narrate: Callable[[Subject, dict[str, Exhibit | None], Any], Resumable[Any]] | None = None

    def working_bytes(self, scene: Scene) -> int:
        """A bound on the matrices that this page holds while it computes."""
        squared = (len(scene.points) * (1 + (scene.family == "regression"))) ** 2
        return min(24 * squared, SOLVER_MEGABYTES << 20) + min(16 * squared, 16 * SAMPLE_SIZE**2)

    def fitted(self, scene: Scene, memo: Memo, is_moving: bool = False) -> Resumable[Fit | Trouble]:
        scene, fit_of = self._as_shown(scene), self.fit if self._applies(scene) else fitted
        fit = yield from (followed if is_moving and fit_of is fitted else fit_of)(scene, memo)
        if not isinstance(fit, Fit):
            return fit
        return fit.one_pair(scene.pair) if self.classes == "pair" else fit.focused(scene.pair)

    def answer(
        self, scene: Scene, ask: Ask | None, probe: Probe | None, memo: Memo
    ) -> Resumable[dict[str, Any]]:
        if ask and ask.wants_extra and self is PAGES["playground"]:
            # The playground's replay is the /solver page's, so it works on the same sample.
            return (yield from PAGES["solver"].answer(scene, ask, probe, memo))
        scene, sample = self._as_shown(scene), None
        if len(scene.points) > self.most_points:
            chosen = stratified_sample(scene.labels, self.most_points)
            scene, sample = scene.only(chosen), chosen.astype(np.uint16)
        fit = yield from self.fitted(scene, memo, bool(ask and ask.is_moving))
        if probe:
            if sample is not None:
                rows = np.flatnonzero(sample == probe.row).tolist()
                probe = replace(probe, row=rows[0] if rows else None)
            return {"tip": tip_for(scene, fit, probe)}
        if not ask:
            return {}
        view = yield from self._view(Subject(scene, fit, ask.window, memo, ask.search), ask)
        return {"view": view | {"sample": sample, "columns": column_names(scene.source)}}

    def _view(self, subject: Subject, ask: Ask) -> Resumable[dict[str, Any]]:
        scene, fit, memo = subject.scene, subject.outcome, subject.memo
        plot = yield from plot_view(scene, fit, ask, memo)
        if not self._applies(scene):
            model = "regression" if scene.family == "regression" else "novelty detection"
            sentence = (
                f"This page does not apply to {model}: {self.needs_classes}. Choose a "
                "classifier; the points are kept."
            )
            plot.status = Status(sentence, "warning")
            return {"plot": plot, "extra": None, "exhibits": {}, "is_misfit": True}
        extra = (yield from self.extra(scene, fit, ask, memo)) if self.extra else None
        exhibits = yield from exhibit(subject, self.exhibits(scene, ask), ask.wants_extra)
        story = (yield from self.narrate(subject, exhibits, extra)) if self.narrate else None
        sent = {name: each and each.without_facts() for name, each in exhibits.items()}
        return {"plot": plot, "extra": extra, "exhibits": sent, "story": story}

    def _applies(self, scene: Scene) -> bool:
        return scene.family == "classes" or not self.needs_classes

    def _as_shown(self, scene: Scene) -> Scene:
        if self.classes == "pair" and scene.settings.multiclass != "ovo":
            return varied(scene, multiclass="ovo")
        return replace(scene, pair=None) if self.classes == "all" and scene.pair else scene


def _playground_exhibits(scene: Scene, ask: Ask) -> list[str]:
    names = [name for name in scene.overlays if name != "ballot"]
    return names + ["pulls"] * ("probe" in names) + ["working"] * ask.wants_working


def _multiclass_exhibits(scene: Scene, ask: Ask) -> list[str]:
    return ["doubts", "ballot", "strategies" if scene.settings.shows_strategies else "machines"]


def _tune_exhibits(scene: Scene, ask: Ask) -> list[str]:
    names = (
        ["confusion", "curves"]
        if scene.settings.shows_scores
        else ["search", "accuracy_curves", "size_curves"]
    )
    return names + ["samples"] * ("samples" in scene.overlays)


PAGES = {
    "playground": Page("Playground", exhibits=_playground_exhibits, classes="chosen"),
    "solver": Page("Solver", replay_view, most_points=SAMPLE_SIZE),
    "lift": Page(
        "Lift",
        lift_view,
        lifted_fit,
        most_points=SAMPLE_SIZE,
        needs_classes="it shows a plane between two classes",
    ),
    "compare": Page("Compare", compare_view, fit_at_their_tolerance),
    "multiclass": Page(
        "Multiclass",
        exhibits=_multiclass_exhibits,
        classes="all",
        needs_classes="it combines machines for several classes",
    ),
    "tune": Page(
        "Tune",
        exhibits=_tune_exhibits,
        classes="all",
        needs_classes="it scores how well points are classified",
    ),
    "lessons": Page(
        "Lessons",
        lessons.figure,
        lessons.fit,
        lessons.exhibits,
        "chosen",
        SAMPLE_SIZE,
        narrate=lessons.narrate,
    ),
}
