"""A statistic with its interval for each cell of a table. docs/methods/tables.md has formulas."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_confidence
from dscore.stats.groups import rows_by_code
from dscore.stats.hypothesis.counts import yes_or_no
from dscore.stats.intervals import critical_t, tail_share, wilson_ends
from dscore.stats.tables.cell_sums import CellSums, cell_sums, ratio
from dscore.stats.tables.periods import is_date
from dscore.stats.weights import Weights, total_variance, weighted_quantiles
from dscore.table.columns import Level, column, levels, numbers

Statistic = Literal["mean", "median", "sum", "count", "share", "sd", "min", "max"]
# The estimate, the interval's ends and the standard error
Columns = tuple[Floats, Floats, Floats, Floats]


@dataclass(frozen=True)
class Measure:
    """What is worked out in each cell."""

    statistic: Statistic
    values: Floats  # for each row, NaN if blank. For a share, 1 or 0
    weights: Weights | None
    confidence: float
    positive: Level | None = None  # None for a share means the cell's share of all the rows


def measure(
    data: pd.DataFrame,
    value: str | None,
    statistic: Statistic | None,
    positive: Level | None,
    weights: Weights | None,
    confidence: float,
) -> Measure:
    """From the options of `summarize`."""
    check_confidence(confidence)
    if statistic is None:
        statistic = "count" if value is None else "mean" if positive is None else "share"
    check_choice("statistic", statistic, Statistic)
    if positive is not None and (statistic != "share" or value is None):
        raise InputError("`positive` names the level of `value` whose share is wanted.")
    if value is None:
        if statistic not in ("count", "share"):
            raise InputError(f"The {statistic} needs a column: name it with `value`.")
        values = np.ones(len(data))
    elif statistic == "count":
        values = np.where(column(data, value).isna(), np.nan, 1.0)
    elif statistic == "share":
        outcome = yes_or_no(levels(data, value), positive)
        values, positive = np.array([1, 0, np.nan])[outcome.codes], outcome.labels[0]
    elif is_date(data, value):
        raise InputError(f"'{value}' holds dates. Group by it, and summarize another column.")
    else:
        values = numbers(data, value)
    return Measure(statistic, values, weights, confidence, positive)


def estimate_cells(what: Measure, cells: Integers, size: int) -> pd.DataFrame:
    """A row per cell: `count`, `estimate`, `low`, `high`, `standard_error` and `missing`."""
    sums = cell_sums(cells, size, what.values, what.weights)
    blank, level = np.full(size, np.nan), what.confidence
    match what.statistic:
        case "mean":
            found = _with_t_interval(sums.mean, sums.mean_variance, sums.count - 1, level)
        case "share" if what.positive is not None:
            found = share_columns(sums, level)
        case "share":
            found = shares_of_whole(sums, level)
        case "count" if what.weights is None:
            found = _counts(sums, level)
        case "count" | "sum":
            found = _totals(sums, what)
        case "sd":
            found = np.sqrt(sums.variance), blank, blank, blank
        case "min" | "max":
            extremes, rows = blank.copy(), _usable(what, cells)
            (np.fmin if what.statistic == "min" else np.fmax).at(
                extremes, cells[rows], what.values[rows]
            )
            found = extremes, blank, blank, blank
        case _:
            found = _medians(what, cells, sums)
    named = dict(zip(("estimate", "low", "high", "standard_error"), found, strict=True))
    return pd.DataFrame(
        {"count": sums.count.astype(np.int64), **named, "missing": sums.missing.astype(np.int64)}
    )


def share_columns(sums: CellSums, confidence: float) -> Columns:
    """Each cell's share of ones."""
    shares = np.clip(ratio(sums.total, sums.w), 0, 1)
    sizes = sums.count
    if sums.design_size is not None:
        sizes = effective_sizes(shares, sums.mean_variance, ratio(sums.w**2, sums.ww))
    return _wilson(shares, sizes, confidence)


def shares_of_whole(sums: CellSums, confidence: float, wholes: Integers | None = None) -> Columns:
    """Each cell's share of all the cells, or of those with the same number among `wholes`."""
    wholes = np.zeros(len(sums.w), dtype=np.int64) if wholes is None else wholes
    whole, squares, sizes = (
        np.bincount(wholes, x, 1).astype(np.float64)[wholes] for x in (sums.w, sums.ww, sums.count)
    )
    shares = ratio(sums.w, whole)
    if sums.design_size is not None:
        scores = ratio((1 - shares) ** 2 * sums.ww + shares**2 * (squares - sums.ww), whole**2)
        variances = total_variance(scores, 0, sums.design_size)
        sizes = effective_sizes(shares, variances, ratio(whole**2, squares))
    return _wilson(shares, sizes, confidence)


