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
from dscore.table.columns import (
    SECONDS_IN,
    YES_NO_WORDS,
    Level,
    Levels,
    duration_unit,
    level_scores,
    levels,
    listed,
)
from dscore.table.expressions.values import durations_of
from dscore.table.inference.marks import Kind, carry_marks, is_logged, with_column
from dscore.table.inference.natural_levels import described_like
from dscore.table.reading.dates import numbers_as_dates, read_dates
from dscore.table.reading.durations import as_timedeltas
from dscore.table.reading.numbers import parse_number, read_numbers
from dscore.table.reading.report import DateOrder, Decimal

_ALREADY = (("date", "M"), ("duration", "m"))  # a kind, and NumPy's letter for its type


def change_kind(
    data: pd.DataFrame,
    learn_from: pd.DataFrame | None = None,
    *,
    column: str,
    kind: Kind,
    yes: Level | None = None,
    decimal: Decimal | None = None,
    date_order: DateOrder | None = None,
    blank_failures: bool = False,
) -> pd.DataFrame:
    """Treat a column as numbers, a category, a scale, yes/no, dates, durations, text or an ID.

    Text becomes numbers and dates as it does in `read_table`. Years, 20240131, Unix seconds and
    a spreadsheet's day numbers also become dates. Blanks stay blank.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    learn_from : DataFrame, optional
        The first table, as it was before this step, when `data` is a second one. Its decimal mark,
        date order and order of levels then apply, and a value that cannot be converted is blank.
    column : str
        The column to convert.
    kind : {"number", "category", "ordered", "yes_no", "date", "duration", "text", "id"}
        What it should hold. An ordered category takes its levels in their present order, which
        `order_levels` sets. Numbers become a duration in the column's unit, or else in seconds.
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
    if (is_number and kind in ("number", "id")) or (kind, values.dtype.kind) in _ALREADY:
        return with_column(data, column, values, kind=kind, logged=is_logged(data, column))
    if is_number and kind == "duration":
        seconds = columns.numbers(data, column) * SECONDS_IN[duration_unit(data, column)]
        durations = as_timedeltas(seconds)
        if (np.isnat(durations) != np.isnan(seconds)).any():
            raise InputError(f"'{column}' holds values too large to be durations.")
        return with_column(data, column, durations, kind=kind)
    if learn_from is not None:
        data = described_like(carry_marks(learn_from, learn_from.filter([column])), data)
    if kind == "number" and (values.dtype.kind == "m" or _is_scale_of_words(data, column)):
        return with_column(data, column, columns.raw_numbers(data, column), kind=kind)
    found = levels(data, column)
    known = found if learn_from is None else levels(learn_from, column)
    if kind == "yes_no":
        new_labels: Any = _as_yes_no(found, known, yes)
    elif kind == "number":
        new_labels = _as_numbers(found, known, decimal)
    elif kind == "date":
        new_labels = _as_dates(found, known, date_order)
    elif kind == "duration":
        new_labels = durations_of(column, _texts(found))
    elif kind in ("category", "ordered"):
        order = dict.fromkeys(map(str, [*known.labels, *found.labels]))
        categories = pd.Index(list(order), dtype="str")
        new_labels = pd.Categorical(list(map(str, found.labels)), categories, kind == "ordered")
    else:
        new_labels = pd.array(list(map(str, found.labels)), dtype="str")
    failed = [label for label, lost in zip(found.labels, pd.isna(new_labels), strict=True) if lost]
    if failed and learn_from is None and (not blank_failures or failed == found.labels):
        advice = " Choose to leave such cells blank, or choose another kind."
        raise InputError(
            f"'{column}' holds values that are no {kind}: {listed(failed, 5)}."
            + advice * (len(failed) < len(found.labels))
        )
    converted = pd.api.extensions.take(new_labels, found.codes, allow_fill=True)
    return with_column(data, column, converted, kind=kind)


def _is_scale_of_words(data: pd.DataFrame, column: str) -> bool:
    scores = level_scores(data, column)
    return bool(scores) and any(parse_number(str(label)) is None for label in scores or ())


def _as_yes_no(found: Levels, known: Levels, yes: Level | None) -> Any:
    if yes is not None:
        chosen = str(known.labels[known.code_of(yes)])
        return pd.array([str(label) == chosen for label in found.labels], dtype="boolean")
    meanings = YES_NO_WORDS | {"0": False, "1": True}
    if not meanings.keys() >= set(_words(known)):
        raise InputError(
            f"Choose the level that means yes. '{known.name}' has {listed(known.labels)}."
        )
    return pd.array([meanings.get(word) for word in _words(found)], dtype="boolean")


def _as_numbers(found: Levels, known: Levels, decimal: str | None) -> np.ndarray:
    if YES_NO_WORDS.keys() >= set(_words(known)):
        return np.array(
            [int(YES_NO_WORDS[w]) if w in YES_NO_WORDS else np.nan for w in _words(found)]
        )
    numbers = read_numbers(_texts(known), decimal)
    if numbers.undecided and "," in numbers.undecided:
        raise InputError(f"{numbers.undecided!r} can be read in two ways. Choose the decimal mark.")
    if found is not known:
        numbers = read_numbers(_texts(found), decimal or numbers.decimal or ".")
    return numbers.values


def _as_dates(found: Levels, known: Levels, order: str | None) -> np.ndarray:
    if found is not known:
        order = order or read_dates(_date_texts(known), None).order
    texts = _date_texts(found)
    dates = read_dates(texts, order)
    if dates.undecided:
        raise InputError(f"{dates.undecided!r} can be read in two ways. Choose the date order.")
    seconds = pd.to_numeric(texts.to_pandas(), errors="coerce").to_numpy(dtype=float)
    is_unix = (seconds >= 1e8) & (seconds < 1e10)  # the years 1973 to 2286
    return np.where(is_unix, np.where(is_unix, seconds, 0).astype("M8[s]"), dates.values)


def _date_texts(found: Levels) -> Any:
    texts = numbers_as_dates(_texts(found))
    # A month or a year alone stands for its first day.
    for short, full in (
        (r"^([12]\d{3})[-/M](\d\d)$", r"\1-\2-01"),
        (r"^([12]\d{3})$", r"\1-01-01"),
        (r"^(\pL+)\.?[- ](\d{4})$", r"1 \1 \2"),
    ):
        texts = pc.replace_substring_regex(texts, short, full)
    return texts


def _words(found: Levels) -> list[str]:
    return [str(label).strip().lower() for label in found.labels]


def _texts(found: Levels) -> Any:
    return pa.array([str(label).strip() for label in found.labels], pa.string())
