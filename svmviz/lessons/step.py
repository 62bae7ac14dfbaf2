"""What a lesson is made of. In any of its words or formulas, `$name` stands for a computed fact."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from svmviz.scene.scene import Scene

Edit = Callable[[Scene], Scene]


class Facts:
    """Facts as attributes. One that this Scene lacks is NaN, which fails every comparison."""

    def __init__(self, found: Mapping[str, Any]) -> None:
        self._found = found

    def __getattr__(self, name: str) -> Any:
        return self._found.get(name, math.nan)


@dataclass(frozen=True)
class Question:
    """Asked first. Revealing the answer applies `edits` to the Scene as the learner has it."""

    prompt: str
    answer: str
    edits: tuple[Edit, ...] = ()


@dataclass(frozen=True)
class Challenge:
    is_met_by: Callable[[Facts], bool]
    progress: str
    praise: str


@dataclass(frozen=True)
class Step:
    # Links name a step by this, so it must never change.
    slug: str
    title: str
    # Applied in turn to an empty Scene.
    scene: tuple[Edit, ...]
    text: str
    maths: tuple[str, ...] = ()
    # Names of settings, or of `frontend/panels/named-controls.js`.
    controls: tuple[str, ...] = ()
    # Exhibits to show beside the plot, small ones to show below the text, and others that
    # give only facts and strokes.
    beside: tuple[str, ...] = ()
    below: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    # Whether the /lift page's figure stands beside the plot.
    has_lift: bool = False
    question: Question | None = None
    challenge: Challenge | None = None


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
