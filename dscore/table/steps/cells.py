"""Writing into cells: filling blanks, and correcting a single value."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api import types

from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_whole
from dscore.table import columns as table_columns
from dscore.table.columns import YES_NO_WORDS, Level
from dscore.table.expressions.values import durations_of
from dscore.table.inference.marks import carry_marks
from dscore.table.inference.natural_levels import described_like
from dscore.table.reading.numbers import parse_number
from dscore.table.rows import as_texts, group_codes, learned_groups, rows_in_order, take_or_blank
from dscore.table.steps.checks import checked_columns

Fill = Literal["value", "mean", "median", "mode", "previous", "next"]


def fill_blanks(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    columns: Sequence[str],
    method: Fill = "value",
    value: Level | None = None,
    by: Sequence[str] | None = None,
    order_by: str | None = None,
) -> pd.DataFrame:
    """Fill the blanks in some columns.

    Later analyses take a filled cell for a measured one, so filling with an average makes the
    spread too small and intervals too narrow. A blank with nothing to fill it from stays blank.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. Its mean, median
        or commonest value is then used.
    columns : list of str
        The columns to fill.
    method : {"value", "mean", "median", "mode", "previous", "next"}, default "value"
        Fill with `value`, with the column's mean, median or commonest value (the first in order,
        if several tie), or with the nearest value in an earlier or a later row.
    value : str, number or bool, optional
        For the method "value". A date is written 2024-01-31, and a duration 1:30:00.
    by : list of str, optional
        Each blank is filled from the rows that agree with its own in these columns.
    order_by : str, optional
        The column that says which rows are earlier. By default the table's own order.

    Returns
    -------
    DataFrame
        The table with the blanks filled.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> people = pd.DataFrame({"sex": ["f", "f", "m", "m"], "height": [165, None, 180, None]})
    >>> dscore.fill_blanks(people, columns=["height"], method="median", by=["sex"]).height.tolist()
    [165.0, 165.0, 180.0, 180.0]
    """
    check_choice("method", method, Fill)
    if (value is None) == (method == "value"):
        raise InputError('Give a value to fill with if, and only if, the method is "value".')
    names = checked_columns(data, "columns", columns)
    keys = checked_columns(data, "by", by) if by else []
    if learn_from is not None:
        checked_columns(learn_from, "columns", names)
        data = _typed_like(learn_from, data, names)
    changed = data.copy(deep=False)
    for name in names:
        values = data[name].reset_index(drop=True)
        if value is not None:
            fills = _cell(values, value)
        elif method in ("previous", "next"):
            fills = _nearest(values, group_codes(data, keys), rows_in_order(data, order_by), method)
        else:
            groups, first_groups = learned_groups(data, learn_from, keys)
            averages = _averages(
                data if learn_from is None else learn_from, name, first_groups, method
            )
            fills = averages.reindex(groups).reset_index(drop=True)
        changed[name] = _written(values, values.isna().to_numpy(), fills).array
    return carry_marks(data, changed)


def correct_cell(
    data: pd.DataFrame,
    *,
    column: str,
    row: Level,
    value: Level | None,
    key: str | None = None,
    was: str | None = None,
) -> pd.DataFrame:
    """Change one cell, such as a value that was mistyped.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    column : str
        The cell's column.
    row : str or number
        The cell's row: its value in the column `key`, or without one its number, from 1.
    value : str, number, bool or None
        The right value, or None for a blank. A date is written 2024-01-31.
    key : str, optional
        A column, such as an ID, in which exactly one row has the value `row`.
    was : str, optional
        What the cell holds now, or "" for a blank. If it holds neither this nor `value`, that is
        an error, so that the correction cannot land on the wrong cell of another file.

    Returns
    -------
    DataFrame
        The table with the cell changed.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> mice = pd.DataFrame({"mouse": ["a", "b"], "weight": [20.5, 210.0]})
    >>> dscore.correct_cell(mice, column="weight", key="mouse", row="b", value=21).weight.tolist()
    [20.5, 21.0]
    """
    values = table_columns.column(data, column).reset_index(drop=True)
    place = find_row(data, row, key)
    new = None if value is None else _cell(values, value)
    changed = data.copy(deep=False)
    changed[column] = _written(values, np.arange(len(data)) == place, new).array
    now = cell_text(data, column, place)
    if was is not None and now not in (was, cell_text(changed, column, place)):
        raise InputError(
            f"A correction expects '{was}' in '{column}' of row '{row}', which holds '{now}'. "
            "The table has changed since it was made, so edit or remove that step."
        )
    return carry_marks(data, changed)


def find_row(data: pd.DataFrame, row: Level, key: str | None) -> int:
    """The position, from 0, of the row that `correct_cell` names."""
    if key is None:
        check_whole("row", row, 1, len(data))
        return int(row) - 1
    places = np.flatnonzero(as_texts(data, key) == str(row))
    if len(places) != 1:
        raise InputError(f"{len(places):,} rows have '{row}' in '{key}'. A correction needs one.")
    return int(places[0])


def cell_text(data: pd.DataFrame, column: str, place: int) -> str:
    return str(as_texts(data[[column]].iloc[[place]], column).fillna("").iloc[0])


def _cell(values: "pd.Series[Any]", value: Level) -> Any:
    """A value as it was typed, in the column's own type."""
    text, kind = str(value).strip(), values.dtype.kind
    found: Any = value
    if types.is_bool_dtype(values):
        wanted, found = "yes or no", (YES_NO_WORDS | {"0": False, "1": True}).get(text.lower())
    elif kind in "iuf":
        wanted = "a number, such as 1250 or 1.25"
        if isinstance(value, str):
            found = int(text) if text.isdecimal() and len(text) < 19 else parse_number(text)
    elif kind == "M":
        wanted = "a date, such as 2024-01-31"
        found = pd.to_datetime(text, errors="coerce", format="ISO8601").tz_localize(None)
        found = found.tz_localize(values.dt.tz, ambiguous="NaT", nonexistent="NaT")
    elif kind == "m":
        wanted = "a duration, such as 1:30:00"
        found = durations_of(str(values.name), pa.array([text]))[0]
    else:
        known = values.cat.categories if values.dtype == "category" else ()
        wanted, found = "some text", next((x for x in known if str(x) == text), text or None)
    if pd.isna(found):
        raise InputError(f"'{values.name}' needs {wanted}, not '{value}'.")
    return found


