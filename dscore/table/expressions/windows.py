"""Functions whose value for one row depends on other rows: summaries, ranks, bins and lags.

Summaries, ranks and bins are learned: for a second table they come from the first table's values.
Lags and running sums follow each table's own rows.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_FLOOR, Context
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.limits import limit
from dscore.table.bins import equal_count_cuts
from dscore.table.expressions.values import (
    DATE,
    DURATION,
    NUMBER,
    Value,
    as_array,
    as_levels,
    as_number,
    constant_number,
    from_microseconds,
    microseconds,
    whole_number,
)
from dscore.table.rows import learned_groups, rows_in_order


@dataclass(frozen=True)
class Window:
    """The rows that a function looks across."""

    groups: Integers  # each row's group, from 0; all 0 without groups
    order: Integers  # the rows in their order in time. Those with no time are left out
    first_groups: Integers  # the groups of the table that is learned from, numbered alike
    learned: Value = None  # the function's first input, as it is in that table

    def floats(self, value: Value) -> Floats:
        return _floats(as_array(value, len(self.groups)))

    def learned_floats(self) -> Floats:
        return _floats(as_array(self.learned, len(self.first_groups)))

    @property
    def is_grouped(self) -> bool:
        return bool(self.groups.any() or self.first_groups.any())


def window_of(
    data: pd.DataFrame,
    first: pd.DataFrame | None,
    by: Sequence[str] = (),
    order_by: str | None = None,
) -> Window:
    groups, first_groups = learned_groups(data, first, by)
    return Window(groups, rows_in_order(data, order_by), first_groups)


def ranks_among(ordered: Floats | Integers, values: Floats | Integers) -> Floats:
    """The mid-rank of each value among sorted ones. A new value falls halfway between two ranks."""
    rising = np.argsort(values)  # searching in order stays in the processor's cache
    below, up_to = (np.searchsorted(ordered, values[rising], side) for side in ("left", "right"))
    ranks = np.empty(len(values))
    ranks[rising] = (below + up_to + 1) / 2
    return ranks


def summary(statistic: str) -> Callable[..., Value]:
    """Of one column, over its rows. Of several, across each row. Blanks are left out."""

    def summarise(window: Window, *values: Value) -> Value:
        kinds = {value.type for value in values}
        on_times = kinds == {DURATION} or (kinds == {DATE} and statistic not in ("sum", "std"))
        if statistic == "count":
            convert: Callable[[Value], Value] = _one_if_present
            on_times = False
        else:
            convert = microseconds if on_times else as_number
        if len(values) > 1 or isinstance(values[0], pa.Scalar):
            table = pd.DataFrame(dict(enumerate(window.floats(convert(each)) for each in values)))
            with np.errstate(all="ignore"):
                found, counts = table.agg(statistic, axis=1), table.count(axis=1)
            result = _blank_if_too_few(statistic, found, counts)
        else:
            groups = pd.Series(_floats(convert(window.learned))).groupby(window.first_groups)
            by_group = _blank_if_too_few(statistic, groups.agg(statistic), groups.count())
            result = _spread(window, by_group, groups.size().index)
        return from_microseconds(result, values[0].type) if on_times else result

    return summarise


def quantile(window: Window, _: Value, share: Value) -> Value:
    wanted = constant_number(share, "quantile's share")
    if not 0 <= wanted <= 1:
        raise InputError("quantile takes a share from 0 to 1, as in quantile(price, 0.9).")
    found = pd.Series(window.learned_floats()).groupby(window.first_groups).quantile(wanted)
    return _spread(window, pa.array(found, from_pandas=True), found.index)


def rank(window: Window, value: Value) -> Value:
    """From 1 for the smallest. Ties share their mean rank."""
    if value.type in (DATE, DURATION):
        value, window = microseconds(value), replace(window, learned=microseconds(window.learned))
    values, learned = window.floats(value), window.learned_floats()
    known = ~np.isnan(learned)
    # A whole number that sorts by group and then by value lets one search rank every group.
    ordered = np.sort(learned[known])
    span = 2 * len(ordered) + 2

    def keys(groups: Integers, numbers: Floats) -> Integers:
        return groups * span + (2 * ranks_among(ordered, numbers)).astype(np.int64)

    own_keys = keys(window.groups, values)
    is_first = window.first_groups is window.groups and np.array_equal(values, learned, True)
    learned_keys = own_keys if is_first else keys(window.first_groups, learned)
    sizes = np.bincount(window.first_groups[known], minlength=window.groups.max(initial=0) + 1)
    starts = np.cumsum(sizes) - sizes
    ranks = ranks_among(np.sort(learned_keys[known]), own_keys) - starts[window.groups]
    return pa.array(ranks, mask=np.isnan(values) | (sizes[window.groups] == 0))


def cut(window: Window, value: Value, *edges: Value) -> Value:
    """A value on an edge belongs to the bin above it."""
    cuts = [constant_number(edge, "Each edge of cut") for edge in edges]
    if any(low >= high for low, high in pairwise(cuts)):
        raise InputError("Give the edges in rising order, as in cut(age, 18, 40, 65).")
    return _binned(window.floats(value), cuts)


def bins(window: Window, value: Value, count: Value) -> Value:
    """Bins that hold about as many rows each. Ties stay together, so there may be fewer."""
    wanted = whole_number(count, "The number of bins", 2, limit("groups"))
    if window.is_grouped:
        raise InputError("bins cuts the whole column. Within groups, use rank(x) / count(x).")
    learned = window.learned_floats()
    ordered = np.sort(learned[np.isfinite(learned)])
    if not len(ordered) or ordered[0] == ordered[-1]:
        raise InputError("bins needs a column with at least two different values.")
    starts = equal_count_cuts(ordered, wanted)
    return _binned(window.floats(value), [_short_edge(*ordered[s - 1 : s + 1]) for s in starts])


def shifted(direction: int) -> Callable[..., Value]:
    def shift(window: Window, value: Value, rows: Value = None) -> Value:
        steps = 1 if rows is None else whole_number(rows, "The number of rows", 0, 10**9)
        return _from_rows(window, value, lambda groups: groups.shift(direction * steps))

    return shift


def at_end(end: str) -> Callable[..., Value]:
    """The value in the "first" or "last" row of each group, even if it is blank."""
    return lambda window, value: _from_rows(window, value, lambda groups: groups.transform(end))


def row_number(window: Window) -> Value:
    return running_sum(window, pa.scalar(1.0))


def running_sum(window: Window, value: Value) -> Value:
    """A blank adds nothing, and stays blank."""
    sums = np.full(len(window.groups), np.nan)
    sums[window.order] = _in_order(window, window.floats(value)).cumsum()
    return pa.array(sums, from_pandas=True)


def _in_order(window: Window, values: np.ndarray) -> Any:
    return pd.Series(values[window.order]).groupby(window.groups[window.order])


def _from_rows(window: Window, value: Value, pick: Callable[[Any], Any]) -> Value:
    """Each row's value from another row, which `pick` chooses among its group's row numbers."""
    size = len(window.groups)
    rows = np.full(size, -1)
    rows[window.order] = pick(_in_order(window, np.arange(size))).fillna(-1)
    return as_array(value, size).take(pa.array(rows, mask=rows < 0))


def _spread(window: Window, by_group: Value, groups: "pd.Index[int]") -> Value:
    """Each row gets its group's value. A group that the first table lacks has none."""
    places = groups.get_indexer(pd.Index(window.groups))
    return by_group.take(pa.array(places, mask=places < 0))


def _blank_if_too_few(statistic: str, found: Any, counts: Any) -> Value:
    fewest = {"count": 0, "std": 2}.get(statistic, 1)
    return pa.array(found.to_numpy(dtype=float), mask=counts.to_numpy() < fewest)


def _binned(values: Floats, edges: list[float]) -> Value:
    words = [str(edge).removesuffix(".0") for edge in edges]
    inner = [f"{low} to under {high}" for low, high in pairwise(words)]
    codes = np.searchsorted(edges, values, "right")
    labels = [f"under {words[0]}", *inner, f"{words[-1]} or more"]
    return as_levels(pa.array(codes, mask=np.isnan(values)), labels, ordered=True)


def _short_edge(below: float, above: float) -> float:
    """The number with the fewest digits that parts two neighbouring values as `above` does."""
    rounded = (Context(n, ROUND_FLOOR).create_decimal(str(above)) for n in range(1, 18))
    return next(edge for edge in map(float, rounded) if edge > below)


def _floats(value: Value) -> Floats:
    return np.asarray(as_number(value), dtype=float)


def _one_if_present(value: Value) -> Value:
    return pc.if_else(pc.is_null(value, nan_is_null=True), pa.scalar(None, NUMBER), 1.0)
