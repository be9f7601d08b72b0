"""Dates as the hours, days, weeks, months, quarters or years that they fall in."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dscore.core.arrays import Flags, Integers, without_repeats
from dscore.core.errors import InputError
from dscore.table.columns import column

Period = Literal["hour", "day", "week", "month", "quarter", "year"]
Times = NDArray[np.datetime64]

MOST_PERIODS = 200_000

# NumPy's unit, how many of them make the period, and the shift that makes weeks start on Monday.
_UNITS: dict[Period, tuple[str, int, int]] = {
    "hour": ("h", 1, 0),
    "day": ("D", 1, 0),
    "week": ("D", 7, 3),
    "month": ("M", 1, 0),
    "quarter": ("M", 3, 0),
    "year": ("M", 12, 0),
}
_SLACK = 0.01  # of a period: a shorter shortfall does not make it a part period


@dataclass(frozen=True)
class Periods:
    """Every period from the first date's to the last's, whether or not it has rows."""

    codes: NDArray[np.int32]  # -1 for a blank
    starts: pd.DatetimeIndex
    partial: Flags


def is_date(data: pd.DataFrame, name: str) -> bool:
    return column(data, name).dtype.kind == "M"


def clock_times(data: pd.DataFrame, name: str) -> Times:
    """As the local clock showed them, so that a day runs from its own midnight."""
    times: Times = pd.DatetimeIndex(column(data, name)).tz_localize(None).to_numpy()
    return times


def split_into_periods(data: pd.DataFrame, name: str, period: Period) -> Periods:
    times = clock_times(data, name)
    dated = ~np.isnat(times)
    if not dated.any():
        raise InputError(f"'{name}' has no dates.")
    distinct = without_repeats(np.sort(times[dated].view(np.int64))).view(times.dtype)
    first, last = _numbered(distinct[[0, -1]], period).tolist()
    if last - first >= MOST_PERIODS:
        raise InputError(
            f"'{name}' spans {last - first + 1:,} {period}s, and the limit is {MOST_PERIODS:,}. "
            "Choose a longer period, or filter out dates that are wrong."
        )
    unit, length, shift = _UNITS[period]
    edges = (np.arange(first, last + 2) * length - shift).astype(f"M8[{unit}]").astype(times.dtype)
    codes = np.where(dated, _numbered(times, period) - first, -1).astype(np.int32)
    partial = _part_periods(distinct.view(np.int64), edges.view(np.int64))
    return Periods(codes, pd.DatetimeIndex(edges[:-1]), partial)


def fitting_period(data: pd.DataFrame, name: str, most: int = 60) -> Period:
    """The shortest period of which the dates span at most `most`, and fill at least half."""
    times = clock_times(data, name)
    times = times[~np.isnat(times)]
    periods: tuple[Period, ...] = get_args(Period)
    for period in periods if len(times) else ():
        first, last = _numbered(np.array([times.min(), times.max()]), period).tolist()
        if last - first < most and 2 * len(np.unique(_numbered(times, period))) > last - first:
            return period
    return "year"


def _numbered(times: Times, period: Period) -> Integers:
    unit, length, shift = _UNITS[period]
    numbers: Integers = (times.astype(f"M8[{unit}]").view(np.int64) + shift) // length
    return numbers


def _part_periods(times: NDArray[Any], edges: NDArray[Any]) -> Flags:
    """Whether the sorted, distinct times start late in the first period or stop early in the last.

    Late means that another row would have fitted in at the usual spacing, and that the other
    periods start sooner: a shop that opens at nine has not missed a part of its first day.
    """
    partial = np.zeros(len(edges) - 1, dtype=bool)
    if len(times) < 2:
        return partial
    spacing = np.quantile(np.diff(times), 0.9, method="lower")
    at = np.searchsorted(times, edges)
    filled = np.flatnonzero(np.diff(at))
    leads, trails = times[at[filled]] - edges[filled], edges[filled + 1] - times[at[filled + 1] - 1]
    slack = _SLACK * (edges[1] - edges[0])

    def is_unusual(own: int, others: NDArray[Any]) -> bool:
        return bool(own > slack + (np.quantile(others, 0.9) if len(others) else 0))

    partial[0] = leads[0] >= spacing and is_unusual(leads[0], leads[1:])
    partial[-1] |= trails[-1] > spacing and is_unusual(trails[-1], trails[:-1])
    return partial
