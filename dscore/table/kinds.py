"""What kind of thing a column holds. Kinds steer pickers and defaults; they forbid nothing."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal, cast, get_args

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.arrays import without_repeats
from dscore.core.pool import in_turn
from dscore.table.columns import YES_NO_WORDS, column, some_rows

Kind = Literal["number", "category", "yes_no", "date", "text", "id"]

MANY = 200  # distinct values are counted this far, since counting a million takes time
_FIRST_ROWS = 2_000
_SAMPLED_ROWS = 10_000
_NUMBER_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal")
_FEWEST_FOR_ID = 20  # in a shorter column, all values may differ by chance
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key)$|^id[\W_]|(user|cust\w*|subject)id$)|[a-z]I[dD]$"
)
# A column that runs 1, 2, 3 numbers the rows, unless its name says what it measures.
_MEASURE = re.compile(
    r"^[a-hj-mo-z]_?\d*$|(?i:(^|[\W_])(time|second|minute|hour|day|week|month|year|age|dose|step|"
    r"size|amount|score|value|signal|feature)s?_?\d*$)"
)


@dataclass(frozen=True)
class ColumnProfile:
    name: str
    kind: Kind
    distinct: int  # exact up to MANY, and some number above it otherwise
    missing: int


def profile(data: pd.DataFrame) -> dict[str, ColumnProfile]:
    return {name: profile_column(data, name) for name in in_turn(list(data.columns))}


def profile_column(data: pd.DataFrame, name: str) -> ColumnProfile:
    values = column(data, name)
    if types.is_numeric_dtype(values) and not types.is_bool_dtype(values):
        found = _profile_numbers(name, values.to_numpy())
    else:
        distinct = _count_distinct(values)
        missing = len(values) - int(values.count())
        found = ColumnProfile(name, _infer_kind(values, distinct), distinct, missing)
    marked = _marks(data.attrs, name).get("kind")
    return replace(found, kind=marked) if marked else found


def is_logged(data: pd.DataFrame, name: str) -> bool:
    """Whether the column is the plain natural log of another, so that differences are ratios."""
    return bool(_marks(data.attrs, name).get("logged"))


def marked_columns(data: pd.DataFrame) -> list[str]:
    return list(data.attrs.get("dscore", {}))


def with_column(
    data: pd.DataFrame, name: str, values: Any, *, kind: Kind | None = None, logged: bool = False
) -> pd.DataFrame:
    """A table with this column added or replaced. A `kind` overrules what the values suggest."""
    changed = data.copy(deep=False)
    changed[name] = values
    marks = {**data.attrs.get("dscore", {}), name: {"kind": kind, "logged": logged}}
    changed.attrs = {"dscore": {key: mark for key, mark in marks.items() if any(mark.values())}}
    return changed


def carry_marks(
    source: pd.DataFrame, result: pd.DataFrame, old_names: dict[str, str] | None = None
) -> pd.DataFrame:
    """`result` with the kinds and log marks of the columns that it shares with `source`."""
    marked = result.copy(deep=False)
    marks = source.attrs.get("dscore", {})
    before = {name: (old_names or {}).get(name, name) for name in result.columns}
    marked.attrs = {"dscore": {name: marks[old] for name, old in before.items() if old in marks}}
    return marked


def sound_marks(attrs: object) -> dict[Any, Any]:
    """The well-formed marks among `attrs` that came from a file, as `attrs` for a table."""
    marks = attrs.get("dscore") if isinstance(attrs, dict) else None
    if not isinstance(marks, dict):
        return {}
    kinds = (None, *get_args(Kind))
    sound = {n: m for n, m in marks.items() if isinstance(m, dict) and m.get("kind") in kinds}
    return {"dscore": sound}


def is_id_name(name: str) -> bool:
    return bool(_ID_NAME.search(name))


def _marks(attrs: dict[Any, Any], name: str) -> dict[str, Any]:
    return cast(dict[str, Any], attrs.get("dscore", {}).get(name, {}))


def _count_distinct(values: "pd.Series[Any]") -> int:
    if isinstance(values.dtype, pd.CategoricalDtype):
        return len(_occurring(values))
    if values.dtype == bool:
        return int(values.any()) + int(not values.all())
    try:
        early = len(values.array[:_FIRST_ROWS].dropna().unique())
        return int(early if early > MANY or len(values) <= _FIRST_ROWS else values.nunique())
    except TypeError:  # cells that hold lists
        return int(values.astype("str").nunique())


def _occurring(values: "pd.Series[Any]") -> "pd.Index[Any]":
    """A category's levels that occur, or more than MANY of them. The first rows often settle it."""
    categorical = cast(pd.Categorical, values.array)
    occurs = np.zeros(len(categorical.categories) + 1, dtype=bool)  # the last place is for blanks
    occurs[categorical.codes[:_FIRST_ROWS]] = True
    if not occurs[:-1].all() and occurs[:-1].sum() <= MANY:
        occurs[categorical.codes] = True
    return categorical.categories[occurs[:-1]]


