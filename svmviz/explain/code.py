"""A scikit-learn script that reproduces a fit. Users' names enter it only as string literals."""

import math
import textwrap
from collections.abc import Iterable
from typing import Any

from svmviz.models.reference import ESTIMATORS, estimator_arguments, step_cap
from svmviz.scene.fit import Fit
from svmviz.scene.scene import Scene
from svmviz.solver.kernels import Kernel


def sklearn_code(scene: Scene, fit: Fit) -> str:
    """For a fit of one machine."""
    pair, recipe, dimensions = fit.model.only, fit.recipe, fit.space.dimensions
    targets, name = fit.targets_in(pair), ESTIMATORS[recipe.model][0]
    arguments = estimator_arguments(recipe, targets, fit.weights[pair.rows])
    cap = {"max_iter": step_cap(len(targets))}
    coordinates = scene.coordinates[pair.rows]
    lines = ["import numpy as np"]
    own_code = recipe.kernel.family.numpy_code
    if recipe.is_squared and not own_code:
        lines.append("from sklearn.metrics.pairwise import pairwise_kernels")
    lines += [f"from sklearn.svm import {name}", ""]
    lines.append(
        _array("X", (repr(row).replace(" ", "") for row in coordinates[:, :dimensions].tolist()))
    )
    fitted_to, answer, summary = (
        ", y",
        "model.decision_function({})",
        '"accuracy:", np.mean((f(X) > 0) == (y > 0))',
    )
    if fit.family == "classes":
        negative, positive = (scene.classes[label] for label in fit.classes)
        lines.append(_array("y", (f"{sign:.0f}" for sign in targets)))
        lines.append(f"class_names = {{-1: {negative!r}, 1: {positive!r}}}")
    elif fit.family == "novelty":
        fitted_to, summary = "", '"left outside:", np.mean(f(X) < 0)'
    else:
        lines.append(_array("y", map(repr, coordinates[:, 1].tolist())))
        answer, summary = "model.predict({})", '"error:", np.sqrt(np.mean((f(X) - y) ** 2))'
        if scene.scaling:
            lines.append(
                f"y_shift, y_scale = {scene.scaling.shift[1]!r}, {scene.scaling.scale[1]!r}"
            )
            fitted_to, answer = ", (y - y_shift) / y_scale", f"y_shift + y_scale * {answer}"
    points, queries = "X", "points"
    if scene.scaling:
        shift, scale = (
            list(part[:dimensions]) for part in (scene.scaling.shift, scene.scaling.scale)
        )
        lines += [f"shift = np.array({shift})", f"scale = np.array({scale})"]
        points, queries = "(X - shift) / scale", "(points - shift) / scale"
    if own_code or recipe.is_squared:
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
        lines += ["", f"model = {_call(name, arguments | cap)}", f"model.fit({points}{fitted_to})"]
    lines += [
        "",
        "",
        "def f(points):",
        f"    return {answer.format(queries)}",
        "",
        "",
        f"print({summary})",
    ]
    return "\n".join(lines) + "\n"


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
