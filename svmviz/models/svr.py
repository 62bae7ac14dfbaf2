"""`SVR` and `NuSVR`."""

from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from svmviz.models import checks
from svmviz.models.estimator import Estimator
from svmviz.solver.compiled import Floats


class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to X of shape (n_points, n_features) and numbers y of shape (n_points,)."""
        self.__dict__.pop("_model", None)
        self._solve_one(*checks.regression_data(self, X, y), sample_weight)
        self.epsilon_ = self._model.machine.epsilon
        self._report()
        return self

    def predict(self, X: ArrayLike) -> Floats:
        return self._values(X)[0]


class SVR(Regressor):
    """Support vector regression, like `sklearn.svm.SVR`. See `SVC` for the rest.

    Parameters
    ----------
    C : float, default=1.0
        `float("inf")` asks for a tube that holds every point.
    epsilon : float, default=0.1
        Errors up to this size are free.
    """

    _MODEL = "svr"

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        epsilon: float = 0.1,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    def _own_terms(self) -> dict[str, Any]:
        epsilon = checks.finite("epsilon", self.epsilon, least=0)
        return {"C": checks.positive("C", self.C, may_be_infinite=True), "epsilon": epsilon}


class NuSVR(Regressor):
    """ν-support vector regression, like `sklearn.svm.NuSVR`. See `SVC` for the rest.

    Parameters
    ----------
    nu : float in (0, 1], default=0.5
        At most this share of the points lies outside the tube, and at least this share are
        support vectors.
    C : float, default=1.0

    Attributes
    ----------
    epsilon_ : float
        Half the height of the tube that the fit chose.
    """

    _MODEL = "nu_svr"

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        C: float = 1.0,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        verbose: bool = False,
        max_iter: int = -1,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    def _own_terms(self) -> dict[str, Any]:
        return {"C": checks.positive("C", self.C), "nu": checks.share("nu", self.nu)}
