"""Changing what a row stands for: one measurement, or one subject."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.limits import MEGABYTE, check_limit
from dscore.core.options import check_choice
from dscore.table.columns import levels, numbers
from dscore.table.inference.condition_names import measurements
from dscore.table.inference.marks import (
    carry_marks,
    is_logged,
    is_plain,
    marked_columns,
    marks_of,
    with_column,
    with_marks,
)
from dscore.table.inference.order import natural_order
from dscore.table.reading.names import unique_names
from dscore.table.rows import as_texts, first_rows, group_codes, take_or_blank, take_rows
from dscore.table.steps.checks import check_new_name, checked_columns
from dscore.table.steps.stacking import one_column, shared_marks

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
    check_limit("table_mb", len(stacked) * data[others].memory_usage().sum() / MEGABYTE)
    marks = shared_marks([(data, each) for each in stacked])
    if is_plain(data):  # such a table's stated kinds never carried over
        marks = {"logged": marks.get("logged")}
    values = _stack(data, stacked, marks.get("scores"))

    rows = np.repeat(np.arange(len(data)), len(stacked))
    long = take_rows(data[others], rows)
    if not others or group_codes(data, others).max(initial=-1) + 1 < len(data):
        row_name = unique_names([*map(str, others), name, value, "row"])[-1]
        long = with_column(long, row_name, rows + 1, kind="id")
    codes, distinct = pd.factorize(pd.Index(labels).astype("str"))
    long = with_column(long, name, pd.Categorical.from_codes(np.tile(codes, len(data)), distinct))
    return with_marks(with_column(long, value, values), {value: marks})


def long_to_wide(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    by: Sequence[str],
    name: str,
    columns: Sequence[str],
) -> pd.DataFrame:
    """Spread measurements over a column for each condition, so that each row is one subject.

    Two rows for one subject and condition are an error: `average_replicates` makes them one.
    Rows that are blank in all of `by` are dropped, and a blank condition gets a column "(blank)".

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. Its conditions
        then get their columns too, even if they are blank.
    by : list of str
        The columns that tell one subject from another.
    name : str
        The column of conditions, such as the visit, whose levels name the new columns.
    columns : list of str
        The measurements. With several, a new column is named for both, as in "weight day 1".

    Returns
    -------
    DataFrame
        A row for each combination of `by`, in order of appearance, with a blank where it lacks a
        condition. Any other column is kept if it is constant within every combination.

    Examples
    --------
    >>> import dscore
    >>> times = dscore.load_sample("reaction_times")
    >>> list(dscore.long_to_wide(times, by=["subject"], name="session", columns=["errors"]))
    ['subject', 'group', 'day 1', 'day 2', 'day 3']
    """
    keys, spread = checked_columns(data, "by", by), checked_columns(data, "columns", columns)
    if len({*keys, name, *spread}) < len(keys) + 1 + len(spread):
        raise InputError("A column can be a subject, a condition or a measurement, but only one.")
    data = _with_a_key(data, keys)
    known = data if learn_from is None else _with_a_key(learn_from, keys)
    conditions = as_texts(data, name).fillna("(blank)")
    labels = pd.Index([*map(str, levels(known, name).labels), *conditions.unique()]).unique()
    kept = [n for n in _constant_within(known, keys) if n in data and n not in (name, *spread)]
    groups = group_codes(data, keys)
    first = first_rows(groups)
    check_limit("columns", len(kept) + len(labels) * len(spread))
    check_limit("table_mb", 8 * len(first) * len(labels) * (len(spread) + 1) / MEGABYTE)
    cells = np.full((len(first), len(labels)), -1)
    places = labels.get_indexer(pd.Index(conditions))
    cells[groups, places] = np.arange(len(data))
    if len(lost := np.flatnonzero(cells[groups, places] != np.arange(len(data)))):
        who = ", ".join(str(data[key].iloc[lost[0]]) for key in keys)
        raise InputError(
            f"'{who}' has more than one row for '{conditions.iloc[lost[0]]}'. Average the "
            "replicates first, or add a column that tells such rows apart."
        )
    pairs = [(each, label) for each in spread for label in labels]
    titles = [f"{each} {label}" if len(spread) > 1 else label for each, label in pairs]
    titles = unique_names([*kept, *titles])[len(kept) :]
    parts = [take_or_blank(data[[each]], cells[:, labels.get_loc(label)]) for each, label in pairs]
    wide = pd.concat([take_rows(data[kept], first), *parts], axis=1).set_axis(
        [*kept, *titles], axis=1
    )
    marks = {
        title: marks_of(data, each) | {"label": None, "role": None}
        for title, (each, _) in zip(titles, pairs, strict=True)
    }
    return with_marks(carry_marks(data, wide), marks)


def average_replicates(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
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
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. The same columns
        are then averaged, as far as `data` has them.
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
    known = data if learn_from is None else learn_from
    averaged = list(
        measurements(known, keys) if columns is None else checked_columns(known, "columns", columns)
    )
    averaged = [name for name in averaged if name in data]  # a second table may lack the target
    if not averaged or set(averaged) & set(keys):
        raise InputError("Choose a column of numbers to average, other than those that group rows.")
    data = _with_a_key(data, keys)
    groups = group_codes(data, keys)
    first, numeric = first_rows(groups), set(averaged)
    staying = numeric.union(_constant_within(data, keys))
    kept = [name for name in data.columns if name in staying]
    grouped = pd.DataFrame({name: numbers(data, name) for name in averaged}).groupby(groups)
    found = grouped.sum(min_count=1) if statistic == "sum" else grouped.agg(statistic)
    labels = take_rows(data[[name for name in kept if name not in numeric]], first)
    table = carry_marks(data, pd.concat([labels, found.reset_index(drop=True)], axis=1)[kept])
    # An average is a number whatever its parts were, and a sum of logs is no longer a plain log.
    for name in numeric & set(marked_columns(data)):
        logged = is_logged(data, name) and statistic != "sum"
        table = with_column(table, name, table[name], logged=logged)
    return table


def _stack(data: pd.DataFrame, names: list[str], scores: dict[str, float] | None) -> Any:
    """The cells row by row, so that each subject's measurements stay together."""
    joined = one_column([data[name] for name in names], scores)
    differ = any(data[name].dtype != joined.dtype for name in names)
    if differ and joined.dtype == "category" and not joined.ordered:
        labels = sorted(joined.categories)
        joined = joined.reorder_categories(labels if is_plain(data) else natural_order(labels))
    return joined[np.arange(len(joined)).reshape(len(names), len(data)).T.ravel()]


def _constant_within(data: pd.DataFrame, keys: list[str]) -> list[str]:
    """The columns that have one value for each combination of `keys`, which are among them."""
    groups = group_codes(data, keys)
    firsts = first_rows(groups)[groups]
    codes = ((name, pd.factorize(data[name])[0]) for name in data.columns)
    return [name for name, own in codes if (own == own[firsts]).all()]


def _with_a_key(data: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    belongs = data[checked_columns(data, "by", keys)].notna().any(axis=1)
    return data if belongs.all() else take_rows(data, np.flatnonzero(belongs))
