"""Each guess about a file can be overruled, and no choice is a dead end."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect


@pytest.fixture
def visitor(tab_with):
    return tab_with("moons")


def offer(visitor, content, name="table.csv"):
    if not visitor.page.get_by_role("dialog").count():
        visitor.press("Open")
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    visitor.page.get_by_label("File", exact=True).set_input_files(file)
    visitor.settle()


def chosen(visitor, label):
    return visitor.page.get_by_label(label, exact=True).locator("option:checked").inner_text()


def test_a_sheet_with_no_numbers_keeps_the_list_of_sheets(visitor):
    book = openpyxl.Workbook()
    book.active.title = "Data"
    for row in [("x", "y", "class"), *((k, k % 3 + 0.5, "ab"[k % 2]) for k in range(8))]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Measured in May"])
    book.create_sheet("Empty")
    book.save(content := io.BytesIO())
    offer(visitor, content.getvalue(), "book.xlsx")
    for sheet in ("Notes", "Empty"):
        visitor.choose("Sheet", sheet)
        expect(visitor.button("Use this data")).to_be_disabled()
        expect(visitor.page.get_by_test_id("file-status")).to_have_attribute("data-tone", "warning")
    visitor.choose("Sheet", "Data")
    visitor.press("Use this data")
    assert visitor.count("fitted") == 8


def test_choosing_the_class_keeps_the_columns_and_those_set_aside_are_named(visitor):
    rows = (f"T {k},{k}.5,{k % 5}.5,{k % 7}.5,{'ab'[k % 2]},{'uvw'[k % 3]}\n" for k in range(30))
    offer(visitor, ("ticket,p,q,r,sex,class\n" + "".join(rows)).encode())
    assert "ticket" in visitor.text("file-status")
    expect(visitor.page.get_by_role("columnheader", name="ticket")).to_contain_text("set aside")
    visitor.choose("File's x₁", "r")
    visitor.choose("File's x₂", "p")
    visitor.choose("Class column", "sex")
    assert [chosen(visitor, f"File's {axis}") for axis in ("x₁", "x₂")] == ["r", "p"]


def test_with_no_class_column_regression_and_novelty_are_offered(visitor):
    offer(
        visitor, ("age,height\n" + "".join(f"{k}.5,{80 + 6.5 * k}\n" for k in range(18))).encode()
    )
    assert chosen(visitor, "Model for the file").startswith("Regression")
    visitor.choose("Model for the file", "Novelty detection")
    visitor.press("Use this data")
    assert (visitor.count("fitted"), chosen(visitor, "Kind of model")) == (18, "Novelty detection")


def test_the_header_row_and_the_decimal_mark_can_be_overruled(visitor):
    offer(visitor, "Preis;Fläche;Typ\n201.700;81;B\n202.400;82;A\n".encode())
    expect(visitor.button("Use this data")).to_be_disabled()
    assert chosen(visitor, "File's x₁") == "Preis"
    visitor.choose("Decimal mark", "Comma: 1,5")
    visitor.press("Use this data")
    assert visitor.window[0] < 201_700 < visitor.window[1]

    offer(visitor, b"2019,2020,1\n1.5,2.5,0\n2.5,1.5,1\n3.5,0.5,0\n4.5,1.5,1\n")
    headers = visitor.page.get_by_label("Header row")
    for row, n_points in [("0", 5), ("1", 4)]:
        headers.select_option(row)
        visitor.settle()
        assert visitor.text("file-status").startswith(f"{n_points} points")
    assert chosen(visitor, "File's x₁") == "2019"
