"""Any column as a few levels, so that columns of every kind are compared on one scale."""

from dataclasses import dataclass
from math import isqrt
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.arrays import Floats, Integers
from dscore.core.options import check_whole
from dscore.learn.features import holds_codes
from dscore.learn.target import Target
from dscore.table.bins import equal_count_cuts
from dscore.table.columns import column, levels, raw_numbers

BLANK = "(blank)"
MOST_BINS = 100

_FEWEST_BINS, _USUAL_BINS = 3, 10
_ROWS_PER_CELL = 5
_MOST_KEPT_VALUES = 40
_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")


@dataclass(frozen=True)
class BinnedColumn:
    """Levels are named only on demand: most columns of a wide table are never shown."""

    name: str
    codes: Integers  # int32, and -1 where blank
    count: int  # of levels, not counting the blank
    lowest: Floats | None = None  # the smallest and largest number in each bin
    highest: Floats | None = None

    def against(self, outcomes: Integers, classes: int) -> Integers:
        """Rows by level (blanks last) and outcome. Negative outcomes are not counted."""
        from dscore.learn.selection.count_kernels import cross_count

        return cross_count(self.codes, self.count, outcomes, classes)


def bin_target(target: Target, bins: int | None) -> BinnedColumn:
    if bins is not None:
        check_whole("bins", bins, 2, MOST_BINS)
    if not target.is_numeric:
        return BinnedColumn(target.name, target.values, len(target.classes))
    usual = np.clip(isqrt(len(target.rows) // _ROWS_PER_CELL), _FEWEST_BINS, _USUAL_BINS)
    return _bin_numbers(target.name, target.values, bins or int(usual), keep_few=bins is None)


def bin_column(data: pd.DataFrame, name: str, bins: int | None, classes: int) -> BinnedColumn:
    """Numbers and dates go into bins of equal count, by default as many as the rows can fill."""
    values = column(data, name)
    usual = min(max(len(values) // (_ROWS_PER_CELL * classes), _FEWEST_BINS), _USUAL_BINS)
    is_coded = holds_codes(data, name)
    is_whole = isinstance(values.dtype, np.dtype) and values.dtype.kind == "i"
    if is_whole and len(values) and not is_coded:
        whole = values.to_numpy()
        low, high = int(whole.min()), int(whole.max())
        if high - low < (bins or _kept_values(len(whole), usual)):  # they are codes already
            steps = np.arange(high - low + 1.0) + low
            return BinnedColumn(name, (whole - low).astype(np.int32), len(steps), steps, steps)
    if values.dtype.kind == "m":
        values = pd.Series(raw_numbers(data, name))
    numbers = None if is_coded else _as_numbers(values)
    if numbers is None:
        found = levels(data, name)
        return BinnedColumn(name, found.codes, len(found.labels))
    return _bin_numbers(name, numbers, bins or usual, keep_few=bins is None)


def level_names(data: pd.DataFrame, binned: BinnedColumn) -> list[str]:
    """A name for each row of `Binned.against`."""
    if binned.lowest is None or binned.highest is None:
        return [*map(str, levels(data, binned.name).labels), BLANK]
    ends = np.column_stack([binned.lowest, binned.highest]).ravel()
    values = _as_dates(column(data, binned.name))
    if values.dtype.kind == "M":
        moments = values.min() + pd.to_timedelta(ends, unit="s")
        words = list(moments.round("s").tz_localize(None).astype("str"))
    else:
        words = _distinct_words(ends)
    pairs = zip(words[::2], words[1::2], strict=True)
    return [*(low if low == high else f"{low} to {high}" for low, high in pairs), BLANK]


def _as_numbers(values: "pd.Series[Any]") -> Floats | None:
    """Dates become seconds since the first."""
    values = _as_dates(values)
    if values.dtype.kind == "M":
        values = (values - values.min()).dt.total_seconds()
    if values.dtype.kind in "iuf" or _holds(values, _NUMBERS):
        return values.to_numpy(dtype=np.float64, na_value=np.nan)
    return None


def _as_dates(values: "pd.Series[Any]") -> "pd.Series[Any]":
    if isinstance(values.dtype, pd.PeriodDtype):
        return pd.Series(values.dt.to_timestamp())
    is_dates = _holds(values, ("date", "datetime"))
    return pd.to_datetime(values, utc=True, errors="coerce") if is_dates else values


def _holds(values: "pd.Series[Any]", kinds: tuple[str, ...]) -> bool:
    return values.dtype == object and types.infer_dtype(values) in kinds


def _kept_values(rows: int, bins: int) -> int:
    """Up to this many distinct numbers repeat often enough to be levels as they are."""
    return max(bins, min(isqrt(rows), _MOST_KEPT_VALUES))


def _bin_numbers(name: str, values: Floats, bins: int, keep_few: bool) -> BinnedColumn:
    from dscore.learn.selection.count_kernels import bin_codes

    ordered = np.sort(values)
    ordered = ordered[: np.searchsorted(ordered, np.nan)]
    if not len(ordered):
        return BinnedColumn(name, bin_codes(values, ordered), 0, ordered, ordered)
    changes = ordered[1:] != ordered[:-1]
    kept = _kept_values(len(ordered), bins) if keep_few else bins
    if np.count_nonzero(changes) < kept:
        cuts: Integers = np.flatnonzero(changes) + 1
    else:
        cuts = equal_count_cuts(ordered, bins)
    lowest, highest = ordered[np.append(0, cuts)], ordered[np.append(cuts, len(ordered)) - 1]
    return BinnedColumn(name, bin_codes(values, lowest), len(lowest), lowest, highest)


def _distinct_words(ends: Floats) -> list[str]:
    """The shortest spelling that gives each bin its own name."""
    for digits in range(4, 18):
        words = [
            f"{end:,.0f}" if 10**digits <= abs(end) < 1e15 else f"{end:,.{digits}g}" for end in ends
        ]
        if len(set(words[::2])) == len(set(words[1::2])) == len(words) // 2:
            break
    return words
