"""A visual playground for support vector machines, and the solver behind it."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svmviz.models.svc import SVC

__all__ = ["SVC"]


def __getattr__(name: str) -> Any:
    # scikit-learn takes a second to import, and the playground starts without it.
    if name == "SVC":
        from svmviz.models.svc import SVC

        return SVC
    raise AttributeError(f"module 'svmviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
