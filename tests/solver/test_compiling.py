"""The solver without its compiler, and each undocumented Numba API that it leans on."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

from svmviz.solver import numba_internals as internals
from svmviz.solver.compiled import compiled, part

ROOT = Path(__file__).parents[2]
STEPPING = """
import sys
import svmviz

seen = set()
sys.settrace(lambda frame, *_: seen.add(frame.f_code.co_name))
model = svmviz.SVC(gamma=1, C=100, tol=1e-9).fit([[k / 4] for k in range(12)], [0, 0, 1] * 4)
sys.settrace(None)
print(model.status_, model.objective_, *seen)
"""


def without_jit(*arguments):
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    run = subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_the_worked_examples_are_solved_without_the_compiler():
    tests = "tests/solver/test_worked_examples.py"
    assert " passed" in without_jit("-m", "pytest", "-q", "-p", "no:cacheprovider", tests)


def test_a_debugger_sees_every_step_and_the_answer_is_the_compiled_one(capsys):
    status, objective, *seen = without_jit("-c", STEPPING).split()
    assert {"pair_steps", "best_partner", "pair_step", "advance_newton", "_check"} <= set(seen)
    tracer = sys.gettrace()
    exec(STEPPING, {})
    sys.settrace(tracer)
    assert status == "optimal"
    assert float(objective) == pytest.approx(float(capsys.readouterr().out.split()[1]), rel=1e-9)


def test_infer_global_gives_compiled_code_a_copy_of_a_plain_function():
    @part
    def double(x):
        return 2 * x

    assert double("a") == "aa"
    assert numba.njit(lambda x: double(x))(21) == 42
    assert len(double.compiled.signatures) == 1


@pytest.mark.parametrize(
    ("option", "sign"),
    [
        (internals.NO_C_WRAPPER, "@cfunc."),
        (internals.NO_PYTHON_WRAPPER, "cpython"),
        (internals.NO_REFERENCE_COUNTS, "@NRT_incref("),
    ],
    ids=["no_cfunc_wrapper", "no_cpython_wrapper", "_nrt"],
)
def test_each_private_option_leaves_out_what_it_should(option, sign):
    def code(**options):
        function = numba.njit("float64[:](float64[:])", **options)(lambda array: array)
        return function.inspect_llvm(function.signatures[0])

    assert sign in code()
    assert sign not in code(**option)


def test_config_cache_dir_moves_our_cache_and_no_one_elses(tmp_path):
    def total(values):
        return values.sum()

    before = numba.config.CACHE_DIR
    with internals.caching_in(tmp_path):
        cached = numba.njit(cache=True)(total)
    assert cached(np.ones(3)) == 3
    assert list(tmp_path.rglob("*.nbi"))
    compiled(total)
    assert before == numba.config.CACHE_DIR


def test_no_other_file_reaches_into_numba():
    private = re.compile(r"numba\.(core|config)|_nrt|no_c\w+_wrapper")
    sources = (ROOT / "svmviz").rglob("*.py")
    users = [path.name for path in sources if private.search(path.read_text(encoding="utf-8"))]
    assert users == ["numba_internals.py"]
    assert re.search(r"(?m)^numba>=[\d.]+,<", (ROOT / "requirements.txt").read_text())
