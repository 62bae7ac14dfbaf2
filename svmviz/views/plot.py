"""The editable plot, which every page has, and the figures that go with it."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from svmviz.explain.formulas import mathml, tex_fit, tex_kernel
from svmviz.explain.readouts import Readout, Tip, fit_readouts, place_tip, point_figures, point_tip
from svmviz.explain.status import Status, fit_status, trouble_status
from svmviz.geometry.marks import Marks, marks_of
from svmviz.geometry.picture import Picture, draw
from svmviz.geometry.window import Window
from svmviz.lessons.course import controls_of
from svmviz.models.machine import Starts
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble, fit_key, fit_scene, kernel_of
from svmviz.scene.scene import Place, Scene
from svmviz.solver.solve import Resumable
from svmviz.views.exhibits.base import SearchWish
from svmviz.views.memo import Memo

Row = Annotated[int, Meta(ge=0)]
TABLE_PAGE = 100


class Ask(Struct, frozen=True):
    """What the browser wants to see, beyond what the Scene says."""

    window: Window
    # The first row of the table, when that is open.
    table: Row | None = None
    # Whether to work out what the page shows besides the plot. A moving hand may not wait for it.
    wants_extra: bool = False
    wants_code: bool = False
    wants_working: bool = False
    # Whether a hand is on a large Scene, so that its fit may begin where the last one ended.
    is_moving: bool = False
    search: SearchWish = "auto"
    # Counts the times that the browser has asked again for an exhibit that was partial.
    turn: int = 0


class Probe(Struct, frozen=True):
    x: Place
    y: Place
    row: Row | None = None


@dataclass
class PlotView:
    status: Status
    kernel: str
    classes: tuple[int, ...] = ()
    picture: Picture | None = None
    marks: Marks | None = None
    ghost: Picture | None = None
    is_unfinished: bool = False
    readouts: list[Readout] = field(default_factory=list)
    formulas: list[str] = field(default_factory=list)
    figures: list[tuple[str, str, str] | None] = field(default_factory=list)


def fitted(scene: Scene, memo: Memo) -> Resumable[Fit | Trouble]:
    def cold() -> Resumable[Fit | Trouble]:
        memo.last_seen["starts"] = Starts()
        return fit_scene(scene, memo.last_seen["starts"])

    return memo.get("fit", fit_key(scene), cold)


def followed(scene: Scene, memo: Memo) -> Resumable[Fit | Trouble]:
    """The same optimum, but where the α are not unique they may differ from a cold fit's."""
    if memo.has(fit_key(scene)):
        return fitted(scene, memo)
    starts = memo.last_seen.setdefault("starts", Starts())
    return memo.get("fit", ("warm", fit_key(scene)), lambda: fit_scene(scene, starts))


def pinned_fit(scene: Scene, memo: Memo) -> Resumable[Fit | None]:
    """None also if it cannot be drawn on this Scene's plot."""
    pinned = scene.pinned
    if not pinned or (_is_plane(pinned), _is_plane(scene)) == (True, False):
        return None
    fit = yield from memo.get("pinned", fit_key(pinned), lambda: fit_scene(pinned))
    return fit.focused(pinned.pair) if isinstance(fit, Fit) else None


def _is_plane(scene: Scene) -> bool:
    return scene.family == "regression" or scene.settings.dimensions == 2


def plot_view(scene: Scene, fit: Fit | Trouble, ask: Ask, memo: Memo) -> Resumable[PlotView]:
    ghost = None
    if pinned := (yield from pinned_fit(scene, memo)):
        ghost = draw(pinned, ask.window)
    kernel = mathml(f"K(x, z) = {tex_kernel(kernel_of(scene.settings))}")
    if not isinstance(fit, Fit):
        return PlotView(trouble_status(fit, controls_of(scene)), kernel, ghost=ghost)
    view = PlotView(
        fit_status(fit, controls_of(scene)),
        kernel,
        fit.classes,
        draw(fit, ask.window),
        marks_of(fit, ask.window),
        ghost,
        fit.model.status == "unfinished",
        fit_readouts(fit),
        [mathml(line) for line in tex_fit(fit, scene.scaling is not None)],
    )
    if ask.table is not None and fit.single:
        rows = range(ask.table, min(ask.table + TABLE_PAGE, len(scene.points)))
        view.figures = point_figures(fit, fit.single, rows)
    return view


def tip_for(scene: Scene, fit: Fit | Trouble, probe: Probe) -> Tip | None:
    if not isinstance(fit, Fit):
        return None
    if probe.row is not None and probe.row < len(scene.points):
        return point_tip(scene, fit, probe.row)
    return place_tip(scene, fit, probe.x, probe.y)
