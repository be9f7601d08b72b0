# ruff: noqa: E501  (a file to a line is easier to read than a folded one)
"""Rows that could be data: what is set aside, what stays with a question, and several tables."""

import pytest

import dscore
from tests.table.reading.files import cells, read, reasons

UPPER = "site,depth / " + " / ".join(f"s{i},{i * 7 % 11}.5" for i in range(38))
LOWER = "day,a,b,c / " + " / ".join(f"{i},{i % 5},{i % 7},{i % 3}" for i in range(90))
REGIONS = "region,item,sales / North,a,10 / North,b,25 / {} / South,c,7 / South,d,19 / {} / {}"


@pytest.mark.parametrize("between", [" / \n", " / Second run / ", " / \nSecond run / \n", " / "])
def test_the_first_of_two_tables_is_read_and_the_other_can_be_picked(between):
    reading = read(UPPER + between + LOWER)
    assert reading.table.shape == (38, 2)
    assert len(reading.tables) == 2
    assert "Another table" in reading.doubts()[0]
    second = read(UPPER + between + LOWER, table=1)
    assert (list(second.table), len(second.table), second.doubts()) == (["day", *"abc"], 90, [])


def test_a_table_that_starts_far_down_is_found():
    upper = "site,depth / " + "s,1.5 / t,2.5 / " * 2_000
    assert [table.row for table in read(f"{upper}\n{LOWER}").tables] == [1, 4_003]


def test_a_table_that_is_not_there_is_refused():
    with pytest.raises(dscore.InputError, match="table must be a whole number from 0 to 1"):
        read(f"{UPPER} / \n{LOWER}", table=2)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("control,,treated, / X,Y,X,Y / 1,2,3,4 / 5,6,7,9", "control X|control Y|treated X|treated Y", 2),
        ("id,sex,age,mass,site / ,,,kg, / 1,f,30,61,a / 2,m,41,80,b", "id|sex|age|mass|site", 2),
        ("name,sex,age,mass,site / ,,,kg, / Ann,f,30,61,a / Bob,m,41,80,b", "name|sex|age|mass|site", 2),
        ("channel,spend / Email,10 / Search,14 / Media,12", "channel|spend", 3),
        ("id,a,b / s1,failed,failed late / s2,1,2 / s3,4,5 / s4,2,2", "id|a|b", 4),
        ("id,text,n / 1,fine,2 / 2,all good,3 / 3,a total mess,5", "id|text|n", 3),
        ("from,subject / Ann,lunch / Bob,plans / Cy,Re: lunch", "from|subject", 3),
    ],
)  # fmt: skip
def test_no_row_of_data_is_lost_and_no_header_is_kept(text, names, rows):
    table = read(text).table
    assert ("|".join(table), len(table)) == (names, rows)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (REGIONS.format("North Total,,35", "South Total,,26", "Grand Total,,61"), 3),
        (REGIONS.format("Subtotal,,35", "Subtotal,,26", "Total,,61"), 3),
        (REGIONS.format(",,35", ",,26", ",,61"), 3),
        (REGIONS.format("North Average,,17.5", "South Average,,13", "Grand Average,,15.25"), 3),
        ("k,sales / Total,61 / a,10 / b,25 / c,7 / d,19", 1),
        ("k,sales / a,10 / b,25 / c,7 / d,19 / Total,42", 1),
        ("k,sales / Grand Total,61 / North Total,35 / a,10 / b,25 / South Total,26 / c,7 / d,19", 3),
        ("r,k,sales / N,a,10 / N,a,25 / ,a Total,35 / N,b,7 / ,b Total,7 / N Total,,42 / S,c,19 / ,c Total,19 / S Total,,19 / Grand Total,,61", 6),
    ],
)  # fmt: skip
def test_totals_anywhere_are_set_aside_and_named(text, totals):
    reading = read(text)
    assert reading.table["sales"].tolist() == [10, 25, 7, 19]
    assert (reasons(reading), reading.doubts()) == ({"total": totals}, [])
    assert len(read(text, keep=["total"]).table) == 4 + totals


