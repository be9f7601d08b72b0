"""The correlation of every pair of number columns."""

from collections.abc import Sequence
from dataclasses import field
from itertools import combinations, islice

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Integers
from dscore.core.errors import InputError
from dscore.core.options import check_choice, check_confidence
from dscore.core.pool import run_on_threads
from dscore.core.results import result_class
from dscore.stats.adjustment import adjust
from dscore.stats.correlation import CorrelationMethod
from dscore.stats.correlation_inference import infer_correlation
from dscore.stats.describe.correlation_pairs import serial_correlations, z_variances
from dscore.stats.groups import varies
from dscore.stats.moments import pearson
from dscore.stats.ranks import dense_ranks, ranks_from_dense
from dscore.stats.serial_correlation import find_timeline
from dscore.stats.unweighted import unweighted
from dscore.table.columns import listed, numbers
from dscore.table.inference.profile import profile_column

MOST_COLUMNS = 60
_BLOCK = 8_192


@result_class
class Correlations:
    """The correlation of each pair of columns.

    Attributes
    ----------
    method : {"pearson", "spearman"}
        Which correlation.
    matrix : DataFrame
        The correlations, columns by columns.
    table : DataFrame
        A row per pair, the strongest first: `first`, `second`, `correlation`, its interval `low` to
        `high`, `p_value`, Holm's `p_adjusted`, the textbook `classic_p_value` and the `count` of
        shared rows.
    confidence : float
        The intervals' level, between 0 and 1.
    n_used, n_excluded : int
        The rows used, and those left out for having fewer than two values.
    cautions : tuple of str
        Reasons to doubt the result.
    """

    method: CorrelationMethod
    matrix: pd.DataFrame = field(repr=False)
    table: pd.DataFrame
    confidence: float
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
def correlations(
    data: pd.DataFrame,
    *,
    columns: Sequence[str] | None = None,
    method: CorrelationMethod = "pearson",
    equal_var: bool = False,
    confidence: float = 0.95,
    serial: bool = True,
) -> Correlations:
    """Which columns move together: along a line (Pearson) or in the same order (Spearman)?

    Each pair uses the rows where both have a value, each taken as another subject. A pair with
    under 4 such rows, or with no variation in them, is NaN in `matrix` and absent from `table`.
    A positive correlation means that the two rise together.

    Parameters
    ----------
    data : DataFrame
        The table.
    columns : list of str, optional
        From 2 to 60 columns. By default the first 60 columns of numbers.
    method : {"pearson", "spearman"}
        Spearman's uses ranks, so it suits skewed columns and curved trends.
    equal_var : bool
        Whether to give the textbook intervals and p-values. By default they allow for a spread
        that changes, as in `correlation_test`, gauged on at most 20,000 rows.
    confidence : float
        The intervals' level, between 0 and 1.
    serial : bool
        Whether to allow for serial correlation along the table's time column, if there is any.

    Returns
    -------
    Correlations
        With the `matrix`, and a `table` of pairs with intervals and p-values.

    Examples
    --------
    >>> import dscore
    >>> result = dscore.correlations(dscore.load_sample("iris"))
    >>> print(round(result.matrix.loc["petal_length", "petal_width"], 3))
    0.963
    """
    check_choice("method", method, CorrelationMethod)
    check_confidence(confidence)
    names, cautions = _choose_columns(data, columns)
    values = [numbers(data, name) for name in names]
    r, n = _pearson(values) if method == "pearson" else _spearman(values)
    r[n < 4] = np.nan
    first, second = np.nonzero(np.triu(~np.isnan(r), 1))
    if not len(first):
        raise InputError("No two of these columns both vary over at least 4 shared rows.")
    if unpaired := [names[i] for i in range(len(names)) if i not in first and i not in second]:
        cautions.append(f"Too few values, or no variation, to correlate: {listed(unpaired)}.")
    pair_r, pair_n = r[first, second], n[first, second]
    pairs = list(zip(first.tolist(), second.tolist(), strict=True))
    variances = [0.0] * len(pairs) if equal_var else z_variances(values, pairs, method)
    timeline = find_timeline(data, serial and not equal_var)
    in_time = serial_correlations(timeline, values, pairs, method)
    if timeline and any(in_time):
        cautions.append(
            f"Rows that are close in '{timeline.name}' are alike (serial correlation). The "
            "intervals and p-values allow for that."
        )
    found = [
        infer_correlation(r[pair], int(n[pair]), method, confidence, z_variance=v, serial=time)
        for pair, v, time in zip(pairs, variances, in_time, strict=True)
    ]
    ends = [each.interval or (own, own) for each, own in zip(found, pair_r, strict=True)]
    (low, high), p_values = np.transpose(ends), np.array([each.p_value for each in found])
    table = pd.DataFrame(
        {
            "first": [names[i] for i in first],
            "second": [names[i] for i in second],
            "correlation": pair_r,
            "low": low,
            "high": high,
            "p_value": p_values,
            "p_adjusted": adjust(p_values, "holm"),
            "classic_p_value": [each.classic_p_value for each in found],
            "count": pair_n.astype(np.int64),
        }
    ).sort_values("correlation", key=abs, ascending=False, kind="stable", ignore_index=True)
    used = int(np.count_nonzero(sum((~np.isnan(v)).view(np.uint8) for v in values) > 1))
    matrix = pd.DataFrame(r, pd.Index(names), pd.Index(names))
    return Correlations(method, matrix, table, confidence, used, len(data) - used, tuple(cautions))


