import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dscore
from dscore import InputError

ORDERS = pd.DataFrame({"shop": [7, 8, None, 9, 7], "sum": [1, 2, 3, 4, 5]})
SHOPS = pd.DataFrame({"code": ["007", "8", "8", None, "x"], "sum": [10, 20, 30, 40, 50]})
KEYS = st.lists(st.sampled_from([None, *"abcd"]), max_size=8)


def cells(table):
    return [[None if pd.isna(cell) else cell for cell in row] for row in table.to_numpy()]


@given(KEYS, KEYS, st.sampled_from(["left", "inner", "outer"]), st.sampled_from(["first", "all"]))
def test_a_join_agrees_with_a_double_loop(left, right, how, duplicates):
    left, right, expected = [*left, "a"], ["a", *right], []
    for row, key in enumerate(left):
        partners = [place for place, other in enumerate(right) if key and other == key]
        partners = partners[:1] if duplicates == "first" else partners
        expected += [[key, row, place] for place in partners or [None] * (how != "inner")]
    if how == "outer":
        expected += [[key, None, p] for p, key in enumerate(right) if not key or key not in left]
    data = pd.DataFrame({"key": pd.Categorical(left), "row": range(len(left))})
    other = pd.DataFrame({"key": right, "place": range(len(right))})
    joined = dscore.join_table(data, other, on=["key"], how=how, duplicates=duplicates)
    assert cells(joined) == expected


def test_keys_are_reported_before_rows_multiply():
    keys = {"on": ["shop"], "other_on": ["code"]}
    found = dscore.match_keys(ORDERS, SHOPS, **keys)
    assert (found.matched, found.unmatched, found.other_unmatched) == (3, 2, 2)
    assert found.unmatched_examples == ("(blank)", "9")
    with pytest.raises(InputError, match="repeats '8', so 5 rows would become 6"):
        dscore.join_table(ORDERS, SHOPS, **keys)
    joined = dscore.join_table(ORDERS, SHOPS, duplicates="first", **keys)
    assert cells(joined[["sum (2)"]]) == [[10], [20], [None], [None], [10]]
    outer = dscore.join_table(ORDERS, SHOPS, duplicates="first", how="outer", **keys)
    assert cells(outer[["shop"]]) == [["7"], ["8"], [None], ["9"], ["7"], [None], ["x"]]


def test_a_join_that_matches_nothing_or_would_fill_memory_is_refused():
    with pytest.raises(InputError, match="No key matches"):
        dscore.join_table(ORDERS, SHOPS, on=["sum"])
    same = pd.DataFrame({"key": [1] * 100_000})
    with pytest.raises(InputError, match="The limit"):
        dscore.join_table(same, same, on=["key"], duplicates="all")


def test_long_ids_and_flags_survive_a_row_without_a_partner():
    other = pd.DataFrame({"shop": [7], "account": [2**62 + 1], "open": [True]})
    joined = dscore.join_table(ORDERS, other, on=["shop"])
    assert int(joined["account"][0]) == 2**62 + 1
    assert joined["open"].dtype == "boolean"


def test_appending_matches_columns_by_name_and_keeps_the_order_of_levels():
    may = pd.DataFrame({"when": pd.Categorical(["pre", "post"], ["pre", "post"]), "x": [1, 2]})
    june = pd.DataFrame({"ok": [True], "when": ["later"]})
    both = dscore.append_rows(may, june, name="month", labels=["May", "June"])
    assert cells(both) == [
        ["pre", 1, "May", None],
        ["post", 2, "May", None],
        ["later", None, "June", True],
    ]
    assert list(both["when"].cat.categories) == ["pre", "post", "later"]
    again = dscore.append_rows(both, june, name="month", labels=["unused", "July"])
    assert again["month"].tolist() == ["May", "May", "June", "July"]


def test_numbers_are_not_appended_to_text():
    with pytest.raises(InputError, match=r"Numbers \('sum'\) cannot share a column with text"):
        dscore.append_rows(ORDERS, pd.DataFrame({"sum": ["twelve"]}))
