"""Telling a file's format from its content, and opening it with the right parser."""

import pandas as pd

from dscore.core.errors import InputError
from dscore.table.inference.marks import as_plain
from dscore.table.inference.natural_levels import with_natural_levels
from dscore.table.reading.archives import workbook_kind
from dscore.table.reading.grid import Grid
from dscore.table.reading.parquet import is_parquet, read_parquet
from dscore.table.reading.report import Reading
from dscore.table.reading.sources import Source, load
from dscore.table.reading.statistical_files import PROGRAMS, read_statistical_file, statistical_kind
from dscore.table.reading.text_files import open_text
from dscore.table.reading.workbooks import read_sheet


def open_source(
    source: Source,
    encoding: str | None,
    separator: str | None,
    sheet: str | int | None,
    decimal: str,
    infer: bool = True,
) -> tuple[Grid | None, Reading]:
    """The file's cells and what is known so far. A format with types is complete, with no grid."""
    raw, known_encoding = load(source)
    if not raw:
        raise InputError("The file is empty. Export it again.")
    if is_parquet(raw):
        table, is_exact = read_parquet(raw, infer)
        if not infer:
            table = as_plain(table)
        elif not is_exact:
            table = with_natural_levels(table, keep_categories=True)
        return None, Reading(table, "parquet")
    if kind := statistical_kind(raw):
        return None, Reading(read_statistical_file(raw, kind, encoding, infer), PROGRAMS[kind])
    if workbook_kind(raw):
        found = read_sheet(raw, sheet, decimal, as_shown=infer)
        reading = Reading(pd.DataFrame(), "workbook", sheet=found.name, notices=found.notices)
        return found.grid, reading
    return open_text(raw, known_encoding or encoding, separator)
