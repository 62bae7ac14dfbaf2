"""The browser's types are Python's own."""

import re
from typing import Any, get_args

import msgspec
import pytest

from scripts import frontend, typescript
from svmviz import protocol
from svmviz.views.page import PageName
from svmviz.views.pages import PAGES, AnyQuery, AnyView
from tests.app.helpers import page_view, preset


def test_the_generated_files_are_current():
    stale = [path for path, text in frontend.generated().items() if path.read_text("utf-8") != text]
    assert stale == [], "Run: python -m scripts.frontend"


def test_no_type_in_the_browser_is_any():
    written = re.compile(r"[{<:|,]\s*any\s*[}>;,|)\[]")
    sources = [path for path in frontend.FRONTEND.rglob("*") if path.suffix in (".js", ".ts")]
    assert [path.name for path in sources if written.search(path.read_text("utf-8"))] == []
    with pytest.raises(TypeError, match="no exact type"):
        typescript.Writer().type_of(msgspec.defstruct("Loose", [("facts", dict[str, Any])]))


def test_all_that_the_browser_sends_refuses_an_unknown_field():
    schemas = msgspec.json.schema(protocol.Call, schema_hook=lambda _: {"type": "null"})[
        "$defs"
    ].items()
    objects = {name: schema for name, schema in schemas if schema.get("type") == "object"}
    assert len(objects) > 30
    assert [name for name, each in objects.items() if each.get("additionalProperties", True)] == []


def test_each_page_has_one_query_and_one_view():
    queries, views = (
        [each.__struct_config__.tag for each in get_args(u)] for u in (AnyQuery, AnyView)
    )
    assert list(PAGES) == list(get_args(PageName)) == queries == views[:-1]
    assert [page_view(name, preset("xor")).__struct_config__.tag for name in PAGES] == queries


def test_only_a_host_knows_streamlit_the_address_or_storage_and_the_client_has_no_dom():
    def naming(pattern, folder=""):
        paths = (frontend.FRONTEND / folder).rglob("*")
        texts = {path: path.read_text("utf-8") for path in paths if path.suffix in (".js", ".css")}
        found = (path for path, text in texts.items() if re.search(pattern, text))
        return {path.relative_to(frontend.FRONTEND).parts[0] for path in found}

    assert naming(r"Streamlit|KaTeX|\blocation\.|(push|replace)State|[a-z]Storage\b") == {"hosts"}
    assert naming(r"\bdocument\.|HTML|EventListener|dom\.js", "client") == set()
