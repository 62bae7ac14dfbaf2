"""Make sure that there is a Chromium to test with: the one on PATH, or else a new one."""

import os
import shutil
import subprocess
import sys

from scripts.browser import chromium_on_path


def _succeeds(*command: str) -> bool:
    return subprocess.call(command) == 0


def main() -> None:
    if chromium_on_path():
        return
    # As root on Debian, as in a container, the system's package also brings its libraries.
    is_root_with_apt = bool(shutil.which("apt-get")) and os.geteuid() == 0
    if is_root_with_apt and _succeeds("apt-get", "update", "-qq"):
        _succeeds("apt-get", "install", "-qq", "--no-install-recommends", "chromium")
    download = [sys.executable, "-m", "playwright", "install", "chromium"]
    if is_root_with_apt:
        download.append("--with-deps")
    if not (chromium_on_path() or _succeeds(*download)):
        sys.exit("No Chromium could be installed. Put chromium or google-chrome on PATH.")


if __name__ == "__main__":
    main()
