"""Starting the app and Chromium, and using the app as a person would."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

from svmviz.scene.commands import Load
from svmviz.scene.saving import to_link
from svmviz.scene.scene import Scene

ROOT = Path(__file__).parents[1]
SVMVIZ = (sys.executable, "-m", "svmviz.launcher", "--no-browser", "--port")
PROJECTOR: ViewportSize = {"width": 1280, "height": 720}
PHONE: ViewportSize = {"width": 390, "height": 844}
_CHROMIUM_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)


def chromium_on_path() -> str | None:
    return next(filter(None, map(shutil.which, _CHROMIUM_NAMES)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_on_path())
        yield browser
        browser.close()


def streamlit_run(script: Path, *flags: str) -> tuple[str, ...]:
    quiet = ("--server.headless=true", "--browser.gatherUsageStats=false")
    start = (sys.executable, "-m", "streamlit", "run", str(script), "--server.address=127.0.0.1")
    return (*start, *quiet, *flags, "--server.port")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serve(command: Sequence[str] = SVMVIZ, port: int = 0, **options: Any) -> Iterator[str]:
    """Run `command`, with a port as its last argument, and give its address."""
    port = port or free_port()
    defaults: dict[str, Any] = {"cwd": ROOT, "stdout": subprocess.DEVNULL}
    with subprocess.Popen([*command, str(port)], **(defaults | options)) as server:
        try:
            wait_until_listening(server, port)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.kill()


def wait_until_listening(server: subprocess.Popen[Any], port: int) -> None:
    deadline = time.monotonic() + 60
    while not _is_listening(port):
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"The server did not start: {server.args!r}")
        time.sleep(0.02)


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Visitor:
    """One tab. Each action returns once the picture has caught up with it.

    An address with no query opens on 100 Moons with the RBF kernel, unless `is_first_visit`.
    """

    def __init__(
        self, browser: Browser, address: str, is_first_visit: bool = False, **options: Any
    ) -> None:
        if not is_first_visit and "?" not in address:
            address += f"?s={to_link(Load('moons').apply(Scene()))}"
        defaults: dict[str, Any] = {"viewport": PROJECTOR}
        self.page: Page = browser.new_context(**(defaults | options)).new_page()
        self.errors: list[str] = []
        self.requests: list[str] = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error.stack or error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(address)
        self.plot = self.page.get_by_test_id("plot")
        # The first launch ever compiles the solver.
        self.settle(180_000)

    def settle(self, timeout: float = 30_000) -> None:
        self.page.evaluate("new Promise((r) => requestAnimationFrame(() => setTimeout(r)))")
        self.page.locator(".svmviz:is([data-settled=true], .offline)").wait_for(timeout=timeout)
        self.page.locator(".svmviz [aria-busy=true]").wait_for(state="detached", timeout=timeout)

    def count(self, name: str) -> int | None:
        value = self.plot.get_attribute(f"data-{name}")
        return None if value is None else int(value)

    def text(self, test_id: str) -> str:
        return " ".join(self.page.get_by_test_id(test_id).inner_text().split())

    @property
    def window(self) -> list[float]:
        return [float(edge) for edge in (self.plot.get_attribute("data-window") or "").split()]

    def spot(self, across: float, down: float) -> tuple[float, float]:
        """The pixel at these fractions of the plot."""
        box = self.plot.locator("canvas").bounding_box()
        assert box
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        left, right, bottom, top = self.window
        return self.spot((x - left) / (right - left), (top - y) / (top - bottom))

    def click(self, pixel: tuple[float, float]) -> None:
        self.page.mouse.click(*pixel)
        self.settle()

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        self.page.mouse.up()
        self.settle()

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name: str) -> None:
        self.button(name).click()
        self.settle()

    def keys(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def choose(self, label: str, option: str) -> None:
        self.page.get_by_label(label, exact=True).select_option(label=option)
        self.settle()

    def tick(self, label: str) -> None:
        self.page.get_by_role("checkbox", name=label, exact=True).click()
        self.settle()

    def type(self, label: str, text: str) -> None:
        box = self.page.get_by_role("textbox", name=label, exact=True)
        box.fill(text)
        box.press("Enter")
        self.settle()

    def set(self, setting: str, value: float) -> None:
        self.type(f"{setting}, exact value", str(value))

    def unfold(self, summary: str) -> None:
        self.page.get_by_text(summary, exact=True).click()

    def go(self, title: str) -> None:
        self.page.get_by_role("link", name=title, exact=True).click()
        self.page.locator("nav [aria-current]", has_text=title).wait_for()
        self.settle()

    def step(self, title: str) -> None:
        """Open a step from the lessons' contents."""
        self.page.get_by_role("link", name=title, exact=True).click()
        self.settle()

    def open(self, address: str) -> None:
        self.page.goto(address)
        self.settle()

    def reload(self, timeout: float = 30_000) -> None:
        self.page.reload()
        self.settle(timeout)

    def back(self) -> None:
        self.page.go_back()
        self.settle()

    def forward(self) -> None:
        self.page.go_forward()
        self.settle()
