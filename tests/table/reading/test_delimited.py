import gzip
import io

import pytest

import dscore
from tests.table.reading.files import cells, read

TEXT = "name,größe,note\nZoë,1.5,ok\nBob,2.25,\n"
TABLE = [["name", "größe", "note"], ["Zoë", 1.5, "ok"], ["Bob", 2.25, None]]

SAVED = {
    "semicolons": TEXT.replace(",", ";").encode(),
    "tabs": TEXT.replace(",", "\t").encode(),
    "bars": TEXT.replace(",", "|").encode(),
    "declared": ("sep=~\n" + TEXT.replace(",", "~")).encode(),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "doubled CR": TEXT.replace("\n", "\r\r\n").encode(),
    "no last line end": TEXT.strip().encode(),
    "BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "Windows-1252": TEXT.encode("cp1252"),
    "separate accents": TEXT.replace("ë", "e\u0308").replace("ö", "o\u0308").encode(),
    "gzip": gzip.compress(TEXT.encode(), mtime=0),
    "short row": TEXT.replace("2.25,", "2.25").encode(),
    "trailing separators": TEXT.replace("\n", ",\n").encode(),
    "trailing separator in the data only": TEXT.replace("ok", "ok,")
    .replace("25,", "25,,")
    .encode(),
    "spaces after separators": TEXT.replace(",", ", ").replace("ok", '"ok"').encode(),
    "blank rows": TEXT.replace("\nBob", "\n\n  \n,,\nBob").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table(way):
    assert cells(dscore.read_table(SAVED[way])) == TABLE


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "misnamed.xlsx"
    path.write_text(TEXT, encoding="utf-8")
    for source in (path, str(path), io.BytesIO(TEXT.encode()), io.StringIO(TEXT)):
        assert cells(dscore.read_table(source)) == TABLE


@pytest.mark.parametrize(
    ("text", "separator", "last"),
    [
        ("1,5;2,5 / 3,5;4,5", ";", [3.5, 4.5]),
        ("a;b;v / x;y;1,5 / z;w;2,5", ";", ["z", "w", 2.5]),
        ("id,tags / 1,a;b / 2,c;d", ",", [2, "c;d"]),
        ("a,b\tv / x,y\t1 / z,w\t2", "\t", ["z,w", 2]),
        ("  x    y /  1.5   20 / 10.5    3", " ", [10.5, 3]),
        ("# x y / 1.5 20 / 10.5 3", " ", [10.5, 3]),
        ("city       size / New York   8 / Los Angeles  4", "  ", ["Los Angeles", 4]),
        ("when,v / 2024-01-05 10:00,1 / 2024-01-06 11:00,2", ",", None),
        ("mass / 1,5 / 2,25 / 3", "none", [3]),
        ("body mass / 1,5 / 2,25", "none", [2.25]),
        ("name / Ann Lee / Bob Ray / Cy Fox", "none", ["Cy Fox"]),
        ("full name / Ann Lee / Bob Ray / Cy Fox", "none", ["Cy Fox"]),
        ('name / "Lee, Ann" / "Ray, Bob"', "none", ["Ray, Bob"]),
        ("visit / Day 1 / Day 2 / Day 3", "none", ["Day 3"]),
        ("when / 2024-01-05 10:00 / 2024-01-06 11:00", "none", None),
        ("review / good, cheap / it broke / slow, loud, and hot / fine", "none", ["fine"]),
    ],
)
def test_the_separator_is_found(text, separator, last):
    reading = read(text)
    assert reading.separator == separator
    assert last is None or cells(reading.table)[-1] == last


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('a,b / "x\n""y"", z",1 / w,2', 'x\n"y", z'),
        ('a,b / 5" pipe,1 / w,2', '5" pipe'),
        ('a,b / "say \\"hi\\" now",1 / w,2', 'say "hi" now'),
        ('a,b / "C:\\",1 / w,2', "C:\\"),
        ('a\tb / "unclosed\t1 / w\t2', '"unclosed'),
        ('b, a / 1, "x, y" / 2, "w"', "x, y"),
        ('a,b / "x, ""y""",1 / w,2', 'x, "y"'),
    ],
)
def test_quotes(text, first):
    table = read(text).table
    assert (table["a"][0], table["b"].tolist()) == (first, [1, 2])


