"""The `svmviz` command."""

import argparse
import ipaddress
import os
import socket
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil
import segno

PACKAGE = Path(__file__).parent
LOOPBACK, EVERY_INTERFACE = "127.0.0.1", ("0.0.0.0", "::")
_USUAL_PORT = 8501
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
    "bridge",
    "vmware",
    "virtualbox",
)


@dataclass
class Launch:
    streamlit_arguments: list[str]
    # `runtime/uploads.py` and `views/catalogue.py` read these.
    environment: dict[str, str] = field(default_factory=dict)


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _data_file(text: str) -> Path:
    from svmviz.data.reading import read_bytes  # Slow to import, and --help does without.
    from svmviz.views.opening import Choice, read

    try:
        read(read_bytes(Path(text)), Choice())
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return Path(text).resolve()


def network_address() -> str | None:
    """This computer's likeliest address on the local network."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
        if not (
            (address := ipaddress.ip_address(entry.address)).is_loopback or address.is_link_local
        )
    ]
    return min(found, key=lambda each: each[:2])[2] if found else None


def plan(arguments: Sequence[str] | None = None) -> Launch:
    parser = argparse.ArgumentParser(prog="svmviz", description="Serve the svmviz playground.")
    parser.add_argument(
        "file", nargs="?", type=_data_file, metavar="FILE", help="data or a Scene to open"
    )
    parser.add_argument(
        "--port", type=_port, help=f"default: {_USUAL_PORT}, or the next that is free"
    )
    parser.add_argument("--host", help="the address to listen on; default: this computer only")
    parser.add_argument(
        "--classroom", action="store_true", help="serve the local network, and show a QR code"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)

    # A wheel carries the app inside the package; a checkout has it beside the package.
    site = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent
    launch = Launch(["run", str(site / "app.py")])
    host = options.host or (EVERY_INTERFACE[0] if options.classroom else LOOPBACK)
    reachable: str | None = "localhost" if host in EVERY_INTERFACE else host
    port = options.port
    if options.classroom:
        reachable, port = (
            network_address() if host in EVERY_INTERFACE else host,
            port or _USUAL_PORT,
        )
        if reachable is None:
            parser.error(
                "this computer is on no network. Connect it, or give its address with --host."
            )
        name = f"[{reachable}]" if ":" in reachable else reachable
        launch.environment["SVMVIZ_ADDRESS"] = f"http://{name}:{port}/"
    if options.file:
        launch.environment["SVMVIZ_FILE"] = str(options.file)
    flags = {
        "server.address": host,
        "server.port": port,
        "server.headless": options.no_browser and "true",
        "server.fileWatcherType": "none",
        # Without this, Streamlit asks a host on the internet what our address is.
        "browser.serverAddress": reachable,
    }
    launch.streamlit_arguments += [f"--{name}={value}" for name, value in flags.items() if value]
    return launch


def main() -> None:
    launch = plan()
    if address := launch.environment.get("SVMVIZ_ADDRESS"):
        print(f"Classroom mode: anyone on this network can open {address}")
        if "SVMVIZ_FILE" in launch.environment:
            print("They will all see the data in your file.")
        segno.make(address, micro=False).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
        sys.stdout.flush()
    os.environ.update(launch.environment)
    from streamlit.web import cli  # After parsing, so that --help is instant.

    from svmviz.runtime import warm_up

    warm_up.start()
    sys.exit(cli.main(launch.streamlit_arguments, prog_name="svmviz"))


if __name__ == "__main__":
    main()
