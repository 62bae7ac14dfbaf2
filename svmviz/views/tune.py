"""The /tune page."""

from dataclasses import replace

from svmviz.solver.solve import Resumable
from svmviz.views.exhibits import displayed
from svmviz.views.exhibits.base import SearchWish, Subject
from svmviz.views.page import Page, PageView, Query
from svmviz.views.plot import PlotView


class TuneQuery(Query, frozen=True):
    wants_scores: bool = True
    search: SearchWish = "auto"


class TuneView(PageView, frozen=True):
    pass


def view(subject: Subject, query: TuneQuery, plot: PlotView) -> Resumable[TuneView]:
    scene = subject.scene
    names = ["samples"] if "samples" in scene.overlays else []
    if scene.settings.shows_scores:
        names += ["confusion", "curves"]
    else:
        names += ["search", "accuracy_curves", "size_curves"]
    subject = replace(subject, search=query.search)
    return TuneView(plot, (yield from displayed(subject, names, query.wants_scores)))


PAGE = Page("Tune", view, classes="all", needs_classes="it scores how well points are classified")
