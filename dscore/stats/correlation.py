"""Two columns of numbers: the test and interval of their correlation, and their fitted line."""

import math
from typing import Any, Literal, NamedTuple

import scipy

from dscore.core.arrays import Floats, Interval
from dscore.core.options import Alternative
from dscore.stats.intervals import fisher_z_interval
from dscore.stats.moments import dot

CorrelationMethod = Literal["pearson", "spearman"]


class StraightLine(NamedTuple):
    """Anchored at the means, since the intercept loses digits where x is far from zero."""

    slope: float
    x_mean: float
    y_mean: float

    def at(self, x: Any) -> Any:
        return self.y_mean + self.slope * (x - self.x_mean)


def least_squares_line(x: Floats, y: Floats) -> StraightLine:
    """`x` varies, and neither has a blank."""
    x_mean, y_mean = float(x.mean()), float(y.mean())
    centred = x - x_mean
    return StraightLine(dot(centred, y - y_mean) / dot(centred, centred), x_mean, y_mean)


def correlation_cdf(r: Any, count: float) -> Any:
    """The distribution of r between unrelated normal columns. It is that of the usual t test."""
    return scipy.special.betainc(count / 2 - 1, count / 2 - 1, (1 + r) / 2)


def correlation_p_value(
    r: float, count: float, method: CorrelationMethod, alternative: Alternative = "two_sided"
) -> float:
    tail = float(correlation_cdf({"less": r, "greater": -r}.get(alternative, -abs(r)), count))
    if method == "spearman":  # however well ranks agree, chance gives that order once in n!
        tail = max(tail, math.exp(-math.lgamma(count + 1)))
    return min(1.0, 2 * tail) if alternative == "two_sided" else tail


def correlation_interval(
    r: float,
    count: float,
    method: CorrelationMethod,
    confidence: float,
    alternative: Alternative = "two_sided",
) -> Interval | None:
    """By Fisher's z, with Bonett and Wright's larger variance for ranks. None at -1 and 1."""
    variance = 1 + r * r / 2 if method == "spearman" else 1
    error = math.sqrt(variance / (count - 3)) if count > 3 else math.inf
    return fisher_z_interval(r, error, confidence, alternative)
