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
    "yes_no": "yes/no",
    "date": "dates",
    "text": "free text",
    "id": "an ID",
}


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
        lambda name, expression, **_: f"Compute '{name}' as {expression}",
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
    StepEntry(dscore.wide_to_long, _wide_to_long, ()),
    StepEntry(dscore.average_replicates, _average_replicates, ("rows", "columns", "values")),
]
