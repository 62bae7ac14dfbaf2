"""The /multiclass page."""

from svmviz.solver.solve import Resumable
from svmviz.views.exhibits import displayed
from svmviz.views.exhibits.base import Subject
from svmviz.views.page import Page, PageView, Query
from svmviz.views.plot import PlotView


class MulticlassQuery(Query, frozen=True):
    wants_machines: bool = True


class MulticlassView(PageView, frozen=True):
    pass


def view(subject: Subject, query: MulticlassQuery, plot: PlotView) -> Resumable[MulticlassView]:
    panel = "strategies" if subject.scene.settings.shows_strategies else "machines"
    exhibits = yield from displayed(subject, ["doubts", "ballot", panel], query.wants_machines)
    return MulticlassView(plot, exhibits)


PAGE = Page(
    "Multiclass", view, classes="all", needs_classes="it combines machines for several classes"
)
