"""Each preparation step, with the function that words it from the same options."""

from collections.abc import Callable

import pandas as pd

import dscore
from dscore.table.columns import Level, listed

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


STEPS: dict[Callable[..., pd.DataFrame], Callable[..., str]] = {
    dscore.filter_rows: _filter_rows,
    dscore.compute_column: lambda name, expression, **_: f"Compute '{name}' as {expression}",
    dscore.change_kind: _change_kind,
    dscore.set_missing: lambda columns, codes: (
        f"Treat {listed(codes)} as missing in {listed(columns)}"
    ),
    dscore.merge_levels: lambda column, levels, into: (
        f"In '{column}', turn {listed(levels)} into '{into}'"
    ),
    dscore.merge_spellings: lambda column: (
        f"In '{column}', merge levels that differ in case or spaces"
    ),
    dscore.order_levels: lambda column, order: f"In '{column}', put {listed(order)} first",
    dscore.keep_columns: lambda columns: f"Keep only {listed(columns)}",
    dscore.remove_columns: lambda columns: f"Remove {listed(columns)}",
    dscore.rename_column: lambda column, name: f"Rename '{column}' to '{name}'",
    dscore.remove_duplicates: _remove_duplicates,
    dscore.wide_to_long: _wide_to_long,
    dscore.average_replicates: _average_replicates,
}
