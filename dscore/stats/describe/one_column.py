"""One column up close: the spread of numbers, or the counts of levels."""

from dataclasses import field

import numpy as np
import pandas as pd
from pandas.api import types

from dscore.core.arrays import Floats
from dscore.core.errors import InputError
from dscore.core.options import check_whole
from dscore.core.results import result_class
from dscore.stats import summaries
from dscore.stats.groups import choose_levels, split_groups
from dscore.stats.summaries import Box, Cdf, Histogram, QuantilePlot
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level, Levels, column, levels, numbers

MOST_BINS = 200
_MOST_LEVELS = 30
_MOST_PERIODS = 120


@result_class
class Spread:
    """How a column of numbers is spread. Each list has an item per group, or one without `by`.

    Attributes
    ----------
    value, by : str
        The column of numbers, and that of groups or None.
    groups, counts, medians : list
        Each group's level, number of values and median.
    overall : Box
        The quartiles and whiskers of all groups together.
    boxes, histograms, cdfs, quantile_plots : list
        What the box plot, histogram, ECDF and normal Q-Q plot are drawn from.
    n_used, n_excluded : int
        The rows used, and those left out for a blank.
    cautions : tuple of str
        Reasons to doubt the result.
    """

    value: str
    by: str | None
    groups: list[Level]
    counts: list[int]
    medians: list[float]
    overall: Box = field(repr=False)
    boxes: list[Box] = field(repr=False)
    histograms: list[Histogram] = field(repr=False)
    cdfs: list[Cdf] = field(repr=False)
    quantile_plots: list[QuantilePlot] = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...] = ()


@result_class
class LevelCounts:
    """How often each level occurs.

    Attributes
    ----------
    value, by : str
        The column counted, and that of groups or None.
    table : DataFrame
        A row per level, and a column per group or the one column `count`.
    totals : list of int
        The total of each column of `table`, with the levels that are not listed.
    distinct : int
        How many levels occur.
    period : str
        "day", "month" or "year" for dates, and empty otherwise.
    n_used, n_excluded : int
        The rows used, and those left out for a blank.
    cautions : tuple of str
        Reasons to doubt the result.
    """

    value: str
    by: str | None
    table: pd.DataFrame
    totals: list[int]
    distinct: int
    period: str
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...] = ()


@unweighted
def spread(
    data: pd.DataFrame, *, value: str, by: str | None = None, bins: int | None = None
) -> Spread:
    """How are the numbers spread? Gives a histogram, box plot, ECDF and Q-Q plot per group.

    Groups share their bins. Rows with a blank value or group are left out.

    Parameters
    ----------
    data : DataFrame
        The table.
    value : str
        The column of numbers.
    by : str, optional
        A column of groups.
    bins : int, optional
        The histogram's number of bins, up to 200. By default bins have a round width.

    Returns
    -------
    Spread
        With the summaries that the four figures are drawn from.

    Examples
    --------
    >>> import dscore
    >>> result = dscore.spread(dscore.load_sample("iris"), value="sepal_length", by="species")
    >>> print(result.medians)
    [5.0, 5.9, 6.5]
    """
    if bins is not None:
        check_whole("bins", bins, 1, MOST_BINS)
    labels, parts = _parts(data, value, by)
    if not sum(map(len, parts)):
        raise InputError(f"'{value}' has no values to draw.")
    parts = [np.sort(part) for part in parts]
    whole = parts[0] if len(parts) == 1 else np.sort(np.concatenate(parts))
    edges = summaries.sorted_histogram(whole, bins).edges
    points = max(20, 400 // len(parts))
    boxes = [summaries.box(part) for part in parts]
    return Spread(
        value,
        by,
        labels,
        [len(part) for part in parts],
        [box.median for box in boxes],
        summaries.box(whole),
        boxes,
        [summaries.sorted_histogram(part, edges=edges) for part in parts],
        [summaries.ecdf(part, points) for part in parts],
        [summaries.quantile_plot(part, points) for part in parts],
        len(whole),
        len(data) - len(whole),
    )


@unweighted
def count_levels(data: pd.DataFrame, *, value: str, by: str | None = None) -> LevelCounts:
    """How often does each level occur? Lists the 30 commonest; dates are counted by period.

    Rows with a blank value or group are left out.

    Parameters
    ----------
    data : DataFrame
        The table.
    value : str
        The column of levels or dates.
    by : str, optional
        A column of groups, each of which is counted separately.

    Returns
    -------
    LevelCounts
        With a `table` of counts.

    Examples
    --------
    >>> import dscore
    >>> counts = dscore.count_levels(dscore.load_sample("iris"), value="species")
    >>> print(counts.table["count"].tolist())
    [50, 50, 50]
    """
    if value == by:
        raise InputError(f"'{value}' cannot be both the levels and the groups.")
    is_date = types.is_datetime64_any_dtype(column(data, value))
    found, period = _periods(data, value) if is_date else (levels(data, value), "")
    usable = found.codes >= 0
    groups = Levels("", usable.astype(np.int32) - 1, ["count"])
    if by is not None:
        groups = choose_levels(data, by, None, usable)
    usable = groups.codes >= 0
    if not usable.any():
        raise InputError(f"'{value}' has no values to count.")
    codes, width = found.codes[usable], len(groups.labels)
    overall = np.bincount(codes, minlength=len(found.labels))
    shown = np.arange(len(overall))
    if not is_date and len(overall) > _MOST_LEVELS:
        shown = np.argsort(-overall, kind="stable")[:_MOST_LEVELS]
    row_of = np.full(len(overall), len(shown))
    row_of[shown] = np.arange(len(shown))
    cells = row_of[codes] * width + groups.codes[usable]
    counts = np.bincount(cells, minlength=(len(shown) + 1) * width).reshape(-1, width)
    table = pd.DataFrame(counts[:-1], [found.labels[i] for i in shown], pd.Index(groups.labels))
    totals, distinct = counts.sum(axis=0).tolist(), int(np.count_nonzero(overall))
    return LevelCounts(
        value, by, table, totals, distinct, period, len(codes), len(data) - len(codes)
    )


def _parts(data: pd.DataFrame, value: str, by: str | None) -> tuple[list[Level], list[Floats]]:
    if by is not None:
        groups = split_groups(data, value, by)
        return groups.labels, groups.values
    values = numbers(data, value)
    return [value], [values[~np.isnan(values)]]


def _periods(data: pd.DataFrame, value: str) -> tuple[Levels, str]:
    """Days, months or years: the finest that make a readable chart. Empty periods are kept."""
    dates = pd.DatetimeIndex(data[value]).tz_localize(None).to_numpy()
    known = ~np.isnat(dates)
    if not known.any():
        raise InputError(f"'{value}' has no values to count.")
    ends = np.array([dates[known].min(), dates[known].max()])
    spans = {unit: np.ptp(ends.astype(f"M8[{unit}]").view(np.int64)) for unit in "DMY"}
    unit = next((unit for unit in "DM" if spans[unit] < _MOST_PERIODS), "Y")
    periods = ends[0].astype(f"M8[{unit}]") + np.arange(spans[unit] + 1)
    codes = np.where(known, (dates.astype(periods.dtype) - periods[0]).view(np.int64), -1)
    found = Levels(value, codes.astype(np.int32), periods.astype(str).tolist())
    return found, {"D": "day", "M": "month", "Y": "year"}[unit]