def test_subtotals_all_through_a_long_file():
    groups = [f"g{i},{i} / g{i},5 / g{i} Total,{i + 5}" for i in range(1, 3_001)]
    reading = read("k,v / " + " / ".join(groups))
    assert (len(reading.table), reasons(reading)) == (6_000, {"total": 3_000})


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("firm,sales / BP,18 / Eni,7 / Shell,26 / Exxon,25 / Total,140", 5),
        ("name,a,b / Ann,absent,ill / Bob,3,1 / Cy,4,2 / Di,5,7", 4),
        ("area,men,women,Total / Total,9,12,21 / a,4,5,9 / b,3,4,7 / c,2,3,5", 4),
    ],
)
def test_on_a_narrow_margin_the_row_stays_and_the_reader_asks(text, rows):
    reading = read(text)
    assert len(reading.table) == rows
    assert reading.questions[0].option == "doubtful_rows"
    for answer, left in (("keep", rows), ("set_aside", rows - 1)):
        answered = read(text, doubtful_rows=answer)
        assert (len(answered.table), answered.questions) == (left, ())


def test_words_that_may_or_may_not_be_names_raise_a_question():
    text = "Ann,Oslo / Bob,Rome / Cy,Bern"
    with pytest.warns(dscore.ReadingWarning, match="Row 1 .* could be data.*header_row=0"):
        dscore.read_table(text.replace(" / ", "\n").encode())
    assert cells(read(text, header_row=0).table)[1] == ["Ann", "Oslo"]
    assert read(text, header_row=1).doubts() == read(f"Name,City / {text}").doubts() == []


def test_rows_like_data_are_not_set_aside_without_a_warning():
    reading = read(f"Account,From,Balance / 12345,2024-01-01,99.5 / \n{LOWER}")
    assert len(reading.table) == 90
    assert "2 rows from row 1" in reading.doubts()[0]


@pytest.mark.parametrize("pairs", ["site,depth / a,1 / b,2", "name,city / Ann,Oslo / Bob,Rome"])
def test_a_short_table_of_pairs_is_not_set_aside_without_a_warning(pairs):
    assert "3 rows from row 1" in read(f"{pairs} / \n{LOWER}").doubts()[0]


def test_a_level_that_lies_halfway_between_two_others_stays():
    reading = read("rating,n / Good,10 / Poor,14 / Average,12")
    assert (len(reading.table), reading.questions[0].option) == (3, "doubtful_rows")


def test_tables_side_by_side_are_named_and_can_be_picked():
    text = "a,b,,x,y / 1,2,,5,6 / 3,4,,7,8 / 5,7,,1,1 / 6,1,,,"
    assert "2 tables side by side" in read(text).doubts()[0]
    assert read(text, table=1).table.shape == (4, 2)
    assert cells(read(text, table=2).table) == [["x", "y"], [5, 6], [7, 8], [1, 1]]
    assert read(text, table=0).doubts() == read(text.removesuffix(" / 6,1,,,")).doubts() == []


@pytest.mark.parametrize("names", ["load  strain", "Data:   load   strain", "load strain / kg mm"])
def test_long_prose_above_numbers_that_spaces_separate(names):
    prose = (
        "Rig 4, north hall / \nOperator:   A. N. / Checked on two days by hand / Fit  0.5  0.25 / "
    )
    rows = " / ".join(f"   {i * 5}   0.{i}1" for i in range(1, 7))
    table = read(f"{prose * 6}\n{names} / {rows}").table
    assert (list(table), table["load"].tolist()) == (["load", "strain"], [5, 10, 15, 20, 25, 30])


@pytest.mark.parametrize(
    ("upper", "lower", "between"),
    [
        ("name,city,sex / Ann,Oslo,f / Bob,Rome,m", "code,label / a,b / d,e", " / \n"),
        ("x,y / 1,2 / 3,4 / 5,7 / 6,1", "day,a,b / 1,2,3 / 4,5,6", " / Second run / "),
        ("x,y,z / 1,2,3 / 3,4,4 / 5,7,1", "k,v / a,2 / b,5", " / \n"),
    ],
)
def test_short_tables_of_words_or_numbers_are_told_apart(upper, lower, between):
    for position, alone in enumerate([upper, lower]):
        assert cells(read(upper + between + lower, table=position).table) == cells(
            read(alone).table
        )
