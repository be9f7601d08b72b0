"""Cells that mean one of several things, and a second file that is read as the first was."""

import pandas as pd
import pytest

import dscore
from dscore.table.reading.second_file import options_like
from tests.table.reading.files import read, read_column, values

MEASURED = ["<0.5", "1.5", "2.5", "0.8", ">90", "3.1", "< 0.2", "4"]


@pytest.mark.parametrize(
    ("answer", "below", "above"),
    [("half", 0.25, 90), ("limit", 0.5, 90), ("zero", 0, 90), ("blank", None, None)],
)
def test_censored_values_are_kept_until_the_user_says_what_they_are(answer, below, above):
    reading = read_column(*MEASURED)
    assert values(reading) == MEASURED
    assert list(reading.questions[0].choices.values()) == ["0.25", "0.5", "0", "no value"]
    answered = read_column(*MEASURED, censored=answer)
    assert (values(answered)[:5], answered.questions) == ([below, 1.5, 2.5, 0.8, above], ())


def test_censored_values_with_a_decimal_comma_and_in_most_cells():
    assert values(read_column("<0,5", "<0,5", "<0,5", "2", censored="half")) == [0.25] * 3 + [2]


@pytest.mark.parametrize("texts", [["<30", ">30", "<30"], ["<18", "18-64", ">64"]])
def test_bands_are_levels(texts):
    reading = read_column(*texts)
    assert (values(reading), reading.questions) == (texts, ())


def test_a_fraction_among_percentages_is_a_question():
    texts = ["11%", "0.13", "7%"]
    assert read_column(*texts).questions[0].choices == {"fraction": "13%", "percent": "0.13%"}
    assert values(read_column(*texts, bare_percent="fraction")) == [11, 13, 7]
    assert values(read_column(*texts, bare_percent="percent")) == [11, 0.13, 7]
    assert values(read_column("11%", "13", "0")) == [11, 13, 0]


def test_two_digit_years():
    def years(*texts, **options):
        return [day.year for day in values(read_column(*texts, **options))]

    assert years("13/03/55", "14/03/02", name="dob") == [1955, 2002]
    assert years("13/03/55", "14/03/75") == [1955, 1975]
    assert years("13/03/24", "14/03/30") == [2024, 2030]
    assert read_column("13/03/65").questions[0].choices == {"past": "1965", "future": "2065"}
    assert years("13/03/65", short_years="future") == [2065]


def read_second(first, second):
    reading, content = read(first), second.replace(" / ", "\n").encode()
    return dscore.read_file(content, **options_like(content, reading.table, reading, {}))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("k,x / a,1200 / b,3400", 'k,x / a,"2,896" / b,4000', [2896, 4000]),
        ("k;x / a;1200 / b;3400", "k;x / a;2.896 / b;4000", [2896, 4000]),
        ("k;x / a;1,5 / b;2", "k;x / a;2,896 / b;776", [2.896, 776]),
        ("k,x / a,1.5 / b,2", "k;x / a;2,5 / b;3,25", [2.5, 3.25]),
        ("k,x / a,007 / b,120", "k,x / a,120 / b,300", ["120", "300"]),
        ("k,x / a,25/12/2023", "k,x / a,01/02/2024", [pd.Timestamp("2024-02-01")]),
        ("k,x / a,25/12/2023", "k,x / a,02/13/2024", [pd.Timestamp("2024-02-13")]),
    ],
)
def test_a_second_file_follows_the_first_unless_it_proves_otherwise(first, second, expected):
    reading = read_second(first, second)
    assert (values(reading), reading.doubts()) == (expected, [])


def test_a_word_in_a_second_files_numbers_is_named():
    reading = read_second("k,x / a,1 / b,2", "k,x / a,7 / b,twelve / c,ten / d,3")
    assert values(reading) == [7, None, None, 3]
    assert reading.unreadable[0].examples == ("twelve", "ten")
