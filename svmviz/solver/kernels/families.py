"""Every kernel, declared once. All other code asks the declaration, and never tests a name.

A kernel is a formula applied to a measure of two points: their dot product, or a distance.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from svmviz.solver.compiled import Floats, part
from svmviz.solver.fast.vectorised import (
    add_combination,
    add_squared_distances,
    exp_of_negative,
    small_power,
    tanh,
)

Parameter = Literal["gamma", "coef0", "degree"]


class Kernel(NamedTuple):
    """One of `KERNELS`, with values for its parameters. Compiled code can take it as it is."""

    # Its place in `KERNELS`.
    kind: int
    gamma: float
    coef0: float
    degree: int

    @classmethod
    def named(cls, name: str, gamma: float = 1, coef0: float = 0, degree: int = 1) -> "Kernel":
        return cls(KERNEL_NAMES.index(name), float(gamma), float(coef0), int(degree))

    @property
    def family(self) -> "KernelFamily":
        return _DECLARED[self.kind]

    @property
    def arguments(self) -> dict[str, float]:
        """The values of the parameters that it uses."""
        return {name: getattr(self, name) for name in self.family.parameters}

    @property
    def is_definite(self) -> bool:
        return self.family.is_definite(self)

    @property
    def is_linear(self) -> bool:
        return self.family.feature_space == "input"


@dataclass(frozen=True, kw_only=True)
class Measure:
    # add(row, point, columns, start) adds the measure of point and columns[:, start + k] to row[k].
    add: Callable[[Floats, Floats, Floats, int], None]
    # A format for the TeX of two points, x and z.
    tex: str
    # Whether it depends only on x − z, and is 0 where they meet. If not, it is x·z.
    is_distance: bool
    # Stretching the features by s multiplies it by s to this power.
    power: int


@part
def _add_absolute_differences(row: Floats, point: Floats, columns: Floats, start: int) -> None:
    for feature in range(len(point)):
        own, others = point[feature], columns[feature, start:]
        for k in range(len(row)):
            row[k] += abs(others[k] - own)


DOT_PRODUCT = Measure(add=add_combination, tex=r"{x} \cdot {z}", is_distance=False, power=2)
SQUARED_DISTANCE = Measure(
    add=add_squared_distances, tex="‖{x} - {z}‖^2", is_distance=True, power=2
)
MANHATTAN_DISTANCE = Measure(
    add=_add_absolute_differences, tex="‖{x} - {z}‖_1", is_distance=True, power=1
)


@dataclass(frozen=True, kw_only=True)
class KernelFamily:
    """All that the solver, the estimators and the app know of a kernel. No part has a default."""

    name: str
    parameters: tuple[Parameter, ...]
    measure: Measure
    # Turns an array of measures into kernel values, in place.
    formula: Callable[[Kernel, Floats], None]
    # A format for its TeX. {inner} is γ · measure + coef0, and {negated} is −γ · measure.
    tex: str
    # The parameter that a search varies beside C. Where that is γ, new data also resets it.
    searched: Literal["gamma", "degree"] | None
    # The γ that the app suggests, as a multiple of the usual one.
    gamma_factor: float
    # Whether the dual is convex on any points, so that a feature space exists.
    is_definite: Callable[[Kernel], bool]
    # A definite kernel E with K(x, z)² ≤ E(x, x)·E(z, z). Rounding errors are judged by it.
    envelope: Callable[[Kernel], Kernel]
    # Whether K(x, z) is the product of K(x₁, z₁), K(x₂, z₂) and so on.
    separates_by_axis: bool
    # Whether its values level off at ±1 for large dot products.
    levels_off: bool
    # What φ(x) is made of, where it exists.
    feature_space: Literal["input", "monomials", "damped monomials", "unlisted"]
    # None if scikit-learn's SVMs know it by name. Else NumPy code for its matrix from X and Z.
    numpy_code: str | None


@part
def _unchanged(kernel: Kernel, values: Floats) -> None:
    pass


@part
def _power(kernel: Kernel, values: Floats) -> None:
    _, gamma, coef0, degree = kernel
    if degree < 16:
        for k in range(len(values)):
            values[k] = small_power(gamma * values[k] + coef0, degree)
    else:
        for k in range(len(values)):
            values[k] = (gamma * values[k] + coef0) ** float(degree)


@part
def _decay(kernel: Kernel, values: Floats) -> None:
    for k in range(len(values)):
        values[k] = exp_of_negative(-kernel.gamma * values[k])


@part
def _squash(kernel: Kernel, values: Floats) -> None:
    for k in range(len(values)):
        values[k] = tanh(kernel.gamma * values[k] + kernel.coef0)


_DECLARED = (
    KernelFamily(
        name="linear",
        parameters=(),
        measure=DOT_PRODUCT,
        formula=_unchanged,
        tex="{measure}",
        searched=None,
        gamma_factor=1,
        is_definite=lambda _: True,
        envelope=lambda kernel: kernel,
        separates_by_axis=False,
        levels_off=False,
        feature_space="input",
        numpy_code=None,
    ),
    KernelFamily(
        name="poly",
        parameters=("gamma", "coef0", "degree"),
        measure=DOT_PRODUCT,
        formula=_power,
        tex="({inner})^{{{degree}}}",
        searched="degree",
        gamma_factor=1,
        is_definite=lambda kernel: kernel.coef0 >= 0 or kernel.degree <= 1,
        envelope=lambda kernel: kernel._replace(coef0=abs(kernel.coef0)),
        separates_by_axis=False,
        levels_off=False,
        feature_space="monomials",
        numpy_code=None,
    ),
    KernelFamily(
        name="rbf",
        parameters=("gamma",),
        measure=SQUARED_DISTANCE,
        formula=_decay,
        tex=r"\exp({negated})",
        searched="gamma",
        gamma_factor=1,
        is_definite=lambda _: True,
        envelope=lambda kernel: kernel,
        separates_by_axis=True,
        levels_off=False,
        feature_space="damped monomials",
        numpy_code=None,
    ),
    KernelFamily(
        name="sigmoid",
        parameters=("gamma", "coef0"),
        measure=DOT_PRODUCT,
        formula=_squash,
        tex=r"\tanh({inner})",
        searched="gamma",
        gamma_factor=0.5,
        is_definite=lambda _: False,
        envelope=lambda _: Kernel.named("poly", degree=0),
        separates_by_axis=False,
        levels_off=True,
        feature_space="unlisted",
        numpy_code=None,
    ),
    KernelFamily(
        name="laplacian",
        parameters=("gamma",),
        measure=MANHATTAN_DISTANCE,
        formula=_decay,
        tex=r"\exp({negated})",
        searched="gamma",
        gamma_factor=1,
        is_definite=lambda _: True,
        envelope=lambda kernel: kernel,
        separates_by_axis=True,
        levels_off=False,
        feature_space="unlisted",
        numpy_code="np.exp(-gamma * np.abs(X[:, None] - Z).sum(axis=2))",
    ),
)
KERNELS = {family.name: family for family in _DECLARED}
KERNEL_NAMES = tuple(KERNELS)
