"""Press to redrawn boundary against the baseline app, and a drag against an empty fragment."""

import random
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page

from scripts.browser import PROJECTOR, Visitor, chromium, serve, streamlit_run

HERE = Path(__file__).parent
SIZES = (100, 2000)
CLICKS, WARM_UP_CLICKS = 30, 3
DRAG_SECONDS = 4

OUR_POINTS = "+document.querySelector('[data-testid=plot]')?.dataset.fitted"
OUR_FITS = "+document.querySelector('[data-testid=plot]').dataset.fits"
BASELINE_POINTS = (
    "document.querySelector('.scatterlayer .trace')?.querySelectorAll('.point').length"
)

# The clock runs in the page, from the event's own time to the end of the frame that shows the fit.
STOPWATCH = """() => {
  const before = %(count)s;
  window.lap = new Promise((resolve) => addEventListener("pointerdown", ({ timeStamp }) => {
    const watcher = new MutationObserver(() => {
      if (!(%(count)s > before)) return;
      watcher.disconnect();
      setTimeout(() => resolve(performance.now() - timeStamp));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    // A click on a point adds none.
    const points = () => document.querySelector("[data-points]")?.dataset.points;
    setTimeout(() => +points() === before && resolve(null), 1000);
    setTimeout(() => resolve(null), 10000);
  }, { once: true, capture: true }));
}"""

# A browser delivers one pointer move to each frame, and so does this hand.
CIRCLE = """([x, y]) => {
  const target = document.querySelector("[data-testid=plot]") ?? window;
  requestAnimationFrame(function move(now) {
    const at = { clientX: x + 90 * Math.cos(now / 300), clientY: y + 90 * Math.sin(now / 300) };
    target.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
    requestAnimationFrame(move);
  });
}"""


SLIDE = """() => {
  const track = document.querySelector("input[type=range][aria-label=C]");
  track.dispatchEvent(new PointerEvent("pointerdown"));
  let step = 0;
  requestAnimationFrame(function move() {
    track.value = -1 + 0.05 * Math.abs((++step % 120) - 60);
    track.dispatchEvent(new Event("input"));
    requestAnimationFrame(move);
  });
}"""


def click_milliseconds(page: Page, count: str, pixel: tuple[float, float]) -> float | None:
    page.mouse.move(*pixel)
    page.wait_for_timeout(300)
    page.evaluate(STOPWATCH % {"count": count})
    page.mouse.down()
    page.mouse.up()
    return page.evaluate("window.lap")


def per_second(page: Page, count: str) -> float:
    page.wait_for_timeout(500)
    start, before = page.evaluate(f"[performance.now(), {count}]")
    page.wait_for_timeout(1000 * DRAG_SECONDS)
    end, after = page.evaluate(f"[performance.now(), {count}]")
    return 1000 * (after - before) / (end - start)


def with_points(browser: Browser, address: str, size: int) -> Visitor:
    visitor = Visitor(browser, address)
    visitor.unfold("Size, noise and seed")
    visitor.set("Points", size)
    return visitor


def compare_clicks(browser: Browser, ours: str, baseline: str, size: int) -> None:
    visitor = with_points(browser, ours, size)
    page = browser.new_context(viewport={"width": 1280, "height": 900}).new_page()
    page.goto(f"{baseline}?points={size}")
    page.wait_for_function(f"{BASELINE_POINTS} === {size}", timeout=60_000)
    box = page.locator(".nsewdrag").bounding_box()
    assert box
    chance, laps = random.Random(size), []
    for _ in range(WARM_UP_CLICKS + CLICKS):
        across, down = chance.uniform(0.1, 0.9), chance.uniform(0.1, 0.9)
        theirs = box["x"] + across * box["width"], box["y"] + down * box["height"]
        laps.append(
            (
                click_milliseconds(visitor.page, OUR_POINTS, visitor.spot(across, down)),
                click_milliseconds(page, BASELINE_POINTS, theirs),
            )
        )
    sides = [[lap for lap in side if lap] for side in zip(*laps[WARM_UP_CLICKS:], strict=True)]
    fast, slow = map(statistics.median, sides)
    print(
        f"press to boundary, {size:5} points: {fast:5.1f} ms, baseline {slow:5.0f} ms, "
        f"{slow / fast:4.1f}× ({len(sides[0])} and {len(sides[1])} of {CLICKS} clicks arrived)"
    )
    page.close()
    visitor.page.close()


def compare_drags(browser: Browser, ours: str, empty: str) -> None:
    rates = []
    for _ in range(3):
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(empty)
        page.wait_for_function("Boolean(window.echo?.setStateValue)")
        page.evaluate(CIRCLE, [0, 0])
        ceiling = per_second(page, "echo.frames")
        page.evaluate("echo.isFreeRunning = true")
        unpaced = per_second(page, "echo.heard")
        page.close()

        visitor = Visitor(browser, ours)
        centre = visitor.spot(0.5, 0.5)
        visitor.page.mouse.move(*centre)
        visitor.page.mouse.down()
        visitor.page.evaluate(CIRCLE, centre)
        drag = per_second(visitor.page, OUR_FITS)
        visitor.page.close()

        visitor = Visitor(browser, ours)
        visitor.page.evaluate(SLIDE)
        rates.append((drag, per_second(visitor.page, OUR_FITS), ceiling, unpaced))
        visitor.page.close()
    drag, slide, ceiling, unpaced = map(statistics.median, zip(*rates, strict=True))
    print(
        f"empty fragment: {ceiling:.0f} updates a second ({unpaced:.0f} with no frames to pace it)"
    )
    for name, rate in (("drag", drag), ("slider", slide)):
        print(f"{name}, 100 points: {rate:.0f} updates a second, {rate / ceiling:.0%}")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as elsewhere,
        serve() as ours,
        # Started elsewhere, the baseline gets Streamlit's defaults and not our configuration.
        serve(streamlit_run(HERE / "baseline_app.py"), cwd=elsewhere) as baseline,
        serve(streamlit_run(HERE / "empty_fragment.py", "--server.fileWatcherType=none")) as empty,
        chromium() as browser,
    ):
        for size in SIZES:
            compare_clicks(browser, ours, baseline, size)
        compare_drags(browser, ours, empty)


if __name__ == "__main__":
    main()
