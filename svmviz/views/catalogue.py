"""What the browser must know to build its controls."""

import os
from typing import get_args, get_type_hints

import msgspec
from msgspec import Meta, Struct

from svmviz.data import dataset
from svmviz.data.presets import PRESETS
from svmviz.lessons.course import LESSONS
from svmviz.lessons.step import Step
from svmviz.models.duals import FAMILIES, Family, Model
from svmviz.scene.changes import SettingChanges, SettingValue
from svmviz.scene.commands import Load, Width, opening_scene
from svmviz.scene.scene import MAX_NOTE, Scene
from svmviz.scene.settings import Settings, Source, Split, setting_for
from svmviz.solver.kernels import KERNELS
from svmviz.views.choices import OVERLAYS
from svmviz.views.lift import CLASSICS
from svmviz.views.page import TABLE_PAGE, PageName
from svmviz.views.pages import PAGES

# How the launcher tells the app the address that a classroom can reach.
ADDRESS_VARIABLE = "SVMVIZ_ADDRESS"


class Control(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What `scene.settings.control` declares."""

    label: str
    hint: str
    caption: str = ""
    range: tuple[float, float] | None = None
    is_whole: bool = False
    slide: tuple[float, float] | None = None
    log: bool = False
    step: float | None = None
    options: list[tuple[SettingValue, str]] | None = None
    is_list: bool = False
    when: list[dict[str, list[SettingValue]]] | None = None


class Example(Struct):
    name: str
    label: str
    group: str
    note: str
    is_random: bool


class KernelSetting(Struct):
    name: str
    kernel: str
    parameter: str


class StepOutline(Struct):
    """What the browser needs to lay a step out."""

    slug: str
    title: str
    controls: tuple[str, ...]
    beside: tuple[str, ...]
    below: tuple[str, ...]
    has_lift: bool
    prompt: str
    is_challenge: bool


class LessonOutline(Struct):
    title: str
    steps: list[StepOutline]


class InputLimits(Struct):
    points: int = dataset.MAX_POINTS
    classes: int = dataset.MAX_CLASSES
    coordinate: float = dataset.MAX_COORDINATE
    bytes: int = dataset.MAX_BYTES
    name: int = dataset.MAX_NAME
    note: int = MAX_NOTE
    table_page: int = TABLE_PAGE


class Catalogue(Struct):
    controls: dict[str, Control]
    kernel_settings: list[KernelSetting]
    families: dict[Model, Family]
    presets: list[Example]
    # The label and hint of each.
    overlays: dict[str, tuple[str, str]]
    pages: dict[PageName, str]
    classics: dict[str, tuple[str, SettingChanges]]
    lessons: list[LessonOutline]
    # The pages that open on an example of their own, for a visitor who has edited nothing.
    openings: dict[PageName, Scene]
    address: str | None
    blank: Scene = Scene()
    limits: InputLimits = msgspec.field(default_factory=InputLimits)


def catalogue() -> Catalogue:
    return Catalogue(
        _controls(Settings) | _controls(Source) | _controls(Split) | _controls(Width),
        [
            KernelSetting(setting_for(family, parameter), name, parameter)
            for name, family in KERNELS.items()
            for parameter in family.parameters
        ],
        FAMILIES,
        [
            Example(name, preset.label, preset.group, preset.note, preset.shape is not None)
            for name, preset in PRESETS.items()
        ],
        {name: (overlay.label, overlay.hint) for name, overlay in OVERLAYS.items()},
        {name: page.title for name, page in PAGES.items()},
        CLASSICS,
        [LessonOutline(lesson.title, list(map(_outline, lesson.steps))) for lesson in LESSONS],
        {
            "lift": opening_scene(Load(*CLASSICS["Bowl"])),
            "multiclass": opening_scene(Load("pinwheel")),
            "tune": opening_scene(Load("moons")),
        },
        os.environ.get(ADDRESS_VARIABLE),
    )


def _outline(step: Step) -> StepOutline:
    prompt = step.question.prompt if step.question else ""
    layout = step.controls, step.beside, step.below, step.has_lift
    return StepOutline(step.slug, step.title, *layout, prompt, step.challenge is not None)


def _controls(struct: type[Struct]) -> dict[str, Control]:
    controls: dict[str, Control] = {}
    for name, annotation in get_type_hints(struct, include_extras=True).items():
        kind, meta, *_ = (*get_args(annotation), None, None)
        if isinstance(meta, Meta) and meta.title:
            look = dict(meta.extra or {})
            if "options" in look:
                look["options"] = list(look["options"].items())
            declared = {
                "label": meta.title,
                "hint": meta.description,
                "range": None if meta.ge is None else (meta.ge, meta.le),
                "is_whole": kind is int,
            }
            controls[name] = msgspec.convert(declared | look, Control)
    return controls
