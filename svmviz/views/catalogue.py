"""What the browser must know to build its controls."""

import os
from typing import Any, get_args, get_type_hints

from msgspec import Meta, Struct

from svmviz.data import dataset
from svmviz.data.presets import PRESETS
from svmviz.lessons.course import contents
from svmviz.scene.scene import MAX_NOTE
from svmviz.scene.settings import Settings, Source, Split
from svmviz.views.lift import CLASSICS
from svmviz.views.pages import PAGES
from svmviz.views.plot import TABLE_PAGE
from svmviz.views.tasks import ADDRESS_VARIABLE


def catalogue() -> dict[str, Any]:
    return {
        "controls": _controls(Settings) | _controls(Source) | _controls(Split),
        "presets": [
            {
                "name": name,
                "label": preset.label,
                "group": preset.group,
                "note": preset.note,
                "is_random": preset.shape is not None,
            }
            for name, preset in PRESETS.items()
        ],
        "pages": {name: page.title for name, page in PAGES.items()},
        "address": os.environ.get(ADDRESS_VARIABLE),
        "classics": CLASSICS,
        "lessons": contents(),
        "limits": {
            "points": dataset.MAX_POINTS,
            "classes": dataset.MAX_CLASSES,
            "coordinate": dataset.MAX_COORDINATE,
            "bytes": dataset.MAX_BYTES,
            "name": dataset.MAX_NAME,
            "note": MAX_NOTE,
            "table_page": TABLE_PAGE,
        },
    }


def _controls(struct: type[Struct]) -> dict[str, Any]:
    controls: dict[str, Any] = {}
    for name, annotation in get_type_hints(struct, include_extras=True).items():
        kind, meta, *_ = (*get_args(annotation), None, None)
        if isinstance(meta, Meta) and meta.title:
            look = dict(meta.extra or {})
            if "options" in look:
                look["options"] = list(look["options"].items())
            controls[name] = {
                "label": meta.title,
                "hint": meta.description,
                "range": None if meta.ge is None else (meta.ge, meta.le),
                "is_whole": kind is int,
            } | look
    return controls
