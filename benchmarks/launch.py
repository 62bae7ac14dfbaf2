"""From starting the server to the first boundary in Chromium, against the baseline app."""

import os
import statistics
import tempfile
import time
from collections.abc import Sequence
from typing import Any

from playwright.sync_api import Browser

from benchmarks.latency import BASELINE_POINTS, HERE, OUR_POINTS
from scripts.browser import PROJECTOR, SVMVIZ, chromium, serve, streamlit_run

REPEATS = 3


def seconds(browser: Browser, command: Sequence[str], count: str, **options: Any) -> float:
    page = browser.new_page(viewport=PROJECTOR)
    start = time.perf_counter()
    with serve(command, **options) as address:
        page.goto(address)
        page.wait_for_function(f"{count} > 0", timeout=180_000, polling=50)
        taken = time.perf_counter() - start
    page.close()
    return taken


def main() -> None:
    laps = []
    with chromium() as browser:
        for _ in range(REPEATS):
            with tempfile.TemporaryDirectory() as empty:
                fresh = os.environ | {"NUMBA_CACHE_DIR": empty}
                first, later = (seconds(browser, SVMVIZ, OUR_POINTS, env=fresh) for _ in range(2))
                baseline = seconds(
                    browser, streamlit_run(HERE / "baseline_app.py"), BASELINE_POINTS, cwd=empty
                )
            laps.append((first, later, baseline))
    first, later, baseline = map(statistics.median, zip(*laps, strict=True))
    print(f"launch: {later:.1f} s, baseline {baseline:.1f} s, {later / baseline:.2f}× as long")
    print(f"first launch ever: {first:.1f} s, {first / baseline:.2f}× as long")


if __name__ == "__main__":
    main()
