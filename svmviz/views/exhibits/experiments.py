"""Exhibits that fit the same model to other data: fresh samples, more points, missing values."""

import dataclasses

import numpy as np
from msgspec.structs import replace

from svmviz.data.presets import PRESETS
from svmviz.data.sampling import held_out_rows
from svmviz.explain.blocks import Action, Block, Gallery, Thumbnail, Words
from svmviz.explain.numbers import percent
from svmviz.explain.text import Share
from svmviz.geometry.picture import draw
from svmviz.geometry.strokes import Stroke
from svmviz.scene.commands import preset_points
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import SOLVER_MEGABYTES, fit_key, fit_points, fit_scene, recipe_of
from svmviz.scene.scene import Scene
from svmviz.scene.settings import Split
from svmviz.solver.compiled import Indices
from svmviz.solver.solve import Limits, Resumable
from svmviz.views.exhibits.base import Exhibit, Subject
from svmviz.views.exhibits.charts import (
    Sketch,
    scale_for,
    small_points,
    small_regions,
    small_window,
)
from svmviz.views.pauses import timed

_SAMPLES, _FRESH_POINTS = 8, 2000
_SIZES = (250, 500, 1000, 2000, 4000, 8000)


def _sampled(subject: Subject, seed: int, size: int | None = None) -> Scene:
    scene = subject.scene
    preset = PRESETS.get(scene.source.preset)
    subject.require(
        preset and preset.shape, "This needs a made-up example, which can be drawn again."
    )
    source = replace(scene.source, seed=seed % 1_000_000, size=size or scene.source.size)
    return replace(scene, points=preset_points(source), split=Split(), pinned=None)


def _predictions(fit: Fit, scene: Scene) -> Indices:
    return fit.labels_for(fit.model.values(scene.X))


def samples(subject: Subject) -> Resumable[Exhibit]:
    """The boundaries that other samples of the same example would have given."""
    scene, turn = subject.scene, subject.scene.settings.sample_round
    first = scene.source.seed + 1000 + _SAMPLES * turn

    def fit_all() -> Resumable[tuple[list[Fit], dict[str, Share]]]:
        outcomes = []
        for k in range(_SAMPLES):
            outcomes.append((yield from fit_scene(_sampled(subject, first + k))))
        fits = [
            fit for fit in outcomes if isinstance(fit, Fit) and fit.model.status != "unfinished"
        ]
        if not (fits and fits[0].classes):
            return fits, {}
        fresh = _sampled(subject, scene.source.seed + 500, _FRESH_POINTS)
        said = np.array([_predictions(fit, fresh) for fit in fits])
        return fits, {
            "fresh_accuracy": Share((said == fresh.labels).mean()),
            "disagreement": Share((said != said[0]).any(axis=0).mean()),
        }

    key = "samples", fit_key(_sampled(subject, first))
    fits, facts = yield from subject.memo.get("samples", key, fit_all)
    lines = [
        line
        for fit in fits
        for line in draw(fit.focused(scene.pair), subject.window, 0.6).boundaries
    ]
    sentence = ""
    if len(fits) < _SAMPLES:
        sentence = f"{len(fits)} of {_SAMPLES} samples gave a finished fit. "
    if facts:
        sentence += (
            f"On fresh points these fits average {percent(facts['fresh_accuracy'])} right, and "
            f"disagree about {percent(facts['disagreement'])}."
        )
    blocks: list[Block] = [Words(sentence)] if sentence else []
    return Exhibit(
        [*blocks, Action("Draw new samples", {"sample_round": (turn + 1) % 1_000_000})],
        [
            Stroke("line", line, "accent", 1.4, 0.6, "From other samples" if k == 0 else "")
            for k, line in enumerate(lines)
        ],
        facts=dict(facts),
    )


def growth(subject: Subject) -> Resumable[Exhibit]:
    """The time to fit, measured now, as the number of points doubles."""
    seed = subject.scene.source.seed
    # One tolerance for all sizes.
    recipe = dataclasses.replace(
        recipe_of(subject.scene), limits=Limits(cache_megabytes=SOLVER_MEGABYTES)
    )

    def measure() -> Resumable[list[tuple[int, float, int]]]:
        rows = []
        for size in _SIZES:
            larger, laps = _sampled(subject, seed, size), []
            for _ in range(2):
                fit, seconds = yield from timed(fit_points(larger, larger.X, recipe))
                laps.append(1e3 * seconds)
            if isinstance(fit, Fit):
                rows.append((size, min(laps), int(np.count_nonzero(fit.alpha))))
        return rows

    rows = yield from subject.memo.get(
        "growth", ("growth", fit_key(_sampled(subject, seed, _SIZES[0]))), measure
    )
    subject.require(len(rows) > 2, "These settings give no fit on larger samples.")
    sizes, times, supports = zip(*rows, strict=True)
    sketch = Sketch(
        "Time to fit, measured just now",
        scale_for("points", sizes, True),
        scale_for("ms", times, True),
    )
    sketch.add("line", sizes, times).add("dots", sizes, times, size=3.5)
    facts = {
        "time_power": round(float(np.polyfit(np.log(sizes[-3:]), np.log(times[-3:]), 1)[0]), 1),
        "size_ratio": sizes[-1] // sizes[0],
        "support_ratio": round(supports[-1] / max(supports[0], 1)),
    }
    return Exhibit([sketch.chart], facts=facts)


def missing(subject: Subject) -> Resumable[Exhibit]:
    """Two ways to cope, were some points to lose their x₂, scored on the points as they are."""
    scene = subject.scene
    subject.require(
        subject.fit.classes and scene.space.dimensions == 2, "This needs a classifier in 2D."
    )
    lost = list(held_out_rows(scene.labels, scene.settings.missing_share, 7))
    kept = np.delete(np.arange(len(scene.points)), lost)
    mean, is_lost = (
        float(scene.coordinates[kept, 1].mean()),
        np.isin(np.arange(len(scene.points)), lost),
    )
    filled = tuple(
        (x, mean if gone else y, k) for (x, y, k), gone in zip(scene.points, is_lost, strict=True)
    )
    ways = {
        "dropped": ("Leave those rows out", scene.only(kept)),
        "filled": ("Fill in the mean", replace(scene, points=filled)),
    }
    window, thumbnails, facts = small_window(scene), [], {}
    for name, (title, other) in ways.items():
        fit = yield from fit_scene(other)
        regions, caption = [], "no fit"
        if isinstance(fit, Fit):
            facts[name] = Share((_predictions(fit, scene) == scene.labels).mean())
            regions, caption = (
                small_regions(fit, window),
                f"{percent(facts[name])} right on the true points",
            )
        thumbnails.append(Thumbnail(title, caption, regions + small_points(other, window)))
    rings = Stroke(
        "rings",
        subject.window.fractions(scene.coordinates[lost]),
        "accent",
        9,
        text="x₂ goes missing",
    )
    return Exhibit([Gallery(thumbnails)], [rings], facts={**facts, "n_lost": len(lost)})
