"""Opening a user's file: the preview, and the Scene that it would make."""

from collections.abc import Hashable
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from svmviz.data import roles
from svmviz.data.column import tidy
from svmviz.data.components import principal_components
from svmviz.data.dataset import MAX_BYTES, MAX_COLUMNS, MAX_NAME, MAX_POINTS, Dataset, RefusedError
from svmviz.data.footprint import reading_bytes as reading_bytes
from svmviz.data.formats import read_table
from svmviz.data.formats.text import decode
from svmviz.data.sampling import held_out_rows
from svmviz.data.selection import Selection, TooManyPointsError, select
from svmviz.data.table import NO_LABEL, Options, Table
from svmviz.explain.numbers import count
from svmviz.scene.commands import Frame, preset_points, scene_of, with_look_of
from svmviz.scene.saving import from_file
from svmviz.scene.scene import Scene
from svmviz.scene.settings import Source, Split

# The summary names this many of the columns that are set aside; the list of columns has them all.
_MOST_NAMED = 12


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    """None asks for a guess. A label of −1 means that the points have no classes."""

    sheet: str | None = None
    # The line that holds the names, counting from 1, or 0 if none does.
    header_row: Annotated[int, Meta(ge=0, le=MAX_BYTES)] | None = None
    decimal_mark: Literal[".", ","] | None = None
    label: Annotated[int, Meta(ge=NO_LABEL)] | None = None
    features: Annotated[list[int], Meta(max_length=MAX_COLUMNS)] | None = None
    # What to fit to points that have no classes.
    family: Literal["regression", "novelty"] | None = None
    uses_components: bool = False
    standardises: bool = True
    may_sample: bool = False
    # None keeps the file's own test rows if it marks any, and else the current Scene's share.
    held_out: Annotated[float, Meta(ge=0, le=0.5)] | None = None


class PreviewColumn(Struct, frozen=True):
    name: str
    is_numeric: bool
    cells: list[str]
    # Why it is no feature unless chosen, as a phrase such as "text"; or "".
    set_aside: str
    # A sentence on a slip among its numbers; or "".
    fault: str
    can_be_class: bool


class PreviewRow(Struct, frozen=True):
    line: int
    cells: list[str]


class Preview(Struct):
    """Has either a `scene` or a `problem`, and in both cases whatever can be chosen."""

    # With the guesses filled in, but for the header row and the decimal mark.
    choice: Choice
    scene: Scene | None = None
    summary: str = ""
    problem: str = ""
    offers_sample: bool = False
    sheets: list[str] = []
    columns: list[PreviewColumn] = []
    # The rows to choose a header among. Empty where neither it nor the mark can be chosen.
    top_rows: list[PreviewRow] = []
    # As they were read. None where they are in doubt, or do not apply.
    header_row: int | None = None
    decimal_mark: Literal[".", ","] | None = None
    # What `choice.family` may be. Empty while the points have classes.
    families: list[Literal["regression", "novelty"]] = []
    # Whether the file says which rows are held out, even if none is.
    has_split: bool = False


def reading_key(choice: Choice) -> Hashable:
    """Equal for two choices under which `read` gives the same result."""
    return _options(choice)


def _options(choice: Choice) -> Options:
    return Options(choice.sheet, choice.header_row, choice.decimal_mark)


def read(content: bytes, choice: Choice) -> Table | Scene:
    """Raises RefusedError only where no other choice could help."""
    if len(content) > MAX_BYTES or not _is_json(content):
        return read_table(content, _options(choice))
    # A Scene and its pin each take up to four commas a point.
    # Decoding many more would swell in memory.
    if content.count(b",") > 10 * MAX_POINTS:
        raise RefusedError(
            f"This JSON file is too large for a svmviz Scene; the limit is {MAX_POINTS:,} points."
        )
    scene = from_file(decode(content))
    is_private = scene.points != preset_points(scene.source) or scene.pinned is not None
    return replace(scene, source=replace(scene.source, is_private=is_private))


