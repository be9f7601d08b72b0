"""The reader's entry points."""

import io
import os
from pathlib import Path
from typing import IO, Any

import pandas as pd

from dscore.errors import InputError
from dscore.table.reading.report import Reading

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]


def read_table(source: Source, **options: Any) -> pd.DataFrame:
    """The table in a file."""
    return read_file(source, **options).table


def read_file(
    source: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | int | None = None,
) -> Reading:
    """The table in a file, with what was detected."""
    if isinstance(source, str | os.PathLike):
        source = Path(source).read_bytes()
    content = source if isinstance(source, bytes) else source.read()
    raw = content.encode() if isinstance(content, str) else content
    if raw.startswith(b"PAR1"):
        return Reading(pd.read_parquet(io.BytesIO(raw)), "parquet")
    try:
        table = pd.read_csv(io.BytesIO(raw), sep=separator or ",", na_values=[" "])
    except ValueError as error:
        raise InputError(f"The file cannot be read: {error}") from error
    for name in table.select_dtypes("str"):
        if table[name].nunique() <= len(table) / 2:
            table[name] = table[name].astype("category")
    return Reading(table)
