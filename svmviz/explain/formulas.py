"""Formulas with their live numbers, in TeX. Names that users chose never enter them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from latex2mathml.converter import convert

from svmviz.explain.numbers import (
    MOST_DIGITS,
    NOISE,
    USUAL_DIGITS,
    as_shown,
    fewest_digits,
    tex_number,
    without_noise,
)
from svmviz.explain.sizes import size_of_f
from svmviz.models.ensembles import OneVsAll, Tournament
from svmviz.scene.fit import Fit
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import Kernel

# An f as written is within this share of a margin of the true one, at the training points.
F_TOLERANCE = 2e-3
_MOST_TERMS, _MOST_CHECKED = 6, 20
_COEFFICIENTS = {
    "classes": r"\alpha_i y_i",
    "regression": r"(\alpha_i - \alpha_i^*)",
    "novelty": r"\alpha_i",
}


_DECIMAL, _ANY_DECIMAL = re.compile(r"\d+\.\d+"), "9.999"
_convert = lru_cache(maxsize=256)(convert)


def mathml(tex: str) -> str:
    """The formula as MathML.

    Converting takes as long as a fit, but from one click to the next only the decimals change.
    So the formula's shape is converted and remembered, and its decimals are put back.
    """
    decimals, shape = iter(_DECIMAL.findall(tex)), _DECIMAL.sub(_ANY_DECIMAL, tex)
    return re.sub(re.escape(_ANY_DECIMAL), lambda _: next(decimals), _convert(shape))


def tex_sum(terms: Iterable[tuple[float, str]], digits: int = USUAL_DIGITS) -> str:
    """Σ coefficient · symbol, written as a person would."""
    text = ""
    for coefficient, symbol in terms:
        size = tex_number(abs(coefficient), digits)
        if size != "0":
            term = size if not symbol else symbol if size == "1" else rf"{size}\,{symbol}"
            text += f" {'-' if coefficient < 0 else '+'} {term}"
    return text.removeprefix(" + ").strip() or "0"


def tex_kernel(
    kernel: Kernel, first: str = "x", second: str = "z", digits: int = USUAL_DIGITS
) -> str:
    measure = kernel.family.measure.tex.format(x=first, z=second)
    return kernel.family.tex.format(
        measure=measure,
        inner=tex_sum([(kernel.gamma, measure), (kernel.coef0, "")], digits),
        negated=tex_sum([(-kernel.gamma, measure)], digits),
        degree=kernel.degree,
    )


def variables(letter: str, dimensions: int) -> list[str]:
    return [letter] if dimensions == 1 else [f"{letter}_{k + 1}" for k in range(dimensions)]


def tex_monomial(names: Sequence[str], powers: Iterable[int]) -> str:
    return " ".join(
        f"{name}^{{{power}}}" if power > 1 else name
        for name, power in zip(names, powers, strict=True)
        if power
    )


def expansion(fit: Fit, letter: str) -> tuple[list[tuple[float, str]], int] | None:
    """The terms of the first machine's f and the digits they need, if it is a short polynomial."""
    pair = fit.model.pair_machines[0]
    machine, f, X = pair.machine, pair.machine.f, fit.X[pair.rows]
    if machine.is_flat:
        coefficients, reach, symbols = np.array([f.offset]), np.ones(1), [""]
    elif f.weights is not None and len(f.weights) < _MOST_TERMS:
        powers, scales = f.feature_map.powers, f.feature_map.scales
        powers = np.eye(X.shape[1], dtype=np.int64) if powers is None else powers
        coefficients = np.append(f.weights if scales is None else f.weights * scales, f.intercept)
        reach = np.append((np.abs(X).max(axis=0) ** powers).prod(axis=1), 1)
        symbols = [*(tex_monomial(variables(letter, X.shape[1]), row) for row in powers), ""]
    else:
        return None
    coefficients[np.abs(coefficients) * reach <= NOISE * size_of_f(fit)] = 0
    terms = list(zip(coefficients.tolist(), symbols, strict=True))
    return terms, _digits(coefficients, reach, F_TOLERANCE * size_of_f(fit))


