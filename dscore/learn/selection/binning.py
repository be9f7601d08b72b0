"""Any column as a few levels, so that columns of every kind are compared on one scale."""

from dataclasses import dataclass
from math import isqrt

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.arrays import Floats, Integers
from dscore.learn.target import Target
from dscore.options import check_whole
from dscore.table.columns import column, levels, raw_numbers

BLANK = "(blank)"
MOST_BINS = 100

_FEWEST_BINS, _USUAL_BINS = 3, 10
_ROWS_PER_CELL = 5
_MOST_KEPT_VALUES = 40


@dataclass(frozen=True)
class Binned:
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


def bin_target(target: Target, bins: int | None) -> Binned:
    if bins is not None:
        check_whole("bins", bins, 2, MOST_BINS)
    if not target.is_numeric:
        return Binned(target.name, target.values, len(target.classes))
    usual = np.clip(isqrt(len(target.rows) // _ROWS_PER_CELL), _FEWEST_BINS, _USUAL_BINS)
    return _bin_numbers(target.name, target.values, bins or int(usual), keep_few=bins is None)


def bin_column(data: pd.DataFrame, name: str, bins: int | None, classes: int) -> Binned:
    """Numbers and dates go into bins of equal count, by default as many as the rows can fill."""
    values = _as_numbers(data, name)
    if values is None:
        found = levels(data, name)
        return Binned(name, found.codes, len(found.labels))
    usual = min(max(len(values) // (_ROWS_PER_CELL * classes), _FEWEST_BINS), _USUAL_BINS)
    return _bin_numbers(name, values, bins or usual, keep_few=bins is None)


def level_names(data: pd.DataFrame, binned: Binned) -> list[str]:
    """A name for each row of `Binned.against`."""
    if binned.lowest is None or binned.highest is None:
        return [*map(str, levels(data, binned.name).labels), BLANK]
    ends = np.column_stack([binned.lowest, binned.highest]).ravel()
    values = column(data, binned.name)
    if types.is_datetime64_any_dtype(values):
        moments = values.min() + pd.to_timedelta(ends, unit="s")
        words = list(moments.round("s").tz_localize(None).astype("str"))
    else:
        words = _distinct_words(ends)
    pairs = zip(words[::2], words[1::2], strict=True)
    return [*(low if low == high else f"{low} to {high}" for low, high in pairs), BLANK]


def _as_numbers(data: pd.DataFrame, name: str) -> Floats | None:
    values = column(data, name)
    if types.is_datetime64_any_dtype(values):
        values = values - values.min()
    if types.is_timedelta64_dtype(values):
        return values.dt.total_seconds().to_numpy(dtype=np.float64, na_value=np.nan)
    held = types.infer_dtype(values) if values.dtype == object else ""
    if held in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(values).to_numpy(dtype=np.float64, na_value=np.nan)
    return raw_numbers(data, name) if types.is_any_real_numeric_dtype(values) else None


def _bin_numbers(name: str, values: Floats, bins: int, keep_few: bool) -> Binned:
    from dscore.learn.selection.count_kernels import bin_codes

    ordered = np.sort(values)
    ordered = ordered[: np.searchsorted(ordered, np.nan)]
    if not len(ordered):
        return Binned(name, bin_codes(values, ordered), 0, ordered, ordered)
    changes = ordered[1:] != ordered[:-1]
    kept = max(bins, min(isqrt(len(ordered)), _MOST_KEPT_VALUES) if keep_few else 0)
    if np.count_nonzero(changes) < kept:
        cuts = np.flatnonzero(changes) + 1
    else:
        cuts = _equal_count_cuts(ordered, bins)
    lowest, highest = ordered[np.append(0, cuts)], ordered[np.append(cuts, len(ordered)) - 1]
    return Binned(name, bin_codes(values, lowest), len(lowest), lowest, highest)


def _equal_count_cuts(ordered: Floats, bins: int) -> Integers:
    """Where bins start. Ties stay together, and a value that fills a bin gets one of its own."""
    wanted = np.arange(1, bins) * len(ordered) // bins
    before = np.searchsorted(ordered, ordered[wanted], "left")
    after = np.searchsorted(ordered, ordered[wanted], "right")
    fills_a_bin = after - before > len(ordered) / bins
    is_before = wanted - before <= after - wanted
    cuts = np.union1d(before[is_before | fills_a_bin], after[~is_before | fills_a_bin])
    inside: Integers = cuts[(cuts > 0) & (cuts < len(ordered))]
    return inside


def _distinct_words(ends: Floats) -> list[str]:
    """The shortest spelling that gives each bin its own name."""
    for digits in range(4, 18):
        words = [
            f"{end:,.0f}" if 10**digits <= abs(end) < 1e15 else f"{end:,.{digits}g}" for end in ends
        ]
        if len(set(words[::2])) == len(set(words[1::2])) == len(words) // 2:
            break
    return words
