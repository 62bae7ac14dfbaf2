"""The browser's parts on their own, from their source, with no server."""

import msgspec
import pytest

from scripts.frontend import FRONTEND
from svmviz.scene.scene import Scene

TWO_PLOTS = """async (scene) => {
  const { Plot } = await import("/plot/plot.js");
  const { themeOf } = await import("/theme.js");
  window.scenes = [scene, scene];
  document.querySelectorAll("section").forEach((element, k) => {
    const data = () => ({
      scene: scenes[k], family: "classes", theme: themeOf(k > 0), tool: "point", label: k,
    });
    const plot = new Plot(element, data, ({ type, points }) => {
      if (type === "add") scenes[k] = { ...scenes[k], points: [...scenes[k].points, ...points] };
      plot.update();
    });
  });
}"""

ONE_THROWS = """async () => {
  const { group, h, live } = await import("/dom.js");
  let frame = 0;
  const fails = () => frame < 3 ? null.text : "mended";
  const whole = group(
    document.body, live(h("p"), fails), group(h("div"), live(h("p"), () => `frame ${frame}`)),
  );
  return [1, 2, 3].map((now) => {
    frame = now;
    whole.update();
    return [...document.querySelectorAll("p")].map((p) => p.className || p.textContent);
  });
}"""


@pytest.fixture
def blank(browser):
    def serve(route):
        name = route.request.url.split("/", 3)[3]
        box = "<section style='position: relative; width: 400px; height: 300px'></section>"
        style = "<style>canvas { position: absolute; width: 100%; height: 100% }</style>"
        if name:
            route.fulfill(path=FRONTEND / name)
        else:
            route.fulfill(body=style + 2 * box, content_type="text/html")

    page = browser.new_page()
    page.route("**/*", serve)
    page.goto("http://parts.test/")
    yield page
    page.close()


def test_two_plots_mount_in_any_elements_and_keep_apart(blank):
    blank.evaluate(TWO_PLOTS, msgspec.to_builtins(Scene()))
    plots = blank.locator("section[data-points]")
    plots.nth(1).click(position={"x": 200, "y": 150})
    plots.nth(0).focus()
    for key in ("Enter", *["ArrowUp"] * 5, "Enter"):
        blank.keyboard.press(key)
    points = blank.evaluate("scenes.map((scene) => scene.points)")
    assert points == [[[0, 0, 0], [0, 1.2, 0]], [[0, 0, 1]]]


def test_a_part_that_throws_is_marked_and_reported_once_and_stops_no_other(blank):
    errors = []
    blank.on("pageerror", errors.append)
    frames = blank.evaluate(ONE_THROWS)
    assert frames == [["failed", "frame 1"], ["failed", "frame 2"], ["mended", "frame 3"]]
    blank.evaluate("null")
    assert len(errors) == 1
