from datetime import date
from decimal import Decimal

import pandas as pd
import pytest

import dscore
from dscore.table.kinds import is_logged, profile
from dscore.table.samples import SAMPLES


def assert_round_trip(table):
    again = dscore.read_table(table.to_parquet(index=False))
    pd.testing.assert_frame_equal(again, table)
    assert again.attrs == table.attrs
    return again


@pytest.mark.parametrize("sample", SAMPLES)
def test_samples_read_back_identical(sample):
    assert_round_trip(dscore.load_sample(sample))


def test_a_prepared_table_keeps_its_order_and_marks_and_is_not_detected_again():
    text = (
        'n,x,size,ok,code,doubt\n3,1.5,S,true,007,"1,250"\n4,2.5,L,,008,\n3,1,M,false,009,"2,500"'
    )
    table = dscore.read_file(text.replace(".5", "").encode()).table
    table = dscore.order_levels(table, column="size", order=["S", "M", "L"])
    table = dscore.change_kind(table, column="n", kind="category")
    table = dscore.change_kind(table, column="code", kind="id")
    again = assert_round_trip(dscore.compute_column(table, name="log x", expression="log(x)"))
    assert is_logged(again, "log x")
    assert profile(again)["code"].kind == "id"


def test_other_programs_tables():
    table = pd.DataFrame(
        {0: [Decimal("1.50")], 1: [date(2024, 1, 31)]}, pd.Index(["a"], name="key")
    )
    table.attrs = {"dscore": {"0": {"kind": "no such kind"}, "1": 5}}
    kinds = {name: c.kind for name, c in profile(dscore.read_table(table.to_parquet())).items()}
    assert kinds == {"key": "category", "0": "number", "1": "date"}


def test_nested_columns_are_refused():
    with pytest.raises(dscore.InputError, match="'a' holds lists"):
        dscore.read_table(pd.DataFrame({"a": [[1, 2]]}).to_parquet())
