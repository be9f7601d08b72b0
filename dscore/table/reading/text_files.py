"""A text file as a grid, with its encoding and separator."""

import pandas as pd

from dscore.table.reading.delimited import read_delimited
from dscore.table.reading.grid import Grid
from dscore.table.reading.quotes import with_rows_unwrapped
from dscore.table.reading.report import Reading
from dscore.table.reading.separators import NONE, find_separator
from dscore.table.reading.sources import to_utf8


def open_text(raw: bytes, encoding: str | None, separator: str | None) -> tuple[Grid, Reading]:
    raw, encoding = to_utf8(raw, encoding)
    if separator != NONE:
        raw = with_rows_unwrapped(raw)
    separator = separator or find_separator(raw)
    return read_delimited(raw, separator), Reading(pd.DataFrame(), "text", encoding, separator)
