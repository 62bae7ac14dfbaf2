"""The playground."""

from svmviz.explain.readouts import multiplier_name, point_figures
from svmviz.scene.fit import Fit
from svmviz.solver.solve import Resumable
from svmviz.views.choices import OVERLAYS
from svmviz.views.exhibits import displayed
from svmviz.views.exhibits.base import Subject
from svmviz.views.page import TABLE_PAGE, Page, PageView, Query, Row
from svmviz.views.plot import PlotView


class PlaygroundQuery(Query, frozen=True):
    # The table's first row, while it is open.
    table: Row | None = None
    wants_working: bool = False


class PlaygroundView(PageView, frozen=True):
    multiplier_name: str
    # α, ξ and f for each row of the table; None for a point that is in no machine.
    figures: list[tuple[str, str, str] | None]


def view(subject: Subject, query: PlaygroundQuery, plot: PlotView) -> Resumable[PlaygroundView]:
    scene, fit = subject.scene, subject.outcome
    names = [name for name in scene.overlays if name in OVERLAYS]
    if "probe" in names:
        names.append("pulls")
    if query.wants_working:
        names.append("working")
    figures = []
    if query.table is not None and isinstance(fit, Fit) and fit.single:
        rows = range(query.table, min(query.table + TABLE_PAGE, len(scene.points)))
        figures = point_figures(fit, fit.single, rows)
    exhibits = yield from displayed(subject, names)
    return PlaygroundView(plot, exhibits, multiplier_name(scene), figures)


PAGE = Page("Playground", view, classes="chosen")
