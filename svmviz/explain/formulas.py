"""Formulas with their live numbers, in TeX. Names that users chose never enter them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from latex2mathml.converter import convert

from svmviz.explain.numbers import tex_number
from svmviz.models.ensembles import OneVsAll, Tournament
from svmviz.scene.fit import Fit
from svmviz.solver.kernels import Kernel

_MOST_TERMS = 6
_COEFFICIENTS = {
    "classes": r"\alpha_i y_i",
    "regression": r"(\alpha_i - \alpha_i^*)",
    "novelty": r"\alpha_i",
}


_DECIMAL = re.compile(r"\d+\.\d+")
_convert = lru_cache(maxsize=256)(convert)


def mathml(tex: str) -> str:
    """Converting takes longer than a fit, but in a drag only the decimals change."""
    decimals = iter(_DECIMAL.findall(tex))
    return re.sub(r"7\.777", lambda _: next(decimals), _convert(_DECIMAL.sub("7.777", tex)))


def tex_sum(terms: Iterable[tuple[float, str]]) -> str:
    """Σ coefficient · symbol, written as a person would."""
    text = ""
    for coefficient, symbol in terms:
        size = tex_number(abs(coefficient))
        if size != "0":
            factor = "" if size == "1" and symbol else size + r"\," * bool(symbol)
            text += f" {'-' if coefficient < 0 else '+'} {factor}{symbol}"
    return text.removeprefix(" + ").strip() or "0"


def tex_kernel(kernel: Kernel, first: str = "x", second: str = "z") -> str:
    measure = kernel.family.measure.tex.format(x=first, z=second)
    return kernel.family.tex.format(
        measure=measure,
        inner=tex_sum([(kernel.gamma, measure), (kernel.coef0, "")]),
        negated=tex_sum([(-kernel.gamma, measure)]),
        degree=kernel.degree,
    )


def variables(letter: str, dimensions: int) -> list[str]:
    return [letter] if dimensions == 1 else [f"{letter}_{k + 1}" for k in range(dimensions)]


def tex_monomial(names: Sequence[str], powers: Iterable[int]) -> str:
    return " ".join(
        name + (f"^{{{power}}}" if power > 1 else "")
        for name, power in zip(names, powers, strict=True)
        if power
    )


def tex_function(fit: Fit, letter: str) -> str:
    """The right-hand side of the first machine's f, expanded where that is short."""
    machine, X = fit.model.pair_machines[0].machine, fit.X
    f = machine.f
    if machine.is_flat:
        return tex_number(f.offset)
    # What rounding leaves of a zero is not worth printing.
    negligible = 1e-8 * float(np.abs(machine.values).max())
    bias = (f.intercept if abs(f.intercept) > negligible else 0.0, "")
    if f.weights is not None and len(f.weights) < _MOST_TERMS:
        powers, scales = f.feature_map.powers, f.feature_map.scales
        powers = np.eye(X.shape[1], dtype=np.int64) if powers is None else powers
        coefficients = f.weights if scales is None else f.weights * scales
        reach = (np.abs(X).max(axis=0) ** powers).prod(axis=1)
        names = variables(letter, X.shape[1])
        terms = [
            (float(coefficient), tex_monomial(names, row))
            for coefficient, row, size in zip(coefficients, powers, reach, strict=True)
            if abs(coefficient) * size > negligible
        ]
        return tex_sum([*terms, bias])
    n_support = np.count_nonzero(machine.beta)
    term = tex_kernel(fit.recipe.kernel, f"{letter}_i", letter)
    return tex_sum(
        [(1.0, rf"\sum_{{i=1}}^{{{n_support}}} {_COEFFICIENTS[fit.family]}\,{term}"), bias]
    )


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
    if is_standardised and fit.family == "regression":
        shift, scale = fit.space.scaling.shift[1], fit.space.scaling.scale[1]
        function = tex_sum([(scale, f"[{function}]"), (shift, "")])
    lines = [f"f(x) = {function}"]
    if is_standardised:
        dimensions, scaling = fit.space.dimensions, fit.space.scaling
        names = variables("u", dimensions), variables("x", dimensions)
        lines += [
            f"{u} = ({tex_sum([(1.0, x), (-shift, '')])}) / {tex_number(scale)}"
            for u, x, shift, scale in zip(*names, scaling.shift, scaling.scale, strict=False)
        ]
    return lines