def effective_sizes(shares: Floats, variances: Floats, kish: Floats) -> Floats:
    """How many rows of equal weight would give each share this variance.

    A share of 0 or 1 has no variance to go by, and so takes Kish's size.
    """
    spread = shares * (1 - shares)
    return np.where((spread > 1e-12) & (variances > 0), ratio(spread, variances), kish)


def _wilson(shares: Floats, sizes: Floats, confidence: float) -> Columns:
    sizes = np.where(sizes > 0, sizes, np.nan)
    low, high = wilson_ends(shares * sizes, sizes, confidence)
    low, high = np.minimum(low, shares), np.maximum(high, shares)  # against rounding at 0 and 1
    return shares, low, high, np.sqrt(ratio(shares * (1 - shares), sizes))


def _with_t_interval(values: Floats, variances: Floats, dof: Floats, confidence: float) -> Columns:
    errors = np.where(dof > 0, np.sqrt(variances), np.nan)
    distinct, places = np.unique(np.maximum(dof, 1), return_inverse=True)
    margins = critical_t(distinct, confidence)[places] * errors
    return values, values - margins, values + margins, errors


def _counts(sums: CellSums, confidence: float) -> Columns:
    """How another sample of as many rows might fall. A cell that holds them all cannot vary."""
    rows = sums.count.sum()
    _, low, high, errors = shares_of_whole(sums, confidence)
    varies = (sums.count > 0) & (sums.count < rows)
    low, high = (np.where(varies, rows * end, np.nan) for end in (low, high))
    return sums.count, low, high, rows * errors


def _totals(sums: CellSums, what: Measure) -> Columns:
    size = sums.design_size or len(what.values)
    variances = total_variance(sums.squares_about(-sums.origin), sums.total, size)
    totals = sums.total if what.statistic == "count" else np.where(sums.count, sums.total, np.nan)
    _, low, high, errors = _with_t_interval(totals, variances, sums.count - 1, what.confidence)
    never_negative = np.fmin.reduce(what.values, initial=0) == 0
    return totals, np.maximum(low, 0) if never_negative else low, high, errors


def _usable(what: Measure, cells: Integers) -> np.ndarray:
    usable = (cells >= 0) & ~np.isnan(what.values)
    return np.asarray(usable if what.weights is None else usable & ~np.isnan(what.weights.values))


def _medians(what: Measure, cells: Integers, sums: CellSums) -> Columns:
    found = np.full((len(sums.count), 4), np.nan)
    # The binomial interval runs between the values of this rank from either end.
    counts, places = np.unique(sums.count, return_inverse=True)
    ranks = scipy.stats.binom.ppf(tail_share(what.confidence), counts, 0.5)[places]
    for cell, rows in enumerate(
        rows_by_code(np.where(_usable(what, cells), cells, -1), len(found))
    ):
        if not len(rows):
            continue
        values = what.values[rows]
        if what.weights is not None:
            found[cell, :3] = _woodruff(values, what.weights, rows, what.confidence)
            continue
        values.sort()
        found[cell, 0] = (values[len(rows) // 2] + values[(len(rows) - 1) // 2]) / 2
        if rank := int(ranks[cell]):
            found[cell, 1:3] = values[rank - 1], values[-rank]
    return found[:, 0], found[:, 1], found[:, 2], found[:, 3]


def _woodruff(values: Floats, weights: Weights, rows: Integers, confidence: float) -> Floats:
    """The weighted median, and the quantiles at the ends of the interval of the share below it."""
    order = np.argsort(values)
    ordered, own = values[order], weights.values[rows[order]]
    own = own / own.sum()
    median = weighted_quantiles(ordered, own, np.array([0.5]))[0]
    below = ordered <= median
    variance = total_variance(np.sum((own * (below - own[below].sum())) ** 2), 0, weights.size)
    if below.all():  # the top value is tied, so that the share below it cannot vary
        variance = total_variance(np.sum((own / 2) ** 2), 0, weights.size)
    margin = critical_t(max(len(rows) - 1, 1), confidence) * np.sqrt(variance)
    if not margin < 0.5:
        return np.array([median, np.nan, np.nan])
    return weighted_quantiles(ordered, own, 0.5 + np.array([0, -margin, margin]))
