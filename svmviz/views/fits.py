"""A visitor's fits, each made once."""

from svmviz.models.machine import Starts
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble, fit_key, fit_scene
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views.memo import Memo


def cold_fit(scene: Scene, memo: Memo) -> Resumable[Fit | Trouble]:
    """The fit from scratch, which depends on the Scene alone."""

    def start() -> Resumable[Fit | Trouble]:
        memo.last_seen["starts"] = Starts()
        return fit_scene(scene, memo.last_seen["starts"])

    return memo.get("fit", fit_key(scene), start)


def warm_fit(scene: Scene, memo: Memo) -> Resumable[Fit | Trouble]:
    """The fit from where the last one ended. Where the α are not unique, they may differ."""
    if memo.has(fit_key(scene)):
        return cold_fit(scene, memo)
    starts = memo.last_seen.setdefault("starts", Starts())
    return memo.get("fit", ("warm", fit_key(scene)), lambda: fit_scene(scene, starts))


def pinned_fit(scene: Scene, memo: Memo) -> Resumable[Fit | None]:
    """The pinned Scene's fit; None also if it cannot be drawn on this Scene's plot."""
    pinned = scene.pinned
    if not pinned or (pinned.is_plane and not scene.is_plane):
        return None
    fit = yield from memo.get("pinned", fit_key(pinned), lambda: fit_scene(pinned))
    return fit.focused(pinned.pair) if isinstance(fit, Fit) else None
