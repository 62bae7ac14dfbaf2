"""What the estimators share: checking parameters, and reporting on a fit."""

import math
import warnings
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from svmviz.models import checks
from svmviz.models.duals import Model, Recipe
from svmviz.models.ensembles import Ensemble, solo
from svmviz.models.gamma import scale_gamma
from svmviz.models.machine import Starts, fit_machine
from svmviz.solver.compiled import Floats
from svmviz.solver.kernels import KERNELS, Kernel, KernelOverflowError
from svmviz.solver.solve import Limits, Resumable, finish


class Estimator(BaseEstimator):  # type: ignore[misc]
    """`SVC` documents the parameters and attributes that all have."""

    _MODEL: ClassVar[Model]
    # A caller inside this package that cannot wait may bound the work.
    _allowances = Limits.allowances

    @property
    def coef_(self) -> Floats:
        """w of each machine, shape (n_machines, n_features). Read-only; linear kernel only."""
        check_is_fitted(self)
        if not self._kernel.is_linear:
            raise AttributeError("coef_ is only available when using a linear kernel")
        w = self._sign * np.array([pair.machine.f.weights for pair in self._model.pair_machines])
        # It is a copy, so writing to it would silently change nothing.
        w.flags.writeable = False
        return w

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    @property
    def _sign(self) -> float:
        return 1.0

    def _keep(self, parameters: dict[str, Any]) -> None:
        """Store a constructor's arguments untouched, as scikit-learn requires."""
        self.__dict__.update(parameters)
        del self.__dict__["self"]

    def _own_terms(self) -> dict[str, Any]:
        """The fields of the Recipe that are particular to this model, checked."""
        raise NotImplementedError

    def _solve(
        self, X: Floats, fit: Callable[[Recipe, Starts | None], Resumable[Ensemble]]
    ) -> None:
        checks.one_of("warm_start", self.warm_start, (True, False))
        starts = self._starts = (
            (getattr(self, "_starts", None) or Starts()) if self.warm_start else None
        )
        # Overflow is found and named by the solver, so NumPy need not warn of it.
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
            recipe = self._recipe(X)
            model = finish(fit(recipe, starts))
        self._model: Ensemble = model
        self._kernel: Kernel = recipe.kernel
        self.gamma_, self.shape_fit_ = recipe.kernel.gamma, X.shape
        self.intercept_ = np.array(
            [self._sign * pair.machine.f.intercept for pair in model.pair_machines]
        )
        certificates = self.certificates_ = [machine.certificate for machine in model.machines]
        self.n_iter_: Any = np.array([certificate.steps for certificate in certificates])
        self.status_ = model.status
        self.fit_status_ = int(self.status_ == "unfinished")
        self.kkt_violation_, self.duality_gap_ = model.kkt_violation, model.duality_gap
        self.objective_ = sum(certificate.objective for certificate in certificates)

    def _solve_one(self, X: Floats, targets: Floats, sample_weight: ArrayLike | None) -> None:
        weights = checks.sample_weights(sample_weight, len(X))
        rows = weights.nonzero()[0]

        def fit(recipe: Recipe, starts: Starts | None) -> Resumable[Ensemble]:
            data = X.take(rows, axis=0), targets[rows], weights[rows]
            return solo(rows, (yield from fit_machine(recipe, *data, starts)))

        self._solve(X, fit)
        beta = self._model.machine.beta
        self.support_ = rows[beta != 0].astype(np.int32)
        self.support_vectors_ = X.take(self.support_, axis=0)
        self.n_support_ = np.array([len(self.support_)], np.int32)
        self.dual_coef_, self.n_iter_ = beta[beta != 0][None], int(self.n_iter_[0])

    def _report(self) -> None:
        if self.verbose:
            print(*self.certificates_, sep="\n")
        if self.fit_status_:
            scale = self.certificates_[0].scale
            of_scale = "" if scale == 1 else f" times this problem's scale, {scale:.3g}"
            warnings.warn(
                f"The fit is unfinished, with a KKT violation of {self.kkt_violation_:.3g} "
                f"against tol={self.tol:g}{of_scale}: {self._model.why_unfinished}.",
                ConvergenceWarning,
                stacklevel=3,
            )

    def _values(self, X: ArrayLike) -> Floats:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        with np.errstate(over="ignore", invalid="ignore"):
            values = self._model.values(checks.query_data(self, X))
        if not np.isfinite(values).all():
            raise KernelOverflowError
        return values

    def _recipe(self, X: Floats) -> Recipe:
        checks.one_of("kernel", self.kernel, KERNELS)
        family = KERNELS[self.kernel]
        if isinstance(self.gamma, str):
            checks.one_of("gamma", self.gamma, ("scale", "auto"))
            gamma = scale_gamma(X, family) if self.gamma == "scale" else 1 / X.shape[1]
            if "gamma" in family.parameters and not 0 < gamma < math.inf:
                raise KernelOverflowError
        else:
            gamma = checks.finite("gamma", self.gamma, least=0)
        coef0, degree = checks.finite("coef0", self.coef0), checks.whole("degree", self.degree, 0)
        max_iter = checks.whole("max_iter", self.max_iter, -1)
        limits = Limits(
            tolerance=checks.positive("tol", self.tol),
            max_steps=Limits.max_steps if max_iter < 0 else max_iter,
            cache_megabytes=checks.positive("cache_size", self.cache_size),
            allowances=self._allowances,
        )
        kernel = Kernel.named(self.kernel, gamma, coef0, degree)
        return Recipe(kernel, limits=limits, model=self._MODEL, **self._own_terms())
