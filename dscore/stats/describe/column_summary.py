"""One column's line in the summary table."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.arrays import Floats, Integers
from dscore.stats.moments import moments
from dscore.stats.ranks import count_runs
from dscore.stats.summaries import box, extreme_value, sorted_histogram, spaced
from dscore.table.columns import YES_NO_WORDS
from dscore.table.inference.marks import Kind
from dscore.table.inference.missing_codes import likely_missing_codes, non_answers
from dscore.table.inference.order import MOST_STEPS

_SMALL_BINS = 16
_TOP_LEVELS = 3


@dataclass
class ColumnSummary:
    """What does not apply to the column's kind stays NaN or empty."""

    kind: Kind
    count: int
    missing: int
    distinct: int
    mean: float = math.nan
    low: float = math.nan
    high: float = math.nan
    sd: float = math.nan
    min: float = math.nan
    q1: float = math.nan
    median: float = math.nan
    q3: float = math.nan
    max: float = math.nan
    skew: float = math.nan
    outliers: float = math.nan
    infinite: int = 0
    extreme: float = math.nan  # a value far beyond even the next few
    missing_codes: tuple[float | str, ...] = ()  # values such as 99 that probably mean missing
    spellings: tuple[str, ...] = ()  # two levels that differ only in case or outer spaces
    earliest: str = ""
    latest: str = ""
    top: list[tuple[str, int]] = field(default_factory=list)
    histogram: list[int] = field(default_factory=list)


def summarise(values: "pd.Series[Any]", kind: Kind) -> ColumnSummary:
    """Everything but the mean's interval, so that another confidence level needs no new pass."""
    if types.is_datetime64_any_dtype(values):
        return _dates(values, kind)
    if values.dtype == object and kind == "number":
        values = pd.to_numeric(values, errors="coerce")
    if values.dtype.kind in "iuf":
        return _numbers(values, kind)
    return _levels(*_count_distinct(values), len(values), kind)


