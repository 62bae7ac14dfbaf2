"""Held-out points, scores and the search."""

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics, svm
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svmviz.data.dataset import RefusedError
from svmviz.data.formats import read_table
from svmviz.geometry.marks import WRONG
from svmviz.models.search import TRAINING, VALIDATION
from svmviz.scene.commands import Gamma, HoldOut, Load
from svmviz.scene.saving import from_link, to_link
from svmviz.scene.scene import Scene
from svmviz.scene.tuning import Tuning
from svmviz.solver.solve import finish
from svmviz.views import opening
from svmviz.views.memo import Memo
from tests.app.helpers import changed, drawn, fit_of, page_view, preset, resized


def held(name, share=0.3, **settings):
    return HoldOut(share).apply(preset(name, **settings))


def with_test_points_moved(scene):
    points = [
        (x + 50 * gone, y - 9 * gone, k)
        for (x, y, k), gone in zip(scene.points, scene.is_held.tolist(), strict=True)
    ]
    return replace(scene, points=tuple(points))


def searched(scene):
    tuning = Tuning(scene)
    search = tuning.search()
    finish(search.run())
    return tuning, search


def test_each_class_gives_its_share_and_a_larger_share_only_adds():
    scene = held("unbalanced")
    assert np.bincount(scene.labels[scene.is_held]).tolist() == [27, 3]
    assert set(scene.split.rows) < set(HoldOut(0.5).apply(scene).split.rows)
    assert HoldOut(0.3, seed=1).apply(scene).split.rows != scene.split.rows
    assert len(Load("spirals").apply(scene).split.rows) == 60


def test_the_split_travels_in_a_link_even_after_edits():
    scene = resized(held("moons"), 5000)
    assert len(to_link(scene)) < 450
    edited = held("moons").only(np.arange(7, 100))
    assert from_link(to_link(edited)) == edited


def test_held_out_points_touch_neither_scaling_nor_gamma_nor_the_fit_nor_the_search():
    scene = held("wine", is_balanced=True)
    other = Gamma().apply(HoldOut(0.3).apply(with_test_points_moved(scene)))
    scene = Gamma().apply(scene)
    assert (other.scaling, other.settings) == (scene.scaling, scene.settings)
    assert_allclose(scene.X[~scene.is_held].mean(axis=0), 0, atol=1e-12)
    assert_array_equal(fit_of(other).alpha, fit_of(scene).alpha)
    assert Tuning(other).key == Tuning(scene).key


def test_components_are_fitted_to_the_training_part_which_then_stays():
    table, labels = np.random.default_rng(0).normal(size=(40, 4)), np.arange(40) % 2

    def opened(values):
        text = "a,b,c,d,class\n" + "".join(
            f"{','.join(map(str, row))},{k}\n"
            for row, k in zip(values.tolist(), labels, strict=True)
        )
        choice = opening.Choice(uses_components=True, held_out=0.3)
        return opening.preview(read_table(text.encode()), "table", choice, Scene()).scene

    scene = opened(table)
    other = opened(table + 30 * scene.is_held[:, None])
    assert scene.is_held.sum() == 12
    assert_array_equal(other.X[~scene.is_held], scene.X[~scene.is_held])
    with pytest.raises(RefusedError, match="components"):
        HoldOut(0.5).apply(scene)


@pytest.mark.parametrize("scene", [held("overlap"), held("wine"), held("iris", multiclass="ova")])
def test_the_matrix_the_curves_the_readout_and_the_plot_agree(scene):
    view, fit = page_view("tune", changed(scene, shows_scores=True)), fit_of(scene)
    truth, said = scene.labels[scene.is_held], fit.predicted[scene.is_held]
    grid = view.exhibits["confusion"].blocks[0]
    counts = np.array([[int(cell.text) for cell in row[1:]] for row in grid.rows])
    assert_array_equal(counts, metrics.confusion_matrix(truth, said))
    assert (
        np.count_nonzero(view.plot.marks.roles[scene.is_held] & WRONG)
        == len(truth) - counts.trace()
    )
    assert f"{counts.trace()} of {len(truth)} points" in view.plot.readouts[0].detail
    for chart in view.exhibits["curves"].blocks[:2]:
        lines, dots = ([s for s in chart.strokes if s.kind == kind] for kind in ("line", "dots"))
        for line, dot in zip(lines, dots, strict=True):
            along = np.linspace(line.points[:-1], line.points[1:], 400).reshape(-1, 2)
            assert np.linalg.norm(along - dot.points, axis=1).min() < 3e-3
            recall = dot.points[0, int(chart.title.startswith("ROC"))] * 1.06 - 0.03
            assert recall == pytest.approx(
                counts[dot.ink, dot.ink] / counts[dot.ink].sum(), abs=1e-5
            )


@pytest.mark.parametrize("scene", [preset("moons"), held("wine")])
def test_the_search_gives_grid_search_cvs_scores(scene):
    tuning, search = searched(scene)
    model = svm.SVC(tol=1e-7, break_ties=True)
    theirs = GridSearchCV(
        make_pipeline(StandardScaler() if scene.scaling else None, model),
        {"svc__gamma": tuning.rows.values[::3], "svc__C": tuning.columns.values},
        cv=StratifiedKFold(5, shuffle=True, random_state=0),
        return_train_score=True,
    ).fit(scene.coordinates[~scene.is_held], scene.labels[~scene.is_held])
    for figure, name in ((VALIDATION, "mean_test_score"), (TRAINING, "mean_train_score")):
        apart = np.abs(search.mean(figure)[::3] - theirs.cv_results_[name].reshape(10, 4).T)
        assert np.mean(apart > 1e-9) <= 0.1


def test_a_search_waits_when_stopped_and_outlasts_a_click():
    memo, scene = Memo(), preset("moons", kernel="linear")

    def ask(wish, scene=scene):
        return page_view("tune", scene, memo, search=wish).exhibits["search"]

    assert ask("stop").blocks[1].share == 0
    ask("run")
    best = ask("stop").blocks[1]
    grid = ask("stop", changed(scene, **best.change)).blocks[0]
    assert [cell.is_strong for cell in grid.rows[0][1:]] == [
        cell.is_chosen for cell in grid.rows[0][1:]
    ]


@pytest.mark.parametrize(
    ("rare", "said"), [(1, "only one training point"), (3, "over 3 stratified folds")]
)
def test_a_small_class_gets_a_message_or_fewer_folds(rare, said):
    scene = drawn(np.arange(20.0)[:, None], [1] * rare + [0] * (20 - rare))
    assert (
        said in msgspec.json.encode(page_view("tune", scene).exhibits["search"].blocks[0]).decode()
    )
