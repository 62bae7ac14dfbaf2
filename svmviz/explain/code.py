"""A scikit-learn script that reproduces a fit. Users' names enter it only as string literals."""

import math
import textwrap
from collections.abc import Iterable
from typing import Any

from svmviz.models.reference import kernel_arguments, step_cap, svc_arguments
from svmviz.scene.fitting import Fit
from svmviz.scene.scene import Scene


def sklearn_code(scene: Scene, fit: Fit) -> str:
    """For a fit of one pair of classes."""
    duel, recipe, dimensions = fit.model.duels[0], fit.recipe, fit.space.dimensions
    signs, weights = fit.signs_in(duel), fit.weights[duel.rows]
    arguments = svc_arguments(recipe, signs, weights)
    cap = {"max_iter": step_cap(len(signs))}
    negative, positive = (scene.classes[label] for label in fit.classes)
    lines = ["import numpy as np"]
    if recipe.is_squared:
        lines.append("from sklearn.metrics.pairwise import pairwise_kernels")
    lines += [
        "from sklearn.svm import SVC",
        "",
        f"class_names = {{-1: {negative!r}, 1: {positive!r}}}",
        _array(
            "X",
            (
                repr(row).replace(" ", "")
                for row in scene.coordinates[duel.rows, :dimensions].tolist()
            ),
        ),
        _array("y", (f"{sign:.0f}" for sign in signs)),
    ]
    points, queries = "X", "points"
    if scene.scaling:
        shift, scale = (
            list(part[:dimensions]) for part in (scene.scaling.shift, scene.scaling.scale)
        )
        lines += [f"shift = np.array({shift})", f"scale = np.array({scale})"]
        points, queries = "(X - shift) / scale", "(points - shift) / scale"
    if recipe.is_squared:
        kernel = _call("dict", {"metric": arguments["kernel"], **kernel_arguments(recipe)})
        costs = arguments.get("class_weight", {-1: 1, 1: 1})
        lines += [
            "",
            "# Slack power 2 is a hard margin with 1/(2C) added to the kernel's diagonal.",
            f"kernel = {kernel}",
            f"C = {recipe.C!r} * np.where(y > 0, {costs[1]!r}, {costs[-1]!r})",
            f"K = pairwise_kernels({points}, **kernel) + np.diag(1 / (2 * C))",
            f"model = {_call('SVC', {'kernel': 'precomputed', 'C': math.inf} | cap)}.fit(K, y)",
        ]
        queries = f"pairwise_kernels({queries}, {points}, **kernel)"
    else:
        lines += ["", f"model = {_call('SVC', arguments | cap)}", f"model.fit({points}, y)"]
    lines += [
        "",
        "",
        "def f(points):",
        f"    return model.decision_function({queries})",
        "",
        "",
        'print("accuracy:", np.mean((f(X) > 0) == (y > 0)))',
    ]
    return "\n".join(lines) + "\n"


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
