"""A statistic of one column for each group, with its interval."""

from collections.abc import Sequence
from dataclasses import field
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.results import result_class
from dscore.stats.repeated_ids import repeated_id
from dscore.stats.tables.estimates import Measure, Statistic, estimate_cells, measure
from dscore.stats.tables.grouping import (
    Factor,
    check_cells,
    column_list,
    cross,
    factors,
    unused_name,
)
from dscore.stats.tables.periods import Period
from dscore.stats.weights import WeightsOption, find_weights, weight_cautions
from dscore.table.columns import Level, column, listed
from dscore.table.where import rows_where

_OWN_COLUMNS = ("count", "estimate", "low", "high", "standard_error", "missing", "partial")


@result_class
class GroupSummary:
    """A statistic for each group.

    Attributes
    ----------
    table : DataFrame
        A row per group: a column for each of `by`, then the `count` of rows with a value, the
        `estimate`, its interval from `low` to `high`, its `standard_error`, and how many values
        are `missing`. With a `period`, `partial` marks one that the dates cover only in part.
    value, by, statistic, positive, period, where, confidence
        As asked for, with defaults filled in.
    keys : list of str
        The names of `by` in `table`. One that is taken, such as "count", gains a star.
    levels : dict
        The groups of each of `by`, in order.
    weights : str or None
        The column of weights that was applied.
    part_periods : list of Timestamp
        The periods that the dates cover only in part.
    missing : dict
        How many rows are left out for a blank in each column. A row may have several.
    n_used, n_excluded : int
        The rows that count, and those left out.
    cautions : tuple of str
        What to know before relying on the result.
    """

    table: pd.DataFrame
    value: str | None
    by: list[str]
    statistic: Statistic
    positive: Level | None
    period: Period | None
    weights: str | None
    where: str | None
    confidence: float
    keys: list[str] = field(repr=False)
    levels: dict[str, list[Any]] = field(repr=False)
    part_periods: list[pd.Timestamp] = field(repr=False)
    missing: dict[str, int]
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def summarize(
    data: pd.DataFrame,
    *,
    value: str | None = None,
    by: Sequence[str] = (),
    statistic: Statistic | None = None,
    positive: Level | None = None,
    period: Period | None = None,
    top: int | None = None,
    bins: int | None = None,
    blanks: bool = False,
    weights: WeightsOption = None,
    where: str | None = None,
    confidence: float = 0.95,
) -> GroupSummary:
    """What is the mean, or another statistic, of `value` in each group?

    The intervals assume independent rows: Student's for a mean, Wilson's for a share, and the
    binomial one for a median. With weights they are design-based. Rows with a blank are left out
    and counted. A period with no rows is listed, with a count of 0 and no mean.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    value : str, optional
        The column to summarize. Without it, rows are counted.
    by : list of str
        The columns whose combinations are the groups. With none, the whole table is one group.
    statistic : {"mean", "median", "sum", "count", "share", "sd", "min", "max"}, optional
        By default the mean, or the count without a `value`. "share" is that of `positive` in each
        group, or without a `value` each group's share of the rows. The last three have no interval.
    positive : level, optional
        The level of `value` whose share is wanted. By default the yes, or else the last of two.
    period : {"hour", "day", "week", "month", "quarter", "year"}, optional
        Groups a date in `by`. A period is named by its start, and weeks start on Monday.
    top : int, optional
        Keep this many levels of each of `by`, those with the most rows, and pool the rest.
    bins : int, optional
        Cut a number in `by` that has more values than this into ranges of about equal count.
    blanks : bool
        Whether a blank in `by` is a group of its own.
    weights : str or False, optional
        The column of survey weights. By default the one marked as the weight; False for none.
    where : str, optional
        A condition, as in `filter_rows`. Only the rows that meet it are used.
    confidence : float
        The level of the intervals.

    Returns
    -------
    GroupSummary
        Its `table` has a row per group.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> found = dscore.summarize(iris, value="petal_length", by=["species"])
    >>> found.table[["species", "count", "estimate", "low", "high"]].round(2)
          species  count  estimate   low  high
    0      setosa     50      1.46  1.41  1.51
    1  versicolor     50      4.26  4.13  4.39
    2   virginica     50      5.55  5.40  5.71
    """
    data, names = rows_where(data, where), column_list("by", by)
    used = [*names, value]
    design = find_weights(data, weights, used)
    what = measure(data, value, statistic, positive, design, confidence)
    groups = factors(data, names, period=period, top=top, bins=bins, blanks=blanks)
    cautions = weight_cautions(data, weights, design, used)
    return summary_of(data, group_table(what, groups), what, groups, value, period, where, cautions)


