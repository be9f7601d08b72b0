"""The reader's entry points."""

import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import check_choice
from dscore.table.reading.column import Conventions
from dscore.table.reading.conversion import convert_columns
from dscore.table.reading.delimited import read_delimited
from dscore.table.reading.grid import Grid
from dscore.table.reading.layout import find_layout
from dscore.table.reading.parquet import is_parquet, read_parquet
from dscore.table.reading.quotes import with_rows_unwrapped
from dscore.table.reading.report import DateOrder, Decimal, Reading, ReadingWarning
from dscore.table.reading.separators import NONE, check_separator, find_separator
from dscore.table.reading.sources import Source, load, to_utf8
from dscore.table.reading.workbooks import is_workbook, read_sheet


def read_table(
    source: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: Decimal | None = None,
    date_order: DateOrder | None = None,
    header_row: int | None = None,
    first_row: int | None = None,
    last_row: int | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """The table in a CSV, TSV, text, gzipped, Excel or Parquet file.

    `source` is a path, an open file or bytes. Every option is detected when it is not given.
    Rows are counted from 1 as a spreadsheet shows them; `header_row=0` says that there are no
    names, and `first_row` and `last_row` bound the data. `separator` is one character, a space
    for any run of spaces, two spaces for runs of two or more, or "none" for a single column.
    `sheet` is a name, or a position from 0.

    A column that could be read in two ways stays text, and a cell that is no number among
    numbers becomes missing; each raises a `ReadingWarning`. `read_file` tells all that was found.
    """
    reading = read_file(
        source,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        date_order=date_order,
        header_row=header_row,
        first_row=first_row,
        last_row=last_row,
        sheet=sheet,
    )
    for message in reading.doubts():
        warnings.warn(message, ReadingWarning, stacklevel=2)
    return reading.table


def read_file(
    source: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: Decimal | None = None,
    date_order: DateOrder | None = None,
    header_row: int | None = None,
    first_row: int | None = None,
    last_row: int | None = None,
    sheet: str | int | None = None,
) -> Reading:
    """Like `read_table`, with what was detected, set aside, unreadable and ambiguous."""
    if decimal is not None:
        check_choice("decimal", decimal, Decimal)
    if date_order is not None:
        check_choice("date_order", date_order, DateOrder)
    if separator is not None:
        check_separator(separator)
    grid, reading = _open(source, encoding, separator, sheet, decimal or ".")
    if grid is None:
        return reading
    layout = find_layout(grid, reading.separator, header_row, first_row, last_row)
    columns = convert_columns(layout.columns, Conventions(reading.separator, decimal, date_order))
    found = columns.values()
    return replace(
        reading,
        table=pd.DataFrame({name: column.values for name, column in columns.items()}, copy=False),
        header_row=layout.header_row,
        first_row=layout.first_row,
        last_row=layout.last_row,
        decimal=decimal or _commonest(column.decimal for column in found),
        date_order=date_order or _commonest(column.date_order for column in found),
        missing_markers=tuple(sorted({marker for column in found for marker in column.markers})),
        suffixes={name: column.suffix for name, column in columns.items() if column.suffix},
        set_aside=tuple(layout.set_aside),
        unreadable=tuple(column.unreadable for column in found if column.unreadable),
        questions=tuple(column.question for column in found if column.question),
    )


def _open(
    source: Source,
    encoding: str | None,
    separator: str | None,
    sheet: str | int | None,
    decimal: str,
) -> tuple[Grid | None, Reading]:
    """The file's cells and what is known so far. Parquet has no grid: its reading is complete."""
    raw, known_encoding = load(source)
    if not raw:
        raise InputError("The file is empty. Export it again.")
    if is_parquet(raw):
        return None, Reading(read_parquet(raw), "parquet")
    if is_workbook(raw):
        grid, name = read_sheet(raw, sheet, decimal)
        return grid, Reading(pd.DataFrame(), "workbook", sheet=name)
    raw, encoding = to_utf8(raw, known_encoding or encoding)
    if separator != NONE:
        raw = with_rows_unwrapped(raw)
    separator = separator or find_separator(raw)
    return read_delimited(raw, separator), Reading(pd.DataFrame(), "text", encoding, separator)


def _commonest(choices: Iterable[str | None]) -> str | None:
    return next((choice for choice, _ in Counter(filter(None, choices)).most_common(1)), None)
