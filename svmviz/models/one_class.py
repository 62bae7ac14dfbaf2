"""`OneClassSVM`."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import OutlierMixin

from svmviz.models import checks
from svmviz.models.estimator import Estimator
from svmviz.solver.compiled import Floats, Indices


class OneClassSVM(OutlierMixin, Estimator):  # type: ignore[misc]
    """Novelty detection, like `sklearn.svm.OneClassSVM`. See `SVC` for the rest.

    Parameters
    ----------
    nu : float in (0, 1], default=0.5
        At most this share of the points is left outside, and at least this share are support
        vectors.

    Attributes
    ----------
    offset_ : array of shape (1,)
        `score_samples` less `decision_function`.
    """

    _MODEL = "one_class"

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    def fit(self, X: ArrayLike, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to X of shape (n_points, n_features). y is ignored."""
        self.__dict__.pop("_model", None)
        points = checks.unlabelled_data(self, X)
        self._solve_one(points, np.ones(len(points)), sample_weight)
        self.offset_ = -self.intercept_
        self._report()
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Positive inside the outline."""
        return self._values(X)[0]

    def score_samples(self, X: ArrayLike) -> Floats:
        return self.decision_function(X) + self.offset_

    def predict(self, X: ArrayLike) -> Indices:
        """1 inside the outline or on it, and −1 outside."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def _own_terms(self) -> dict[str, Any]:
        return {"nu": checks.share("nu", self.nu)}
