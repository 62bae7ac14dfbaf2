"""`SVC` and `NuSVC`: our solver behind scikit-learn's conventions."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight

from svmviz.models import checks
from svmviz.models.ensembles import Ensemble, OneVsAll
from svmviz.models.estimator import Estimator
from svmviz.models.multiclass import OF_PAIR_MACHINES, STRATEGIES, Labelled, fit_ensemble
from svmviz.solver.compiled import Floats


class Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to X of shape (n_points, n_features) and y of shape (n_points,).

        Raises ValueError on bad input, on a kernel that overflows, and on a margin that
        cannot be had.
        """
        self.__dict__.pop("_model", None)
        checks.one_of("multiclass", self.multiclass, STRATEGIES)
        checks.one_of("decision_function_shape", self.decision_function_shape, ("ovr", "ovo"))
        checks.one_of("break_ties", self.break_ties, (True, False))
        points, targets = checks.labelled_data(self, X, y)
        classes, labels = checks.classes_of(targets)
        weights = checks.sample_weights(sample_weight, len(points))
        class_weights = np.ones(len(classes))
        if self.class_weight is not None:
            class_weights = compute_class_weight(self.class_weight, classes=classes, y=targets)
            if not 0 <= class_weights.min() <= class_weights.max() < math.inf:
                raise ValueError("class_weight must be finite and not negative.")
            weights = checks.sample_weights(weights * class_weights[labels], len(points))
        data, order = Labelled(points, labels, weights, len(classes)), self._order(classes)
        self._solve(
            points,
            lambda recipe, starts: fit_ensemble(recipe, data, self.multiclass, order, starts),
        )
        self.classes_, self.class_weight_ = classes, class_weights
        self._publish_support(self._model, data)
        is_binary = len(classes) == 2
        self.margin_width_ = self.certificates_[0].margin_width if is_binary else None
        self._report()
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """f(x), shape (n_points,), for two classes; else a column a class (or a pair, if "ovo")."""
        values = self._values(X)
        if len(self.classes_) == 2:
            return values[0]
        is_by_pair = self.decision_function_shape == "ovo" and self._sign < 0
        return -values.T if is_by_pair else self._model.scores(values).T

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        values = self._values(X)
        if self.break_ties or type(self._model) is not Ensemble:
            return self.classes_[self._model.winners(values)]
        return self.classes_[self._model.votes(values).argmax(axis=0)]

    @property
    def _sign(self) -> float:
        # scikit-learn's machines favour a pair's first class, unless there are only two.
        return 1.0 if self._model.n_classes == 2 or isinstance(self._model, OneVsAll) else -1.0

    def _order(self, classes: NDArray[Any]) -> tuple[int, ...]:
        if self.tournament_order is None or self.multiclass != "tournament":
            return ()
        names, given = classes.tolist(), np.ravel(self.tournament_order).tolist()
        if len(given) != len(names) or any(name not in given for name in names):
            raise ValueError(f"tournament_order must list each of {names} once; got {given}.")
        return tuple(map(names.index, given))

    def _publish_support(self, model: Ensemble, data: Labelled) -> None:
        if len(model.pair_machines) == 1 and len(model.rows) == len(data.X):
            table = model.machine.beta[None]
        elif isinstance(model, OneVsAll) or len(model.pair_machines) == 1:
            table = np.zeros((len(model.pair_machines), len(data.X)))
            for line, pair in zip(table, model.pair_machines, strict=True):
                line[pair.rows] = pair.machine.beta
        else:
            # LIBSVM's layout: a point's column lists its multiplier against each other class.
            table = np.zeros((model.n_classes - 1, len(data.X)))
            for negative, positive, rows, machine in model.pair_machines:
                table[np.where(machine.beta > 0, negative, positive - 1), rows] -= machine.beta
        support = (table[0] if len(table) == 1 else np.abs(table).max(axis=0)).nonzero()[0]
        labels = data.labels[support]
        support = support[labels.argsort(kind="stable")]
        self.support_ = support.astype(np.int32)
        self.support_vectors_ = data.X.take(support, axis=0)
        self.n_support_ = np.bincount(labels, minlength=model.n_classes).astype(np.int32)
        self.dual_coef_ = table.take(support, axis=1)


class SVC(Classifier):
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
    multiclass : {"ovo", "tournament", "ova", "crammer-singer", "weston-watkins"}, default="ovo"
        A machine for each pair, with a vote or a knockout; a machine for each class against
        the rest; or one machine for all, with a slack for each point or for each wrong class.
    tournament_order : list of classes, default=None
        Neighbours meet in the first round. By default the order is that of `classes_`.
    tol : float, default=1e-3
        The largest KKT violation that counts as optimal. A regression or a novelty detector
        whose f is tiny or huge multiplies it by its own `certificates_[0].scale`.
    cache_size : float, default=200
        The most megabytes that the solver keeps in matrices.
    class_weight : dict or "balanced", default=None
    max_iter : int, default=-1
        The most pair steps for each machine. At -1 a fit goes on while it converges.
    decision_function_shape : {"ovr", "ovo"}, default="ovr"
        "ovo" gives a column for each pair, where the strategy has pairs.
    break_ties : bool, default=True
        Settle tied votes by confidence. If False, the earliest class wins them.
    warm_start : bool, default=False
        Begin at the last fit, where the data has the same size and labels. The optimum is the same.
    verbose : bool, default=False
        Print each machine's certificate.
    shrinking, random_state
        Accepted, with no effect: the solver always uses working sets, and is deterministic.

    Attributes
    ----------
    classes_, class_weight_, support_, support_vectors_, n_support_, dual_coef_, intercept_,
    coef_, n_iter_, fit_status_, shape_fit_, n_features_in_, feature_names_in_
        As in scikit-learn, with the same shapes, order and signs. The strategies without
        pairs have a row of `dual_coef_`, `intercept_` and `coef_` for each class.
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
        The same figures for each problem that was solved, in the order of `intercept_`.
    """

    _MODEL = "svc"

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        loss: str = "hinge",
        multiclass: str = "ovo",
        tournament_order: Sequence[Any] | None = None,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: dict[Any, float] | str | None = None,
        verbose: bool = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = True,
        random_state: Any = None,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    def _own_terms(self) -> dict[str, Any]:
        checks.one_of("loss", self.loss, ("hinge", "squared_hinge"))
        C = checks.positive("C", self.C, may_be_infinite=True)
        return {"C": C, "is_squared": self.loss == "squared_hinge" and math.inf > C}


class NuSVC(Classifier):
    """ν-support vector classifier, like `sklearn.svm.NuSVC`. See `SVC` for the rest.

    Parameters
    ----------
    nu : float in (0, 1], default=0.5
        At most this share of the points has slack, and at least this share are support vectors.
        `fit` raises ValueError if ν is infeasible, or so small that the margin collapses.
    multiclass : {"ovo", "tournament", "ova"}, default="ovo"
    """

    _MODEL = "nu_svc"

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        multiclass: str = "ovo",
        tournament_order: Sequence[Any] | None = None,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: dict[Any, float] | str | None = None,
        verbose: bool = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = True,
        random_state: Any = None,
        warm_start: bool = False,
    ) -> None:
        self._keep(locals())

    def _own_terms(self) -> dict[str, Any]:
        checks.one_of("multiclass", self.multiclass, OF_PAIR_MACHINES)
        return {"nu": checks.share("nu", self.nu)}
