"""Which column plays which part in a chart, and the cells that this divides the rows into."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.stats.charts import groups
from dscore.stats.charts.groups import Sort, Split
from dscore.stats.charts.marks import OVERLAID, RELATIONS, SHAPES, Mark, has_steps, is_number
from dscore.stats.tables.estimates import Measure, estimate_cells
from dscore.stats.tables.grouping import cross, factors
from dscore.stats.tables.periods import Period, is_date
from dscore.table.inference.profile import ColumnProfile

Statistic = Literal["mean", "median", "sum", "count", "share"]
Part = Literal["across", "colour", "facet"]

PARTS: tuple[Part, ...] = ("across", "colour", "facet")
_USUAL_RANGES = 10
_MOST_USUAL_PERIODS = 800
_ENOUGH_ROWS = 20


@dataclass(frozen=True)
class Mapping:
    """On a heat map, `colour` is the column that runs down, and `value` colours the cells."""

    value: ColumnProfile | None
    across: ColumnProfile | None
    colour: ColumnProfile | None
    facet: ColumnProfile | None
    statistic: Statistic | None = None
    shares_of: Part | None = None  # the part whose groups' shares add up to 1
    colours_outcome: bool = False  # the colours are the levels of y


def map_columns(
    mark: Mark,
    x: ColumnProfile,
    y: ColumnProfile | None,
    colour: ColumnProfile | None,
    facet: ColumnProfile | None,
    statistic: Statistic | None,
    has_positive: bool,
) -> Mapping:
    if mark in RELATIONS:
        if mark == "pairs" and facet:
            raise InputError("A matrix of pairs has its own panels. Leave out the facet.")
        return Mapping(y, None, colour, facet)
    if mark in SHAPES:
        value, group = (y, x) if y and is_number(y) else (x, y)
        if group is None:
            group, colour = colour, None
        if group is None or mark not in OVERLAID:
            return Mapping(value, group, colour, facet, "median")
        return Mapping(value, None, group, _free_facet(group, colour, facet), "median")
    if mark == "heatmap":
        if colour is None:
            return _of_rows(Mapping(None, x, y, facet), statistic, "colour")
        return Mapping(colour, x, y, facet, statistic or _usual(colour, has_positive))
    if y is None:
        whole: Part = "colour" if mark == "stacked" and colour else "across"
        return _of_rows(Mapping(None, x, colour, facet), statistic, whole)
    by_levels = not is_number(y) and not has_positive and statistic in (None, "share", "count")
    if by_levels and (y.distinct > 2 or mark == "stacked" or statistic == "count"):
        mapping = Mapping(None, x, y, _free_facet(y, colour, facet), colours_outcome=True)
        return _of_rows(mapping, statistic or "share", "colour")
    statistic = statistic or ("sum" if mark == "stacked" else _usual(y, has_positive))
    if mark == "stacked" and statistic not in ("sum", "count"):
        raise InputError(f"Stacked bars add up, which a {statistic} does not. Use plain bars.")
    return Mapping(y, x, colour, facet, statistic)


def _usual(value: ColumnProfile, has_positive: bool) -> Statistic:
    return "mean" if is_number(value) and not has_positive else "share"


def _of_rows(mapping: Mapping, statistic: Statistic | None, whole: Part) -> Mapping:
    if statistic not in (None, "count", "share"):
        raise InputError(f"The {statistic} needs a column of numbers. Choose one, or count rows.")
    shares_of = whole if statistic == "share" else None
    return replace(mapping, statistic=statistic or "count", shares_of=shares_of)


def _free_facet(
    takes_colour: ColumnProfile, colour: ColumnProfile | None, facet: ColumnProfile | None
) -> ColumnProfile | None:
    """Where a column's levels need the colours, the column chosen for colour gets the panels."""
    if colour and facet:
        raise InputError(
            f"In this chart the colours show '{takes_colour.name}'. Leave out the colour or the "
            "facet, or choose another chart."
        )
    return colour or facet


@dataclass(frozen=True)
class Cells:
    """Every combination of a place, a colour and a panel, whether or not it has rows."""

    splits: dict[Part, Split]
    codes: Integers  # each row's cell; negative if it has none
    places: pd.DataFrame  # a row per cell, and a column of group numbers for each of `PARTS`


