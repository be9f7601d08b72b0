import csv
import gzip
import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

import dscore
from dscore.table.inference.profile import profile
from tests.table.reading.files import cells, workbook

CELLS = [
    *["", " ", "a", "b c", "é", "NA", "-", "x", "Total", "Mean", "Source: x", "#", "# y", "kg"],
    *["1", "2", "3", "-4", "2020", "007", "1.5", "1,5", "1,250", "1.250", "1e999", "inf", "$5"],
    *["(6)", "7%", "9" * 30, "１", "٣", "5 p", "yes", "TRUE", '"', '"q"', '\\"', "\ufeff"],
    *["2024-01-31", "01/02/2024", "31 Jan 24 9:00", "9999-99-99", "date", "45322", "#REF!"],
    *["$ -", "1.5p", "2#", "'a'", '"a,b"', '"1;2"', "15s", "Total: x", "N/A", "+---+"],
]
ROWS = st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=8)
TEXTS = st.builds(
    lambda rows, separator, end: end.join(map(separator.join, rows)).encode(),
    ROWS,
    st.sampled_from([",", ";", "\t", " ", "  ", "|"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "separator": st.sampled_from([",", " ", "  ", "none", "]", "\\"]),
        "decimal": st.sampled_from(".,"),
        "date_order": st.just("month_first"),
        **dict.fromkeys(["header_row", "first_row", "last_row"], st.integers(0, 5)),
    },
)
SMALL = pd.DataFrame({"a": [1.5, 2], "b": pd.Categorical(["x", "y"])})
PACKED = [
    SMALL.to_parquet(),
    gzip.compress(SMALL.to_csv().encode(), mtime=0),
    workbook(data=cells(SMALL)),
]


def check(content, **options):
    try:
        table = dscore.read_file(content, **options).table
    except dscore.InputError:
        return None
    assert table.columns.is_unique
    assert all(isinstance(name, str) and name for name in profile(table))
    return table


@given(TEXTS | st.binary() | st.text().map(str.encode), st.just({}) | OPTIONS)
def test_anything_gives_a_table_that_can_be_shared_or_an_input_error(content, options):
    table = check(content, **options)
    if table is not None and len(table):
        pd.testing.assert_frame_equal(dscore.read_table(table.to_parquet(index=False)), table)


@given(st.sampled_from(PACKED), st.floats(0, 1), st.binary(min_size=1, max_size=3))
def test_damage_to_a_packed_file_is_an_input_error_at_worst(content, place, damage):
    start = int(place * len(content))
    check(content[:start] + damage + content[start + len(damage) :])


@given(
    st.lists(
        st.tuples(
            st.text('ab ,;"\n|', max_size=6).map("w{}z".format),
            st.integers(-(10**14), 10**14),
            st.floats(allow_nan=False, allow_infinity=False),
        ),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
)
def test_what_the_csv_module_writes_is_read_back_exactly(rows, separator, quoting):
    written = [["word", "count", "size"], *map(list, rows)]
    csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(written)
    assert cells(dscore.read_table(text.getvalue().encode(), decimal=".")) == written
