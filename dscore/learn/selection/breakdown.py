"""One feature's table against the target."""

from dataclasses import field

import numpy as np
import pandas as pd

from dscore.core.arrays import Integers
from dscore.core.options import check_confidence
from dscore.core.results import result_class
from dscore.learn.features import choose_features
from dscore.learn.selection.binning import bin_column, bin_target, level_names
from dscore.learn.target import Target, Task, read_target
from dscore.stats.intervals import critical_t, wilson_interval
from dscore.stats.unweighted import unweighted

_MOST_LEVELS = 40


@result_class
class Breakdown:
    """One feature against the target. Each table has a row per level and a column per class.

    Attributes
    ----------
    target : str
        The column predicted.
    feature : str
        The column whose levels are compared.
    counts : DataFrame
        The number of rows in each cell.
    shares : DataFrame
        Each cell's share of its level's rows.
    low : DataFrame
        The low end of Wilson's interval for each share.
    high : DataFrame
        The high end of that interval.
    means : DataFrame or None
        For a numeric target, each level's `count`, mean (`estimate`, `low`, `high`) and `median`.
    overall : tuple of float
        Each class's share of all rows.
    focus : int
        The position of the class to report: the positive one of two, the highest bin of a number,
        or else the class that the feature moves most.
    confidence : float
        The level of the intervals.
    n_used : int
        The number of rows that the result is computed on.
    n_excluded : int
        The number of rows left out for a blank target.
    cautions : tuple of str
        Reasons to doubt the result, in words.
    """

    target: str
    feature: str
    counts: pd.DataFrame
    shares: pd.DataFrame
    low: pd.DataFrame = field(repr=False)
    high: pd.DataFrame = field(repr=False)
    means: pd.DataFrame | None
    overall: tuple[float, ...]
    focus: int = field(repr=False)
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
def feature_breakdown(
    data: pd.DataFrame,
    *,
    target: str,
    feature: str,
    task: Task = "auto",
    bins: int | None = None,
    confidence: float = 0.95,
) -> Breakdown:
    """How does the target's mix change from one level of `feature` to the next?

    This is the table that `rank_features` measures, with a Wilson interval on every share. Blanks
    in the feature are a level; rows with a blank target are left out. Past 40 levels, the rarest
    are shown as one.

    Parameters
    ----------
    data : DataFrame
        The table, with a row for each case. It is left unchanged.
    target : str
        The column to predict.
    feature : str
        The column whose levels or bins are compared.
    task : {"auto", "classes", "numeric"}, default "auto"
        Whether the target holds classes or numbers. "auto" decides from its values.
    bins : int, optional
        How many bins of equal count to cut numbers and dates into, from 2 to 100. By default 3 to
        10, as the rows allow.
    confidence : float, default 0.95
        The level of the intervals. The significance level is `1 - confidence`.

    Returns
    -------
    Breakdown
        One feature against the target.

    Examples
    --------
    >>> import dscore
    >>> churn = dscore.load_sample("churn")
    >>> result = dscore.feature_breakdown(churn, target="churned", feature="contract")
    >>> print(round(result.shares.loc["monthly", "yes"], 2))
    0.33
    """
    check_confidence(confidence)
    response = read_target(data, target, task)
    choose_features(data, target, [feature])
    outcome = bin_target(response, bins)
    binned = bin_column(data, feature, bins, outcome.count)
    counts = pd.DataFrame(
        binned.against(outcome.codes, outcome.count),
        index=pd.Index(level_names(data, binned), name=feature),
        columns=pd.Index(level_names(data, outcome)[:-1], name=target),
    )
    is_held = counts.sum(axis=1).to_numpy() > 0
    counts, shown = counts[is_held], np.flatnonzero(is_held)
    if binned.lowest is None and len(counts) > _MOST_LEVELS:
        shown = shown[np.argsort(-counts.to_numpy().sum(axis=1), kind="stable")]
        counts = _merge_rarest(counts)
    # Each level's row of `counts`. Blanks, whose code is -1, come last.
    line_of = np.zeros(len(is_held), np.int64)
    line_of[shown] = np.minimum(np.arange(len(shown)), len(counts) - 1)
    means = None
    if response.is_numeric:
        means = _means(response, line_of[binned.codes], confidence).set_axis(counts.index)
    cells = counts.to_numpy()
    ends = np.array(
        [[wilson_interval(cell, row.sum(), confidence) for cell in row] for row in cells]
    )
    shares, low, high = (
        pd.DataFrame(values, counts.index, counts.columns)
        for values in (cells / cells.sum(axis=1, keepdims=True), ends[..., 0], ends[..., 1])
    )
    return Breakdown(
        target=target,
        feature=feature,
        counts=counts,
        shares=shares,
        low=low,
        high=high,
        means=means,
        overall=tuple((cells.sum(axis=0) / cells.sum()).tolist()),
        focus=_focus(response, cells),
        confidence=confidence,
        n_used=len(response.rows),
        n_excluded=len(data) - len(response.rows),
        cautions=(),
    )


def _means(target: Target, lines: Integers, confidence: float) -> pd.DataFrame:
    values = pd.Series(target.values[target.rows]).groupby(lines[target.rows])
    count, mean = values.count(), values.mean()
    margin = critical_t(count.to_numpy() - 1, confidence) * values.sem()
    ends = {"low": mean - margin, "high": mean + margin}
    return pd.DataFrame({"count": count, "estimate": mean, **ends, "median": values.median()})


def _focus(target: Target, cells: Integers) -> int:
    """The highest numbers, the positive one of two classes, or the class that the feature moves."""
    if target.is_numeric:
        return int(cells.shape[1]) - 1
    if len(target.classes) == 2:
        return target.positive_code(None)
    expected = np.outer(cells.sum(axis=1), cells.sum(axis=0)) / cells.sum()
    return int(((cells - expected) ** 2 / expected).sum(axis=0).argmax())


def _merge_rarest(counts: pd.DataFrame) -> pd.DataFrame:
    order = np.argsort(-counts.to_numpy().sum(axis=1), kind="stable")
    common, rare = counts.iloc[order[: _MOST_LEVELS - 1]], counts.iloc[order[_MOST_LEVELS - 1 :]]
    merged = rare.sum().to_frame(f"({len(rare):,} rarer levels)").T
    return pd.concat([common, merged]).rename_axis(counts.index.names)
