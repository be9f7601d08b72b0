import gzip

import pytest

import dscore
from tests.table.reading.files import cells

ARFF = """% Three plants
@RELATION plants

@attribute 'leaf length' numeric
@attribute kind {a, 'b, c'}
@data
% the first tray
1.5,a
?, 'b, c'
2.5,?
"""
FRAME = """\
                mpg     city
Mazda RX4      21.0 New York
Hornet 4 Drive   NA     <NA>
"""
WRAPPED = """\
                mpg
Mazda RX4      21.0
Hornet 4 Drive   NA
                   city
Mazda RX4      New York
Hornet 4 Drive     <NA>
"""
TIBBLE = """\
# A tibble: 2 × 2
  city        mpg
  <chr>     <dbl>
1 New York     21
2 Oslo       18.5
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_arff(end):
    table = dscore.read_table(ARFF.replace("\n", end).encode())
    assert cells(table) == [["leaf length", "kind"], [1.5, "a"], [None, "b, c"], [2.5, None]]


def test_sparse_arff_is_refused():
    with pytest.raises(dscore.InputError, match="ARFF file is sparse"):
        dscore.read_table(ARFF.replace("1.5,a", "{0 1.5}").encode())


@pytest.mark.parametrize(
    "text",
    [FRAME, WRAPPED, f"> cars\n{FRAME}> ", "".join(f"## {line}\n" for line in FRAME.splitlines())],
    ids=["plain", "wrapped", "console", "knitr"],
)
def test_a_printed_frame(text):
    assert cells(dscore.read_table(text.encode())) == [
        ["column 1", "mpg", "city"],
        ["Mazda RX4", 21, "New York"],
        ["Hornet 4 Drive", None, None],
    ]


def test_a_tibble():
    assert cells(dscore.read_table(TIBBLE.encode()))[1:] == [[1, "New York", 21], [2, "Oslo", 18.5]]


def test_cells_that_depend_on_a_guessed_encoding_are_shown():
    content = "city,n\nМосква,1\nОмск,2\n".encode("cp1251")
    assert dscore.read_file(content).guessed_text == ("Ìîñêâà", "Îìñê")
    assert dscore.read_file(content, encoding="cp1251").guessed_text == ()


@pytest.mark.parametrize("line", [b"\n", b" \r\n", b",\n"])
def test_millions_of_blank_lines_are_refused(line):
    with pytest.raises(dscore.InputError, match="blank lines"):
        dscore.read_table(gzip.compress(b"a,b\n1,2\n" + line * 5_000_000 + b"3,4\n", 1))