@pytest.mark.parametrize(
    "text",
    [
        '"name,n" / """Lee, Ann"",1" / "O\'Hara,2"',
        'name,n / """Lee, Ann"",1" / O\'Hara,2',
        '"name;n" / "Lee, Ann;1" / "O\'Hara;2"',
        "'name','n' / 'Lee, Ann',1 / 'O''Hara','2'",
    ],
)
def test_rows_wrapped_in_quotes_and_single_quotes(text):
    assert read(text).table.to_dict("list") == {"name": ["Lee, Ann", "O'Hara"], "n": [1, 2]}


@pytest.mark.parametrize(
    "text", ['"x" / "1,5" / "2,5"', '"1,5" / "2,5"', '"Lee, Ann" / "Doe, Jo" / "Roe, Cy"']
)
def test_one_quoted_column_is_not_unwrapped(text):
    assert read(text).table.shape[1] == 1


def test_columns_that_line_up_may_have_blank_cells():
    lines = ["Name      Age  Score", "Ann Lee    31   12.5", "Bob             14.0"]
    lines += ["Zoë        28", "Di         52   11.0", "Ed         40    9.0"]
    assert cells(read(" / ".join(lines)).table)[:4] == [
        ["Name", "Age", "Score"],
        ["Ann Lee", 31, 12.5],
        ["Bob", None, 14],
        ["Zoë", 28, None],
    ]


def test_a_lone_comment_mark_is_refused():
    with pytest.raises(dscore.InputError, match="empty"):
        read("#\t", separator=" ")


def test_line_breaks_in_a_cell_do_not_make_tabs_padding():
    assert read('a\tb\tc / "w /   / z"\t0\t0.5').table["a"].tolist() == ["w\n \nz"]


def test_short_rows_keep_their_place_in_a_long_file():
    rows = [f"{i},{i}" if i % 1000 == 7 else f"{i},{i},{'x' * 30}" for i in range(150_000)]
    table = dscore.read_table("\n".join(["a,b,c", *rows]).encode())
    assert table["a"].tolist() == list(range(150_000))
    assert table["c"].isna().to_numpy().nonzero()[0].tolist() == list(range(7, 150_000, 1000))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b",,\n,,\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (b"<!DOCTYPE html><html></html>", "web page"),
        (b'[{"a": 1, "b": 2}]', "JSON"),
        (b'a,b\n1,2\n3,"x\n4,5\n', "Line 3 opens a quote"),
        (b'a,b\n1,"x\n2,y\n3,"z"\n', "Line 2 opens a quote"),
        (b'a,b\n1,2\n3,"cut sho', "Line 3 opens a quote"),
        (b'a,b\n"x\ny",2\nz,3,4\nw,5\nv,6\n', "Line 4 has more than the table's 2 cells"),
        (b"a,b\n1,2\n3,4\n5,6,7\n", "Line 4 has more"),
        (b"a,b\n1,2,9\n3,4\n5,6\n7,8\n", "Line 2 has more"),
        (b"a b c\n1 2 3\n4 6\n7 8 9\n", "Line 3 has 2 of 3 cells"),
        (b"a,b\n1,\x81\x8d\n", "Line 2 is not"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-9], "gzip file is damaged"),
        (b"PK\x03\x04 cut short", "workbook is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), "workbook is damaged"),
        (b"PAR1\x15\x00 cut short", "Parquet file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_broken_file_is_refused_with_its_cause(content, message):
    with pytest.raises(dscore.InputError, match=message):
        dscore.read_table(content)


@pytest.mark.parametrize(
    "options",
    [
        {"encoding": "no such"},
        {"encoding": "zlib"},
        {"separator": "ab"},
        {"separator": '"'},
        {"decimal": ";"},
        {"date_order": "first"},
        {"header_row": -1},
        {"header_row": 99},
        {"first_row": 1},
        {"last_row": 0},
    ],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(dscore.InputError, match=next(iter(options))):
        dscore.read_table(TEXT.encode(), **options)


def test_a_missing_file_and_an_address_are_refused(tmp_path):
    with pytest.raises(dscore.InputError, match="cannot be opened"):
        dscore.read_table(tmp_path / "absent.csv")
    with pytest.raises(dscore.InputError, match="does not fetch"):
        dscore.read_table((tmp_path / "absent.csv").as_uri())


def test_other_encodings_and_separators_can_be_chosen():
    table = dscore.read_table("имя:v\nЯна:1\n".encode("cp1251"), encoding="cp1251", separator=":")
    assert cells(table) == [["имя", "v"], ["Яна", 1]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_lone_accent_at_the_end_of_a_long_file(encoding):
    text = "town,n\n" + "Saint-Germain-en-Laye,1\n" * 100_000 + "Orléans,2"
    assert dscore.read_table(text.encode(encoding))["town"].iloc[-1] == "Orléans"
