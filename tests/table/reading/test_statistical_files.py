import io
import zipfile
from datetime import date, datetime, time

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlwt

import dscore
from dscore.table.columns import numbers
from dscore.table.inference.profile import profile
from tests.table.reading.files import cells

WRITERS = {
    "sav": pyreadstat.write_sav,
    "zsav": lambda *given, **options: pyreadstat.write_sav(*given, compress=True, **options),
    "dta": pyreadstat.write_dta,
    "xpt": pyreadstat.write_xport,
    "sas7bdat": pyreadstat.write_sas7bdat,
}


@pytest.fixture
def saved(tmp_path):
    def save(kind, columns, **options):
        WRITERS[kind](pd.DataFrame(columns), str(tmp_path / "file"), **options)
        return (tmp_path / "file").read_bytes()

    return save


@pytest.mark.parametrize("kind", WRITERS)
def test_labels_blanks_and_dates(saved, kind):
    columns = {
        "x": [0.1, np.nan, -2.5],
        "word": ["Zoë", "", "b"],
        "day": [date(2024, 2, 29), None, date(1955, 3, 13)],
        "moment": [datetime(2024, 1, 2, 3, 4, 5), None, datetime(1950, 1, 1, 23, 59, 59)],
        "clock": [time(8, 30), None, time(23, 0, 1)],
    }
    table = dscore.read_table(saved(kind, columns, column_labels={"x": "Change in weight"}))
    assert cells(table)[1:] == [
        [0.1, "Zoë", pd.Timestamp("2024-02-29"), columns["moment"][0], pd.Timedelta("8:30:00")],
        [None] * 5,
        [-2.5, "b", pd.Timestamp("1955-03-13"), columns["moment"][2], pd.Timedelta("23:00:01")],
    ]
    assert profile(table)["x"].label == "Change in weight"


@pytest.mark.parametrize("kind", ["sav", "dta"])
def test_value_labels_keep_the_order_of_their_codes(saved, kind):
    labels = {"arm": {3: "low", 1: "placebo", 2: "high"}, "ends": {1: "never", 5: "always"}}
    columns = {"arm": [3, 1, 2, 1], "ends": [1, 3, 5, 2]}
    table = dscore.read_table(saved(kind, columns, variable_value_labels=labels))
    assert table["arm"].tolist() == ["low", "placebo", "high", "placebo"]
    assert list(table["arm"].cat.categories) == ["placebo", "high", "low"]
    assert table["ends"].tolist() == [1, 3, 5, 2]


def test_the_traps_of_spss(saved):
    columns = {
        "contrast": [-0.5, 0.5, 0.5, np.nan],
        "nominal": [1.25, 1.75, 2.5, np.nan],
        "dots": [1, 2, 3, 4],
        "twins": [1, 2, 3, 1],
        "rating": [0, 10, 99, 10],
        "age": [30, -8, -9, 41],
        "sex": ["m", "f", "x", ""],
    }
    labels = {
        "contrast": {-0.5: "control", 0.5: "treated"},
        "dots": {1: "bad", 2: ".", 3: ".", 4: "good"},
        "twins": {1: "a", 2: "other", 3: "other"},
        "rating": {0: "worst", 5: "so-so", 10: "best", 99: "refused"},
        "age": {-9: "refused"},
        "sex": {"m": "male", "f": "female", "x": "not asked"},
    }
    content = saved(
        "sav",
        columns,
        variable_value_labels=labels,
        variable_measure={"nominal": "nominal", "rating": "ordinal"},
        missing_ranges={"rating": [99], "age": [{"lo": -9, "hi": -1}], "sex": ["x"]},
    )
    table = dscore.read_table(content)
    assert cells(table)[1:] == [
        ["control", 1.25, 1, "a", "worst", 30, "male"],
        ["treated", 1.75, 2, "other (2)", "best", None, "female"],
        ["treated", 2.5, 3, "other (3)", None, None, None],
        [None, None, 4, "a", "best", 41, None],
    ]
    assert list(table["rating"].cat.categories) == ["worst", "so-so", "best"]
    np.testing.assert_array_equal(numbers(table, "rating"), [0, 10, np.nan, 10])


def test_stata_missing_values_with_labels(saved):
    content = saved(
        "dta",
        {"x": [1, "a", 2]},
        missing_user_values={"x": ["a"]},
        variable_value_labels={"x": {1: "one", 2: "two", "a": "refused"}},
    )
    assert cells(dscore.read_table(content))[1:] == [["one"], [None], ["two"]]


