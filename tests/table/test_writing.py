import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

import dscore
from dscore.table import writing

TEXTS = ["+49 30 1234", "-", "@home", "=1+1", "007", "<r><t>x</t></r>", "http://a.b", "{=A1}"]
TABLE = pd.DataFrame(
    {
        "=name": TEXTS,
        "id": [500118, *range(6), np.nan],
        "long": np.arange(8) + 2**62,
        "x": [0.1 + 0.2, 1e-300, np.inf, np.nan, -1.5, 1e22, 2.0, 1 / 3],
        "day": pd.to_datetime(["2024-02-29 10:30:15"] * 7 + [None]),
        "old": pd.to_datetime(["1850-01-01"] * 8),
        "ok": pd.array([True, None] * 4),
        "level": pd.Categorical(["a", None] * 4),
    }
)


def test_a_workbook_holds_every_value_exactly_and_text_as_text():
    sheet = openpyxl.load_workbook(io.BytesIO(writing.xlsx_bytes(TABLE))).active
    assert not [cell for row in sheet for cell in row if cell.data_type == "f" or cell.hyperlink]
    found = {name: cells for name, *cells in sheet.iter_cols(values_only=True)}
    expected = {n: [None if pd.isna(x) else x for x in values] for n, values in TABLE.items()}
    expected["x"][2] = "inf"
    assert found == expected | {"long": list(map(str, TABLE["long"])), "old": ["1850-01-01"] * 8}


def test_a_csv_writes_whole_numbers_whole_and_counts_the_cells_that_it_guards():
    text = writing.csv_bytes(TABLE).decode("utf-8-sig")
    assert text.splitlines()[1].startswith(
        "'+49 30 1234,500118,4611686018427387904,0.30000000000000004"
    )
    assert writing.guarded_cells(TABLE) == text.count("'") == 5


def test_parquet_keeps_a_scales_scores_but_names_no_level_that_is_gone():
    sizes = pd.Categorical(["tiny", "secret", "vast"], ["tiny", "secret", "vast"], ordered=True)
    content = writing.parquet_bytes(pd.DataFrame({"size": sizes}).iloc[[0, 2]])
    assert b"secret" not in content
    table = dscore.compute_column(dscore.read_table(content), name="n", expression="size + 0")
    assert table["n"].tolist() == [1, 3]


@pytest.mark.parametrize("write", [writing.csv_bytes, writing.xlsx_bytes, writing.parquet_bytes])
@pytest.mark.parametrize("seconds", [[0, 93_900.5, np.nan, 60], [-90, 10, 0.000001, 3_600]])
def test_durations_come_back(write, seconds):
    table = pd.DataFrame({"id": list("abcd"), "lap": pd.to_timedelta(seconds, unit="s")})
    read = dscore.read_table(write(table))["lap"]
    np.testing.assert_array_equal(read.dt.total_seconds(), seconds)


def test_what_does_not_fit_a_workbook_is_refused_and_not_cut_short():
    for table in (pd.DataFrame({"t": ["a" * 40_000]}), pd.DataFrame({"x": np.zeros(2**20)})):
        with pytest.raises(dscore.InputError, match="workbook"):
            writing.xlsx_bytes(table)
