import numpy as np
import pandas as pd
import pytest

import dscore
from dscore.table.inference.marks import is_logged

DATA = pd.DataFrame(
    {"x": [1, 9, np.nan, 1], "g": pd.Categorical(["a", "b", "c", "a"])}, [5, 5, 6, 7]
)


def test_a_blank_is_neither_kept_nor_removed_by_a_comparison():
    assert dscore.filter_rows(DATA, condition="x < 5")["g"].tolist() == ["a", "a"]
    assert dscore.filter_rows(DATA, condition="x >= 5", remove=True)["g"].tolist() == [
        "a",
        "c",
        "a",
    ]


def test_filtering_drops_unused_levels_and_keeps_order_and_marks():
    data = dscore.order_levels(DATA, column="g", order=["c", "b"])
    data = dscore.compute_column(data, name="l", expression="log(x)")
    kept = dscore.filter_rows(data, condition="x > 0")
    assert kept["g"].cat.categories.tolist() == ["b", "a"]
    assert kept.index.tolist() == [0, 1, 2]
    assert is_logged(kept, "l")
    assert is_logged(dscore.rename_column(kept, column="l", name="m"), "m")


def test_infinite_values_can_be_filtered_out():
    data = pd.DataFrame({"x": [1, np.inf, -np.inf, np.nan]})
    assert len(dscore.filter_rows(data, condition="infinite(x)", remove=True)) == 2


def test_duplicates_agree_with_pandas():
    data = pd.DataFrame(
        np.random.default_rng(0).choice([0, 1, np.nan], (200, 4)), columns=list("abcd")
    )
    for columns in (None, ["b", "d"]):
        expected = data.drop_duplicates(columns, ignore_index=True)
        pd.testing.assert_frame_equal(dscore.remove_duplicates(data, columns=columns), expected)


def test_columns():
    assert list(dscore.keep_columns(DATA, columns=["g", "x"])) == ["g", "x"]
    assert list(dscore.remove_columns(DATA, columns=["x"])) == ["g"]


@pytest.mark.parametrize(
    ("step", "options", "message"),
    [
        (dscore.filter_rows, {"condition": "g = 'A'"}, "No row would be left"),
        (dscore.filter_rows, {"condition": "x"}, "true or false"),
        (dscore.remove_columns, {"columns": ["x", "g"]}, "No column would be left"),
        (dscore.keep_columns, {"columns": "x"}, "list of names"),
        (dscore.keep_columns, {"columns": ["y"]}, "no column 'y'"),
        (dscore.rename_column, {"column": "x", "name": "g"}, "already a column"),
    ],
)
def test_refusals(step, options, message):
    with pytest.raises(dscore.InputError, match=message):
        step(DATA, **options)
