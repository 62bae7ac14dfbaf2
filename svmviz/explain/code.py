"""A scikit-learn script that reproduces a fit. Users' names enter it only as string literals."""

import math
import textwrap
from collections.abc import Iterable
from typing import Any

from svmviz.models.reference import ESTIMATORS, estimator_arguments, step_cap
from svmviz.scene.fit import Fit
from svmviz.scene.scene import Scene
from svmviz.solver.compiled import Flags
from svmviz.solver.kernels import Kernel


def sklearn_code(scene: Scene, fit: Fit) -> str:
    """For scikit-learn's fit of one machine. The script prints that fit's figures."""
    imports = ["import numpy as np"]
    if fit.recipe.is_squared and not fit.recipe.kernel.family.numpy_code:
        imports.append("from sklearn.metrics.pairwise import pairwise_kernels")
    imports.append(f"from sklearn.svm import {ESTIMATORS[fit.recipe.model][0]}")
    return "\n".join([*imports, "", *_data(scene, fit), *_model(scene, fit), *_figures(fit), ""])


def _data(scene: Scene, fit: Fit) -> list[str]:
    lines, dimensions = [], fit.space.dimensions
    for suffix, among in _parts(fit).values():
        points = scene.coordinates[among]
        rows = (repr(row).replace(" ", "") for row in points[:, :dimensions].tolist())
        lines.append(_array(f"X{suffix}", rows))
        if fit.family == "regression":
            lines.append(_array(f"y{suffix}", map(repr, points[:, 1].tolist())))
        elif fit.classes:
            # A held-out point of neither class is 0, which no prediction matches.
            signs = dict(zip(fit.classes, ("-1", "1"), strict=True))
            lines.append(_array(f"y{suffix}", (signs.get(k, "0") for k in fit.labels[among])))
    if fit.classes:
        negative, positive = (scene.classes[label] for label in fit.classes)
        lines.append(f"class_names = {{-1: {negative!r}, 1: {positive!r}}}")
    if scene.scaling:
        shift, scale = scene.scaling.shift, scene.scaling.scale
        lines.append(f"shift = np.array({list(shift[:dimensions])})")
        lines.append(f"scale = np.array({list(scale[:dimensions])})")
        if fit.family == "regression":
            lines.append(f"y_shift, y_scale = {shift[1]!r}, {scale[1]!r}")
    return lines


def _parts(fit: Fit) -> dict[str, tuple[str, Flags]]:
    """The training points and any that are held out, with the ending of their variables."""
    parts = {"training": ("", fit.is_training), "test": ("_test", fit.is_test)}
    return {name: part for name, part in parts.items() if part[1].any()}


def _model(scene: Scene, fit: Fit) -> list[str]:
    """Lines that fit `model`, and define `f(points)` in the plot's units."""
    pair, recipe, lines = fit.model.only, fit.recipe, []
    arguments = estimator_arguments(recipe, fit.targets_in(pair), fit.weights[pair.rows])
    cap = {"max_iter": step_cap(len(pair.rows))}
    points, queries = "X", "points"
    if scene.scaling:
        points, queries = "(X - shift) / scale", "(points - shift) / scale"
    targets, answer = "" if fit.family == "novelty" else ", y", "model.decision_function({})"
    if fit.family == "regression":
        answer = "model.predict({})"
        if scene.scaling:
            targets, answer = ", (y - y_shift) / y_scale", f"y_shift + y_scale * {answer}"
    if recipe.kernel.family.numpy_code or recipe.is_squared:
        lines += _kernel_function(recipe.kernel)
        arguments = {k: v for k, v in arguments.items() if k not in recipe.kernel.arguments}
        arguments["kernel"] = _Name("kernel")
    if recipe.is_squared:
        costs = arguments.get("class_weight", {-1: 1, 1: 1})
        lines += [
            "",
            "# Slack power 2 is a hard margin with 1/(2C) added to the kernel's diagonal.",
            f"C = {recipe.C!r} * np.where(y > 0, {costs[1]!r}, {costs[-1]!r})",
            f"K = kernel({points}, {points}) + np.diag(1 / (2 * C))",
            f"model = {_call('SVC', {'kernel': 'precomputed', 'C': math.inf} | cap)}.fit(K, y)",
        ]
        queries = f"kernel({queries}, {points})"
    else:
        estimator = _call(ESTIMATORS[recipe.model][0], arguments | cap)
        lines += ["", f"model = {estimator}", f"model.fit({points}{targets})"]
    return [*lines, "", "", "def f(points):", f"    return {answer.format(queries)}", "", ""]


def _figures(fit: Fit) -> list[str]:
    lines = ['print("b:", model.intercept_[0])']
    if fit.is_straight and not fit.recipe.is_squared:
        lines.append('print("w:", *model.coef_[0])')
    lines.append('print("support vectors:", len(model.support_))')
    if fit.family == "novelty":
        lines += [
            "# A point on the outline is inside, though the solver leaves its f a little off 0.",
            f"tolerance = {fit.edge_tolerance:.6g}",
        ]
    score, formula = {
        "classes": ("accuracy", "np.mean(np.where(f(X{0}) >= 0, 1, -1) == y{0})"),
        "regression": ("error", "np.sqrt(np.mean((f(X{0}) - y{0}) ** 2))"),
        "novelty": ("share left outside", "np.mean(f(X{0}) < -tolerance)"),
    }[fit.family]
    for name, (suffix, _) in _parts(fit).items():
        lines.append(f'print("{name} {score}:", {formula.format(suffix)})')
    return lines


def _kernel_function(kernel: Kernel) -> list[str]:
    """Lines that define `kernel(X, Z)`, the matrix of its values."""
    family = kernel.family
    named = {"X": _Name("X"), "Y": _Name("Z"), "metric": family.name, **kernel.arguments}
    body = [f"return {_call('pairwise_kernels', named)}"]
    if family.numpy_code:
        body = [f"{name} = {value!r}" for name, value in kernel.arguments.items()]
        body += ["X, Z = np.asarray(X), np.asarray(Z)", f"return {family.numpy_code}"]
    return ["", "", "def kernel(X, Z):", *(f"    {line}" for line in body), ""]


class _Name(str):
    """A variable of the script, which is written without quotes."""

    def __repr__(self) -> str:
        return str(self)


def _array(name: str, items: Iterable[str]) -> str:
    body = textwrap.fill(
        ", ".join(items),
        88,
        initial_indent="    ",
        subsequent_indent="    ",
        break_on_hyphens=False,
    )
    return f"{name} = np.array([\n{body}\n])"


def _call(name: str, arguments: dict[str, Any]) -> str:
    written = (
        f"{key}={'np.inf' if value == math.inf else repr(value)}"
        for key, value in arguments.items()
    )
    return f"{name}({', '.join(written)})"
