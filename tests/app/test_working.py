"""The working, read back from its LaTeX as a student would read it."""

import math
import re
import shutil
import subprocess
from decimal import Decimal, localcontext

import numpy as np
import pytest
from scipy.optimize import linprog

from svmviz.explain.formulas import tex_fit
from svmviz.explain.uniqueness import has_other_multipliers
from svmviz.explain.working import Working
from svmviz.scene.commands import Gamma, Standardise
from svmviz.scene.fit import Fit
from svmviz.solver.kernels import kernel_matrix
from tests.app.helpers import drawn, fit_of, preset, resized

NUMBER = r"\d+(?:\.\d+)?(?:e-?\d+)?"
SALARIES = [(70, 150000), (85, 200000), (120, 450000), (150, 520000), (110, 480000)]
MODELS = [
    {"kernel": "linear", "is_hard": True},
    {"kernel": "linear"},
    {"kernel": "linear", "loss": "squared_hinge", "is_balanced": True},
    {"kernel": "linear", "model": "nu_svc", "nu": 0.4, "dimensions": 1},
    {"kernel": "poly", "is_hard": True},
    {"kernel": "rbf", "is_balanced": True},
    {"kernel": "linear", "model": "svr"},
    {"kernel": "rbf", "model": "nu_svr"},
    {"kernel": "rbf", "model": "one_class", "nu": 0.5},
]


def latex_of(scene, letter="α"):
    return Working(fit_of(scene), letter).latex()


def plain(tex):
    """Without TeX's spacing, and with powers of ten as in 1e-5."""
    tex = re.sub(r"\{\\times\}10\^\{(-?\d+)\}", r"e\1", tex).replace("{}", "")
    tex = re.sub(r"\\alpha_\{(\d+)\}(\^\*)?", lambda m: f"a{m[1]}{'s' if m[2] else ''}", tex)
    return re.sub(r"([xu])_(\d)", r"\1\2", tex).strip()


def value(text, **names):
    """An expression's value, in exact decimals."""
    text = re.sub(r"\^\{?(\d+)\}?", r"**\1", text.replace(r"\,", "*"))
    text = re.sub(r"(?<=[\ds]) (?=[axu]\d)", "*", text)
    text = re.sub(rf"(?<![\w.])(?<!\*\*){NUMBER}", r"D('\g<0>')", text)
    text = re.sub(r"\((-?D\('[^']*'\), -?D\('[^']*'\))\)", r"np.array([\1])", text)
    with localcontext(prec=80):
        return eval(text, {"D": Decimal, "np": np, **names})


def assert_shown_as(found, text, size):
    """To one unit of the last digit, or of the fourth where trailing zeros were left off."""
    shown = Decimal(text.replace(" ", ""))
    unit = min(10.0 ** shown.as_tuple().exponent, 10.0 ** (shown.adjusted() - 3))
    assert abs(float(found - shown)) <= 1.001 * (unit if shown else 1e-4 * size), (found, text)


def read(latex):
    """Each formula on one line, and the table's columns by their headings."""
    displays = re.findall(r"\\begin\{gather\*\}\n(.*?)\n\\end", latex, re.DOTALL)
    joined = " \\\\\n".join(displays).replace(" \\\\\n{}", " ")
    formulas = [plain(row) for row in joined.split(" \\\\\n")]
    head, *rows = (re.findall(r"\$(.*?)\$", row) for row in latex.splitlines() if " & " in row)
    return formulas, {name: [plain(row[k]) for row in rows] for k, name in enumerate(head)}


def kernel_from(scene):
    gamma = {"rbf": scene.settings.rbf_gamma, "poly": scene.settings.poly_gamma}
    gamma = Decimal(repr(gamma.get(scene.settings.kernel, 1.0)))
    return {
        "linear": lambda x, z: np.sum(x * z),
        "poly": lambda x, z: (gamma * np.sum(x * z) + 1) ** 2,
        "rbf": lambda x, z: (-gamma * np.sum((x - z) ** 2)).exp(),
    }[scene.settings.kernel]


