"""A seeded random walk through the app. It fails on any error, or on a wrong picture."""

import argparse
import random
from collections.abc import Callable

from playwright.sync_api import Locator

from scripts.browser import Visitor, chromium, serve

# Every page has its own of these, so the walk finds them afresh at each step.
_PRESSABLE = (
    ".svmviz :is(.sidebar, .page, .turner) :is(button:enabled, input[type=checkbox], summary, "
    "a):visible"
)
_KEYS = ["Control+z", "Control+z", "Control+y", "k", "[", "]", ",", ".", "v", "2", "1", "PageDown"]


class Wanderer:
    def __init__(self, visitor: Visitor, seed: int) -> None:
        self.visitor, self.page, self.chance = visitor, visitor.page, random.Random(seed)
        self.page.on("console", lambda line: self._hear(line.type, line.text))
        self.page.set_default_timeout(60_000)
        self.trail: list[str] = []

    def walk(self, steps: int) -> None:
        moves: list[Callable[[], object]] = [
            self._draw,
            self._press,
            self._choose,
            self._slide,
            self._key,
            self._turn_page,
            self._reload,
        ]
        for _ in range(steps):
            (move,) = self.chance.choices(moves, [6, 8, 4, 3, 3, 2, 0.5])
            self.trail.append(f"{move.__name__} {move()}")
            self.visitor.settle(120_000)
            if self.page.locator("dialog").count():
                self.visitor.keys("Escape")
            problems = (
                self.visitor.errors
                + self.page.get_by_text("Something went wrong").all_inner_texts()
            )
            problems += self.page.get_by_text("That change cannot be used").all_inner_texts()
            assert not problems, (problems, self.trail[-8:])

    def _hear(self, kind: str, text: str) -> None:
        # Streamlit finds its own root by trying the page's address first.
        if kind == "error" and "404" not in text:
            self.visitor.errors.append(text)

    def _any(self, selector: str) -> Locator | None:
        found = self.page.locator(selector)
        return found.nth(self.chance.randrange(count)) if (count := found.count()) else None

    def _draw(self) -> None:
        if self.visitor.plot.is_visible():
            start, end = (
                self.visitor.spot(self.chance.random(), self.chance.random()) for _ in "ab"
            )
            self.visitor.drag(start, self.chance.choice([start, end]))

    def _press(self) -> str | None:
        if target := self._any(_PRESSABLE):
            name = target.get_attribute("aria-label") or target.inner_text()
            target.evaluate("(element) => element.click()")
            return name
        return None

    def _choose(self) -> list[str] | None:
        if target := self._any(".svmviz select:visible"):
            return target.select_option(
                index=self.chance.randrange(target.locator("option").count())
            )
        return None

    def _slide(self) -> None:
        if target := self._any(".svmviz input[type=range]:enabled:visible"):
            target.evaluate(_SLIDE, self.chance.choice([0, 1, self.chance.random()]))

    def _key(self) -> str:
        self.page.evaluate("document.activeElement.blur()")
        self.page.keyboard.press(key := self.chance.choice(_KEYS))
        return key

    def _turn_page(self) -> str:
        self.visitor.go(title := self.chance.choice(self.page.locator("nav a").all_inner_texts()))
        return title

    def _reload(self) -> None:
        self.page.reload()

    def assert_picture_is_the_scenes(self, visit: Callable[[str], Visitor]) -> None:
        """A new tab, given only the Scene's file, must draw the very same plot."""
        self.visitor.go("Playground")
        self.visitor.press("Export")
        with self.page.expect_download() as download:
            self.visitor.button("Scene").click()
        fresh = visit("")
        fresh.press("Open")
        fresh.page.get_by_label("File", exact=True).set_input_files(download.value.path())
        fresh.page.locator("dialog").wait_for(state="detached")
        pictures = []
        for each in (self.visitor, fresh):
            each.press("Fit")
            pictures.append(
                (
                    each.text("readouts"),
                    each.plot.locator("canvas").evaluate("(c) => c.toDataURL()"),
                )
            )
        assert pictures[0] == pictures[1], self.trail[-8:]


_SLIDE = """(track, share) => {
  track.value = +track.min + share * (track.max - track.min);
  for (const type of ["input", "change"]) track.dispatchEvent(new Event(type));
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("--steps", type=int, default=300)
    options = parser.parse_args()
    with serve() as address, chromium() as browser:
        for seed in options.seeds:
            wanderer = Wanderer(Visitor(browser, address), seed)
            wanderer.walk(options.steps)
            wanderer.assert_picture_is_the_scenes(lambda path: Visitor(browser, address + path))
            print(f"seed {seed}: {options.steps} steps, no fault", flush=True)
            for context in browser.contexts:
                context.close()


if __name__ == "__main__":
    main()
