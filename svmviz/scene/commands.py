"""Changes to a Scene that need data or arithmetic. The browser makes the plain edits itself."""

from functools import lru_cache
from itertools import takewhile
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace

from svmviz.data.dataset import MAX_POINTS, Dataset, RefusedError
from svmviz.data.presets import NU, PRESETS, REAL, WORKED
from svmviz.data.sampling import held_out_rows
from svmviz.models.duals import FAMILIES
from svmviz.models.gamma import gamma_of, suited_gamma
from svmviz.scene.origins import sample_rows
from svmviz.scene.scene import Point, Scaling, Scene, View
from svmviz.scene.settings import Settings, Source, Split, control, setting_for
from svmviz.solver.compiled import Indices
from svmviz.solver.kernels import KERNELS, KernelFamily

# Past this ratio of the two features' ranges, true scale would flatten the points to a line.
_FLATTEST = 8


class Command(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    def apply(self, scene: Scene) -> Scene:
        raise NotImplementedError

    def remark(self, before: Scene, after: Scene) -> str:
        """A sentence on any of the user's work that `after` lacks; empty if nothing is lost."""
        return ""


class Load(Command, frozen=True):
    preset: str
    settings: dict[str, bool | int | float | str | None] = {}

    def apply(self, scene: Scene) -> Scene:
        if self.preset not in PRESETS:
            raise RefusedError("There is no such example.")
        preset, before = PRESETS[self.preset], PRESETS.get(scene.source.preset)
        is_resized = before and before.shape and scene.source.size != before.size
        size = scene.source.size if is_resized else preset.size
        source = Source(self.preset, size, scene.source.noise, scene.source.seed, preset.columns)
        settings = replace(scene.settings, dimensions=preset.dimensions)
        if before and before.group == WORKED:
            # A worked example's hard margin would fail on most other data.
            settings = replace(settings, is_hard=False)
        if FAMILIES[settings.model] != "classes" or (before and before.group == NU):
            settings = replace(settings, model="svc")
        if not settings.is_kernel_chosen:
            settings = with_settings(settings, kernel=preset.suited_kernel)
        if "kernel" in preset.settings:
            # An explicit map would stand in for the kernel that the example is about.
            settings = with_settings(settings, lift="auto")
        # A worked example's figures need all of its points.
        split = Split() if preset.group == WORKED else scene.split
        loaded = scene_of(_dataset(source), source, settings, preset.group == REAL, split)
        settings = with_settings(
            loaded.settings, **{"third_column": None, **preset.settings, **self.settings}
        )
        return with_look_of(scene, replace(loaded, settings=settings))


class Resample(Command, frozen=True):
    """Draw the preset again with another size, noise or seed, keeping the user's edits.

    An erased point stays erased and a flipped one flipped. One that was added or moved stays put.
    """

    source: Source

    def apply(self, scene: Scene) -> Scene:
        if not self.source.preset or self.source.preset != scene.source.preset:
            return scene
        sample, origins = preset_points(self.source), _origins(scene)
        points = [
            point if row is None else (*sample[row][:2], point[2])
            for point, row in origins
            if row is None or row < len(sample)
        ]
        # The points that the user added stay last.
        n_added = len(list(takewhile(lambda origin: origin[1] is None, reversed(origins))))
        end = len(points) - n_added
        points[end:end] = sample[len(preset_points(scene.source)) :]
        if len(points) > MAX_POINTS:
            raise RefusedError(f"That would pass the limit of {MAX_POINTS:,} points.")
        n_classes = 1 + max((label for _, _, label in points), default=0)
        classes = (
            scene.classes + PRESETS[self.source.preset].classes[len(scene.classes) : n_classes]
        )
        resampled = replace(
            scene, points=tuple(points), classes=classes, source=self.source, split=Split()
        )
        split = scene.split
        return HoldOut(split.share, split.seed).apply(resampled) if split.share else resampled

    def remark(self, before: Scene, after: Scene) -> str:
        sample, size = preset_points(before.source), len(preset_points(after.source))
        n_lost = sum(
            row is not None and row >= size and point != sample[row]
            for point, row in _origins(before)
        )
        return _left_out(n_lost, "that you flipped, beyond this smaller sample,")


class HoldOut(Command, frozen=True):
    """Deal the points into training and test. Any standardising is then done again."""

    share: float
    seed: int = 0

    def apply(self, scene: Scene) -> Scene:
        if scene.split.is_fixed:
            raise RefusedError(
                "The components were fitted to this training part. Open the file again to change "
                "it."
            )
        split = msgspec.convert({"share": self.share, "seed": self.seed}, Split)
        dealt = replace(scene, split=_dealt(split, scene.labels))
        if not scene.scaling:
            return dealt
        scaling = _scaling(dealt)
        stretch = np.divide(scaling.scale, scene.scaling.scale)
        aspect = float(np.clip(scene.view.aspect * stretch[1] / stretch[0], 1e-80, 1e80))
        return replace(dealt, scaling=scaling, view=replace(scene.view, aspect=aspect))


class Columns(Command, frozen=True):
    """Show two other columns of the preset, keeping the edits that have a meaning in them."""

    columns: tuple[int, int]

    def apply(self, scene: Scene) -> Scene:
        source, shown = replace(scene.source, columns=self.columns), scene.source.columns
        if not source.preset:
            return scene
        sample, names = preset_points(source), _dataset(source).feature_names
        points = []
        for point, row in _origins(scene):
            if row is not None:
                points.append((*sample[row][:2], point[2]))
            elif set(self.columns) <= set(shown):
                x, y = (point[shown.index(column)] for column in self.columns)
                points.append((x, y, point[2]))
        axes = names[self.columns[0]], names[self.columns[1]]
        changed = Scene(tuple(points), scene.settings, source, scene.classes, axes)
        changed = _prepared(changed, scene.scaling is not None, scene.split)
        return with_look_of(scene, replace(changed, pair=scene.pair, order=scene.order))

    def remark(self, before: Scene, after: Scene) -> str:
        n_lost = len(before.points) - len(after.points)
        return _left_out(n_lost, "that you added or moved, with no value in the new column,")


class Standardise(Command, frozen=True):
    is_on: bool

    def apply(self, scene: Scene) -> Scene:
        scaling = _scaling(scene) if self.is_on else None
        return Frame().apply(replace(scene, scaling=scaling))


class Gamma(Command, frozen=True):
    """Set the current kernel's γ to suit the points as they are now."""

    def apply(self, scene: Scene) -> Scene:
        return _with_suited_gamma(scene, KERNELS[scene.settings.kernel])


class Width(Command, frozen=True):
    """Set the RBF kernel's γ from its width."""

    # These ends keep γ within its own range.
    sigma: Annotated[float, control("σ", "The RBF's width: γ = 1/(2σ²).", ge=1e-4, le=7000)]

    def apply(self, scene: Scene) -> Scene:
        gamma = float(f"{gamma_of(self.sigma):.6g}")
        return replace(scene, settings=with_settings(scene.settings, rbf_gamma=gamma))


class Frame(Command, frozen=True):
    """Bring every point, and every handle that the user has placed, into view."""

    def apply(self, scene: Scene) -> Scene:
        handles = np.reshape([spot for spots in scene.overlays.values() for spot in spots], (-1, 2))
        if scene.points and scene.family != "regression" and scene.settings.dimensions == 1:
            # On a line, a handle's height is not shown.
            handles[:, 1] = scene.points[0][1]
        places = np.vstack([scene.coordinates, handles])
        if not len(places):
            return replace(scene, view=View())
        low, high = places.min(axis=0), places.max(axis=0)
        centre, scale = (low + high) / 2, np.array(scene.space.scaling.scale)
        spans = (high - low) / scale
        is_spread = high - low > np.maximum(1e-11 * np.abs(centre), 1e-30)
        spans[~is_spread] = spans[is_spread].max() if is_spread.any() else 4.0
        stretch = spans[1] / spans[0]
        aspect = scale[1] / scale[0] * (1 if 1 / _FLATTEST < stretch < _FLATTEST else stretch)
        room = 0.75 if len(scene.points) < 10 else 0.56
        reach = np.maximum(room * spans * scale, 1e-11 * np.abs(centre)).clip(1e-40, 1e40)
        aspect = float(np.clip(aspect, 1e-80, 1e80))
        return replace(scene, view=View(_pair(centre), _pair(reach), aspect))


AnyCommand = Load | Resample | HoldOut | Columns | Standardise | Gamma | Width | Frame


def opening_scene(example: Load | None = None) -> Scene:
    """What a visitor sees who has chosen nothing yet."""
    return (example or Load("dozen")).apply(Scene(settings=Settings(is_kernel_chosen=False)))


def with_settings(settings: Settings, **changes: Any) -> Settings:
    return msgspec.convert(asdict(settings) | changes, Settings)


def with_look_of(old: Scene, new: Scene) -> Scene:
    """New data keeps the way in which the old was shown, and the pinned fit."""
    names = (
        "hidden",
        "camera",
        "orbit",
        "is_projected",
        "title",
        "note",
        "step",
        "is_revealed",
        "pinned",
    )
    kept = {name: getattr(old, name) for name in names}
    return replace(new, overlays=dict.fromkeys(old.overlays, ()), **kept)


def column_names(source: Source) -> list[str]:
    """The columns to choose among, where the preset has a choice."""
    preset = PRESETS.get(source.preset)
    return preset.dataset(0, 0, 0).feature_names if preset and preset.loader else []


@lru_cache(maxsize=16)
def preset_points(source: Source) -> tuple[Point, ...]:
    return _points(_dataset(source), source.columns) if source.preset else ()


def scene_of(
    dataset: Dataset, source: Source, settings: Settings, standardise: bool, split: Split
) -> Scene:
    points = _points(dataset, source.columns)
    first, second = (dataset.feature_names[column] for column in source.columns)
    settings = replace(settings, positive_class=None)
    scene = Scene(points, settings, source, dataset.class_names, (first, second))
    return _prepared(scene, standardise, split)


def _prepared(scene: Scene, standardise: bool, split: Split) -> Scene:
    """New points dealt, scaled and framed, with a γ that suits them."""
    scene = replace(scene, split=_dealt(split, scene.labels))
    sensitive = (family for family in KERNELS.values() if family.searched == "gamma")
    return _with_suited_gamma(Standardise(standardise).apply(scene), *sensitive)


def _origins(scene: Scene) -> list[tuple[Point, int | None]]:
    """Each point, with its row in the preset unless the user added or moved it."""
    rows = sample_rows(scene.points, preset_points(scene.source))
    return list(zip(scene.points, rows, strict=True))


def _left_out(amount: int, which: str) -> str:
    if not amount:
        return ""
    if amount == 1:
        return f"1 point {which} is left out. Undo brings it back."
    return f"{amount:,} points {which} are left out. Undo brings them back."


def _dealt(split: Split, labels: Indices) -> Split:
    return Split(split.share, split.seed, held_out_rows(labels, split.share, split.seed))


def _dataset(source: Source) -> Dataset:
    return PRESETS[source.preset].dataset(source.size, source.noise, source.seed)


def _points(dataset: Dataset, columns: tuple[int, int]) -> tuple[Point, ...]:
    if not all(0 <= column < dataset.X.shape[1] for column in columns):
        raise RefusedError("This data has no such column.")
    xs, ys = dataset.X[:, columns].T.tolist()
    return tuple(zip(xs, ys, dataset.labels.tolist(), strict=True))


def _scaling(scene: Scene) -> Scaling:
    training = scene.coordinates[~scene.is_held]
    if not len(training):
        return Scaling()
    mean, spread = training.mean(axis=0), training.std(axis=0)
    is_constant = spread <= np.maximum(1e-14 * np.abs(mean), 1e-40)
    return Scaling(_pair(mean), _pair(np.where(is_constant, 1.0, spread)))


def _with_suited_gamma(scene: Scene, *families: KernelFamily) -> Scene:
    X = scene.X[~scene.is_held]
    changes = {
        setting_for(family, "gamma"): suited_gamma(X, family)
        for family in families
        if "gamma" in family.parameters and len(X)
    }
    return replace(scene, settings=with_settings(scene.settings, **changes))


def _pair(values: Any) -> tuple[float, float]:
    return float(values[0]), float(values[1])
