"""Things that the browser asks for once, apart from the picture."""

import os
from pathlib import Path
from typing import Any

import segno
from msgspec import Struct

from svmviz.data.reading import read_bytes
from svmviz.scene.fit import Fit
from svmviz.scene.saving import to_file, to_link
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views import opening
from svmviz.views.budget import FILE_SWELLING
from svmviz.views.exporting import points_csv
from svmviz.views.memo import Memo, at_once
from svmviz.views.pages import Page

# A denser code than this could not be scanned from across a room.
MAX_QR = 1200
# How the launcher tells the app about its options.
FILE_VARIABLE, ADDRESS_VARIABLE = "SVMVIZ_FILE", "SVMVIZ_ADDRESS"


class Task(Struct, frozen=True, tag_field="do", tag=str.lower):
    def run(self, scene: Scene, page: Page, memo: Memo) -> Resumable[Any]:
        raise NotImplementedError

    def working_bytes(self) -> int:
        return 0


class Share(Task, frozen=True):
    # The page's address, to which the link's text is appended.
    prefix: str

    def run(self, scene: Scene, page: Page, memo: Memo) -> Resumable[Any]:
        yield from ()
        link = to_link(scene)
        address = link and self.prefix + link
        if not address or len(address.encode()) > MAX_QR:
            return {"address": address, "qr": None}
        code = segno.make(address, error="L", micro=False)
        return {"address": address, "qr": ["".join(map(str, row)) for row in code.matrix]}


class Csv(Task, frozen=True):
    def run(self, scene: Scene, page: Page, memo: Memo) -> Resumable[str]:
        return points_csv(scene, (yield from page.fitted(scene, memo)))


class Prune(Task, frozen=True):
    """The rows of the points that are no support vectors."""

    def run(self, scene: Scene, page: Page, memo: Memo) -> Resumable[list[int]]:
        fit = yield from page.fitted(scene, memo)
        return fit.is_dispensable.nonzero()[0].tolist() if isinstance(fit, Fit) else []


class Save(Task, frozen=True):
    def run(self, scene: Scene, page: Page, memo: Memo) -> Resumable[str]:
        yield from ()
        return to_file(scene).decode()


class Read(Task, frozen=True):
    """The content comes once. If the server no longer has it, the answer is None."""

    name: str
    upload: str
    choice: opening.Choice
    content: bytes | None = None

    def working_bytes(self) -> int:
        return FILE_SWELLING * len(self.content or b"")

    def run(self, scene: Scene, page: Page, memo: Memo) -> Resumable[opening.Preview | None]:
        key, content = ("file", self.upload), self.content
        if content is None and not memo.has(key):
            return None
        found = yield from memo.get(
            "file", key, lambda: at_once(opening.read, content, self.choice)
        )
        return opening.preview(found, self.name, self.choice, scene)


class Forget(Task, frozen=True):
    def run(self, scene: Scene, page: Page, memo: Memo) -> Resumable[None]:
        memo.drop("file")
        yield from ()


AnyTask = Share | Csv | Prune | Save | Read | Forget


def launch_file() -> dict[str, Any] | None:
    """The file that `svmviz FILE` names, for the browser to open like any other."""
    path = Path(os.environ.get(FILE_VARIABLE, ""))
    return {"name": path.name, "content": read_bytes(path)} if path.is_file() else None
