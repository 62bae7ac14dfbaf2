"""What is drawn is the model that was fitted."""

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose, assert_array_equal

from svmviz.geometry.field import on_grid
from svmviz.geometry.marks import AT_BOUND, IDLE, SUPPORT, WRONG
from svmviz.geometry.window import Window
from tests.app.helpers import contains, drawn, fit_of, in_sight, preset, view_of, window_of
from tests.solver.test_hard_cases import CASES

KERNELS = [
    {"kernel": "linear"},
    {"kernel": "poly", "degree": 4},
    {"kernel": "poly", "degree": 3, "poly_coef0": -1},
    {"kernel": "rbf"},
    {"kernel": "sigmoid"},
    {"kernel": "laplacian"},
]


@pytest.mark.parametrize("settings", KERNELS)
def test_the_fast_grid_is_f(settings):
    f = fit_of(preset("moons", **settings)).single.machine.f
    xs, ys = np.linspace(-3, 3, 7), np.linspace(-2, 2, 5)
    expected = [[f(np.array([[x, y]]))[0] for x in xs] for y in ys]
    assert_allclose(on_grid(f, xs, ys), expected, atol=1e-9)


@pytest.mark.parametrize("settings", KERNELS)
@pytest.mark.parametrize("name", ["moons", "breast_cancer"])
def test_lines_lie_where_f_is_minus_one_zero_and_one(name, settings):
    scene = preset(name, **settings)
    picture, f = view_of(scene).picture, fit_of(scene).single.machine.f
    lines = [picture.regions[0].core, picture.boundaries[0], picture.regions[1].core]
    for level, line in zip((-1, 0, 1), lines, strict=True):
        vertices = in_sight(line, picture.window)
        assert len(vertices) > 20
        assert_allclose(f(scene.space.inward(vertices)), level, atol=1e-3 * np.ptp(f(scene.X)))


@pytest.mark.parametrize("settings", KERNELS)
@pytest.mark.parametrize("name", ["circles", "wine", "dosage"])
def test_each_place_is_shaded_as_the_class_that_is_predicted_there(name, settings):
    scene = preset(name, **settings)
    picture, fit = view_of(scene).picture, fit_of(scene)
    places = np.random.default_rng(0).random((1500, 2))
    values = fit.model.values(scene.space.inward(in_sight(places, picture.window)))
    for region in picture.regions[-len(picture.boundaries) :]:
        agrees = contains(region.outline, places) == (fit.model.winners(values) == region.label)
        assert agrees.mean() >= 0.998


def test_margin_lines_misdrawn():
    case = CASES["margin_lines_misdrawn"]
    window = Window(-1, 5, -5, 45)
    picture = view_of(drawn(case["X"], case["y"], kernel="linear", C=100), window).picture
    lines = [picture.regions[0].core, picture.boundaries[0], picture.regions[1].core]
    for x, line in zip((1, 2, 3), lines, strict=True):
        assert_allclose(in_sight(line, window)[:, 0], x, atol=1e-5)


def test_islands_narrower_than_the_grid_are_drawn():
    scene = preset("unbalanced", rbf_gamma=5000, C=100)
    region = view_of(scene).picture.regions[1]
    inside = contains(region.outline, window_of(scene).fractions(scene.coordinates))
    assert_array_equal(inside, scene.labels == 1)


def test_slack_segments_meet_their_own_edge_at_a_right_angle():
    scene = preset("overlap", kernel="linear")
    window, f = Window(-9, 9, -9, 9), fit_of(scene).single.machine.f
    marks = view_of(scene, window).marks
    feet = in_sight(marks.feet, window)
    assert_allclose(f(feet), 2 * scene.labels[marks.slack_rows] - 1, atol=1e-4)
    along_edge = f.weights[::-1] * (1, -1)
    assert_allclose((feet - scene.X[marks.slack_rows]) @ along_edge, 0, atol=1e-4)


@pytest.mark.parametrize("is_balanced", [False, True])
def test_roles_follow_the_multipliers(is_balanced):
    scene = preset("unbalanced", is_balanced=is_balanced)
    roles, f = view_of(scene).marks.roles, fit_of(scene).single.machine.f
    margins = (2 * scene.labels - 1) * f(scene.X)
    assert_allclose(margins[roles == SUPPORT], 1, atol=1e-8)
    assert margins[roles == 0].min() > 1
    assert margins[roles & AT_BOUND > 0].max() < 1
    assert_array_equal(roles & WRONG > 0, margins < 0)


def test_a_pair_is_shown_alone():
    scene = replace(preset("iris"), pair=(1, 2))
    view = view_of(scene)
    assert [region.label for region in view.picture.regions] == [1, 2]
    assert_array_equal(view.marks.roles == IDLE, scene.labels == 0)


def test_no_boundary_is_drawn_from_rounding_noise():
    view = view_of(preset("four_points", kernel="linear", is_hard=False))
    assert len(in_sight(view.picture.boundaries[0], view.picture.window)) == 0
    assert "w = 0" in view.status.sentence


def test_the_graph_in_1d_is_f():
    scene = preset("five_points")
    window = window_of(scene)
    across, heights = view_of(scene).picture.curves[0].points.T
    z = window.left + across * (window.right - window.left)
    assert_allclose(heights, 2 / 3 * z**2 - 16 / 3 * z + 9, atol=1e-4)


@pytest.mark.parametrize("strategy", ["ovo", "tournament", "ova", "crammer-singer"])
def test_between_many_linear_classes_each_vertex_is_where_the_winner_changes(strategy):
    scene = preset("ten_classes", kernel="linear", multiclass=strategy)
    picture, model = view_of(scene).picture, fit_of(scene).model
    window = picture.window
    # A tenth of a pixel, in a plot 800 wide.
    nudges = (window.right - window.left) / 8000 * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    regions = [region for region in picture.regions if len(region.outline)]
    assert len(regions) >= 7
    for region in regions:
        vertices = in_sight(region.outline, window)
        wins = np.array([model.winners(model.values(vertices + step)) for step in nudges])
        assert len(vertices)
        assert ((wins == region.label).any(axis=0) & (wins != region.label).any(axis=0)).all()


def test_the_tube_is_drawn_epsilon_to_each_side_of_the_curve():
    scene = preset("moons", model="svr", epsilon=0.4)
    picture, f = view_of(scene).picture, fit_of(scene).model.machine.f
    x, y = in_sight(picture.tube, picture.window).T
    assert_allclose(np.abs(y - f(x[:, None].copy())), 0.4, atol=1e-5)
