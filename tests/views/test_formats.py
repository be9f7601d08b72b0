import csv
import io
import re

import numpy as np
import pandas as pd
import pytest

from dscore.table.writing import csv_bytes
from dscore.views import formats
from dscore.views.table_html import table_html
from dscore.views.view import Table


@pytest.mark.parametrize(
    ("value", "text"),
    [(1 / 3, "0.333"), (4201.754, "4,202"), (-12.0, "-12"), (1.234e-7, "1.23e-07"), (0.0, "0")],
)
def test_number(value, text):
    assert formats.number(value) == text


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([100.12345, 100.43215], ["100.12", "100.43"]),
        ([100.12345, 100.43215, 250.777], ["100.1", "100.4", "250.8"]),
        ([0.14213, 1.58e-06], ["0.142", "0.000"]),
        ([1543.37, 9000], ["1,543.37", "9,000.00"]),
        ([2007.0, 2009.0], ["2007", "2009"]),
        ([0.1 + 0.2, 3.3 - 1.3], ["0.3", "2.0"]),
        ([1.23441e15, 1.23712e15], ["1.2344e+15", "1.2371e+15"]),
        ([1e-300, 1e300], ["1.00e-300", "1.00e+300"]),
    ],
)
def test_a_column_shares_its_decimals(values, texts):
    assert cells(Table("", pd.DataFrame({"x": values}))) == texts


def test_an_estimate_is_seen_to_lie_inside_its_interval():
    random = np.random.default_rng(0)
    for _ in range(500):
        centre, width = (
            random.normal() * 10.0 ** random.integers(-2, 7),
            10 ** random.uniform(-3, 3),
        )
        ends = centre - width * random.uniform(0.2, 1), centre + width
        value, interval = formats.estimated(centre, ends, 0.95)
        low, high = interval.removeprefix("95% interval ").split(" to ")
        texts = [low, value, high]
        assert len({len(text.partition(".")[2]) for text in texts}) == 1
        low, value, high = (float(text.replace(",", "")) for text in texts)
        assert low < value < high


def test_an_interval_is_seen_to_exclude_zero_and_shares_are_told_apart():
    assert formats.with_interval(5.20341, (0.00312, 10.40371), 0.9) == (
        "5.203 (90% interval 0.003 to 10.404)"
    )
    assert formats.with_interval(0.44821, (0.44791, 0.44849), 0.9, formats.percents) == (
        "44.82% (90% interval 44.79% to 44.85%)"
    )


def test_a_table_rounds_an_estimate_with_its_interval_and_each_unit_apart():
    rows = pd.DataFrame({"Of": ["mass", "ratio"], "Mean": [4201.754, 0.012345]})
    rows = rows.assign(**{"95% low": [4116.46, 0.01011], "95% high": [4287.05, 0.01459]})
    assert cells(Table("", rows, together=[["Mean"]], units="Of", confidence=0.95)) == [
        *("mass", "4,202", "4,116", "4,287"),
        *("ratio", "0.0123", "0.0101", "0.0146"),
    ]


def cells(table):
    return re.findall("<td[^>]*>(.*?)</td>", table_html(table))


def test_rounding_never_claims_none_or_all():
    assert formats.p_value(0) == "p < 0.0001"
    assert formats.p_value(0.00031) == "p = 0.0003"
    assert (formats.percent(0.0002), formats.percent(0.9998)) == ("0.02%", "99.98%")
    assert (formats.percent(1e-9), formats.percent(1 - 1e-9)) == ("< 0.0001%", "> 99.9999%")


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
