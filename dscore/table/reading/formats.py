"""Telling a file's format from its content, and opening it with the right parser."""

import pandas as pd

from dscore.core.errors import InputError
from dscore.table.reading.grid import Grid
from dscore.table.reading.parquet import is_parquet, read_parquet
from dscore.table.reading.report import Reading
from dscore.table.reading.sources import Source, load
from dscore.table.reading.text_files import open_text
from dscore.table.reading.workbooks import is_workbook, read_sheet


def open_source(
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
    return open_text(raw, known_encoding or encoding, separator)
