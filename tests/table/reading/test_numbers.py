import math

import pytest

import dscore
from dscore.table.inference.profile import profile
from tests.table.reading.files import read, read_column, values


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["1", "-2", "+3"], [1, -2, 3]),
        (["1.5", "5.6e-002", ".5", "5.", "1E3"], [1.5, 0.056, 0.5, 5, 1000]),
        (["1,5", "-2,25", "3", "1,5e-3"], [1.5, -2.25, 3, 0.0015]),
        (["1,234.5", "12,345,678", "7"], [1234.5, 12345678, 7]),
        (["1.234,5", "12.345.678", "7"], [1234.5, 12345678, 7]),
        (["1 234,5", "12\u00a0345", "1\u202f000"], [1234.5, 12345, 1000]),
        (["1'234.5", "12’345"], [1234.5, 12345]),
        (["1,23,456", "12,34,567.5"], [123456, 1234567.5]),
        (["$1,200.50 ", "-$3", "$-4", "($5.00)", "$ 6"], [1200.5, -3, -4, -5, 6]),
        (["12,50 €", "-3,00 €", "1.000,00 €"], [12.5, -3, 1000]),
        (["EUR 5.50", "EUR -6"], [5.5, -6]),
        (["45%", "-3.5 %", "100%"], [45, -3.5, 100]),
        (["−5", "–6", "(7)", "8-", "1.5e-2"], [-5, -6, -7, -8, 0.015]),
        (["12.5 p", "13 be", ": c", "14*", "15 [r]", "16"], [12.5, 13, None, 14, 15, 16]),
        (["61.5 kg", "80 kg", "75kg"], [61.5, 80, 75]),
        (["１２.５", "3"], [12.5, 3]),
        (["1.5", "2,5", "3.25"], [1.5, 2.5, 3.25]),
        (["1", "Inf", "-inf", "NaN"], [1, math.inf, -math.inf, None]),
        (["1,5", "Inf", "-inf"], [1.5, math.inf, -math.inf]),
        (["1.5", "N/A", "?", "-", ":", "..", "****", "None", "[x]", "", " "], [1.5] + [None] * 10),
        (["0.1234567890123456789", "1e-320"], [0.1234567890123456789, 1e-320]),
        (["1,250", "776"], [1250, 776]),
        (["1,250", "0,500"], [1.25, 0.5]),
        (["1,250", "4000"], [1.25, 4000]),
        (["$1,250", "$2,500"], [1250, 2500]),
        (["1.250", "2.500"], [1.25, 2.5]),
    ],
)
def test_numbers_as_people_write_them(texts, numbers):
    reading = read_column(*texts)
    assert values(reading) == numbers
    assert reading.doubts() == []


@pytest.mark.parametrize(
    "texts",
    [
        ["007", "120", "033"],
        ["12345678901234567", "12345678901234568"],
        ["123456789012345678901234", "1"],
        ["+4930123456", "+4412345678"],
        ["1-105", "18-429"],
        ["1.2.10", "1.3.11"],
        ["$5", "€6", "$7"],
        ["5 g", "2 kg", "7 g"],
        ["10 mg", "20 mg", "10 mg", "20 mg"],
        ["None", "10", "20", "None"],
        ["None", "low", "high"],
        ["1,3", "2", "1,2,4", "2,3"],
        ["0", "1", "2", "0", "1", "2", "1", "3+"],
        ["$0 - $24,999", "$150,000+"],
        ["10:30", "11:45"],
        ["0x1F", "0x20"],
        ["1", "2", "a", "b"],
        ["US", "NA", "DE"],
    ],
)
def test_what_only_looks_like_numbers_keeps_every_character(texts):
    assert values(read_column(*texts)) == texts


