"""The pages, and what each computes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from svmviz.scene.fitting import Fit, Trouble
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views.memo import Memo
from svmviz.views.plot import Ask


@dataclass(frozen=True)
class Page:
    title: str
    # What the page shows besides the plot.
    extra: Callable[[Scene, Fit | Trouble, Ask, Memo], Resumable[Any]] | None = None


PAGES = {"playground": Page("Playground")}
