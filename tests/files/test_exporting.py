"""The exported CSV says only what applies, and reads back as the same points and split."""

import csv
import io

import numpy as np
import pytest
from msgspec.structs import replace

from svmviz.data.presets import PRESETS
from svmviz.scene.commands import HoldOut, Load
from svmviz.scene.scene import Scene
from svmviz.views.exporting import points_csv
from tests.app.helpers import fit_of
from tests.files.samples import previewed


def example(name, share=0.3):
    return HoldOut(share).apply(Load(name).apply(Scene()))


def first_of(family):
    return next(name for name in PRESETS if Load(name).apply(Scene()).family == family)


def assert_reads_back(scene, fit):
    view = previewed(points_csv(scene, fit), example("moons", 0.1))
    back = view.scene
    n_axes = 2 if scene.family == "regression" else scene.settings.dimensions
    assert back.coordinates[:, :n_axes].tolist() == scene.coordinates[:, :n_axes].tolist()
    assert (back.split.rows, back.settings.dimensions) == (scene.split.rows, n_axes)
    assert (back.family == "classes") == (scene.family == "classes")
    if scene.family == "classes":
        assert back.labels.tolist() == scene.labels.tolist()
        assert [back.classes[k] for k in back.labels] == [scene.classes[k] for k in scene.labels]
    return view


@pytest.mark.parametrize("name", PRESETS)
def test_every_example_reads_back(name):
    scene = example(name, 0.3 if name != "three_points" else 0.5)
    assert_reads_back(scene, fit_of(scene))


@pytest.mark.parametrize(
    "classes",
    [
        *(("low", "high", "mid"), ("a", "A", "a."), ("NA", "?", ""), ("=1", "-x", "p;@q")),
        *(("1,5", "2,5", "3,5"), ("2", "1", "1.0"), ("same", "same", 'q"r')),
    ],
)
@pytest.mark.parametrize("axes", [("id", "class"), ("2019", "=y"), ("f", "part")])
def test_any_names_read_back(classes, axes):
    points = tuple((float(k), 1.125 + k, (0, 2, 1)[k % 3]) for k in range(9))
    scene = HoldOut(0.35).apply(Scene(points, classes=classes, axes=axes))
    assert assert_reads_back(scene, fit_of(scene)).scene.axes == axes


def test_with_no_fit_and_an_unused_class_it_still_reads_back():
    scene = Scene(((1.0, 2.0, 2), (3.0, 4.0, 2)), classes=("A", "B", "C"))
    assert previewed(points_csv(scene, fit_of(scene))).scene.points == scene.points


def test_a_blank_scene_exports_its_header():
    assert points_csv(Scene(), fit_of(Scene())) == "\ufeffx1,x2,class,alpha,xi,f\r\n"


def test_the_files_split_stays_until_another_share_is_chosen(read):
    scene = HoldOut(0.3, seed=7).apply(example("moons"))
    content = points_csv(scene, fit_of(scene))
    view = assert_reads_back(scene, fit_of(scene))
    assert (view.has_split, view.choice.held_out, view.scene.split.share) == (True, None, 0.3)
    assert view.scene.scaling.shift == pytest.approx(scene.coordinates[~scene.is_held].mean(axis=0))
    assert not previewed(content, held_out=0).scene.split.rows
    with pytest.warns(UserWarning, match="“alpha” \\(a figure of the fit\\)"):
        found = read(content)
    assert (found.X.shape, found.is_test.tolist()) == ((100, 2), scene.is_held.tolist())


def test_a_file_with_no_test_rows_gains_none():
    scene = example("moons", 0)
    assert_reads_back(scene, fit_of(scene))


def test_a_class_edited_in_a_spreadsheet_wins_over_its_index():
    content = "x1,class,alpha,xi,f,class index\n1,low,,,,0\n2,high,,,,0\n3,high,,,,1\n"
    scene = previewed(content).scene
    assert [scene.classes[k] for k in scene.labels] == ["low", "high", "high"]


@pytest.mark.parametrize("family", ["regression", "novelty"])
def test_without_classes_there_is_no_class_column(family):
    scene = replace(example(first_of(family), 0), axes=("", ""))
    header, *rows = csv.reader(io.StringIO(points_csv(scene, fit_of(scene))[1:]))
    assert header == ["x1", "x2", "alpha", "xi", "f"]
    _, height, alpha, _, f = np.array(rows, float).T
    if family == "regression":
        assert alpha.min() < 0 < alpha.max()
        assert (np.sign(alpha) == np.sign(height - f))[alpha != 0].all()
    else:
        assert alpha.min() == 0
