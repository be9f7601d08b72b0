import datetime
import io

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

import dscore
from dscore.table.columns import duration_unit, numbers
from tests.table.reading.files import read, read_column


def seconds(reading, name="x"):
    assert reading.table[name].dtype.kind == "m"
    return [None if np.isnan(s) else s for s in reading.table[name].dt.total_seconds()]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["2:10:00", "26:00:01", "-0:00:30", "n/a", ""], [7800, 93601, -30, None, None]),
        (["1:02.5", "12:00,25", "2:00"], [62.5, 720.25, 120]),
        (["0:00:01.25", "100:00:00"], [1.25, 360_000]),
        (["1 day, 0:10:00", "-1 day, 23:50:00", "0 days 02:10:00"], [87_000, -600, 7800]),
        (["12:05 AM", "12:05 PM", "2:30 p.m.", "9:00:10am"], [300, 43_500, 52_200, 32_410]),
        (["1h 30min", "45 min", "2h 5m 3s", "1 day 2 hours"], [5400, 2700, 7503, 93_600]),
        (["PT1H30M", "P1DT2S", "PT0.5S"], [5400, 86_402, 0.5]),
        (["08:30", "17:45", "12:00"], [30_600, 63_900, 43_200]),
    ],
)
def test_spellings(texts, expected):
    reading = read_column(*texts)
    assert seconds(reading) == expected
    assert not reading.doubts()


@pytest.mark.parametrize("texts", [["4:15", "3:50"], ["18:30", "22:10"], ["59:30", "1:02:10"]])
def test_two_parts_are_asked_about(texts):
    reading = read_column(*texts)
    assert reading.table["x"].tolist() == texts
    assert [question.option for question in reading.questions] == ["durations"]
    first, second = map(int, texts[0].split(":"))
    assert seconds(read_column(*texts, durations="minutes_seconds"))[0] == 60 * first + second
    assert seconds(read_column(*texts, durations="hours_minutes"))[0] == 3600 * first + 60 * second


@pytest.mark.parametrize(
    ("name", "expected"), [("lap (mm:ss)", 255), ("arrival", 15_300), ("shift_h:mm", 15_300)]
)
def test_a_name_can_settle_them(name, expected):
    assert seconds(read_column("4:15", "3:50", name=name), name)[0] == expected


@pytest.mark.parametrize(
    "texts",
    [["1:10", "1:20", "1:40", "1:20", "1:80"], ["3:1", "0:0"], ["2D", "3D"], ["3 days", "7 days"]],
)
def test_ratios_scores_and_levels_stay_text(texts):
    reading = read_column(*texts)
    assert reading.table["x"].tolist() == texts
    assert not reading.questions


def test_another_word_is_reported():
    reading = read_column(*["2:10:00"] * 5, "DNF")
    assert seconds(reading) == [7800] * 5 + [None]
    assert reading.unreadable[0].examples == ("DNF",)


def test_a_total_of_durations_is_set_aside():
    reading = read("task,x / a,1:00:00 / b,0:30:00 / c,0:45:00 / Total,2:15:00")
    assert seconds(reading) == [3600, 1800, 2700]


def test_a_lone_column_is_not_split_at_its_colons():
    assert seconds(read("x / 2:10:00 / 2:15:30 / 3:00:00")) == [7800, 8130, 10_800]


def test_cells_formatted_as_times():
    book = xlsxwriter.Workbook(content := io.BytesIO())
    sheet = book.add_worksheet()
    sheet.write_row(0, 0, ["long", "lap", "clock"])
    for row, values in enumerate([[87_000, 62.5, 30_600], [7800, 59.9, 0]], 1):
        for column, code in enumerate(["[h]:mm", "mm:ss.0", "h:mm AM/PM"]):
            sheet.write(row, column, values[column] / 86_400, book.add_format({"num_format": code}))
    book.close()
    reading = dscore.read_file(content.getvalue())
    found = [seconds(reading, name) for name in reading.table]
    assert found == [[87_000, 7800], [62.5, 59.9], [30_600, 0]]
    as_stored = dscore.read_table(content.getvalue(), infer=False)
    assert as_stored["long"].tolist() == ["1 day, 0:10:00", "2:10:00"]


def test_a_cell_formatted_as_a_time_can_pass_a_day():
    book = xlsxwriter.Workbook(content := io.BytesIO())
    days = ["x", 0.25, 1, 1.5]
    book.add_worksheet().write_column(0, 0, days, book.add_format({"num_format": "h:mm"}))
    book.close()
    assert seconds(dscore.read_file(content.getvalue())) == [21_600, 86_400, 129_600]


def test_times_of_day_in_parquet():
    table = pd.DataFrame({"x": [datetime.time(8, 30), None, datetime.time(17, 45)]})
    reading = dscore.read_file(table.to_parquet())
    assert seconds(reading) == [30_600, None, 63_900]
    assert numbers(reading.table, "x")[0] == 30_600


@pytest.mark.parametrize("others", ["0:00:05", "0:45:00", "300:00:00"])
def test_a_duration_is_the_same_number_whatever_else_the_file_holds(others):
    table = read_column("0:30:00", others, others).table
    assert (numbers(table, "x")[0], duration_unit(table, "x")) == (1800, "seconds")
