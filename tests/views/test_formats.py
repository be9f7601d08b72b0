import csv
import io

import pandas as pd
import pytest

from dscore.views import formats
from dscore.views.tables import csv_bytes, table_html
from dscore.views.view import Table


@pytest.mark.parametrize(
    ("value", "text"),
    [(1 / 3, "0.333"), (4201.754, "4,202"), (-12.0, "-12"), (1.234e-7, "1.23e-07"), (0.0, "0")],
)
def test_number(value, text):
    assert formats.number(value) == text


def test_rounding_never_claims_none_or_all():
    assert formats.p_value(0) == "p < 0.0001"
    assert formats.p_value(0.00031) == "p = 0.0003"
    assert (formats.percent(0.0002), formats.percent(0.9998)) == ("0.02%", "99.98%")


def test_the_ends_of_an_interval_can_be_told_apart():
    assert formats.span((100.0012, 100.0034)) == "100.0012 to 100.0034"


@pytest.mark.parametrize("dtype", ["str", "category", object])
def test_text_in_a_csv_never_becomes_a_formula(dtype):
    cells = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1", " =1", "a\r=1", "-5", "plain"]
    rows = pd.DataFrame({"=name": pd.Series(cells, dtype=dtype), "n": -1.5})
    header, *body = csv.reader(io.StringIO(csv_bytes(rows).decode("utf-8-sig"), newline=""))
    assert header == ["'=name", "n"]
    assert [row[0] for row in body] == [*(f"'{cell}" for cell in cells[:6]), *cells[6:]]
    assert {row[1] for row in body} == {"-1.5"}


def test_text_in_a_table_stays_text():
    html = table_html(Table("", pd.DataFrame({"<i>": ["<img src=x>"], "p": [0.0]}), p_values=["p"]))
    assert "<img" not in html
    assert "<i>" not in html
    assert "&lt; 0.0001" in html
