"""Changing what kind of thing a column holds."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api import types

from dscore.core.errors import InputError
from dscore.core.options import check_choice
from dscore.table import columns
from dscore.table.columns import YES_NO_WORDS, Level, Levels, levels, listed
from dscore.table.kinds import Kind, is_logged, with_column
from dscore.table.reading.dates import numbers_as_dates, read_dates
from dscore.table.reading.numbers import read_numbers
from dscore.table.reading.report import DateOrder, Decimal


def change_kind(
    data: pd.DataFrame,
    *,
    column: str,
    kind: Kind,
    yes: Level | None = None,
    decimal: Decimal | None = None,
    date_order: DateOrder | None = None,
    blank_failures: bool = False,
) -> pd.DataFrame:
    """Treat a column as numbers, a category, yes/no, dates, free text or an ID.

    Text becomes numbers and dates as it does in `read_table`. Years, 20240131, Unix seconds and
    a spreadsheet's day numbers also become dates. Blanks stay blank.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    column : str
        The column to convert.
    kind : {"number", "category", "yes_no", "date", "text", "id"}
        What it should hold.
    yes : str, number or bool, optional
        For "yes_no", the level that means yes; every other means no. Not needed for words such as
        yes and no, or for 0 and 1.
    decimal : {".", ","}, optional
        For "number", the decimal mark. By default it is inferred from the values.
    date_order : {"day_first", "month_first"}, optional
        For "date", how to read 03/04/2024. By default it is inferred from the values.
    blank_failures : bool, default False
        Leave a value blank if it cannot be converted. By default that is an error.

    Returns
    -------
    DataFrame
        The table with the column converted.

    Examples
    --------
    >>> import dscore
    >>> import pandas as pd
    >>> doses = pd.DataFrame({"dose": ["1,5", "2,25", "lost"]})
    >>> dscore.change_kind(doses, column="dose", kind="number", blank_failures=True).dose.tolist()
    [1.5, 2.25, nan]
    """
    check_choice("kind", kind, Kind)
    check_choice("decimal", decimal or ".", Decimal)
    check_choice("date_order", date_order or "day_first", DateOrder)
    values = columns.column(data, column)
    is_number = types.is_numeric_dtype(values) and not types.is_bool_dtype(values)
    if (is_number and kind in ("number", "id")) or (
        kind == "date" and types.is_datetime64_any_dtype(values)
    ):
        return with_column(data, column, values, kind=kind, logged=is_logged(data, column))
    found = levels(data, column)
    if kind == "yes_no":
        new_labels: Any = _as_yes_no(found, yes)
    elif kind == "number":
        new_labels = _as_numbers(found, decimal)
    elif kind == "date":
        new_labels = _as_dates(found, date_order)
    else:
        texts = pd.Index([str(label) for label in found.labels], dtype="str")
        new_labels = pd.Categorical(texts, texts.unique()) if kind == "category" else texts.array
    failed = [label for label, lost in zip(found.labels, pd.isna(new_labels), strict=True) if lost]
    if failed and (not blank_failures or len(failed) == len(found.labels)):
        advice = " Choose to leave such cells blank, or choose another kind."
        raise InputError(
            f"'{column}' holds values that are no {kind}: {listed(failed, 5)}."
            + advice * (len(failed) < len(found.labels))
        )
    converted = pd.api.extensions.take(new_labels, found.codes, allow_fill=True)
    return with_column(data, column, converted, kind=kind)


def _as_yes_no(found: Levels, yes: Level | None) -> Any:
    if yes is not None:
        return pd.array(np.arange(len(found.labels)) == found.code_of(yes), dtype="boolean")
    words = [str(label).strip().lower() for label in found.labels]
    if not set(words) <= {*YES_NO_WORDS, "0", "1"}:
        raise InputError(
            f"Choose the level that means yes. '{found.name}' has {listed(found.labels)}."
        )
    return pd.array([YES_NO_WORDS.get(word, word == "1") for word in words], dtype="boolean")


def _as_numbers(found: Levels, decimal: str | None) -> np.ndarray:
    words = [str(label).strip().lower() for label in found.labels]
    if all(word in YES_NO_WORDS for word in words):
        return np.array([YES_NO_WORDS[word] for word in words], dtype=np.int64)
    numbers = read_numbers(_texts(found), decimal)
    if numbers.undecided and "," in numbers.undecided:
        raise InputError(f"{numbers.undecided!r} can be read in two ways. Choose the decimal mark.")
    return numbers.values


def _as_dates(found: Levels, order: str | None) -> np.ndarray:
    texts = numbers_as_dates(_texts(found))
    # A month or a year alone stands for its first day.
    for short, full in (
        (r"^([12]\d{3})[-/M](\d\d)$", r"\1-\2-01"),
        (r"^([12]\d{3})$", r"\1-01-01"),
        (r"^(\pL+)\.?[- ](\d{4})$", r"1 \1 \2"),
    ):
        texts = pc.replace_substring_regex(texts, short, full)
    dates = read_dates(texts, order)
    if dates.undecided:
        raise InputError(f"{dates.undecided!r} can be read in two ways. Choose the date order.")
    seconds = pd.to_numeric(texts.to_pandas(), errors="coerce").to_numpy(dtype=float)
    is_unix = (seconds >= 1e8) & (seconds < 1e10)  # the years 1973 to 2286
    return np.where(is_unix, np.where(is_unix, seconds, 0).astype("M8[s]"), dates.values)


def _texts(found: Levels) -> Any:
    return pa.array([str(label).strip() for label in found.labels], pa.string())
