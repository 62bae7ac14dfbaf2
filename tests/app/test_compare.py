import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose

from svmviz.models.reference import step_cap
from tests.app.helpers import drawn, in_sight, page_view, preset, resized


def compared(scene, **ask):
    return page_view("compare", scene, **ask).comparison


SCENES = [
    preset("moons"),
    preset("moons", kernel="laplacian"),
    preset("moons", kernel="laplacian", loss="squared_hinge"),
    preset("five_points"),
    preset("three_points"),
    preset("unbalanced", is_balanced=True, kernel="poly"),
    preset("unbalanced", is_balanced=True, loss="squared_hinge"),
    preset("breast_cancer", kernel="linear", loss="squared_hinge"),
    replace(preset("wine", is_balanced=True), pair=(1, 2)),
]


@pytest.mark.parametrize("scene", SCENES)
def test_both_agree_and_the_code_gives_the_same_boundary(scene, capsys):
    view = page_view("compare", scene, wants_code=True)
    comparison = view.comparison
    assert comparison.verdict.sentence.startswith("They agree")
    figures = {name: cells for name, *cells in comparison.table}
    assert float(figures["Objective"][0]) == pytest.approx(float(figures["Objective"][1]), rel=1e-3)

    script = {}
    exec(comparison.code, script)
    assert "accuracy:" in capsys.readouterr().out
    for picture, tolerance in ((comparison.picture, 1e-3), (view.plot.picture, 2e-2)):
        boundary = in_sight(picture.boundaries[0], picture.window)[:, : scene.settings.dimensions]
        assert_allclose(script["f"](boundary), 0, atol=tolerance)


def test_names_stay_text_in_the_code():
    names = ("'}\nraise SystemExit #", '"""\\')
    script = {}
    exec(compared(replace(preset("moons"), classes=names), wants_code=True).code, script)
    assert tuple(script["class_names"].values()) == names


def test_scikit_learn_is_capped_by_size_and_the_verdict_says_so():
    comparison = compared(resized(preset("overlap", kernel="linear", C=1e6), 1000))
    assert comparison.is_unfinished
    assert f"cap of {step_cap(1000):,} steps" in comparison.verdict.sentence


def test_multipliers_that_are_not_unique_are_explained():
    X = [[x, y] for y in (0, 1) for x in (0, 3, 1, 4, 2)]
    sentences = {
        compared(
            drawn(
                np.roll(X, turn, axis=0), np.roll([0] * 5 + [1] * 5, turn), kernel="linear", C=100
            )
        ).verdict.sentence
        for turn in range(10)
    }
    assert all(sentence.startswith("They agree") for sentence in sentences)
    assert any("not unique" in sentence for sentence in sentences)


def test_an_indefinite_kernel_is_given_as_the_reason():
    names = ("circles", "xor", "moons", "spirals")
    scenes = [preset(name, kernel="sigmoid", sigmoid_gamma=1, C=100) for name in names]
    different = [
        s for s in (compared(scene).verdict.sentence for scene in scenes) if "They differ" in s
    ]
    assert different
    assert all("indefinite" in sentence for sentence in different)
