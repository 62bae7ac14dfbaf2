"""A text file's lines, decoded as they are needed."""

import io
import logging
from collections.abc import Iterator
from itertools import chain

from bs4 import UnicodeDammit

from svmviz.data.dataset import MAX_COLUMNS, RefusedError

_BLOCK_CHARACTERS = 2**16
_LONGEST_LINE = 1000 * MAX_COLUMNS

# It would print a line of its own about any file that is not text.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def _decoded(content: bytes) -> UnicodeDammit:
    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])


def decode(content: bytes) -> str:
    return _decoded(content).unicode_markup or ""


class Text:
    def __init__(self, content: bytes) -> None:
        decoded = _decoded(content)
        self._encoding = decoded.original_encoding or "utf-8"
        # This has lost its byte-order mark.
        self._content = decoded.detector.markup

    def blocks(self) -> Iterator[list[str]]:
        """The lines, some at a time."""
        file = io.TextIOWrapper(io.BytesIO(self._content), self._encoding, errors="replace")
        while lines := file.readlines(_BLOCK_CHARACTERS):
            block = "".join(lines)
            if "\0" in block:
                raise RefusedError("This is not a text file: it has NUL characters.")
            if len(lines[-1]) > _LONGEST_LINE:
                raise RefusedError(
                    f"A line is longer than the limit of {_LONGEST_LINE:,} characters."
                )
            if "```" in block:
                # A table pasted from a chat or a web page may come in a code fence.
                lines = ["\n" if line.startswith("```") else line for line in lines]
            yield lines

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self.blocks())
