"""A class opens a heavy page together, while one visitor only clicks. Then it opens large files."""

import argparse
import asyncio
import itertools
import multiprocessing
import os
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

import psutil

from benchmarks.student import Student
from scripts.browser import serve

VISITORS, POINTS, CLICK_SECONDS, LEAST_CLICKS = 60, 500, 0.1, 40
HEAVY_PAGES = "solver", "lift", "compare", "multiclass", "tune"


def click_until_told(address: str, pipe: Connection) -> None:
    async def click() -> None:
        student, chance, waits = await Student.arrive(address), random.Random(0), []
        pipe.send("ready")
        for count in itertools.count(1):
            if pipe.poll():
                break
            waits.append((await student.add_point(chance))[0])
            if count % 30 == 0:
                await student.command(do="load", preset="moons")
            await asyncio.sleep(2 * CLICK_SECONDS * chance.random())
        pipe.send(waits)

    asyncio.run(click())


@contextmanager
def clicking(address: str) -> Iterator[list[float]]:
    """Afterwards, the list has the waits of a visitor in another process, who clicked meanwhile."""
    ours, theirs = multiprocessing.Pipe()
    clicker = multiprocessing.get_context("spawn").Process(
        target=click_until_told, args=(address, theirs), daemon=True
    )
    clicker.start()
    ours.recv()
    waits: list[float] = []
    yield waits
    ours.send("stop")
    waits += ours.recv()
    clicker.join()


class PeakMemory(threading.Thread):
    def __init__(self, process: psutil.Process) -> None:
        super().__init__(daemon=True)
        self._process, self.megabytes = process, 0.0

    def run(self) -> None:
        while self._process.is_running():
            with suppress(psutil.NoSuchProcess):
                # The compiler's process shares the server's libraries.
                others = (child.memory_full_info().uss for child in self._process.children())
                used = self._process.memory_info().rss + sum(others)
                self.megabytes = max(self.megabytes, used / 2**20)
            time.sleep(0.05)


async def timed(address: str, work: Awaitable[object]) -> tuple[float, list[float]]:
    """Its seconds, and a clicker's waits meanwhile."""
    with clicking(address) as waits:
        start = time.perf_counter()
        await work
        seconds = time.perf_counter() - start
    return seconds, waits


def slow_wait(waits: list[float], alone: float) -> str:
    slow = statistics.quantiles(waits, n=20, method="inclusive")[-1]
    return f"p95 of {len(waits):3} clicks {1000 * slow:3.0f} ms, {slow / alone:4.1f}× alone"


async def open_page(address: str, page: str, is_together: bool) -> tuple[float, list[float]]:
    preset = "ten_classes" if page == "multiclass" else "moons"
    students = [await Student.arrive(address, preset, size=POINTS, seed=k) for k in range(VISITORS)]

    async def work() -> None:
        if is_together:
            await asyncio.gather(*(student.show(page) for student in students))
        else:
            for student in students:
                await student.show(page)

    figures = await timed(address, work())
    await asyncio.gather(*(student.leave() for student in students))
    return figures


def large_files() -> tuple[bytes, bytes]:
    """LIBSVM of 20,000 × 999, and a CSV of 19 MB."""
    chance = random.Random(0)

    def sparse_row(k: int) -> str:
        columns = sorted({*chance.sample(range(1, 999), 8), 999})
        return f"{k % 2} " + " ".join(f"{column}:{chance.random():.2f}" for column in columns)

    def dense_row(k: int) -> str:
        return ",".join(f"{chance.gauss(k % 2, 1):.6f}" for _ in range(106)) + f",{'ab'[k % 2]}"

    first, second = ("\n".join(map(row, range(20_000))).encode() for row in (sparse_row, dense_row))
    return first, second


async def open_files(address: str, files: tuple[bytes, ...]) -> None:
    async def visit(content: bytes) -> None:
        student = await Student.arrive(address, "iris")
        await student.open_file(content, uses_components=True)
        for page in ("playground", "lift", "compare"):
            await student.show(page)
        await student.leave()

    await asyncio.gather(*map(visit, 3 * files))


async def measure(address: str, pages: list[str]) -> None:
    peak = PeakMemory(psutil.Process().children()[0])
    peak.start()
    first = await Student.arrive(address, "iris")
    for page in HEAVY_PAGES:
        await first.show(page)
    await first.leave()
    with clicking(address) as waits:
        await asyncio.sleep(8)
    alone = statistics.median(waits)
    print(f"A lone click waits {1000 * alone:.1f} ms. All pages take {peak.megabytes:.0f} MB")
    every_wait = []
    for page in pages:
        # Some rushes are over in a few clicks, so they are repeated until there are enough.
        in_turn, together, waits = [], [], list[float]()
        while len(waits) < LEAST_CLICKS:
            in_turn.append((await open_page(address, page, is_together=False))[0])
            seconds, more = await open_page(address, page, is_together=True)
            together.append(seconds)
            waits += more
        every_wait += waits
        apart, at_once = statistics.mean(in_turn), statistics.mean(together)
        print(
            f"{page:11} in turn {apart:4.1f} s, together {at_once:4.1f} s, {at_once / apart:.2f}×; "
            f"{slow_wait(waits, alone)}; peak {peak.megabytes:.0f} MB",
            flush=True,
        )
    print(f"All the rushes: {slow_wait(every_wait, alone)}")
    seconds, waits = await timed(address, open_files(address, large_files()))
    print(
        f"Six large files, each to Playground, Lift and Compare: {seconds:.0f} s; "
        f"{slow_wait(waits, alone)}; peak {peak.megabytes:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", default=list(HEAVY_PAGES))
    # A host that has just started has nothing compiled, and that takes memory too.
    with (
        tempfile.TemporaryDirectory() as empty,
        serve(env=os.environ | {"NUMBA_CACHE_DIR": empty}) as address,
    ):
        asyncio.run(measure(address, parser.parse_args().pages))


if __name__ == "__main__":
    main()
