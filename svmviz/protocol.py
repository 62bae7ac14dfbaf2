"""Every message between the browser and Python. `scripts/frontend.py` writes their TypeScript.

The browser owns the Scene. A Call carries what changed since the last revision that the server
accepted, and one request. The Answer carries one reply: the request's `reply`, or a setback.
"""

from typing import Annotated, Any, ClassVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from svmviz.data.dataset import MAX_BYTES
from svmviz.explain.readouts import Tip
from svmviz.lessons.course import Reveal, Visit
from svmviz.scene.annotations import Place
from svmviz.scene.changes import SceneChanges
from svmviz.scene.commands import AnyCommand
from svmviz.scene.scene import Point, Scene
from svmviz.views.catalogue import Catalogue
from svmviz.views.opening import Choice, Preview
from svmviz.views.page import PageName, Row
from svmviz.views.pages import AnyQuery, AnyView

# A file is sent in pieces, so that no message is large and a slow network shows progress.
UPLOAD_PIECE = 2**20
# In place of an upload's id, it names the file that `svmviz FILE` was started with.
LAUNCH_FILE = "launch"

SceneCommand = AnyCommand | Visit | Reveal


class Message(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Welcome(Message, frozen=True):
    catalogue: Catalogue
    opening_scene: Scene
    launch_file: str | None


class NewScene(Message, frozen=True):
    scene: Scene
    # What the user should know of the change.
    remark: str = ""


class Link(Message, frozen=True):
    """`text` is None if the Scene is private, or too large."""

    text: str | None


class Shown(Message, frozen=True):
    view: AnyView
    link: Link | None = None


class Probed(Message, frozen=True):
    tip: Tip | None


class Shared(Message, frozen=True):
    address: str | None
    # Rows of 0 and 1.
    qr: list[str] | None


class Csv(Message, frozen=True):
    text: str


class Dispensable(Message, frozen=True):
    rows: list[int]
    remark: str


class FilePreview(Message, frozen=True):
    """`preview` is None if the server lacks the file; then it needs the bytes from `received`."""

    preview: Preview | None
    received: int = 0


class Done(Message, frozen=True):
    pass


class Busy(Message, frozen=True):
    """The work goes on. Asking again collects it; `view` is the page as far as it has come."""

    sentence: str
    retry_ms: int = 0
    share: float | None = None
    view: AnyView | None = None


class Lost(Message, frozen=True):
    """The server does not have the revision that the edit builds on."""


class Refused(Message, frozen=True):
    sentence: str


class Invalid(Message, frozen=True):
    """The edit was not accepted, so the server's Scene is as it was."""

    sentence: str


class Request(Message, frozen=True):
    reply: ClassVar[type[Message]]


class Hello(Request, frozen=True):
    reply = Welcome


class OpenLink(Request, frozen=True):
    reply = NewScene
    text: str


class RunCommand(Request, frozen=True):
    reply = NewScene
    command: SceneCommand


class Show(Request, frozen=True):
    reply = Shown
    query: AnyQuery
    wants_link: bool = False


class MakeLink(Request, frozen=True):
    reply = Link


class Probe(Request, frozen=True):
    """The values at a place, or at the point in `row`."""

    reply = Probed
    page: PageName
    x: Place
    y: Place
    row: Row | None = None


class Share(Request, frozen=True):
    reply = Shared
    # The page's address, to which the link's text is appended.
    prefix: str


class ExportCsv(Request, frozen=True):
    reply = Csv
    page: PageName
    # The position of the replay's still that is on screen, if one is.
    still: Row | None = None


class FindDispensable(Request, frozen=True):
    """The training points that are no support vectors."""

    reply = Dispensable
    page: PageName


class Piece(Struct, frozen=True, forbid_unknown_fields=True):
    start: Annotated[int, Meta(ge=0)]
    content: Annotated[bytes, Meta(max_length=UPLOAD_PIECE)]


class ReadFile(Request, frozen=True):
    reply = FilePreview
    upload: str
    name: str
    size: Annotated[int, Meta(ge=0, le=MAX_BYTES)]
    # None asks for every guess.
    choice: Choice | None = None
    piece: Piece | None = None


class ForgetFile(Request, frozen=True):
    reply = Done


AnyRequest = (
    Hello
    | OpenLink
    | RunCommand
    | Show
    | MakeLink
    | Probe
    | Share
    | ExportCsv
    | FindDispensable
    | ReadFile
    | ForgetFile
)
Setback = Busy | Lost | Refused | Invalid
AnyReply = (
    Welcome | NewScene | Shown | Link | Probed | Shared | Csv | Dispensable | FilePreview | Done
) | Setback


class Splice(Struct, frozen=True, forbid_unknown_fields=True):
    """Replace points[start:stop]."""

    start: Row
    stop: Row
    points: list[Point]


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    # The revision that it applies to. None means an empty Scene.
    base: str | None = None
    changes: SceneChanges = {}
    splice: Splice | None = None


class Call(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    request: AnyRequest
    # None if the request is about no Scene.
    edit: Edit | None = None


class Answer(Struct, frozen=True):
    id: str
    reply: AnyReply
    # Of the Scene that the server now has: the one in a NewScene, else the one that was sent.
    revision: str | None = None


def encode(answer: Answer) -> bytes:
    return msgspec.json.encode(answer, enc_hook=_encode_numpy)


def _encode_numpy(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        # msgspec writes bytes as base64.
        return {"dtype": value.dtype.name, "shape": value.shape, "base64": value.tobytes()}
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(type(value))
