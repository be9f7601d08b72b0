"""What reading a file found: the table, what was detected, and what is still open."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

Decimal = Literal[".", ","]
DateOrder = Literal["day_first", "month_first"]
Reason = Literal["title", "extra header", "comment", "total", "note", "another table"]


@dataclass(frozen=True)
class Question:
    """A column that can be read in two ways. It stays text until `option` is given."""

    column: str
    example: str
    option: str
    choices: dict[str, str]  # for each value of the option, what the example would mean


@dataclass(frozen=True)
class Unreadable:
    """Cells of a number or date column that held something else, and are now missing."""

    column: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class SetAside:
    """Rows of the file that are not data. Blank rows are not counted."""

    reason: Reason
    count: int
    row: int  # the first of them
    text: str  # how that row begins


@dataclass(frozen=True)
class Reading:
    """Rows are numbered from 1, as a spreadsheet would show the file."""

    table: pd.DataFrame = field(repr=False)
    format: Literal["text", "workbook", "parquet"]
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None  # 0 when the file has no names
    first_row: int | None = None
    last_row: int | None = None
    decimal: str | None = None  # None when no number depends on it
    date_order: str | None = None
    missing_markers: tuple[str, ...] = ()
    suffixes: dict[str, str] = field(default_factory=dict)  # a unit or flag taken off, by column
    set_aside: tuple[SetAside, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    questions: tuple[Question, ...] = ()


class ReadingWarning(UserWarning):
    """`read_table` left a column as text, or could not use part of the file."""
