import pandas as pd
import pytest

from tests.table.reading.files import read, read_column, values


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        *(
            (text, "2024-01-31")
            for text in [
                *["2024-01-31", "2024/1/31", "2024.01.31", "31/01/2024", "1/31/2024", "1/31/24"],
                *["31.01.2024", "31-01-24", "31 Jan 2024", "31-JAN-24", "31st January 2024"],
                *["Jan 31, 2024", "January 31st 2024", "Wed, 31 Jan 2024", "31. Januar 2024"],
                *["Wednesday, January 31, 2024", "31 janv. 2024", "31 de enero de 2024"],
                *["31JAN2024", "2024年1月31日"],
            ]
        ),
        ("31/12/69", "1969-12-31"),
        ("01.02.2024", "2024-02-01"),
        ("05/05/2024", "2024-05-05"),
        ("2024-01-31T14:05:09.25", "2024-01-31 14:05:09.25"),
        ("2024-01-31T14:05:09Z", "2024-01-31 14:05:09"),
        ("2024-01-31 14:05:09+05:30", "2024-01-31 14:05:09"),
        ("1/31/2024 2:05 PM", "2024-01-31 14:05"),
        ("1/31/2024 12:05:00 am", "2024-01-31 00:05"),
        ("2024/01/31 2:05:09 PM GMT+1", "2024-01-31 14:05:09"),
        ("2024/01/31 2:05:09 PM EST", "2024-01-31 14:05:09"),
    ],
)
def test_usual_spellings(text, moment):
    assert values(read_column(text, text, "n/a")) == [pd.Timestamp(moment)] * 2 + [None]


def test_several_zones_become_utc():
    found = values(read_column("2024-01-31T12:00+01:00", "2024-01-31T12:00-0330"))
    assert found == [pd.Timestamp("2024-01-31 11:00"), pd.Timestamp("2024-01-31 15:30")]


def test_a_number_is_a_date_only_under_such_a_name():
    assert values(read_column("45322.5", name="Date")) == [pd.Timestamp("2024-01-31 12:00")]
    assert values(read_column("45322", name="sales to date")) == [45322]
    assert values(read_column("20240131", name="order date")) == [pd.Timestamp("2024-01-31")]
    assert values(read_column("20240131", name="order")) == [20240131]


def test_one_late_date_settles_the_order():
    assert values(read_column(*["01/02/2024"] * 500, "13/02/2024"))[0] == pd.Timestamp("2024-02-01")
    assert values(read_column(*["01/02/2024"] * 500, "02/13/2024"))[0] == pd.Timestamp("2024-01-02")


@pytest.mark.parametrize("other", ["25/12/2024", "1,5"])
def test_another_column_settles_the_order(other):
    assert read(f"a;b / 01/02/2024;{other}").table["a"][0] == pd.Timestamp("2024-02-01")


def test_with_nothing_to_settle_it_the_reader_asks():
    texts = ["01/02/2024", "03/04/2024"]
    reading = read_column(*texts)
    assert values(reading) == texts
    assert reading.questions[0].choices == {"day_first": "1 February", "month_first": "2 January"}
    assert values(read_column(*texts, date_order="month_first"))[1] == pd.Timestamp("2024-03-04")


def test_an_impossible_date_is_reported():
    reading = read_column("2024-01-31", "2024-02-30", "2024-03-01", "2024-03-02")
    assert values(reading)[1] is None
    assert reading.unreadable[0].examples == ("2024-02-30",)


@pytest.mark.parametrize(
    "texts",
    [["2010-11", "2011-12"], ["Plot 12 2024", "Plot 13 2024"], ["13/01/2024", "01/13/2024"]],
)
def test_what_is_no_date_stays_text(texts):
    assert values(read_column(*texts)) == texts
