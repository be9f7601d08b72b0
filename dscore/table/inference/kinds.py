"""What kind of thing a column holds. Kinds steer pickers and defaults; they forbid nothing."""

import math
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.arrays import without_repeats
from dscore.table.columns import some_rows
from dscore.table.inference import vocabulary
from dscore.table.inference.guess import Guess
from dscore.table.inference.marks import Kind
from dscore.table.inference.order import MOST_STEPS, is_scale

MANY = 200  # distinct values are counted this far, since counting a million takes time
_FIRST_ROWS = 2_000
_SAMPLED_ROWS = 10_000
_NUMBER_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal")
_FEWEST_FOR_ID = 20  # in a shorter column, all values may differ by chance
_SURE, _LIKELY, _DOUBTFUL = math.inf, 2.0, 0.5

_REASONS: dict[Kind, str] = {
    "number": "it holds numbers",
    "category": "its values repeat",
    "ordered": "its levels form a scale",
    "yes_no": "it holds only yes and no, or 1 and 0",
    "date": "it holds dates",
    "duration": "it holds lengths of time",
    "text": "it holds phrases that mostly differ",
    "id": "nearly all its values differ",
}


class Contents(NamedTuple):
    kind: Guess[Kind]
    distinct: int  # exact up to MANY, and some number above it otherwise
    missing: int


def examine(name: str, values: "pd.Series[Any]", plain: bool) -> Contents:
    """In a `plain` table, no scale is looked for among words and no code among numbers."""
    if types.is_numeric_dtype(values) and not types.is_bool_dtype(values):
        return _examine_numbers(name, values.to_numpy(), plain)
    distinct = _count_distinct(values)
    kind = _kind_of_others(values, distinct, plain)
    guess = Guess(kind, _REASONS[kind], _LIKELY if kind in ("text", "id") else _SURE)
    return Contents(guess, distinct, len(values) - int(values.count()))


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


def is_id_name(name: str) -> bool:
    return bool(vocabulary.ID_NAME.search(name))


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


def _kind_of_others(values: "pd.Series[Any]", distinct: int, plain: bool) -> Kind:
    if types.is_bool_dtype(values):
        return "yes_no"
    if types.is_datetime64_any_dtype(values):
        return "date"
    if values.dtype.kind == "m":
        return "duration"
    if values.dtype == object and types.infer_dtype(values) in _NUMBER_OBJECTS:
        return "number"
    is_category = isinstance(values.dtype, pd.CategoricalDtype)
    words: list[str] = []
    if 0 < distinct <= MOST_STEPS:
        early = _occurring(values) if is_category else values.iloc[:_FIRST_ROWS].dropna()
        words = early.astype("str").unique().tolist()
        if len(words) < distinct:
            words = values.dropna().astype("str").unique().tolist()
    if 0 < distinct <= 2 and all(word.strip().lower() in vocabulary.YES_NO_WORDS for word in words):
        return "yes_no"
    if not plain and ((is_category and values.cat.ordered) or is_scale(words)):
        return "ordered"
    return "category" if is_category else kind_of_strings(values)


def _examine_numbers(name: str, values: np.ndarray, plain: bool) -> Contents:
    """In NumPy, because pandas' overhead for each call adds up over thousands of columns."""
    missing = int(np.count_nonzero(np.isnan(values))) if values.dtype.kind not in "iu" else 0
    seen = without_repeats(np.sort(values[:_FIRST_ROWS]))
    if len(seen) <= MANY and len(values) > _FIRST_ROWS:
        seen = without_repeats(np.sort(pd.unique(values)))
    kind = _kind_of_numbers(str(name), values, seen, len(values) - missing, plain)
    return Contents(kind or Guess("number", _REASONS["number"], _LIKELY), len(seen), missing)


def _kind_of_numbers(
    name: str, values: np.ndarray, seen: np.ndarray, count: int, plain: bool
) -> Guess[Kind] | None:
    """None for measurements. `seen` are the distinct values, in order."""
    if len(seen) == 2 and set(seen.tolist()) == {0, 1}:
        return Guess("yes_no", _REASONS["yes_no"], _SURE)
    if not len(seen) or (seen != seen.round()).any():
        return None
    # A "child" of 0, 1 or 2 is a count.
    names_subjects = (
        not plain and (len(seen) > 3 or seen[0] > 0) and vocabulary.SUBJECT_NAME.match(name)
    )
    if is_id_name(name) or names_subjects:
        repeats = len(seen) <= _FEWEST_FOR_ID and len(seen) < count
        return Guess("category" if repeats else "id", "its name says that it identifies", _LIKELY)
    if not plain and 2 < len(seen) <= min(MANY, count / 2) and vocabulary.CODE_NAME.search(name):
        return Guess("category", "its name suggests that its whole numbers are codes", _LIKELY)
    if (
        len(seen) < _FEWEST_FOR_ID
        or not _counts_rows(values)
        or vocabulary.MEASURE_NAME.search(name)
    ):
        return None
    if values[0] in (0, 1):
        return Guess("id", "it counts the rows", _LIKELY)
    if not plain and values[0] % 100 == 1 and not 1_500 < values[0] < 2_200:  # not years
        return Guess("id", f"it counts the rows from {values[0]}", _LIKELY)
    return Guess("number", "it rises by one in each row, and so may be an ID", _DOUBTFUL)


def _counts_rows(values: np.ndarray) -> bool:
    if values.dtype.kind not in "iu" or int(values[-1]) - int(values[0]) != len(values) - 1:
        return False
    return bool((np.diff(values) == 1).all())
