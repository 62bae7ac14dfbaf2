"""One machine: f(x) = w·φ(x) + b, with the evidence that it is optimal."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from svmviz.models.duals import Dual, NuError, Recipe, centred, pose
from svmviz.models.separability import HardMarginError, is_proved_inseparable
from svmviz.solver.certificate import Check, duality_gap, pulls, squared_norm
from svmviz.solver.compiled import Floats
from svmviz.solver.fast.descent import PairDescent
from svmviz.solver.fast.warm import Start
from svmviz.solver.features import FeatureMap, plain_map
from svmviz.solver.kernels import Kernel, kernel_sum, weight_vector
from svmviz.solver.problem import Problem
from svmviz.solver.solve import Outcome, Resumable, Stop, spanning

Status = Literal["optimal", "stationary", "unfinished"]

WHY_UNFINISHED = {
    Stop.STEP_LIMIT: "it reached max_iter",
    Stop.WORK_LIMIT: "it reached its bound on work; lower C or standardise the features",
    Stop.STALLED: "it had stopped converging; lower C or standardise the features",
    Stop.PRECISION_AHEAD: (
        "at this C its multipliers are on course to outgrow what float64 can resolve; "
        "lower C or standardise the features"
    ),
    Stop.PRECISION: (
        "float64 cannot resolve it at this scale of C and kernel values; "
        "standardise the features, or lower C, gamma or the degree"
    ),
}
# A ν-SVC whose margin ρ is this share of the largest kernel value has none left. The larger
# share serves when the search for it stalls, or meets a bound on work.
_COLLAPSED, _ALL_BUT_COLLAPSED = 1e-10, 1e-5


class Certificate(NamedTuple):
    """`duality_gap` and `margin_width` are None with an indefinite kernel; the width at w = 0."""

    status: Status
    kkt_violation: float
    objective: float
    duality_gap: float | None
    margin_width: float | None
    steps: int
    why_unfinished: str | None = None
    # The size of f that the tolerance is a share of.
    scale: float = 1.0


@dataclass(frozen=True)
class Function:
    """f(x) = Σ coefficients[k] · K(centres[k], x) + offset, all under a feature map."""

    feature_map: FeatureMap
    centres: Floats
    coefficients: Floats
    offset: float

    def __call__(self, X: Floats) -> Floats:
        queries = self.feature_map.apply(X)
        kernel = self.feature_map.kernel
        return kernel_sum(kernel, self.centres, self.coefficients, queries) + self.offset

    @property
    def weights(self) -> Floats | None:
        """w, where the feature space is explicit."""
        return self.centres[0] if self.feature_map.centre is not None else None

    @property
    def intercept(self) -> float:
        """b, for the kernel as the user wrote it."""
        centre = self.feature_map.centre
        return self.offset if centre is None else self.offset - float(self.centres[0] @ centre)

    @classmethod
    def of(cls, feature_map: FeatureMap, points: Floats, beta: Floats, bias: float) -> "Function":
        if feature_map.kernel.is_linear:
            return cls(feature_map, weight_vector(points, beta)[None], np.ones(1), bias)
        support = (beta != 0).nonzero()[0]
        return cls(feature_map, points.take(support, axis=0), beta[support], bias)


@dataclass(frozen=True)
class Machine:
    f: Function
    # Each training point's signed multiplier, and f there.
    beta: Floats
    values: Floats
    certificate: Certificate
    # Whether f is constant, to within the accuracy of the fit.
    is_flat: bool
    # The bound on |β| for a point of weight 1, and half the height of a regression's tube.
    # A ν-variant finds one of the two for itself.
    bound: float = math.inf
    epsilon: float = 0.0
    # The solver's own variables, where they are not `beta`.
    variables: Floats | None = None


@dataclass
class Starts:
    """Where the machines of one model ended, for the next fit to begin there."""

    keeps_rows: bool = False
    found: dict[Hashable, Start] = field(default_factory=dict)


def fit_machine(
    recipe: Recipe,
    X: Floats,
    targets: Floats,
    weights: Floats,
    starts: Starts | None = None,
    name: Hashable = None,
) -> Resumable[Machine]:
    dual = centred(recipe, pose(recipe, X, targets, weights))
    descent = PairDescent(
        dual.problem,
        recipe.limits,
        *((starts.found.get(name), starts.keeps_rows) if starts else ()),
    )
    if recipe.model == "nu_svc":
        descent, outcome = yield from _resolve_margin(recipe, descent)
    else:
        outcome = yield from descent.run()
    if recipe.model == "one_class":
        outcome = outcome._replace(check=_with_outline_inside(descent, outcome))
    elif math.isinf(recipe.C) and outcome.stop is not Stop.CONVERGED:
        if recipe.model == "svc":
            is_inseparable = is_proved_inseparable(recipe.kernel, X, targets)
            refuse_hard_margin(recipe.kernel, outcome, is_inseparable)
        elif outcome.stop is Stop.PRECISION:
            raise ValueError(
                "C=inf asks for a function within epsilon of every target, and float64 can find "
                "none with this kernel. Use a finite C or a larger epsilon."
            )
    if starts:
        starts.found[name] = descent.start()
    return machine_at(recipe, dual, descent.beta, descent.residual, outcome)


def refuse_hard_margin(kernel: Kernel, outcome: Outcome, is_inseparable: bool) -> None:
    if is_inseparable or outcome.stop is Stop.PRECISION:
        raise HardMarginError(is_inseparable, kernel.is_definite)


def _with_outline_inside(descent: PairDescent, outcome: Outcome) -> Check:
    """The check with b raised, by no more than its error, to put the outline's points inside.

    Then only points at their bound are left out, so ν bounds their share exactly.
    """
    state, beta, magnitude = outcome.check, descent.beta, descent.magnitude
    if outcome.stop is not Stop.CONVERGED:
        return state
    highest = descent.residual.max(where=beta < descent.problem.upper, initial=state.bias)
    # f is summed anew for each prediction, perhaps in another order.
    rounding = 1e-13 * float(beta @ magnitude) * float(magnitude.max()) + descent.drift
    return state._replace(
        bias=float(highest) + rounding, rounding_error=state.rounding_error + rounding
    )


def _resolve_margin(recipe: Recipe, descent: PairDescent) -> Resumable[tuple[PairDescent, Outcome]]:
    """A ν-SVC is divided by its margin ρ, and so are its errors. Solve on until they are small."""
    # How many fits that will take is unknown, so each counts as half of what is left.
    outcome, left = (yield from spanning(descent.run(), 0.0, 0.5)), 0.5
    limits, steps = recipe.limits, outcome.steps
    problem = descent.problem
    # What one point's multiplier can add to f.
    share = min(float(np.abs(problem.start).sum()), float((problem.upper - problem.lower).mean()))
    largest = share * float(descent.magnitude.max()) ** 2
    smallest = _COLLAPSED * largest
    while outcome.stop in (Stop.CONVERGED, Stop.PRECISION):
        state = outcome.check
        error, margin = state.violation + state.rounding_error, state.spread
        if error <= limits.tolerance * margin and margin > smallest:
            return descent, outcome._replace(steps=steps, stop=Stop.CONVERGED)
        if outcome.stop is Stop.PRECISION or margin + error <= smallest or not error:
            raise NuError(None)
        scale = min(max(margin, error), error / limits.tolerance) / 2
        tighter = replace(
            limits,
            tolerance=min(limits.tolerance * scale, error / 2) / problem.scale,
            aim=limits.aim * scale / problem.scale,
            max_steps=limits.max_steps - steps,
        )
        descent = PairDescent(problem, tighter, descent.start())
        outcome = yield from spanning(descent.run(), 1 - left, 1 - left / 2)
        steps, left = steps + outcome.steps, left / 2
    if outcome.stop is not Stop.STEP_LIMIT and outcome.check.spread < _ALL_BUT_COLLAPSED * largest:
        raise NuError(None)
    return descent, outcome._replace(steps=steps)


def machine_at(
    recipe: Recipe, dual: Dual, beta: Floats, residual: Floats, outcome: Outcome
) -> Machine:
    """The machine that a β stands for, whether or not it is optimal."""
    problem, state = dual.problem, outcome.check
    values = problem.target - residual + state.bias
    if recipe.is_squared:
        values -= problem.ridge * beta
    accuracy = state.rounding_error + min(state.violation, 1e-9 * problem.scale)
    accuracy += 1e-14 * max(problem.scale, abs(state.bias))
    is_definite = recipe.kernel.is_definite
    is_flat = is_definite and bool(values.max() - values.min() <= 4 * accuracy)
    if recipe.model == "one_class":
        # Its values are all equal whenever every point lies on the outline.
        is_flat = is_flat and abs(state.bias) <= 4 * accuracy

    scale = 1 / max(state.spread, 1e-30 * problem.scale) if recipe.model == "nu_svc" else 1.0
    points, own_beta = problem.points, beta
    if dual.owners is not None:
        own_beta, firsts = scale * dual.by_point(beta), np.unique(dual.owners, return_index=True)[1]
        points, values = points.take(firsts, axis=0), scale * values[firsts]
    f = Function.of(dual.feature_map, points, own_beta, scale * state.bias + dual.level)

    gap = width = None
    if is_definite:
        w = f.weights
        norm = (
            squared_norm(problem.target, problem.ridge, beta, residual)
            if w is None
            else float(w @ w) / scale**2
        )
        pull = pulls(problem, residual, state)
        if recipe.model == "svr" and math.isinf(recipe.C):
            gap = _hard_tube_gap(problem, beta, pull)
        else:
            gap = duality_gap(problem.lower, problem.upper, problem.ridge, beta, pull, norm)
        width = None if is_flat or norm == 0 else 2 / (scale * math.sqrt(norm))
    certificate = certify(recipe.kernel, outcome, gap, width, scale)
    if problem.scale != 1 and recipe.model != "nu_svc":
        certificate = certificate._replace(scale=problem.scale)
    return Machine(
        f,
        own_beta,
        values + dual.level if dual.level else values,
        certificate,
        is_flat,
        *_bound_and_tube(recipe, state, scale),
        None if dual.owners is None else beta,
    )


def _hard_tube_gap(problem: Problem, beta: Floats, pull: Floats) -> float:
    """The duality gap once the tube is widened to hold any point that it just misses."""
    missed_by = float(np.where(problem.upper > 0, pull, -pull).max(initial=0.0))
    return max(missed_by * float(np.abs(beta).sum()) - float(beta @ pull), 0.0)


def _bound_and_tube(recipe: Recipe, state: Check, scale: float) -> tuple[float, float]:
    if recipe.model in ("nu_svc", "one_class"):
        return scale, 0.0
    if recipe.model == "svc":
        return math.inf if recipe.is_squared else recipe.C, 0.0
    return recipe.C, recipe.epsilon if recipe.model == "svr" else max(-state.spread, 0.0)


def certify(
    kernel: Kernel, outcome: Outcome, gap: float | None, width: float | None, scale: float = 1.0
) -> Certificate:
    why, state = WHY_UNFINISHED.get(outcome.stop), outcome.check
    finished: Status = "optimal" if kernel.is_definite else "stationary"
    status = "unfinished" if why else finished
    return Certificate(
        status, scale * state.violation, state.objective, gap, width, outcome.steps, why
    )


def constant_machine(kernel: Kernel, X: Floats, sign: float) -> Machine:
    """The optimum when one side has no weight: w = 0, and b gives the other side everything."""
    beta = np.zeros(len(X))
    f = Function.of(plain_map(kernel, X.shape[1]), FeatureMap(kernel).apply(X), beta, sign)
    return Machine(f, beta, beta + sign, Certificate("optimal", 0.0, 0.0, 0.0, None, 0), True)
