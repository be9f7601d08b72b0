import io
from datetime import date, time
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import dscore
from dscore.table.inference.marks import is_logged, with_marks
from dscore.table.inference.profile import profile
from dscore.table.reading.parquet import write_parquet
from dscore.table.samples import SAMPLES
from tests.table.reading.files import cells


def assert_round_trip(table):
    again = dscore.read_table(write_parquet(table))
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


def read_arrow(**columns):
    pq.write_table(pa.table(columns), content := io.BytesIO())
    return dscore.read_table(content.getvalue())


def test_decimals_are_the_nearest_doubles():
    prices = [Decimal(cents).scaleb(-2) for cents in range(1900, 2100)]
    table = read_arrow(price=pa.array(prices, pa.decimal128(10, 2)))
    assert table["price"].tolist() == list(map(float, prices))


@pytest.mark.parametrize("kind", [pa.int64(), pa.decimal128(38, 0), pa.decimal128(38, 9)], ids=str)
def test_long_ids_keep_every_digit(kind):
    ids = [1_234_567_890_123_456_700 + index for index in range(30)]
    table = read_arrow(key=pa.array([*ids, None]).cast(kind))
    assert table["key"].dropna().tolist() == list(map(str, ids))


def test_columns_that_pandas_held_as_arrow():
    columns = {"id": [2**62 + 1], "at": [time(1)], "price": [Decimal("19.99")], "key": [b"\xff"]}
    table = pa.table({name: [*values, None] for name, values in columns.items()})
    content = table.to_pandas(types_mapper=pd.ArrowDtype).to_parquet()
    assert cells(dscore.read_table(content))[1] == [2**62 + 1, pd.Timedelta("1h"), 19.99, "ff"]


def test_views_bytes_and_the_last_day():
    table = read_arrow(
        view=pa.array(["a", None], pa.string_view()),
        text=pa.array(["é".encode(), None]),
        digest=pa.array([b"\xff\x00", None]),
        key=pa.array([b"\xff" * 16, None], pa.uuid()),
        until=pa.array([253_402_300_799_000_000, None], pa.timestamp("us", "Asia/Tokyo")),
    )
    last = pd.Timestamp("9999-12-31 23:59:59")
    assert cells(table)[1:] == [["a", "é", "ff00", "ff" * 16, last], [None] * 5]


@pytest.mark.parametrize("rows", [4, 0])
def test_what_dscore_writes_comes_back_exactly(rows):
    days = pd.to_datetime(["2024-01-02", "2024-01-01", None, "2024-01-02"])
    table = pd.DataFrame(
        {
            "codes": pd.Categorical([3, 1, None, 3], [3, 2, 1], ordered=True),
            "halves": pd.Categorical([0.5, 1.5, 0.5, None], [1.5, 0.5]),
            "truths": pd.Categorical([True, False, True, None], [True, False]),
            "days": pd.Categorical(days, days[:2]),
            "words": pd.Categorical(["b", "a", None, "b"], ["c", "b", "a"]),
            "blank": pd.Categorical([None] * 4, ["b", "a"]),
            "text": ["pre", "post", "pre", "post"],
            "flag": pd.array([True, None, False, True]),
            "id": pd.array([2**62 + 1, None, 1, 2]),
            "narrow": np.float32([1.1, 2, 3, 4]),
            "seconds": days.as_unit("s"),
            "zoned": days.tz_localize("Europe/Oslo"),
            "took": pd.to_timedelta([5, 6, 7, None], unit="h"),
        }
    )[:rows]
    table = with_marks(table, {"codes": {"label": "Größe", "scores": {"3": 0, "2": 1, "1": 5}}})
    again = dscore.read_table(write_parquet(table))
    pd.testing.assert_frame_equal(again, table)
    assert again.attrs == table.attrs