@dataclass(frozen=True)
class Divider:
    """Divides the rows as the options ask."""

    data: pd.DataFrame
    mark: Mark
    rows: int  # before any filter, which must not change how a column is read
    period: Period | None
    bins: int | None
    top: int | None
    sort: Sort | None

    def cells(self, mapping: Mapping, what: Measure | None, most: int) -> Cells:
        splits: dict[Part, Split] = {}
        if mapping.colour and self.mark == "heatmap":
            splits["colour"] = self._axis(mapping.colour, what, by_width=True)
        elif mapping.colour:
            splits["colour"] = groups.into_few(
                self.data,
                mapping.colour,
                groups.MOST_COLOURS,
                None if self._top_is_across(mapping) else self.top,
                blanks=not mapping.colours_outcome,
            )
        if mapping.across:
            if what and mapping.shares_of == "colour" and self.mark != "heatmap":
                what = _share_of_first(what, splits["colour"])
            counts_rows = mapping.value is None and not mapping.colours_outcome
            by_width = counts_rows or self.mark == "heatmap"
            splits = {"across": self._axis(mapping.across, what, by_width=by_width), **splits}
        if mapping.facet:
            splits["facet"] = groups.into_few(self.data, mapping.facet, groups.MOST_PANELS)
        if (size := math.prod(len(each.groups.labels) for each in splits.values())) > most:
            raise InputError(
                f"That makes {size:,} groups, and this chart can draw {most:,}. Choose a longer "
                "period or fewer top levels, or leave out the colour or the facet."
            )
        crossed = cross([each.factor for each in splits.values()], len(self.data))
        places = pd.DataFrame(dict(zip(splits, crossed.places, strict=True)), range(crossed.size))
        return Cells(splits, crossed.codes, places.reindex(columns=list(PARTS), fill_value=0))

    def _top_is_across(self, mapping: Mapping) -> bool:
        column = mapping.across
        return column is not None and not is_number(column) and column.kind != "date"

    def _periods(self, name: str) -> Split:
        """By default a line has short periods if they hold equally many rows, or enough of them."""
        if self.period is None and self.mark == "line":
            short = groups.by_period(self.data, name, None, _MOST_USUAL_PERIODS)
            sizes = np.bincount(short.factor.codes + 1)[1:]
            low, middle, high = np.quantile(sizes[sizes > 0], [0.1, 0.5, 0.9], method="nearest")
            if low == high or middle >= _ENOUGH_ROWS:
                return short
        return groups.by_period(self.data, name, self.period, 24 if self.mark in SHAPES else 60)

    def _axis(self, column: ColumnProfile, what: Measure | None, *, by_width: bool) -> Split:
        data, name = self.data, column.name
        if is_date(data, name):
            return self._periods(name)
        if is_number(column) and (self.bins or not has_steps(column, self.rows)):
            if by_width:
                return groups.by_equal_width(data, name, self.bins)
            return groups.by_equal_count(data, name, self.bins or _USUAL_RANGES)
        if is_number(column) and not self.sort:
            return groups.by_step(data, name)
        (factor,) = factors(data, [name])
        count, top, sort = len(factor.labels), self.top, self.sort
        if top is None and count > groups.MOST_LEVELS and not is_number(column):
            top = groups.USUAL_TOP
        if top is not None and count > top + 1 and column.kind != "ordered":
            sort = sort or "largest"
        if what is None or (top is None and sort is None):
            return groups.by_level(factor, top)
        found = estimate_cells(what, factor.codes, count)
        heights: Floats = found["estimate"].to_numpy()
        # The top products are those that sold most, but a high mean of two rows is no top.
        sizes = np.abs(heights) if what.statistic in ("sum", "count") else found["count"].to_numpy()
        order = None if sort is None else -heights if sort == "largest" else heights
        return groups.by_level(factor, top, np.nan_to_num(sizes), order)


def _share_of_first(what: Measure, colours: Split) -> Measure:
    """Stacks of shares are sorted by their first part, which starts from the axis."""
    codes = colours.factor.codes
    return replace(what, statistic="mean", values=np.where(codes < 0, np.nan, codes == 0))
