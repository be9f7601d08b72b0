"""The counts of two columns against each other, with percentages."""

import math
from dataclasses import field, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_confidence
from dscore.core.results import result_class
from dscore.stats.hypothesis.counts import case_counts
from dscore.stats.hypothesis.proportions import newcombe_interval, risk_and_odds_ratios
from dscore.stats.intervals import Estimate
from dscore.stats.tables.cell_sums import CellSums, cell_sums
from dscore.stats.tables.comparisons import Verdict, independence_test
from dscore.stats.tables.estimates import effective_sizes, shares_of_whole
from dscore.stats.tables.grouping import (
    MOST_CELLS,
    Factor,
    check_cells,
    cross,
    factors,
    with_blank_level,
)
from dscore.stats.tables.periods import Period
from dscore.stats.tables.summary import blanks_by_column, repeat_cautions, require_rows
from dscore.stats.weights import Weights, WeightsOption, find_weights, weight_cautions
from dscore.table.columns import Level, Levels, positive_code
from dscore.table.inference.marks import is_plain, marks_of
from dscore.table.where import rows_where

Percent = Literal["row", "column", "total"]


@result_class
class CrossTable:
    """A cross-tab. Its tables are levels by levels, without totals.

    Attributes
    ----------
    counts : DataFrame
        The cases in each cell. With weights, the sum of their weights.
    shares, low, high : DataFrame
        From 0 to 1, of the row, the column or the total, with the ends of Wilson's intervals.
    rows, columns, percent, period, count, where, confidence
        As asked for.
    weights : str or None
        The column of weights that was applied.
    p_value : float or None
        Of no relation between the two columns, blanks aside. None if IDs repeat, or if a
        column has only one level.
    test : str
        The name of that test.
    positive : level or None
        In a 2 x 2 table, the level of `columns` whose risk is compared.
    compared : list
        In a 2 x 2 table, the two levels of `rows`: the first is compared with the second.
    risk_difference, risk_ratio, odds_ratio : Estimate or None
        In a 2 x 2 table, each with its interval.
    part_periods : list of Timestamp
        The periods that the dates cover only in part.
    missing : dict
        How many rows are left out for a blank in each column.
    n_used, n_excluded : int
        The rows that count, and those left out. With `count`, the cases.
    cautions : tuple of str
        What to know before relying on the result.
    """

    counts: pd.DataFrame
    shares: pd.DataFrame
    low: pd.DataFrame = field(repr=False)
    high: pd.DataFrame = field(repr=False)
    rows: str
    columns: str
    percent: Percent
    period: Period | None
    count: str | None
    weights: str | None
    where: str | None
    confidence: float
    p_value: float | None
    test: str
    part_periods: list[pd.Timestamp]
    missing: dict[str, int]
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    positive: Level | None = None
    compared: list[Any] = field(default_factory=list)
    risk_difference: Estimate | None = None
    risk_ratio: Estimate | None = None
    odds_ratio: Estimate | None = None


