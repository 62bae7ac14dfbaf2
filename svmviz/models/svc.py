"""`SVC`: our solver behind scikit-learn's conventions."""

import math
import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.validation import check_is_fitted

from svmviz.models import checks
from svmviz.models.gamma import scale_gamma
from svmviz.models.machine import Recipe
from svmviz.models.one_vs_one import OneVsOne, fit_one_vs_one
from svmviz.solver.compiled import Floats, Indices
from svmviz.solver.kernels import KERNEL_NAMES, LINEAR, Kernel
from svmviz.solver.solve import KernelOverflowError, Limits, finish


class SVC(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Support vector classifier, with the parameters and attributes of `sklearn.svm.SVC`.

    Parameters
    ----------
    C : float, default=1.0
        The price of slack. `float("inf")` asks for a hard margin.
    kernel : {"linear", "poly", "rbf", "sigmoid"}, default="rbf"
    degree : int, default=3
    gamma : {"scale", "auto"} or float, default="scale"
    coef0 : float, default=0.0
    loss : {"hinge", "squared_hinge"}, default="hinge"
        Whether the objective is ½‖w‖² + C·Σξ or ½‖w‖² + C·Σξ².
    tol : float, default=1e-3
        The largest KKT violation that counts as optimal.
    cache_size : float, default=200
        The most megabytes that the solver keeps in matrices.
    class_weight : dict or "balanced", default=None
    max_iter : int, default=-1
        The most pair steps for each machine. Work is bounded even at -1.
    decision_function_shape : {"ovr", "ovo"}, default="ovr"
    break_ties : bool, default=True
        Settle tied votes by confidence. If False, the earliest class wins them.
    verbose : bool, default=False
        Print each machine's certificate.
    shrinking, random_state
        Accepted, with no effect: the solver always uses working sets, and is deterministic.

    Attributes
    ----------
    classes_, class_weight_, support_, support_vectors_, n_support_, dual_coef_, intercept_,
    coef_, n_iter_, fit_status_, shape_fit_, n_features_in_, feature_names_in_
        As in scikit-learn, with the same shapes, order and signs.
    gamma_ : float
        The γ that was used.
    status_ : {"optimal", "stationary", "unfinished"}
        An indefinite kernel is at best "stationary". "unfinished" comes with a warning.
    kkt_violation_ : float
        The largest among the machines.
    duality_gap_ : float or None
        The sum over the machines. None with an indefinite kernel.
    objective_ : float
        The dual objective, summed over the machines.
    margin_width_ : float or None
        2/‖w‖. None with an indefinite kernel, w = 0, or more than two classes.
    certificates_ : list of Certificate
        The same figures for each machine, in the order of `intercept_`.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        loss: str = "hinge",
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: dict[Any, float] | str | None = None,
        verbose: bool = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = True,
        random_state: Any = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.loss = loss
        self.shrinking = shrinking
        self.tol = tol
        self.cache_size = cache_size
        self.class_weight = class_weight
        self.verbose = verbose
        self.max_iter = max_iter
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to X of shape (n_points, n_features) and y of shape (n_points,).

        Raises ValueError on bad input, on a kernel that overflows, and on a hard margin that
        cannot be had.
        """
        self.__dict__.pop("_model", None)
        points, targets = checks.labelled_data(self, X, y)
        classes = np.unique(targets)
        if len(classes) < 2:
            raise ValueError("y holds 1 class; a classifier needs points of at least two.")
        labels = classes.searchsorted(targets)
        class_weights = np.ones(len(classes))
        if self.class_weight is not None:
            class_weights = compute_class_weight(self.class_weight, classes=classes, y=targets)
        weights = checks.sample_weights(sample_weight, len(points))
        if not (weights.min() >= 0 and 0 <= class_weights.min() <= class_weights.max() < math.inf):
            raise ValueError("sample_weight and class_weight must be finite and not negative.")
        weights = weights * class_weights[labels]
        if not weights.any():
            raise ValueError("Every weight is zero; give some points a positive weight.")

        # Overflow is found and named by the solver, so NumPy need not warn of it.
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
            recipe = self._recipe(points)
            model = finish(fit_one_vs_one(recipe, points, labels, weights, len(classes)))
        self._model, self._kernel = model, recipe.kernel
        self.classes_, self.class_weight_ = classes, class_weights
        self.gamma_, self.shape_fit_ = recipe.kernel.gamma, points.shape
        self._publish_support(model, points, labels)
        self._publish_certificates(model)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """f(x), shape (n_points,), for two classes; else a column a class (or a pair, if "ovo")."""
        values = self._values(X)
        if len(self.classes_) == 2:
            return values[0]
        return -values.T if self.decision_function_shape == "ovo" else self._model.scores(values).T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        values = self._values(X)
        if self.break_ties:
            return self.classes_[self._model.winners(values)]
        return self.classes_[self._model.scores(values).round().argmax(axis=0)]

    @property
    def coef_(self) -> Floats:
        """w of each machine, shape (n_pairs, n_features). Linear kernel only."""
        check_is_fitted(self)
        if self._kernel.kind != LINEAR:
            raise AttributeError("coef_ is only available when using a linear kernel")
        return self._sign * np.array([duel.machine.f.weights for duel in self._model.duels])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    @property
    def _sign(self) -> float:
        # scikit-learn's machines favour a pair's first class, unless there are only two.
        return 1.0 if len(self.classes_) == 2 else -1.0

    def _values(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        with np.errstate(over="ignore", invalid="ignore"):
            values = self._model.values(checks.query_data(self, X))
        if not np.isfinite(values).all():
            raise KernelOverflowError
        return values

    def _recipe(self, X: Floats) -> Recipe:
        checks.one_of("kernel", self.kernel, KERNEL_NAMES)
        checks.one_of("loss", self.loss, ("hinge", "squared_hinge"))
        checks.one_of("decision_function_shape", self.decision_function_shape, ("ovr", "ovo"))
        checks.one_of("break_ties", self.break_ties, (True, False))
        if isinstance(self.gamma, str):
            checks.one_of("gamma", self.gamma, ("scale", "auto"))
            gamma = scale_gamma(X) if self.gamma == "scale" else 1 / X.shape[1]
            if self.kernel != "linear" and not 0 < gamma < math.inf:
                raise KernelOverflowError
        else:
            gamma = checks.finite("gamma", self.gamma, least=0)
        coef0, degree = checks.finite("coef0", self.coef0), checks.whole("degree", self.degree, 0)
        max_iter = checks.whole("max_iter", self.max_iter, -1)
        return Recipe(
            Kernel.named(self.kernel, gamma, coef0, degree),
            checks.positive("C", self.C, may_be_infinite=True),
            self.loss == "squared_hinge",
            Limits(
                tolerance=checks.positive("tol", self.tol),
                max_steps=Limits.max_steps if max_iter < 0 else max_iter,
                cache_megabytes=checks.positive("cache_size", self.cache_size),
            ),
        )

    def _publish_support(self, model: OneVsOne, X: Floats, labels: Indices) -> None:
        # LIBSVM's layout: a point's column lists its multiplier against each other class.
        table = np.zeros((model.n_classes - 1, len(X)))
        for negative, positive, rows, machine in model.duels:
            table[np.where(machine.beta > 0, negative, positive - 1), rows] += machine.beta
        support = np.flatnonzero(table.any(axis=0))
        support = support[labels[support].argsort(kind="stable")]
        self.support_ = support.astype(np.int32)
        self.support_vectors_ = X.take(support, axis=0)
        self.n_support_ = np.bincount(labels[support], minlength=model.n_classes).astype(np.int32)
        self.dual_coef_ = self._sign * table.take(support, axis=1)
        self.intercept_ = np.array([self._sign * duel.machine.f.intercept for duel in model.duels])

    def _publish_certificates(self, model: OneVsOne) -> None:
        certificates = self.certificates_ = [duel.machine.certificate for duel in model.duels]
        self.n_iter_ = np.array([certificate.steps for certificate in certificates])
        self.status_ = model.status
        self.fit_status_ = int(self.status_ == "unfinished")
        self.kkt_violation_, self.duality_gap_ = model.kkt_violation, model.duality_gap
        self.objective_ = sum(certificate.objective for certificate in certificates)
        self.margin_width_ = certificates[0].margin_width if len(certificates) == 1 else None
        if self.verbose:
            print(*certificates, sep="\n")
        if self.fit_status_:
            warnings.warn(
                f"The fit is unfinished, with a KKT violation of {self.kkt_violation_:.3g} "
                f"against tol={self.tol:g}: {model.why_unfinished}.",
                ConvergenceWarning,
                stacklevel=3,
            )
