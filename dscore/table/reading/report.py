"""What reading a file found: the table, what was detected, and what is still open."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from dscore.table.columns import listed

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

    def __str__(self) -> str:
        ways = " or ".join(f"{self.option}={c!r} for {meant}" for c, meant in self.choices.items())
        return (
            f"'{self.column}' is ambiguous and was left as text: nothing in the file settles "
            f"what {self.example!r} means. Pass {ways}."
        )


@dataclass(frozen=True)
class Unreadable:
    """Cells of a number or date column that held something else, and are now missing."""

    column: str
    count: int
    examples: tuple[str, ...]

    def __str__(self) -> str:
        cells = f"{self.count:,} unreadable cell{'s' * (self.count > 1)}"
        return f"'{self.column}' has {cells}, now missing: {listed(list(self.examples))}."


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

    def doubts(self) -> list[str]:
        """What `read_table` warns about."""
        tables = [
            f"Another table starts in row {rows.row:,}, and was left out. "
            "Pass header_row and last_row to choose the rows."
            for rows in self.set_aside
            if rows.reason == "another table"
        ]
        return [*map(str, self.questions), *map(str, self.unreadable), *tables]


class ReadingWarning(UserWarning):
    """`read_table` left a column as text, or could not use part of the file."""
