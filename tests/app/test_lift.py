import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist, squareform
from sklearn import svm

from svmviz.scene.commands import Load
from svmviz.scene.maps import LIFTINGS, fit_lifted, plane_of
from svmviz.scene.scene import Scene
from svmviz.solver.kernels import kernel_matrix
from svmviz.solver.solve import finish
from svmviz.views.lift import CLASSICS, lifted_fit
from svmviz.views.memo import Memo
from tests.app.helpers import drawn, fit_of, page_view, preset, resized

NAMED_KERNELS = {
    "quadratic": lambda x, z: (x @ z) ** 2,
    "bowl": lambda x, z: x @ z + (x @ x) * (z @ z),
    "off_centre": lambda x, z: (x**2 - x) @ (z**2 - z),
    "parabola": lambda x, z: x @ z + (x @ z) ** 2,
    "textbook": lambda x, z: (x @ z + 1) ** 2 - 1,
    "cubic": lambda x, z: x @ z + (x @ z) ** 2 + (x @ z) ** 3,
}


def lifted(scene, memo=None):
    return page_view("lift", scene, memo).lifted


@pytest.mark.parametrize("name", LIFTINGS)
def test_a_map_equals_its_named_kernel_and_its_plane_is_the_svm_in_its_space(name):
    lifting = LIFTINGS[name]
    scene = preset("dosage" if lifting.dimensions == 1 else "circles", lift=name, C=1)
    features = lifting(scene.X)
    assert features[0] @ features[1] == pytest.approx(NAMED_KERNELS[name](*scene.X[:2]))

    f = finish(fit_lifted(scene, lifting)).single.machine.f
    expected = svm.SVC(kernel="linear", tol=1e-9).fit(features, scene.labels)
    assert_allclose(f(scene.X), expected.decision_function(features), atol=0.02)
    w, b = plane_of(f, lifting)
    assert_allclose(features @ w + b, f(scene.X), atol=1e-8)


def test_the_textbook_map_reproduces_the_five_point_example():
    machine = finish(fit_lifted(preset("five_points"), LIFTINGS["textbook"])).single.machine
    assert_allclose(np.abs(machine.beta), [0, 2.5, 0, 22 / 3, 29 / 6], atol=1e-8)


@pytest.mark.parametrize(
    ("scene", "is_exact"),
    [
        (preset("circles"), False),
        (preset("moons", rbf_gamma=8, loss="squared_hinge"), False),
        (preset("xor", kernel="poly", degree=3), False),
        (preset("xor", kernel="poly", degree=2, poly_coef0=0), True),
        (preset("overlap", kernel="linear"), True),
        (preset("dosage", kernel="poly", degree=3), True),
        (preset("mice", kernel="linear"), True),
        (preset("four_points", kernel="rbf"), True),
        (preset("four_points", kernel="laplacian"), True),
    ],
)
def test_the_true_view_never_stretches_a_distance(scene, is_exact):
    scene = replace(scene, settings=replace(scene.settings, lift="true"))
    view, fit = lifted(scene), fit_of(scene)
    gram = kernel_matrix(fit.recipe.kernel, scene.X, scene.X)
    squares = np.diag(gram)[:, None] + np.diag(gram) - 2 * gram
    true = np.sqrt(squareform(squares.clip(min=0), checks=False))
    # The margin's edge is the figure's ruler.
    half_width = fit.single.machine.certificate.margin_width / 2
    shown = pdist(view.lift.points.level) * half_width / view.lift.edge
    assert (shown <= true + 1e-5 * true.max()).all()
    assert np.allclose(shown, true, atol=1e-5 * true.max()) == is_exact
    assert f"keeps {int(100 * (shown @ shown) / (true @ true) + 1e-4)}%" in view.status.sentence
    assert view.lift.is_to_scale


def test_a_poor_view_says_that_only_heights_are_reliable():
    assert "only the heights" in lifted(preset("moons", lift="true", rbf_gamma=8)).status.sentence
    assert "only the heights" not in lifted(preset("blobs", lift="true")).status.sentence