def check_working(scene, fit):
    formulas, table = read(Working(fit, "α").latex())
    signed = [Decimal(cell) for cell in [*table.values()][-2]]
    alphas = {f"a{k + 1}": max(each, Decimal(0)) for k, each in enumerate(signed)}
    alphas |= {f"a{k + 1}s": max(-each, Decimal(0)) for k, each in enumerate(signed)}
    total = float(sum(alphas.values()))
    size = np.ptp(fit.heights) if scene.family == "regression" else 1.0

    def sides(start):
        return [each.split("=")[1:] for each in formulas if re.match(start, each)]

    (dual,), (optimum,) = sides("W =")
    assert_shown_as(value(dual, **alphas), optimum, total * size)
    for constraint in (each for each in formulas if re.match("(- )?a1?.* = ", each)):
        left, right = constraint.split("=")
        assert abs(value(left, **alphas) - value(right)) <= 1e-3 * total
    for mix, w in sides("w ="):
        for found, text in zip(np.ravel(value(mix)), w.strip(" ()").split(","), strict=True):
            assert_shown_as(found, text, total * np.abs(fit.X).max())
    biases = sides(r"b( . \\\w+)? =")
    assert biases
    for terms in biases:
        assert_shown_as(value(terms[0]), terms[-1], size)

    # From the typed points, through any scaling, to f.
    dimensions, letter = fit.space.dimensions, "u" if scene.scaling else "x"
    suffixes = ["1", "2"] if dimensions == 2 else [""]
    functions = sides(r"g\(u\) =") or sides(r"f\(x\) =")
    for row, point in enumerate(scene.points):
        names = {f"x{s}": Decimal(repr(part)) for s, part in zip(suffixes, point, strict=False)}
        names |= {f"u{s}": value(u, **names) for s in suffixes for (u,) in sides(f"u{s} =")}
        place = np.array([names[letter + s] for s in suffixes])
        cells = table[letter][row].split(",")
        assert np.array(cells, float) == pytest.approx(place.astype(float), rel=1e-3, abs=2e-4)
        names |= {letter: place if dimensions == 2 else place[0], "K": kernel_from(scene)}
        f = fit.values[0, row]
        assert_shown_as(Decimal(f), [*table.values()][-1][row], size)
        for (function,) in functions:
            assert float(value(function, **names)) == pytest.approx(f, abs=6e-3 * size)
        for (own_units,) in sides(r"f\(x\) =") if "g(u)" in table else []:
            found = float(value(own_units.replace("g(u)", "g"), g=Decimal(f)))
            assert found == pytest.approx(
                fit.space.heights(f), abs=1e-4 * fit.space.scaling.scale[1]
            )


def exercises(model, is_standardised):
    """Points at every scale from 1e-6 to 1e6, some with unlike axes or far from the origin."""
    random = np.random.default_rng(MODELS.index(model))
    for power in range(-6, 7):
        labels = np.array([0, 0, 0, 1, 1, 1, 1])
        X = (random.uniform(-1, 1, (7, 2)) + 1.3 * np.outer(2 * labels - 1, (1, 0.5))).round(2)
        X = (X + random.choice([0, 0, 5, 300])) * [1, random.choice([1, 1, 0.01])]
        X = [[float(f"{part * 10.0**power:.8g}") for part in row] for row in X]
        scene = Standardise(is_standardised).apply(drawn(X, labels, **model))
        yield Gamma().apply(scene) if model["kernel"] == "rbf" else scene


@pytest.mark.parametrize("is_standardised", [False, True])
@pytest.mark.parametrize("model", MODELS, ids=str)
def test_each_equation_holds_to_the_digits_shown(model, is_standardised):
    n_checked = 0
    for scene in exercises(model, is_standardised):
        fit = fit_of(scene)
        if isinstance(fit, Fit) and not re.search("roughly|approximate", latex_of(scene)):
            check_working(scene, fit)
            n_checked += 1
    # On raw coordinates, some are beyond float64, and say so.
    assert n_checked >= (13 if is_standardised else 8)


@pytest.mark.parametrize("name", ["three_points", "eight_points", "five_points", "four_points"])
def test_each_worked_example_holds_and_has_one_answer(name):
    scene = preset(name)
    check_working(scene, fit_of(scene))
    assert "not unique" not in latex_of(scene)
    assert r"\alpha" not in latex_of(scene, "λ")


def test_three_points_read_as_in_a_textbook():
    latex = latex_of(preset("three_points"))
    assert r"w = 0.4\,(1, 2) {}- 0.4\,(3, 1) {}= (-0.8, 0.4)" in latex
    assert r"b = 1 {}- 0.4\,(5) {}+ 0.4\,(5) {}= 1" in latex


