"""Presets, commands, and the checks on a Scene."""

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine

from svmviz.data.dataset import MAX_POINTS, RefusedError
from svmviz.data.presets import PRESETS
from svmviz.scene.commands import (
    Columns,
    Gamma,
    Load,
    Resample,
    Standardise,
)
from svmviz.scene.fitting import kernel_of
from svmviz.scene.scene import Scene
from svmviz.scene.settings import Settings
from svmviz.solver.kernels import Kernel
from tests.app.helpers import fit_of, preset, view_of, window_of


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_opens_in_view_on_a_good_certified_fit(name):
    scene = preset(name)
    fractions = window_of(scene).fractions(scene.coordinates)
    assert ((fractions > 0) & (fractions < 1)).all()
    fit = fit_of(scene)
    assert fit.model.status == "optimal"
    assert fit.is_wrong.mean() < 0.15
    assert view_of(scene).status.tone == "plain"


def test_the_polynomial_starts_as_the_textbook_one():
    assert kernel_of(Settings(kernel="poly")) == Kernel.named("poly", 1, 1, 2)


def test_loading_keeps_the_users_model_but_not_a_worked_examples_hard_margin():
    assert Load("circles").apply(preset("moons", kernel="poly", C=7)).settings.C == 7
    assert not Load("overlap").apply(preset("three_points")).settings.is_hard


def test_resampling_keeps_the_users_own_points_and_the_first_of_the_presets():
    scene = preset("moons")
    scene = replace(scene, points=(*scene.points, (0.5, 0.25, 1)))
    larger = Resample(replace(scene.source, size=300)).apply(scene)
    assert len(larger.points) == 301
    assert larger.points[:100] == scene.points[:100]
    assert larger.points[-1] == (0.5, 0.25, 1)
    with pytest.raises(RefusedError, match="20,000"):
        Resample(replace(scene.source, size=MAX_POINTS)).apply(scene)


def test_real_data_keeps_its_units_while_the_model_sees_it_standardised():
    scene = Columns((12, 0)).apply(preset("wine"))
    assert scene.axes == ("proline", "alcohol")
    assert_allclose(scene.coordinates, load_wine().data[:, [12, 0]])
    assert_allclose([scene.X.mean(axis=0), scene.X.std(axis=0)], [[0, 0], [1, 1]], atol=1e-12)
    assert_allclose(Standardise(False).apply(scene).X, scene.coordinates)


def test_editing_points_changes_neither_gamma_nor_the_scaling_until_asked():
    scene = preset("iris")
    edited = replace(scene, points=(*scene.points, (90.0, 90.0, 0)))
    assert np.array_equal(edited.X[:150], scene.X)
    assert fit_of(edited).recipe.kernel == fit_of(scene).recipe.kernel
    assert Gamma().apply(edited).settings.rbf_gamma < scene.settings.rbf_gamma


@pytest.mark.parametrize(
    "fields",
    [
        {"points": [[float("nan"), 0, 0]]},
        {"points": [[0, 0, 2]]},
        {"points": [[0, 0, 0]] * (MAX_POINTS + 1)},
        {"settings": {"C": 0}},
        {"settings": {"kernel": "cubic"}},
        {"source": {"preset": "unheard of"}},
        {"view": {"reach": [0, 1]}},
        {"pinned": {"pinned": {}}},
        {"surprise": 1},
    ],
)
def test_a_scene_out_of_range_is_refused(fields):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(fields, Scene)
