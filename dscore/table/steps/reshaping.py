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
from dscore.table.steps.checks import check_new_name, checked_columns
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
    """Stack several columns into one, so that each row holds a single measurement.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        Two or more columns to stack, such as one for each day.
    name : str, default "condition"
        The new column that says which column a value came from.
    value : str, default "value"
        The new column of values.
    labels : list of str, optional
        What to write in `name` for each of `columns`; by default their names. Columns with the
        same label are replicates.

    Returns
    -------
    DataFrame
        A row for each cell of `columns`, blank ones included. The other columns are repeated, and
        if they do not tell the original rows apart, a column "row" is added that does.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> wide = pd.DataFrame({"mouse": ["a", "b"], "pre": [20, 22], "post": [23, 21]})
    >>> dscore.wide_to_long(wide, columns=["pre", "post"], name="visit", value="weight")
      mouse visit  weight
    0     a   pre      20
    1     a  post      23
    2     b   pre      22
    3     b  post      21
    """
    stacked = checked_columns(data, "columns", columns)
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
    """Reduce repeated measurements to one row for each subject and condition.

    Tests take rows to be independent, which replicates of one subject are not. Blank values are
    skipped, and rows that are blank in all of `by` are dropped.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    by : list of str
        Rows that agree in all of these columns, such as mouse and day, are replicates.
    columns : list of str, optional
        The columns to average. By default the number columns, except those named like a label
        (well, day).
    statistic : {"mean", "median", "sum"}, default "mean"
        How to combine the replicates.

    Returns
    -------
    DataFrame
        A row for each combination of `by`, in order of appearance. A column that is not averaged
        is kept if it is constant within every combination.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> wells = pd.DataFrame({"mouse": ["a", "a", "b", "b"], "signal": [1.0, 2.0, 4.0, None]})
    >>> dscore.average_replicates(wells, by=["mouse"])
      mouse  signal
    0     a     1.5
    1     b     4.0
    """
    check_choice("statistic", statistic, Average)
    keys = checked_columns(data, "by", by)
    averaged = (
        measurements(data, keys) if columns is None else checked_columns(data, "columns", columns)
    )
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
    """Whether each row has the same value as the first row of its group, which `firsts` gives."""
    codes = pd.factorize(values)[0]
    return bool((codes == codes[firsts]).all())