def test_a_decimal_comma_is_not_read_as_thousands():
    assert read("k;v / a;0,250 / b;1,125 / c;3,5").table["v"].mean() == 1.625


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("v;w / 1,250;0,5 / 2,500;3", 1.25),
        ("v;w / 1,250;0.5 / 2,500;3", 1250),
        ("v;w / 1.250;0,5 / 2.500;3", 1250),
        ("v;w / 1.250;0.5 / 2.500;3", 1.25),
        ("v;w / 1.250;1 / 776;3", 1250),
        ("v,w / 1.250,1 / 776,3", 1.25),
        ("v,w / " + '"1,250",1 / ' * 12, 1250),
    ],
)
def test_the_rest_of_the_file_settles_the_mark(text, first):
    assert read(text).table["v"][0] == first


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_with_nothing_to_settle_it_the_reader_asks(separator):
    reading = read_column("1,250", "2,500", separator=separator)
    assert values(reading) == ["1,250", "2,500"]
    [question] = reading.questions
    assert (question.column, question.example, question.option) == ("x", "1,250", "decimal")
    assert question.choices == {".": "1250", ",": "1.25"}
    for decimal, first in ((".", 1250), (",", 1.25)):
        assert (
            values(read_column("1,250", "2,500", separator=separator, decimal=decimal))[0] == first
        )


def test_read_table_warns_of_a_question():
    with pytest.warns(dscore.ReadingWarning, match="'v' is ambiguous.*'1,250'.*decimal="):
        dscore.read_table(b"k;v\na;1,250\n")


def test_unreadable_cells_are_counted_and_shown():
    texts = [*map(str, range(20)), "about 7", "#DIV/0!", "about 7", "n/a"]
    reading = read_column(*texts)
    assert values(reading) == [*range(20), None, None, None, None]
    assert reading.doubts() == ["'x' has 3 unreadable cells, now missing: 'about 7', '#DIV/0!'."]
    assert reading.missing_markers == ("n/a",)


@pytest.mark.parametrize(
    ("late", "first"), [("2.5", 1000.0), ("007", "1000"), ("12345678901234567", "1000")]
)
def test_the_last_cell_of_a_long_column_counts(late, first):
    assert values(read_column(*map(str, range(1000, 6000)), late))[::5000] == [
        first,
        type(first)(late),
    ]


def test_formula_errors_do_not_turn_a_column_into_text():
    reading = read_column("1.5", "#DIV/0!", "#DIV/0!", "#REF!", "2")
    assert (values(reading)[0], reading.unreadable[0].count) == (1.5, 3)


def test_one_word_among_varied_measurements_is_unreadable_however_often():
    reading = read_column(*(f"2{i}.5" if i % 3 else "Undetermined" for i in range(30)))
    assert (values(reading)[1], reading.unreadable[0].count) == (21.5, 10)


def test_codes_guarded_for_a_spreadsheet():
    assert values(read('k,x / a,="007" / b,="120"')) == ["007", "120"]


def test_codes_with_an_occasional_letter_stay_codes():
    texts = [*map(str, range(536365, 536400)), "C536379", "C536383"]
    assert values(read_column(*texts)) == texts


def test_na_is_missing_among_words_only_where_the_file_says_so():
    table = read("mass,sex,country / 1.5,male,US / NA,NA,NA / 2.5,female,DE").table
    assert table.count().tolist() == [2, 2, 3]
    assert read("mass,country / 1.5,France / 2.5,NA").table["country"].tolist() == ["France", "NA"]
    assert read("mass,dose / 1.5,low / None,None / 2,high").table.count().tolist() == [2, 3]


def test_yes_and_no_in_any_case():
    assert values(read_column("Yes", "NO", "yes", "No", "Yes", "No", "n/a")) == [
        *["Yes", "No"] * 3,
        None,
    ]
    assert read_column("TRUE", "false", "True").table["x"].tolist() == [True, False, True]
    with_gap = read_column("TRUE", "", "false").table
    assert (with_gap["x"].dtype, profile(with_gap)["x"].kind) == ("boolean", "yes_no")


def test_the_table_can_be_edited():
    table = read("a,b,c,d / 1,1.5,true,2024-01-05 / 2,2.5,false,2024-01-06").table
    table.iloc[0] = table.iloc[1]
    assert table["a"].tolist() == [2, 2]


def test_the_accounting_dash_is_zero():
    assert values(read_column("$1,200.00", "$ -", "$(45.00)", "$-")) == [1200, 0, -45, 0]


def test_flags_that_touch_the_digits():
    assert values(read_column("188.1r", "180.0p", "60.1#", "7.5")) == [188.1, 180, 60.1, 7.5]


def test_a_column_of_nothing_but_markers_is_missing():
    assert values(read_column("N/A", "N/A", "")) == [None] * 3
    assert values(read_column("NA", "NA")) == ["NA"] * 2
