"""What every page has in common. Each declares a Query, a View, and the function between them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from svmviz.data.dataset import MAX_POINTS
from svmviz.data.sampling import stratified_sample
from svmviz.explain.readouts import Tip, place_tip, point_tip
from svmviz.explain.status import Status
from svmviz.geometry.window import Window
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import SOLVER_MEGABYTES, Trouble, varied
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views.choices import ClassesShown
from svmviz.views.exhibits.base import Display, Subject
from svmviz.views.fits import cold_fit, warm_fit
from svmviz.views.memo import Memo
from svmviz.views.plot import PlotView, plot_view

Row = Annotated[int, Meta(ge=0)]
PageName = Literal["playground", "solver", "lift", "compare", "multiclass", "tune", "lessons"]
SAMPLE_SIZE = 2000
TABLE_PAGE = 100


def _tag(class_name: str) -> str:
    return class_name.removesuffix("Query").removesuffix("View").lower()


class Query(Struct, frozen=True, forbid_unknown_fields=True, tag_field="page", tag=_tag):
    """What the browser wants to see, beyond what the Scene says."""

    window: Window
    # Whether a hand is on a large Scene, so that its fit may begin where the last one ended.
    is_moving: bool = False


class PageView(Struct, frozen=True, tag_field="page", tag=_tag):
    plot: PlotView
    # None stands for one that is put off until the hand lets go.
    exhibits: dict[str, Display | None]


class MisfitView(PageView, frozen=True):
    """The plot alone, on a page that does not apply to this kind of model."""


OwnQuery = TypeVar("OwnQuery", bound=Query)
OwnView = TypeVar("OwnView", bound=PageView)


@dataclass(frozen=True)
class Page(Generic[OwnQuery, OwnView]):
    title: str
    view: Callable[[Subject, OwnQuery, PlotView], Resumable[OwnView]]
    # If it is not the playground's.
    fit: Callable[[Scene, Memo], Resumable[Fit | Trouble]] | None = None
    classes: ClassesShown = "pair"
    most_points: int = MAX_POINTS
    # If it is only for classifiers, the reason.
    needs_classes: str = ""

    def working_bytes(self, scene: Scene) -> int:
        """A bound on the matrices that this page holds while it computes."""
        n_points = min(len(scene.points), self.most_points)
        squared = (2 * n_points if scene.family == "regression" else n_points) ** 2
        return min(24 * squared, SOLVER_MEGABYTES << 20) + min(16 * squared, 16 * SAMPLE_SIZE**2)

    def fit_for(
        self, scene: Scene, memo: Memo, is_moving: bool = False
    ) -> Resumable[Fit | Trouble]:
        scene, usual = self._as_shown(scene), warm_fit if is_moving else cold_fit
        fit = yield from (self.fit if self.fit and self._applies(scene) else usual)(scene, memo)
        if not isinstance(fit, Fit):
            return fit
        return fit.one_pair(scene.pair) if self.classes == "pair" else fit.focused(scene.pair)

    def show(
        self, scene: Scene, query: OwnQuery, memo: Memo, is_preview: bool = False
    ) -> Resumable[OwnView | MisfitView]:
        scene, sample = self.sampled(scene)
        fit = yield from self.fit_for(scene, memo, query.is_moving)
        subject = Subject(scene, fit, query.window, memo, is_preview=is_preview)
        plot = yield from plot_view(subject, self.classes, sample)
        if self._applies(scene):
            return (yield from self.view(subject, query, plot))
        model = "regression" if scene.family == "regression" else "novelty detection"
        sentence = (
            f"This page does not apply to {model}: {self.needs_classes}. Choose a "
            "classifier; the points are kept."
        )
        return MisfitView(replace(plot, status=Status(sentence, "warning")), {})

    def probe(
        self, scene: Scene, x: float, y: float, row: int | None, memo: Memo
    ) -> Resumable[Tip | None]:
        scene, sample = self.sampled(scene)
        fit = yield from self.fit_for(scene, memo)
        if not isinstance(fit, Fit):
            return None
        rows = np.arange(len(scene.points)) if sample is None else sample
        found = np.flatnonzero(rows == row).tolist()
        return point_tip(scene, fit, found[0]) if found else place_tip(scene, fit, x, y)

    def _applies(self, scene: Scene) -> bool:
        return scene.family == "classes" or not self.needs_classes

    def _as_shown(self, scene: Scene) -> Scene:
        if self.classes == "pair" and scene.settings.multiclass != "ovo":
            return varied(scene, multiclass="ovo")
        return replace(scene, pair=None) if self.classes == "all" and scene.pair else scene

    def sampled(self, scene: Scene) -> tuple[Scene, NDArray[np.uint16] | None]:
        """The Scene that this page fits, and its rows if it is only a sample."""
        scene = self._as_shown(scene)
        if len(scene.points) <= self.most_points:
            return scene, None
        rows = stratified_sample(scene.labels, self.most_points)
        return scene.only(rows), rows.astype(np.uint16)
