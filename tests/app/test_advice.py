"""What the status says is so, and what it advises can be done."""

import re
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from svmviz.explain.advice import Controls
from svmviz.explain.status import pruning_remark, trouble_status
from svmviz.lessons.course import STEPS, Visit
from svmviz.scene.commands import Standardise
from svmviz.scene.fit import Fit
from svmviz.scene.scene import Scene
from tests.app.helpers import changed, drawn, fit_of, preset, view_of

CROSS = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [0, 0, 1, 1]
HUGE = [(1e7, 1), (3e7, 5), (2e7, 2), (4e7, 1), (2.5e7, 9), (1.5e7, 4)], [0, 0, 1, 1, 0, 1]


def said(scene):
    return view_of(scene).status.sentence


def advice_in(sentence):
    return sentence.partition(". ")[2].lower()


@pytest.mark.parametrize("model", ["svc", "nu_svc", "svr", "one_class"])
def test_advice_names_only_what_this_kernel_and_model_have(model):
    n_advised = 0
    for points, kernel, is_on in product((CROSS, HUGE), ("linear", "poly", "rbf"), (False, True)):
        scene = drawn(*points, model=model, kernel=kernel, degree=9, epsilon=10, C=1e9, nu=0.1)
        advice = advice_in(said(Standardise(is_on).apply(scene)))
        n_advised += bool(advice)
        is_there = {
            "γ": kernel != "linear",
            "degree": kernel == "poly",
            r"\bc\b": model in ("svc", "svr"),
            "balance": model == "svc",
            "standardise": not is_on,
        }
        assert all(is_there[name] for name in is_there if re.search(name, advice)), advice
    assert n_advised


def test_a_lesson_advises_only_its_own_controls():
    for slug, step in STEPS.items():
        scene = Visit(slug).apply(Scene())
        clash = replace(scene, points=((0.0, 0.0, 0), (0.0, 0.0, 1)), split=Scene().split)
        advice = advice_in(said(clash)) + said(replace(clash, points=())).lower()
        names = {"kernel": "kernel", "raise c": "C", "hard margin": "is_hard", "example": ""}
        assert all(names[words] in step.controls for words in names if words in advice), slug


def test_an_explicit_map_has_no_kernel_to_change():
    scene = drawn(*CROSS, kernel="linear", is_hard=True)
    status = trouble_status(fit_of(scene), Controls(scene, has_own_kernel=True))
    assert advice_in(status.sentence) == "switch off the hard margin."


def test_one_vs_all_is_blamed_only_when_the_pairs_can_be_parted():
    scene = preset("in_a_row", is_hard=True)
    assert re.match("One-vs-all .* B is inseparable .* Choose another strategy", said(scene))
    assert isinstance(fit_of(changed(scene, multiclass="ovo")), Fit)
    x, y, _ = scene.points[0]
    assert said(replace(scene, points=(*scene.points, (x, y, 1)))).startswith("These classes")


@pytest.mark.parametrize("strategy", ["ovo", "ova"])
@pytest.mark.parametrize("sizes", [(16, 8), (7, 5, 30), (12, 30, 2), (9, 1)])
def test_the_largest_nu_that_is_named_works(sizes, strategy):
    labels = np.repeat(range(len(sizes)), sizes)
    X = np.random.default_rng(0).normal(size=(len(labels), 2)) + 4 * labels[:, None]
    scene = drawn(X, labels, model="nu_svc", nu=1, multiclass=strategy)
    most = float(re.search(r"share, ([\d.]+)\. ", said(scene))[1])
    assert isinstance(fit_of(changed(scene, nu=most)), Fit)
    assert "infeasible" in said(changed(scene, nu=most + 2e-4))


def pruned(scene):
    """The remark, and how far any machine's f moves."""
    fit = fit_of(scene)
    shown = fit.focused(scene.pair)
    after = fit_of(scene.only(np.flatnonzero(~shown.is_dispensable)))
    return pruning_remark(scene, shown), np.abs(after.model.values(fit.X) - fit.values).max()


@pytest.mark.parametrize(
    "scene",
    [
        preset("moons"),
        preset("moons", loss="squared_hinge"),
        preset("blobs", is_balanced=True, is_hard=True),
        preset("wave"),
        preset("windmill", multiclass="ova", kernel="rbf"),
        preset("pinwheel", multiclass="crammer-singer"),
        preset("iris"),
    ],
)
def test_pruning_needs_no_remark_where_the_boundary_stays(scene):
    remark, moved = pruned(scene)
    assert (remark, moved) == ("", pytest.approx(0, abs=1e-6))


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (preset("nu_moons"), "ν is a share"),
        (preset("step"), "ν is a share"),
        (preset("ring"), "ν is a share"),
        (preset("unbalanced", is_balanced=True), "balanced"),
        (replace(preset("pinwheel"), pair=(0, 1)), "other pairs"),
        (drawn([[-6], [-1], [1]], [0, 0, 1], kernel="linear", C=0.1, dimensions=1), "fixes b"),
    ],
)
def test_pruning_says_why_the_boundary_moves(scene, reason):
    remark, moved = pruned(scene)
    assert reason in remark
    assert moved > 1e-3
