"""What the server keeps for one browser, and how it answers. `client/sync.js` is the other half.

All of it is a cache: if it is gone, the browser is told so, and sends its Scene again.
"""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from svmviz import protocol
from svmviz.data.dataset import RefusedError
from svmviz.protocol import Answer, AnyReply, AnyRequest, Busy, Call, Edit
from svmviz.runtime import answers, warm_up
from svmviz.runtime.runner import ABANDONED_SECONDS, Job, Runner, server_runner
from svmviz.runtime.sizes import size_of
from svmviz.runtime.uploads import Upload, launch_file
from svmviz.scene.commands import opening_scene
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable, finish
from svmviz.views.catalogue import catalogue
from svmviz.views.memo import Memo
from svmviz.views.opening import reading_bytes
from svmviz.views.pages import PAGES
from svmviz.views.pauses import Showable, at_once

# How long a call waits for its job. A newer edit cannot be heard until it is answered.
HOLD_SECONDS = 0.2
# Each call costs the server milliseconds. So in a crowd a call is held longer, and then the
# browser rests before it asks again: each by this much for every other job.
_SECONDS_A_JOB, _LONGEST_SECONDS = 0.04, 2.0

_log = logging.getLogger(__name__)


class _Work(NamedTuple):
    scene: Scene
    request: AnyRequest
    job: Job


