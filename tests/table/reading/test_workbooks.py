import io
from datetime import date, datetime

import pandas as pd
import pytest
import xlsxwriter
import xlwt

import dscore
from tests.table.reading.files import cells, ods, ods_cell, reasons, workbook

FIRST, SECOND = [["a", "b"], [1, 2], [3, 4]], [["c", "d"], [5, 6]]


def test_cells_keep_their_values():
    rows = [
        ["n", "x", "day", "moment", "ok", "code"],
        [1, 1.125, date(2024, 2, 1), datetime(2024, 2, 1, 9, 30), True, "007"],
        [2, 0.1 + 0.7, date(2024, 3, 4), datetime(2024, 3, 4), False, "010"],
    ]
    found = cells(dscore.read_table(workbook(data=rows)))
    assert found[1] == [1, 1.125, pd.Timestamp("2024-02-01"), rows[1][3], True, "007"]
    assert found[2][1] == pytest.approx(0.8, rel=1e-15)


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_decimal_comma_in_text_leaves_real_numbers_alone(decimal):
    content = workbook(data=[["real", "typed"], [1.125, "0,5"], [2.375, "1,5"]])
    assert cells(dscore.read_table(content, decimal=decimal))[1] == [1.125, 0.5]


def test_sheets_by_name_or_position():
    content = workbook(one=FIRST, two=SECOND)
    assert cells(dscore.read_table(content)) == FIRST
    assert cells(dscore.read_table(content, sheet="two")) == SECOND
    assert cells(dscore.read_table(content, sheet=1)) == SECOND
    with pytest.raises(dscore.InputError, match=r"no sheet 'three'\. It has 'one', 'two'"):
        dscore.read_table(content, sheet="three")


def test_covers_and_empty_sheets_are_passed_over():
    contents = [["Table", "Title"], ["1", "Sales"], ["2", "Staff"]]
    content = workbook(blank=[], Contents=contents, Welcome=[["Read this first"]], data=FIRST)
    assert dscore.read_file(content).sheet == "data"
    with pytest.raises(dscore.InputError, match="'blank' is empty"):
        dscore.read_table(content, sheet="blank")


def test_merged_headers_and_labels_with_footnotes():
    rows = [
        ["Table 2: staff"],
        [],
        ["Region", "Town", "Men", None, "Women", None],
        [None, None, 2022, 2023, 2022, 2023],
        ["North", "Alta", 10, 12, 9, 14],
        [None, "Bodø", 20, 21, "..", 25],
        ["South", "Moss", 30, 33, 31, 36],
        ["Total", None, 60, 66, 40, 75],
        ["1) Counted in May"],
    ]
    merged = ["A1:F1", "A3:A4", "B3:B4", "C3:D3", "E3:F3", "A5:A6"]
    reading = dscore.read_file(workbook(merged, data=rows))
    assert cells(reading.table) == [
        ["Region", "Town", "Men 2022", "Men 2023", "Women 2022", "Women 2023"],
        ["North", "Alta", 10, 12, 9, 14],
        ["North", "Bodø", 20, 21, None, 25],
        ["South", "Moss", 30, 33, 31, 36],
    ]
    assert {"total": 1, "note": 1}.items() <= reasons(reading).items()


def test_a_formula_error_is_reported():
    reading = dscore.read_file(workbook(data=[["k", "x"], *[["a", 1.5]] * 4, ["b", "#DIV/0!"]]))
    assert reading.unreadable[0].examples == ("#DIV/0!",)


def written(fill):
    book = xlsxwriter.Workbook(content := io.BytesIO())
    fill(book, book.add_worksheet("Index"))
    book.close()
    return content.getvalue()


def formatted_xlsx():
    def fill(book, sheet):
        sheet.write_row(0, 0, ["share", "quoted", "secret"])
        for row, share in enumerate([0.45, 0.07, 0.01125], 1):
            sheet.write(row, 0, share, book.add_format({"num_format": "0.0%" if row > 1 else 9}))
            sheet.write(row, 1, 5, book.add_format({"num_format": '0"%"'}))
            sheet.write(row, 2, row)
        sheet.set_row(2, options={"hidden": True})
        sheet.set_column(2, 16_383, options={"hidden": True})

    return written(fill)


