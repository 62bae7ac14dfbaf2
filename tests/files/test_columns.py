"""What each column is taken for, that none goes unnamed, and that each guess can be overruled."""

import warnings

import pytest

from svmviz.data.formats import read_table
from tests.files.samples import previewed, workbook

pytestmark = pytest.mark.filterwarnings("ignore:Set aside")

VOYAGE = (
    "PassengerId,Survived,Name,Ticket,Fare,Cabin,Notes,Embarked\n"
    '1,0,"Ash, A",101,7.5,,,S\n2,1,"Birch, B",X 9,8.5,C8,,C\n'
    '3,1,"Cedar, C",103,9.5,,,S\n4,0,"Elm, E",104,6.5,,,Q\n'
)


def test_each_column_that_is_set_aside_is_named_with_its_reason(read):
    with pytest.warns(UserWarning, match="Set aside") as caught:
        found = read(VOYAGE)
    assert (found.feature_names, found.y.tolist()) == (["Fare"], [0, 1, 1, 0])
    assert found.set_aside == {
        "PassengerId": "an ID or row number",
        "Name": "text",
        "Ticket": "codes, since line 3 has “X 9”",
        "Cabin": "text",
        "Notes": "empty",
        "Embarked": "text",
    }
    view = previewed(VOYAGE)
    for name, reason in found.set_aside.items():
        assert f"“{name}” ({reason})" in str(caught[0].message)
        assert f"“{name}” ({reason})" in view.summary
    assert {c.name: c.set_aside for c in view.columns if c.set_aside} == found.set_aside


def test_text_stays_in_the_table():
    rows = [f"{k},name {k},{'pq'[k % 2]}" for k in range(450)]
    names = read_table("\n".join(["x,name,class", *rows]).encode()).columns[1]
    assert list(names.cells) == [f"name {k}" for k in range(450)]


def serials(first):
    return "".join(f"{first(k)},{k % 9},{k % 7},{2 + k % 2 * 2}\n" for k in range(40))


