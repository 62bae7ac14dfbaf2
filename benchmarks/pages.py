"""For each page: the time to its first whole picture, and to redraw it after a click."""

import statistics

from benchmarks.latency import SIZES, with_points
from scripts.browser import Visitor, chromium, serve
from svmviz.lessons.course import STEPS
from svmviz.views.pages import PAGES

REPEATS = 5
# The lessons open on their contents, and are timed apart.
PLOTTED = [page for name, page in PAGES.items() if name != "lessons"]

# From the press until the page has all that it asked for, and Plotly has drawn it.
STOPWATCH = """(title) => {
  window.lap = new Promise((resolve) => addEventListener("pointerdown", ({ timeStamp }) => {
    const isDone = () => window.isReleased
      && document.querySelector(".svmviz[data-settled=true] [aria-current]")?.textContent === title
      && !document.querySelector(".svmviz [aria-busy=true]");
    const look = () => isDone() ? resolve(performance.now() - timeStamp) : setTimeout(look, 4);
    look();
  }, { once: true, capture: true }));
  window.isReleased = false;
  addEventListener("click", () => (window.isReleased = true), { once: true });
}"""


def first_picture(visitor: Visitor, title: str) -> float:
    visitor.go("Solver" if title == "Playground" else "Playground")
    visitor.page.evaluate(STOPWATCH, title)
    visitor.page.get_by_role("link", name=title, exact=True).click()
    return visitor.page.evaluate("window.lap")


def redraw(visitor: Visitor, title: str, across: float) -> float:
    pixel = visitor.spot(across, 0.02)
    visitor.page.evaluate(STOPWATCH, title)
    visitor.page.mouse.click(*pixel)
    return visitor.page.evaluate("window.lap")


def lesson_turns(visitor: Visitor) -> list[float]:
    visitor.press("Start")
    turns = []
    for _ in range(len(STEPS) - 1):
        visitor.page.evaluate(STOPWATCH, "Lessons")
        visitor.button("Next").click()
        turns.append(visitor.page.evaluate("window.lap"))
    return turns


def main() -> None:
    print("page        points  first picture ms  redraw ms")
    with serve() as address, chromium() as browser:
        for size in SIZES:
            # Clicks add points, which must not tip a page into sampling.
            visitor = with_points(browser, address, size - REPEATS * len(PLOTTED) * (size > 100))
            for page in PLOTTED:
                firsts, redraws = [], []
                for repeat in range(REPEATS):
                    firsts.append(first_picture(visitor, page.title))
                    redraws.append(
                        redraw(
                            visitor, page.title, 0.1 + 0.15 * repeat + 0.02 * PLOTTED.index(page)
                        )
                    )
                first, again = statistics.median(firsts), statistics.median(redraws)
                print(f"{page.title:11}{size:7}{first:18.0f}{again:11.0f}", flush=True)
            visitor.page.close()
        turns = lesson_turns(Visitor(browser, address + "lessons"))
        print(
            f"Next step of a lesson: median {statistics.median(turns):.0f} ms, longest "
            f"{max(turns):.0f} ms"
        )


if __name__ == "__main__":
    main()
