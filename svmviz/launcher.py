"""The `svmviz` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

PACKAGE = Path(__file__).parent


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def streamlit_arguments(arguments: Sequence[str] | None = None) -> list[str]:
    parser = argparse.ArgumentParser(prog="svmviz", description="Serve the svmviz playground.")
    parser.add_argument("--port", type=_port, help="default: 8501, or the next that is free")
    parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)

    # A wheel carries the app inside the package; a checkout has it beside the package.
    site = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent
    flags = [f"--server.address={options.host}", "--server.fileWatcherType=none"]
    if options.port:
        flags.append(f"--server.port={options.port}")
    if options.no_browser:
        flags.append("--server.headless=true")
    return ["run", str(site / "app.py"), *flags]


def main() -> None:
    arguments = streamlit_arguments()
    from streamlit.web import cli  # After parsing, so that --help is instant.

    sys.exit(cli.main(arguments, prog_name="svmviz"))


if __name__ == "__main__":
    main()
