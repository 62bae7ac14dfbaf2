"""The lessons in order, and the commands that move through them."""

from msgspec.structs import replace

from svmviz.data.dataset import RefusedError
from svmviz.explain.advice import Controls
from svmviz.lessons import (
    classes,
    dual,
    kernels,
    lifting,
    practice,
    slack,
    street,
    support,
    threshold,
)
from svmviz.scene.commands import Command
from svmviz.scene.scene import Scene
from svmviz.scene.settings import Settings

LESSONS = [
    module.LESSON
    for module in (threshold, street, slack, dual, support, lifting, kernels, classes, practice)
]
STEPS = {step.slug: step for lesson in LESSONS for step in lesson.steps}


def controls_of(scene: Scene, has_own_kernel: bool = False) -> Controls:
    """What the user can change: in a lesson, only what the step offers."""
    step = STEPS.get(scene.step)
    offered = set(step.controls) if step else None
    if offered and "tools" in offered:
        # The tools include the choice of a class.
        offered.add("classes")
    return Controls(scene, offered, has_own_kernel)


class Visit(Command, frozen=True):
    """Open a step as it starts."""

    step: str

    def apply(self, scene: Scene) -> Scene:
        if self.step not in STEPS:
            raise RefusedError("There is no such step.")
        made = Scene(settings=Settings(multiplier=scene.settings.multiplier))
        for edit in STEPS[self.step].scene:
            made = edit(made)
        return replace(made, step=self.step, is_projected=scene.is_projected).checked()


class Reveal(Command, frozen=True):
    def apply(self, scene: Scene) -> Scene:
        step = STEPS.get(scene.step)
        for edit in step.question.edits if step and step.question and not scene.is_revealed else ():
            scene = edit(scene)
        return replace(scene, is_revealed=True).checked()
