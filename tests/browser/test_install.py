"""The ways of starting the app."""

import os
import subprocess
import sys

import pytest

from scripts.browser import ROOT, serve, streamlit_run
from svmviz.launcher import plan


def test_the_wheel_serves_the_app_from_any_directory_and_writes_nothing_there(tmp_path, visit):
    build = ["-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run([sys.executable, *build], check=True, capture_output=True)
    target = tmp_path / "installed"
    install = ["-m", "pip", "install", "--no-deps", "--target", target, *tmp_path.glob("*.whl")]
    subprocess.run([sys.executable, *install], check=True, capture_output=True)

    command = [str(target / "bin" / "svmviz"), "--no-browser", "--port"]
    installed = set(tmp_path.rglob("*"))
    with serve(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(target)}) as address:
        visitor = visit(at=address)
        visitor.click(visitor.spot(0.2, 0.2))
        assert visitor.count("fitted") == 101
    assert set(tmp_path.rglob("*")) == installed


def test_plain_streamlit_run_works(visit):
    with serve(streamlit_run(ROOT / "app.py")) as address:
        assert visit(at=address).count("fitted") == 100


def test_it_listens_on_loopback_unless_told_otherwise():
    assert "--server.address=127.0.0.1" in plan([]).streamlit_arguments
    assert "--server.address=lab.test" in plan(["--host", "lab.test"]).streamlit_arguments


def test_a_bad_port_is_named(capsys):
    with pytest.raises(SystemExit):
        plan(["--port", "70000"])
    assert "not a port" in capsys.readouterr().err