def test_an_id_may_repeat_but_a_price_is_no_id(read):
    ids = serials(lambda k: 1_000_025 + 137 * max(k, 2))
    assert list(read(ids).set_aside) == ["column 1"]
    assert list(read("Sample code number,a,b,c\n" + ids).set_aside) == ["Sample code number"]
    assert list(read("subject_id,a,b,c\n" + serials(lambda k: k // 3)).set_aside) == ["subject_id"]
    assert not read("population,a,b,c\n" + ids).set_aside
    assert not read(serials(lambda k: 200_000 + 700 * k)).set_aside
    assert not read("NO,a,b,c\n" + serials(lambda k: 20 + k // 3)).set_aside


def test_true_and_false_are_numbers_as_features_and_names_as_classes(read):
    found = read("hair,eggs,mammal\nTRUE,false,True\nFALSE,true,False\ntrue,true,True\n")
    assert found.X.tolist() == [[1, 0], [0, 1], [1, 1]]
    assert found.y.tolist() == ["True", "False", "True"]


@pytest.mark.parametrize("separator", [",", "\t", "   "])
@pytest.mark.parametrize("name", ["% fat", "# of legs", "%"])
def test_a_name_keeps_its_sign(read, name, separator):
    if name == "%" and separator.isspace():
        name = "%fat"
    rows = [[name, "mass", "class"], ["1.5", "2", "a"], ["2.5", "3", "b"]]
    assert read("\n".join(map(separator.join, rows))).feature_names == [name, "mass"]


def test_a_header_of_two_merged_rows_names_the_class(read):
    rows = [["class", "Leaf"], [None, "length", "width", "lobes"]]
    rows += [["oak", 5.5, 2.5, 7], ["elm", 4.5, 3.5, 1], ["oak", 6.5, 2.0, 7]]
    found = read(workbook(rows, merged=["A1:A2", "B1:D1"]))
    assert found.feature_names == ["length", "width", "lobes"]
    assert found.y.tolist() == ["oak", "elm", "oak"]


def test_features_can_be_chosen_in_any_order_and_then_raise_no_warning(read):
    with warnings.catch_warnings(action="error"):
        found = read(VOYAGE, features=["fare", 0])
    assert found.X[:2].tolist() == [[7.5, 1], [8.5, 2]]
    assert found.set_aside["Name"] == "text"
    with pytest.raises(ValueError, match="Line 3 has “X 9” in column “Ticket”"):
        read(VOYAGE, features=["Ticket"])
    with pytest.raises(ValueError, match=r"“Name” cannot be a feature \(text\)"):
        read(VOYAGE, features=["Name"])
    with pytest.raises(ValueError, match="both the class and a feature"):
        read(VOYAGE, label="Survived", features=["Survived"])


def test_a_column_with_a_slip_can_be_left_out(read):
    content = "a,b,class\n1.5,1,p\n2.o,2,q\n3.5,3,p\n"
    assert read(content, features=["b"]).set_aside == {"a": "not among the features"}
    view = previewed(content, features=[1])
    assert view.scene
    assert "Line 3 has “2.o”" in view.summary


@pytest.mark.parametrize(("mark", "prices"), [(".", [201.7, 202.4]), (",", [201_700, 202_400])])
def test_the_decimal_mark_can_be_chosen(read, mark, prices):
    content = "Preis;Fläche;Typ\n201.700;81;B\n202.400;82;A\n"
    assert read(content, decimal_mark=mark).X[:, 0].tolist() == prices
    doubt, chosen = previewed(content), previewed(content, decimal_mark=mark)
    assert (doubt.decimal_mark, doubt.scene, len(doubt.top_rows)) == (None, None, 3)
    assert (chosen.decimal_mark, chosen.scene.coordinates[:, 0].tolist()) == (mark, prices)


def test_pasted_thousands_are_not_taken_for_fractions_in_silence():
    assert "could mark thousands" in previewed("x\tc\n201.700\ta\n202.400\tb\n").summary
    assert "could mark thousands" not in previewed("x\tc\n201.700\ta\n0.400\tb\n").summary


def test_a_chosen_mark_is_never_quietly_set_aside(read):
    with pytest.raises(ValueError, match=r"“1,5”.*does not fit the chosen decimal mark"):
        read("x;c\n1,5;a\n2,5;b\n", decimal_mark=".")


def test_the_header_row_can_be_chosen(read):
    content = "Trial 4\n\n400,500,600\n1,2,0\n3,4,1\n5,6,0\n"
    assert len(read(content).X) == 4
    found = read(content, header_row=3)
    assert (found.feature_names, found.X.tolist()) == (["400", "500"], [[1, 2], [3, 4], [5, 6]])
    assert len(read("0,1,2\n1.5,2.5,0\n3.5,4.5,1\n", header_row=0).X) == 3
    units = "a,b,c\ncm,g,word\n1,2,p\n3,4,q\n"
    assert read(units, header_row=1).feature_names == ["a", "b"]
    with pytest.raises(ValueError, match="Line 2 holds nothing"):
        read(content, header_row=2)


def test_the_header_may_lie_far_down(read):
    found = read("1;2;3;4;5\n" * 500 + "x,class\n1.5,p\n2.5,q\n", header_row=501)
    assert (found.feature_names, found.X.tolist()) == (["x"], [[1.5], [2.5]])


def test_the_sheet_can_be_chosen_even_if_hidden(read):
    first, second = ([[name, "class"], [1, "p"], [2, "q"]] for name in "ab")
    book = workbook(first, second, hidden=[0])
    assert read(book).notes == ["Of the file's 2 tables, “Sheet1” is read."]
    assert read(book, sheet="Sheet").feature_names == ["a"]
    with pytest.raises(ValueError, match=r"no sheet “Data”.*“Sheet”, “Sheet1”"):
        read(book, sheet="Data")


def test_a_table_may_have_no_classes(read):
    content = "".join(f"{k / 2},{k / 3}\n" for k in range(30))
    with pytest.raises(ValueError, match="has_classes=False"):
        read(content)
    found = read(content, has_classes=False)
    assert (found.X.shape, found.y.tolist()) == ((30, 2), [0] * 30)


def test_a_slip_far_down_is_placed_on_its_line(read):
    rows = [f'{k}.5,"two\nlines",{k % 2}' for k in range(30_000)]
    rows[25_000] = "1.o,one,0"
    with pytest.raises(ValueError, match="Line 50002 has “1\\.o”"):
        read("\n".join(["x,note,class", *rows]), sample=True)