def _written(values: "pd.Series[Any]", where: np.ndarray, new: Any) -> "pd.Series[Any]":
    """The column with `new`, one value or one for each row, in a type that can hold both."""
    if not where.any():
        return values
    added = pd.Series(new[where] if isinstance(new, pd.Series) else [new]).dropna()
    if values.dtype == "category":
        unknown = pd.Index(added.unique().tolist()).difference(values.cat.categories)
        if len(unknown) and values.cat.ordered:
            raise InputError(f"'{unknown[0]}' is no level of the ordered '{values.name}'.")
        values = values.cat.add_categories(unknown)
        new = new.astype(object) if isinstance(new, pd.Series) else new
    elif types.is_integer_dtype(values) and (added % 1 != 0).any():
        values = values.astype("float64")
    elif values.dtype.kind in "iu" and new is None:  # as floats, long IDs would lose digits
        values = values.astype("Int64" if values.abs().max() > 2**53 else "float64")
    elif values.dtype == bool and new is None:
        values = values.astype("boolean")
    elif values.dtype == "float32":
        values = values.astype("float64")
    return values.mask(where, new)


def _nearest(
    values: "pd.Series[Any]", groups: np.ndarray, order: np.ndarray, method: str
) -> "pd.Series[Any]":
    grouped = values.iloc[order].groupby(groups[order])
    return (grouped.ffill() if method == "previous" else grouped.bfill()).reindex(values.index)


def _averages(data: pd.DataFrame, name: str, groups: np.ndarray, method: str) -> "pd.Series[Any]":
    """By group."""
    values = table_columns.column(data, name).reset_index(drop=True)
    if method == "mode":
        counts = values.groupby([groups, values], observed=True).size()
        pairs = counts.sort_values(ascending=False, kind="stable").index
        by_group = pd.Series(pairs.get_level_values(1), pairs.get_level_values(0))
        return by_group[~by_group.index.duplicated()]
    if values.dtype.kind not in "iufMm":
        raise InputError(f"'{name}' has no {method}. Fill it with its commonest value instead.")
    if values.dtype.kind in "iuf":
        values = pd.Series(table_columns.numbers(data, name))
    averages = values.groupby(groups).agg(method)
    return averages if averages.dtype.kind == "f" else averages.dt.floor("s")


def _typed_like(first: pd.DataFrame, data: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """A column that is wholly blank in a short table has no type of its own."""
    changed = data.copy(deep=False)
    for name in names:
        if not data[name].count():
            known = first[[name]]
            changed[name] = take_or_blank(known, np.full(len(data), -1))[name].array
    return described_like(carry_marks(first, first[names]), changed)
