"""One machine worked out as an exercise, in TeX.

A result has the usual digits. The numbers that lead to it have as many more as a reader needs
to get that result from them.
"""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from svmviz.explain.formulas import (
    F_TOLERANCE,
    expansion,
    height_scaling,
    tex_kernel,
    tex_scaling,
    tex_sum,
)
from svmviz.explain.latex import TEX_LETTERS, Formula, Line, latex_line, latex_table
from svmviz.explain.numbers import (
    MOST_DIGITS,
    NOISE,
    USUAL_DIGITS,
    as_shown,
    fewest_digits,
    last_place,
    number,
    tex_number,
    without_noise,
)
from svmviz.explain.sizes import is_tight, size_of_f
from svmviz.explain.uniqueness import has_other_multipliers
from svmviz.models.duals import pose
from svmviz.scene.fit import Fit
from svmviz.scene.scene import Scaling
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import kernel_matrix

MOST_POINTS = 20
_ROUGH = "At this scale rounding swamps the next sum, so it holds only roughly. "
# What float64 may leave of a standardised coordinate that is 0.
_ROUNDING = 1e-14
# Half of the last digit of a standardised coordinate.
_SCALING_TOLERANCE = 5e-5


def pieces(left: str, terms: list[tuple[float, str]], digits: int, right: str = "") -> Formula:
    first, *rest = [tex_sum([term], digits) for term in terms if term[0]] or ["0"]
    # The empty group keeps a leading sign an operator.
    signed = ["{}" + (text if text.startswith("-") else f"+ {text}") for text in rest]
    return [f"{left} {first}", *signed, *([f"{{}}= {right}"] if right else [])]