def test_the_axes_do_not_flip_on_an_edit():
    memo, scene = Memo(), preset("circles", lift="true", rbf_gamma=0.3)
    before = lifted(scene, memo).lift.points.level[:100, :2]
    for place in np.random.default_rng(0).uniform(-2, 2, (12, 2)).tolist():
        scene = replace(scene, points=(*scene.points, (*place, int(np.hypot(*place) < 1.4))))
        after = lifted(scene, memo).lift.points.level[:100, :2]
        assert np.abs(after - before).mean() < 0.06
        before = after


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (preset("moons", lift="true", kernel="sigmoid"), "indefinite"),
        (preset("four_points", lift="true", kernel="linear", is_hard=False), "w = 0"),
        (preset("xor", lift="bowl", is_hard=True), "inseparable"),
    ],
)
def test_it_explains_what_it_cannot_draw(scene, words):
    view = lifted(scene)
    assert view.lift is None
    assert words in view.status.sentence


def test_rbf_opens_on_the_surface_which_is_not_called_a_feature_space():
    scene = preset("moons")
    view = lifted(scene)
    assert "not a feature space" in view.status.sentence
    assert not view.lift.is_to_scale


def test_only_a_truly_negative_eigenvalue_fails_mercer():
    sigmoid = lifted(preset("moons", lift="matrix", kernel="sigmoid"))
    assert sigmoid.spectrum.eigenvalues[-1] < 0
    assert "No feature space exists" in sigmoid.status.sentence
    linear = lifted(preset("moons", lift="matrix", kernel="linear"))
    assert len(linear.spectrum.eigenvalues) == 2
    assert "proves nothing" in linear.status.sentence


@pytest.mark.parametrize("name", CLASSICS)
def test_each_classic_is_separated_by_its_plane(name):
    view = page_view("lift", Load(*CLASSICS[name]).apply(Scene()))
    assert view.lifted.lift
    assert view.plot.readouts[0].value == "100%"