def _is_json(content: bytes) -> bool:
    """Whether it starts with a brace, past any byte-order mark and in any width of character."""
    return content[:256].lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{")


def preview(found: Table | Scene, name: str, choice: Choice, current: Scene) -> Preview:
    if isinstance(found, Scene):
        return Preview(choice, found)
    has_split = found.is_exported or roles.part_column(found) is not None
    share = current.split.share if choice.held_out is None and not has_split else choice.held_out
    view = Preview(
        replace(choice, sheet=found.options.sheet, held_out=share),
        problem=found.problem,
        sheets=found.sheets,
        columns=[
            PreviewColumn(
                c.name, c.numbers is not None, c.preview, c.set_aside, c.fault, bool(c.class_names)
            )
            for c in found.columns
        ],
        top_rows=[PreviewRow(*row) for row in found.top_rows],
        header_row=found.options.header_row,
        decimal_mark=found.options.decimal_mark,
        has_split=has_split,
    )
    if not found.problem:
        try:
            _fill(view, found, name, current)
        except RefusedError as refusal:
            view.problem = str(refusal)
            view.offers_sample = isinstance(refusal, TooManyPointsError)
    return view


def _fill(view: Preview, table: Table, name: str, current: Scene) -> None:
    """Settle the choices one by one, so that a refusal leaves those before it in place."""
    label, chosen = view.choice.label, view.choice.features or []
    if not all(0 <= k < len(table.columns) for k in [max(label or 0, 0), *chosen]):
        view.choice = replace(view.choice, label=None, features=None)
        raise RefusedError("There is no such column.")
    remarks = []
    if label is None:
        try:
            label = roles.guess_label(table, chosen)
        except roles.NoClassError as error:
            label, remarks = NO_LABEL, [str(error)]
    view.choice = replace(view.choice, label=label)
    usable = roles.guess_features(table, label)
    features = _axes(table, label, chosen[:2], usable)
    uses_components = view.choice.uses_components and len(usable) > 1
    view.choice = replace(view.choice, features=features, uses_components=uses_components)
    if label == NO_LABEL:
        _settle_family(view, current)

    used = usable if uses_components else features
    selection = select(table, label, used, view.choice.may_sample)
    size = _size(selection)
    source = Source(note=f"{tidy(name)[: MAX_NAME // 2]}. {size}", is_private=True)
    view.scene = _scene(selection, source, view.choice, current)
    view.offers_sample = view.choice.may_sample
    set_aside = [
        (column.name, column.set_aside or column.fault.removesuffix("."))
        for k, column in enumerate(table.columns)
        if (column.set_aside or column.fault) and k != label and k not in used
    ]
    sentences = [size, *remarks, roles.describe(set_aside, _MOST_NAMED), *table.notes]
    view.summary = " ".join(filter(None, sentences))


def _axes(table: Table, label: int, chosen: list[int], usable: list[int]) -> list[int]:
    """The chosen columns. One that has become the class gives its place to the next unused."""
    if not chosen:
        target = roles.named_label(table)
        if label == NO_LABEL and target in usable and len(usable) > 1:
            return [next(k for k in usable if k != target), usable[usable.index(target)]]
        return usable[:2]
    unused = (k for k in usable if k not in chosen)
    axes = [next(unused, None) if k == label else k for k in chosen]
    return [k for k in axes if k is not None]


def _settle_family(view: Preview, current: Scene) -> None:
    choice = view.choice
    can_regress = len(choice.features or ()) == 2 and not choice.uses_components
    view.families = ["regression", "novelty"] if can_regress else ["novelty"]
    wanted = choice.family or current.family
    family = next((each for each in view.families if each == wanted), view.families[0])
    view.choice = replace(choice, family=family)


def _size(selection: Selection) -> str:
    size = count(len(selection.rows), "point")
    if selection.is_sample:
        size = f"A stratified sample of {size}"
    if selection.n_left_out:
        size += f"; {count(selection.n_left_out, 'row')} left out for missing values"
    return f"{size}."


def _split(selection: Selection, share: float | None) -> Split:
    """A fresh deal of that share, or with None the file's own."""
    labels = selection.labels
    if share is not None or selection.is_test is None:
        return Split(share or 0.0, rows=held_out_rows(labels, share or 0.0, 0))
    rows = tuple(np.flatnonzero(selection.is_test).tolist())
    share = min(len(rows) / len(labels), 0.5)
    # The slider's nearest step, if that deals as many.
    step = round(share * 20) / 20
    is_step = len(held_out_rows(labels, step, 0)) == len(rows)
    return Split(step if is_step else float(f"{share:.2g}"), rows=rows)


def _scene(selection: Selection, source: Source, choice: Choice, current: Scene) -> Scene:
    split = _split(selection, choice.held_out)
    if choice.uses_components:
        split = replace(split, is_fixed=True)
        X, names = principal_components(
            selection.features, selection.rows, choice.standardises, split.rows
        )
    else:
        X, names = selection.matrix(), selection.feature_names
    dimensions, classes, labels = X.shape[1], selection.class_names, selection.labels
    X = np.pad(X, ((0, 0), (0, 2 - dimensions)))
    training = Dataset(
        np.delete(X, list(split.rows), axis=0),
        np.delete(labels, list(split.rows)),
        classes if len(classes) > 1 else (*classes, "other"),
        [*names, ""],
    )
    settings = replace(current.settings, dimensions=dimensions, is_hard=False)
    if choice.label != NO_LABEL and current.family != "classes":
        settings = replace(settings, model="svc")
    elif choice.label == NO_LABEL and current.family != choice.family:
        settings = replace(settings, model="svr" if choice.family == "regression" else "one_class")
    # Components are of standardised columns already; scaling them again would inflate the second.
    standardises = choice.standardises and not choice.uses_components
    # The training rows alone set the scaling and γ.
    scene = scene_of(training, source, settings, standardises, Split())
    points = tuple(zip(*X.T.tolist(), labels.tolist(), strict=True))
    scene = with_look_of(current, Frame().apply(replace(scene, points=points, split=split)))
    try:
        return replace(scene, step="", is_revealed=False).checked()
    except msgspec.ValidationError as error:
        raise RefusedError(f"The numbers are out of range: {error}.") from error
