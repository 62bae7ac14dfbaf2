"""ARFF, LIBSVM and MATLAB files."""

import io
import struct

import numpy as np
import pytest
from scipy.sparse import csc_array, random_array
from sklearn.datasets import dump_svmlight_file

from tests.files.samples import matlab, previewed

pytestmark = pytest.mark.filterwarnings("ignore:Set aside")

HEAD = "@relation r\n@attribute a real\n@attribute b numeric\n@attribute c {p,'q r'}\n@data\n"
ARFF = HEAD + "1.7,2,p\n0,-4.125,'q r'\n"
ARFF_FORMS = {
    "plain": ARFF,
    "a fraction as an integer": ARFF.replace("a real", "a INTEGER"),
    "ranges": ARFF.replace("a real", "a integer [0,9]").replace("numeric", "real[-3.09,2.81]"),
    "tabs": ARFF.replace(",", "\t").replace("@attribute ", "@attribute\t"),
    "spaces": ARFF.replace(",", " "),
    "comments": ARFF.replace("\n", " % it's {so}\n"),
    "double quotes": ARFF.replace("'", '"'),
    "escapes": ARFF.replace("q r", r"q\tr"),
    "no space before the values": ARFF.replace("c {", "c{"),
    "weights": HEAD + "1.7,2,p,{2}\n0,-4.125,'q r' {0.5}\n",
    "sparse": HEAD + "{0 1.7, 1 2}\n{1 -4.125,2 'q r'}, {3}\n",
    "dates and strings": HEAD.replace(
        "@data", "@attribute d date yyyy-MM-dd\n@attribute e date\n@attribute s string\n@data"
    ).replace("@attribute c", "@attribute class")
    + "1.7,2,p,2020-01-02,?,'100% {1}'\n0,-4.125,'q r',2020-01-03,?,7\n",
    "relational": HEAD.replace(
        "@attribute b", "@attribute bag relational\n@attribute f real\n@end bag\n@attribute b"
    )
    + "1.7,'1\\n2',2,p\n0,'3',-4.125,'q r'\n",
    "KEEL": "@relation r\n@attribute c {p,'q r'}\n@attribute a real [0, 2]\n@attribute z real\n"
    "@attribute b real\n@attribute kind {u,v}\n@inputs a, b, kind\n@outputs c\n@data\n"
    "p, 1.7, 9, 2, u\n'q r', 0, <null>, -4.125, v\n",
}


@pytest.mark.parametrize("form", ARFF_FORMS)
def test_arff_is_read_as_weka_reads_it(read, form):
    found = read(ARFF_FORMS[form])
    assert (found.X.tolist(), found.y.tolist()) == ([[1.7, 2], [0, -4.125]], ["p", "q r"])
    assert found.feature_names == ["a", "b"]


def test_arff_weights_are_not_dropped_in_silence(read):
    assert "not applied" in read(ARFF_FORMS["weights"]).set_aside["weight"]


def test_libsvm_matches_scikit_learns_writer(read):
    X = random_array((3000, 40), density=0.1, rng=0).toarray().round(6)
    y = np.arange(3000) % 3
    dump_svmlight_file(X, y, file := io.BytesIO(), zero_based=False, comment="made up")
    found = read(file.getvalue())
    assert (found.X.tolist(), found.y.tolist()) == (X.tolist(), y.tolist())


def test_libsvm_features_are_named_by_their_own_index(read):
    found = read("1 qid:3 0:0.5 2:1\n-1\n-1 qid:3 1:2\n")
    assert found.feature_names == ["feature 0", "feature 1", "feature 2"]
    assert found.X.tolist() == [[0.5, 0, 1], [0, 0, 0], [0, 2, 0]]
    assert "qid" in found.notes[0]


def test_times_of_day_are_not_libsvm(read):
    found = read("1 12:30 0.5 a\n2 12:45 0.7 b\n")
    assert found.X.tolist() == [[1, 0.5], [2, 0.7]]


