"""Keeping a visitor's latest computations, finished or not."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from svmviz.solver.solve import Resumable

Result = TypeVar("Result")


@dataclass
class _Task:
    rest: Resumable[Any] | None
    result: Any = None


def at_once(function: Callable[..., Result], *arguments: Any) -> Resumable[Result]:
    """A computation that cannot pause, in the form of one that can."""
    yield from ()
    return function(*arguments)


def timed(computation: Resumable[Result]) -> Resumable[tuple[Result, float]]:
    """Its result, and its seconds without the pauses."""
    seconds = 0.0
    while True:
        start = time.perf_counter()
        try:
            work = next(computation)
        except StopIteration as end:
            return end.value, seconds + time.perf_counter() - start
        seconds += time.perf_counter() - start
        yield work


class Memo:
    """One computation for each slot. Asking again resumes it; asking for another drops it."""

    def __init__(self) -> None:
        self._slots: dict[str, tuple[Hashable, _Task]] = {}
        # What a picture needs to know of the one before it.
        self.last_seen: dict[str, Any] = {}

    def has(self, key: Hashable) -> bool:
        return any(known == key for known, _ in self._slots.values())

    def drop(self, slot: str) -> None:
        self._slots.pop(slot, None)

    def kept_bytes(self, when_paused: int) -> int:
        """About what is held. A paused computation keeps its matrices."""
        tasks = [task for _, task in self._slots.values()]
        is_paused = any(task.rest is not None for task in tasks)
        kept = [task.result for task in tasks] + list(self.last_seen.values())
        return when_paused * is_paused + sum(getattr(each, "kept_bytes", 0) for each in kept)

    def get(
        self, slot: str, key: Hashable, start: Callable[[], Resumable[Result]]
    ) -> Resumable[Result]:
        known = (task for known_key, task in self._slots.values() if known_key == key)
        task = next(known, None) or _Task(start())
        self._slots[slot] = key, task
        while task.rest is not None:
            try:
                work = next(task.rest)
            except StopIteration as end:
                task.rest, task.result = None, end.value
            except Exception:
                self._slots = {name: kept for name, kept in self._slots.items() if kept[1] != task}
                raise
            else:
                yield work
        return task.result