def cloud(seed, **settings):
    """Points of any size, place and slant, split by a random conic."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(8, 80), 2))
    scores = X @ rng.normal(size=2) + X**2 @ rng.normal(size=2)
    X = (X @ rng.normal(size=(2, 2)) + rng.normal(size=2)) * rng.uniform(0.3, 2)
    return drawn(X, scores > np.median(scores), C=10, has_sheet=True, **settings)


def values_in(lift, morph):
    """f as the figure shows it."""
    return morph.level[:, 2] / lift.edge


VIEWS = [(name, lifting.dimensions) for name, lifting in LIFTINGS.items()]
VIEWS += [(name, dimensions) for name in ("surface", "true") for dimensions in (1, 2)]


@pytest.mark.parametrize(("name", "dimensions"), VIEWS)
@pytest.mark.parametrize("seed", range(4))
def test_the_plane_is_level_and_every_height_is_f(name, dimensions, seed):
    scene = cloud(seed, lift=name, dimensions=dimensions)
    lift, values = lifted(scene).lift, finish(lifted_fit(scene, Memo())).values[0]
    size = max(1, np.abs(values).max())
    assert_allclose(values_in(lift, lift.points), values, atol=1e-5 * size)
    assert len(lift.rim)
    assert not lift.rim[:, 2].any()
    for level, cut in zip((-1, 0, 1), lift.cuts, strict=True):
        assert not (np.abs(values_in(lift, cut) - level) > 2e-3 * size).any()
    for sign, curve in zip((-1, 1), lift.curves, strict=False):
        assert not (sign * values_in(lift, curve) < -2e-3 * size).any()
    if lift.sheet:
        corners = values_in(lift, lift.sheet.vertices)[lift.sheet.faces].T
        edges = np.array([-np.inf, -1, 0, 1, np.inf])
        assert (corners >= edges[lift.sheet.bands] - 1e-5 * size).all()
        assert (corners <= edges[lift.sheet.bands + 1] + 1e-5 * size).all()

    # The plane lies under or over every point, and the figure's room holds them and the margin.
    (across, away, up), room = lift.points.level.T, lift.extents[2]
    assert (np.hypot(across / room.across, away / (room.away or 1)) <= 1).all()
    assert room.low <= min(up.min(), -abs(lift.edge)) < max(up.max(), abs(lift.edge)) <= room.high
    # The morph begins as the flat plot.
    flat = lift.points.flat[:, [0, 1 if lift.dimensions == 3 else 2]][:, :dimensions]
    spokes = scene.X - scene.X[0]
    assert_allclose((flat - flat[0]) / np.ptp(flat[:, 0]), spokes / np.ptp(spokes[:, 0]), atol=1e-5)


@pytest.mark.parametrize("name", LIFTINGS)
def test_a_map_is_called_to_scale_just_when_it_keeps_distances_and_is_never_mirrored(name):
    lifting, claims = LIFTINGS[name], set()
    settings = {"lift": name, "dimensions": lifting.dimensions}
    for scene in [preset("circles", **settings), *(cloud(seed, **settings) for seed in range(12))]:
        lift, features = lifted(scene).lift, lifting(scene.X)
        shown, true = pdist(lift.points.level), pdist(features)
        assert np.allclose(shown / shown.max(), true / true.max(), atol=1e-5) == lift.is_to_scale
        level = lift.points.level if lift.dimensions == 3 else lift.points.level[:, ::2]
        assert np.linalg.det(np.linalg.lstsq(features - features[0], level - level[0])[0]) > 0
        claims.add(lift.is_to_scale)
    assert claims == {True, False}


@pytest.mark.parametrize("name", ["Bowl", "Cone", "Dosage", "Five points"])
def test_a_classic_opens_upwards_with_a_margin_that_is_plain_to_see(name):
    lift = lifted(Load(*CLASSICS[name]).apply(Scene())).lift
    room = lift.extents[2]
    assert 2 * abs(lift.edge) > 0.08 * (room.high - room.low)
    heights, distances = lift.points.level[:, 2], np.linalg.norm(lift.points.flat, axis=1)
    assert np.corrcoef(heights, distances)[0, 1] > 0.5


@pytest.mark.parametrize("name", ["bowl", "quadratic"])
@pytest.mark.parametrize("seed", range(3))
def test_a_camera_on_the_spaces_own_axes_has_the_same_points_nearest(name, seed):
    camera = np.random.default_rng(seed).normal(size=6)
    scene = replace(preset("circles", lift=name), camera=tuple(camera.tolist()))
    lift = lifted(scene).lift
    nearness = LIFTINGS[name](scene.X) @ (camera[:3] - camera[3:])
    assert np.corrcoef(lift.points.level @ lift.eye, nearness)[0, 1] > 0.9999


@pytest.mark.parametrize("name", ["quadratic", "bowl", "off_centre", "surface", "true"])
@pytest.mark.parametrize(
    "X",
    [
        [(0, 0), (1, 0)],
        [(0, -1), (0, 0), (0, 1), (0, 3)],
        [(-1, -1), (0, 0), (1, 1), (2, 2)],
        [(1, 1), (1, 1)],
        [(1, 1), (-1, -1)],
        [(1e6, 1e-6), (1e6 + 1, 2e-6), (1e6 + 2, 0)],
    ],
)
def test_degenerate_points_give_a_finite_figure_or_a_reason(name, X):
    view = lifted(drawn(X, np.arange(len(X)) % 2, lift=name, has_sheet=True))
    if view.lift:
        assert np.abs(view.lift.points.level[:, :2]).max() <= 1 + 1e-6
        assert np.isfinite([list(vars(extent).values()) for extent in view.lift.extents]).all()
    if not (view.lift and view.lift.edge):
        assert "w = 0" in view.status.sentence or view.status.tone == "warning"


@pytest.mark.parametrize("name", ["bowl", "surface", "true"])
def test_a_hurried_figure_still_has_every_point_at_its_height(name):
    scene = resized(preset("circles", lift=name), 700)
    lift = page_view("lift", scene, is_hurried=True).lifted.lift
    values = finish(lifted_fit(scene, Memo())).values[0]
    assert_allclose(values_in(lift, lift.points), values, atol=1e-4)


def test_a_moved_point_keeps_its_third_column_and_an_added_one_has_none():
    scene = preset("iris", lift="third", kernel="linear")
    before, (x, y, label) = lifted(scene), scene.points[3]
    moved = lifted(
        replace(scene, points=(*scene.points[:3], (x + 0.05, y, label), *scene.points[4:]))
    )
    assert "Edited, with x₃ as it was: 1 point" in moved.status.sentence
    assert_allclose(
        pdist(moved.lift.points.risen[:, 2:]), pdist(before.lift.points.risen[:, 2:]), rtol=0.05
    )
    added = lifted(replace(scene, points=(*scene.points[1:], (x + 0.05, y, label))))
    assert "Left out for having no x₃: 1 point" in added.status.sentence
