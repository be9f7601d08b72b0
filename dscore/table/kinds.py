"""What kind of thing a column holds. Kinds steer pickers and defaults; they forbid nothing."""

import re
from dataclasses import dataclass
from typing import Any, Literal, cast, get_args

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.table.columns import YES_NO_WORDS, column

Kind = Literal["number", "category", "yes_no", "date", "text", "id"]

MANY = 200  # distinct values are counted this far, since counting a million takes time
_FIRST_ROWS = 2_000
_FEWEST_FOR_ID = 20  # in a shorter column, all values may differ by chance
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key)$|^id[\W_]|(user|cust\w*|subject)id$)|[a-z]I[dD]$"
)


@dataclass(frozen=True)
class ColumnProfile:
    name: str
    kind: Kind
    distinct: int  # exact up to MANY, and some number above it otherwise
    missing: int


def profile(data: pd.DataFrame) -> dict[str, ColumnProfile]:
    return {name: profile_column(data, name) for name in data.columns}


def profile_column(data: pd.DataFrame, name: str) -> ColumnProfile:
    values = column(data, name)
    distinct = _count_distinct(values)
    kind = _marks(values.attrs, name).get("kind") or _infer_kind(values, distinct)
    return ColumnProfile(name, kind, distinct, len(values) - int(values.count()))


def is_logged(data: pd.DataFrame, name: str) -> bool:
    """Whether the column is the plain natural log of another, so that differences are ratios."""
    return bool(_marks(data.attrs, name).get("logged"))


def with_column(
    data: pd.DataFrame, name: str, values: Any, *, kind: Kind | None = None, logged: bool = False
) -> pd.DataFrame:
    """A table with this column added or replaced. A `kind` overrules what the values suggest."""
    changed = data.copy(deep=False)
    changed[name] = values
    marks = {**data.attrs.get("dscore", {}), name: {"kind": kind, "logged": logged}}
    changed.attrs = {"dscore": {key: mark for key, mark in marks.items() if any(mark.values())}}
    return changed


def carry_marks(source: pd.DataFrame, result: pd.DataFrame) -> pd.DataFrame:
    """`result` with the kinds and log marks of the columns that it shares with `source`."""
    marked = result.copy(deep=False)
    marks = source.attrs.get("dscore", {})
    marked.attrs = {"dscore": {name: marks[name] for name in result.columns if name in marks}}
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
    if values.dtype == object:
        values = values.astype("str")
    early = values.iloc[:_FIRST_ROWS].nunique()
    return int(early if early > MANY or len(values) <= _FIRST_ROWS else values.nunique())


def _infer_kind(values: "pd.Series[Any]", distinct: int) -> Kind:
    if types.is_bool_dtype(values):
        return "yes_no"
    if types.is_datetime64_any_dtype(values):
        return "date"
    if types.is_numeric_dtype(values):
        return _kind_of_numbers(values, distinct)
    if values.dtype == object and types.infer_dtype(values) in ("integer", "floating"):
        return "number"
    if 0 < distinct <= 2:
        words = [str(value).strip().lower() for value in values.dropna().unique()]
        if all(word in YES_NO_WORDS for word in words):
            return "yes_no"
    if isinstance(values.dtype, pd.CategoricalDtype):
        return "category"
    return kind_of_strings(values.astype("str"))


def _kind_of_numbers(values: "pd.Series[Any]", distinct: int) -> Kind:
    if distinct == 2 and values.min() == 0 and values.max() == 1:
        return "yes_no"
    if is_id_name(str(values.name)) and (values.dropna() % 1 == 0).all():
        return "category" if distinct <= _FEWEST_FOR_ID and distinct < values.count() else "id"
    if types.is_integer_dtype(values) and distinct >= _FEWEST_FOR_ID and not values.hasnans:
        first = values.iloc[0]
        counts_rows = first in (0, 1) and values.iloc[-1] == first + len(values) - 1
        if counts_rows and (np.diff(values.to_numpy()) == 1).all():
            return "id"
    return "number"


def kind_of_strings(strings: "pd.Series[str]") -> Kind:
    present = strings.dropna()
    spread = present.iloc[:: max(1, len(present) // 50_000)]
    share_distinct = spread.nunique() / max(1, len(spread))
    if share_distinct <= 0.5 or len(present) < _FEWEST_FOR_ID:
        return "category"
    if spread.iloc[:_FIRST_ROWS].str.count(" ").mean() >= 2:
        return "text"
    return "id" if share_distinct > 0.95 and present.nunique() > 0.95 * len(present) else "category"
