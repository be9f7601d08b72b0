"""A correlation's p-value and interval, allowing for changing spread and for serial correlation.

The textbook test takes the spread of y to be the same at every x. Where it is not, or where the
tails are long, r varies more than that test supposes.
"""

import math
from typing import NamedTuple

import numpy as np
import scipy

from dscore.core.arrays import Floats, Interval
from dscore.core.options import Alternative
from dscore.stats.correlation import CorrelationMethod, correlation_interval, correlation_p_value
from dscore.stats.intervals import fisher_z_interval
from dscore.stats.moments import dot
from dscore.stats.serial_correlation import SerialCorrelation

# The robust error is so noisy in a small sample that it would waste a third of the power on normal
# data. So there it needs a sign, in standard errors, of a larger variance or of skew.
_ALWAYS_ROBUST_ROWS = 300
_SIGN_OF_VARIANCE, _SIGN_OF_SKEW = 1.3, 2.3
_FEWEST_ROWS = 5
_MOST_LEVERAGE = 0.95


class CorrelationInference(NamedTuple):
    p_value: float
    interval: Interval | None
    classic_p_value: float
    z_error: float | None  # on Fisher's scale, if it and not the textbook test gave the p-value
    dof: float


def robust_z_variance(x: Floats, y: Floats, method: CorrelationMethod) -> float:
    """The variance of Fisher's z times the number of rows, or 0 where the textbook one will do.

    It is the mean square of each row's influence, corrected for leverage as in HC3 errors. For
    Spearman's correlation, give ranks. Neither column has a blank.
    """
    ranks = x, y
    n, (x, y) = len(x), (column - column.mean() for column in (x, y))
    x_sd, y_sd = math.sqrt(dot(x, x) / n), math.sqrt(dot(y, y) / n)
    if n < _FEWEST_ROWS or not x_sd * y_sd:
        return 0.0
    x, y = x / x_sd, y / y_sd
    products, squares, r = x * y, x * x + y * y, dot(x, y) / n
    if 1 - r * r < 1e-10:
        return 0.0
    influence = products - r / 2 * squares
    if method == "spearman":  # a row also raises the rank of every row above it
        influence += _sum_above(ranks[0], y - r * x) / x_sd + _sum_above(ranks[1], x - r * y) / y_sd
        influence -= influence.mean()
    influence /= 1 - r * r
    if n < _ALWAYS_ROBUST_ROWS:
        # Between unrelated columns, the squared influence has a mean of 1 and about this SD.
        sd = 2 if method == "pearson" else 0.8
        excess = (dot(influence, influence) * (n + 2) / n**2 - 1) * math.sqrt(n) / sd
        skew = max(abs(dot(z * z, z)) for z in (x, y)) / n
        skew_error = math.sqrt(6 * (n - 2) / ((n + 1) * (n + 3)))
        # The fewer the rows, the fainter a real excess looks, and the level matters most.
        if excess < min(_SIGN_OF_VARIANCE, n / 30) and skew < _SIGN_OF_SKEW * skew_error:
            return 0.0
    leverage = (1 + (squares - 2 * r * products) / (1 - r * r)) / n
    influence /= 1 - np.minimum(leverage, _MOST_LEVERAGE)
    return dot(influence, influence) / n


def _sum_above(ranks: Floats, values: Floats) -> Floats:
    """For each row, the sum of `values` over the rows of higher rank, with ties counting half."""
    places = (2 * ranks).astype(np.int64)
    totals = np.bincount(places, values)
    return np.asarray((totals[::-1].cumsum()[::-1] - totals / 2)[places])


def infer_correlation(
    r: float,
    count: int,
    method: CorrelationMethod,
    confidence: float,
    alternative: Alternative = "two_sided",
    *,
    z_variance: float = 0.0,
    serial: SerialCorrelation | None = None,
) -> CorrelationInference:
    """Never bolder than the textbook test. `z_variance` comes from `robust_z_variance`."""
    classic = correlation_p_value(r, count, method, alternative)
    interval = correlation_interval(r, count, method, confidence, alternative)
    error, dof = math.sqrt(z_variance / count), count - 2.0
    if interval is None or count < _FEWEST_ROWS or not (error or serial):
        return CorrelationInference(classic, interval, classic, None, dof)
    if serial:
        error = max(error, (count - 3) ** -0.5) * math.sqrt(serial.variance_factor)
        dof = min(dof, serial.dof)
    t = math.atanh(r) / error
    tail = float(scipy.special.stdtr(dof, {"less": t, "greater": -t}.get(alternative, -abs(t))))
    p_value = 2 * tail if alternative == "two_sided" else tail
    low, high = fisher_z_interval(r, error, confidence, alternative, dof) or interval
    widest = min(low, interval[0]), max(high, interval[1])
    if p_value <= classic:
        return CorrelationInference(classic, widest, classic, None, count - 2.0)
    return CorrelationInference(p_value, widest, classic, error, dof)
