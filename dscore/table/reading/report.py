"""What reading a file found: the table, what was detected, and what is still open."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from dscore.core.results import result_class
from dscore.table.columns import listed

Decimal = Literal[".", ","]
DateOrder = Literal["day_first", "month_first"]
Reason = Literal["title", "extra header", "comment", "total", "note", "another table"]


@dataclass(frozen=True)
class Question:
    """A column that can be read in two ways. It stays text until `option` is given.

    Attributes
    ----------
    column : str
        The column's name.
    example : str
        One of its ambiguous cells.
    option : str
        The option of `read_table` that settles it.
    choices : dict
        For each value of that option, what the example would mean.
    """

    column: str
    example: str
    option: str
    choices: dict[str, str]

    def __str__(self) -> str:
        ways = " or ".join(f"{self.option}={c!r} for {meant}" for c, meant in self.choices.items())
        return (
            f"'{self.column}' is ambiguous and was left as text: nothing in the file settles "
            f"what {self.example!r} means. Pass {ways}."
        )


@dataclass(frozen=True)
class Unreadable:
    """Cells of a number or date column that held something else, and are now missing.

    Attributes
    ----------
    column : str
        The column's name.
    count : int
        How many cells were unreadable.
    examples : tuple of str
        What the first few of them held.
    """

    column: str
    count: int
    examples: tuple[str, ...]

    def __str__(self) -> str:
        cells = f"{self.count:,} unreadable cell{'s' * (self.count > 1)}"
        return f"'{self.column}' has {cells}, now missing: {listed(list(self.examples))}."


@dataclass(frozen=True)
class SetAside:
    """Rows of the file that are not data. Blank rows are not counted.

    Attributes
    ----------
    reason : str
        "title", "extra header", "comment", "total", "note" or "another table".
    count : int
        How many rows.
    row : int
        The first of them, from 1.
    text : str
        How that row begins.
    """

    reason: Reason
    count: int
    row: int
    text: str


@result_class
class Reading:
    """A file's table, and how it was read. Rows are numbered from 1, as in a spreadsheet.

    Attributes
    ----------
    table : pandas.DataFrame
        The data.
    format : str
        "text", "workbook", or the name of a format that has its own types, such as "parquet".
    encoding, separator : str or None
        Those of a text file.
    sheet : str or None
        The sheet of a workbook that was read.
    header_row : int or None
        The row with the names, or 0 if there are none.
    first_row, last_row : int or None
        The first and the last row of data.
    decimal, date_order : str or None
        The decimal mark and the order of dates. None if no cell depends on it.
    missing_markers : tuple of str
        What stood for a missing value among numbers and dates.
    suffixes : dict
        The unit or flag that was taken off a column's numbers, by column.
    set_aside : tuple of SetAside
        The rows that are not data.
    unreadable : tuple of Unreadable
        The cells that became blank because they could not be read.
    questions : tuple of Question
        The columns that stay text because they could be read in two ways.
    notices : tuple of str
        What else the user should know about the file.
    """

    table: pd.DataFrame = field(repr=False)
    format: str
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    first_row: int | None = None
    last_row: int | None = None
    decimal: str | None = None
    date_order: str | None = None
    missing_markers: tuple[str, ...] = ()
    suffixes: dict[str, str] = field(default_factory=dict)
    set_aside: tuple[SetAside, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    questions: tuple[Question, ...] = ()
    notices: tuple[str, ...] = ()

    def doubts(self) -> list[str]:
        """What `read_table` would warn about.

        Returns
        -------
        list of str
            A sentence for each ambiguous column, column with unreadable cells, and other table.

        Examples
        --------
        >>> import dscore
        >>> len(dscore.read_file(b"day,n\\n01/02/2024,1\\n03/04/2024,2\\n").doubts())
        1
        """
        tables = [
            f"Another table starts in row {rows.row:,}, and was left out. "
            "Pass header_row and last_row to choose the rows."
            for rows in self.set_aside
            if rows.reason == "another table"
        ]
        return [*map(str, self.questions), *map(str, self.unreadable), *tables, *self.notices]


class ReadingWarning(UserWarning):
    """`read_table` left a column as text, or could not use part of the file."""