@pytest.mark.parametrize("version", [114, 118])
def test_stata_periods_and_single_precision(version):
    starts = {"tw": "2021-01-15", "tm": "1959-11-01", "tq": "2020-04-01", "th": "2001-07-01"}
    table = pd.DataFrame({name: [pd.Timestamp(day)] for name, day in starts.items()})
    table.assign(x=np.float32(1.1)).to_stata(
        content := io.BytesIO(),
        convert_dates={name: name for name in starts},
        write_index=False,
        version=version,
    )
    assert cells(dscore.read_table(content.getvalue()))[1] == [*table.iloc[0], 1.1]


def test_a_duration_over_a_day_and_a_date_beyond_the_calendar(saved):
    formats = {"took": "TIME8", "day": "DATE11"}
    content = saved("sav", {"took": [93_600.0], "day": [1e30]}, variable_format=formats)
    assert cells(dscore.read_table(content))[1] == [pd.Timedelta(hours=26), 1e30]


@pytest.mark.parametrize("kind", ["sav", "zsav", "dta", "sas7bdat"])
def test_a_file_that_is_cut_short(saved, kind):
    content = saved(kind, {"x": np.arange(20_000) / 7})
    with pytest.raises(dscore.InputError, match="damaged or cut short"):
        dscore.read_table(content[: len(content) // 2])


@pytest.mark.parametrize(("kind", "width"), [("sav", 1), ("sav", 3), ("dta", 3), ("xpt", 3)])
def test_a_large_file_is_whole_and_in_order(saved, monkeypatch, kind, width):
    monkeypatch.setenv("DSCORE_THREADS", "2")
    monkeypatch.setattr("dscore.table.reading.statistical_files._BYTES_WORTH_SHARING", 0)
    columns = dict([("z", [0.5, 1.5]), ("words", ["a" * 200, "b"]), ("a", [1, 2])][:width])
    assert dscore.read_table(saved(kind, columns)).to_dict("list") == columns


def test_text_in_another_encoding_than_the_stated_one(saved):
    content = saved("sav", {"town": ["Kxln", "Bonn"]}).replace(b"Kxln", b"K\xf6ln")
    with pytest.raises(dscore.InputError, match="Choose the encoding"):
        dscore.read_table(content)
    assert dscore.read_table(content, encoding="latin_1")["town"][0] == "Köln"


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in files.items():
            archive.writestr(name, part)
    return content.getvalue()


def test_a_zip_with_one_table_among_other_files(saved):
    others = {"README.txt": "a", "paper.pdf": "b", "__MACOSX/d/._t.sav": "c", "codebook.csv": "d"}
    content = zipped(others | {"d/": "", "d/t.sav": saved("sav", {"x": [1.5]})})
    assert cells(dscore.read_table(content)) == [["x"], [1.5]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": "x\n1", "b.csv": "x\n2"}, r"several tables: 'a\.csv', 'b\.csv'"),
        ({"a.pdf": "", "b.png": ""}, "no table"),
        ({"a.zip": zipped({"a.csv": "x\n1"})}, "another zip"),
    ],
    ids=["several", "none", "nested"],
)
def test_other_zips_are_refused(files, message):
    with pytest.raises(dscore.InputError, match=message):
        dscore.read_table(zipped(files))


def test_one_table_in_each_format_gives_the_same_analyses(saved):
    random = np.random.RandomState(3)
    source = pd.DataFrame(
        {
            "arm": random.choice(["placebo", "low", "high"], 40),
            "passed": random.choice(["yes", "no"], 40),
            "visits": random.poisson(4, 40),
            "weight": np.where(random.rand(40) < 0.1, np.nan, random.normal(70, 9, 40).round(2)),
            "day": [date(2024, 1, 1 + index % 28) for index in range(40)],
            "clock": [time(index % 24, index) for index in range(40)],
        }
    )
    files = {kind: saved(kind, source) for kind in WRITERS}
    files["zip"] = zipped({"t.csv": source.to_csv(index=False)})
    for engine in ("xlsxwriter", "odf"):
        source.to_excel(content := io.BytesIO(), engine=engine, index=False)
        files[engine] = content.getvalue()
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for row, values in enumerate(cells(source)):
        for column, value in enumerate(values):
            code = {date: "yyyy-mm-dd", time: "h:mm"}.get(type(value), "General")
            sheet.write(row, column, value, xlwt.easyxf(num_format_str=code))
    book.save(content := io.BytesIO())
    files["xls"] = content.getvalue()

    def analyses(table):
        return [
            dscore.anova(table, value="weight", by="arm").p_value,
            dscore.anova(table, value="clock", by="passed").p_value,
            {name: (found.kind, found.unit) for name, found in profile(table).items()},
        ]

    expected = dscore.read_table(source.to_csv(index=False).encode())
    for kind, content in files.items():
        table = dscore.read_table(content)
        pd.testing.assert_frame_equal(table, expected, obj=kind)
        assert analyses(table) == analyses(expected), kind
    assert analyses(dscore.read_table(source.to_parquet()))[:2] == analyses(expected)[:2]