X = np.array([[1.5, 0], [0, 2.25], [3, 4]])
Y = np.array([[1], [0], [1]], np.uint8)
MATLAB_FORMS = {
    "compressed": matlab(X=X, y=Y),
    "plain": matlab(False, X=X, y=Y),
    "labels first, in a row": matlab(groups=Y.T, X=X),
    "a point in each column": matlab(X=X.T, y=Y.T),
    "sparse": matlab(X=csc_array(X), y=Y),
    "sparse, plain": matlab(False, X=csc_array(X), y=Y),
    "logical": matlab(X=X, y=Y > 0),
    "one matrix": matlab(X=np.hstack([X, Y])),
    "among others": matlab(C=1, model={"w": X}, z=X * 1j, cube=np.ones((3, 2, 2)), X=X, y=Y),
    "beside a test set": matlab(Xtest=-X, ytest=1 - Y, X=X, y=Y),
}


@pytest.mark.parametrize("form", MATLAB_FORMS)
def test_matlab_variables_of_one_length_are_a_table(read, form):
    found = read(MATLAB_FORMS[form])
    assert (found.X.tolist(), found.y.tolist()) == (X.tolist(), [1, 0, 1])
    assert found.feature_names == ["X 1", "X 2"]


@pytest.mark.parametrize("dtype", [object, str])
def test_matlab_classes_may_be_names(read, dtype):
    names = ["oak", "birch", "oak"]
    assert read(matlab(meas=X, kind=np.array(names, dtype))).y.tolist() == names


def test_other_matlab_variables_are_named_or_offered(read):
    (note,) = read(MATLAB_FORMS["among others"]).notes
    assert all(f"“{name}”" in note for name in ("C", "model", "z", "cube"))
    content = MATLAB_FORMS["beside a test set"]
    assert previewed(content).sheets == ["X, y", "Xtest, ytest"]
    assert read(content, sheet="Xtest, ytest").X.tolist() == (-X).tolist()


REFUSED = {
    "line 6: it has 2 values for 3 attributes": HEAD + "1,2\n",
    "line 7: “s” is not among the values of “c”": HEAD + "1,2,p\n1,2,s\n",
    "line 6: a quotation mark is left open": HEAD + "1,2,'q r\n",
    "line 6: no attribute has the index “3”": HEAD + "{3 1}\n",
    "line 2: “length” is not a type": ARFF.replace("a real", "petal length real"),
    "no @data line": HEAD.removesuffix("@data\n"),
    "line 2: its indices do not rise": "-1 1:2\n1 2:1 1:3\n",
    "line 3: a label or value is not a number": "-1 1:2\n1 2:1\n1 2:x\n",
    "Line 2 of this LIBSVM file has several labels, “1,3”": "2 1:2\n1,3 1:1 2:3\n0,2 1:1\n",
    "Line 2 of this LIBSVM file has no label": "2 1:2\n 1:1 2:3\n",
    "MATLAB's version 7.3": b"MATLAB 7.3 MAT-file" + bytes(200),
    "MATLAB file is damaged": MATLAB_FORMS["compressed"][:-20],
    # SciPy would follow this type code to a null pointer.
    "file is damaged": MATLAB_FORMS["plain"].replace(
        struct.pack("<II", 9, 48), struct.pack("<II", 200, 48)
    ),
    "is damaged": MATLAB_FORMS["sparse, plain"].replace(
        struct.pack("<iii", 0, 2, 4), struct.pack("<iii", 0, 99_999, 0)
    ),
    "holds no matrix of numbers.*“model”": matlab(model={"w": X}),
    "Unpacked, the MATLAB file.*20 MB": matlab(X=np.zeros((3000, 1000))),
    "Row 2 has inf in column “X 1”": matlab(X=[[1, 2], [np.inf, 3], [4, 5]], y=Y),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(read, cause):
    with pytest.raises(ValueError, match=cause):
        read(REFUSED[cause])
