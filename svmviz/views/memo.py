"""Keeping a visitor's latest computations, finished or not."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from svmviz.solver.solve import Resumable
from svmviz.views.pauses import BlockingCall

Result = TypeVar("Result")


@dataclass(eq=False)
class _Entry:
    key: Hashable
    rest: Resumable[Any] | None
    result: Any = None
    last_pause: int = 0
    error: Exception | None = None


class Memo:
    """One computation for each slot. Asking again resumes it; asking for another drops it."""

    def __init__(self) -> None:
        self._slots: dict[str, _Entry] = {}
        # What a picture needs to know of the one before it.
        self.last_seen: dict[str, Any] = {}

    def has(self, key: Hashable) -> bool:
        return any(entry.key == key for entry in self._slots.values())

    def drop(self, slot: str) -> None:
        self._slots.pop(slot, None)

    def get(
        self, slot: str, key: Hashable, start: Callable[[], Resumable[Result]]
    ) -> Resumable[Result]:
        known = (entry for entry in self._slots.values() if entry.key == key)
        entry = self._slots[slot] = next(known, None) or _Entry(key, start())
        if isinstance(entry.last_pause, BlockingCall):
            # The job that met it may have been replaced before the call was made.
            yield entry.last_pause
        while entry.rest is not None:
            try:
                entry.last_pause = next(entry.rest)
            except StopIteration as end:
                entry.rest, entry.result, entry.last_pause = None, end.value, 0
            except Exception as error:
                entry.rest, entry.error = None, error
                self._slots = {name: kept for name, kept in self._slots.items() if kept != entry}
            else:
                yield entry.last_pause
        if entry.error:
            raise entry.error
        return entry.result
