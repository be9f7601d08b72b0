"""The reader's entry points."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.options import check_choice
from dscore.table.inference.layout.choice import RowOptions
from dscore.table.inference.marks import Marks, as_plain, with_marks
from dscore.table.inference.natural_levels import with_natural_levels
from dscore.table.inference.vocabulary import CURRENCY, UNIT
from dscore.table.reading.column import Conventions
from dscore.table.reading.conversion import convert_columns
from dscore.table.reading.extraction import extract_columns
from dscore.table.reading.formats import open_source
from dscore.table.reading.lines import check_separator
from dscore.table.reading.report import (
    BarePercent,
    Censored,
    DateOrder,
    Decimal,
    DoubtfulRows,
    ReadAs,
    Reading,
    ReadingWarning,
    RowKind,
    ShortDurations,
    ShortYears,
)
from dscore.table.reading.side_by_side import choose_table
from dscore.table.reading.sources import Source

_UNIT = re.compile(f"(?:{UNIT}|{CURRENCY}|[%‰])$")
_CHOICES = {
    "decimal": Decimal,
    "date_order": DateOrder,
    "doubtful_rows": DoubtfulRows,
    "censored": Censored,
    "bare_percent": BarePercent,
    "short_years": ShortYears,
    "durations": ShortDurations,
}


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
    table: int | None = None,
    keep: list[RowKind] | None = None,
    doubtful_rows: DoubtfulRows | None = None,
    censored: Censored | None = None,
    bare_percent: BarePercent | None = None,
    short_years: ShortYears | None = None,
    durations: ShortDurations | None = None,
    kinds: dict[str, ReadAs] | None = None,
    infer: bool = True,
) -> pd.DataFrame:
    """Read the table in a text, Excel, ODS, SPSS, Stata, SAS or Parquet file, or in a zip of one.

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
    table : int, optional
        Which of several tables, by position from 0. By default the first. Tables side by side are
        read as one, and each of them alone comes after those that stand one under the other.
    keep : list of {"title", "extra header", "comment", "total", "note"}, optional
        Kinds of rows to bring back as data.
    doubtful_rows : {"keep", "set_aside"}, optional
        What to do with rows that may or may not be data. By default they stay, with a warning.
    censored : {"half", "limit", "zero", "blank"}, optional
        What a measurement such as "<0.5" becomes. One such as ">90" becomes its limit, or blank.
    bare_percent : {"fraction", "percent"}, optional
        Whether 0.13 among cells such as "11%" is 13% or 0.13%.
    short_years : {"past", "future"}, optional
        Whether 13/03/55 is in 1955 or in 2055.
    durations : {"hours_minutes", "minutes_seconds"}, optional
        What 4:15 means. It is hours and minutes in a time of day.
    kinds : dict, optional
        For some columns, "number", "date", "duration" or "text". Cells that are not are reported
        as unreadable.
    infer : bool, default True
        False leaves levels in alphabetical order, takes no words for a scale and no numbers for
        codes, and makes the rarest class the positive one. Durations then stay text, and a
        workbook's 45% is 0.45.

    Returns
    -------
    pandas.DataFrame
        The table, with a distinct name for each column.

    Warns
    -----
    ReadingWarning
        If a column could be read in two ways and stays text, if a cell among numbers or dates is
        unreadable and becomes blank, if a row may or may not be data, or if the file holds another
        table.

    Examples
    --------
    >>> import dscore
    >>> mice = dscore.read_table(b"Trial 7\\n\\nmouse;weight\\nA;20,5\\nB;21,25\\nC;n/a\\n")
    >>> mice["weight"].tolist()
    [20.5, 21.25, nan]
    """
    reading = read_file(**locals())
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
    table: int | None = None,
    keep: list[RowKind] | None = None,
    doubtful_rows: DoubtfulRows | None = None,
    censored: Censored | None = None,
    bare_percent: BarePercent | None = None,
    short_years: ShortYears | None = None,
    durations: ShortDurations | None = None,
    kinds: dict[str, ReadAs] | None = None,
    infer: bool = True,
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
    table, keep, doubtful_rows : optional
        Which table and which of its rows to read, as for `read_table`.
    censored, bare_percent, short_years, durations, kinds, infer : optional
        What cells mean, as for `read_table`.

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
    _check_options(locals())
    grid, reading = open_source(source, encoding, separator, sheet, decimal or ".", infer)
    if grid is None:
        return reading
    chosen = RowOptions(table, header_row, first_row, last_row, keep or [], doubtful_rows)
    grid, layout, notices = choose_table(grid, chosen)
    given = Conventions(
        reading.separator,
        decimal,
        date_order,
        censored,
        bare_percent,
        short_years,
        durations,
        kinds or {},
        infer,
    )
    columns = convert_columns(extract_columns(grid, layout, reading.separator), given)
    found = columns.values()
    names_row = 0 if layout.names is None else layout.names + 1
    rows = np.flatnonzero(layout.kept) if layout.kept.any() else np.array([names_row])
    reading = replace(
        reading,
        table=pd.DataFrame({name: column.values for name, column in columns.items()}, copy=False),
        tables=tuple(layout.tables),
        position=layout.table,
        header_row=names_row,
        first_row=int(rows[0]) + 1,
        last_row=int(rows[-1]) + 1,
        decimal=decimal or _commonest(column.decimal for column in found),
        date_order=date_order or _commonest(column.date_order for column in found),
        missing_markers=tuple(sorted({marker for column in found for marker in column.markers})),
        suffixes={name: column.suffix for name, column in columns.items() if column.suffix},
        notices=(*reading.notices, *notices),
        set_aside=tuple(layout.set_aside),
        unreadable=tuple(column.unreadable for column in found if column.unreadable),
        questions=(*layout.questions, *(column.question for column in found if column.question)),
    )
    return _described(reading, infer)


def _described(reading: Reading, infer: bool) -> Reading:
    if not infer:
        return replace(reading, table=as_plain(reading.table))
    units = {name: Marks(unit=unit) for name, unit in reading.suffixes.items() if _UNIT.match(unit)}
    table = with_natural_levels(reading.table)
    return replace(reading, table=with_marks(table, units) if units else table)


def _check_options(given: dict[str, Any]) -> None:
    for name, choices in _CHOICES.items():
        if given[name] is not None:
            check_choice(name, given[name], choices)
    if given["separator"] is not None:
        check_separator(given["separator"])
    keep, kinds = given["keep"] or [], given["kinds"] or {}
    if not isinstance(keep, list | tuple) or not isinstance(kinds, dict):
        raise InputError("keep must be a list of kinds of rows, and kinds a dict by column.")
    for reason in keep:
        check_choice("keep", reason, RowKind)
    for kind in kinds.values():
        check_choice("kinds", kind, ReadAs)


def _commonest(choices: Iterable[str | None]) -> str | None:
    return next((choice for choice, _ in Counter(filter(None, choices)).most_common(1)), None)
