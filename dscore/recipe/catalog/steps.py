"""Each preparation step, with the function that words it from the same options."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import pandas as pd

import dscore
from dscore.table.columns import Level, listed
from dscore.views.distributions.recommendation import correction_words


@dataclass(frozen=True)
class StepEntry:
    """A step takes its table, any file that it names and any `learn_from` by position."""

    function: Callable[..., pd.DataFrame]
    wording: Callable[..., str]  # takes the titles of its files, then its options
    takes_away: tuple[Literal["rows", "columns", "values"], ...]  # what it may keep from a reader
    # How it treats a second table:
    only_discards: bool = False  # left out when that table is scored
    column_by_column: bool = False  # applied to those of its `columns` that the table has
    first_only: bool = False  # never applied, since it is about the first table's own rows


KIND_WORDS = {
    "number": "numbers",
    "category": "a category",
    "ordered": "an ordered category",
    "yes_no": "yes/no",
    "date": "dates",
    "duration": "durations",
    "text": "free text",
    "id": "an ID",
}
FILL_WORDS = {
    "value": "a value",
    "mean": "the mean",
    "median": "the median",
    "mode": "the commonest value",
    "previous": "the previous value",
    "next": "the next value",
}
JOIN_WORDS = {"left": "all rows", "inner": "only rows that match", "outer": "all rows of both"}


def _change_kind(column: str, kind: str, yes: Level | None = None, **_: object) -> str:
    meaning = "" if yes is None else f", with '{yes}' as yes"
    return f"Treat '{column}' as {KIND_WORDS[kind]}{meaning}"


def _filter_rows(condition: str, remove: bool = False) -> str:
    return f"{'Remove' if remove else 'Keep'} rows where {condition}"


def _remove_duplicates(columns: list[str] | None = None) -> str:
    return f"Keep the first row for each {listed(columns)}" if columns else "Remove duplicated rows"


def _wide_to_long(
    columns: list[str], name: str = "condition", value: str = "value", **_: object
) -> str:
    return f"Stack {listed(columns)} into '{value}', labelled by '{name}'"


def _average_replicates(
    by: list[str], columns: list[str] | None = None, statistic: str = "mean"
) -> str:
    what = listed(columns) if columns else "the measurements"
    return f"Take the {statistic} of {what} for each {listed(by)}"


def _compute_column(
    name: str,
    expression: str,
    by: list[str] | None = None,
    order_by: str | None = None,
    **_: object,
) -> str:
    return f"Compute '{name}' as {expression}{_within(by, order_by)}"


def _fill_blanks(
    columns: list[str],
    method: str = "value",
    value: Level | None = None,
    by: list[str] | None = None,
    order_by: str | None = None,
) -> str:
    filling = f"'{value}'" if method == "value" else FILL_WORDS[method]
    return f"Fill blanks in {listed(columns)} with {filling}{_within(by, order_by)}"


def _within(by: list[str] | None, order_by: str | None) -> str:
    groups = f", within each {listed(by)}" if by else ""
    return groups + (f", in order of '{order_by}'" if order_by else "")


def _correct_cell(
    column: str, row: Level, value: Level | None, key: str | None = None, was: str | None = None
) -> str:
    place = f"where '{key}' is '{row}'" if key else f"in row {row}"
    old, new = f" from '{was}'" if was else "", "blank" if value is None else f"'{value}'"
    return f"Correct '{column}' {place}{old} to {new}"


def _long_to_wide(by: list[str], name: str, columns: list[str]) -> str:
    return f"Spread {listed(columns)} over a column for each '{name}', a row for each {listed(by)}"


def _join_table(
    file: str,
    on: list[str],
    columns: list[str] | None = None,
    how: str = "left",
    duplicates: str = "refuse",
    **_: object,
) -> str:
    what = f"{listed(columns)} of {file}" if columns else file
    matches = {"first": ", taking the first match", "all": ", with a row for every match"}
    return f"Join {what} on {listed(on)}, keeping {JOIN_WORDS[how]}{matches.get(duplicates, '')}"


STEPS = [
    StepEntry(dscore.filter_rows, _filter_rows, ("rows",), only_discards=True),
    StepEntry(dscore.remove_duplicates, _remove_duplicates, ("rows",), only_discards=True),
    StepEntry(
        dscore.keep_columns,
        lambda columns: f"Keep only {listed(columns)}",
        ("columns",),
        only_discards=True,
        column_by_column=True,
    ),
    StepEntry(
        dscore.remove_columns,
        lambda columns: f"Remove {listed(columns)}",
        ("columns",),
        only_discards=True,
        column_by_column=True,
    ),
    StepEntry(dscore.rename_column, lambda column, name: f"Rename '{column}' to '{name}'", ()),
    StepEntry(
        dscore.compute_column,
        _compute_column,
        ("values",),  # when it replaces a column
    ),
    StepEntry(dscore.keep_correction, correction_words, ()),
    StepEntry(dscore.change_kind, _change_kind, ("values",)),
    StepEntry(
        dscore.set_missing,
        lambda columns, codes: f"Treat {listed(codes)} as missing in {listed(columns)}",
        ("values",),
        column_by_column=True,
    ),
    StepEntry(
        dscore.merge_levels,
        lambda column, levels, into: f"In '{column}', turn {listed(levels)} into '{into}'",
        ("values",),
    ),
    StepEntry(
        dscore.merge_spellings,
        lambda column: f"In '{column}', merge levels that differ in case or spaces",
        ("values",),
    ),
    StepEntry(
        dscore.order_levels, lambda column, order: f"In '{column}', put {listed(order)} first", ()
    ),
    StepEntry(dscore.fill_blanks, _fill_blanks, (), column_by_column=True),
    StepEntry(dscore.correct_cell, _correct_cell, ("values",), first_only=True),
    StepEntry(dscore.wide_to_long, _wide_to_long, ()),
    StepEntry(dscore.long_to_wide, _long_to_wide, ("rows", "columns")),
    # Of the other file, a join leaves out unmatched rows and the columns that it does not take.
    StepEntry(dscore.join_table, _join_table, ("rows", "columns")),
    StepEntry(
        dscore.append_rows, lambda file, **_: f"Append the rows of {file}", (), first_only=True
    ),
    StepEntry(dscore.average_replicates, _average_replicates, ("rows", "columns", "values")),
]
