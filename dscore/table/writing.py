"""A table as a file that holds exactly its values: CSV, xlsx or Parquet."""

import io
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.errors import InputError
from dscore.table.inference.marks import without_absent_levels
from dscore.table.reading.parquet import write_parquet
from dscore.table.rows import without_unused_levels

# What a spreadsheet would run. A signed number is only a number, and stays as it is.
_FORMULA = r"\s*[=+\-@]|[\t\r]"
_SIGNED_NUMBER = r"[+-][\d.]+(?:[eE][+-]?\d+)?"

_SHEET_ROWS, _SHEET_COLUMNS, _SHEET_CELL_LENGTH = 1_048_575, 16_384, 32_767
_MOST_SHEET_CELLS = 5_000_000  # about half a minute's writing
_SHEET_DIGITS = 15  # a spreadsheet rounds longer whole numbers
_FIRST_SHEET_DATE = pd.Timestamp("1900-03-01")  # spreadsheets disagree about earlier days


def csv_bytes(rows: pd.DataFrame) -> bytes:
    """CSV in which text never becomes a formula. The BOM tells Excel that it is UTF-8."""
    safe = rows.copy(deep=False)
    for position, (_, values) in enumerate(rows.items()):
        if values.dtype.kind == "m":
            safe.isetitem(position, values.map(as_clock, na_action="ignore").array)
        elif _is_text(values):
            safe.isetitem(position, _guarded(values).array)
        elif _is_whole(values):
            safe.isetitem(position, values.astype("Int64").array)
    safe.columns = pd.Index(_guarded(pd.Series(rows.columns)))
    # With CRLF as the line end, a cell holding either character is quoted.
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def guarded_cells(rows: pd.DataFrame) -> int:
    """How many cells and names get a leading apostrophe in `csv_bytes`."""
    texts = [pd.Series(rows.columns), *(values for _, values in rows.items() if _is_text(values))]
    return sum(int(_looks_like_formula(values.astype("str")).sum()) for values in texts)


def parquet_bytes(rows: pd.DataFrame) -> bytes:
    """Without the levels of rows, and the marks of columns, that the table no longer has."""
    return write_parquet(without_absent_levels(without_unused_levels(rows)))


def xlsx_obstacle(rows: pd.DataFrame) -> str:
    """Why the table does not fit a workbook. Empty if it does."""
    if len(rows) > _SHEET_ROWS or rows.shape[1] > _SHEET_COLUMNS or rows.size > _MOST_SHEET_CELLS:
        return (
            f"A workbook takes up to {_SHEET_ROWS:,} rows, {_SHEET_COLUMNS:,} columns and "
            f"{_MOST_SHEET_CELLS:,} cells."
        )
    for name, values in rows.items():
        if _is_text(values) and (values.astype("str").str.len() > _SHEET_CELL_LENGTH).any():
            return f"'{name}' has text longer than a workbook's {_SHEET_CELL_LENGTH:,} characters."
    return ""


def xlsx_bytes(rows: pd.DataFrame) -> bytes:
    """What a spreadsheet would alter (long IDs, infinities, zoned or early dates) goes as text."""
    import xlsxwriter  # type: ignore[import-untyped]

    if reason := xlsx_obstacle(rows):
        raise InputError(reason)
    file = io.BytesIO()
    # In memory, so that no copy of the table passes through a temporary folder.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Data")
        sheet.freeze_panes(1, 0)
        writers = {
            str: sheet.write_string,  # never read as a formula, a link or a number
            bool: sheet.write_boolean,
            _Exact: sheet.write_number,
            pd.Timestamp: sheet.write_datetime,
        }
        for position, (name, values) in enumerate(rows.items()):
            filled = np.flatnonzero(values.notna())
            cells, pattern = _sheet_cells(values.iloc[filled])
            style = book.add_format({"num_format": pattern})
            sheet.set_column(position, position, min(40, max(12, len(str(name)) + 2, len(pattern))))
            sheet.write_string(0, position, str(name), book.add_format({"bold": True}))
            for row, cell in zip(filled.tolist(), cells, strict=True):
                writers[type(cell)](row + 1, position, cell, style)
    return file.getvalue()


class _Exact(float):
    """XlsxWriter formats a number with 16 digits, and some need 17 to come back the same."""

    def __format__(self, _: str) -> str:
        return repr(float(self)).removesuffix(".0")


def _sheet_cells(values: "pd.Series[Any]") -> tuple[Iterable[Any], str]:
    """A column without blanks as a sheet's cells, and their number format."""
    if values.dtype == "category":
        values = values.astype(values.cat.categories.dtype)
    if types.is_bool_dtype(values):
        return map(bool, values), "General"
    if types.is_datetime64_dtype(values) and _fit_a_sheet(values):
        has_times = (values != values.dt.normalize()).any()
        return values, "yyyy-mm-dd hh:mm:ss" if has_times else "yyyy-mm-dd"
    if values.dtype.kind == "m":
        if (values < pd.Timedelta(0)).any() or (values != values.dt.floor("ms")).any():
            return values.map(as_clock, na_action="ignore").tolist(), "@"
        return map(_Exact, values.to_numpy() / np.timedelta64(1, "D")), "[h]:mm:ss"
    is_long = types.is_integer_dtype(values) and (values.abs() >= 10**_SHEET_DIGITS).any()
    if types.is_numeric_dtype(values) and not is_long:
        cells = (str(x) if np.isinf(x) else _Exact(x) for x in values.tolist())
        return cells, "0" if types.is_integer_dtype(values) or _is_whole(values) else "General"
    return values.astype("str").tolist(), "@"


def _fit_a_sheet(dates: "pd.Series[Any]") -> bool:
    return bool(((dates >= _FIRST_SHEET_DATE) & (dates == dates.dt.floor("ms"))).all())


def _is_text(values: "pd.Series[Any]") -> bool:
    return values.dtype.kind not in "biufMm"


def as_clock(duration: pd.Timedelta) -> str:
    """As 26:05:00.5, which spreadsheets and `read_table` both take for a duration."""
    minutes, microseconds = divmod(abs(duration) // pd.Timedelta(1, "us"), 60_000_000)
    seconds = f"{microseconds / 1e6:09.6f}".rstrip("0").removesuffix(".")
    return f"{'-' * (duration.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds}"


def _is_whole(values: "pd.Series[Any]") -> bool:
    """Whole numbers that are held as floats, as a single blank makes them."""
    if not types.is_float_dtype(values):
        return False
    present = values.dropna()
    return bool(((present == present.round()) & (present.abs() <= 2**53)).all())


def _looks_like_formula(text: "pd.Series[str]") -> "pd.Series[bool]":
    return text.str.match(_FORMULA) & ~text.str.fullmatch(_SIGNED_NUMBER)


def _guarded(values: "pd.Series[Any]") -> "pd.Series[str]":
    text = values.astype("str")
    return text.mask(_looks_like_formula(text), "'" + text)
