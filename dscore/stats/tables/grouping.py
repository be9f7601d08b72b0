"""Columns as the groups of a table or chart: levels, periods, ranges, or the top N and the rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dscore.core.arrays import Flags, Integers
from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_whole
from dscore.core.pool import run_each
from dscore.stats.tables.periods import Period, clock_times, is_date, split_into_periods
from dscore.table.bins import equal_count_cuts
from dscore.table.columns import column, levels, numbers
from dscore.table.inference.profile import profile_column

BLANK = "(blank)"
MOST_CELLS = 2_000_000

_DENSE_CELLS = 100_000  # up to this many, it is cheaper to keep the empty ones than to find them


@dataclass(frozen=True)
class Factor:
    """A column as groups."""

    name: str
    codes: NDArray[np.int32]  # an index into `labels` for each row; -1 for a blank
    labels: list[Any]  # levels, or the Timestamps at which periods start
    partial: Flags | None = None  # only for periods: whether the dates cover just a part of each
    merged: int = 0  # how many levels the label "(N others)" stands for

    @property
    def part_periods(self) -> list[pd.Timestamp]:
        return (
            [] if self.partial is None else [self.labels[x] for x in np.flatnonzero(self.partial)]
        )

    @property
    def missing(self) -> int:
        return int(np.count_nonzero(self.codes < 0))


@dataclass(frozen=True)
class Cells:
    """The combinations of some factors' levels, in order. Some may have no rows."""

    codes: Integers  # each row's cell; -1 if it has a blank
    places: list[Integers]  # for each factor, each cell's index into its labels
    size: int


def column_list(option: str, names: Sequence[str] | str | None) -> list[str]:
    """An option that names columns, none of them twice. One name may stand without a list."""
    if names is not None and not pd.api.types.is_list_like(names):
        return [names]  # type: ignore[list-item]
    found = [] if names is None else list(names)
    if len(set(map(str, found))) < len(found):
        raise InputError(f"The same column is chosen twice in `{option}`. Choose different ones.")
    return found


def factors(
    data: pd.DataFrame,
    names: Sequence[str],
    *,
    period: Period | None = None,
    top: int | None = None,
    bins: int | None = None,
    blanks: bool = False,
) -> list[Factor]:
    """Each column as groups. The options are those of `summarize`."""
    if period is not None:
        check_choice("period", period, Period)
        if not any(is_date(data, name) for name in names):
            raise InputError(
                "`period` needs a column of dates among the groups. If one holds dates as text, "
                "change its kind to date."
            )
    for option, count, least in ("top", top, 1), ("bins", bins, 2):
        if count is not None:
            check_whole(option, count, least, MOST_CELLS)
    # A category has its codes already, which leaves too little work to pay for threads.
    work = len(data) * any(column(data, name).dtype.name != "category" for name in names)
    found = run_each(lambda name: _factor(data, name, period, top, bins), names, work)
    return [with_blank_level(each) for each in found] if blanks else found


def with_blank_level(factor: Factor) -> Factor:
    if not factor.missing:
        return factor
    codes = np.where(factor.codes < 0, len(factor.labels), factor.codes).astype(np.int32)
    partial = None if factor.partial is None else np.append(factor.partial, False)
    label = unused_name(BLANK, factor.labels)
    return replace(factor, codes=codes, labels=[*factor.labels, label], partial=partial)