def _choose_columns(
    data: pd.DataFrame, columns: Sequence[str] | None
) -> tuple[list[str], list[str]]:
    cautions = []
    if columns is None:
        measured = ("number", "duration")
        found = (name for name in data.columns if profile_column(data, name).kind in measured)
        columns = list(islice(found, MOST_COLUMNS + 1))
        if len(columns) > MOST_COLUMNS:
            columns = columns[:MOST_COLUMNS]
            cautions.append(f"These are the first {MOST_COLUMNS} number columns. Choose others.")
    if isinstance(columns, str) or not 2 <= len(set(columns)) == len(columns) <= MOST_COLUMNS:
        raise InputError(f"Correlations need from 2 to {MOST_COLUMNS} different number columns.")
    return list(columns), cautions


def _pearson(columns: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Each pair's correlation and number of shared rows.

    With blanks set to zero, all pairs' sums are matrix products; pandas loops over the pairs.
    """
    centres = np.array([[_centre(values)] for values in columns])
    n, sums, squares, products = np.zeros((4, len(columns), len(columns)))
    for start in range(0, len(columns[0]), _BLOCK):
        block = np.array([values[start : start + _BLOCK] for values in columns]) - centres
        blank = np.isnan(block)
        block[blank] = 0
        # Columns with no blank all have the same pattern, which is multiplied only once.
        has_blank = blank.any(axis=1)
        known = np.vstack([np.ones(block.shape[1]), ~blank[has_blank]])
        pattern = np.cumsum(has_blank) * has_blank
        n += (known @ known.T)[pattern][:, pattern]
        sums += (block @ known.T)[:, pattern]
        squares += (block**2 @ known.T)[:, pattern]
        products += block @ block.T
    means = sums / np.maximum(n, 1)
    variation = squares - sums * means
    accurate = (variation > 1e-6 * squares) & (variation > n * (1e-13 * centres) ** 2)
    spreads = np.sqrt(np.where(accurate, variation, np.nan))
    r = (products - means * sums.T) / (spreads * spreads.T)
    # Where the shared rows lie far from the centre, the subtraction above has lost its digits.
    for i, j in zip(*np.nonzero(np.triu(np.isnan(r) & (squares * squares.T > 0))), strict=True):
        both = ~(np.isnan(columns[i]) | np.isnan(columns[j]))
        r[i, j] = r[j, i] = _pair_correlation(columns[i][both], columns[j][both])
    return np.clip(r, -1, 1), n


def _centre(values: Floats) -> float:
    """A typical value, subtracted so that the sums of squares keep their digits."""
    some = values[:: max(1, len(values) // 1_000)]
    some = some[~np.isnan(some)]
    return float(np.median(some)) if len(some) else 0.0


def _pair_correlation(x: Floats, y: Floats) -> float:
    return pearson(x, y) if varies(x) and varies(y) else np.nan


def _spearman(columns: list[Floats]) -> tuple[Floats, Floats]:
    dense, ranks = zip(*run_on_threads(_rank, columns, range(len(columns))), strict=True)
    r, n = _pearson(ranks)
    pairs = combinations(range(len(columns)), 2)
    uneven = [(i, j) for i, j in pairs if 3 < n[i, j] < max(n[i, i], n[j, j])]
    for (i, j), found in zip(uneven, run_on_threads(_rerank, dense, uneven), strict=True):
        r[i, j] = r[j, i] = found
    return r, n


def _rank(columns: list[Floats], index: int) -> tuple[Integers, Floats]:
    dense = dense_ranks(columns[index])
    return dense, ranks_from_dense(dense)


def _rerank(dense: Sequence[Integers], pair: tuple[int, int]) -> float:
    """Columns with blanks in different rows are ranked again, within the rows that they share."""
    shared = (dense[pair[0]] > 0) & (dense[pair[1]] > 0)
    return _pair_correlation(*(ranks_from_dense(dense[index][shared]) for index in pair))
