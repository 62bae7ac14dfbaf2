"""The Open dialog's preview always has a way on, and its Scene keeps the user's own things."""

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from svmviz.data import components
from svmviz.data.dataset import MAX_POINTS, RefusedError
from svmviz.data.sampling import stratified_sample
from svmviz.scene.commands import Load
from svmviz.scene.saving import to_file
from svmviz.scene.scene import Scene
from svmviz.scene.settings import Split
from svmviz.views import opening
from tests.files.samples import previewed, workbook

TABLE = "a,b,c,d,class\n1.5,1,0,7.5,p\n2.5,2,1,6.5,q\n3.5,3,0,5.5,p\n4.5,4,1,4.5,q\n"
UNLABELLED = "x,height\n" + "".join(f"{k / 2},{k / 4}\n" for k in range(30))


def test_a_sheet_with_no_numbers_leaves_the_list_of_sheets():
    view = previewed(workbook([["Read me"]], [["x", "c"], [1, "p"], [2, "q"]]), sheet="Sheet")
    assert (view.sheets, view.choice.sheet, view.scene) == (["Sheet", "Sheet1"], "Sheet", None)
    assert "No numbers" in view.problem


def test_a_header_that_does_not_fit_leaves_the_rows_to_choose_among():
    content = "one,two,three\n1.5,2,3,4,p\n2.5,3,4,5,q\n"
    view = previewed(content)
    assert "3 names" in view.problem
    assert [row.line for row in view.top_rows] == [1, 2, 3]
    assert previewed(content, header_row=0).scene
    assert previewed(content, header_row=1).scene


def test_choosing_the_class_keeps_the_chosen_columns():
    assert previewed(TABLE, features=[3, 1], label=2).choice.features == [3, 1]
    assert previewed(TABLE, features=[2, 3], label=2).choice.features == [0, 3]
    assert previewed(TABLE, features=[3], label=2).choice.features == [3]


def test_columns_that_are_gone_are_guessed_again_next_time():
    view = previewed(TABLE, features=[0, 9])
    assert (view.problem, view.choice.features) == ("There is no such column.", None)


def test_with_no_class_column_regression_or_novelty_is_offered():
    view = previewed(UNLABELLED)
    assert (view.choice.label, view.choice.features) == (-1, [0, 1])
    assert (view.families, view.scene.family) == (["regression", "novelty"], "regression")
    assert "No column looks like a class" in view.summary
    assert previewed(UNLABELLED, family="novelty").scene.family == "novelty"
    line = previewed(UNLABELLED, family="regression", features=[1])
    assert (line.families, line.scene.family) == (["novelty"], "novelty")
    assert not previewed(TABLE).families


def test_a_label_of_many_numbers_is_what_a_regression_predicts():
    scene = previewed("".join(f"{k / 2} 1:{k} 2:1\n" for k in range(30))).scene
    assert (scene.family, scene.axes) == ("regression", ("feature 1", "label"))


def test_a_file_keeps_the_title_note_and_pin_but_leaves_the_lesson():
    pinned = Load("xor").apply(Scene())
    current = Scene(title="Mine", note="See", pinned=pinned, hidden=("margin",), step="rbf")
    scene = previewed(TABLE, replace(current, is_revealed=True), features=[1, 3]).scene
    assert (scene.title, scene.note, scene.hidden) == ("Mine", "See", ("margin",))
    assert (scene.pinned, scene.step, scene.is_revealed) == (pinned, "", False)


def test_the_largest_scene_file_opens_and_a_larger_one_is_refused():
    rows = tuple(range(MAX_POINTS))
    scene = Scene(((0.5, 1.5, 0),) * MAX_POINTS, split=Split(rows=rows), note="," * 1000)
    assert previewed(to_file(replace(scene, pinned=scene))).scene.pinned.points == scene.points
    with pytest.raises(RefusedError, match="limit is 20,000 points"):
        previewed(to_file(replace(scene, points=scene.points * 4)))


def test_components_need_a_training_row():
    content = "a,b,class,part\n1,2,p,test\n3,5,q,test\n"
    assert "Every row is held out" in previewed(content, uses_components=True).problem


def test_bytes_that_are_no_text_leave_no_log_line(caplog):
    assert previewed(b"\x81\x8d\xff" + bytes(range(255, 0, -1))).problem
    assert not caplog.records


def test_only_the_choices_of_reading_change_its_key():
    key = opening.reading_key
    assert key(opening.Choice()) == key(opening.Choice(label=1, features=[0], held_out=0.2))
    others = {"sheet": "b"}, {"header_row": 0}, {"decimal_mark": ","}, {}
    assert len({key(opening.Choice(**each)) for each in others}) == 4


def test_a_preview_is_of_its_declared_types_and_its_choice_gives_it_again():
    view = previewed(TABLE)
    assert msgspec.json.decode(msgspec.json.encode(view), type=opening.Preview) == view
    assert previewed(TABLE, **msgspec.structs.asdict(view.choice)) == view
    with pytest.raises(msgspec.ValidationError, match="unknown field"):
        msgspec.convert({"colour": 1}, opening.Choice)


@pytest.mark.parametrize("standardises", [False, True])
def test_principal_components_match_scikit_learns(standardises, monkeypatch):
    monkeypatch.setattr(components, "BLOCK_CELLS", 64)
    data = np.random.default_rng(0).normal(size=(50, 4)) @ np.triu(np.ones((4, 4))) + 1e6
    data[3:, 0] = 0
    data[:3, 0] = 1, -2, 3
    content = "".join(f"{','.join(map(str, row))},{'ab'[k % 2]}\n" for k, row in enumerate(data))
    scene = previewed(content, uses_components=True, standardises=standardises).scene
    expected = PCA(2, svd_solver="full").fit_transform(scale(data) if standardises else data)
    assert_allclose(scene.coordinates, expected, rtol=1e-5)


def test_a_sample_takes_each_class_at_even_steps():
    labels = np.random.default_rng(0).choice(4, 5000, p=[0.7, 0.2, 0.099, 0.001])
    order, position = np.random.RandomState(0).permutation(5000), np.zeros(5000)
    for label in range(4):
        members = order[labels[order] == label]
        position[members] = np.arange(len(members)) / len(members)
    for size in 4, 333, 4999:
        expected = sorted(position.argsort(kind="stable")[:size])
        assert stratified_sample(labels, size).tolist() == expected
