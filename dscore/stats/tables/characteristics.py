"""One column's lines in Table 1, and how much the groups differ in it."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.stats.summaries import sorted_quantiles
from dscore.stats.tables.cell_sums import CellSums, cell_sums, ratio
from dscore.stats.tables.comparisons import smd_of_means, smd_of_shares
from dscore.stats.tables.grouping import MOST_CELLS, Factor, check_cells, cross, top_and_rest
from dscore.stats.weights import Weights, weighted_quantiles

Numbers = Literal["auto", "mean", "median"]

NOTHING = "–"

_QUARTILES = np.array([0.5, 0.25, 0.75])
_SKEWED = 1.0


@dataclass(frozen=True)
class Split:
    """The rows by group. Those with a blank group come last, and are in no comparison."""

    factor: Factor
    compared: int  # how many of its levels are real groups
    rows: list[Integers]  # of each level
    weights: Weights | None


@dataclass(frozen=True)
class Characteristic:
    """Each line has a cell for Overall, and then one for each level of the split."""

    summary: str
    lines: list[tuple[str, list[str]]]
    missing: Floats  # for each level of the split
    smd: float
    sums: CellSums  # by group; for levels, by group and level


def of_numbers(values: Floats, split: Split, shown: Numbers) -> Characteristic:
    codes, size = split.factor.codes, len(split.rows)
    sums = cell_sums(codes, size, values, split.weights)
    overall = cell_sums(np.minimum(codes, 0), 1, values, split.weights)
    spread = math.sqrt(overall.variance[0])
    if shown == "median" or (shown == "auto" and _is_skewed(values, sums.mean[codes], codes)):
        found = _quartiles(values, split)
        decimals = _decimals(found[0, 2] - found[0, 1] or spread, found[0, 0])
        if all(x.is_integer() for x in found[~np.isnan(found)].tolist()):
            decimals = 0
        summary = "median [IQR]"
        cells = ["{} [{}, {}]".format(*(_text(x, decimals) for x in own)) for own in found]
    else:
        found = np.array([[*overall.mean, *sums.mean], np.sqrt([spread**2, *sums.variance])]).T
        summary, decimals = "mean (SD)", _decimals(spread, found[0, 0])
        cells = ["{} ({})".format(*(_text(x, decimals) for x in own)) for own in found]
    cells = [
        cell if count else NOTHING
        for cell, count in zip(cells, [*overall.count, *sums.count], strict=True)
    ]
    smd = smd_of_means(sums.mean[: split.compared], sums.variance[: split.compared])
    return Characteristic(summary, [(summary, cells)], sums.missing, smd, sums)


def of_levels(factor: Factor, split: Split, top: int) -> Characteristic:
    """Percentages are of the rows with a value. Counts are of rows, even with weights."""
    shape = len(split.rows), len(factor.labels)
    check_cells(*shape)
    sums = _counted(factor, split)
    smd = smd_of_shares(sums.w.reshape(shape)[: split.compared])
    pooled = top_and_rest(factor, top)
    shown = _counted(pooled, split) if pooled.merged else sums
    counts, totals = (each.reshape(shape[0], len(pooled.labels)) for each in (shown.count, shown.w))
    missing = np.array(list(map(len, split.rows))) - counts.sum(axis=1)
    counts, totals = (np.vstack([each.sum(axis=0), each]) for each in (counts, totals))
    shares = ratio(totals, totals.sum(axis=1, keepdims=True))
    lines = [
        (level_text(label), list(map(_count_and_share, counts[:, place], shares[:, place])))
        for place, label in enumerate(pooled.labels)
    ]
    return Characteristic("n (%)", lines, missing, smd, sums)


def level_text(level: object) -> str:
    return ("yes" if level else "no") if isinstance(level, bool) else str(level)


def midranks(factor: Factor, split: Split, totals: Floats) -> Floats:
    """Each row's weighted midrank, from the `totals` by group and level."""
    by_level = totals.reshape(len(split.rows), -1)[: split.compared].sum(axis=0)
    ranks: Floats = np.append(np.cumsum(by_level) - by_level / 2, np.nan)[factor.codes]
    return ranks


def _counted(factor: Factor, split: Split) -> CellSums:
    cells = cross([split.factor, factor], len(factor.codes), MOST_CELLS)
    return cell_sums(cells.codes, cells.size, np.ones(len(factor.codes)), split.weights)


def _is_skewed(values: Floats, means: Floats, codes: Integers) -> bool:
    """Within the groups, since two groups far apart make a skewed whole of symmetric parts."""
    residuals = values - means
    residuals = residuals[~np.isnan(residuals) & (codes >= 0)]
    squares = residuals * residuals
    second, third = squares.sum(), np.einsum("i,i", squares, residuals)
    return bool(abs(third) * math.sqrt(len(residuals)) > _SKEWED * second**1.5)


def _quartiles(values: Floats, split: Split) -> Floats:
    found = np.full((len(split.rows) + 1, 3), np.nan)
    for place, rows in enumerate([np.flatnonzero(split.factor.codes >= 0), *split.rows]):
        own = values[rows]
        known = ~np.isnan(own)
        if known.any() and split.weights is None:
            found[place] = sorted_quantiles(np.sort(own[known]), _QUARTILES)
        elif known.any() and split.weights is not None:
            order = np.argsort(own)[: known.sum()]
            weights = split.weights.values[rows][order]
            found[place] = weighted_quantiles(own[order], weights, _QUARTILES)
    return found


def _decimals(spread: float, centre: float) -> int:
    """Enough for two digits of the spread, and one decimal below 100."""
    size = spread if spread > 0 else abs(centre)
    if not size > 0:
        return 0
    return min(max(1 - math.floor(math.log10(size)), int(size < 100)), 12)


def _text(value: float, decimals: int) -> str:
    if pd.isna(value):
        return NOTHING
    if abs(value) >= 1e15 or (0 < abs(value) < 1e-12 and decimals == 12):
        return f"{value:.3g}"
    # A comma in a year looks wrong, and one in a short number confuses "[1,200, 1,500]".
    return f"{value:z{',' if abs(value) >= 10_000 else ''}.{decimals}f}"


def _count_and_share(count: float, share: float) -> str:
    if math.isnan(share):
        return NOTHING
    percent = "<0.1" if 0 < share < 0.0005 else ">99.9" if 0.9995 <= share < 1 else None
    return f"{count:,.0f} ({percent or f'{100 * share:.1f}'}%)"