class VisitorState:
    # The id of the latest Call, and its Answer.
    _last: tuple[str | None, bytes]

    def __init__(self, runner: Runner | None = None) -> None:
        self._runner = runner or server_runner()
        self.lock, self.measured_at = threading.Lock(), 0.0
        self.job_seconds: dict[Hashable, float] = {}
        # Streamlit can start a script before the last one has ended.
        self._answering = threading.Lock()
        self._answered_at = 0.0
        self._forget()

    def answer(self, message: Mapping[str, object]) -> bytes:
        """The Answer to a Call, as JSON. A host may deliver one Call twice."""
        with self._answering:
            call_id = str(message.get("id"))
            if call_id != self._last[0]:
                self._last = call_id, protocol.encode(self._answer(call_id, message))
                if not self._runner.budget.is_small(10 * len(self._last[1])):
                    self._runner.remeasure(self)
            self._answered_at = time.monotonic()
            return self._last[1]

    def measure(self) -> int:
        self.measured_at = time.monotonic()
        to_come = max(self._upload.size - self._upload.received, 0)
        return size_of(self._scene, self._memo, self._upload, self._last) + to_come

    def release(self) -> bool:
        if not self._answering.acquire(blocking=False):
            return False
        is_recent = time.monotonic() - self._answered_at < ABANDONED_SECONDS
        is_uploading = self._upload.received < self._upload.size
        has_work = any(work.job.is_awaited for work in self._work.values())
        is_awaited = has_work or (is_recent and is_uploading)
        if not is_awaited:
            self._forget()
        self._answering.release()
        return not is_awaited

    def _forget(self) -> None:
        self._scene, self._memo, self._upload = Scene(), Memo(), Upload()
        self._revision: str | None = None
        self._last = None, b""
        # One for each type of request, so that a tooltip does not stop a search.
        self._work: dict[type, _Work] = {}

    def _answer(self, call_id: str, message: Mapping[str, object]) -> Answer:
        try:
            edit = msgspec.convert(message.get("edit"), Edit | None)
            if edit and edit.base not in (None, self._revision):
                return Answer(call_id, protocol.Lost())
            if edit:
                self._apply(edit, call_id)
        except msgspec.ValidationError as error:
            return Answer(call_id, protocol.Invalid(f"That change cannot be used: {error}."))
        try:
            reply = self._reply(msgspec.convert({**message, "edit": None}, Call).request)
        except RefusedError as refusal:
            reply = protocol.Refused(str(refusal))
        except msgspec.ValidationError as error:
            reply = protocol.Refused(f"That change cannot be used: {error}.")
        except Exception:
            _log.exception("Could not answer a request")
            reply = protocol.Refused("Something went wrong on the server. Your points are safe.")
        if isinstance(reply, protocol.NewScene):
            self._adopt(reply.scene, call_id)
        elif not edit:
            return Answer(call_id, reply)
        return Answer(call_id, reply, self._revision)

    def _apply(self, edit: Edit, revision: str) -> None:
        if edit.base and not (edit.changes or edit.splice):
            return
        base = self._scene if edit.base else Scene()
        fields = asdict(base) | edit.changes
        if splice := edit.splice:
            points = base.points
            fields["points"] = [*points[: splice.start], *splice.points, *points[splice.stop :]]
        self._adopt(msgspec.convert(fields, Scene), revision)

    def _adopt(self, scene: Scene, revision: str) -> None:
        self._scene, self._revision = scene, revision
        for kind in [kind for kind, work in self._work.items() if work.scene != scene]:
            self._stop(kind)

    def _stop(self, kind: type) -> None:
        if work := self._work.pop(kind, None):
            self._runner.cancel(work.job)

    def _reply(self, request: AnyRequest) -> AnyReply:
        scene, memo = self._scene, self._memo
        match request:
            case protocol.Hello():
                path = launch_file()
                return protocol.Welcome(catalogue(), opening_scene(), path.name if path else None)
            case protocol.ReadFile():
                return self._read(request)
            case protocol.ForgetFile():
                self._stop(protocol.ReadFile)
                self._upload = Upload()
                with self.lock:
                    memo.drop("file")
                self._runner.remeasure(self)
                return protocol.Done()
        if not isinstance(request, answers.FitRequest):
            return self._collect(request, at_once(answers.answer_plainly, request, scene))
        page = answers.page_name(request)
        is_plain = page == "playground" and scene.settings.multiclass == "ovo"
        if not warm_up.wait(HOLD_SECONDS, for_all=not is_plain):
            return Busy("Preparing the solver. Only the first launch takes this long.")
        steps = answers.answer_from_fit(request, scene, memo)
        return self._collect(request, steps, lambda: PAGES[page].working_bytes(scene), page)

    def _read(self, request: protocol.ReadFile) -> AnyReply:
        if request.upload != self._upload.id:
            self._stop(protocol.ReadFile)
            if not self._runner.make_room(self, request.size):
                return Busy("The server is busy with other large files. Yours is waiting.", 1000)
            self._upload = Upload.begun_by(request)
        self._upload.take(request)
        content = self._upload.content
        if content is None:
            return protocol.FilePreview(None, self._upload.received)
        request = replace(request, piece=None)
        steps = answers.preview_file(request, content, self._scene, self._memo)
        return self._collect(request, steps, lambda: reading_bytes(content))

    def _collect(
        self,
        request: AnyRequest,
        steps: Resumable[AnyReply],
        working_bytes: Callable[[], int] = int,
        page: str = "",
    ) -> AnyReply:
        """The result of the job for this request, which is started unless it is under way."""
        kind, scene = type(request), self._scene
        work = self._work.get(kind)
        if not work or work.request != request or work.job.is_cancelled:
            self._stop(kind)
            job = Job(self, steps, (kind, page, len(scene.points).bit_length()), working_bytes())
            work = self._work[kind] = _Work(scene, request, self._runner.submit(job))
        if not work.job.wait(HOLD_SECONDS + self._crowd_seconds) or work.job.is_cancelled:
            return self._progress(work)
        del self._work[kind]
        return work.job.outcome.result()

    @property
    def _crowd_seconds(self) -> float:
        return min(_SECONDS_A_JOB * max(self._runner.n_jobs - 1, 0), _LONGEST_SECONDS)

    def _progress(self, work: _Work) -> Busy:
        scene, request, job = work
        retry = min(self._crowd_seconds, (time.monotonic() - job.submitted_at) / 4)
        busy = Busy(f"Working on {len(scene.points):,} points…", int(1000 * retry))
        if not job.has_started:
            return replace(busy, sentence="The server is busy with other jobs. Yours is waiting.")
        if isinstance(request, protocol.ReadFile):
            return replace(busy, sentence="Reading…")
        if isinstance(request, protocol.Show) and isinstance(job.last_pause, Showable):
            page = PAGES[answers.page_name(request)]
            with self.lock, np.errstate(all="ignore"):
                view = finish(page.show(scene, request.query, self._memo, is_preview=True))
            return replace(busy, view=view)
        return replace(busy, share=job.share)
