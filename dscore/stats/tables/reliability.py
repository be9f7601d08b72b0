"""Cronbach's alpha, and what each item adds to it."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Floats, Interval
from dscore.core.errors import InputError
from dscore.core.options import check_confidence
from dscore.core.results import result_class
from dscore.stats.groups import largest, varies
from dscore.stats.intervals import t_interval, tail_share
from dscore.stats.tables.cell_sums import ratio
from dscore.stats.tables.items import checked_reverse, code_cautions, scale_ends, scored_items
from dscore.stats.weights import WeightsOption, find_weights, weight_cautions
from dscore.table.columns import listed
from dscore.table.where import rows_where


@result_class
class Reliability:
    """The internal consistency of a scale.

    Attributes
    ----------
    alpha : float
        Cronbach's alpha, from the items' covariances.
    interval : tuple of float
        Feldt's interval, or with weights a design-based one.
    items : DataFrame
        A row per item, after reversing: its `mean` and `sd`, its correlation with the sum of the
        others (`item_rest`), `alpha_if_dropped`, whether it is `reversed`, and how many answers
        are `missing`.
    mean, sd : float
        Of the score, which is the mean of the items.
    ends : tuple of float
        The lowest and highest answer, between which items are reversed.
    where, confidence
        As asked for.
    weights : str or None
        The column of weights that was applied.
    n_used, n_excluded : int
        The rows that answer every item, and the others.
    cautions : tuple of str
        What to know before relying on the result.
    """

    alpha: float
    interval: Interval
    items: pd.DataFrame
    mean: float
    sd: float
    ends: Interval
    weights: str | None
    where: str | None
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


def scale_reliability(
    data: pd.DataFrame,
    *,
    columns: Sequence[str],
    reverse: Sequence[str] = (),
    lowest: float | None = None,
    highest: float | None = None,
    weights: WeightsOption = None,
    where: str | None = None,
    confidence: float = 0.95,
) -> Reliability:
    """Do these items measure one thing consistently enough to be added up? Cronbach's alpha.

    Assumes independent rows, and items that reflect one trait about equally: alpha does not show
    that they do. A row with a blank or a "Don't know" in any item is left out and counted.

    Parameters
    ----------
    data : DataFrame
        The table, which is left unchanged.
    columns : list of str
        The items: numbers, yes/no, or answers on one rating scale.
    reverse : list of str
        The items that are worded the other way round.
    lowest, highest : float, optional
        The ends of the scale, which affect only the means of reversed items. By default the
        lowest and highest answer to any item.
    weights, where, confidence
        As for `summarize`.

    Returns
    -------
    Reliability
        With `alpha`, its `interval`, and a row of `items` for each item.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> size = dscore.scale_reliability(iris, columns=list(iris)[:4], reverse=["sepal_width"])
    >>> round(size.alpha, 2)
    0.81
    """
    check_confidence(confidence)
    data = rows_where(data, where)
    items = scored_items(data, columns, 2)
    flipped, ends = checked_reverse(items, reverse), scale_ends(items, lowest, highest)
    design = find_weights(data, weights, items.names)
    own = np.ones(len(data)) if design is None else design.values
    blank = np.isnan(items.scores)
    complete = ~blank.any(axis=0) & ~np.isnan(own)
    size, count = int(complete.sum()), len(items.names)
    if size < 3:
        raise InputError(
            f"Alpha needs 3 or more rows that answer every item, and there are {size}."
        )
    scores, shares = items.reversed(flipped, ends)[:, complete], own[complete] / own[complete].sum()
    if not varies(scores.sum(axis=0), count * largest(scores)):
        raise InputError("Every row has the same total, so there is no alpha. Reverse an item?")
    means = scores @ shares
    moves = np.array([varies(each) for each in scores])
    centred = (scores - means[:, None]) * moves[:, None]
    covariance = (centred * shares) @ centred.T * size / (size - 1)
    variances, with_total, total = np.diag(covariance), covariance.sum(axis=0), covariance.sum()
    alpha = float(count / (count - 1) * (1 - variances.sum() / total))
    rest = total - 2 * with_total + variances
    rest = np.where(rest > 1e-12 * total, rest, 0)
    dropped = 1 - ratio(variances.sum() - variances, rest)
    table = pd.DataFrame(
        {
            "mean": means,
            "sd": np.sqrt(variances),
            "item_rest": ratio(with_total - variances, np.sqrt(variances) * np.sqrt(rest)),
            "alpha_if_dropped": dropped * ((count - 1) / (count - 2) if count > 2 else np.nan),
            "reversed": [name in flipped for name in items.names],
            "missing": blank.sum(axis=1),
        },
        pd.Index(items.names, name="item"),
    )
    if design is None:
        interval = _feldt(alpha, size, count, confidence)
    else:
        interval = _linearized(alpha, centred, shares, design.factor, confidence)
    cautions = weight_cautions(data, weights, design, items.names) + code_cautions(items)
    return Reliability(
        alpha=alpha,
        interval=interval,
        items=table,
        mean=float(means.mean()),
        sd=math.sqrt(total) / count,
        ends=ends,
        weights=design.name if design else None,
        where=where,
        confidence=confidence,
        n_used=size,
        n_excluded=len(data) - size,
        cautions=cautions + _item_cautions(table),
    )


def _feldt(alpha: float, size: int, count: int, confidence: float) -> Interval:
    tail, dof = tail_share(confidence), (size - 1, (size - 1) * (count - 1))
    low, high = 1 - (1 - alpha) * scipy.special.fdtri(*dof, [1 - tail, tail])
    return float(low), float(high)


def _linearized(
    alpha: float, centred: Floats, shares: Floats, factor: float, confidence: float
) -> Interval:
    """On the scale of log(1 - alpha), from each row's influence on the ratio of variances."""
    if alpha > 1 - 1e-12:
        return alpha, alpha
    count = len(centred)
    items, totals = np.sum(centred**2, axis=0), np.sum(centred, axis=0) ** 2
    influence = (items - totals * (items @ shares) / (totals @ shares)) / (totals @ shares)
    error = math.sqrt(factor * np.sum((shares * influence) ** 2)) * count / (count - 1)
    logs = t_interval(math.log(1 - alpha), error / (1 - alpha), len(shares) - 1, confidence)
    return 1 - math.exp(min(logs[1], 700)), 1 - math.exp(logs[0])


def _item_cautions(items: pd.DataFrame) -> tuple[str, ...]:
    cautions = []
    if against := items.index[items["item_rest"] < 0].tolist():
        cautions.append(
            f"Against the other items, and so lowering alpha: {listed(against)}. An item that is "
            "worded the other way round should be reversed."
        )
    if constant := items.index[items["sd"] == 0].tolist():
        cautions.append(f"Every row gives the same answer to {listed(constant)}.")
    return tuple(cautions)