def _infer_kind(values: "pd.Series[Any]", distinct: int) -> Kind:
    if types.is_bool_dtype(values):
        return "yes_no"
    if types.is_datetime64_any_dtype(values):
        return "date"
    if values.dtype == object and types.infer_dtype(values) in _NUMBER_OBJECTS:
        return "number"
    is_category = isinstance(values.dtype, pd.CategoricalDtype)
    if 0 < distinct <= 2:
        words = _occurring(values) if is_category else values.iloc[:_FIRST_ROWS].dropna()
        if _are_yes_no(words) and (is_category or _are_yes_no(values.dropna())):
            return "yes_no"
    return "category" if is_category else kind_of_strings(values)


def _are_yes_no(words: "pd.Series[Any] | pd.Index[Any]") -> bool:
    return all(word.strip().lower() in YES_NO_WORDS for word in words.astype("str").unique())


def _profile_numbers(name: str, values: np.ndarray) -> ColumnProfile:
    """In NumPy, because pandas' overhead for each call adds up over thousands of columns."""
    missing = np.count_nonzero(np.isnan(values)) if values.dtype.kind not in "iu" else 0
    seen = without_repeats(np.sort(values[:_FIRST_ROWS]))
    if len(seen) <= MANY and len(values) > _FIRST_ROWS:
        seen = without_repeats(np.sort(pd.unique(values)))
    kind: Kind = "number"
    if len(seen) == 2 and set(seen.tolist()) == {0, 1}:
        kind = "yes_no"
    elif is_id_name(str(name)) and len(seen) and (seen == seen.round()).all():
        repeats = len(seen) <= _FEWEST_FOR_ID and len(seen) < len(values) - missing
        kind = "category" if repeats else "id"
    elif len(seen) >= _FEWEST_FOR_ID and _counts_rows(values) and not _MEASURE.search(str(name)):
        kind = "id"
    return ColumnProfile(name, kind, len(seen), int(missing))


def _counts_rows(values: np.ndarray) -> bool:
    if values.dtype.kind not in "iu" or values[0] not in (0, 1):
        return False
    return int(values[-1]) == int(values[0]) + len(values) - 1 and bool(
        (np.diff(values) == 1).all()
    )


def kind_of_strings(strings: "pd.Series[Any]") -> Kind:
    """Category, text or ID. A long column is judged on a fixed random sample of its rows."""
    share_seen = min(1, _SAMPLED_ROWS / max(1, len(strings)))
    if share_seen < 1:
        strings = strings.iloc[some_rows(len(strings), _SAMPLED_ROWS)]
    present = strings.dropna().astype("str")
    repeats = len(present) - present.nunique()
    if 2 * repeats >= len(present) or len(present) < _FEWEST_FOR_ID:
        return "category"
    if present.iloc[:_FIRST_ROWS].str.count(" ").mean() >= 2:
        return "text"
    # A repeat shows only when its twin was sampled too, so the 5% allowed shrinks with the sample.
    return "id" if repeats < 0.05 * len(present) * share_seen else "category"