def formatted_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for column, name in enumerate(["share", "quoted", "secret"]):
        sheet.write(0, column, name)
    for row, share in enumerate([0.45, 0.07, 0.01125], 1):
        sheet.write(row, 0, share, xlwt.easyxf(num_format_str="0%"))
        sheet.write(row, 1, 5, xlwt.easyxf(num_format_str='0"%"'))
        sheet.write(row, 2, row)
    sheet.row(2).hidden = sheet.col(2).hidden = True
    book.save(content := io.BytesIO())
    return content.getvalue()


def formatted_ods():
    rows = [
        ods_cell("percentage", share) + ods_cell("float", 5) + ods_cell("float", row)
        for row, share in enumerate([0.45, 0.07, 0.01125], 1)
    ]
    return ods(
        '<table:table-column table:number-columns-repeated="2"/>'
        '<table:table-column table:visibility="collapse"/>',
        "".join(ods_cell("string", name) for name in ["share", "quoted", "secret"]),
        *rows,
        attributes={2: 'table:visibility="filter"'},
    )


@pytest.mark.parametrize("make", [formatted_xlsx, formatted_xls, formatted_ods])
def test_percentages_are_as_shown_and_hidden_cells_are_named(make):
    reading = dscore.read_file(make())
    assert cells(reading.table)[1:] == [[45, 5, 1], [7, 5, 2], [1.125, 5, 3]]
    assert reading.suffixes == {"share": "%"}
    assert [notice.split(".")[0] for notice in reading.doubts()] == [
        "The sheet has 1 hidden row: '3'",
        "The sheet has 1 hidden column: 'C'",
    ]
    assert dscore.read_file(make(), infer=False).table["share"].tolist() == [0.45, 0.07, 0.01125]


def test_merged_cells_and_durations_in_ods():
    merged = ods_cell("string", "North", 'table:number-rows-spanned="2"')
    content = ods(
        "",
        ods_cell("string", "region") + ods_cell("string", "took"),
        merged + ods_cell("time", "PT26H10M00S"),
        "<table:covered-table-cell/>" + ods_cell("time", "PT02H00M01.5S"),
    )
    assert cells(dscore.read_table(content))[1:] == [
        ["North", pd.Timedelta("26:10:00")],
        ["North", pd.Timedelta("2:00:01.5")],
    ]


def test_a_visible_sheet_goes_before_a_hidden_one():
    def fill(book, sheet):
        hidden = book.add_worksheet("salaries")
        hidden.very_hidden()
        for row, values in enumerate(FIRST):
            sheet.write_row(row, 0, values)
            hidden.write_row(row, 0, values)

    assert dscore.read_file(written(fill)).sheet == "Index"
    assert "is hidden" in dscore.read_file(written(fill), sheet="salaries").notices[0]


def with_formulas(*results):
    def fill(book, sheet):
        sheet.write_row(0, 0, ["a", "b"])
        for row, result in enumerate(results, 1):
            sheet.write(row, 0, row)
            sheet.write_formula(row, 1, f"=A{row + 1}-1", value=result)

    return written(fill)


def test_formulas_with_no_result_are_named():
    for content in [with_formulas(0, 0), workbook(data=[["a", "b"], [1, "=A2-1"], [2, "=A3-1"]])]:
        with pytest.warns(dscore.ReadingWarning, match="no stored result.*2 in all.*B2"):
            assert cells(dscore.read_table(content))[1:] == [[1, None], [2, None]]
    assert cells(dscore.read_table(with_formulas(0, 1)))[1:] == [[1, 0], [2, 1]]
    with pytest.raises(dscore.InputError, match="no stored result"):
        dscore.read_table(workbook(data=[["a"], ["=1+1"], ["=2+2"]]))