def summary_of(
    data: pd.DataFrame,
    cells: pd.DataFrame,
    what: Measure,
    groups: Sequence[Factor],
    value: str | None,
    period: Period | None,
    where: str | None,
    cautions: tuple[str, ...],
) -> GroupSummary:
    """The result for the `cells` that `group_table` gave."""
    names, n_used = [factor.name for factor in groups], int(cells["count"].sum())
    require_rows(n_used, [*names, value])
    table = with_group_columns(cells, groups)
    return GroupSummary(
        table=table,
        value=value,
        by=names,
        statistic=what.statistic,
        positive=what.positive,
        period=period,
        weights=what.weights.name if what.weights else None,
        where=where,
        confidence=what.confidence,
        keys=list(table.columns[: len(groups)]),
        levels={factor.name: factor.labels for factor in groups},
        part_periods=[start for factor in groups for start in factor.part_periods],
        missing=blanks_by_column(data, groups, value) if n_used < len(data) else {},
        n_used=n_used,
        n_excluded=len(data) - n_used,
        cautions=cautions + repeat_cautions(data, [value, *names]),
    )


def group_table(what: Measure, groups: Sequence[Factor]) -> pd.DataFrame:
    """The estimates of the groups that have rows and of empty periods, indexed by their codes."""
    cells = cross(groups, len(what.values))
    table = estimate_cells(what, cells.codes, cells.size)
    if not groups:
        return table
    sizes = [len(factor.labels) for factor in groups]
    table.index = _code_index(cells.places, sizes)
    if not (filled := table["count"].to_numpy() + table["missing"].to_numpy() > 0).all():
        table = table[filled]
    dated = [place for place, factor in enumerate(groups) if factor.partial is not None]
    if not dated:
        return table
    table = _with_empty_periods(table, dated[0], sizes[dated[0]], what)
    flags = [np.asarray(groups[at].partial)[table.index.get_level_values(at)] for at in dated]
    return table.assign(partial=np.any(flags, axis=0))


def with_group_columns(table: pd.DataFrame, groups: Sequence[Factor]) -> pd.DataFrame:
    """A table that is indexed by the groups' codes, led by a column of labels for each."""
    named: dict[str, Any] = {}
    for place, factor in enumerate(groups):
        codes = table.index.get_level_values(place).to_numpy()
        named[unused_name(factor.name, [*_OWN_COLUMNS, *named])] = pd.Index(factor.labels).take(
            codes
        )
    return pd.concat([pd.DataFrame(named), table.reset_index(drop=True)], axis=1)


def blanks_by_column(
    data: pd.DataFrame, groups: Sequence[Factor], *others: str | None
) -> dict[str, int]:
    counts = {factor.name: factor.missing for factor in groups}
    counts |= {name: int(column(data, name).isna().sum()) for name in others if name is not None}
    return {name: count for name, count in counts.items() if count}


def repeat_cautions(data: pd.DataFrame, used: Sequence[str | None]) -> tuple[str, ...]:
    if not (repeat := repeated_id(data, [name for name in used if name is not None])):
        return ()
    return (
        f"Values of '{repeat[0]}' repeat, and these numbers count rows, not subjects. Intervals "
        "and tests take the rows as independent, and so may claim too much.",
    )


def require_rows(count: int, names: Sequence[str | None]) -> None:
    if not count:
        named = [name for name in names if name is not None]
        raise InputError(
            f"No row has a value for {listed(named)}." if named else "There is no row."
        )


def _code_index(places: Any, sizes: list[int]) -> pd.MultiIndex:
    levels: Any = [pd.RangeIndex(size) for size in sizes]
    return pd.MultiIndex(levels, places, verify_integrity=False)


def _with_empty_periods(table: pd.DataFrame, place: int, size: int, what: Measure) -> pd.DataFrame:
    """Every period for each series, so that a line breaks where it has no rows."""
    series = table.index.to_frame(index=False).assign(period=0).drop(columns=place)
    series = series.drop_duplicates()
    check_cells(len(series), size)
    every = series.merge(pd.DataFrame({place: np.arange(size)}), how="cross")
    index = pd.MultiIndex.from_frame(every[list(range(table.index.nlevels))]).sort_values()
    empty = {"count": 0, "missing": 0}
    if what.statistic == "count":
        empty["estimate"] = 0
    return table.reindex(index).fillna(empty).astype({"count": np.int64, "missing": np.int64})
