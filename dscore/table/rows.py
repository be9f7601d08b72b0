"""Taking rows, and finding those that belong together."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from dscore.table.columns import column, in_natural_order, level_scores, levels
from dscore.table.inference.marks import Marks, carry_marks, with_marks


def take_rows(data: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """These rows, numbered afresh, without the levels that none of them has."""
    return without_unused_levels(carry_marks(data, data.iloc[rows].reset_index(drop=True)))


def take_or_blank(data: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """These rows, numbered afresh, with a blank row for each -1."""
    taken = data.reset_index(drop=True)
    if (rows < 0).any():
        for name, values in taken.items():
            # To make room for a blank, pandas would turn these into objects and rounded floats.
            if values.dtype == bool:
                taken[name] = values.astype("boolean")
            elif values.dtype.kind in "iu" and (values.abs() > 2**53).any():
                taken[name] = values.convert_dtypes()
    return taken.reindex(rows).reset_index(drop=True)


def without_unused_levels(data: pd.DataFrame) -> pd.DataFrame:
    """The remaining levels of an ordered category keep the scores that they had."""
    changed, marks = data.copy(deep=False), dict[str, Marks]()
    for position, (name, dtype) in enumerate(zip(data.columns, data.dtypes, strict=True)):
        if isinstance(dtype, pd.CategoricalDtype):
            values = data.iloc[:, position].cat
            used = np.zeros(len(values.categories) + 1, dtype=bool)  # the last place is for blanks
            used[values.codes] = True
            if used[:-1].all():
                continue
            changed.isetitem(position, values.set_categories(values.categories[used[:-1]]).array)
            if dtype.ordered and (scores := level_scores(data, name, values.categories.tolist())):
                marks[name] = {"scores": {str(level): score for level, score in scores.items()}}
    return with_marks(changed, marks)


def joint_codes(
    data: pd.DataFrame, other: pd.DataFrame, names: Sequence[str], other_names: Sequence[str]
) -> tuple[np.ndarray, np.ndarray]:
    """The `group_codes` of two tables, numbered together so that equal keys get equal codes."""
    pairs = enumerate(zip(names, other_names, strict=True))
    keys = pd.DataFrame({place: _one_key(data, other, *pair) for place, pair in pairs})
    codes = group_codes(keys, list(keys.columns))
    return codes[: len(data)], codes[len(data) :]


def learned_groups(
    data: pd.DataFrame, first: pd.DataFrame | None, by: Sequence[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's group, in the table and in the one that it learns from, which may be itself."""
    if first is None:
        codes = group_codes(data, by)
        return codes, codes
    if not by:
        return group_codes(data, by), group_codes(first, by)
    return joint_codes(data, first, by, by)


def rows_in_order(data: pd.DataFrame, order_by: str | None) -> np.ndarray:
    """The rows from the earliest to the latest, ties as they stand, without the blank ones."""
    if order_by is None:
        return np.arange(len(data))
    values = column(data, order_by)
    if values.dtype.kind in "iufMm":
        codes: np.ndarray = pd.factorize(values, sort=True)[0]
    else:
        found = levels(data, order_by)
        codes = (found if values.dtype == "category" else in_natural_order(found)).codes
    return np.argsort(codes, kind="stable")[np.count_nonzero(codes < 0) :]


def group_codes(data: pd.DataFrame, names: Sequence[str]) -> np.ndarray:
    """Each row's combination of values, numbered in order of appearance. A blank is a value.

    Unlike pandas' `ngroup`, it stops reading columns as soon as all rows differ.
    """
    groups = np.zeros(len(data), dtype=np.int64)
    for place, name in enumerate(names):
        codes, distinct = pd.factorize(column(data, name), use_na_sentinel=False)
        groups = pd.factorize(groups * len(distinct) + codes)[0] if place else codes
        if groups.max(initial=-1) + 1 == len(data):
            break
    return groups


def first_rows(groups: np.ndarray) -> np.ndarray:
    """The first row of each group, given `group_codes`.

    Groups are numbered in order of appearance, so one starts wherever the running maximum rises.
    """
    return np.flatnonzero(np.diff(np.maximum.accumulate(groups), prepend=-1))


def as_texts(data: pd.DataFrame, name: str) -> "pd.Series[str]":
    """Each cell as its level is written, so that 7.0 is "7"."""
    if column(data, name).dtype == "str":
        return data[name].reset_index(drop=True)
    found = levels(data, name)
    texts = pd.array([str(label) for label in found.labels], dtype="str")
    return pd.Series(texts.take(found.codes, allow_fill=True))


def _one_key(data: pd.DataFrame, other: pd.DataFrame, name: str, other_name: str) -> Any:
    """A key of both tables, end to end. One file may hold as text what the other has as numbers."""
    parts = [column(data, name), column(other, other_name)]
    kinds = {"f" if part.dtype.kind in "iuf" else part.dtype.kind for part in parts}
    if kinds == {"M"}:
        parts = [part.dt.tz_convert(None) if part.dt.tz else part for part in parts]
    elif kinds != {"f"}:
        parts = [as_texts(data, name), as_texts(other, other_name)]
        if "f" in kinds:  # "007" is the 7 that a spreadsheet made of it
            parts = [part.str.replace(r"^0+(\d+)$", r"\1", regex=True) for part in parts]
    return pd.concat(parts, ignore_index=True)
