"""Changing what a row stands for: one measurement, or one subject."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.core.options import check_choice
from dscore.table.columns import listed, numbers
from dscore.table.kinds import carry_marks, is_logged, marked_columns, with_column
from dscore.table.reading.names import unique_names
from dscore.table.steps.checks import check_new_name, existing
from dscore.table.steps.condition_names import measurements
from dscore.table.steps.rows import first_rows, group_codes, take_rows

Average = Literal["mean", "median", "sum"]


def wide_to_long(
    data: pd.DataFrame,
    *,
    columns: Sequence[str],
    name: str = "condition",
    value: str = "value",
    labels: Sequence[str] | None = None,
) -> pd.DataFrame:
    """A row for each cell of `columns`: its column's label in `name`, and the cell in `value`.

    `labels` are the columns' names by default; columns given the same label are replicates.
    Blank cells stay as rows. The other columns are repeated, and if they do not tell the original
    rows apart, a column "row" is added that does.
    """
    stacked = existing(data, "columns", columns)
    others = list(data.columns.drop(stacked))
    labels = stacked if labels is None else labels
    if len(stacked) < 2 or isinstance(labels, str) or len(labels) != len(stacked):
        raise InputError("Choose at least two columns to stack, with a label for each or for none.")
    check_new_name(name, others)
    check_new_name(value, [*others, name])
    check_limit("cells", len(data) * len(stacked) * (len(others) + 2))
    check_limit("unpacked_mb", len(stacked) * data[others].memory_usage().sum() / MEGABYTE)
    values = _stack(data, stacked)

    rows = np.repeat(np.arange(len(data)), len(stacked))
    long = take_rows(data[others], rows)
    if not others or group_codes(data, others).max(initial=-1) + 1 < len(data):
        row_name = unique_names([*map(str, others), name, value, "row"])[-1]
        long = with_column(long, row_name, rows + 1, kind="id")
    codes, distinct = pd.factorize(pd.Index(labels).astype("str"))
    long = with_column(long, name, pd.Categorical.from_codes(np.tile(codes, len(data)), distinct))
    logged = all(is_logged(data, each) for each in stacked)
    return with_column(long, value, values, logged=logged)


def average_replicates(
    data: pd.DataFrame,
    *,
    by: Sequence[str],
    columns: Sequence[str] | None = None,
    statistic: Average = "mean",
) -> pd.DataFrame:
    """One row for each combination of `by`, such as mouse and day, in order of appearance.

    `columns` are averaged over the replicates that have a value; by default they are the number
    columns, except those named like a label (well, day). Any other column is kept if it is the same
    within every combination. Rows that are blank in all of `by` belong to nothing, and are dropped.
    """
    check_choice("statistic", statistic, Average)
    keys = existing(data, "by", by)
    averaged = measurements(data, keys) if columns is None else existing(data, "columns", columns)
    if not averaged or set(averaged) & set(keys):
        raise InputError("Choose a column of numbers to average, other than those that group rows.")
    belongs = data[keys].notna().any(axis=1)
    data = data if belongs.all() else take_rows(data, np.flatnonzero(belongs))
    groups = group_codes(data, keys)
    first, numeric = first_rows(groups), set(averaged)
    kept = [
        name
        for name in data.columns
        if name in numeric or name in keys or _same_within(data[name], first[groups])
    ]
    grouped = pd.DataFrame({name: numbers(data, name) for name in averaged}).groupby(groups)
    found = grouped.sum(min_count=1) if statistic == "sum" else grouped.agg(statistic)
    labels = take_rows(data[[name for name in kept if name not in numeric]], first)
    table = carry_marks(data, pd.concat([labels, found.reset_index(drop=True)], axis=1)[kept])
    # An average is a number whatever its parts were, and a sum of logs is no longer a plain log.
    for name in numeric & set(marked_columns(data)):
        logged = is_logged(data, name) and statistic != "sum"
        table = with_column(table, name, table[name], logged=logged)
    return table


def _stack(data: pd.DataFrame, names: list[str]) -> Any:
    """The cells row by row, so that each subject's measurements stay together."""
    parts = [data[name] for name in names]
    filled = [part for part in parts if part.notna().any()] or parts
    numeric = [part.name for part in filled if types.is_numeric_dtype(part)]
    if 0 < len(numeric) < len(filled):
        words = [part.name for part in filled if part.name not in numeric]
        raise InputError(
            f"Numbers ({listed(numeric, 3)}) cannot share a column with other values "
            f"({listed(words, 3)}). Leave some out, or change their kind."
        )
    joined = pd.concat(parts, ignore_index=True)
    if joined.dtype == object:
        joined = joined.astype("float64") if numeric else joined.astype("str").astype("category")
    return joined.array[np.arange(len(joined)).reshape(len(names), len(data)).T.ravel()]


def _same_within(values: "pd.Series[Any]", firsts: np.ndarray) -> bool:
    codes = pd.factorize(values)[0]
    return bool((codes == codes[firsts]).all())
