"""Explicit feature maps, and the SVM fitted in their space."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmviz.models.machine import Function
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble, fit_points, recipe_of
from svmviz.scene.scene import Scene
from svmviz.solver.compiled import Floats, Indices
from svmviz.solver.features import LINEAR_KERNEL, FeatureMap
from svmviz.solver.solve import Resumable

ROOT_TWO = math.sqrt(2)
# A polynomial, as the coefficient of each tuple of exponents.
Polynomial = dict[tuple[int, ...], float]


@dataclass(frozen=True)
class Lifting:
    """`features` gives each axis of the new space by its title; `kernel` is φ(x)·φ(z) in TeX."""

    features: dict[str, Polynomial]
    kernel: str

    @cached_property
    def powers(self) -> Indices:
        terms = {term for polynomial in self.features.values() for term in polynomial}
        return np.array(sorted(terms, reverse=True))

    @cached_property
    def mixing(self) -> Floats:
        """Turns monomials into features."""
        polynomials = self.features.values()
        return np.array([[p.get(tuple(term), 0.0) for p in polynomials] for term in self.powers])

    @property
    def dimensions(self) -> int:
        return int(self.powers.shape[1])

    @property
    def monomial_map(self) -> FeatureMap:
        size = len(self.powers)
        return FeatureMap(LINEAR_KERNEL, self.powers, np.ones(size), np.zeros(size))

    def __call__(self, X: Floats) -> Floats:
        return self.monomial_map.apply(X) @ self.mixing


LIFTINGS = {
    "quadratic": Lifting(
        {"x₁²": {(2, 0): 1}, "√2x₁x₂": {(1, 1): ROOT_TWO}, "x₂²": {(0, 2): 1}}, r"(x \cdot z)^2"
    ),
    "bowl": Lifting(
        {"x₁": {(1, 0): 1}, "x₂": {(0, 1): 1}, "x₁² + x₂²": {(2, 0): 1, (0, 2): 1}},
        r"x \cdot z + ‖x‖^2\,‖z‖^2",
    ),
    "off_centre": Lifting(
        {"x₁² − x₁": {(2, 0): 1, (1, 0): -1}, "x₂² − x₂": {(0, 2): 1, (0, 1): -1}},
        "(x_1^2 - x_1)(z_1^2 - z_1) + (x_2^2 - x_2)(z_2^2 - z_2)",
    ),
    "parabola": Lifting({"x": {(1,): 1}, "x²": {(2,): 1}}, "xz + (xz)^2"),
    "textbook": Lifting({"√2x": {(1,): ROOT_TWO}, "x²": {(2,): 1}}, "(xz + 1)^2 - 1"),
    "cubic": Lifting({"x": {(1,): 1}, "x²": {(2,): 1}, "x³": {(3,): 1}}, "xz + (xz)^2 + (xz)^3"),
}


def fit_lifted(scene: Scene, lifting: Lifting) -> Resumable[Fit | Trouble]:
    """A linear SVM on the lifted points, with f rewritten as a polynomial of the input."""
    fit = yield from fit_points(
        scene, lifting(scene.X), replace(recipe_of(scene), kernel=LINEAR_KERNEL)
    )
    if not isinstance(fit, Fit):
        return fit
    pair_machines = []
    for pair in fit.model.pair_machines:
        plane = pair.machine.f
        weights = plane.centres @ lifting.mixing.T
        f = Function(lifting.monomial_map, weights, plane.coefficients, plane.intercept)
        pair_machines.append(pair._replace(machine=replace(pair.machine, f=f)))
    return replace(fit, X=scene.X, model=replace(fit.model, pair_machines=pair_machines))


def plane_of(f: Function, lifting: Lifting) -> tuple[Floats, float]:
    """The w and b, in the lifted space, of an f from `fit_lifted`."""
    return np.linalg.lstsq(lifting.mixing, f.centres[0])[0], f.offset
