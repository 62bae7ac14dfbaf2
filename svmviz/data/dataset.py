"""A labelled table of numbers."""

from dataclasses import dataclass

from svmviz.solver.compiled import Floats, Indices


@dataclass(frozen=True)
class Dataset:
    X: Floats
    # Each row's position in `class_names`.
    labels: Indices
    class_names: tuple[str, ...]
    feature_names: tuple[str, ...]
