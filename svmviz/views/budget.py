"""One memory budget for all of a server's visitors.

Each visitor's caches can be rebuilt from the Scene in their browser, so under pressure those
who have been idle longest lose theirs. Work that would still not fit waits its turn.
"""

import os
import threading
from typing import Protocol
from weakref import WeakKeyDictionary

# Reading a file as text cells takes up to this many times its size.
FILE_SWELLING = 20


class Holder(Protocol):
    def release(self) -> bool:
        """Drop what is held, unless it is in use at this moment."""


class Budget:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        # In order of last use. A visitor who has left drops out.
        self._held: WeakKeyDictionary[Holder, int] = WeakKeyDictionary()
        self._changed = threading.Condition()

    @property
    def total(self) -> int:
        with self._changed:
            return sum(self._held.values())

    def claim(self, holder: Holder, size: int, seconds: float) -> bool:
        """Make `size` this holder's share. False if there is no room within the time."""
        with self._changed:
            if not self._changed.wait_for(lambda: self._make_room(holder, size), seconds):
                return False
            self.record(holder, size)
            return True

    def record(self, holder: Holder, size: int) -> None:
        with self._changed:
            self._held.pop(holder, None)
            self._held[holder] = size
            self._changed.notify_all()

    def _make_room(self, holder: Holder, size: int) -> bool:
        others = {other: held for other, held in self._held.items() if other is not holder and held}
        for other in list(others):
            if sum(others.values()) + size > self.limit and other.release():
                del others[other], self._held[other]
        # Small requests always go ahead, so that nobody's heavy work can hold them up.
        return not others or size < self.limit // 100 or sum(others.values()) + size <= self.limit


SERVER = Budget(int(os.environ.get("SVMVIZ_MEMORY_MB", 400)) * 2**20)
