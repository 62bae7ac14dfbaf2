"""A command keeps the user's work, or says what it left out."""

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from svmviz.data.presets import PRESETS, WORKED
from svmviz.scene.commands import AnyCommand, Columns, Frame, HoldOut, Load, Resample, preset_points
from svmviz.scene.fitting import fit_key
from svmviz.scene.origins import sample_rows
from svmviz.scene.saving import from_link, to_link
from tests.app.helpers import changed, fit_of, preset, window_of

MOVED, ADDED = (0.123, 2.345, 1), (1.234, 0.567, 0)


def edited(points):
    """Row 2 flipped, row 5 dragged, row 7 erased, and one point added."""
    points = list(points)
    points[2], points[5] = (*points[2][:2], 1 - points[2][2]), MOVED
    del points[7]
    return (*points, ADDED)


def with_edits(scene):
    return replace(scene, points=edited(scene.points))


@pytest.mark.parametrize("name", ["blobs", "mice", "dosage"])
def test_edits_follow_the_points_through_noise_size_and_seed(name):
    scene = with_edits(preset(name))
    for change in ({"noise": 0.8}, {"size": 400}, {"seed": 9}, {"noise": 0}, {"size": 12}):
        command = Resample(replace(scene.source, **change))
        before, scene = scene, command.apply(scene)
        assert scene.points == edited(preset_points(scene.source))
        assert command.remark(before, scene) == ""


def test_a_smaller_sample_says_when_it_drops_a_flipped_point():
    scene = preset("blobs")
    scene = replace(scene, points=(*scene.points[:-1], (*scene.points[-1][:2], 0)))
    command = Resample(replace(scene.source, size=50))
    assert command.remark(scene, command.apply(scene)).startswith("1 point that you flipped")


def test_a_point_dropped_on_another_is_still_the_users():
    sample = [(float(k), 0.0, 0) for k in range(6)]
    assert sample_rows([sample[4], *sample[1:]], sample) == [None, 1, 2, 3, 4, 5]


def test_other_columns_keep_flips_and_erasures_and_say_what_has_no_value():
    scene, command = with_edits(preset("iris")), Columns((0, 3))
    after = command.apply(scene)
    expected = edited(preset_points(after.source))
    assert after.points == tuple(point for point in expected if point not in (MOVED, ADDED))
    assert command.remark(scene, after).startswith("2 points that you added or moved")


def test_swapping_the_columns_keeps_every_point_and_class():
    scene, command = replace(with_edits(preset("iris")), classes=tuple("wxyz")), Columns((3, 2))
    after = command.apply(scene)
    assert after.points == tuple((y, x, label) for x, y, label in scene.points)
    assert (after.classes, command.remark(scene, after)) == (scene.classes, "")


@pytest.mark.parametrize("command", [Load("moons"), Columns((0, 1))])
def test_the_pin_is_kept_and_still_goes_into_a_link(command):
    pin = with_edits(preset("iris"))
    after = command.apply(replace(pin, pinned=pin))
    assert after.pinned == from_link(to_link(after)).pinned == pin


def test_showing_all_points_takes_in_the_handles():
    scene = Frame().apply(replace(preset("pinwheel"), overlays={"ballot": ((40.0, -30.0),)}))
    fractions = window_of(scene).fractions(np.vstack([scene.coordinates, (40, -30)]))
    assert ((fractions > 0) & (fractions < 1)).all()


@pytest.mark.parametrize("name", [name for name in PRESETS if PRESETS[name].group == WORKED])
def test_a_worked_example_has_its_own_answer_whatever_came_before(name):
    expected = fit_of(preset(name)).alpha
    for earlier in PRESETS:
        before = HoldOut(0.3).apply(preset(earlier, loss="squared_hinge", is_balanced=True))
        assert fit_of(Load(name).apply(before)).alpha == pytest.approx(expected)


@pytest.mark.parametrize("name", ["overlap", "outlier", "unbalanced"])
def test_a_note_about_the_soft_margin_comes_with_one(name):
    for before in (preset("moons", model="nu_svc"), preset("moons", is_hard=True)):
        assert fit_key(Load(name).apply(before)) == fit_key(preset(name))


def test_nu_stays_only_if_the_user_chose_it():
    assert Load("circles").apply(preset("nu_moons")).settings.model == "svc"
    assert Load("circles").apply(preset("moons", model="nu_svc")).settings.model == "nu_svc"


def test_a_parabola_gets_every_dose_right():
    assert not fit_of(changed(preset("dosage"), kernel="poly", degree=2)).is_wrong.any()


def test_a_command_with_an_unknown_field_is_refused():
    with pytest.raises(msgspec.ValidationError, match="unknown field"):
        msgspec.convert({"do": "frame", "zoom": 2}, AnyCommand)