def crosstab(
    data: pd.DataFrame,
    *,
    rows: str,
    columns: str,
    percent: Percent = "row",
    positive: Level | None = None,
    control: Level | None = None,
    period: Period | None = None,
    top: int | None = None,
    bins: int | None = None,
    blanks: bool = False,
    count: str | None = None,
    weights: WeightsOption = None,
    where: str | None = None,
    confidence: float = 0.95,
) -> CrossTable:
    """How often does each level of `rows` go with each level of `columns`?

    A 2 x 2 table also compares the risk of `positive` in the first row with that in the second,
    as `chi_squared` does. Intervals and the test assume independent rows, and with weights they
    are design-based. Rows with a blank are left out and counted.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    rows, columns : str
        The columns whose levels go down the side, and across the top.
    percent : {"row", "column", "total"}
        What the shares are of.
    positive : level, optional
        In a 2 x 2 table, the level of `columns` whose risk is compared. By default the yes, or
        else the last.
    control : level, optional
        In a 2 x 2 table, the level of `rows` that the other is compared with. By default the last.
    period, top, bins, blanks, weights, where, confidence
        As for `summarize`.
    count : str, optional
        For a table that is already counted: the column that says how many cases a row stands for.

    Returns
    -------
    CrossTable
        With `counts` and `shares`, and for a 2 x 2 table the `risk_difference`, `risk_ratio` and
        `odds_ratio`.

    Examples
    --------
    >>> import dscore
    >>> shop = dscore.load_sample("ab_test")
    >>> table = dscore.crosstab(shop, rows="variant", columns="returned")
    >>> print(f"{table.risk_difference.value:.2f}, p = {table.p_value:.2g}")
    0.03, p = 0.035
    """
    check_choice("percent", percent, Percent)
    check_confidence(confidence)
    data, used = rows_where(data, where), [rows, columns, count]
    pair = factors(data, [rows, columns], period=period, top=top, bins=bins)
    if len(set(used)) < 3:
        raise InputError("The rows, the columns and any counts must be different columns.")
    if count is not None and weights:
        raise InputError(
            "Give either `count` or `weights`: a row is some cases, or one of a sample."
        )
    design = None if count is not None else find_weights(data, weights, used)
    down, across = [with_blank_level(factor) for factor in pair] if blanks else pair
    sums, cases = _sums(data, down, across, count, design)
    n_used = int(sums.count.sum())
    require_rows(n_used, [rows, columns])

    shape = len(down.labels), len(across.labels)
    line, head = np.divmod(np.arange(len(sums.w)), shape[1])
    wholes = {"row": line, "column": head, "total": None}[percent]
    shares, low, high, _ = shares_of_whole(sums, confidence, wholes)
    totals, squares = sums.w.reshape(shape), sums.ww.reshape(shape)
    kept = [
        np.flatnonzero(totals.any(axis=axis) | (factor.partial is not None))
        for axis, factor in ((1, down), (0, across))
    ]

    index, heads = (
        pd.Index(factor.labels, dtype=object, name=factor.name)[own]
        for factor, own in zip((down, across), kept, strict=True)
    )

    def grid(cells: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(cells.reshape(shape)[np.ix_(*kept)], index, heads)

    answered = np.s_[: len(pair[0].labels), : len(pair[1].labels)]
    verdict = independence_test(totals[answered], squares[answered], sums.design_size)
    cautions = weight_cautions(data, weights, design, used)
    if count is None and (repeats := repeat_cautions(data, [columns, rows])):
        verdict, cautions = Verdict(), cautions + repeats
    result = CrossTable(
        counts=grid(totals if design else totals.astype(np.int64)),
        shares=grid(shares),
        low=grid(low),
        high=grid(high),
        rows=rows,
        columns=columns,
        percent=percent,
        period=period,
        count=count,
        weights=design.name if design else None,
        where=where,
        confidence=confidence,
        p_value=None if math.isnan(verdict.p_value) else verdict.p_value,
        test=verdict.test,
        part_periods=[*down.part_periods, *across.part_periods],
        missing=blanks_by_column(data, [down, across]) if n_used < cases else {},
        n_used=n_used,
        n_excluded=cases - n_used,
        cautions=cautions,
    )
    tables = totals[answered], squares[answered]
    return _with_risks(result, data, pair, *tables, design, positive, control)


def _with_risks(
    result: CrossTable,
    data: pd.DataFrame,
    pair: list[Factor],
    totals: Floats,
    squares: Floats,
    design: Weights | None,
    positive: Level | None,
    control: Level | None,
) -> CrossTable:
    """If the table is 2 x 2, apart from its blanks."""
    down, across = pair
    arms, outcomes = (np.flatnonzero(totals.any(axis=axis)) for axis in (1, 0))
    if len(arms) != 2 or len(outcomes) != 2:
        if positive is not None or control is not None:
            raise InputError("`positive` and `control` apply only to a table of 2 x 2 levels.")
        return result
    if control is not None and _as_levels(data, down, arms).code_of(control) == 0:
        arms = arms[::-1]
    if positive_code(_as_levels(data, across, outcomes), positive) == 1:
        outcomes = outcomes[::-1]
    cells = totals[np.ix_(arms, outcomes)]
    if design:
        cells = _effective_cells(cells, squares[np.ix_(arms, outcomes)], design)
    first, second = (cells[:, 0] / cells.sum(axis=1)).tolist()
    risk_ratio, odds_ratio = risk_and_odds_ratios(cells, result.confidence, "two_sided")
    return replace(
        result,
        positive=across.labels[outcomes[0]],
        compared=[down.labels[arm] for arm in arms],
        risk_difference=Estimate(
            first - second, newcombe_interval(cells, result.confidence, "two_sided")
        ),
        risk_ratio=risk_ratio,
        odds_ratio=odds_ratio,
    )


def _sums(
    data: pd.DataFrame, down: Factor, across: Factor, count: str | None, design: Weights | None
) -> tuple[CellSums, int]:
    """The sums of every cell, row by row, and how many cases the table has in all."""
    check_cells(len(down.labels), len(across.labels))
    cells = cross([down, across], len(data), most_kept_empty=MOST_CELLS)
    if count is None:
        return cell_sums(cells.codes, cells.size, np.ones(len(data)), design), len(data)
    cases = case_counts(data, count)
    sums = cell_sums(cells.codes, cells.size, cases, None)
    return replace(sums, count=sums.total, w=sums.total, ww=sums.total), int(cases.sum())


def _as_levels(data: pd.DataFrame, factor: Factor, places: np.ndarray) -> Levels:
    labels, stated = [factor.labels[at] for at in places], marks_of(data, factor.name)
    codes = np.arange(len(labels), dtype=np.int32)
    return Levels(factor.name, codes, labels, stated.get("positive"), is_plain(data))


def _effective_cells(totals: Floats, squares: Floats, design: Weights) -> Floats:
    """The counts of equal weight that have each row's shares, and their design-based variance."""
    wholes = totals.sum(axis=1)
    shares = totals / wholes[:, None]
    variances = design.factor * np.sum(shares[:, ::-1] ** 2 * squares, axis=1) / wholes**2
    sizes = effective_sizes(shares[:, 0], variances, wholes**2 / squares.sum(axis=1))
    return np.asarray(shares * sizes[:, None])