def cross(groups: Sequence[Factor], rows: int, most_kept_empty: int = _DENSE_CELLS) -> Cells:
    """With no factors, all the rows are one cell."""
    if not groups:
        return Cells(np.zeros(rows, dtype=np.int32), [], 1)
    codes: Integers = groups[0].codes
    places: list[Integers] = [np.arange(len(groups[0].labels))]
    for factor in groups[1:]:
        width = len(factor.labels)
        size = len(places[0]) * width
        # A blank on the left gives a negative code by itself.
        codes = (codes if size < 2**31 else codes.astype(np.int64)) * width
        codes += factor.codes
        if factor.codes.min(initial=0) < 0 or not width:
            codes[factor.codes < 0] = -1
        if size <= most_kept_empty:
            cells = np.arange(size)
        else:
            cells = np.unique(codes[codes >= 0])
            codes = np.where(codes < 0, -1, np.searchsorted(cells, codes)).astype(np.int32)
        places = [*(each[cells // width] for each in places), cells % max(width, 1)]
    return Cells(codes, places, len(places[0]))


def check_cells(*sizes: int) -> None:
    if math.prod(sizes) > MOST_CELLS:
        raise InputError(
            f"That makes {math.prod(sizes):,} cells, and the limit is {MOST_CELLS:,}. Choose fewer "
            "columns or a longer period, or keep only the top levels."
        )


def unused_name(name: str, taken: Sequence[Any]) -> str:
    while name in taken:
        name += "*"
    return name


def _factor(
    data: pd.DataFrame, name: str, period: Period | None, top: int | None, bins: int | None
) -> Factor:
    is_dated = is_date(data, name)
    if is_dated and period is not None:
        periods = split_into_periods(data, name, period)
        return Factor(name, periods.codes, periods.starts.tolist(), periods.partial)
    if is_dated:
        codes, times = pd.factorize(clock_times(data, name), sort=True)
        found = Factor(name, codes.astype(np.int32), pd.DatetimeIndex(times).tolist())
    elif bins is not None and _is_measured(data, name):
        return _ranges(data, name, bins) or _levels(data, name)
    else:
        found = _levels(data, name)
    return found if top is None else top_and_rest(found, top)


def _levels(data: pd.DataFrame, name: str) -> Factor:
    found = levels(data, name)
    return Factor(name, found.codes, found.labels)


def _is_measured(data: pd.DataFrame, name: str) -> bool:
    is_numeric = column(data, name).dtype.kind in "iufm"
    return is_numeric and profile_column(data, name).kind in ("number", "duration")


def _ranges(data: pd.DataFrame, name: str, bins: int) -> Factor | None:
    """Ranges with about equally many rows. None if the values are few enough as they are."""
    values = numbers(data, name)
    ordered = np.sort(values[~np.isnan(values)])
    if np.count_nonzero(np.diff(ordered)) < bins:
        return None
    cuts = equal_count_cuts(ordered, bins)
    ends = list(zip(ordered[np.append(0, cuts)], ordered[np.append(cuts, 0) - 1], strict=True))
    distinct = {float(end) for pair in ends for end in pair}
    digits = next(n for n in range(3, 18) if len({_short(x, n) for x in distinct}) == len(distinct))
    labels = [" to ".join(dict.fromkeys(_short(end, digits) for end in pair)) for pair in ends]
    codes = np.where(np.isnan(values), -1, np.searchsorted(ordered[cuts], values, "right"))
    return Factor(name, codes.astype(np.int32), labels)


def _short(value: float, digits: int) -> str:
    """To so many significant digits, but with all those before the point."""
    digits = max(digits, len(f"{abs(value):.0f}"))
    return np.format_float_positional(value, digits, fractional=False, trim="-")


def top_and_rest(factor: Factor, top: int) -> Factor:
    """The levels with the most rows keep their order. A rest of one level keeps its name."""
    count = len(factor.labels)
    if count <= top + 1:
        return factor
    sizes = np.bincount(factor.codes + 1, minlength=count + 1)[1:]
    kept = np.sort(np.argsort(-sizes, kind="stable")[:top])
    recode = np.append(np.full(count, top), -1).astype(np.int32)
    recode[kept] = np.arange(top)
    labels = [factor.labels[place] for place in kept]
    rest = unused_name(f"({count - top:,} others)", labels)
    return Factor(factor.name, recode[factor.codes], [*labels, rest], merged=count - top)
