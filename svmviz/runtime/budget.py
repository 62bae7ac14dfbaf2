"""One memory budget for all of a server's visitors. The runner's lock guards it.

A visitor's caches can be rebuilt from the Scene in their browser, so under pressure those who
have been idle longest lose theirs. Work that would still not fit waits its turn.
"""

from collections.abc import Hashable
from typing import Protocol
from weakref import WeakKeyDictionary

from svmviz.runtime.allocator import return_freed_memory


class Holder(Protocol):
    def release(self) -> bool:
        """Drop what is held, unless someone is waiting for it. Returns whether it was dropped."""


class Budget:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        # Measured bytes, in order of last use. A visitor who has left drops out.
        self._held: WeakKeyDictionary[Holder, int] = WeakKeyDictionary()
        # The most that each job under way may add.
        self._reserved: dict[Hashable, int] = {}

    @property
    def total(self) -> int:
        return sum(self._held.values()) + sum(self._reserved.values())

    def is_small(self, size: int) -> bool:
        return size <= self.limit // 100

    def reserve(self, job: Hashable, size: int) -> bool:
        """Set memory aside for a job, if there is room.

        A small job always goes ahead, so that nobody's heavy work can hold it up. So does a
        large one that is alone, since waiting would free nothing.
        """
        fits = self._make_room(size) or self.is_small(size)
        if fits or all(map(self.is_small, self._reserved.values())):
            self._reserved[job] = size
            if size > self.limit // 2:
                return_freed_memory()
        return job in self._reserved

    def claim(self, holder: Holder, held: int, more: int) -> bool:
        """Record what a holder has, and add `more` if that leaves most of the budget for jobs."""
        self.record(holder, held)
        is_alone = all(other is holder or self.is_small(size) for other, size in self._held.items())
        if self.is_small(more) or self._make_room(more + 3 * self.limit // 4) or is_alone:
            self.record(holder, held + more)
            return True
        return False

    def free(self, job: Hashable) -> None:
        self._reserved.pop(job, None)

    def record(self, holder: Holder, size: int) -> None:
        self._held.pop(holder, None)
        self._make_room(size)
        self._held[holder] = size

    def _make_room(self, size: int) -> bool:
        excess = self.total + size - self.limit
        for holder, held in list(self._held.items()) if excess > 0 else ():
            if excess > 0 and holder.release():
                excess -= held
                del self._held[holder]
        return excess <= 0
