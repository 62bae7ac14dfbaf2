"""Timing two things side by side."""

import statistics
import time
from collections.abc import Callable


def side_by_side(*jobs: Callable[[], object]) -> list[float]:
    """Each job's median seconds. They take turns, so that a busy moment slows them all."""
    laps: list[list[float]] = [[] for _ in jobs]
    while len(laps[0]) < 3 or (sum(laps[0]) < 0.1 and len(laps[0]) < 25):
        for job, own in zip(jobs, laps, strict=True):
            if own is laps[0] or sum(own) < 1:
                start = time.perf_counter()
                job()
                own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in laps]


def report(what: str, seconds: list[float], note: str = "") -> None:
    ours, theirs = seconds
    times = f"{1e3 * ours:10.2f} ms {1e3 * theirs:10.2f} ms"
    print(f"{what:44}{times}{theirs / ours:8.1f}×  {note}".rstrip(), flush=True)
