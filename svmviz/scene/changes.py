"""Types for changing some of a struct's fields. Applying them checks each name and value."""

from dataclasses import dataclass
from typing import Annotated

from svmviz.scene.scene import Scene
from svmviz.scene.settings import Settings


@dataclass(frozen=True)
class FieldsOf:
    """Tells the browser's types which struct a dict has some of the fields of."""

    struct: type


SettingValue = bool | int | float | str | None
SettingChanges = Annotated[dict[str, SettingValue], FieldsOf(Settings)]
SceneChanges = Annotated[dict[str, object], FieldsOf(Scene)]
