"""Every declared kernel is held to each part of its declaration."""

import dataclasses
import typing

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose

from svmviz import SVC
from svmviz.explain.formulas import mathml, tex_kernel
from svmviz.geometry.field import on_grid
from svmviz.scene.fitting import kernel_of
from svmviz.scene.settings import Settings, setting_for
from svmviz.scene.tuning import Tuning
from svmviz.solver.kernels import KERNELS, Kernel, KernelFamily, kernel_matrix
from svmviz.solver.kernels.values import kernel_diagonal, kernel_magnitude
from tests.app.helpers import fit_of, preset
from tests.solver.oracles import gram, kkt_violation, random_problem

each_kernel = pytest.mark.parametrize("name", KERNELS)
POINTS = np.random.default_rng(0).normal(size=(40, 21))


@pytest.mark.parametrize("left_out", [field.name for field in dataclasses.fields(KernelFamily)])
def test_leaving_a_part_out_is_an_error(left_out):
    parts = {name: part for name, part in vars(KERNELS["rbf"]).items() if name != left_out}
    with pytest.raises(TypeError, match=left_out):
        KernelFamily(**parts)


def test_the_app_offers_the_declared_kernels():
    assert typing.get_args(typing.get_type_hints(Settings)["kernel"]) == tuple(KERNELS)


@each_kernel
def test_each_parameter_comes_from_its_own_setting(name):
    family, values = KERNELS[name], {"gamma": 0.25, "coef0": 1.5, "degree": 7}
    used = {parameter: values[parameter] for parameter in family.parameters}
    fields = {setting_for(family, parameter): value for parameter, value in used.items()}
    kernel = kernel_of(replace(Settings(kernel=name), **fields))
    assert kernel.arguments == used
    tex = tex_kernel(kernel)
    assert all(str(value) in tex for value in used.values())
    assert mathml(tex).startswith("<math")


@each_kernel
@pytest.mark.parametrize("n_features", [1, 2, 7, 21])
@pytest.mark.parametrize("degree", [1, 7, 15, 17])
def test_values_match_the_formula(name, n_features, degree):
    X = POINTS[:, :n_features] / n_features**0.5
    model = SVC(kernel=name, coef0=-0.3, degree=degree)
    model.gamma_ = 0.7
    kernel, expected = Kernel.named(name, 0.7, -0.3, degree), gram(model, X)
    assert_allclose(kernel_matrix(kernel, X, X[:33]), expected[:, :33], rtol=1e-10, atol=1e-14)
    diagonal = kernel_diagonal(kernel, X)
    assert_allclose(diagonal, expected.diagonal(), rtol=1e-10, atol=1e-14)
    magnitude = kernel_magnitude(kernel, X, diagonal)
    assert (np.abs(expected) <= np.outer(magnitude, magnitude) * (1 + 1e-9)).all()


@each_kernel
@pytest.mark.parametrize("coef0", [-1, 1])
def test_definiteness_and_separation_by_axis_are_as_declared(name, coef0):
    kernel, X = Kernel.named(name, 0.7, coef0, 3), POINTS[:, :2]
    whole = kernel_matrix(kernel, X, X)
    assert (np.linalg.eigvalsh(whole)[0] > -1e-9) == kernel.is_definite
    across, up = (kernel_matrix(kernel, X[:, [axis]], X[:, [axis]]) for axis in (0, 1))
    assert np.allclose(whole, across * up) == kernel.family.separates_by_axis
    if code := kernel.family.numpy_code:
        assert_allclose(eval(code, {"np": np, "X": X, "Z": X, **kernel.arguments}), whole)


@each_kernel
def test_the_estimator_fits_it_and_its_default_gamma_cancels_the_units(name):
    X, y, _ = random_problem(5)
    model = SVC(kernel=name, tol=1e-7).fit(X, y)
    assert kkt_violation(model, X, y) < 1e-6
    if "gamma" in KERNELS[name].parameters:
        stretched = SVC(kernel=name, tol=1e-7).fit(64 * X, y)
        assert_allclose(stretched.decision_function(64 * X), model.decision_function(X), atol=1e-5)


@each_kernel
def test_the_app_draws_it_and_searches_its_parameter(name):
    scene, family = preset("moons", kernel=name), KERNELS[name]
    f, line = fit_of(scene).model.machine.f, np.linspace(-2, 2, 5)
    expected = [[f(np.array([[x, y]]))[0] for x in line] for y in line]
    assert_allclose(on_grid(f, line, line), expected, atol=1e-9)
    searched = setting_for(family, family.searched) if family.searched else ""
    assert Tuning(scene).rows.name == searched
