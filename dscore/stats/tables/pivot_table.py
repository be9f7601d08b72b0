"""A statistic with some columns down the side and others across the top."""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Any

import numpy as np
import pandas as pd

from dscore.core.errors import InputError
from dscore.core.results import result_class
from dscore.stats.tables.estimates import Measure, Statistic, measure
from dscore.stats.tables.grouping import Factor, check_cells, column_list, factors, unused_name
from dscore.stats.tables.periods import Period
from dscore.stats.tables.summary import GroupSummary, group_table, summary_of
from dscore.stats.weights import WeightsOption, find_weights, weight_cautions
from dscore.table.columns import Level
from dscore.table.where import rows_where

TOTAL = "Total"


@result_class
class Pivot:
    """A pivot table.

    Attributes
    ----------
    table : DataFrame
        The estimates, with the totals last. A cell with no rows is NaN, unless rows are counted.
    counts : DataFrame
        The rows behind each entry of `table`.
    rows, columns, totals
        As asked for.
    summary : GroupSummary
        The same cells as a list, each with its interval.
    n_used, n_excluded : int
        The rows that count, and those left out.
    cautions : tuple of str
        What to know before relying on the result.
    """

    table: pd.DataFrame
    counts: pd.DataFrame = field(repr=False)
    rows: list[str]
    columns: list[str]
    totals: bool
    summary: GroupSummary = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def pivot(
    data: pd.DataFrame,
    *,
    rows: Sequence[str],
    columns: Sequence[str] = (),
    value: str | None = None,
    statistic: Statistic | None = None,
    positive: Level | None = None,
    period: Period | None = None,
    top: int | None = None,
    bins: int | None = None,
    blanks: bool = False,
    totals: bool = True,
    weights: WeightsOption = None,
    where: str | None = None,
    confidence: float = 0.95,
) -> Pivot:
    """What is a statistic of `value` for each combination of `rows` and `columns`?

    It is `summarize` laid out as a grid. A total is worked out from the same rows as the cells
    that it covers, and never from the cells. Rows with a blank are left out and counted.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    rows, columns : list of str
        The columns whose levels go down the side, and across the top.
    value, statistic, positive, period, top, bins, blanks, weights, where, confidence
        As for `summarize`.
    totals : bool
        Whether to add a row and a column named "Total".

    Returns
    -------
    Pivot
        Its `table` is the grid.

    Examples
    --------
    >>> import dscore
    >>> shop = dscore.load_sample("ab_test")
    >>> grid = dscore.pivot(shop, rows=["variant"], columns=["returned"], value="pages_seen")
    >>> grid.table.columns.tolist(), int(grid.counts.loc["Total", "Total"]) == len(shop)
    (['no', 'yes', 'Total'], True)
    """
    data = rows_where(data, where)
    down, across = column_list("rows", rows), column_list("columns", columns)
    if not down:
        raise InputError("Choose at least one column for the rows of the pivot.")
    if set(down) & set(across):
        raise InputError("A column cannot be both down the side and across the top.")
    used = [*down, *across, value]
    design = find_weights(data, weights, used)
    what = measure(data, value, statistic, positive, design, confidence)
    groups = factors(data, [*down, *across], period=period, top=top, bins=bins, blanks=blanks)
    cells = group_table(what, groups)
    cautions = weight_cautions(data, weights, design, used)
    summary = summary_of(data, cells, what, groups, value, period, where, cautions)
    table, counts = _grids(cells, what, groups[: len(down)], groups[len(down) :], totals)
    return Pivot(
        table=table,
        counts=counts,
        rows=down,
        columns=across,
        totals=totals,
        summary=summary,
        n_used=summary.n_used,
        n_excluded=summary.n_excluded,
        cautions=summary.cautions,
    )


def _grids(
    cells: pd.DataFrame, what: Measure, down: list[Factor], across: list[Factor], totals: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The estimates and the counts."""
    codes = cells.index.to_frame().to_numpy()
    (lines, line), (heads, head) = (
        np.unique(part, axis=0, return_inverse=True) for part in np.hsplit(codes, [len(down)])
    )
    check_cells(len(lines), len(heads))
    fields = ["estimate", "count"]
    grid = np.zeros((len(lines) + totals, len(heads) + (totals and bool(across)), 2))
    if what.statistic != "count" and (what.statistic != "share" or what.positive is not None):
        grid[..., 0] = np.nan
    grid[line, head] = cells[fields].to_numpy()
    if totals:
        placed = np.all([factor.codes >= 0 for factor in (*down, *across)], axis=0)
        what = replace(what, values=np.where(placed, what.values, np.nan))

        def margin(groups: list[Factor], wanted: np.ndarray) -> Any:
            index = pd.MultiIndex.from_arrays(list(wanted.T))
            return group_table(what, groups).reindex(index)[fields].fillna({"count": 0})

        grid[-1, -1] = group_table(what, [])[fields].iloc[0]
        if across:
            grid[:-1, -1], grid[-1, :-1] = margin(down, lines), margin(across, heads)
    index = _headings(down, lines, totals)
    columns = _headings(across, heads, totals) if across else pd.Index([what.statistic])
    return (
        pd.DataFrame(grid[..., 0], index, columns),
        pd.DataFrame(grid[..., 1].astype(np.int64), index, columns),
    )


def _headings(groups: list[Factor], codes: np.ndarray, totals: bool) -> "pd.Index[Any]":
    parts = []
    for place, factor in enumerate(groups):
        total = unused_name("" if place else TOTAL, factor.labels)
        labels = [*(factor.labels[code] for code in codes[:, place]), *[total] * totals]
        parts.append(pd.Index(labels, dtype=object, name=factor.name))
    return pd.MultiIndex.from_arrays(parts) if len(parts) > 1 else parts[0]
