"""The pages, in the order of the top bar."""

from typing import Any, cast

from svmviz.views import compare, lessons, lift, multiclass, playground, solver, tune
from svmviz.views.page import MisfitView, Page, PageName

PAGES: dict[PageName, Page[Any, Any]] = {
    "playground": playground.PAGE,
    "solver": solver.PAGE,
    "lift": lift.PAGE,
    "compare": compare.PAGE,
    "multiclass": multiclass.PAGE,
    "tune": tune.PAGE,
    "lessons": lessons.PAGE,
}
AnyQuery = (
    playground.PlaygroundQuery
    | solver.SolverQuery
    | lift.LiftQuery
    | compare.CompareQuery
    | multiclass.MulticlassQuery
    | tune.TuneQuery
    | lessons.LessonsQuery
)
AnyView = (
    playground.PlaygroundView
    | solver.SolverView
    | lift.LiftView
    | compare.CompareView
    | multiclass.MulticlassView
    | tune.TuneView
    | lessons.LessonsView
    | MisfitView
)


def page_of(query: AnyQuery) -> PageName:
    return cast(PageName, query.__struct_config__.tag)
