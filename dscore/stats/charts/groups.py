"""A column as the places along an axis, as colours or as panels."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Flags, Floats, Integers
from dscore.core.errors import InputError
from dscore.stats.charts.marks import is_number
from dscore.stats.summaries import histogram
from dscore.stats.tables.grouping import Factor, factors, unused_name, with_blank_level
from dscore.stats.tables.periods import Period, fitting_period, is_date
from dscore.table.columns import numbers
from dscore.table.inference.profile import ColumnProfile

Sort = Literal["largest", "smallest"]

MOST_COLOURS = 8
MOST_PANELS = 12
MOST_LEVELS = 30  # along an axis, beyond which the usual top is kept
USUAL_TOP = 20
_QUARTERS = 4


@dataclass(frozen=True)
class Groups:
    """What a figure needs to know of one column's groups. They are in the order drawn."""

    name: str
    labels: list[Any]
    positions: Floats | None = None  # where each lies on an axis of numbers
    period: Period | None = None
    partial: Flags | None = None
    merged: int = 0  # how many levels are pooled as the rest
    named: int = 0  # how many come before the rest and the blanks, which are last
    blanks: int = 0  # the rows that are drawn as a group of blanks

    @property
    def is_continuous(self) -> bool:
        return self.positions is not None or self.period is not None


@dataclass(frozen=True)
class Split:
    """Groups, and the one that each row is in."""

    factor: Factor
    groups: Groups


def by_period(data: pd.DataFrame, name: str, period: Period | None, most: int) -> Split:
    period = period or fitting_period(data, name, most)
    (factor,) = factors(data, [name], period=period)
    count = len(factor.labels)
    return Split(factor, Groups(name, factor.labels, None, period, factor.partial, named=count))


def by_step(data: pd.DataFrame, name: str) -> Split:
    """Each value of a number. A run of whole numbers keeps a place for those that have no rows."""
    values = numbers(data, name)
    steps = np.sort(pd.unique(values[~np.isnan(values)]))
    if len(steps) and (steps == np.rint(steps)).all() and np.ptp(steps) < 1.5 * len(steps):
        steps = np.union1d(steps, steps[0] + np.arange(np.ptp(steps)))
    codes = np.where(np.isnan(values), -1, np.searchsorted(steps, values)).astype(np.int32)
    labels = [int(step) if step.is_integer() and abs(step) < 2**53 else step for step in steps]
    return _along(Factor(name, codes, labels), steps)


def by_equal_count(data: pd.DataFrame, name: str, bins: int) -> Split:
    """Ranges with about equally many rows, each placed at the mean of its values."""
    (factor,) = factors(data, [name], bins=max(bins, 2))
    known = factor.codes >= 0
    codes = factor.codes[known]
    return _along(factor, np.bincount(codes, numbers(data, name)[known]) / np.bincount(codes))


def by_equal_width(data: pd.DataFrame, name: str, bins: int | None) -> Split:
    """Each range includes its lower end."""
    values = numbers(data, name)
    known = ~np.isnan(values)
    if not known.any():
        raise InputError(f"'{name}' has no values.")
    # A few hundred values that span the range get the 10 to 20 round bins that suit labels.
    ends = np.linspace(values[known].min(), values[known].max(), 500)
    edges = histogram(ends, bins).edges
    codes = np.where(known, np.searchsorted(edges[1:-1], values, "right"), -1).astype(np.int32)
    labels = [f"{low:.12g} to {high:.12g}" for low, high in pairwise(_tidy(edges))]
    return _along(Factor(name, codes, labels), (edges[:-1] + edges[1:]) / 2)


def by_level(
    factor: Factor,
    top: int | None,
    sizes: Floats | None = None,
    heights: Floats | None = None,
    *,
    blanks: bool = True,
) -> Split:
    """The `top` levels by their `sizes`, or else by their rows; then the rest, then the blanks.

    With `heights`, the levels are put in rising order of those.
    """
    count = len(factor.labels)
    kept: Integers = np.arange(count)
    if top is not None and count > top + 1:
        if sizes is None:
            sizes = np.bincount(factor.codes + 1, minlength=count + 1)[1:].astype(np.float64)
        kept = np.sort(np.argsort(-sizes, kind="stable")[:top])
    if heights is not None:
        kept = kept[np.argsort(heights[kept], kind="stable")]
    labels, merged = [factor.labels[place] for place in kept], count - len(kept)
    if merged or heights is not None:
        recode = np.append(np.full(count, len(kept)), -1).astype(np.int32)
        recode[kept] = np.arange(len(kept))
        labels += [unused_name(f"({merged:,} others)", labels)] * bool(merged)
        factor = Factor(factor.name, recode[factor.codes], labels, merged=merged)
    missing = factor.missing if blanks else 0
    factor = with_blank_level(factor) if missing else factor
    groups = Groups(factor.name, factor.labels, merged=merged, named=len(kept), blanks=missing)
    return Split(factor, groups)


def into_few(
    data: pd.DataFrame,
    column: ColumnProfile,
    most: int,
    top: int | None = None,
    *,
    blanks: bool = True,
) -> Split:
    """At most `most` groups of any column, for colours or panels."""
    name = column.name
    if is_date(data, name):
        dated = by_period(data, name, None, most)
        if len(dated.groups.labels) <= most:
            return dated
        factor = replace(
            dated.factor, labels=[start.year for start in dated.groups.labels], partial=None
        )
    else:
        is_many = is_number(column) and column.distinct > most
        (factor,) = factors(data, [name], bins=_QUARTERS if is_many else None)
    room = most - 1 - (blanks and factor.missing > 0)
    return by_level(factor, min(room, top or room), blanks=blanks)


def _along(factor: Factor, positions: Floats) -> Split:
    return Split(factor, Groups(factor.name, factor.labels, positions, named=len(positions)))


def _tidy(edges: Floats) -> Floats:
    """With just enough digits to tell the edges apart."""
    return np.round(edges, 2 - int(np.floor(np.log10(edges[1] - edges[0])))) + 0.0
