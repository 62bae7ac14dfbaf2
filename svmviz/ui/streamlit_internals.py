"""What Python needs of Streamlit beyond its documented API.

`frontend/hosts/streamlit/internals.js` and `.css` have the browser's share.
`tests/browser/test_internals.py` checks each, and requirements.txt bounds the version.
"""

from pathlib import Path

from streamlit.components.v1 import declare_component

# Set in .streamlit/config.toml. They only save time, so the app works if Streamlit drops them.
HIDDEN_OPTIONS = "global.minCachedMessageSize", "runner.postScriptGC"


def serve_folder(name: str, folder: Path) -> str:
    """Serve a folder as if it were a version 1 component, and return its relative address.

    Code given to a component directly is sent again with every reply. The documented ways to
    serve files reach only into an installed package's manifest, or a folder beside the script.
    """
    return f"component/{declare_component(name, path=folder).name}/"
