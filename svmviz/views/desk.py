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

from svmviz.data.dataset import RefusedError
from svmviz.lessons.course import Reveal, Visit
from svmviz.scene.commands import AnyCommand, opening_scene
from svmviz.scene.saving import from_link, to_link
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views import budget, warm_up
from svmviz.views.catalogue import catalogue
from svmviz.views.memo import Memo
from svmviz.views.pages import PAGES, Page
from svmviz.views.plot import Ask, Probe
from svmviz.views.tasks import AnyTask, launch_file

# A long fit pauses this often, so that newer edits can replace it.
SLICE_SECONDS = 0.25
# A visitor whose long computation paused this recently is still waiting for it.
_ATTENTION_SECONDS = 5

Reply = dict[str, Any]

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
    changes: dict[str, Any] = msgspec.field(default_factory=dict)
    splice: Splice | None = None
    is_opening: bool = False
    link: str | None = None
    command: AnyCommand | Visit | Reveal | None = None
    task: AnyTask | None = None
    ask: Ask | None = None
    wants_link: bool = False
    probe: Probe | None = None


class Desk:
    def __init__(self) -> None:
        self._scene, self._memo = Scene(), Memo()
        self._revision: str | None = None
        self._last: tuple[Any, bytes] = None, b""
        self._waiting_until = 0.0
        # A change of page starts its script before the last one has ended.
        self._lock = threading.Lock()

    def answer(self, page: str, message: dict[str, Any]) -> bytes:
        """The reply, as JSON. Streamlit may run a script twice for one message."""
        with self._lock:
            if message.get("id") != self._last[0]:
                reply = self._reply(PAGES[page], message)
                self._last = reply["id"], msgspec.json.encode(reply, enc_hook=_encode)
                self._waiting_until = time.monotonic() + _ATTENTION_SECONDS * ("busy" in reply)
            encoded = self._last[1]
            held = self._scene.kept_bytes + self._memo.kept_bytes(
                PAGES[page].working_bytes(self._scene)
            )
        budget.SERVER.record(self, held + len(encoded))
        return encoded

    def release(self) -> bool:
        """Forget everything. The browser will notice, and send its Scene again."""
        if time.monotonic() < self._waiting_until or not self._lock.acquire(blocking=False):
            return False
        self._scene, self._memo, self._revision, self._last = Scene(), Memo(), None, (None, b"")
        self._lock.release()
        return True

    def _reply(self, page: Page, message: dict[str, Any]) -> Reply:
        reply: Reply = {"id": message.get("id")}
        try:
            request = msgspec.convert(message, Request)
            # Overflow is found and reported where it matters.
            with np.errstate(all="ignore"):
                if self._update(reply, request):
                    self._work(reply, request, page)
        except RefusedError as refusal:
            reply["refusal"] = str(refusal)
        except msgspec.ValidationError as error:
            reply["invalid"] = f"That change cannot be used: {error}."
        except Exception:
            _log.exception("Could not answer a request")
            reply["failure"] = "Something went wrong on the server. Your points are safe."
        return reply

    def _update(self, reply: Reply, request: Request) -> bool:
        """Bring the Scene up to date. Returns whether the rest of the request still applies."""
        if request.base is not None and request.base != self._revision:
            reply["is_lost"] = True
            return False
        if request.base is None or request.changes or request.splice or request.command:
            self._scene, self._revision = self._edited(request), request.id
        reply["revision"] = self._revision
        if request.is_opening:
            reply["catalogue"] = catalogue()
            self._scene = reply["scene"] = self._scene if request.changes else opening_scene()
            if request.link is not None:
                self._scene = reply["scene"] = from_link(request.link)
            elif not request.changes:
                reply["file"] = launch_file()
        elif request.command:
            self._scene = reply["scene"] = request.command.apply(self._scene)
        return "scene" not in reply

    def _edited(self, request: Request) -> Scene:
        fields = asdict(Scene() if request.base is None else self._scene) | request.changes
        if splice := request.splice:
            points = fields["points"]
            fields["points"] = [*points[: splice.start], *splice.points, *points[splice.stop :]]
        return msgspec.convert(fields, Scene)

    def _work(self, reply: Reply, request: Request, page: Page) -> None:
        scene = self._scene
        needed = page.working_bytes(scene) + (request.task.working_bytes() if request.task else 0)
        is_plain = page is PAGES["playground"] and scene.settings.multiclass == "ovo"
        if not warm_up.wait(SLICE_SECONDS, for_all=not is_plain):
            reply["busy"] = "Preparing the solver. Only the first launch takes this long."
        elif not budget.SERVER.claim(self, scene.kept_bytes + needed, SLICE_SECONDS):
            reply["busy"] = "The server is busy with other large jobs. Yours is waiting."
        else:
            deadline = time.monotonic() + SLICE_SECONDS
            if any(time.monotonic() > deadline for _ in self._compute(reply, request, page)):
                reply["busy"] = f"Working on {len(scene.points):,} points…"

    def _compute(self, reply: Reply, request: Request, page: Page) -> Resumable[None]:
        scene, memo = self._scene, self._memo
        if request.task:
            reply["result"] = yield from request.task.run(scene, page, memo)
        elif request.ask or request.probe:
            reply.update((yield from page.answer(scene, request.ask, request.probe, memo)))
        if request.wants_link:
            reply["link"] = None if scene.is_private else to_link(scene)


def _encode(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        # msgspec writes bytes as base64.
        return {"dtype": value.dtype.name, "shape": value.shape, "base64": value.tobytes()}
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(type(value))
