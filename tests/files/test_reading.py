"""A file as people save it reads like a clean one, or gets a message that names the cause."""

import gzip
import io
import random
import zipfile

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from svmviz.data.dataset import RefusedError
from tests.files.samples import encoded, matlab, previewed, workbook

pytestmark = pytest.mark.filterwarnings("ignore:Set aside")

X = [[5.1, -3.5], [4.9, 3.0], [7.25, 1200.5], [6.4, 0.2], [6.0, 2.0], [5.5, 1.0]]
Y = ["café", "café", "thé vert", "thé vert", "café", "thé vert"]
HEADER = ["petal length", "größe", "kind"]
ROWS = [[*map(str, row), label] for row, label in zip(X, Y, strict=True)]
COMMAS = [[cell.replace(".", ",") for cell in row] for row in ROWS]


def text(rows, separator=",", header=HEADER):
    return "".join(separator.join(row) + "\n" for row in [*[header] * bool(header), *rows])


def quoted(rows):
    return [[f'"{cell}"' for cell in row] for row in rows]


CLEAN = text(ROWS)
CELLS = [[*row, label] for row, label in zip(X, Y, strict=True)]
FORMS = {
    "clean": CLEAN,
    "tabs": text(ROWS, "\t"),
    "bars": text(ROWS, " | "),
    "padded": text(ROWS, " ,  "),
    "semicolons and decimal commas": text(COMMAS, ";"),
    "tabs and decimal commas": text(COMMAS, "\t"),
    "quoted decimal commas": text(quoted(COMMAS)),
    "German thousands": text(COMMAS, ";").replace("1200", "1.200"),
    "French thousands": text(COMMAS, ";").replace("1200", "1\u202f200"),
    "English thousands": text(quoted(ROWS)).replace("1200", "1,200"),
    "both marks by hand": text(ROWS, ";").replace("4.9", "4,9"),
    "accountant's minus": CLEAN.replace("-3.5", "(3.5)"),
    "full-width digits": CLEAN.replace("5.1", "５．１"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "typeset minus": CLEAN.replace("-", "−"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": text(ROWS, "\t").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "title": "Teas, and coffees\nMeasured in 2024\n\n" + CLEAN,
    "spreadsheet title": "Teas,,\n,,\n" + CLEAN + ",,\n,,\n",
    "separator hint": "sep=;\n" + text(COMMAS, ";"),
    "title as wide as the table": "Messung 1; Labor A; Herbst\n" + text(COMMAS, ";"),
    "units in brackets": text([["[cm]", "[g]", "[name]"], *ROWS]),
    "header of two rows": "Leaf,,kind\n" + text(ROWS, header=[*HEADER[:2], ""]),
    "stray means": text(
        [[*row, "", *(["mean", "5.9"] if k < 2 else ["", ""])] for k, row in enumerate(ROWS)],
        header=[*HEADER, "", "", ""],
    ),
    "row commented out": CLEAN.replace("6.4", "# 9.9,9.9,café\n6.4"),
    "cell of two lines": text(
        [[a, b, '"Flat 2\n12, High Street, Leeds"', c] for a, b, c in ROWS],
        header=[*HEADER[:2], "address", "kind"],
    ),
    "first cell of two lines": text(
        [['"Flat 2\nHigh Street"', *row] for row in ROWS], header=["address", *HEADER]
    ),
    "units row": text([["cm", "g", ""], *ROWS]),
    "commented header": "# " + CLEAN,
    "comment among the rows": CLEAN.replace("6.4", "# checked\n6.4"),
    "empty rows": CLEAN.replace("\n", "\n\n"),
    "repeated header": text(ROWS[:3]) + text(ROWS[3:]),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "empty first column": text([["", *row] for row in ROWS], header=["", *HEADER]),
    "pandas index": text([[str(k), *row] for k, row in enumerate(ROWS)], header=["", *HEADER]),
    "id column": text(
        [[str(7 * k + 3), *row] for k, row in enumerate(ROWS)], header=["Id", *HEADER]
    ),
    "R row names": text(
        quoted([[str(k + 1), *r] for k, r in enumerate(ROWS)]), " ", quoted([HEADER])[0]
    ),
    "label first": text([[c, a, b] for a, b, c in ROWS], header=[HEADER[2], *HEADER[:2]]),
    "label spellings": CLEAN.replace("2.0,café", "2.0, CAFÉ ").replace(
        "1.0,thé vert", "1.0,Thé  vert"
    ),
    "aligned": "".join(f"{a:>14}  {b:>8}  {c}\n" for a, b, c in [HEADER, *ROWS]),
    "workbook": workbook([HEADER, *CELLS]),
    "workbook with notes": workbook(
        [["Read me"]], [["Teas"], [], [None, *HEADER], *([None, *r] for r in CELLS)]
    ),
    "workbook with a hidden sheet": workbook(
        [["a", "b"], [1, "p"], [2, "q"]], [HEADER, *CELLS], hidden=[0]
    ),
    "workbook with merged classes": workbook([HEADER, *CELLS], merged=["C2:C3", "C4:C5"]),
    "workbook with a merged title": workbook([["Teas"], [], HEADER, *CELLS], merged=["A1:C2"]),
    "workbook with stray means": workbook(
        [HEADER, *([*r, None, None, 5.9, 1.5] for r in CELLS[:2]), *CELLS[2:]]
    ),
    "workbook with a stray formula": workbook(
        [HEADER, [*CELLS[0], None, "=AVERAGE(A2:A7)"], *CELLS[1:]]
    ),
    "ARFF": "% teas\n@RELATION t\n@attribute 'petal length'\treal\n@attribute größe numeric\n"
    "@attribute kind {café,'thé vert'}\n@data\n"
    + text(ROWS, header=None).replace("thé vert", "'thé vert'"),
}


@pytest.mark.parametrize("form", FORMS)
def test_it_reads_like_the_clean_file(read, form):
    dataset = read(FORMS[form])
    assert dataset.X.tolist() == X
    assert (dataset.y.tolist(), dataset.feature_names, dataset.n_left_out) == (Y, HEADER[:2], 0)


@pytest.mark.parametrize(
    "content",
    [
        text(ROWS, header=None),
        text(COMMAS, ";", None),
        "My teas\n" + text(ROWS, header=None),
        text([[str(k + 1), *row] for k, row in enumerate(ROWS)], header=None),
        text(ROWS, header=["0", "1", "label"]),
        text(ROWS, header=["2019", "2020", "class"]),
    ],
)
def test_with_no_names_no_row_is_lost_or_gained(read, content):
    dataset = read(content)
    assert (dataset.X.tolist(), dataset.y.tolist()) == (X, Y)


def test_numeric_labels_are_numbers_however_they_are_spelt(read):
    dataset = read("  xs   ys  yc\n 0.5  1.5  -1.000\n 0.7  2.5  +1\n 0.9  3.5  1.0\n 1.1 0.5 -1\n")
    assert (dataset.y.tolist(), dataset.feature_names) == ([-1, 1, 1, -1], ["xs", "ys"])


def test_signs_can_be_classes_and_a_counting_x_is_no_index(read):
    dataset = read("x,y,c\n1,5,+\n2,5,-\n3,6,+\n4,6,-\n5,5,+\n6,6,-\n")
    assert (dataset.feature_names, dataset.y.tolist()) == (["x", "y"], list("+-+-+-"))


def test_each_column_settles_its_own_decimal_mark_and_lends_it_to_the_rest(read):
    rows = ["1,234;1.234;7;a", "NA;1.000;8;b", "-0,5;2.500;;a", "2,25;3.000;9;b"]
    with pytest.warns(UserWarning, match="missing values: 2"):
        found = read("x;y;z;class\n" + "\n".join(rows))
    assert found.X.tolist() == [[1.234, 1234, 7], [2.25, 3000, 9]]


def test_a_full_stop_or_full_width_letters_make_no_new_class(read):
    found = read("x,class\n1.5,yes\n2.5,yes\n3.5,yes.\n4.5,ｙｅｓ\n5.5,no")
    assert found.y.tolist() == ["yes"] * 4 + ["no"]


def test_libsvm_is_read_dense(read):
    dataset = read("+1 1:0.5 3:-2 # first\n-1 2:1.234\n")
    assert (dataset.X.tolist(), dataset.y.tolist()) == ([[0.5, 0, -2], [0, 1.234, 0]], [1, -1])


def test_the_label_can_be_named(read):
    content = "a,b,c\n1,0.5,0\n2,0.7,0\n1,0.9,1\n2,1.1,1\n"
    assert read(content).feature_names == ["a", "b"]
    assert (
        read(content, label="A").feature_names == read(content, label=0).feature_names == ["b", "c"]
    )
    with pytest.raises(ValueError, match=r"no column 'd'.*a, b, c"):
        read(content, label="d")


@pytest.mark.parametrize("first_row", ["NA,1,café", ",1,café", "1,?,café", "1,1,", "1,1"])
def test_rows_with_missing_values_are_counted(read, first_row):
    with pytest.warns(UserWarning, match="missing values: 1"):
        dataset = read(text([[first_row], *ROWS]))
    assert (dataset.X.tolist(), dataset.n_left_out) == (X, 1)


def bomb():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (21 << 20))
    return content.getvalue()


REFUSED = {
    "empty": " \n",
    "No numbers": "just some\nwords, here\n",
    "one column": "1\n2\n3\n",
    "not a text file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "Unpack it": gzip.compress(CLEAN.encode()),
    "damaged Excel": workbook([HEADER])[:300],
    "limit of 20 MB": b"1,2\n" * (6 << 20),
    "Unpacked.*20 MB": bomb(),
    "1,001 columns": text([["1"] * 1001] * 3, header=None),
    "999,999,999 columns": "1 999999999:1\n",
    "limit is 10 classes": text([[str(k), f"c{k}"] for k in range(11)], header=["x", "class"]),
    "No column looks like a class": text(
        [[str(k / 2), str(k / 3)] for k in range(30)], header=None
    ),
    "Line 4 has “7.2o”.*“petal length”.*not a number": CLEAN.replace("7.25", "7.2o"),
    "Line 3 has “2o”": "x,class\n1,a\n2o,b\n3,a\n",
    "Line 2 has inf": CLEAN.replace("5.1", "inf"),
    "Line 2 has “1,200”.*could mean 1.2 or 1200": 'x,c\n"1,200",a\n"3,400",b\n',
    "names, but the rows have 5 cells.*decimal marks": text(COMMAS),
    "Line 4 has 4 cells": CLEAN.replace("1200.5", "1,200.5"),
    "quotation mark": CLEAN.replace("3.0,café", '3.0,"café'),
    "cell that starts on line 3 runs over": CLEAN.replace("3.0,café", '3.0,"').replace(
        "0.2,thé vert", '0.2,"'
    ),
    "left open": 'x y class\n1.5 2.5 a\n2.5 3.5 "b\n3.5 4.5 a\n',
    "“201.700”.*could mean 201.7 or 201700.*decimal mark": "P;F;T\n201.700;81;B\n202.400;82;A\n",
    "Column B holds formulas with no saved values": workbook(
        [["x", "twice", "class"], *([k, f"=2*A{k}", "ab"[k % 2]] for k in range(2, 6))]
    ),
    "longer than the limit of 1,000,000": "1," * 600_000,
    "Every row has a missing value": "a,b,class\n1,,x\n,2,y\n3,,x\n,4,y\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(read, cause):
    with pytest.raises(ValueError, match=cause):
        read(REFUSED[cause])


def test_past_the_limit_a_sample_is_offered_and_is_stratified_and_repeatable(read):
    content = "x,class\n" + "".join(
        f"{k}.5,{'rare' if k % 100 == 0 else 'usual'}\n" for k in range(30_000)
    )
    with pytest.raises(ValueError, match=r"30,000 points.*sample=True"):
        read(content)
    sample = read(content, sample=True)
    assert np.bincount(sample.labels).tolist() == [200, 19_800]
    assert_array_equal(sample.X, read(content, sample=True).X)


WHOLE = FORMS | {
    "LIBSVM": "+1 1:0.5 3:-2 # first\n-1 2:1.234\n+1 qid:2 1:7\n",
    "sparse ARFF": "@relation r\n@attribute a real\n@attribute c {p,q}\n@data\n{0 2},{3}\n{1 q}\n",
    "MATLAB": matlab(False, X=X, y=np.array(Y, object)),
    "exported": "x1,x2,class,part,alpha,xi,f,class index\n1,2,b,test,,,1,0\n3,4,a,training,,,,1",
}


@pytest.mark.parametrize(
    "form",
    [
        *("clean", "aligned", "R row names", "workbook", "ARFF", "spreadsheet title"),
        *("LIBSVM", "sparse ARFF", "MATLAB", "exported", "cell of two lines"),
    ],
)
def test_a_damaged_file_is_read_or_refused_and_nothing_else(form):
    chance, whole = random.Random(0), encoded(WHOLE[form])
    outcomes = set()
    for _ in range(150):
        start = chance.randrange(len(whole))
        patch = bytes(chance.choices(b'0123456789,;.:"\n\t e-{}@#', k=chance.randrange(4)))
        end = start + chance.choice([0, len(patch), 30, 999])
        try:
            view = previewed(whole[:start] + patch + whole[end:])
            assert bool(view.scene) != bool(view.problem)
            outcomes.add(bool(view.scene))
        except RefusedError:
            outcomes.add(False)
    assert False in outcomes
