"""The protocol's types as TypeScript.

JSON Schema would lose an array's dtype, and which way a struct travels, so this reads the
annotations themselves. One that it cannot write exactly, such as Any, is an error.
"""

import dataclasses
import json
from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
import numpy as np

from svmviz import protocol
from svmviz.geometry import marks
from svmviz.scene import annotations
from svmviz.scene.changes import FieldsOf
from svmviz.scene.saving import FILE_FORMAT, VERSION
from svmviz.views import pages

_HEADER = "// Written by `python -m scripts.frontend` from the Python types. Do not edit.\n"
_PLAIN = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    bytes: "string",
    NoneType: "null",
}
_UNIONS = {
    "AnyRequest": protocol.AnyRequest,
    "AnyReply": protocol.AnyReply,
    "SceneCommand": protocol.SceneCommand,
    "AnyQuery": pages.AnyQuery,
    "AnyView": pages.AnyView,
}


class Writer:
    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}
        self._classes: dict[str, type] = {}
        # The browser may leave out the defaults of a struct that only it sends.
        self.fills_defaults = False

    def type_of(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if hint in _PLAIN:
            return _PLAIN[hint]
        if hasattr(hint, "__value__"):
            # NumPy's NDArray is an alias in some versions.
            return self.type_of(hint.__value__[arguments])
        if origin is Annotated:
            return self._annotated(*arguments)
        if origin is Literal:
            return " | ".join(json.dumps(value, ensure_ascii=False) for value in arguments)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type_of, arguments)))
        if origin is np.ndarray:
            return f"{np.dtype(get_args(arguments[1])[0]).name.capitalize()}Array"
        if origin in (list, Sequence) or (origin is tuple and arguments[-1] is Ellipsis):
            return f"Array<{self.type_of(arguments[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.type_of, arguments))}]"
        if origin is dict:
            return f"Record<{self.type_of(arguments[0])}, {self.type_of(arguments[1])}>"
        return self._named(hint)

    def _annotated(self, hint: Any, *notes: object) -> str:
        for note in notes:
            if isinstance(note, FieldsOf):
                return f"Partial<{self.type_of(note.struct)}>"
        return f"Array<{self.type_of(hint)}>" if "rows" in notes else self.type_of(hint)

    def _named(self, cls: Any) -> str:
        is_record = isinstance(cls, type) and (
            issubclass(cls, msgspec.Struct | tuple) or dataclasses.is_dataclass(cls)
        )
        if not is_record:
            raise TypeError(f"{cls} has no exact type in the browser")
        name = cls.__name__
        if self._classes.get(name, cls) is not cls:
            raise TypeError(f"{cls} and {self._classes[name]} would have one name")
        if name not in self._classes:
            self._classes[name] = cls
            self.declarations[name] = self._body(cls)
        return name

    def _body(self, cls: Any) -> str:
        hints = get_type_hints(cls, include_extras=True)
        config = getattr(cls, "__struct_config__", None)
        if issubclass(cls, tuple) or (config and config.array_like):
            return f"[{', '.join(f'{name}: {self.type_of(hint)}' for name, hint in hints.items())}]"
        lines = [f'{config.tag_field}: "{config.tag}"'] if config and config.tag else []
        if config:
            may_omit = config.omit_defaults or self.fills_defaults
            for field in msgspec.structs.fields(cls):
                mark = "?" if may_omit and not field.required else ""
                lines.append(f"{field.name}{mark}: {self.type_of(hints[field.name])}")
        else:
            lines += [f"{name}: {self.type_of(hint)}" for name, hint in hints.items()]
        return "{\n" + "".join(f"    readonly {line};\n" for line in lines) + "  }"


def declarations() -> str:
    writer = Writer()
    writer.type_of(protocol.Answer)
    writer.fills_defaults = True
    writer.type_of(protocol.Call)
    replies = "".join(
        f"    {request.__name__}: {writer.type_of(request.reply)};\n"
        for request in get_args(protocol.AnyRequest)
    )
    types = {name: writer.type_of(union) for name, union in _UNIONS.items()}
    types |= {"ReplyTo": f"{{\n{replies}  }}", **dict(sorted(writer.declarations.items()))}
    body = "".join(f"  type {name} = {text};\n" for name, text in types.items())
    return f"{_HEADER}\ndeclare namespace Py {{\n{body}}}\n"


def constants() -> str:
    roles = "SUPPORT", "AT_BOUND", "WRONG", "IDLE", "BREAKS_KKT"
    values = {name: getattr(marks, name) for name in roles} | {
        "PAGE_NAMES": list(pages.PAGES),
        "UPLOAD_PIECE": protocol.UPLOAD_PIECE,
        "LAUNCH_FILE": protocol.LAUNCH_FILE,
        "SCENE_FILE_HEADER": {"format": FILE_FORMAT, "version": VERSION},
    }
    limits = "MAX_ANNOTATIONS", "MAX_STROKE", "MAX_LABEL"
    values |= {name: getattr(annotations, name) for name in limits}
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in values.items())
    return f"{_HEADER}\n{''.join(lines)}"
