"""The reader's entry points."""

import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from dscore.core.options import check_choice
from dscore.table.reading.column import Conventions
from dscore.table.reading.conversion import convert_columns
from dscore.table.reading.formats import open_source
from dscore.table.reading.layout import find_layout
from dscore.table.reading.report import DateOrder, Decimal, Reading, ReadingWarning
from dscore.table.reading.separators import check_separator
from dscore.table.reading.sources import Source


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
    """Read the table in a CSV, TSV, text, gzipped, Excel or Parquet file.

    Every option is detected when it is not given. Titles, totals and notes around the table are
    left out, and markers such as "n/a" among numbers become blanks. Rows are counted from 1, as a
    spreadsheet shows them.

    Parameters
    ----------
    source : path, open file or bytes
        The file. Its format is told from its content, not its name.
    encoding : str, optional
        The Python codec of a text file.
    separator : str, optional
        One character; a space for any run of spaces; two spaces for runs of two or more; or
        "none" for a single column.
    decimal : {".", ","}, optional
        The decimal mark.
    date_order : {"day_first", "month_first"}, optional
        How to read a date such as 01/02/2024.
    header_row : int, optional
        The row with the names, or 0 if there are none.
    first_row, last_row : int, optional
        The first and the last row of data.
    sheet : str or int, optional
        A workbook's sheet, by name or by position from 0.

    Returns
    -------
    pandas.DataFrame
        The table, with a distinct name for each column.

    Warns
    -----
    ReadingWarning
        If a column could be read in two ways and stays text, if a cell among numbers or dates is
        unreadable and becomes blank, or if the file holds another table.

    Examples
    --------
    >>> import dscore
    >>> mice = dscore.read_table(b"Trial 7\\n\\nmouse;weight\\nA;20,5\\nB;21,25\\nC;n/a\\n")
    >>> mice["weight"].tolist()
    [20.5, 21.25, nan]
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
    """Read a file as `read_table` does, and report how it was read instead of warning.

    Parameters
    ----------
    source : path, open file or bytes
        The file.
    encoding, separator, decimal, date_order : str, optional
        How its text is written, as for `read_table`.
    header_row, first_row, last_row : int, optional
        Where its names and data are, as for `read_table`.
    sheet : str or int, optional
        A workbook's sheet, by name or by position from 0.

    Returns
    -------
    Reading
        The `table`, with what was detected, set aside, unreadable and ambiguous.

    Examples
    --------
    >>> import dscore
    >>> reading = dscore.read_file(b"shop;units\\na;1,5\\nb;4\\nTotal;5,5\\n")
    >>> reading.decimal, reading.last_row, reading.set_aside[0].reason
    (',', 3, 'total')
    """
    if decimal is not None:
        check_choice("decimal", decimal, Decimal)
    if date_order is not None:
        check_choice("date_order", date_order, DateOrder)
    if separator is not None:
        check_separator(separator)
    grid, reading = open_source(source, encoding, separator, sheet, decimal or ".")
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


def _commonest(choices: Iterable[str | None]) -> str | None:
    return next((choice for choice, _ in Counter(filter(None, choices)).most_common(1)), None)
