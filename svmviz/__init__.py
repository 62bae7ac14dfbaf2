"""A visual playground for support vector machines, and the solver behind it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svmviz.data.reading import read_dataset
    from svmviz.models.one_class import OneClassSVM
    from svmviz.models.svc import SVC, NuSVC
    from svmviz.models.svr import SVR, NuSVR

__all__ = ["SVC", "SVR", "NuSVC", "NuSVR", "OneClassSVM", "read_dataset"]

# scikit-learn takes a second to import, and the playground starts without it.
_HOMES = {
    "SVC": "models.svc",
    "NuSVC": "models.svc",
    "SVR": "models.svr",
    "NuSVR": "models.svr",
    "OneClassSVM": "models.one_class",
    "read_dataset": "data.reading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'svmviz' has no attribute {name!r}")
    return getattr(import_module(f"svmviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
