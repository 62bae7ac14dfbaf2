"""Exhibits about the kernel trick."""

import math

import numpy as np

from svmviz.data.sampling import stratified_sample
from svmviz.explain.blocks import Block, Cell, Grid, Words
from svmviz.explain.numbers import number, rounded, superscript, without_noise
from svmviz.geometry.picture import regression_curve
from svmviz.geometry.strokes import Stroke
from svmviz.lessons.course import controls_of
from svmviz.models.ridge import fit_ridge
from svmviz.scene.fitting import data_key, kernel_of
from svmviz.solver.compiled import Floats
from svmviz.solver.features import monomial_powers, monomial_weights, monomials
from svmviz.solver.kernels import LARGEST_KERNEL_VALUE, Kernel, kernel_matrix
from svmviz.solver.solve import Resumable
from svmviz.views.exhibits.base import Exhibit, Subject, handles_at
from svmviz.views.pauses import at_once
from svmviz.views.spectrum import ROUNDING

_MOST_ROWS = 6
_MOST_RIDGE_POINTS = 1000


def pair(subject: Subject) -> Exhibit:
    """φ(x)·φ(z) the long way, beside K(x, z)."""
    kernel, spots = (
        kernel_of(subject.scene.settings),
        subject.spots("pair", (-0.35, 0.3), (0.3, 0.45)),
    )
    both = subject.scene.space.inward(spots)
    matrix = kernel_matrix(kernel, both, both)
    handles = handles_at(spots, "x", "z")
    if not np.abs(matrix).max() < LARGEST_KERNEL_VALUE:
        return Exhibit([Words("The kernel overflows at these points.", True)], handles=handles)
    facts: dict[str, object] = {"pair_K": float(matrix[0, 1])}
    if not kernel.is_definite:
        return Exhibit(_mercer(matrix, facts), handles=handles, facts=facts)
    if kernel.family.feature_space == "unlisted":
        words = (
            f"K(x, z) = {number(matrix[0, 1])}. This kernel's φ has infinitely many coordinates, "
            "with no short list to multiply out, so its formula is the way to their dot product."
        )
        return Exhibit([Words(words)], handles=handles, facts=facts)
    listings = {"input": _products, "monomials": _products, "damped monomials": _series}
    grid = listings[kernel.family.feature_space](kernel, both, facts)
    size = math.sqrt(abs(matrix[0, 0] * matrix[1, 1]))
    blanks = [""] * (len(grid.head) - 2)
    grid.rows.append(["K(x, z)", *blanks, Cell(rounded(matrix[0, 1], size=size), is_strong=True)])
    if subject.scene.scaling:
        grid.caption = "With x and z standardised"
    return Exhibit([grid], handles=handles, facts=facts)


def _products(kernel: Kernel, both: Floats, facts: dict[str, object]) -> Grid:
    kernel = Kernel.named("poly") if kernel.is_linear else kernel
    lowest = 0 if kernel.coef0 else kernel.degree
    powers = monomial_powers(both.shape[1], lowest, kernel.degree)
    weights = monomial_weights(kernel, powers)
    # A negative constant of degree 1 has no root, but it shifts only b.
    features = monomials(both, powers, np.sqrt(np.abs(weights)))
    products = np.sign(weights) * features[0] * features[1]
    size = float(np.linalg.norm(features, axis=1).prod())
    letters = ["x"] if both.shape[1] == 1 else ["x₁", "x₂"]
    rows: list[list[Cell | str]] = []
    for k, row in enumerate(powers[:_MOST_ROWS].tolist()):
        name = "".join(
            letter + superscript(p) if p > 1 else letter
            for letter, p in zip(letters, row, strict=True)
            if p
        )
        factor = "" if abs(weights[k]) == 1 else f"√{number(abs(weights[k]), 3)} "
        rows.append(
            [
                (factor + name).strip() or "1",
                *(number(each, 3) for each in (*features[:, k], products[k])),
            ]
        )
    if len(powers) > _MOST_ROWS:
        rows.append(
            [
                f"{len(powers) - _MOST_ROWS} more",
                "",
                "",
                rounded(products[_MOST_ROWS:].sum(), 3, size),
            ]
        )
    total = facts["pair_dot"] = float(products.sum())
    facts["pair_size"] = len(powers)
    facts["pair_without_cross"] = float(products[np.count_nonzero(powers, axis=1) < 2].sum())
    return Grid(
        "",
        ["φ", "φ(x)", "φ(z)", "Product"],
        [*rows, ["φ(x)·φ(z)", "", "", Cell(rounded(total, size=size), is_strong=True)]],
    )


