"""Opening a user's file: the preview, and the Scene that it would make."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from svmviz.data.dataset import MAX_BYTES, MAX_NAME, MAX_POINTS, Dataset, RefusedError
from svmviz.data.footprint import reading_bytes as reading_bytes
from svmviz.data.formats import decode, read_table
from svmviz.data.reading import TooManyPointsError, dataset_from, principal_components
from svmviz.data.sampling import held_out_rows
from svmviz.data.table import Table, tidy
from svmviz.explain.numbers import count
from svmviz.models.duals import Model
from svmviz.scene.commands import preset_points, scene_of
from svmviz.scene.saving import from_file
from svmviz.scene.scene import Scene
from svmviz.scene.settings import Source, Split


class Choice(Struct, frozen=True):
    """None asks for a guess. A label of −1 means that the points have no classes."""

    sheet: str | None = None
    label: int | None = None
    features: list[int] | None = None
    uses_components: bool = False
    standardises: bool = True
    may_sample: bool = False
    held_out: Annotated[float, Meta(ge=0, le=0.5)] | None = None


@dataclass
class Preview:
    choice: Choice
    scene: Scene | None = None
    summary: str = ""
    problem: str = ""
    offers_sample: bool = False
    sheets: list[str] = field(default_factory=list)
    # Each column's name, whether it holds numbers, and its first cells.
    columns: list[tuple[str, bool, list[str]]] = field(default_factory=list)


def reading_key(choice: Choice) -> Hashable:
    """Equal for two choices under which `read` gives the same result."""
    return (choice.sheet,)


def read(content: bytes, choice: Choice) -> Table | Scene:
    if len(content) > MAX_BYTES or not decode(content[:64]).lstrip().startswith("{"):
        return read_table(content, choice.sheet)
    scene = from_file(decode(content))
    is_private = scene.points != preset_points(scene.source) or scene.pinned is not None
    return replace(scene, source=replace(scene.source, is_private=is_private))


def preview(found: Table | Scene, name: str, choice: Choice, current: Scene) -> Preview:
    if isinstance(found, Scene):
        return Preview(choice, found)
    columns = [
        (c.name, c.numbers is not None, [tidy(cell)[:40] for cell in c.preview])
        for c in found.columns
    ]
    share = current.split.share if choice.held_out is None else choice.held_out
    view = Preview(
        replace(choice, sheet=found.sheet, held_out=share), sheets=found.sheets, columns=columns
    )
    try:
        if not all(
            0 <= k < len(columns) for k in [max(choice.label or 0, 0), *(choice.features or [])]
        ):
            raise RefusedError("There is no such column.")
        label = found.guess_label() if choice.label is None else choice.label
        view.choice = replace(view.choice, label=label)
        numeric = found.guess_features(label)
        features = [k for k in (choice.features or numeric)[:2] if k != label] or numeric[:2]
        uses_components = choice.uses_components and len(numeric) > 1
        view.choice = replace(view.choice, features=features, uses_components=uses_components)
        dataset = dataset_from(
            found,
            label if label >= 0 else None,
            numeric if uses_components else features,
            choice.may_sample,
        )
        view.offers_sample = choice.may_sample
        if uses_components:
            held_out = held_out_rows(dataset.labels, share, 0)
            dataset = principal_components(dataset, choice.standardises, held_out)
        view.scene = _scene(dataset, name, view.choice, current)
        view.summary = " ".join([_summary(dataset, choice), *found.notes])
    except RefusedError as refusal:
        view.problem, view.offers_sample = str(refusal), isinstance(refusal, TooManyPointsError)
    return view


def _summary(dataset: Dataset, choice: Choice) -> str:
    size = count(len(dataset.X), "point")
    if choice.may_sample and len(dataset.X) == MAX_POINTS:
        size = f"A stratified sample of {size}"
    left_out = f"; {count(dataset.n_left_out, 'row')} left out for missing values" * bool(
        dataset.n_left_out
    )
    return f"{size}{left_out}."


def _scene(dataset: Dataset, name: str, choice: Choice, current: Scene) -> Scene:
    dimensions = dataset.X.shape[1]
    classes = (
        dataset.class_names if len(dataset.class_names) > 1 else (*dataset.class_names, "other")
    )
    flat = Dataset(
        np.pad(dataset.X, ((0, 0), (0, 2 - dimensions))),
        dataset.labels,
        classes,
        [*dataset.feature_names, ""],
    )
    note = f"{tidy(name)[: MAX_NAME // 2]}. {_summary(dataset, choice)}"
    settings = replace(current.settings, dimensions=dimensions, is_hard=False)
    has_classes = choice.label is not None and choice.label >= 0
    if (current.family == "classes") != has_classes or (
        current.family == "regression" and dimensions == 1
    ):
        unlabelled: Model = "svr" if dimensions == 2 and not choice.uses_components else "one_class"
        settings = replace(settings, model="svc" if has_classes else unlabelled)
    # Components are of standardised columns already; scaling them again would inflate the second.
    standardises = choice.standardises and not choice.uses_components
    scene = scene_of(
        flat,
        Source(note=note, is_private=True),
        settings,
        standardises,
        Split(choice.held_out or 0.0),
    )
    scene = replace(scene, split=replace(scene.split, is_fixed=choice.uses_components))
    try:
        return replace(scene, is_projected=current.is_projected).checked()
    except msgspec.ValidationError as error:
        raise RefusedError(f"The numbers are out of range: {error}.") from error
