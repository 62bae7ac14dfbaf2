"""A user's file on its way to the server, and the file that the server was started with."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from svmviz.data.reading import read_bytes
from svmviz.protocol import LAUNCH_FILE, ReadFile

# How the launcher names its FILE to the app.
FILE_VARIABLE = "SVMVIZ_FILE"


def launch_file() -> Path | None:
    path = Path(os.environ.get(FILE_VARIABLE, ""))
    return path if path.is_file() else None


@dataclass
class Upload:
    id: str = ""
    size: int = 0
    pieces: list[bytes] = field(default_factory=list)

    @classmethod
    def begun_by(cls, request: ReadFile) -> "Upload":
        if request.upload == LAUNCH_FILE and (path := launch_file()):
            content = read_bytes(path)
            return cls(request.upload, len(content), [content])
        return cls(request.upload, request.size)

    @property
    def received(self) -> int:
        return sum(map(len, self.pieces))

    def take(self, request: ReadFile) -> None:
        """Add the request's piece, if it is the next."""
        if request.piece and request.piece.start == self.received < self.size:
            self.pieces.append(request.piece.content)
        if self.received >= self.size:
            self.pieces = [b"".join(self.pieces)]

    @property
    def content(self) -> bytes | None:
        return self.pieces[0] if self.pieces and self.received >= self.size else None
