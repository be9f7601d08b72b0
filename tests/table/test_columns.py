import numpy as np
import pandas as pd
import pytest

from dscore import InputError
from dscore.table.columns import column, levels, numbers, positive_code


def table(values, dtype=None):
    return pd.DataFrame({"x": pd.Series(values, dtype=dtype)})


@pytest.mark.parametrize(
    "data",
    [
        table([1, 0, None], "Int64"),
        table([1, 0, None], object),
        table([True, False, None], "boolean"),
        table(["YES", "no", None]),
        table(["Yes", "No", None], "category"),
    ],
)
def test_numbers_from_any_dtype(data):
    np.testing.assert_array_equal(numbers(data, "x"), [1, 0, np.nan])


@pytest.mark.parametrize(
    ("values", "cause"),
    [([1, np.inf], "infinite"), ([1e300], "extreme"), ([1e-300], "extreme"), (["a"], "holds 'a'")],
)
def test_unusable_numbers_are_refused(values, cause):
    with pytest.raises(InputError, match=cause):
        numbers(table(values), "x")


def test_a_misspelt_column_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'height'"):
        column(pd.DataFrame({"height": [1]}), "hieght")


def test_levels_keep_the_columns_order_and_skip_unused_ones():
    found = levels(table(["low", "high", None], pd.CategoricalDtype(["low", "mid", "high"])), "x")
    assert (found.labels, found.codes.tolist()) == (["low", "high"], [0, 1, -1])


@pytest.mark.parametrize(
    ("values", "wanted"),
    [(["No", "Yes"], True), ([False, True], "TRUE"), ([0.0, 1.0, None], "1"), (["A", "B"], "b")],
)
def test_a_level_is_found_as_a_person_would_name_it(values, wanted):
    assert levels(table(values), "x").code_of(wanted) == 1


@pytest.mark.parametrize(
    ("values", "expected"), [(["yes", "yes", "no"], "yes"), (["b", "b", "a"], "b")]
)
def test_the_positive_level_is_yes_or_else_the_last(values, expected):
    found = levels(table(values), "x")
    assert found.labels[positive_code(found, None)] == expected
