"""The one component that every page mounts. `frontend/hosts/streamlit/` is its other half."""

import hashlib
import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import streamlit as st

from svmviz.runtime import warm_up
from svmviz.runtime.visitor import VisitorState
from svmviz.ui.streamlit_internals import serve_folder
from svmviz.views.page import PageName
from svmviz.views.pages import PAGES

FRONTEND, BUNDLE = Path(__file__).parent / "frontend", Path(__file__).parent / "bundle"


def show(page: PageName) -> None:
    """Mount the app. From then on the browser turns the pages itself."""
    warm_up.start()
    title = "svmviz" if page == "playground" else f"{PAGES[page].title} · svmviz"
    st.set_page_config(page_title=title, page_icon=FRONTEND / "icon.svg", layout="wide")
    # Browsers keep these files for good, so their names change with their contents.
    site = {name: serve_folder(*folder) for name, folder in _folders().items()}
    loader = (FRONTEND / "hosts/streamlit/loader.js").read_text(encoding="utf-8")
    mount = st.components.v2.component("svmviz", js=f"const SITE = {json.dumps(site)};\n{loader}")

    @st.fragment
    def converse() -> None:
        # The state is read before the component mounts, so one run both hears and answers.
        call = (st.session_state.get("svmviz") or {}).get("call")
        if "visitor" not in st.session_state:
            st.session_state.visitor = VisitorState()
        answer = st.session_state.visitor.answer(call) if call else b"null"
        mount(key="svmviz", data=answer, on_call_change=_ignore)

    converse()


@cache
def _folders() -> dict[str, tuple[str, Path]]:
    contents = b"".join(path.read_bytes() for path in sorted(BUNDLE.iterdir()))
    plotly = distribution("plotly")
    return {
        "bundle": (hashlib.sha256(contents).hexdigest()[:12], BUNDLE),
        "plotly": (f"plotly{plotly.version}", Path(str(plotly.locate_file("plotly/package_data")))),
    }


def _ignore() -> None:
    """Streamlit keeps a component's state only for the names that have a callback."""
