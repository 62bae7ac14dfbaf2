"""A seeded random walk through the app. It fails on an error, a wrong picture or lost work."""

import argparse
import json
import random
from collections.abc import Callable

from playwright.sync_api import Locator

from scripts.browser import Visitor, chromium, serve
from scripts.relay import Relay

# Every page has its own of these, so the walk finds them afresh at each step.
_PRESSABLE = (
    ".svmviz :is(.sidebar, .page, .turner) :is(button:enabled, input[type=checkbox], summary, "
    "a):visible"
)
_KEYS = ["Control+z", "Control+z", "Control+y", "k", "[", "]", ",", ".", "v", "2", "1", "PageDown"]
# Undo leaves these as they are.
_LOOKS = "view", "camera", "orbit", "is_projected"
# The page saves its work when it is hidden, as text that only its own code can read.
_PRESENT = """() => {
  dispatchEvent(new Event("pagehide"));
  const lines = JSON.parse(sessionStorage.getItem("svmviz.work"));
  const name = history.state.svmviz.isInStep ? "lesson" : "own";
  const { changes, splice } = lines.find(([at, slot]) => at === name && slot.list === "present")[2];
  return { ...changes, points: splice.points };
}"""


class Wanderer:
    def __init__(self, visitor: Visitor, relay: Relay, seed: int) -> None:
        self.visitor, self.page, self.chance = visitor, visitor.page, random.Random(seed)
        self.page.on("console", lambda line: self._hear(line.type, line.text))
        self.page.set_default_timeout(60_000)
        self.relay, self.trail = relay, list[str]()
        self.edited: set[str] = set()
        self._links: list[str] = []
        self._is_cut = False

    def walk(self, steps: int) -> None:
        edits: dict[Callable[[], object], float] = {
            self._draw: 6,
            self._double_click: 2,
            self._press: 8,
            self._choose: 4,
            self._slide: 3,
            self._key: 3,
            self._edit_in_an_outage: 0.7,
        }
        moves: dict[Callable[[], object], float] = edits | {
            self._turn_page: 2,
            self._open_step: 1,
            self._open_link: 1,
            self._go_back_or_forward: 2,
            self.page.reload: 0.5,
        }
        for _ in range(steps):
            before = self._scene()
            (move,) = self.chance.choices(list(moves), list(moves.values()))
            self.trail.append(f"{move.__name__} {move()}")
            self.visitor.settle(120_000)
            if move in edits and self._scene() != before and self.visitor.plot.is_visible():
                self.edited.add(self._scene())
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
        # In an outage, the browser and Streamlit both log that they cannot connect.
        is_expected = "404" in text or self._is_cut
        if kind == "error" and not is_expected:
            self.visitor.errors.append(text)

    def _scene(self) -> str:
        scene = self.page.evaluate(_PRESENT)
        del scene["settings"]["multiplier"]
        return json.dumps({k: v for k, v in scene.items() if k not in _LOOKS}, sort_keys=True)

    def _any(self, selector: str) -> Locator | None:
        found = self.page.locator(selector)
        return found.nth(self.chance.randrange(count)) if (count := found.count()) else None

    def _draw(self) -> None:
        if self.visitor.plot.is_visible():
            start, end = (
                self.visitor.spot(self.chance.random(), self.chance.random()) for _ in "ab"
            )
            self.visitor.drag(start, self.chance.choice([start, end]))

    def _double_click(self) -> None:
        if self.visitor.plot.is_visible() and self.chance.random() < 0.5:
            self.page.mouse.dblclick(*self.visitor.spot(self.chance.random(), self.chance.random()))
        elif target := self._any(f"{_PRESSABLE}, .svmviz .top-bar button:visible"):
            target.dblclick(force=True)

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
        self._turn_to(title := self.chance.choice(self.page.locator("nav a").all_text_contents()))
        return title

    def _open_step(self) -> None:
        self._turn_to("Lessons")
        if target := self._any(".svmviz .contents a"):
            target.click()

    def _open_link(self) -> str:
        """One that this tab's address once held, or a step's own."""
        self._links += [self.page.url, f"{self.relay.address}lessons?step=slack"]
        self.page.goto(link := self.chance.choice([*self._links, self.relay.address]))
        return link

    def _go_back_or_forward(self) -> str | None:
        ways = [w for w in ("Back", "Forward") if self.page.evaluate(f"navigation.canGo{w}")]
        way = self.chance.choice(ways) if ways else None
        if way:
            (self.page.go_back if way == "Back" else self.page.go_forward)()
        return way

    def _edit_in_an_outage(self) -> None:
        self._is_cut = True
        self.relay.cut()
        self.page.locator(".svmviz.offline").wait_for()
        edits: list[Callable[[], object]] = [self._draw, self._press, self._slide]
        for move in self.chance.choices(edits, k=3):
            before = self._scene()
            move()
            self.visitor.keys("Escape")
            if self._scene() != before and self.visitor.plot.is_visible():
                self.edited.add(self._scene())
        self.relay.mend()
        self.page.locator(".svmviz:not(.offline)").wait_for()
        self._is_cut = False

    def _turn_to(self, title: str) -> None:
        # Projector mode hides the pages' links.
        self.page.locator("nav a", has_text=title).evaluate("(link) => link.click()")
        self.visitor.settle(120_000)

    def assert_every_edited_scene_is_reached(self) -> None:
        """After a reload, by Undo and Redo alone: in the user's own work, or in the lessons'."""
        self.visitor.reload()
        reached = set()
        for title in ("Playground", "Lessons"):
            self._turn_to(title)
            if title == "Lessons":
                self.visitor.press("Start")
            for key in ("Control+z", "Control+y"):
                # The history's clock stops when the key has nowhere left to go.
                clocks = None
                while clocks != (clocks := self.page.evaluate(_CLOCKS)):
                    reached.add(self._scene())
                    self.page.keyboard.press(key)
        lost = self.edited - reached
        assert not lost, (len(lost), len(self.edited), min(lost)[:2000])

    def assert_picture_is_the_scenes(self, visit: Callable[[str], Visitor]) -> None:
        """A new tab, given only the Scene's file, must draw the very same plot."""
        self._turn_to("Playground")
        if self.page.locator(".projected").count():
            self.visitor.press("Projector mode")
        self.visitor.press("Export")
        with self.page.expect_download() as download:
            self.visitor.button("Scene").click()
        fresh = visit("")
        fresh.press("Open")
        fresh.page.get_by_label("File", exact=True).set_input_files(download.value.path())
        fresh.page.locator("dialog").wait_for(state="detached")
        if self.page.evaluate(_SCHEME) != fresh.page.evaluate(_SCHEME):
            fresh.press("Light or dark")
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


_SCHEME = "document.querySelector('.svmviz').style.colorScheme"
_CLOCKS = """dispatchEvent(new Event("pagehide")), JSON.parse(sessionStorage["svmviz.work"])[0]"""
_SLIDE = """(track, share) => {
  track.value = +track.min + share * (track.max - track.min);
  for (const type of ["input", "change"]) track.dispatchEvent(new Event(type));
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("--steps", type=int, default=300)
    options = parser.parse_args()
    with serve() as address, Relay(address) as relay, chromium() as browser:
        for seed in options.seeds:
            wanderer = Wanderer(Visitor(browser, relay.address), relay, seed)
            wanderer.walk(options.steps)
            wanderer.assert_picture_is_the_scenes(lambda path: Visitor(browser, address + path))
            wanderer.assert_every_edited_scene_is_reached()
            print(
                f"seed {seed}: no fault, {len(wanderer.edited)} edited Scenes reached", flush=True
            )
            for context in browser.contexts:
                context.close()


if __name__ == "__main__":
    main()
