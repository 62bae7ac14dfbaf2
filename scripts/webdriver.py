"""Debian's Firefox and WebKit on a virtual screen, driven by the commands of W3C WebDriver.

Playwright drives only its own builds of these two. Debian has no geckodriver, so Firefox gets the
same commands through Marionette, which is built into it.
"""

import base64
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from scripts.browser import PROJECTOR, free_port, wait_until_listening

Pixel = tuple[float, float]
Send = Callable[[str, dict[str, Any]], Any]

# The programs that each browser needs, and the Debian package of each.
_SCREEN = {"xvfb-run": "xvfb", "xauth": "xauth"}
PROGRAMS = {
    "firefox": {"firefox-esr": "firefox-esr", **_SCREEN},
    "webkit": {"WebKitWebDriver": "webkit2gtk-driver", **_SCREEN},
}
_XVFB = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24")
_TIMEOUT_SECONDS = 180
# Marionette's name for each command, and its method and path under a session.
_ROUTES = {
    "Navigate": ("POST", "url"),
    "Back": ("POST", "back"),
    "Forward": ("POST", "forward"),
    "Refresh": ("POST", "refresh"),
    "ExecuteScript": ("POST", "execute/sync"),
    "PerformActions": ("POST", "actions"),
    "SetWindowRect": ("POST", "window/rect"),
    "TakeScreenshot": ("GET", "screenshot"),
}
_IS_SETTLED = """new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(
  Boolean(document.querySelector(".svmviz[data-settled=true]:not(:has([aria-busy=true]))"))))))"""


def missing_packages(browser: str) -> list[str]:
    return [package for program, package in PROGRAMS[browser].items() if not shutil.which(program)]


class Tab:
    """One tab. Each action returns once the picture has caught up with it."""

    def __init__(self, send: Send) -> None:
        self._send = send
        bars = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        size = {"width": PROJECTOR["width"] + bars[0], "height": PROJECTOR["height"] + bars[1]}
        send("SetWindowRect", size)

    def evaluate(self, expression: str, *arguments: object) -> Any:
        return self._send("ExecuteScript", {"script": f"return {expression}", "args": arguments})

    def wait_for(self, expression: str) -> None:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not self.evaluate(expression):
            if time.monotonic() > deadline:
                raise TimeoutError(expression)
            time.sleep(0.02)

    def do(self, command: str, **parameters: object) -> None:
        self._send(command, parameters)
        self.wait_for(_IS_SETTLED)

    def spot(self, selector: str, across: float = 0.5, down: float = 0.5) -> Pixel:
        """The pixel at these fractions of an element."""
        box = self.evaluate(
            "document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector
        )
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def press(self, *path: Pixel) -> None:
        """Click on one pixel, or drag through several."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in path)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self.do("PerformActions", actions=[mouse])

    def screenshot(self) -> bytes:
        return base64.b64decode(self._send("TakeScreenshot", {"full": False}))


@contextmanager
def firefox() -> Iterator[Tab]:
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(f'user_pref("marionette.port", {port});\n')
        command = (*_XVFB, "firefox-esr", "--marionette", "--no-remote", "--profile", profile)
        with (
            _running(command, port, profile),
            socket.create_connection(("127.0.0.1", port), _TIMEOUT_SECONDS) as connection,
            connection.makefile("rb") as stream,
        ):

            def receive() -> Any:
                length = int(b"".join(iter(lambda: stream.read(1) or b":", b":")))
                return json.loads(stream.read(length))

            def send(command: str, parameters: dict[str, Any]) -> Any:
                message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
                connection.sendall(f"{len(message)}:{message}".encode())
                _, _, error, result = receive()
                if error:
                    raise RuntimeError(error)
                return result.get("value")

            receive()  # Its greeting.
            send("NewSession", {})
            yield Tab(send)


@contextmanager
def webkit() -> Iterator[Tab]:
    port = free_port()

    def request(method: str, path: str, parameters: dict[str, Any]) -> Any:
        with closing(http.client.HTTPConnection("127.0.0.1", port, _TIMEOUT_SECONDS)) as driver:
            driver.request(method, path, json.dumps(parameters) if method == "POST" else None)
            response = driver.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(value)
        return value

    def send(command: str, parameters: dict[str, Any]) -> Any:
        method, path = _ROUTES[command]
        return request(method, f"/session/{session}/{path}", parameters)

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        _running((*_XVFB, "WebKitWebDriver", f"--port={port}"), port, home),
    ):
        session = request("POST", "/session", {"capabilities": {}})["sessionId"]
        yield Tab(send)


@contextmanager
def _running(command: tuple[str, ...], port: int, home: str) -> Iterator[None]:
    """Run a command until it listens, and afterwards end it with all that it started."""
    environment = os.environ | {"HOME": home, "TMPDIR": home}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, env=environment, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        try:
            wait_until_listening(process, port)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
