"""Numbers, formulas and sentences."""

import re

import pytest
from latex2mathml.converter import convert

from svmviz.explain.formulas import mathml, tex_fit
from svmviz.explain.numbers import number, percent, rounded
from svmviz.scene.commands import Standardise
from tests.app.helpers import drawn, fit_of, page_view, preset, view_of
from tests.solver.test_hard_cases import CASES


@pytest.mark.parametrize(
    ("name", "formula", "alphas"),
    [
        ("three_points", r"-0.8\,x_1 + 0.4\,x_2 + 1", "0 0.4 0.4"),
        ("eight_points", r"-6.6402\,x_1 - 9.3278\,x_2 + 7.9337", "65.5502 65.5502 0 0 0 0 0 0"),
        ("five_points", r"0.6667\,x^{2} - 5.3333\,x + 9", "0 2.5 0 7.3333 4.8333"),
        ("four_points", "x_1 x_2", "0.125 0.125 0.125 0.125"),
    ],
)
def test_worked_examples_are_exact_to_the_digits_shown(name, formula, alphas):
    scene = preset(name)
    assert tex_fit(fit_of(scene), False)[0].replace("= - ", "= -") == f"f(x) = {formula}"
    assert (
        " ".join(alpha for alpha, _, _ in page_view("playground", scene, table=0).figures) == alphas
    )


def test_standardised_variables_are_defined():
    scene = Standardise(True).apply(
        drawn([[10, 0], [30, 0]], [0, 1], kernel="linear", dimensions=1)
    )
    assert tex_fit(fit_of(scene), True) == ["f(x) = u", "u = (x - 20) / 10"]


def test_remembered_conversions_keep_their_own_numbers():
    for tex in (r"1.5\,x^{2} - 9.999", r"0.25\,x^{2} - 3.0{\times}10^{-7}"):
        assert mathml(tex) == convert(tex)


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.0, "0"), (100, "100"), (2 / 3, "0.6667"), (-1.9544e-5, "−1.954×10⁻⁵"), (1e6, "1×10⁶")],
)
def test_numbers(value, text):
    assert number(value) == text


def test_only_what_is_tiny_beside_its_neighbours_is_zero():
    assert (rounded(3e-12), rounded(3e-12, size=1e-10)) == ("0", "3×10⁻¹²")


def test_one_miss_is_never_shown_as_perfect():
    assert (percent(19_999, 20_000), percent(7, 7)) == ("99.9%", "100%")
    assert (percent(0), percent(1, 10_000)) == ("0%", "0.01%")


def test_a_curved_margin_is_measured_in_feature_space():
    assert view_of(preset("three_points")).readouts[2][:2] == ("Margin width", "2.2361")
    assert view_of(preset("moons")).readouts[2].label == "Margin width in feature space"


def test_an_indefinite_kernel_claims_no_optimum():
    _, _, width, verdict = view_of(preset("moons", kernel="sigmoid")).readouts
    assert (width.value, verdict.value) == ("none", "Stationary point")
    assert "gap" not in verdict.detail


SATURATED = CASES["sigmoid_worse_than_chance"]


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (drawn([], []), "no points.*Click"),
        (drawn([[0, 0], [1, 1]], [1, 1]), "one class.*another class"),
        (preset("xor", kernel="linear", is_hard=True), "inseparable.*Switch off"),
        (drawn([[0], [1e-13], [1]], [0, 1, 1], is_hard=True), "too thin for float64"),
        (drawn([[1e29], [0]], [0, 1], kernel="poly", degree=9), "overflows.*Standardise"),
        (drawn(SATURATED["X"], SATURATED["y"], kernel="sigmoid"), "saturated.*Lower γ"),
        (preset("moons", rbf_gamma=1e6), "saturated.*Lower γ"),
        (preset("moons", rbf_gamma=1e-8), "saturated.*Raise γ"),
        (preset("overlap", kernel="poly", degree=8, poly_gamma=1e3, C=1e9), "unfinished.*Lower C"),
    ],
)
def test_trouble_gets_a_sentence_on_what_to_do(scene, words):
    assert re.search(words, view_of(scene).status.sentence)
