"""Advice that names only the controls that the user has."""

from collections.abc import Collection
from dataclasses import dataclass

from svmviz.scene.scene import Scene
from svmviz.scene.settings import is_in_effect, setting_for
from svmviz.solver.kernels import KERNELS

_KERNEL_PARAMETERS = ("gamma", "coef0", "degree")


@dataclass(frozen=True)
class Controls:
    """What can be changed for this Scene, on the page that shows it."""

    scene: Scene
    # In a lesson, the step's own controls. None stands for all.
    offered: Collection[str] | None = None
    # Whether an explicit map stands in for the kernel and its controls.
    has_own_kernel: bool = False

    def has(self, name: str) -> bool:
        """`name` is a setting, a parameter of the current kernel, or another control's name."""
        settings = self.scene.settings
        if self.has_own_kernel and name in ("kernel", *_KERNEL_PARAMETERS):
            return False
        if name in _KERNEL_PARAMETERS:
            if name not in KERNELS[settings.kernel].parameters:
                return False
            name = setting_for(KERNELS[settings.kernel], name)
        if name == "standardise" and self.scene.scaling:
            return False
        return (self.offered is None or name in self.offered) and is_in_effect(settings, name)

    def advise(self, cause: str, **remedies: str) -> str:
        """The cause, then a sentence of the remedies whose control is there. "" is no remedy."""
        usable = [text for name, text in remedies.items() if text and self.has(name)]
        if not usable:
            return cause
        *others, last = usable
        advice = ", ".join([*others, f"or {last}"]) if others else last
        return f"{cause} {advice[0].upper()}{advice[1:]}."
