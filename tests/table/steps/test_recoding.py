import pandas as pd
import pytest

import dscore
from dscore.table.inference.profile import profile
from tests.table.reading.files import cells


def changed(step, values, **options):
    table = step(pd.DataFrame({"x": values}, index=range(len(values), 0, -1)), **options)
    return [row[0] for row in cells(table)[1:]], table


@pytest.mark.parametrize(
    ("values", "codes", "expected"),
    [
        ([1, -99, 3], ["-99", "refused"], [1, None, 3]),
        ([1.5, 999.0], [999], [1.5, None]),
        (["a", "?", "b"], ["?"], ["a", None, "b"]),
        (pd.Categorical(["1,5", "refused", "2"]), ["refused"], [1.5, None, 2]),
        (["007", "refused"], ["refused"], ["007", None]),
        (
            pd.to_datetime(["1900-01-01", "2024-01-31"]),
            ["1900-01-01"],
            [None, pd.Timestamp("2024-01-31")],
        ),
    ],
)
def test_missing_codes(values, codes, expected):
    assert changed(dscore.set_missing, values, columns=["x"], codes=codes)[0] == expected


def test_level_order_sets_the_sign_of_a_difference():
    data = pd.DataFrame({"v": [1.0, 2, 5, 7], "g": ["a", "a", "b", "b"]})
    ordered = dscore.order_levels(data, column="g", order=["b"])
    assert ordered["g"].tolist() == data["g"].tolist()
    assert dscore.two_sample_t(ordered, value="v", by="g").estimate == 4.5


def test_merging():
    found, _ = changed(dscore.merge_levels, [1, 2, 3, None], column="x", levels=[2, 3], into="2+")
    assert found == ["1", "2+", "2+", None]
    found, _ = changed(
        dscore.merge_spellings, ["oslo", "Oslo", "Oslo", "OS LO ", "Rome"], column="x"
    )
    assert found == ["Oslo"] * 4 + ["Rome"]
    with pytest.raises(dscore.InputError, match="no level 'c'"):
        changed(dscore.merge_levels, ["a", "b"], column="x", levels=["a", "c"], into="z")


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        (["007", None, "1,5"], {"kind": "number"}, [7, None, 1.5]),
        (["5 mg", "10 mg"], {"kind": "number"}, [5, 10]),
        (["1,250"], {"kind": "number", "decimal": "."}, [1250]),
        (["1", "two"], {"kind": "number", "blank_failures": True}, [1, None]),
        (["yes", "No"], {"kind": "number"}, [1, 0]),
        ([0, 1], {"kind": "number"}, [0, 1]),
        ([10, 2, None], {"kind": "category"}, ["10", "2", None]),
        (["m", "f", None], {"kind": "yes_no", "yes": "f"}, [False, True, None]),
        (["a", "b"], {"kind": "text"}, ["a", "b"]),
        ([5, 9], {"kind": "id"}, [5, 9]),
        *(
            ([value], {"kind": "date", "date_order": "day_first"}, [pd.Timestamp("2024-02-01")])
            for value in ["01/02/2024", "2024-02", "Feb 2024", 20240201, 45323, 1706745600]
        ),
    ],
)
def test_changing_a_kind(values, options, expected):
    found, table = changed(dscore.change_kind, values, column="x", **options)
    assert found == expected
    assert profile(table)["x"].kind == options["kind"]


def test_numbers_as_a_category_keep_their_order():
    _, table = changed(dscore.change_kind, [10, 2], column="x", kind="category")
    assert table["x"].cat.categories.tolist() == ["2", "10"]


@pytest.mark.parametrize(
    ("values", "kind", "message"),
    [
        (["1", "two"], "number", "no number: 'two'"),
        (["1,250"], "number", "decimal mark"),
        (["01/02/2024"], "date", "date order"),
        (["m", "f"], "yes_no", "level that means yes"),
    ],
)
def test_a_kind_is_never_forced_silently(values, kind, message):
    with pytest.raises(dscore.InputError, match=message):
        changed(dscore.change_kind, values, column="x", kind=kind)