class Working:
    def __init__(self, fit: Fit, letter: str) -> None:
        self.fit, self.letter, self._tex = fit, letter, TEX_LETTERS[letter]
        pair = fit.model.only
        self._machine = machine = pair.machine
        self.X, self.y, self.numbers = fit.X[pair.rows], fit.targets_in(pair), pair.rows + 1
        dual = pose(fit.recipe, self.X, self.y, fit.weights[pair.rows])
        self._problem = problem = dual.problem
        self._owners = np.arange(len(self.X)) if dual.owners is None else dual.owners
        self._signs = np.where(problem.upper > 0, 1.0, -1.0)
        self._beta = machine.beta if machine.variables is None else machine.variables
        self._size = size_of_f(fit)

        self._is_regression = fit.family == "regression"
        self._is_standardised = fit.space.scaling != Scaling()
        # What the machine's input, target and function are called.
        self._x, self._y, self._f = "x", "y", "f(x)"
        if self._is_standardised:
            self.X, self._x = without_noise(self.X, _ROUNDING), "u"
        if self._is_standardised and self._is_regression:
            self.y, self._y, self._f = without_noise(self.y, _ROUNDING), "v", "g(u)"

        points = self.X[self._owners]
        matrix = kernel_matrix(fit.recipe.kernel, points, points)
        lengths = np.sqrt(np.abs(matrix.diagonal()))
        self._matrix = without_noise(matrix, 1e-15 * np.outer(lengths, lengths))
        self._matrix += np.diag(problem.ridge)
        self._names = [
            f"{self._tex}_{{{self.numbers[k]}}}{'^*' if self._is_regression and sign < 0 else ''}"
            for k, sign in zip(self._owners, self._signs, strict=True)
        ]
        groups = range(problem.split), range(problem.split, len(self._beta))
        self._groups = [group for group in groups if group]

    def dual(self) -> list[Line]:
        problem, signs, names = self._problem, self._signs, self._names
        terms = list(zip((signs * problem.target).tolist(), names, strict=True))
        pairs = list(combinations_with_replacement(range(len(names)), 2))
        for a, b in pairs:
            squared = f"({names[a]})^2" if "*" in names[a] else f"{names[a]}^2"
            size = -signs[a] * signs[b] * self._matrix[a, b]
            terms.append((size / 2, squared) if a == b else (size, f"{names[a]} {names[b]}"))
        alpha = np.abs(as_shown(self._beta, self._alpha_digits))
        products = np.append(alpha, alpha[np.array(pairs)].prod(axis=1))
        coefficients = [coefficient for coefficient, _ in terms]
        digits, caveat = _digits_for(
            lambda n: as_shown(coefficients, n) @ products, *self._objective
        )
        kernel = f"K(x, z) = {tex_kernel(self.fit.recipe.kernel, digits=MOST_DIGITS)}"
        diagonal = ", and 1/(2C) added to its diagonal" if self.fit.recipe.is_squared else ""
        return [
            *self._scaling(),
            Line(f"With this kernel{diagonal},", [[kernel]]),
            Line("the dual is to maximise", [pieces("W =", terms, digits)]),
            Line("subject to", self._constraints()),
            *(
                [Line("At this scale rounding swamps W, so it holds only roughly.", [])]
                if caveat
                else []
            ),
        ]

    def _scaling(self) -> list[Line]:
        if not self._is_standardised:
            return []
        formulas = tex_scaling(self.fit, _SCALING_TOLERANCE)
        if self._is_regression:
            shift, scale, digits = height_scaling(self.fit, _SCALING_TOLERANCE)
            centred = tex_sum([(1.0, "y"), (-shift, "")], digits)
            formulas.append(f"v = ({centred}) / {tex_number(scale, digits)}")
        return [Line("The points are standardised first:", [[each] for each in formulas])]

    def _constraints(self) -> list[Formula]:
        problem, signs, names, digits = self._problem, self._signs, self._names, self._alpha_digits
        constraints = []
        for group in self._groups:
            turn = signs[group[0]] if len(self._groups) > 1 else 1
            terms = [(turn * signs[k], names[k]) for k in group]
            total = tex_number(turn * problem.start[group].sum(), digits)
            constraints.append(pieces("", terms, digits, total))
        bounds = problem.upper - problem.lower
        for bound in np.unique(bounds):
            *others, last = (name for name, own in zip(names, bounds, strict=True) if own == bound)
            if (bounds == bound).all():
                others, last = [], f"{self._tex}_i"
            top = rf" \le {tex_number(bound, digits)}" if np.isfinite(bound) else ""
            first, *rest = [*(f"{name}," for name in others), last + top]
            constraints.append([rf"0 \le {first}", *rest])
        return constraints

    @cached_property
    def _objective(self) -> tuple[float, float]:
        """W at the fit, and its natural size."""
        size = float(np.abs(self._beta).sum()) * self._size / self._stretch
        return float(without_noise(self._machine.certificate.objective, 1e-12 * size)), size

    @property
    def _stretch(self) -> float:
        """What the dual's own f is multiplied by: 1/ρ in a ν-SVC."""
        return self._machine.bound if self.fit.recipe.model == "nu_svc" else 1.0

    @cached_property
    def _alpha_digits(self) -> int:
        def objective(digits: int) -> float:
            beta = as_shown(self._beta, digits)
            return float(beta @ (self._problem.target - self._matrix @ beta / 2))

        return _digits_for(objective, *self._objective)[0]

    @cached_property
    def _point_digits(self) -> int | None:
        """Enough for f, as a sum over the points, to give the table's values."""
        machine = self._machine

        def error(digits: int) -> Floats:
            X, beta, b = (as_shown(part, digits) for part in (self.X, machine.beta, self._b))
            # A reader may put in the points as typed, or as the table has them.
            found = kernel_matrix(self.fit.recipe.kernel, np.vstack([self.X, X]), X) @ beta + b
            return found - np.tile(machine.values, 2)

        return fewest_digits(error, F_TOLERANCE * self._size)

    @property
    def _b(self) -> float:
        return float(without_noise(self._machine.f.intercept, NOISE * self._size))

    def optimum(self) -> Line:
        """What the table's multipliers achieve."""
        certificate, letter = self._machine.certificate, self.letter
        formulas = [[f"W = {tex_number(self._objective[0])}"]]
        if not is_tight(self.fit):
            violation = tex_number(certificate.kkt_violation, 2)
            return Line(
                f"The solver could not reach the optimum closely, so the table's {letter} and all "
                "that follows are approximate:",
                [*formulas, [rf"\text{{KKT violation}} = {violation}"]],
            )
        words = f"The {letter} in the table reach the maximum:"
        if certificate.status == "stationary":
            words = f"This kernel is indefinite, so the table's {letter} are a stationary point:"
        if has_other_multipliers(self.fit):
            words = f"Here {letter} is not unique: others give the same w and the same f. {words}"
        return Line(words, formulas)

    def table(self, is_tex: bool = False) -> tuple[list[str], list[list[str]]]:
        """The heading and the rows, in plain text or in TeX."""
        write, letter = (tex_number, self._tex) if is_tex else (number, self.letter)
        write_point = partial(write, digits=self._point_digits or MOST_DIGITS)
        multipliers = np.bincount(self._owners, self._beta)
        columns = {
            "i": [str(each) for each in self.numbers],
            self._x: [", ".join(map(write_point, point)) for point in self.X],
        }
        if self._is_regression:
            columns[self._y] = [*map(write_point, self.y)]
            letter = f"{letter} - {letter}^*" if is_tex else f"{letter} − {letter}*"
        else:
            multipliers = np.abs(multipliers)
        if self.fit.family == "classes":
            columns["y"] = ["+1" if sign > 0 else write(-1) for sign in self.y]
        columns[letter] = [write(each, self._alpha_digits) for each in multipliers]
        columns[self._f] = [*map(write, without_noise(self._machine.values, NOISE * self._size))]
        return [*columns], [[*row] for row in zip(*columns.values(), strict=True)]

    def solution(self) -> list[Line]:
        symbols = {
            "nu_svc": [r"b - \rho", r"b + \rho"],
            "nu_svr": [r"b + \epsilon", r"b - \epsilon"],
        }.get(self.fit.recipe.model, ["b"])
        return [
            *([self._weights()] if self.fit.recipe.kernel.is_linear else []),
            *map(self._bias, self._groups, symbols),
            self._function(),
        ]

    def _weights(self) -> Line:
        beta, points = self._beta, self.X[self._owners]
        centre = 0 if self.fit.family == "novelty" else points.mean(axis=0)
        sizes = np.abs(beta) @ np.abs(points - centre) + 1e-6 * np.abs(beta) @ np.abs(points)
        w = without_noise(beta @ (points - centre), NOISE * sizes)
        digits, caveat = _digits_for(lambda n: as_shown(beta, n) @ as_shown(points, n), w, sizes)
        terms = [(own, _vector(point, digits)) for own, point in zip(beta, points, strict=True)]
        return Line(
            f"{caveat}w is a mix of the support vectors:",
            [pieces("w =", terms, digits, _vector(w, USUAL_DIGITS))],
        )

    def _bias(self, group: range, symbol: str) -> Line:
        problem, beta, machine = self._problem, self._beta, self._machine
        size = self._size / self._stretch
        # The b that would put each point on its edge.
        sums = (machine.values[self._owners] - machine.f.intercept) / self._stretch
        wishes = without_noise(problem.target - problem.ridge * beta - sums, NOISE * size)
        can_rise, can_fall = beta < problem.upper, beta > problem.lower
        free = [k for k in group if can_rise[k] and can_fall[k]]
        if not free:
            lows, highs = ([wishes[k] for k in group if can[k]] for can in (can_rise, can_fall))
            return self._bias_in_range(symbol, sorted(lows)[-1:], sorted(highs)[:1], size)
        first, others = free[0], len(free) - 1
        target, row = problem.target[first], self._matrix[first]
        digits, caveat = _digits_for(
            lambda n: as_shown(target, n) - as_shown(beta, n) @ as_shown(row, n),
            wishes[first],
            size,
        )
        terms = [
            (-own, f"({tex_number(value, digits)})") for own, value in zip(beta, row, strict=True)
        ]
        words = (
            f"{caveat}Point {self.numbers[self._owners[first]]} has its {self.letter} strictly "
            "between the bounds, which fixes b."
        )
        if others and is_tight(self.fit):
            which = "such point gives" if others == 1 else f"{others} such points give"
            words += f" The other {which} the same."
        result = tex_number(wishes[first])
        return Line(words, [pieces(f"{symbol} =", [(target, ""), *terms], digits, result)])

    def _bias_in_range(self, symbol: str, low: list[float], high: list[float], size: float) -> Line:
        """Each end is a list, which is empty if the range is open on that side."""
        taken = float(without_noise(np.mean(low + high), NOISE * size))
        digits = _digits_for(lambda n: as_shown(low + high, n).mean(), taken, size)[0]
        written = [[tex_number(end, digits) for end in side] for side in (low, high)]
        return Line(
            f"No {self.letter} is strictly between its bounds, so a range is optimal. "
            f"Take its {'middle' if low and high else 'end'}:",
            [
                [r" \le ".join([*written[0], symbol, *written[1]])],
                [f"{symbol} = {tex_number(taken)}"],
            ],
        )

    def _function(self) -> Line:
        digits, left = self._point_digits or MOST_DIGITS, f"{self._f} ="
        terms = [
            (beta, f"K({_vector(point, digits)}, {self._x})")
            for beta, point in zip(self._machine.beta, self.X, strict=True)
        ]
        formulas = [pieces(left, [*terms, (self._b, "")], digits)]
        if expanded := expansion(self.fit, self._x):
            formulas.append(pieces(left, *expanded))
        if self._is_standardised and self._is_regression:
            shift, scale, digits = height_scaling(self.fit, _SCALING_TOLERANCE)
            formulas.append(pieces("f(x) =", [(scale, self._f), (shift, "")], digits))
        words = "So"
        if self.fit.recipe.model == "nu_svc":
            words = "Divided by the margin ρ, that gives"
        return Line(words if self._point_digits else _ROUGH + words, formulas)

    def latex(self) -> str:
        parts = [
            r"\allowdisplaybreaks",
            *map(latex_line, [*self.dual(), self.optimum()]),
            latex_table(*self.table(is_tex=True)),
            *map(latex_line, self.solution()),
        ]
        return "\n".join(parts) + "\n"


def _digits_for(
    total: Callable[[int], ArrayLike], result: ArrayLike, size: ArrayLike
) -> tuple[int, str]:
    """The digits with which `total` gives the result, and a caveat if there are none.

    A result of 0 has no last digit, so it is judged by the natural `size`.
    """
    places = np.reshape([last_place(part) for part in np.ravel(result)], np.shape(result))
    tolerance = np.where(np.equal(result, 0), 1e-4 * np.asarray(size), places) / 2
    digits = fewest_digits(lambda n: np.subtract(total(n), result), tolerance)
    return (digits, "") if digits else (MOST_DIGITS, _ROUGH)


def _vector(point: Floats, digits: int) -> str:
    return "(" + ", ".join(tex_number(part, digits) for part in point.tolist()) + ")"
