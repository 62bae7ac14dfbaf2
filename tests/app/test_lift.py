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
from svmviz.views.lift import CLASSICS
from svmviz.views.memo import Memo
from tests.app.helpers import fit_of, page_view, preset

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
    lift = lifted(scene).lift
    assert_allclose(lift.points.end.T, features)
    for level, corners in zip((-1, 0, 1), lift.planes, strict=True):
        assert corners.shape[1] >= len(w)
        assert_allclose(w @ corners + b, level, atol=1e-9)
    heights = w @ lift.boundary.end + b
    assert np.nanmax(np.abs(heights)) < 1e-3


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
    shown = pdist(view.lift.points.end.T)
    assert (shown <= true + 1e-6 * true.max()).all()
    assert np.allclose(shown, true, atol=1e-6 * true.max()) == is_exact
    assert f"keeps {int(100 * (shown @ shown) / (true @ true) + 1e-4)}%" in view.status.sentence

    machine = fit.single.machine
    half_width = machine.certificate.margin_width / 2
    assert_allclose(view.lift.points.end[2], machine.values * half_width, atol=1e-8)
    assert_allclose(view.lift.planes[2][2], half_width)
    assert view.lift.is_to_scale


def test_a_poor_view_says_that_only_heights_are_reliable():
    assert "only the heights" in lifted(preset("moons", lift="true", rbf_gamma=8)).status.sentence
    assert "only the heights" not in lifted(preset("blobs", lift="true")).status.sentence


def test_the_axes_do_not_flip_on_an_edit():
    memo, scene = Memo(), preset("circles", lift="true", rbf_gamma=0.3)
    before = lifted(scene, memo).lift.points.end[:2, :100]
    for place in np.random.default_rng(0).uniform(-2, 2, (12, 2)).tolist():
        scene = replace(scene, points=(*scene.points, (*place, int(np.hypot(*place) < 1.4))))
        after = lifted(scene, memo).lift.points.end[:2, :100]
        assert np.abs(after - before).mean() < 0.03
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
    assert_allclose(view.lift.points.end[2], fit_of(scene).single.machine.values, atol=1e-9)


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
