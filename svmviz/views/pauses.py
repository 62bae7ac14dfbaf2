"""Ways for a computation to pause, beyond the solver's own. `runtime/runner.py` acts on them."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from svmviz.solver.solve import Resumable

Result = TypeVar("Result")


class Showable(int):
    """A pause at which the page is worth showing as far as it has come."""


class BlockingCall(int):
    """A pause that hands over a call which cannot pause, to be made apart from the visitor."""

    def __new__(cls, call: Callable[[], Any]) -> "BlockingCall":
        return super().__new__(cls)

    def __init__(self, call: Callable[[], Any]) -> None:
        self._call, self._lock = call, threading.Lock()
        self.future: Future[Any] = Future()

    def run(self) -> None:
        """Make the call, or wait for the thread that is making it."""
        with self._lock:
            try:
                if not self.future.done():
                    self.future.set_result(self._call())
            except Exception as error:
                self.future.set_exception(error)


def blocking(function: Callable[..., Result], *arguments: Any) -> Resumable[Result]:
    """Call a slow function that cannot pause. It must share nothing that a job can change."""
    call = BlockingCall(lambda: function(*arguments))
    yield call
    call.run()
    return call.future.result()


def at_once(function: Callable[..., Result], *arguments: Any) -> Resumable[Result]:
    """Call a quick function, in the form of a computation that can pause."""
    yield from ()
    return function(*arguments)


def timed(computation: Resumable[Result]) -> Resumable[tuple[Result, float]]:
    """Its result, and its seconds without the pauses."""
    seconds = 0.0
    while True:
        start = time.perf_counter()
        try:
            pause = next(computation)
        except StopIteration as end:
            return end.value, seconds + time.perf_counter() - start
        seconds += time.perf_counter() - start
        yield pause