def _count_distinct(values: "pd.Series[Any]") -> "tuple[pd.Index[Any], Integers]":
    """The values that occur and their counts, in a category's own order or else in none."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        labels, codes = values.cat.categories, values.array.codes
        counts = _count_codes(codes, len(labels))
    elif values.dtype == bool:
        labels, counts = pd.Index([False, True]), _count_codes(values.to_numpy().view(np.int8), 2)
    else:
        try:
            found = values.value_counts(sort=False)
        except TypeError:  # cells that hold lists
            found = values.astype("str").value_counts(sort=False)
        labels, counts = found.index, found.to_numpy(dtype=np.int64)
    return (labels, counts) if counts.all() else (labels[counts > 0], counts[counts > 0])


def _count_codes(codes: Integers, levels: int) -> Integers:
    # For few levels, comparing one-byte codes beats bincount, which first widens them to int64.
    if levels <= 24:
        return np.array([np.count_nonzero(codes == code) for code in range(levels)], np.int64)
    return np.bincount(np.add(codes, 1, dtype=np.int64), minlength=levels + 1)[1:]


def _counted(ordered: Floats | Integers, rows: int, kind: Kind) -> ColumnSummary:
    distinct = int(np.count_nonzero(ordered[1:] != ordered[:-1])) + (len(ordered) > 0)
    return ColumnSummary(kind, len(ordered), rows - len(ordered), distinct)


def _numbers(values: "pd.Series[Any]", kind: Kind) -> ColumnSummary:
    whole = values.dtype.kind in "iu"
    # Whole numbers are told apart before they become floats, which would merge long IDs.
    ordered = np.sort(values.dropna().to_numpy() if whole else values.to_numpy(np.float64))
    if not whole:
        ordered = ordered[: np.searchsorted(ordered, np.nan)]
    summary = _counted(ordered, len(values), kind)
    finite = ordered.astype(np.float64, copy=False)
    finite = finite[np.searchsorted(finite, -np.inf, "right") : np.searchsorted(finite, np.inf)]
    summary.infinite = summary.count - len(finite)
    if len(finite):
        _measure(summary, finite)
        summary.missing_codes = tuple(likely_missing_codes(finite)) if kind == "number" else ()
    if kind in ("category", "ordered", "yes_no"):
        labels, counts = count_runs(ordered)
        words = pd.Index(labels).astype("str").str.removesuffix(".0")
        as_levels = _levels(words, counts, len(values), "category")
        summary.top, summary.histogram = as_levels.top, as_levels.histogram
    return summary


def _measure(summary: ColumnSummary, ordered: Floats) -> None:
    summary.min, summary.max = float(ordered[0]), float(ordered[-1])
    largest, unit = max(-summary.min, summary.max), 1.0
    if not 1e-50 < largest < 1e50:
        # A power of two changes no digit, and keeps fourth powers within range.
        unit = math.ldexp(0.5, math.frexp(largest)[1])
        ordered = ordered / unit
    found, quartiles = moments(ordered), box(ordered)
    summary.mean, summary.sd, summary.skew = found.mean * unit, found.sd * unit, found.skew
    summary.q1, summary.q3 = quartiles.q1 * unit, quartiles.q3 * unit
    summary.median, summary.outliers = quartiles.median * unit, quartiles.outlier_count
    summary.extreme = extreme_value(ordered, quartiles) * unit
    summary.histogram = sorted_histogram(ordered, most=_SMALL_BINS).counts.tolist()


def _levels(labels: "pd.Index[Any]", counts: Integers, rows: int, kind: Kind) -> ColumnSummary:
    count = int(counts.sum())
    summary = ColumnSummary(kind, count, rows - count, len(counts))
    least = np.sort(counts)[-_SMALL_BINS:][:1]
    contenders = np.flatnonzero(counts >= least)
    commonest = contenders[np.argsort(-counts[contenders], kind="stable")[:_SMALL_BINS]]
    summary.top = [(str(labels[i]), int(counts[i])) for i in commonest[:_TOP_LEVELS]]
    summary.histogram = (counts if len(counts) <= _SMALL_BINS else counts[commonest]).tolist()
    if kind in ("category", "ordered", "yes_no") and labels.dtype.kind == "O":
        summary.spellings = _alike_spellings(labels.astype("str"))
        if len(labels) <= 2 * MOST_STEPS:
            summary.missing_codes = tuple(non_answers(labels.astype("str").tolist()))
    if kind == "yes_no" and count:
        meanings = [YES_NO_WORDS.get(str(label).strip().lower(), label) for label in labels]
        if all(meaning in (0, 1) for meaning in meanings):
            share = summary.mean = int(counts[np.array(meanings, dtype=bool)].sum()) / count
            if count > 1:
                summary.sd = math.sqrt(share * (1 - share) * count / (count - 1))
    return summary


def _alike_spellings(labels: "pd.Index[str]") -> tuple[str, ...]:
    folded = labels.str.strip().str.lower()
    # Two levels can only clash if folding changes one, which is quicker to check.
    if folded.equals(labels) or not (clashes := folded.duplicated()).any():
        return ()
    return tuple(labels[folded == folded[clashes][0]][:2])


def _dates(values: "pd.Series[Any]", kind: Kind) -> ColumnSummary:
    dates = pd.DatetimeIndex(values).dropna().tz_localize(None).to_numpy()
    ticks = np.sort(dates.view(np.int64))
    summary = _counted(ticks, len(values), kind)
    if len(ticks):
        ends = pd.DatetimeIndex(ticks[spaced(len(ticks), 2)].view(dates.dtype)).astype("str")
        summary.earliest, summary.latest = ends[0], ends[-1]
        summary.histogram = sorted_histogram(ticks.astype(float), _SMALL_BINS).counts.tolist()
    return summary
