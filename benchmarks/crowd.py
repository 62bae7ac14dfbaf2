"""A class at work: simulated visitors, an edit a second each."""

import argparse
import asyncio
import itertools
import random
import statistics
import time

import psutil

from benchmarks.student import Student
from scripts.browser import serve

VISITORS, HEAVY_POINTS = 30, 20_000


async def edit_each_second(student: Student, seed: int, seconds: int) -> list[tuple[float, bool]]:
    chance, start = random.Random(seed), time.monotonic()
    results = []
    for second in range(seconds):
        await asyncio.sleep(start + second + chance.random() - time.monotonic())
        results.append(await student.add_point(chance))
        # Starting afresh keeps the Scene near 100 points, like the lone visitor's.
        if second % 30 == 29:
            await student.command(do="load", preset="moons")
    return results


async def fit_without_pause(address: str) -> None:
    student = await Student.arrive(address, size=HEAVY_POINTS)
    try:
        for C in itertools.cycle([1, 10, 100, 1000]):
            student.scene["settings"]["C"] = C
            await student.show("playground", changes={"settings": student.scene["settings"]})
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
    heavy_too = f" and one fitting {HEAVY_POINTS:,} points" if has_heavy_visitor else ""
    print(
        f"{VISITORS} visitors{heavy_too}: "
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
