# ruff: noqa: E501  (a file to a line is easier to read than a folded one)
import pytest

import dscore
from tests.table.reading.files import read, reasons

SALES = "shop,units,price / a,12,1.5 / b,30,2.5 / c,7,4.25 / d,41,3.0 / e,15,2.0"
YEARS = "year,a,b / 2020,12,5 / 2021,30,9 / 2022,7,3"
BANK = "date,payee,amount / 2024-01-02,Shop,-5.5 / 2024-01-03,Work,20 / 2024-01-09,Bar,-3"

# what it is: (file, rows of data, what is set aside)
FILES = {
    "source": (f"{SALES} / Source: the tills", 5, {"note": 1}),
    "notes after a gap": (f"{SALES} / ,, / Provisional,, / Ask Ann,,", 5, {"note": 2}),
    "footnotes": (f"{SALES} / * estimated / (1) closed in May, June, July, and August", 5, {"note": 2}),
    "numbered footnotes": (f"{YEARS} / \nFootnotes: / 1,Revised in the spring of the following year. / 2,Estimated.", 3, {"note": 3}),
    "a legend": (f"{SALES} / \nSpecial value / :,not available", 5, {"note": 2}),
    "prose": (f"{SALES} / These figures were not audited", 5, {"note": 1}),
    "a count of rows": (f"{SALES} / (5 rows)", 5, {"note": 1}),
    "settings below": (f"{SALES} / \nExported,2024-01-05 / Rows,5", 5, {"note": 2}),
    "settings below a curve": ("nm,abs / 1,0.5 / 2,0.7 / 3,0.6 / 4,0.1 / \n[Info] / Gain,10 / Lamp,on", 4, {"note": 3}),
    "closing balance": (f"{BANK} / Closing balance,,911.5", 3, {"note": 1}),
    "note under words": ("name,city / Ann,Oslo / Bob,Rome / \nSource: the guest book", 2, {"note": 1}),
    "note under one column": ("mass / 61 / 80 / 75 / 66 / Source: the scales", 4, {"note": 1}),
    "comment between rows": ("a,b / 1,2 / # lamp changed / 3,4 / 5,6", 3, {"comment": 1}),
    "a last row with only its name": (f"{SALES} / f,,", 6, {}),
    "a last row of markers": (f"{SALES} / f,n/a,-", 6, {}),
    "a last row of words": (f"{SALES} / f,closed,closed", 6, {}),
    "a last year with no values": (f"{YEARS} / 2023,,", 4, {}),
    "a bad last date": (f"{BANK} / 2024-01-10,Bar,-4 / soon,Shop,-2", 5, {}),
    "a bad last number": ("mass / 61 / 80 / 75 / 66 / broken", 5, {}),
    "a short row after a gap": (f"{SALES} / \nf,3", 6, {}),
    "a bare name before the notes": (f"{SALES} / f,, / \nSource: the tills", 6, {"note": 1}),
    "a long last text": ("id,text / 1,ok / 2,fine / 3,Note: this one is a good deal longer than the others", 3, {}),
    "total": (f"{SALES} / Total,105,", 5, {"total": 1}),
    "total after a gap": (f"{SALES} / \nGrand total,105,13.25 / Source: the tills", 5, {"total": 1, "note": 1}),
    "total under years": (f"{YEARS} / Total,49,17", 3, {"total": 1}),
    "total under dates": (f"{BANK} / Total,,11.5", 3, {"total": 1}),
    "total of rounded parts": ("k,share / a,33.3 / b,33.3 / c,33.3 / Total,100.0", 3, {"total": 1}),
    "total with a part withheld": (f"{SALES} / f,x,1 / Total,111,", 6, {"total": 1}),
    "total with decimal commas": ("k;v / a;1.000,5 / b;2,25 / Summe;1.002,75", 2, {"total": 1}),
    "total with no label": (f"{SALES} / ,105,", 5, {"total": 1}),
    "total in an unknown language": (f"{SALES} / Jumla,105,13.25", 5, {"total": 1}),
    "total over subtotals": ("k,v / a,1 / b,2 / Total x,3 / c,4 / d,5 / Grand total,12", 4, {"total": 2}),
    "total and mean": (f"{SALES} / Total,105,13.25 / Mean,21,2.65", 5, {"total": 2}),
    "mean and SD": (f"{SALES} / Mean,21,2.65 / SD,14.1,1.05", 5, {"total": 2}),
    "several totals": (f"{SALES} / Total: shops,105, / Total: online,9, / Total: firm,114,", 5, {"total": 3}),
    "total of more than is listed": ("page,a,b / p,9,8 / q,7,5 / r,4,3 / s,2,1 / ,60,41", 4, {"total": 1}),
    "a large row with no label": ("page,a,b / p,9,8 / q,7,5 / r,4,3 / s,2,1 / ,15,13", 5, {}),
    "an opening total": ("k,a,b / ,9,12,Grand total / p,4,5 / q,3,4 / r,2,3", 3, {"total": 1}),
    "a comment that splits": ("a,b / 1,2 / #paused, restarted / 3,4 / 5,6", 3, {"comment": 1}),
    "an error in the first column": ("a,b / 1,2 / #N/A,3 / #REF!,3 / 3,4 / 5,6", 5, {}),
    "title and units again": ("Run / t,v / s,mV / 1,7 / 2,8 / \nRun / t,v / s,mV / 3,9 / 4,6", 4, {"title": 1, "extra header": 4}),
    "the same names under a new title": (f"Monthly / {YEARS} / \nAnnual / {YEARS}", 3, {"title": 1, "another table": 5}),
    "a chance sum": ("k,v / a,1 / b,2 / c,3", 3, {}),
    "a chance sum of many": (f"{SALES} / f,105,2.5", 6, {}),
    "chance sums in proportion": ("k,a,b / p,1,10 / q,2,20 / r,3,30 / s,4,40 / t,5,50 / u,15,150", 6, {}),
    "chance sums in a series": ("k,a,b / S1,1,7 / S2,2,1 / S3,3,2 / S4,4,9 / S5,5,1 / S6,15,20", 6, {}),
    "doubling": ("v / 1 / 1 / 2 / 4 / 8 / 16 / 32", 7, {}),
    "a firm called Total": ("firm,sales / BP,180 / Eni,70 / Shell,260 / Exxon,250 / Total,140", 5, {}),
    "a large firm called Total": ("firm,sales / BP,18 / Eni,7 / Shell,26 / Exxon,25 / Total,140", 5, {}),
    "a product called Total": ("item,sold / Soap,18 / Brush,7 / Floss,6 / Gel,5 / Colgate Total,50", 5, {}),
    "Total as a level": ("year,sex,n / 1,f,2 / 1,m,3 / 1,Total,5 / 2,f,4 / 2,m,1 / 2,Total,5", 6, {}),
    "another table": (f"{SALES} / \nStaff / name,age,height / Ann,31,170", 5, {"another table": 3}),
    "a gap between groups": (f"{SALES} / \nf,3,1.0 / g,4,2.0", 7, {}),
}  # fmt: skip


@pytest.mark.parametrize("case", FILES)
def test_only_what_is_not_data_is_set_aside(case):
    text, rows, set_aside = FILES[case]
    reading = read(text)
    assert (len(reading.table), reasons(reading)) == (rows, set_aside)


def test_a_total_can_be_brought_back():
    assert read(f"{SALES} / Total,105,", last_row=7).table["units"].sum() == 210


def test_another_table_is_warned_of_and_can_be_chosen():
    content = b"a,b,c\n1,2,3\n4,5,6\n\nx,y,z\n7,8,9\n"
    with pytest.warns(dscore.ReadingWarning, match="Another table starts in row 5"):
        assert list(dscore.read_table(content)) == ["a", "b", "c"]
    assert dscore.read_table(content, header_row=5).to_dict("list") == {
        "x": [7],
        "y": [8],
        "z": [9],
    }
