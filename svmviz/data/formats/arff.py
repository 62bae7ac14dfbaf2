"""Weka's ARFF, dense or sparse, and KEEL's variant of it.

The format is not CSV: commas and spaces both separate, either quotation mark quotes, a backslash
escapes, and % starts a comment anywhere else.
"""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from svmviz.data.column import Column, excerpt, text_column, tidy
from svmviz.data.dataset import RefusedError, check_size
from svmviz.data.formats.text import Text
from svmviz.data.grid import BATCH_ROWS
from svmviz.data.parsing import POINTS, parsed_column
from svmviz.data.roles import with_roles
from svmviz.data.storage import Cells, extend_columns
from svmviz.data.table import Row, Table, unnamed

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{}'"]|[^\s,{}%'"][^\s,{}%]*""")
_SPECIAL = re.compile(r"""['"%]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_MISSING = {"?", "<null>"}


@dataclass(frozen=True)
class _Attribute:
    name: str
    is_text: bool = False
    # A nominal attribute's values.
    values: tuple[str, ...] = ()

    @property
    def default(self) -> str:
        """What a sparse row means by leaving it out."""
        return self.values[0] if self.values else "?" if self.is_text else "0"


def is_arff(sample: list[str]) -> bool:
    return bool(sample) and sample[0].lower().startswith(("@relation", "@attribute"))


def read_arff(text: Text) -> Table:
    rows = ((n, tokens) for n, line in enumerate(text.lines(), 1) if (tokens := _tokens(n, line)))
    attributes, roles = _header(rows)
    defaults = [attribute.default for attribute in attributes]
    # The last column is for the rows' weights.
    lines, cells = array("i"), [Cells() for _ in range(len(attributes) + 1)]
    while batch := [(n, _values(n, tokens, defaults)) for n, tokens in islice(rows, BATCH_ROWS)]:
        lines.extend(line for line, _ in batch)
        check_size(len(lines), len(attributes))
        extend_columns(cells, (values for _, values in batch))
    if not lines:
        raise RefusedError("The file has no rows of data.")

    columns = []
    for k, attribute in enumerate(attributes):
        column = _column(tidy(attribute.name) or unnamed(k), attribute, cells[k], lines)
        if "input" in roles and attribute.name not in roles["input"] + roles.get("output", []):
            column = column.as_extra("not among the @inputs")
        columns.append(column)
        cells[k] = Cells()
    if set(cells[-1]) != {"1"}:
        weights = parsed_column("weight", cells[-1], lines, POINTS)
        columns.append(weights.as_extra("the rows' weights, which are not applied"))
    outputs = [k for k, each in enumerate(attributes) if each.name in roles.get("output", [])]
    for k in outputs[1:]:
        columns[k] = replace(columns[k], set_aside="another of the @outputs")
    return Table(with_roles(columns), len(lines), label=outputs[0] if outputs else None)


def _broken(line: int, cause: str) -> RefusedError:
    return RefusedError(f"This looks like an ARFF file, but it is broken on line {line}: {cause}.")


def _tokens(line: int, text: str) -> list[str]:
    """The line's words and braces. A quoted brace gets a space after it, to tell the two apart."""
    if not _SPECIAL.search(text):
        return text.replace(",", " ").replace("{", " { ").replace("}", " } ").split()
    tokens = []
    for token in _TOKEN.findall(text):
        if token in ("'", '"'):
            raise _broken(line, "a quotation mark is left open")
        if token[0] in "'\"":
            token = token[1:-1]
            if "\\" in token:
                token = re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token)
            tokens.append(f"{token} " if token in ("{", "}") else token)
        elif token[0] != "%":
            tokens.append(token)
    return tokens


def _header(rows: Iterator[Row]) -> tuple[list[_Attribute], dict[str, list[str]]]:
    """The attributes, and the names that KEEL lists under "input" and "output"."""
    attributes: list[_Attribute] = []
    roles: dict[str, list[str]] = {}
    # A relational attribute's own attributes have no columns; its value is one quoted cell.
    depth = 0
    for line, (keyword, *words) in rows:
        keyword = keyword.lower()
        if keyword == "@data" and attributes:
            return attributes, roles
        if keyword == "@attribute" and len(words) > 1:
            if not depth:
                attributes.append(_attribute(line, words))
                check_size(1, len(attributes))
            depth += words[1].lower() == "relational"
        elif keyword == "@end" and depth:
            depth -= 1
        elif keyword.removesuffix("s") in ("@input", "@output"):
            roles[keyword[1:].removesuffix("s")] = words
        elif keyword != "@relation":
            raise _broken(line, "@attribute with a name and a type, or else @data, was expected")
    raise RefusedError("This looks like an ARFF file, but it has no @data line.")


def _attribute(line: int, words: list[str]) -> _Attribute:
    name, kind, *rest = words
    if kind == "{" and len(rest) > 1 and rest[-1] == "}":
        return _Attribute(name, values=tuple(rest[:-1]))
    # A range after the type is only a remark. To Weka, an integer is any number.
    if kind.lower().partition("[")[0] in ("numeric", "real", "integer"):
        return _Attribute(name)
    if kind.lower() in ("string", "date", "relational"):
        return _Attribute(name, is_text=True)
    if kind == "{":
        raise _broken(line, f"the values of “{excerpt(name)}” are not listed between braces")
    raise _broken(line, f"“{excerpt(kind)}” is not a type. Put quotes round a name with spaces")


def _values(line: int, tokens: list[str], defaults: list[str]) -> list[str]:
    """A cell for each attribute, and then the row's weight."""
    weight = "1"
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        tokens, weight = tokens[:-3], tokens[-2]
    if tokens[0] != "{":
        if len(tokens) != len(defaults):
            raise _broken(line, f"it has {len(tokens)} values for {len(defaults)} attributes")
        return [*tokens, weight]
    if tokens[-1] != "}" or len(tokens) % 2:
        raise _broken(line, "a sparse row is pairs of index and value between braces")
    values = [*defaults, weight]
    for index, value in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
        if not index.isdecimal() or len(index) > 9 or int(index) >= len(defaults):
            raise _broken(line, f"no attribute has the index “{excerpt(index)}”")
        values[int(index)] = value
    return values


def _column(name: str, attribute: _Attribute, cells: Cells, lines: "array[int]") -> Column:
    if attribute.is_text:
        return text_column(name, cells)
    if attribute.values and (unknown := set(cells) - {*attribute.values, *_MISSING}):
        row, cell = next((row, cell) for row, cell in enumerate(cells) if cell in unknown)
        raise _broken(lines[row], f"“{excerpt(cell)}” is not among the values of “{name}”")
    return parsed_column(name, cells, lines, POINTS)
