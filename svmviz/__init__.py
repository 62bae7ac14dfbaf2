"""A visual playground for support vector machines, and the solver behind it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svmviz.data.reading import read_dataset
    from svmviz.models.svc import SVC

__all__ = ["SVC", "read_dataset"]

# scikit-learn takes a second to import, and the playground starts without it.
_HOMES = {"SVC": "models.svc", "read_dataset": "data.reading"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'svmviz' has no attribute {name!r}")
    return getattr(import_module(f"svmviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
