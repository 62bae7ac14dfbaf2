"""The one runner of all long work. A job is a generator, which it advances a slice at a time.

Its threads each serve a lane, so that a click never queues behind a long job, nor a long job
behind a call that cannot pause.
"""

import gc
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from svmviz.runtime.allocator import return_freed_memory
from svmviz.runtime.budget import Budget, Holder
from svmviz.solver.solve import Pause, Resumable
from svmviz.views.pauses import BlockingCall

SLICE_SECONDS = 0.025
# Nobody is waiting for a job that has not been asked after for this long.
ABANDONED_SECONDS = 15.0
# A click passes between threads many times, and each time may wait this long for Python's lock.
_SWITCH_SECONDS = 0.002
# More jobs of one kind than this are a crowd. Calls this close together are a burst.
_FEW, _BURST_GAP_SECONDS, _LONGEST_BURST_SECONDS = 3, 0.01, 0.3
# A library brings in hundreds of modules.
_MANY_MODULES = 100
# Measuring takes a tenth as long as a click, so after short jobs it is done only this often.
_MEASURE_SECONDS = 2.0


class Owner(Holder, Protocol):
    # Held during each slice, since an owner's jobs share its caches.
    lock: threading.Lock
    measured_at: float
    # How long its last job of each kind took.
    job_seconds: dict[Hashable, float]

    def measure(self) -> int:
        """The bytes that it holds."""


@dataclass(eq=False)
class Job:
    owner: Owner
    steps: Resumable[Any]
    # Jobs of one kind are expected to take about as long as each other.
    kind: Hashable
    # The most memory that it may take while it runs.
    working_bytes: int = 0
    outcome: Future[Any] = field(default_factory=Future)
    last_pause: int = 0
    # How much of a long fit is done, as it last said.
    share: float | None = None
    has_started: bool = False
    submitted_at: float = field(default_factory=time.monotonic)
    asked_at: float = field(default_factory=time.monotonic)
    served_at: float = field(default_factory=time.monotonic)
    seconds_expected: float = 2 * SLICE_SECONDS
    seconds_spent: float = 0.0
    is_running: bool = False
    is_cancelled: bool = False

    @property
    def is_awaited(self) -> bool:
        return not self.is_cancelled and time.monotonic() - self.asked_at < ABANDONED_SECONDS

    @property
    def length(self) -> float:
        return max(self.seconds_expected, self.seconds_spent, 1e-3)

    @property
    def is_blocked(self) -> bool:
        return isinstance(self.last_pause, BlockingCall)

    @property
    def is_short(self) -> bool:
        return self.length <= SLICE_SECONDS

    @property
    def relative_wait(self) -> float:
        return (time.monotonic() - self.served_at) / self.length

    def wait(self, seconds: float) -> bool:
        """Whether it has ended, after waiting at most this long."""
        self.asked_at = time.monotonic()
        return not wait([self.outcome], seconds).not_done


class _Lane(NamedTuple):
    takes: Callable[[Job], bool]
    # The highest goes first.
    priority: Callable[[Job], float]


# By the wait for their length, equal jobs take turns, short ones go first, and none starves.
_LONG = _Lane(lambda job: not job.is_blocked, lambda job: job.relative_wait)
_BLOCKED = _Lane(lambda job: job.is_blocked, lambda job: job.relative_wait)
_SHORT = _Lane(lambda job: job.is_short and not job.is_blocked, lambda job: -job.length)
# A second thread for long jobs would only contend for Python's lock.
_LANES = _SHORT, _LONG, _BLOCKED, _BLOCKED


