"""A class at work: simulated visitors who speak Streamlit's own protocol, an edit a second each."""

import argparse
import asyncio
import itertools
import json
import random
import statistics
import time
from typing import Any

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from scripts.browser import serve

VISITORS, HEAVY_POINTS = 30, 20_000
ASK = {"window": [-3.3, 3.3, -2.3, 2.3]}


class Student:
    """Does what `frontend/channel.js` does."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._ids = socket, itertools.count()
        self._widget = self._fragment = ""
        self._base: str | None = None
        self.scene: dict[str, Any] = {}

    @classmethod
    async def arrive(cls, address: str) -> "Student":
        stream = address.replace("http", "ws") + "_stcore/stream"
        student = cls(await connect(stream, max_size=None, compression=None, proxy=None))
        await student._run(None)
        await student.request(is_opening=True)
        await student.request(ask=ASK)
        return student

    async def leave(self) -> None:
        await self._socket.close()

    async def request(self, **fields: Any) -> dict[str, Any]:
        while True:
            reply = await self._run({"id": str(next(self._ids)), "base": self._base, **fields})
            self._base = reply.get("revision")
            self.scene = reply.get("scene", self.scene)
            if reply.get("is_lost"):
                fields = fields | {"changes": self.scene, "splice": None}
            elif "busy" in reply:
                fields = {"ask": ASK}
            else:
                return reply

    async def add_point(self, chance: random.Random) -> tuple[float, bool]:
        """The wait in seconds, and whether the fit that came back has every point."""
        point = [
            round(chance.uniform(-3, 3), 3),
            round(chance.uniform(-2, 2), 3),
            chance.randrange(2),
        ]
        size = len(self.scene["points"])
        self.scene["points"].append(point)
        start = time.perf_counter()
        reply = await self.request(
            splice={"start": size, "stop": size, "points": [point]}, ask=ASK, wants_link=True
        )
        return time.perf_counter() - start, reply["view"]["plot"]["marks"]["roles"]["shape"] == [
            size + 1
        ]

    async def _run(self, request: dict[str, Any] | None) -> dict[str, Any]:
        message = BackMsg()
        message.rerun_script.fragment_id = self._fragment
        if request:
            state = message.rerun_script.widget_states.widgets.add()
            state.id, state.json_value = self._widget, json.dumps({"request": request})
        await self._socket.send(message.SerializeToString())
        while True:
            delta = ForwardMsg.FromString(await self._socket.recv(decode=False)).delta
            if delta.new_element.HasField("bidi_component"):
                component = delta.new_element.bidi_component
                self._widget, self._fragment = component.id, delta.fragment_id
                return json.loads(component.bytes) or {}


async def edit_each_second(student: Student, seed: int, seconds: int) -> list[tuple[float, bool]]:
    chance, start = random.Random(seed), time.monotonic()
    results = []
    for second in range(seconds):
        await asyncio.sleep(start + second + chance.random() - time.monotonic())
        results.append(await student.add_point(chance))
        # Starting afresh keeps the Scene near 100 points, like the lone visitor's.
        if second % 30 == 29:
            await student.request(command={"do": "load", "preset": "moons"})
    return results


async def fit_without_pause(address: str) -> None:
    student = await Student.arrive(address)
    try:
        await student.request(
            command={"do": "resample", "source": student.scene["source"] | {"size": HEAVY_POINTS}}
        )
        for C in itertools.cycle([1, 10, 100, 1000]):
            student.scene["settings"]["C"] = C
            await student.request(changes={"settings": student.scene["settings"]}, ask=ASK)
    finally:
        await student.leave()


async def measure(address: str, seconds: int, has_heavy_visitor: bool) -> None:
    (server,) = psutil.Process().children()
    lone = await Student.arrive(address)
    await edit_each_second(lone, 0, 5)
    alone = statistics.median(wait for wait, _ in await edit_each_second(lone, 1, 20))
    await lone.leave()

    students = [await Student.arrive(address) for _ in range(VISITORS)]
    heavy = asyncio.create_task(
        fit_without_pause(address) if has_heavy_visitor else asyncio.sleep(0)
    )
    lesson = asyncio.gather(
        *(edit_each_second(s, seed, seconds) for seed, s in enumerate(students))
    )
    memory = []
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        memory.append(f"{server.memory_info().rss / 2**20:.0f}")
    waits, are_whole = zip(*itertools.chain(*await lesson), strict=True)
    if has_heavy_visitor and heavy.done():
        raise RuntimeError("The heavy visitor stopped early.") from heavy.exception()
    heavy.cancel()
    await asyncio.gather(*(student.leave() for student in students))

    slow = statistics.quantiles(waits, n=20)[-1]
    print(
        f"{VISITORS} visitors{f' and one fitting {HEAVY_POINTS:,} points' * has_heavy_visitor}: "
        f"{len(waits):,} edits, {are_whole.count(False)} lost\n"
        f"  wait: alone {1000 * alone:.1f} ms; median {1000 * statistics.median(waits):.1f} ms; "
        f"95th percentile {1000 * slow:.1f} ms, {slow / alone:.1f}× alone\n"
        f"  server memory at each fifth of the run: {', '.join(memory)} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    for has_heavy_visitor in (False, True):
        with serve() as address:
            asyncio.run(measure(address, parser.parse_args().seconds, has_heavy_visitor))


if __name__ == "__main__":
    main()
