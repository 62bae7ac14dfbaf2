"""Links, Scene files and exports."""

import base64
import csv
import io
import json
import random
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from svmviz.data.dataset import RefusedError
from svmviz.data.presets import PRESETS
from svmviz.lessons.course import STEPS
from svmviz.scene import saving
from svmviz.scene.saving import from_file, from_link, to_file, to_link
from svmviz.scene.scene import Scene
from svmviz.views.exporting import points_csv
from tests.app.helpers import fit_of, preset, resized

GOLDEN = Path(__file__).parents[1] / "fixtures" / "golden"


def holds(whole, part):
    """Later versions may add fields, but must keep all that an old Scene had."""
    if isinstance(part, dict):
        return all(holds(whole[name], value) for name, value in part.items())
    return whole == part


def plain(scene):
    return json.loads(msgspec.json.encode(scene))


@pytest.mark.parametrize("path", sorted(GOLDEN.glob("*.json")), ids=lambda path: path.stem)
def test_released_links_and_files_open_whole(path):
    expected = json.loads(path.read_text("utf-8"))["scene"]
    assert holds(plain(from_file(path.read_text("utf-8"))), expected)
    assert holds(plain(from_link(path.with_suffix(".link").read_text().strip())), expected)


def test_released_presets_keep_their_points():
    released = dict(line.split() for line in (GOLDEN / "presets.txt").read_text().splitlines())
    released |= {"dozen": "a0bd880a"}
    points = {name: repr(preset(name).points).encode() for name in PRESETS}
    assert {name: f"{zlib.crc32(text):08x}" for name, text in points.items()} == released


def test_released_links_to_lesson_steps_still_name_one():
    assert set((GOLDEN / "steps.txt").read_text().split()) <= set(STEPS)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_travels_by_name(name):
    scene = resized(preset(name), 5000)
    assert from_link(to_link(scene)) == scene
    assert len(to_link(scene)) < 450


@pytest.mark.parametrize(
    ("origin", "decimals", "steps"), [(0, 3, 7670), (98_765, 2, 25_600), (-1, 9, 12_000)]
)
def test_five_hundred_drawn_points_fit_exactly(origin, decimals, steps):
    chance = random.Random(0)

    def coordinate():
        return round(origin + chance.randrange(steps) / 10**decimals, decimals)

    drawn = tuple((coordinate(), coordinate(), chance.randrange(2)) for _ in range(500))
    scene = replace(preset("moons"), points=(*drawn, (1 / 3, 1e-25, 0), (1e30, -2.5e-300, 1)))
    assert from_link(to_link(scene)) == scene
    assert len(to_link(scene)) < 3850


def test_edits_and_a_pin_cost_little_and_come_back_in_order():
    start = resized(preset("spirals"), 2000)
    points = [*start.points[:70], (0.5, 0.5, 1), *start.points[75:], start.points[0], (0.1, 0.2, 0)]
    edited = replace(start, points=tuple(points), classes=("<b>é", "=1+1"), is_projected=True)
    scene = replace(edited, points=edited.points[1:], pinned=edited, camera=(1.0,) * 6)
    assert from_link(to_link(scene)) == from_file(to_file(scene).decode()) == scene
    assert len(to_link(scene)) < 500


def test_too_many_points_make_no_link_but_a_file():
    chance = random.Random(0)
    scene = Scene(tuple((chance.random(), chance.random(), 0) for _ in range(600)))
    assert to_link(scene) is None
    assert from_file(to_file(scene).decode()) == scene


def test_every_cut_and_every_character_that_alters_the_scene_is_noticed():
    link = to_link(replace(preset("moons"), points=((0.5, 0.25, 1),)))
    for k in range(len(link)):
        for damaged in (link[:k], link + link[k]):
            with pytest.raises(RefusedError, match="link"):
                from_link(damaged)
        # The bits that pad a deflate stream to a whole byte mean nothing.
        with suppress(RefusedError):
            assert from_link(link[:k] + "AB"[link[k] == "A"] + link[k + 1 :]) == from_link(link)


def forged(payload):
    packer = zlib.compressobj(9, zdict=saving._DICTIONARY_1)
    return "1." + base64.urlsafe_b64encode(
        packer.compress(payload) + packer.flush()
    ).decode().rstrip("=")


def unpacked(link):
    packed = base64.urlsafe_b64decode(link.partition(".")[2] + "==")
    return zlib.decompressobj(zdict=saving._DICTIONARY_1).decompress(packed)


def payload(scene=None, runs=(), axes=((0, 0, []), (0, 0, [])), labels=""):
    points = {"runs": runs, "axes": axes, "labels": labels}
    return json.dumps({"scene": scene or {}, "points": points, "pinned": None}).encode()


@pytest.mark.parametrize(
    "content",
    [
        payload({"settings": {"C": 1e99}}),
        payload({"settings": {"degree": 10**6}}),
        payload({"source": {"preset": "moons", "size": 10**9}}),
        payload({"source": {"preset": "iris", "columns": [0, 99]}}),
        payload({"source": {"preset": "moons"}}, runs=[[0, 100]] * 300),
        payload({"view": {"centre": [1e30, 0], "reach": [1e-30, 1]}}),
        payload(runs=[[-1, 1]], axes=[[300, 0, [1]]] * 2, labels="0"),
        payload(runs=[[-1, 1]], axes=[[0, 0, [1]]] * 2, labels="7"),
        payload(runs=[[-1, 5]]),
        b" " * 4_000_000 + payload(),
        b'{"scene":' + b'{"pinned":' * 50_000,
    ],
    ids=range(11),
)
def test_a_well_formed_link_is_still_held_to_the_limits(content):
    assert from_link(forged(payload())) == Scene()
    with pytest.raises(RefusedError):
        from_link(forged(content))


def test_a_newer_version_is_named():
    with pytest.raises(RefusedError, match="newer"):
        from_link("2.AAAA")
    with pytest.raises(RefusedError, match="version 2"):
        from_file('{"format": "svmviz scene", "version": 2, "scene": {}}')


def rows_of(scene):
    return list(csv.reader(io.StringIO(points_csv(scene, fit_of(scene)).removeprefix("\ufeff"))))


def test_the_csv_has_each_points_figures():
    header, *rows = rows_of(preset("three_points"))
    assert header == ["x1", "x2", "class", "alpha", "xi", "f"]
    assert [float(row[3]) for row in rows] == pytest.approx([0, 0.4, 0.4])
    assert [float(row[5]) for row in rows] == pytest.approx([1.4, 1, -1])
    assert len(rows_of(preset("iris"))[0]) == 3 + 3 * 3


def test_names_stay_text_in_a_spreadsheet():
    scene = replace(preset("three_points"), axes=("=cmd()", "a;@b"), classes=("-1", "+SUM(A1)"))
    header, first, _, third = rows_of(scene)
    assert [*header[:2], first[2], third[2]] == ["'=cmd()", "a;'@b", "'+SUM(A1)", "-1"]