def test_tiny_multipliers_keep_their_digits():
    scene = drawn(SALARIES, [0, 0, 1, 1, 1], kernel="linear", is_hard=True)
    check_working(scene, fit_of(scene))
    assert read(latex_of(scene))[1][r"\alpha"] == ["0", "3.2e-11", "3.2e-11", "0", "0"]


@pytest.mark.parametrize(
    ("X", "y", "settings", "is_unique"),
    [
        ([(1, 1), (2, 0), (2, 3), (3, 2), (4, 4)], [0, 0, 1, 1, 1], {}, False),
        # Four on the edges, but only the two that face each other can hold them.
        ([(0, 0), (-1, 0), (0, 1), (1, 1)], [0, 0, 1, 1], {}, True),
        ([(0, 0), (0, 0), (1, 1)], [0, 0, 1], {"kernel": "rbf"}, False),
        ([(0, 0), (1, 0), (0, 1), (1, 1)], [0, 0, 1, 1], {"kernel": "rbf"}, True),
        ([(0, 0), (0, 0), (1, 1)], [0, 0, 1], {"loss": "squared_hinge", "is_hard": False}, True),
        ([(0, 0), (1, 1), (2, 2), (3, 3)], [0] * 4, {"model": "svr", "epsilon": 0.3}, True),
        ([(0, 0), (0, 0), (2, 2), (3, 3)], [0] * 4, {"model": "svr", "epsilon": 0.3}, False),
    ],
)
def test_it_says_when_the_multipliers_are_not_unique(X, y, settings, is_unique):
    scene = drawn(X, y, **{"kernel": "linear", "is_hard": True} | settings)
    assert ("not unique" not in latex_of(scene)) == is_unique


@pytest.mark.parametrize("kernel", ["linear", "poly"])
def test_uniqueness_agrees_with_a_search_among_the_duals_optima(kernel):
    random, verdicts = np.random.default_rng(0), set()
    for _ in range(40):
        X, y = random.integers(-2, 3, (8, 2)).astype(float), np.tile([-1, 1], 4)
        fit = fit_of(drawn(X, y > 0, kernel=kernel, C=float(random.choice([0.1, 1, 10]))))
        # All optima share Kβ, Σβ and Σα.
        system = np.vstack([kernel_matrix(fit.recipe.kernel, X, X) * y, y, np.ones(8)])
        same = {"A_eq": system, "b_eq": system @ fit.alpha, "bounds": (0, fit.recipe.C)}
        aim = random.normal(size=8)
        spread = -linprog(aim, **same).fun - linprog(-aim, **same).fun
        assert has_other_multipliers(fit) == (spread > 1e-6)
        verdicts.add(spread > 1e-6)
    assert verdicts == {False, True}


def test_a_negative_optimum_is_one_formula():
    scene = resized(preset("ring", nu=0.5), 6)
    (shown,) = re.findall(r"\nW = (-[\d.]+)\n", latex_of(scene))
    assert math.isclose(
        float(shown), fit_of(scene).single.machine.certificate.objective, abs_tol=1e-4
    )


def test_the_playgrounds_formula_has_the_digits_to_class_far_points():
    scene = drawn([[2000.1], [2000.4]], [0, 1], kernel="linear", is_hard=True, dimensions=1)
    (formula,) = tex_fit(fit_of(scene), False)
    found = value(plain(formula).split("=")[1], x=Decimal("2000.4"))
    assert float(found) == pytest.approx(1, abs=2e-3)


def long_workings():
    yield latex_of(resized(preset("unbalanced", kernel="poly", is_balanced=True), 20))
    yield latex_of(Standardise(True).apply(resized(preset("wave", kernel="poly", degree=5), 8)))
    for model in MODELS:
        scenes = [*exercises(model, False)][::4]
        yield from (latex_of(scene) for scene in scenes if isinstance(fit_of(scene), Fit))


def test_long_formulas_are_wrapped_and_all_is_ascii():
    for latex in long_workings():
        assert latex.isascii()
        rows = "\n".join(re.findall(r"\\begin\{gather\*\}(.*?)\\end", latex, re.DOTALL))
        symbols = re.sub(r"[{}_^\\ ,]", "", re.sub(r"\\[a-z]+", "x", rows))
        assert max(map(len, symbols.splitlines())) <= 66


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_sets_it_inside_the_margins(tmp_path):
    body = "\n\n".join(long_workings())
    start = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    (tmp_path / "working.tex").write_text(f"{start}\n{body}\\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "working.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert not re.findall(r"Overfull \\hbox.*", log)
