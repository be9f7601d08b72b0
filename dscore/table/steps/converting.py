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
from dscore.table.columns import YES_NO_WORDS, Level, Levels, levels, listed, positive_code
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
    """The table with `column` as a number, category, yes/no, date, text or ID.

    Text becomes numbers and dates as it does in `read_table`, whose `decimal` and `date_order`
    these are. Years, 20240131, Unix seconds and a spreadsheet's day numbers also become dates.
    For yes/no, the level `yes` is yes and every other is no. A value that cannot be converted is
    an error, unless `blank_failures` allows it to become blank.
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
        meanings: Any = _as_yes_no(found, yes)
    elif kind == "number":
        meanings = _as_numbers(found, decimal)
    elif kind == "date":
        meanings = _as_dates(found, date_order)
    else:
        texts = pd.Index([str(label) for label in found.labels], dtype="str")
        meanings = pd.Categorical(texts, texts.unique()) if kind == "category" else texts.array
    failed = [label for label, lost in zip(found.labels, pd.isna(meanings), strict=True) if lost]
    if failed and (not blank_failures or len(failed) == len(found.labels)):
        advice = " Choose to leave such cells blank, or choose another kind."
        raise InputError(
            f"'{column}' holds values that are no {kind}: {listed(failed, 5)}."
            + advice * (len(failed) < len(found.labels))
        )
    converted = pd.api.extensions.take(meanings, found.codes, allow_fill=True)
    return with_column(data, column, converted, kind=kind)


def _as_yes_no(found: Levels, yes: Level | None) -> Any:
    spelled = {str(label).strip().lower() for label in found.labels}
    if yes is None and not spelled <= {*YES_NO_WORDS, "0", "1"}:
        raise InputError(
            f"Choose the level that means yes. '{found.name}' has {listed(found.labels)}."
        )
    if yes is None:
        words = [str(label).strip().lower() for label in found.labels]
        return pd.array([YES_NO_WORDS.get(word, word == "1") for word in words], dtype="boolean")
    return pd.array(np.arange(len(found.labels)) == positive_code(found, yes), dtype="boolean")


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
    is_unix = (seconds >= 1e8) & (seconds < 1e10)
    return np.where(is_unix, np.where(is_unix, seconds, 0).astype("M8[s]"), dates.values)


def _texts(found: Levels) -> Any:
    return pa.array([str(label).strip() for label in found.labels], pa.string())
