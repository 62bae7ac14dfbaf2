"""Exhibits: things to show beside the plot or over it, each by name.

An exhibit is a function from a `Subject` to an `Exhibit`, which may pause on the way.
"""

from collections.abc import Callable, Iterable

from svmviz.explain.blocks import Words
from svmviz.solver.solve import Resumable
from svmviz.views.exhibits import (
    classes,
    duality,
    experiments,
    kernels,
    probing,
    scores,
    searching,
    straight,
)
from svmviz.views.exhibits.base import Display, Exhibit, InapplicableError, Subject

Maker = Callable[[Subject], Exhibit | Resumable[Exhibit]]

_LIGHT: dict[str, Maker] = {
    "line": straight.own_line,
    "w": straight.vector_w,
    "constraints": straight.constraints,
    "labellings": straight.labellings,
    "probe": probing.probe,
    "pulls": probing.pulls,
    "pair": kernels.pair,
    "dimensions": kernels.dimensions,
    "ridge": kernels.ridge,
    "objective": duality.objective,
    "kinds": duality.kinds,
    "slackness": duality.slackness,
    "dual": duality.written_dual,
    "multipliers": duality.multipliers,
    "solution": duality.solution,
    "working": duality.whole_working,
    "doubts": classes.doubts,
    "ballot": classes.ballot,
    "confusion": scores.confusion,
    "samples": experiments.samples,
}
# A moving hand does not wait for these.
_HEAVY: dict[str, Maker] = {
    "meeting": duality.meeting,
    "machines": classes.machines,
    "strategies": classes.strategies,
    "curves": scores.curves,
    "search": searching.heat_map,
    "accuracy_curves": searching.accuracy_curves,
    "size_curves": searching.size_curves,
    "growth": experiments.growth,
    "missing": experiments.missing,
}
EXHIBITS = _LIGHT | _HEAVY


def make_exhibits(
    subject: Subject, names: Iterable[str], can_wait: bool
) -> Resumable[dict[str, Exhibit | None]]:
    """Each named exhibit. None stands for a heavy one that is put off."""
    made: dict[str, Exhibit | None] = {}
    said = {""}
    for name in names:
        try:
            found = EXHIBITS[name](subject) if can_wait or name in _LIGHT else None
            made[name] = found if isinstance(found, Exhibit | None) else (yield from found)
        except InapplicableError as why:
            made[name] = Exhibit([] if str(why) in said else [Words(str(why))])
            said.add(str(why))
    return made


def displays(made: dict[str, Exhibit | None]) -> dict[str, Display | None]:
    return {
        name: Display(each.blocks, each.strokes, each.handles) if each else None
        for name, each in made.items()
    }


def displayed(
    subject: Subject, names: Iterable[str], can_wait: bool = True
) -> Resumable[dict[str, Display | None]]:
    return displays((yield from make_exhibits(subject, names, can_wait)))