class Runner:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._jobs: list[Job] = []
        self._job_seconds: dict[Hashable, float] = {}
        self._changed = threading.Condition()
        self._n_modules = len(sys.modules)
        self._submitted_at = 0.0
        for lane in _LANES:
            threading.Thread(target=self._serve, args=[lane], name="svmviz", daemon=True).start()

    @property
    def n_jobs(self) -> int:
        return len(self._jobs)

    def submit(self, job: Job) -> Job:
        usual = self._job_seconds.get(job.kind, job.seconds_expected)
        job.seconds_expected = job.owner.job_seconds.get(job.kind, usual)
        with self._changed:
            self._jobs.append(job)
            self._submitted_at = job.submitted_at
            self._changed.notify_all()
        return job

    def cancel(self, job: Job) -> None:
        with self._changed:
            job.is_cancelled = True
            self._changed.notify_all()

    def make_room(self, owner: Owner, size: int) -> bool:
        """Charge an owner for bytes that it is about to hold, unless it must wait for them."""
        with owner.lock:
            held = owner.measure()
        with self._changed:
            return self.budget.claim(owner, held, size)

    def remeasure(self, owner: Owner) -> None:
        self.make_room(owner, 0)

    def _serve(self, lane: _Lane) -> None:
        # Overflow is found and reported where it matters.
        np.seterr(all="ignore")
        while True:
            job = self._take(lane)
            self._let_a_burst_pass(job)
            self._run_slice(job)
            if len(sys.modules) > self._n_modules + _MANY_MODULES:
                # Each full collection would otherwise stop everyone, to walk a library's objects.
                self._n_modules = len(sys.modules)
                gc.freeze()

    def _let_a_burst_pass(self, job: Job) -> None:
        """When many calls arrive at once, a click may be among them, and they are heard first."""
        deadline = time.monotonic() + _LONGEST_BURST_SECONDS
        is_in_crowd = sum(other.kind == job.kind for other in list(self._jobs)) > _FEW
        while is_in_crowd and time.monotonic() < deadline:
            if time.monotonic() - self._submitted_at > _BURST_GAP_SECONDS:
                return
            time.sleep(_BURST_GAP_SECONDS)

    def _take(self, lane: _Lane) -> Job:
        with self._changed:
            while not (job := self._next_job(lane)):
                # A visitor's patience can run out with no event to say so.
                self._changed.wait(1 if self._jobs else None)
            job.is_running = True
            return job

    def _next_job(self, lane: _Lane) -> Job | None:
        # Memory goes to large jobs in order of arrival, so that a very large one gets its turn.
        is_memory_free = True
        for job in self._jobs:
            if not job.has_started and job.is_awaited:
                is_small = self.budget.is_small(job.working_bytes)
                if is_memory_free or is_small:
                    job.has_started = self.budget.reserve(job, job.working_bytes)
                is_memory_free &= job.has_started
        # A crowd would fill the short lane, and the long one serves it as well.
        kinds = Counter(job.kind for job in self._jobs)
        ready = [
            job
            for job in self._jobs
            if not job.is_running and (job.has_started or not job.is_awaited)
            if lane.takes(job) and not (lane is _SHORT and kinds[job.kind] > _FEW)
        ]
        return max(ready, key=lane.priority, default=None)

    def _run_slice(self, job: Job) -> None:
        start = time.thread_time()
        if job.is_awaited and isinstance(job.last_pause, BlockingCall):
            job.last_pause.run()
        with job.owner.lock:
            ending = self._advance(job)
            job.seconds_spent += time.thread_time() - start
            is_due = time.monotonic() - job.owner.measured_at > _MEASURE_SECONDS
            held = job.owner.measure() if ending and (is_due or not job.is_short) else None
        if ending and job.working_bytes > self.budget.limit // 10:
            return_freed_memory()
        with self._changed:
            job.is_running, job.served_at = False, time.monotonic()
            if ending:
                self._retire(job, held)
            self._changed.notify_all()
        if ending and ending.error:
            job.outcome.set_exception(ending.error)
        elif ending:
            job.outcome.set_result(ending.result)

    def _advance(self, job: Job) -> "_Ending | None":
        deadline = time.monotonic() + SLICE_SECONDS
        try:
            while job.is_awaited:
                job.last_pause = next(job.steps)
                if isinstance(job.last_pause, Pause):
                    job.share = job.last_pause.share
                if time.monotonic() > deadline or job.is_blocked:
                    return None
        except StopIteration as end:
            return _Ending(end.value)
        except Exception as error:
            return _Ending(error=error)
        job.is_cancelled = True
        job.steps.close()
        return _Ending()

    def _retire(self, job: Job, held: int | None) -> None:
        self._jobs.remove(job)
        self.budget.free(job)
        job.last_pause = 0
        if held is not None:
            self.budget.record(job.owner, held)
        if not job.is_cancelled or job.seconds_spent > job.seconds_expected:
            self._job_seconds[job.kind] = job.owner.job_seconds[job.kind] = job.seconds_spent


@dataclass
class _Ending:
    result: Any = None
    error: Exception | None = None


@cache
def server_runner() -> Runner:
    sys.setswitchinterval(_SWITCH_SECONDS)
    return Runner(Budget(int(os.environ.get("SVMVIZ_MEMORY_MB", 200)) * 2**20))
