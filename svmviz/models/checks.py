"""Checking an estimator's parameters and data, with errors that say what to change."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, validate_data

from svmviz.solver.compiled import Floats


def one_of(name: str, value: Any, options: Collection[Any]) -> None:
    if not (isinstance(value, str | bool | np.bool_) and value in options):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}; got {value!r}.")


def finite(name: str, value: Any, least: float = -math.inf) -> float:
    if not (isinstance(value, Real) and math.isfinite(value) and float(value) >= least):
        limit = f" of at least {least:g}" if math.isfinite(least) else ""
        raise ValueError(f"{name} must be a finite number{limit}; got {value!r}.")
    return float(value)


def positive(name: str, value: Any, may_be_infinite: bool = False) -> float:
    is_positive = isinstance(value, Real) and float(value) > 0
    if not (is_positive and (may_be_infinite or math.isfinite(value))):
        kind = "number, or inf" if may_be_infinite else "finite number"
        raise ValueError(f"{name} must be a positive {kind}; got {value!r}.")
    return float(value)


def whole(name: str, value: Any, least: int) -> int:
    if not (isinstance(value, Integral) and least <= int(value) < 2**62):
        raise ValueError(f"{name} must be a whole number of at least {least}; got {value!r}.")
    return int(value)


def _is_clean(X: Any) -> bool:
    """Whether scikit-learn's checks, which take longer than a small fit, would pass X as it is."""
    return (
        type(X) is np.ndarray
        and X.dtype == np.float64
        and X.ndim == 2
        and X.size > 0
        and bool(np.isfinite(X).all())
    )


def labelled_data(estimator: BaseEstimator, X: Any, y: Any) -> tuple[Floats, NDArray[Any]]:
    if _is_clean(X) and type(y) is np.ndarray and y.shape == (len(X),) and y.dtype.kind in "iubU":
        estimator.n_features_in_ = X.shape[1]
        vars(estimator).pop("feature_names_in_", None)
    else:
        X, y = validate_data(estimator, X, y, dtype=np.float64)
        check_classification_targets(y)
    return X, y


def query_data(estimator: BaseEstimator, X: Any) -> Floats:
    is_named = hasattr(estimator, "feature_names_in_")
    if is_named or not _is_clean(X) or X.shape[1] != estimator.n_features_in_:
        X = validate_data(estimator, X, dtype=np.float64, reset=False)
    return X


def sample_weights(given: ArrayLike | None, n_points: int) -> Floats:
    if given is None:
        return np.ones(n_points)
    weights: Floats = check_array(
        np.full(n_points, given) if isinstance(given, Real) else given,
        dtype=np.float64,
        ensure_2d=False,
        input_name="sample_weight",
    )
    if weights.shape != (n_points,):
        raise ValueError(f"sample_weight has shape {weights.shape}; expected ({n_points},).")
    return weights
