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

from svmviz.solver.compiled import Floats, Indices

# Plain types come first, because testing for an abstract one is slow beside a small fit.
_REAL, _WHOLE, _NAMES = (float, int, Real), (int, Integral), (str, bool, np.bool_)


def one_of(name: str, value: Any, options: Collection[Any]) -> None:
    if not (isinstance(value, _NAMES) and value in options):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}; got {value!r}.")


def finite(name: str, value: Any, least: float = -math.inf) -> float:
    if not (isinstance(value, _REAL) and math.isfinite(value) and float(value) >= least):
        limit = f" of at least {least:g}" if math.isfinite(least) else ""
        raise ValueError(f"{name} must be a finite number{limit}; got {value!r}.")
    return float(value)


def positive(name: str, value: Any, may_be_infinite: bool = False) -> float:
    is_positive = isinstance(value, _REAL) and float(value) > 0
    if not (is_positive and (may_be_infinite or math.isfinite(value))):
        kind = "number, or inf" if may_be_infinite else "finite number"
        raise ValueError(f"{name} must be a positive {kind}; got {value!r}.")
    return float(value)


def share(name: str, value: Any) -> float:
    if not (isinstance(value, _REAL) and 0 < float(value) <= 1):
        raise ValueError(f"{name} must be above 0 and at most 1; got {value!r}.")
    return float(value)


def whole(name: str, value: Any, least: int) -> int:
    if not (isinstance(value, _WHOLE) and least <= int(value) < 2**62):
        raise ValueError(f"{name} must be a whole number of at least {least}; got {value!r}.")
    return int(value)


def _is_clean(X: Any) -> bool:
    """Whether scikit-learn's checks, which take longer than a small fit, would pass X as it is."""
    return (
        type(X) is np.ndarray
        and X.dtype == np.float64
        and X.ndim == 2
        and X.size > 0
        and np.count_nonzero(np.isfinite(X)) == X.size
    )


def unlabelled_data(estimator: BaseEstimator, X: Any) -> Floats:
    if not _is_clean(X):
        return validate_data(estimator, X, dtype=np.float64)
    estimator.n_features_in_ = X.shape[1]
    vars(estimator).pop("feature_names_in_", None)
    return X


def labelled_data(estimator: BaseEstimator, X: Any, y: Any) -> tuple[Floats, NDArray[Any]]:
    if _is_column_for(X, y, "iubU"):
        return unlabelled_data(estimator, X), y
    X, y = validate_data(estimator, X, y, dtype=np.float64)
    if y.dtype == object and None in (labels := y.tolist()):
        row = labels.index(None)
        raise ValueError(f"y has a missing value: y[{row}] is None. Fill it in, or drop the row.")
    check_classification_targets(y)
    return X, y


def regression_data(estimator: BaseEstimator, X: Any, y: Any) -> tuple[Floats, Floats]:
    if _is_column_for(X, y, "iuf") and np.isfinite(y).all():
        X = unlabelled_data(estimator, X)
    else:
        X, y = validate_data(estimator, X, y, dtype=np.float64)
        y = _numbers(y)
    if not np.abs(y).max() < 1e100:
        raise ValueError("y is too large to square in float64. Scale it down.")
    return X, y.astype(np.float64)


def _numbers(y: NDArray[Any]) -> Floats:
    """Targets that were given as text or as objects, as numbers."""
    try:
        numbers = y.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"A regression's y must hold numbers: {error}.") from None
    if not np.isfinite(numbers).all():
        row = int(np.isfinite(numbers).argmin())
        raise ValueError(
            f"y has a missing or infinite value: y[{row}] is {y[row]}. Fill it in, or drop the row."
        )
    return numbers


def _is_column_for(X: Any, y: Any, kinds: str) -> bool:
    are_arrays = type(X) is type(y) is np.ndarray
    return are_arrays and y.ndim == 1 and y.shape == X.shape[:1] and y.dtype.kind in kinds


def classes_of(y: NDArray[Any]) -> tuple[NDArray[Any], Indices]:
    """The classes in order, and each point's place among them."""
    ordered = np.sort(y)
    classes = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    if len(classes) < 2:
        raise ValueError("y holds 1 class; a classifier needs points of at least two.")
    return classes, classes.searchsorted(y)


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
    if weights.min() < 0:
        raise ValueError("sample_weight must not be negative.")
    if not weights.any():
        raise ValueError("Every weight is zero; give some points a positive weight.")
    return weights
