"""The one component that every page mounts."""

import hashlib
import json
from functools import cache
from pathlib import Path

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from svmviz.views import warm_up
from svmviz.views.desk import Desk
from svmviz.views.pages import PAGES

FRONTEND = Path(__file__).parent / "frontend"
HOME = "playground"


def show(page: str) -> None:
    warm_up.start()
    title = "svmviz" if page == HOME else f"{PAGES[page].title} · svmviz"
    st.set_page_config(page_title=title, page_icon=FRONTEND / "icon.svg", layout="wide")
    loader = (FRONTEND / "loader.js").read_text(encoding="utf-8")
    site = {
        "page": page,
        "code": _serve(_fingerprint(FRONTEND), FRONTEND),
        "plotly": _serve(
            f"plotly{plotly.__version__}", Path(plotly.__file__).parent / "package_data"
        ),
    }
    mount = st.components.v2.component(
        f"workbench_{page}",
        js=f"const SITE = {json.dumps(site)};\n{loader}",
        isolate_styles=False,
    )

    @st.fragment
    def converse() -> None:
        # The state is read before the component mounts, so one run both hears and answers.
        state = st.session_state.get(page) or {}
        if (wanted := state.get("go")) in PAGES:
            st.switch_page("app.py" if wanted == HOME else f"pages/{wanted}.py")
        desk = st.session_state.setdefault("desk", Desk())
        reply = desk.answer(page, state["request"]) if state.get("request") else b"null"
        mount(key=page, data=reply, on_request_change=_ignore, on_go_change=_ignore)

    converse()


def _serve(name: str, folder: Path) -> str:
    """Serve a folder of scripts, and return its address.

    Code given to a component directly is sent again with every reply, and cannot import.
    """
    return f"component/{declare_component(name, path=folder).name}/"


@cache
def _fingerprint(folder: Path) -> str:
    """A name that changes with the contents, because browsers cache these files."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]


def _ignore() -> None:
    """Streamlit keeps a component's state only for the names that have a callback."""
