"""The editable plot, which every page has, and the figures that go with it."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from svmviz.explain.formulas import mathml, tex_fit, tex_kernel
from svmviz.explain.readouts import Readout, fit_readouts
from svmviz.explain.status import Status, fit_status, trouble_status
from svmviz.geometry.marks import Marks, marks_of
from svmviz.geometry.picture import Picture, draw
from svmviz.lessons.course import controls_of
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import kernel_of
from svmviz.solver.solve import Resumable
from svmviz.views.choices import Choices, ClassesShown, choices_for
from svmviz.views.exhibits.base import Subject
from svmviz.views.fits import pinned_fit
from svmviz.views.legend import LegendEntry, legend_for


class PlotView(Struct, frozen=True):
    status: Status
    kernel: str
    choices: Choices
    legend: list[LegendEntry]
    # The Scene's rows that were fitted, if they are a sample.
    sample: NDArray[np.uint16] | None
    ghost: Picture | None
    classes: tuple[int, ...] = ()
    picture: Picture | None = None
    marks: Marks | None = None
    is_unfinished: bool = False
    readouts: list[Readout] = []
    formulas: list[str] = []


def plot_view(
    subject: Subject, classes: ClassesShown, sample: NDArray[np.uint16] | None
) -> Resumable[PlotView]:
    scene, fit, window = subject.scene, subject.outcome, subject.window
    pinned = yield from pinned_fit(scene, subject.memo)
    ghost = draw(pinned, window) if pinned else None
    kernel = mathml(f"K(x, z) = {tex_kernel(kernel_of(scene.settings))}")
    controls = controls_of(scene)
    if not isinstance(fit, Fit):
        choices, legend = choices_for(scene, (), classes), legend_for(scene, (), None, ghost)
        return PlotView(trouble_status(fit, controls), kernel, choices, legend, sample, ghost)
    marks = marks_of(fit, window)
    return PlotView(
        fit_status(fit, controls),
        kernel,
        choices_for(scene, fit.classes, classes),
        legend_for(scene, fit.classes, marks, ghost),
        sample,
        ghost,
        fit.classes,
        draw(fit, window),
        marks,
        fit.model.status == "unfinished",
        fit_readouts(fit),
        [mathml(line) for line in tex_fit(fit, scene.scaling is not None)],
    )
