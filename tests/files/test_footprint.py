"""Reading a file takes no more memory than was estimated, and keeps little."""

import tracemalloc

import numpy as np
import pytest
from scipy.sparse import random_array

from svmviz.runtime.sizes import size_of
from svmviz.views import opening
from tests.files.samples import encoded, matlab, previewed, workbook

MB = 2**20


def sparse_rows(form, n_rows):
    """Two entries a row, spread over 998 columns."""
    return "".join(form.format(k % 2, 1 + k % 499, 500 + k % 499) for k in range(n_rows))


ATTRIBUTES = "".join(f"@attribute a{k} real\n" for k in range(999))
FILES = {
    "short cells": lambda: "x,class\n" + ".1,a\n.2,b\n,a\n" * 40_000,
    "many columns": lambda: "".join("12,0.5," * 499 + f"{k % 2}\n" for k in range(300)),
    "long cells": lambda: "x,note,class\n" + f"1.5,😀{'a' * 50_000},p\n2.5,b,q\n" * 100,
    "UTF-16": lambda: ("x\ty\tclass\n" + "1,5\t2\ta\n2,5\t3\tb\n" * 20_000).encode("utf-16"),
    "LIBSVM": lambda: sparse_rows("{} {}:0.5 {}:2\n", 2000),
    "sparse ARFF": lambda: f"{ATTRIBUTES}@data\n" + sparse_rows("{{0 {}, {} 0.5, {} 2}}\n", 500),
    "workbook": lambda: workbook([[k / 7, k / 3, k % 2] for k in range(5000)]),
    "wide workbook": lambda: workbook([[*range(k, k + 600), k % 2] for k in range(12)]),
    "MATLAB": lambda: matlab(X=np.eye(1000, 300), y=np.arange(1000) % 2),
    "MATLAB names": lambda: matlab(X=np.arange(3000.0), y=np.array(["a", "b"] * 1500, object)),
    "sparse MATLAB": lambda: matlab(
        X=random_array((5000, 999), density=0.001, rng=0), y=np.arange(5000) % 2
    ),
}


def peak_bytes(content):
    tracemalloc.start()
    try:
        assert previewed(content, uses_components=True, may_sample=True).scene
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", FILES)
def test_the_estimate_is_above_the_peak_and_not_far(name):
    content = encoded(FILES[name]())
    peak = peak_bytes(content)
    assert peak < opening.reading_bytes(content) < 4 * peak + 80 * MB


def test_sparse_data_is_never_made_dense():
    content = sparse_rows("{} {}:0.5 {}:2\n", 10_000).encode()
    assert peak_bytes(content) < 0.6 * 8 * 10_000 * 998
    assert size_of(opening.read(content, opening.Choice())) < 3 * MB


def test_a_table_keeps_what_it_says():
    content = encoded(FILES["short cells"]())
    tracemalloc.start()
    table = opening.read(content, opening.Choice())
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept == pytest.approx(size_of(table), rel=0.1)


@pytest.mark.parametrize("start", [b"", b"PK\x03\x04", b"MATLAB 5.0 MAT-file", b"\xff\xfe"])
def test_a_damaged_file_has_a_small_estimate(start):
    assert opening.reading_bytes(start + bytes(range(256))) < 32 * MB
