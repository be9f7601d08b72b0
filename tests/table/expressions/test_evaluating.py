import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dscore import InputError
from dscore.table.expressions import evaluate, quote_name, quote_value
from dscore.table.expressions.functions import FUNCTIONS, OPERATORS

DATA = pd.DataFrame(
    {
        "x": [1.0, 4.0, np.nan],
        "n": pd.array([2, None, 6], dtype="Int64"),
        "body mass (g)": [10, 20, 30],
        "µ": [1, 2, 3],
        "site": pd.Categorical(["north", "South", None]),
        "note": np.array(["it's", 'a "b"', "c"], dtype=object),
        "paid": ["Yes", "no", "no"],
        "ok": [True, False, True],
        "lap": pd.to_timedelta(["1:30:00", "14:05:30", None]),
        "rating": pd.Categorical(["bad", None, "fine"], ["bad", "so-so", "fine"], ordered=True),
        "day": pd.to_datetime(["2024-01-31", "2024-03-01", None]),
    },
    index=[7, 7, 3],
)


def results(expression, data=DATA):
    return [None if pd.isna(value) else value for value in evaluate(data, expression)[0]]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("10 - 3 - 2", 5),
        ("-2 ^ 2", -4),
        ("2 ^ 3 ^ 2", 512),
        ("2 ** -1 * 4", 2),
        ("-7 % 3", 2),
        ("=1e3 × (1 + .5)", 1500),
        ("not 1 > 2 and (false or TRUE)", True),
        ("true or true and false", True),
        ("round(2.5) + round(-0.5)", 2),
        ("round(1.005, 2)", 1.01),
        ("round(1250, -2)", 1300),
        ("log(exp(2)) + log2(8) + log10(100) + sqrt(abs(-9))", 10),
        ("floor(-1.5) + ceil(1.2)", 0),
        ("sd(x)", math.sqrt(4.5)),
        ("median(`body mass (g)`) + sum(n)", 28),
        ("max(1, 5, 3)", 5),
    ],
)
def test_one_value_for_all_rows(expression, value):
    assert results(expression) == [pytest.approx(value)] * 3


@pytest.mark.parametrize(
    ("expression", "values"),
    [
        ("x * n", [2, None, None]),
        ("`body mass (g)` / µ", [10, 10, 10]),
        ("x - mean(x)", [-1.5, 1.5, None]),
        ("mean(x, n)", [1.5, 4, 6]),
        ("x > 2", [False, True, None]),
        ("x > 2 or n > 2", [False, True, True]),
        ("missing(site)", [False, False, True]),
        ("site in ('north', 'east')", [True, False, None]),
        ("x not in [-1, 4]", [True, False, None]),
        ('note = "a ""b"""', [False, True, False]),
        ("paid and ok", [True, False, False]),
        ("paid + ok", [2, 0, 1]),
        ("ok = 'TRUE'", [True, False, True]),
        ("if(x > 2, 'high', 'low')", ["low", "high", None]),
        ("if(ok, x, blank)", [1, None, None]),
        ("if(x > 1, log(x - 1), 0)", [0, math.log(3), None]),
        ("contains(site, 'SOU')", [False, True, None]),
        ("join(upper(site), ' ', x)", ["NORTH 1", "SOUTH 4", None]),
        ("day >= '2024-02-01'", [False, True, None]),
        ("day - '2024-01-01'", [30, 60, None]),
        ("year(day) + month(day) + day(day) + weekday(day)", [2059, 2033, None]),
        ("row()", [1, 2, 3]),
        ("minutes(lap)", [90, 845.5, None]),
        ("hour(lap) + minute(lap)", [31, 19, None]),
        ("lap > '2 h'", [False, True, None]),
        ("seconds(lap - mean(lap))", [-22_665, 22_665, None]),
        ("day(day + lap + '12:00:00')", [31, 2, None]),
        ("rating * 2", [2, None, 6]),
        ("rating >= 'so-so'", [False, None, True]),
    ],
)
def test_a_value_for_each_row(expression, values):
    assert results(expression) == values


def test_undefined_results_are_told_apart_from_blanks():
    values, undefined = evaluate(DATA, "1 / (x - 1)")
    assert values.isna().tolist() == [True, False, True]
    assert undefined.tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("", "Write an expression"),
        ("x +", "ends where"),
        ("(x", r"needs '\)'"),
        ("body mass", "backticks"),
        ("sit = 1", "Did you mean 'site'"),
        ("site * 2", "needs a number, and found the text"),
        ("site < 'x'", "no order"),
        ("x and ok", "true or false"),
        ("1 < x < 5", "one comparison at a time"),
        ("x = blank", "missing"),
        ("lap > 5", r"minutes\(...\)"),
        ("day > '31/01/2024'", "2024-01-31"),
        ("log(x, 2)", "takes 1 value, not 2"),
        ("__import__('os')", "no function"),
        ("x.__class__", "no column"),
        ("lambda: 1", "cannot be read"),
        ("(" * 41 + "1" + ")" * 41, "DSCORE_MAX_EXPRESSION_DEPTH"),
        ("-" * 1000 + "1", "DSCORE_MAX_EXPRESSION_DEPTH"),
        ("2^" * 900 + "2", "DSCORE_MAX_EXPRESSION_DEPTH"),
        ("1+" * 1000 + "1", "DSCORE_MAX_EXPRESSION_LENGTH"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_explained(expression, message):
    with pytest.raises(InputError, match=message):
        evaluate(DATA, expression)


def test_a_long_sum_is_not_deep_and_a_huge_power_is_quick():
    assert results("1+" * 900 + "1") == [901] * 3
    assert evaluate(DATA, "9 ^ 9 ^ 9 ^ 9")[1].all()


def test_a_result_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match="DSCORE_MAX_UNPACKED_MB"):
        evaluate(pd.DataFrame({"x": np.zeros(2_000_000, np.int8)}), f"'{'a' * 1500}'")


@given(name=st.text(min_size=1), text=st.text())
def test_any_name_and_text_can_be_quoted(name, text):
    data = pd.DataFrame({name: [text, text + "x"]})
    assert results(f"{quote_name(name)} = {quote_value(text)}", data) == [True, False]


ATOMS = [
    *map(quote_name, DATA),
    "0",
    "1",
    "-2.5",
    "1e308",
    "1e999",
    "'no'",
    "'2024-01-31'",
    "blank",
    "true",
]
EXPRESSIONS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(list(OPERATORS)), inner),
        st.builds("({} in (1, {}))".format, inner, st.sampled_from(ATOMS)),
        st.builds(
            "{}({})".format,
            st.sampled_from(list(FUNCTIONS)),
            st.lists(inner, min_size=1, max_size=3).map(", ".join),
        ),
    ),
    max_leaves=5,
)


@given(expression=EXPRESSIONS | st.text("xn1.e()[],+-^=<'\"` and"), rows=st.sampled_from([0, 3]))
def test_any_expression_gives_a_column_or_an_input_error(expression, rows):
    try:
        values, undefined = evaluate(DATA.head(rows), expression)
    except InputError:
        return
    assert len(values) == len(undefined) == rows
    assert values.dtype != float or not np.isinf(values).any()


@given(
    st.recursive(
        st.integers(1, 9).map(str),
        lambda inner: (
            st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner)
            | inner.map("-({})".format)
        ),
        max_leaves=10,
    )
)
def test_arithmetic_agrees_with_python(expression):
    assert results(expression)[0] == eval(expression)  # noqa: S307