def _series(kernel: Kernel, both: Floats, facts: dict[str, object]) -> Grid:
    """φ has a coordinate for every monomial. Those up to a degree give part of exp's series."""
    damping = math.exp(-kernel.gamma * float((both**2).sum()))
    inner = min(max(2 * kernel.gamma * float(both[0] @ both[1]), -1e9), 1e9)
    rows: list[list[Cell | str]] = []
    for degree in (0, 1, 2, 4, 8, 24):
        total = facts["pair_dot"] = damping * math.fsum(
            inner**k / math.factorial(k) for k in range(degree + 1)
        )
        rows.append(
            [
                f"to degree {degree}",
                f"{math.comb(both.shape[1] + degree, degree):,}",
                rounded(total),
            ]
        )
    return Grid("", ["φ, cut short", "Coordinates", "φ(x)·φ(z)"], rows)


def _mercer(matrix: Floats, facts: dict[str, object]) -> list[Block]:
    least, most = np.linalg.eigvalsh(matrix)
    is_broken = facts["breaks_mercer"] = bool(least < -ROUNDING * max(abs(least), abs(most)))
    size = max(abs(least), abs(most))
    eigenvalues = " and ".join(
        number(float(without_noise(each, ROUNDING * size))) for each in (most, least)
    )
    verdict = "so no φ can give this matrix" if is_broken else "so these two points prove nothing"
    return [
        Grid(
            "",
            ["K", "x", "z"],
            [[name, *map(number, row)] for name, row in zip("xz", matrix, strict=True)],
        ),
        Words(
            f"Its eigenvalues are {eigenvalues}, {verdict}.",
            is_broken,
        ),
    ]


def dimensions(subject: Subject) -> Exhibit:
    degree = subject.scene.settings.degree
    sizes = {n: math.comb(n + degree, degree) for n in (1, 2, 10, 100, 1000)}
    rows: list[list[Cell | str]] = [
        [f"{n:,}", f"{size:,}" if size < 1e15 else number(float(size), 3), f"{n:,}"]
        for n, size in sizes.items()
    ]
    grid = Grid(f"At degree {degree}", ["Features n", "Length of φ", "Products in K"], rows)
    return Exhibit(
        [grid],
        facts={"phi_size_100": sizes[100]},
    )


def ridge(subject: Subject) -> Resumable[Exhibit]:
    scene = subject.scene
    subject.require(scene.family == "regression", "Ridge regression is drawn beside a regression.")
    rows = np.flatnonzero(~scene.is_held)
    if not len(rows):
        return Exhibit()
    used = rows[stratified_sample(0 * rows, _MOST_RIDGE_POINTS)]
    X, y = scene.X[used], scene.space.along(1, scene.coordinates[used, 1])
    kernel, penalty = kernel_of(scene.settings), scene.settings.ridge_penalty
    key = "ridge", data_key(scene), kernel, penalty
    f = yield from subject.memo.get("ridge", key, lambda: at_once(fit_ridge, kernel, X, y, penalty))
    advice = controls_of(scene).advise(
        "Ridge's system is beyond float64 here.", ridge_penalty="raise λ", standardise="standardise"
    )
    subject.require(f, advice)
    assert f is not None
    error = float(np.sqrt(np.mean((f(X) - y) ** 2))) * scene.space.scaling.scale[1]
    points = (
        f"all {len(used):,} points"
        if len(used) == len(rows)
        else f"a sample of {len(used):,} points"
    )
    curve = subject.window.fractions(regression_curve(f, scene.space, subject.window)).clip(-50, 50)
    return Exhibit(
        [
            Words(
                f"Kernel ridge leans on {points}. Its root mean square error is {number(error, 3)}."
            )
        ],
        [Stroke("line", curve, "accent", 3, text="Kernel ridge")],
        facts={"ridge_error": error, "ridge_terms": len(f.centres), "ridge_penalty": penalty},
    )
