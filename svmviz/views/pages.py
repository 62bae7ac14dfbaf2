"""The pages, and what each computes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec.structs import replace

from svmviz.data.dataset import MAX_POINTS
from svmviz.data.sampling import stratified_sample
from svmviz.scene.commands import column_names
from svmviz.scene.fitting import SOLVER_MEGABYTES, Fit, Trouble
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views.compare import compare_view, fit_at_their_tolerance
from svmviz.views.lift import lift_view, lifted_fit
from svmviz.views.memo import Memo
from svmviz.views.plot import Ask, Probe, fitted, plot_view, tip_for
from svmviz.views.replay import replay_view

SAMPLE_SIZE = 2000


@dataclass(frozen=True)
class Page:
    title: str
    # What the page shows besides the plot.
    extra: Callable[[Scene, Fit | Trouble, Ask, Memo], Resumable[Any]]
    fit: Callable[[Scene, Memo], Resumable[Fit | Trouble]] = fitted
    needs_pair: bool = True
    most_points: int = MAX_POINTS

    def focus(self, fit: Fit, scene: Scene) -> Fit:
        return fit.one_pair(scene.pair) if self.needs_pair else fit.focused(scene.pair)

    def working_bytes(self, scene: Scene) -> int:
        """A bound on the matrices that this page holds while it computes."""
        squared = len(scene.points) ** 2
        return min(24 * squared, SOLVER_MEGABYTES << 20) + min(16 * squared, 16 * SAMPLE_SIZE**2)

    def answer(
        self, scene: Scene, ask: Ask | None, probe: Probe | None, memo: Memo
    ) -> Resumable[dict[str, Any]]:
        # The playground's replay is the /solver page's, so it works on the same sample.
        most = (
            SAMPLE_SIZE
            if ask and ask.wants_extra and self.extra is replay_view
            else self.most_points
        )
        sample = None
        if len(scene.points) > most:
            sample = stratified_sample(scene.labels, most).astype(np.uint16)
            scene = replace(scene, points=tuple(scene.points[row] for row in sample.tolist()))
        fit = yield from self.fit(scene, memo)
        if isinstance(fit, Fit):
            fit = self.focus(fit, scene)
        if probe:
            if sample is not None:
                rows = np.flatnonzero(sample == probe.row).tolist()
                probe = replace(probe, row=rows[0] if rows else None)
            return {"tip": tip_for(scene, fit, probe)}
        if not ask:
            return {}
        plot = yield from plot_view(scene, fit, ask, memo)
        extra = yield from self.extra(scene, fit, ask, memo)
        return {
            "view": {
                "plot": plot,
                "extra": extra,
                "sample": sample,
                "columns": column_names(scene.source),
            }
        }


PAGES = {
    "playground": Page("Playground", replay_view, needs_pair=False),
    "solver": Page("Solver", replay_view, most_points=SAMPLE_SIZE),
    "lift": Page("Lift", lift_view, lifted_fit, most_points=SAMPLE_SIZE),
    "compare": Page("Compare", compare_view, fit_at_their_tolerance),
}