def _digits(coefficients: Floats, reach: Floats, tolerance: float) -> int:
    """Enough for a sum of these coefficients times numbers no larger than `reach`."""
    found = fewest_digits(
        lambda n: np.abs(as_shown(coefficients, n) - coefficients) @ reach, tolerance
    )
    return found or MOST_DIGITS


def tex_function(fit: Fit, letter: str) -> str:
    """The right-hand side of the first machine's f, expanded where that is short."""
    if expanded := expansion(fit, letter):
        return tex_sum(*expanded)
    machine, size = fit.model.pair_machines[0].machine, size_of_f(fit)
    bias = without_noise([machine.f.intercept], NOISE * size)
    term = tex_kernel(fit.recipe.kernel, f"{letter}_i", letter)
    total = (
        rf"\sum_{{i=1}}^{{{np.count_nonzero(machine.beta)}}} {_COEFFICIENTS[fit.family]}\,{term}"
    )
    return tex_sum([(1.0, total), (bias[0], "")], _digits(bias, np.ones(1), F_TOLERANCE * size))


def tex_scaling(fit: Fit, tolerance: float) -> list[str]:
    """Each u from its x, in digits that keep u within the tolerance and f within its own."""
    pair, dimensions = fit.model.pair_machines[0], fit.space.dimensions
    shifts, scales = (
        np.array(part[:dimensions]) for part in (fit.space.scaling.shift, fit.space.scaling.scale)
    )
    chosen = slice(None, None, 1 + (len(pair.rows) - 1) // _MOST_CHECKED)
    X, values = fit.X[pair.rows[chosen]], pair.machine.values[chosen]
    shifts = without_noise(shifts, 1e-14 * scales)

    def errors(digits: int) -> Floats:
        shown = (X * scales + (shifts - as_shown(shifts, digits))) / as_shown(scales, digits)
        of_f = (pair.machine.f(shown) - values) / (F_TOLERANCE * size_of_f(fit))
        return np.append((shown - X) / tolerance, of_f)

    digits = fewest_digits(errors, 1) or MOST_DIGITS
    names = variables("u", dimensions), variables("x", dimensions)
    return [
        f"{u} = ({tex_sum([(1.0, x), (-shift, '')], digits)}) / {tex_number(scale, digits)}"
        for u, x, shift, scale in zip(*names, shifts, scales, strict=True)
    ]


def height_scaling(fit: Fit, tolerance: float) -> tuple[float, float, int]:
    """A regression's shift and scale for y, and digits that keep it within `tolerance` scales."""
    shift, scale = fit.space.scaling.shift[1], fit.space.scaling.scale[1]
    shift = float(without_noise(shift, 1e-14 * scale))
    reach = np.array([1, np.abs(fit.heights).max()])
    return shift, scale, _digits(np.array([shift, scale]), reach, tolerance * scale)


def tex_fit(fit: Fit, is_standardised: bool) -> list[str]:
    """f(x), and the definition of its variables where they are standardised."""
    if not fit.single:
        rule = rf"\text{{the winner of most of the {len(fit.model.pair_machines)} duels}}"
        if isinstance(fit.model, Tournament):
            rule = r"\text{the last one left in the knockout}"
        elif isinstance(fit.model, OneVsAll):
            rule = rf"\text{{the one of the {len(fit.classes)} with the highest score }} f_k(x)"
        return [rf"\text{{class}}(x) = {rule}"]
    letter = "u" if is_standardised else "x"
    function = tex_function(fit, letter)
    if not is_standardised:
        return [f"f(x) = {function}"]
    if fit.family == "regression":
        shift, scale, digits = height_scaling(fit, F_TOLERANCE)
        function = tex_sum([(scale, f"[{function}]"), (shift, "")], digits)
    return [f"f(x) = {function}", *tex_scaling(fit, F_TOLERANCE)]
