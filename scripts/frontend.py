"""Write the browser's types and its bundle, or with --check, fail if they are stale."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts import typescript

ROOT = Path(__file__).parents[1]
FRONTEND, BUNDLE = ROOT / "svmviz/ui/frontend", ROOT / "svmviz/ui/bundle"
# The oldest browsers that docs/hosting.md names.
_TARGETS = "chrome120,firefox121,safari16.5"


def generated() -> dict[Path, str]:
    return {
        FRONTEND / "generated/protocol.d.ts": typescript.declarations(),
        FRONTEND / "generated/constants.js": typescript.constants(),
    }


def bundled() -> dict[Path, str]:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--bundle", "--minify", "--format=esm", "--charset=utf8", "--log-level=warning"]
        entries = ["hosts/streamlit/main.js", "hosts/streamlit/main.css"]
        entries += ["export/libraries/pdf.js", "export/libraries/gif.js"]
        options += ["--entry-names=[name]", "--loader:.ttf=base64", "--legal-comments=inline"]
        # jsPDF would bring these for features that Export does not use.
        options += [f"--external:{name}" for name in ("canvg", "dompurify", "html2canvas")]
        subprocess.run(
            [
                *(shutil.which("npx") or "npx", "--no", "--", "esbuild", *options),
                *(f"--target={_TARGETS}", "--loader:.svg=dataurl", f"--outdir={folder}"),
                *(FRONTEND / entry for entry in entries),
            ],
            cwd=ROOT,
            check=True,
        )
        return {BUNDLE / path.name: path.read_text("utf-8") for path in Path(folder).iterdir()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    is_check = parser.parse_args().check
    # In this order, since the bundle takes in the constants.
    for make in (generated, bundled):
        for path, text in make().items():
            if not is_check:
                path.parent.mkdir(exist_ok=True)
                path.write_text(text, "utf-8", newline="\n")
            elif not path.exists() or path.read_text("utf-8") != text:
                sys.exit(f"{path.relative_to(ROOT)} is stale. Run: python -m scripts.frontend")


if __name__ == "__main__":
    main()
