"""The server's half of the conversation with one browser. `frontend/channel.js` is the other.

The browser owns the Scene. It sends what changed since the revision that it last saw
accepted, and keeps one request in flight, so no edit is lost however slow a fit is.
"""

import logging
import threading
import time
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from svmviz.scene.commands import AnyCommand, RefusedError, opening_scene
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views import warm_up
from svmviz.views.catalogue import catalogue
from svmviz.views.memo import Memo
from svmviz.views.pages import PAGES
from svmviz.views.plot import Ask, Probe

# A long fit pauses this often, so that newer edits can replace it.
SLICE_SECONDS = 0.25

_log = logging.getLogger(__name__)


class Splice(Struct):
    """Replace points[start:stop]."""

    start: int
    stop: int
    points: list[Any]


class Request(Struct, forbid_unknown_fields=True):
    id: str
    # The revision that `changes` and `splice` apply to. None means an empty Scene.
    base: str | None = None
    changes: dict[str, Any] = {}
    splice: Splice | None = None
    command: AnyCommand | None = None
    is_opening: bool = False
    ask: Ask | None = None
    probe: Probe | None = None


class Desk:
    def __init__(self) -> None:
        self._scene, self._memo = Scene(), Memo()
        self._revision: str | None = None
        self._last: tuple[Any, bytes] = None, b""
        # A change of page starts its script before the last one has ended.
        self._lock = threading.Lock()

    def answer(self, page: str, message: dict[str, Any]) -> bytes:
        """The reply, as JSON. Streamlit may run a script twice for one message."""
        with self._lock:
            if message.get("id") != self._last[0]:
                reply = self._reply(page, message)
                self._last = reply["id"], msgspec.json.encode(reply, enc_hook=_encode)
            return self._last[1]

    def _reply(self, page: str, message: dict[str, Any]) -> dict[str, Any]:
        reply: dict[str, Any] = {"id": message.get("id")}
        try:
            # Overflow is found and reported where it matters.
            with np.errstate(all="ignore"):
                self._fill(reply, page, msgspec.convert(message, Request))
        except msgspec.ValidationError as error:
            reply["invalid"] = f"That change cannot be used: {error}."
        except Exception:
            _log.exception("Could not answer a request")
            reply["failure"] = "Something went wrong on the server. Your points are safe."
        return reply

    def _fill(self, reply: dict[str, Any], page: str, request: Request) -> None:
        if request.is_opening:
            reply["catalogue"] = catalogue()
        if request.base is not None and request.base != self._revision:
            reply["is_lost"] = True
            return
        if request.base is None or request.changes or request.splice or request.command:
            self._scene, self._revision = self._edited(request), request.id
        reply["revision"] = self._revision
        if request.is_opening:
            self._scene = reply["scene"] = self._scene if request.changes else opening_scene()
        if request.command:
            try:
                self._scene = reply["scene"] = request.command.apply(self._scene)
            except RefusedError as refusal:
                reply["refusal"] = str(refusal)
        if "scene" in reply:
            # The window was measured for the Scene before. The browser will ask again.
            return
        if not warm_up.wait(SLICE_SECONDS):
            reply["busy"] = "Preparing the solver. Only the first launch takes this long."
            return
        deadline = time.monotonic() + SLICE_SECONDS

        def compute() -> Resumable[None]:
            answer = PAGES[page].answer(self._scene, request.ask, request.probe, self._memo)
            reply.update((yield from answer))

        for _ in compute():
            if time.monotonic() > deadline:
                reply["busy"] = f"Fitting {len(self._scene.points):,} points…"
                return

    def _edited(self, request: Request) -> Scene:
        fields = asdict(Scene() if request.base is None else self._scene) | request.changes
        if splice := request.splice:
            points = fields["points"]
            fields["points"] = [*points[: splice.start], *splice.points, *points[splice.stop :]]
        return msgspec.convert(fields, Scene)


def _encode(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        # msgspec writes bytes as base64.
        return {"dtype": value.dtype.name, "shape": value.shape, "base64": value.tobytes()}
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(type(value))
