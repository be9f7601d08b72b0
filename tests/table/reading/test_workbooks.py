from datetime import date, datetime

import pandas as pd
import pytest

import dscore
from tests.table.reading.files import cells, reasons, workbook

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
