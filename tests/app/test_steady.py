"""Extreme settings on awkward points, and damaged links and files."""

import itertools
import json
import random
import time
import tracemalloc

import numpy as np
import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from svmviz.data.dataset import RefusedError
from svmviz.lessons.course import STEPS
from svmviz.scene.commands import Frame
from svmviz.scene.saving import from_file, from_link, to_file, to_link
from svmviz.scene.scene import HANDLES
from svmviz.views.catalogue import catalogue
from svmviz.views.pages import PAGES
from tests.app.helpers import drawn, window_of
from tests.app.lesson_helpers import revealed, start
from tests.files.test_saving import forged, unpacked
from tests.runtime.caller import Caller, show

CONTROLS = catalogue().controls
CLOUD = np.random.default_rng(0).normal(size=(14, 2))
POINTS = {
    "plain": CLOUD,
    "coincident": 0 * CLOUD + 1,
    "collinear": CLOUD[:, :1] * (1, 2),
    "huge": CLOUD * 1e29,
    "tiny": CLOUD * 1e-29,
    "far": CLOUD + 1e9,
}


COSTS = [
    {"C": 1e-6, "nu": 1},
    {"C": 1e9, "nu": 1e-4},
    {"C": 1e9, "loss": "squared_hinge", "epsilon": 0},
    {"is_hard": True},
]


def options(name):
    return [value for value, _ in CONTROLS[name].options]


def ends(model, kernel):
    """Each control that shows, at each end of its range."""
    now = {"model": model, "kernel": kernel, "is_hard": False}
    for name in (
        "C",
        "nu",
        "epsilon",
        "degree",
        f"{kernel}_gamma",
        f"{kernel}_coef0",
        "is_hard",
        "loss",
        "dimensions",
    ):
        control = CONTROLS.get(name)
        if control and any(
            all(now[key] in values for key, values in need.items()) for need in control.when or [{}]
        ):
            limits = control.range and [
                int(end) if control.is_whole else end for end in control.range
            ]
            for value in limits or (options(name) if control.options else [True]):
                yield now | {name: value}
                # A kernel's extremes are worst beside those of the cost.
                if name.startswith(kernel) or name == "degree":
                    yield from (now | {name: value} | cost for cost in COSTS)


def answer(page, scene, **wishes):
    request = show(page, window=to_builtins(window_of(scene)), **wishes)
    reply = Caller().settle(request, base=None, changes=to_builtins(scene))
    assert "view" in reply, reply
    return reply["view"]


def assert_certified_or_explained(plot):
    is_certified = plot["picture"] and not plot["is_unfinished"]
    assert is_certified or plot["status"]["tone"] == "warning", plot["status"]
    assert "nan" not in json.dumps([plot["readouts"], plot["formulas"], plot["status"]]).lower()


@pytest.mark.parametrize("points", POINTS)
@pytest.mark.parametrize("kernel", options("kernel"))
@pytest.mark.parametrize("model", options("model"))
def test_every_control_at_its_ends_gives_a_certified_fit_or_the_cause(model, kernel, points):
    for settings in ends(model, kernel):
        scene = Frame().apply(drawn(POINTS[points], np.arange(14) % 2, **settings))
        assert_certified_or_explained(answer("playground", scene)["plot"])


@pytest.mark.parametrize("points", POINTS)
@pytest.mark.parametrize("page", [page for page in PAGES if page != "lessons"])
def test_every_page_and_overlay_answers_on_awkward_points(page, points):
    chance = random.Random(page + points)
    for model, n_classes in itertools.product(options("model"), (2, 3)):
        settings = chance.choice(list(ends(model, chance.choice(options("kernel")))))
        settings |= {
            "multiclass": chance.choice(options("multiclass")),
            "lift": chance.choice(["auto", "true", "matrix", "bowl"]),
        }
        settings |= {name: chance.random() < 0.5 for name in ("shows_scores", "shows_strategies")}
        scene = Frame().apply(drawn(POINTS[points], np.arange(14) % n_classes, **settings))
        scene = replace(scene, overlays=dict.fromkeys(HANDLES, ()))
        wishes = {"playground": {"wants_working": True}, "compare": {"wants_code": True}}
        view = answer(page, scene, **wishes.get(page, {}))
        assert_certified_or_explained(view["plot"])


ODDITIES = [
    None,
    -1,
    0,
    1e308,
    -1e-320,
    2**70,
    20_001,
    "",
    "x" * 2000,
    "__class__",
    [],
    [[]],
    [0] * 30_000,
    {},
    True,
]


def damaged(value, chance):
    """The same JSON with one part replaced, dropped or repeated."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(ODDITIES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed = value.copy()
    if chance.random() < 0.05:
        del changed[key]
    else:
        changed[key] = damaged(value[key], chance)
    return changed


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_link_or_file_is_refused_or_opens_as_a_scene_that_draws(seed):
    chance, outcomes = random.Random(seed), set()
    scenes = [revealed(start(slug)) for slug in chance.sample(list(STEPS), 6)]
    for scene in scenes * 25:
        link = forged(json.dumps(damaged(json.loads(unpacked(to_link(scene))), chance)).encode())
        file = json.dumps(damaged(json.loads(to_file(scene)), chance))
        for read, text in ((from_link, link), (from_file, file)):
            tracemalloc.start()
            began = time.thread_time()
            try:
                opened = read(text)
            except RefusedError:
                opened = None
            finally:
                peak = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
            assert peak < 30e6
            assert time.thread_time() - began < 5
            outcomes.add(opened is None)
            if opened:
                assert answer("lessons", opened)["plot"]["status"]["sentence"]
    assert outcomes == {True, False}
