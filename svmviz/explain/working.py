"""One machine worked out as an exercise, in TeX. Formulas come in pieces, to wrap."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from svmviz.explain.formulas import tex_function, tex_kernel, tex_sum
from svmviz.explain.numbers import number, tex_number
from svmviz.models.duals import pose
from svmviz.scene.fit import Fit
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import kernel_matrix

MOST_POINTS = 20
TOLERANCE = 1e-9
_SYMBOLS_A_LINE = 68

Formula = list[str]


@dataclass(frozen=True)
class Line:
    """A sentence of our own, in plain text, and the formulas that follow it."""

    words: str
    formulas: list[Formula]


def pieces(left: str, terms: list[tuple[float, str]], right: str = "") -> Formula:
    written = [tex_sum([(round(c, 10) if abs(c) < 1e5 else c, symbol)]) for c, symbol in terms]
    first, *rest = [text for text in written if text != "0"] or ["0"]
    # The empty group keeps a leading sign an operator.
    signed = ["{}" + (text if text.startswith("-") else f"+ {text}") for text in rest]
    return [f"{left} {first}", *signed, *([f"{{}}{right}"] if right else [])]


class Working:
    def __init__(self, fit: Fit, letter: str) -> None:
        self.fit, self.letter = fit, letter
        self._tex = r"\alpha" if letter == "α" else r"\lambda"
        pair = fit.model.only
        self._machine, self.X, self.y = pair.machine, fit.X[pair.rows], fit.targets_in(pair)
        dual = pose(fit.recipe, self.X, self.y, fit.weights[pair.rows])
        self._problem = problem = dual.problem
        self._owners = np.arange(len(self.X)) if dual.owners is None else dual.owners
        self.numbers = pair.rows + 1
        self._signs = np.where(problem.upper > 0, 1.0, -1.0)
        self._beta = pair.machine.beta if pair.machine.variables is None else pair.machine.variables
        points = self.X[self._owners]
        self._matrix = kernel_matrix(fit.recipe.kernel, points, points) + np.diag(problem.ridge)
        stars = [r"^*" * (fit.family == "regression" and sign < 0) for sign in self._signs.tolist()]
        self._names = [
            f"{self._tex}_{{{self.numbers[k]}}}{star}"
            for k, star in zip(self._owners, stars, strict=True)
        ]
        groups = range(problem.split), range(problem.split, len(self._beta))
        self._groups = [group for group in groups if group]

    def dual(self) -> list[Line]:
        problem, signs, names = self._problem, self._signs, self._names
        terms = list(zip((signs * problem.target).tolist(), names, strict=True))
        for a, b in combinations_with_replacement(range(len(names)), 2):
            squared = f"({names[a]})^2" if "*" in names[a] else f"{names[a]}^2"
            size = -signs[a] * signs[b] * self._matrix[a, b]
            terms.append((size / 2, squared) if a == b else (size, f"{names[a]} {names[b]}"))
        constraints = []
        for group in self._groups:
            turn = signs[group[0]] if len(self._groups) > 1 else 1
            total = tex_number(round(turn * problem.start[group].sum(), 10))
            constraints.append(
                pieces("", [(turn * signs[k], names[k]) for k in group], f"= {total}")
            )
        bounds = problem.upper - problem.lower
        for bound in np.unique(bounds):
            which = ", ".join(name for name, own in zip(names, bounds, strict=True) if own == bound)
            which = f"{self._tex}_i" if (bounds == bound).all() else which
            constraints.append(
                [rf"0 \le {which}" + (rf" \le {tex_number(bound)}" if np.isfinite(bound) else "")]
            )
        kernel = f"K(x, z) = {tex_kernel(self.fit.recipe.kernel)}"
        diagonal = ", and 1/(2C) added to its diagonal" * self.fit.recipe.is_squared
        return [
            Line(f"With this kernel{diagonal},", [[kernel]]),
            Line("the dual is to maximise", [pieces("W =", terms)]),
            Line("subject to", constraints),
        ]

    def table(self) -> tuple[list[str], list[list[str]]]:
        """The heading and the rows, in plain text."""
        is_regression, has_y = self.fit.family == "regression", self.fit.family != "novelty"
        multipliers = np.bincount(self._owners, self._beta)
        multiplier = f"{self.letter} − {self.letter}*" if is_regression else self.letter
        rows = [
            [
                str(self.numbers[k]),
                ", ".join(number(part) for part in self.X[k]),
                *(
                    [number(self.y[k]) if is_regression else "+1" if self.y[k] > 0 else "−1"]
                    * has_y
                ),
                number(round(multipliers[k] if is_regression else abs(multipliers[k]), 10)),
                number(round(self._machine.values[k], 8)),
            ]
            for k in range(len(self.X))
        ]
        return ["i", "x", *["y"] * has_y, multiplier, "f(x)"], rows

    def solution(self) -> list[Line]:
        model, lines = self.fit.recipe.model, []
        if self.fit.recipe.kernel.is_linear:
            points = self.X[self._owners]
            terms = [(beta, _vector(point)) for beta, point in zip(self._beta, points, strict=True)]
            lines.append(
                Line(
                    "w is a mix of the support vectors:",
                    [pieces("w =", terms, f"= {_vector(self._beta @ points)}")],
                )
            )
        symbols = {
            "nu_svc": [r"b - \rho", r"b + \rho"],
            "nu_svr": [r"b + \epsilon", r"b - \epsilon"],
        }
        for group, symbol in zip(self._groups, symbols.get(model, ["b"]), strict=True):
            lines.append(self._bias(group, symbol))
        machine = self._machine
        terms = [
            (beta, f"K({_vector(point)}, x)")
            for beta, point in zip(machine.beta, self.X, strict=True)
        ]
        short = tex_function(self.fit, "x")
        formulas = [pieces("f(x) =", [*terms, (machine.f.intercept, "")])]
        if r"\sum" not in short:
            formulas.append([f"f(x) = {short}"])
        words = "Divided by the margin ρ, that gives" if model == "nu_svc" else "So"
        return [*lines, Line(words, formulas)]

    def _bias(self, group: range, symbol: str) -> Line:
        problem, beta = self._problem, self._beta
        wishes = problem.target - self._matrix @ beta
        free = [k for k in group if problem.lower[k] < beta[k] < problem.upper[k]]
        if not free:
            low = max((wishes[k] for k in group if beta[k] < problem.upper[k]), default=None)
            high = min((wishes[k] for k in group if beta[k] > problem.lower[k]), default=None)
            ends = [round(end, 10) for end in (low, high) if end is not None]
            limits = [f"{tex_number(round(low, 10))} \\le"] if low is not None else []
            limits += [
                symbol,
                *([f"\\le {tex_number(round(high, 10))}"] if high is not None else []),
            ]
            words = (
                f"No {self.letter} is strictly between its bounds, so a range is optimal. Take its "
            )
            taken = f"{symbol} = {tex_number(sum(ends) / len(ends))}"
            return Line(
                words + ("middle:" if len(ends) > 1 else "end:"), [[" ".join(limits)], [taken]]
            )
        first, others = free[0], len(free) - 1
        terms = [(problem.target[first], "")]
        terms += [
            (-own, f"({tex_number(round(value, 10))})")
            for own, value in zip(beta, self._matrix[first], strict=True)
        ]
        agreement = {0: "", 1: " The other such point gives the same."}.get(
            others, f" The other {others} such points give the same."
        )
        words = (
            f"Point {self.numbers[self._owners[first]]} has its {self.letter} strictly between "
            f"the bounds, which fixes b.{agreement}"
        )
        return Line(
            words, [pieces(f"{symbol} =", terms, f"= {tex_number(round(wishes[first], 9))}")]
        )

    def accuracy(self) -> str:
        certificate = self._machine.certificate
        reached = f"KKT violation {number(certificate.kkt_violation, 2)}"
        if certificate.kkt_violation > TOLERANCE or certificate.status == "unfinished":
            return f"Not solved to a tolerance of 1e-9 at this scale: {reached}."
        return f"Solved to a tolerance of 1e-9, with W = {number(certificate.objective)}."

    def latex(self) -> str:
        """Needs only amsmath."""
        head, rows = self.table()
        cells = [
            " & ".join(f"${_plain_to_tex(cell)}$" for cell in row) + r" \\" for row in (head, *rows)
        ]
        table = [
            r"\begin{center}",
            rf"\begin{{tabular}}{{{'r' * len(head)}}}",
            cells[0] + r" \hline",
            *cells[1:],
            r"\end{tabular}",
            r"\end{center}",
        ]
        parts = [
            r"\allowdisplaybreaks",
            *map(_latex_line, self.dual()),
            _latex_words(self.accuracy()),
            *table,
            *map(_latex_line, self.solution()),
        ]
        return "\n".join(parts) + "\n"


def _vector(point: Floats) -> str:
    return "(" + ", ".join(tex_number(round(part, 10)) for part in point.tolist()) + ")"


def _plain_to_tex(text: str) -> str:
    plain = text.translate(
        str.maketrans({"α": r"\alpha", "λ": r"\lambda", "ρ": r"\rho", "−": "-", "*": "^*"})
    )
    return re.sub(r"×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", _power_of_ten, plain)


def _power_of_ten(found: re.Match[str]) -> str:
    return rf"\times 10^{{{unicodedata.normalize('NFKC', found[1]).replace('−', '-')}}}"


def _latex_words(words: str) -> str:
    return re.sub(r"\S*[^\x00-\x7f][^\s.,]*", lambda found: f"${_plain_to_tex(found[0])}$", words)


def _latex_line(line: Line) -> str:
    rows = [row.replace("‖", r"\|") for formula in line.formulas for row in _wrapped(formula)]
    return "\n".join(
        [_latex_words(line.words), r"\begin{gather*}", " \\\\\n".join(rows), r"\end{gather*}"]
    )


def _wrapped(formula: list[str]) -> list[str]:
    """TeX does not break a displayed formula, so it would run off the page."""
    rows: list[str] = []
    room = 0
    for piece in formula:
        width = len(re.sub(r"[{}_^]", "", re.sub(r"\\[a-z]+", "x", piece))) + 1
        if width > room:
            rows.append("")
            room = _SYMBOLS_A_LINE
        rows[-1], room = f"{rows[-1]} {piece}".lstrip(), room - width
    return rows
