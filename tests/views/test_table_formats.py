"""Tables as they are copied."""

import pandas as pd

from dscore.views.table_formats import as_latex, as_markdown, as_rich_text, as_tabbed_text
from dscore.views.table_text import text_columns
from dscore.views.view import Table

NAMES = [" =1+1", "\\input{x}$%", "a|b\t=2\n<i>", "[1]"]
COLUMNS = text_columns(Table("", pd.DataFrame({"@x": NAMES, "Mean": [-1.23456, 2, 3, 4]})))


def test_no_pasted_cell_is_a_formula_and_numbers_stay_numbers():
    rows = [line.split("\t") for line in as_tabbed_text(COLUMNS).split("\n")]
    assert rows[:2] == [["\u200b@x", "Mean"], ["\u200b=1+1", "-1.23"]]
    assert [len(row) for row in rows] == [2] * 5
    assert all(part in as_rich_text(COLUMNS) for part in (">\u200b=1+1<", "&lt;i&gt;", ">-1.23<"))


def test_latex_holds_none_of_the_users_commands():
    assert as_latex(COLUMNS).split("\n")[5:9] == [
        r"=1+1 & $-$1.23 \\",
        r"\textbackslash{}input\{x\}\$\% & 2.00 \\",
        r"a$|$b =2 $<$i$>$ & 3.00 \\",
        r"{[}1] & 4.00 \\",
    ]


def test_markdown_keeps_a_cell_in_one_piece():
    lines = as_markdown(COLUMNS).split("\n")
    assert (lines[1], lines[4]) == ("| :--- | ---: |", r"| a\|b =2 \<i\> | 3.00 |")
