"""What reading a file found: the table, what was detected, and what is still open."""

from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from dscore.core.results import result_class
from dscore.table.columns import listed

Decimal = Literal[".", ","]
DateOrder = Literal["day_first", "month_first"]
Censored = Literal["half", "limit", "zero", "blank"]
BarePercent = Literal["fraction", "percent"]
ShortYears = Literal["past", "future"]
DoubtfulRows = Literal["keep", "set_aside"]
ShortDurations = Literal["hours_minutes", "minutes_seconds"]
ReadAs = Literal["number", "date", "duration", "text"]
RowKind = Literal["title", "extra header", "comment", "total", "note"]
Reason = RowKind | Literal["another table"]


@dataclass(frozen=True)
class Question:
    """Something that can be read in two ways. A column stays text until `option` is given.

    Attributes
    ----------
    column : str
        The column's name, or "" if the question is about rows.
    example : str
        One of its ambiguous cells, or how the row begins.
    option : str
        The option of `read_table` that settles it.
    choices : dict
        For each value of that option, what the example would mean.
    about_rows : str
        For a question about rows, the doubt and what was done meanwhile.
    """

    column: str
    example: str
    option: str
    choices: dict[Any, str]
    about_rows: str = ""

    def __str__(self) -> str:
        ways = " or ".join(f"{self.option}={c!r} for {meant}" for c, meant in self.choices.items())
        doubt = self.about_rows or (
            f"'{self.column}' is ambiguous and was left as text: nothing in the file settles "
            f"what {self.example!r} means."
        )
        return f"{doubt} Pass {ways}."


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
    could_be_data : bool
        Whether some of them look like data, so that `read_table` warns.
    """

    reason: Reason
    count: int
    row: int
    text: str
    could_be_data: bool = False

    def __str__(self) -> str:
        if self.reason == "another table":
            return f"Another table starts in row {self.row:,}, and was left out."
        rows = f"{self.count:,} rows from row" if self.count > 1 else "Row"
        return (
            f"{rows} {self.row:,} ({self.text!r}) could be data, but went with the {self.reason}s."
        )


def ask_names(names: SetAside) -> Question:
    doubt = f"Row {names.row:,} ({names.text!r}) was taken for the names, but could be data."
    return Question("", names.text, "header_row", {names.row: "names", 0: "data"}, doubt)


def ask_rows(rows: SetAside) -> Question:
    kind = f"{'an' if rows.reason == 'extra header' else 'a'} {rows.reason}"
    more = f" The same doubt hangs over {rows.count - 1:,} more." * (rows.count > 1)
    doubt = f"Row {rows.row:,} ({rows.text!r}) was kept as data, but could be {kind}.{more}"
    return Question("", rows.text, "doubtful_rows", {"keep": "data", "set_aside": kind}, doubt)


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
    tables : tuple of SetAside
        Where each table in the file or sheet starts, including the one that was read.
    position : int
        Which of `tables` was read, from 0.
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
        The columns and rows that could be read in two ways.
    notices : tuple of str
        What else the user should know about the file.
    guessed_text : tuple of str
        A few cells that come out wrong if the encoding was guessed wrongly.
    """

    table: pd.DataFrame = field(repr=False)
    format: str
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    tables: tuple[SetAside, ...] = field(default=(), repr=False)
    position: int = field(default=0, repr=False)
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
    guessed_text: tuple[str, ...] = ()

    def doubts(self) -> list[str]:
        """What `read_table` would warn about.

        Returns
        -------
        list of str
            Each question and notice, and what was unreadable or left out but could be data.

        Examples
        --------
        >>> import dscore
        >>> len(dscore.read_file(b"day,n\\n01/02/2024,1\\n03/04/2024,2\\n").doubts())
        1
        """
        left_out = [
            f"{rows} Pass table={self.position + 1} to read the next."
            if rows.reason == "another table"
            else f"{rows} Pass header_row, or keep=[{rows.reason!r}], to change that."
            for rows in self.set_aside
            if rows.could_be_data
        ]
        return [*map(str, self.questions), *map(str, self.unreadable), *left_out, *self.notices]


class ReadingWarning(UserWarning):
    """`read_table` left a column as text, or could not use part of the file."""
