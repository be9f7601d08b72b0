"""From replicates to an interval, its Monte Carlo error, and the test that it implies."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Literal

import numpy as np

from dscore.core.arrays import Floats, Integers, Interval
from dscore.core.errors import InputError
from dscore.core.options import Alternative, check_choice, check_confidence, check_number
from dscore.stats.bootstrap.design import Resampled
from dscore.stats.groups import EPSILON
from dscore.stats.intervals import tail_share
from dscore.stats.summaries import sorted_histogram

Method = Literal["auto", "bca", "percentile"]
IntervalKind = Literal["bca", "percentile", "studentized", "expanded", "order_statistics", "score"]

_NORMAL = NormalDist()  # on single numbers, quicker than SciPy's


@dataclass(frozen=True)
class IntervalOptions:
    """The interval that is wanted, and the value to test against, if any.

    Attributes
    ----------
    method, confidence, null_value, alternative
        As given to `bootstrap`.
    tail : float
        The chance that the interval may leave beyond one end.
    """

    method: Method
    confidence: float
    null_value: float | None = None
    alternative: Alternative = "two_sided"

    def __post_init__(self) -> None:
        check_choice("method", self.method, Method)
        check_confidence(self.confidence)
        check_choice("alternative", self.alternative, Alternative)
        if self.null_value is not None:
            check_number("null_value", self.null_value)

    @property
    def tail(self) -> float:
        return tail_share(self.confidence, self.alternative)


@dataclass(frozen=True)
class Inference:
    """All that is read from a set of replicates.

    Attributes
    ----------
    options : IntervalOptions
        What was asked for.
    estimate, interval, method, endpoint_errors, standard_error, bias, p_value
        As in `Bootstrap`.
    resamples, undefined : int
        The resamples drawn, and those on which the statistic has no finite value.
    effective_units : float
        About how many rows or clusters the variance is spread over; low if a few dominate.
    ends_on_extreme : bool
        Whether an end of the interval lies among the last few replicates.
    ordered : ndarray
        The finite replicates, sorted.
    tie_tolerance : float
        Replicates closer than this differ only by rounding.
    rejects : bool
        Whether the test rejects the null value.
    p_is_bound : bool
        Whether the resamples were too few to tell how small the p-value is.
    """

    options: IntervalOptions
    estimate: float
    interval: Interval
    method: IntervalKind
    endpoint_errors: Interval
    standard_error: float
    bias: float
    p_value: float | None
    resamples: int
    effective_units: float
    ends_on_extreme: bool
    ordered: Floats
    tie_tolerance: float

    def share_at_most(self, value: float) -> float:
        count = np.searchsorted(self.ordered, value + self.tie_tolerance, "right")
        return int(count) / len(self.ordered)

    @property
    def undefined(self) -> int:
        return self.resamples - len(self.ordered)

    @property
    def rejects(self) -> bool:
        return self.p_value is not None and self.p_value <= 1 - self.options.confidence + 1e-12

    @property
    def p_is_bound(self) -> bool:
        null = self.options.null_value
        if null is None or self.p_value is None or not self.rejects:
            return False
        if self.method in ("bca", "percentile"):
            return not self.ordered[0] <= null <= self.ordered[-1]
        return self.p_value <= 2 / (self.resamples + 1)


@dataclass(frozen=True)
class _BcaAdjustment:
    """BCa's map from a nominal tail probability to the share of replicates below the end."""

    bias: float  # z0 in the literature
    acceleration: float

    def denominator(self, nominal: float) -> float:
        return 1 - self.acceleration * (self.bias + _NORMAL.inv_cdf(nominal))

    def share(self, nominal: float) -> float:
        shifted = self.bias + _NORMAL.inv_cdf(nominal)
        return _NORMAL.cdf(self.bias + shifted / self.denominator(nominal))

    def nominal(self, share: float) -> float:
        """The inverse of `share`."""
        shifted = _NORMAL.inv_cdf(share) - self.bias
        if 1 + self.acceleration * shifted <= 0:
            return float(shifted > 0)
        return _NORMAL.cdf(shifted / (1 + self.acceleration * shifted) - self.bias)

    def mirrored(self) -> "_BcaAdjustment":
        return _BcaAdjustment(-self.bias, -self.acceleration)


def infer(resampled: Resampled, options: IntervalOptions) -> Inference:
    """The interval, its Monte Carlo error, and the p-value at which an end meets the null value.

    A one-sided interval is open at its other end. For "auto" this gives BCa, which
    `default_intervals` then replaces wherever it would not cover.
    """
    replicates, estimate = resampled.replicates, resampled.estimate
    ordered = np.sort(replicates[~np.isnan(replicates)])
    finite = ordered[np.isfinite(ordered)]
    if not math.isfinite(estimate) or 2 * len(finite) < len(replicates):
        raise InputError("The statistic is undefined on most resamples. It needs more varied rows.")
    offsets = finite - estimate
    scale = float(np.abs(offsets).max()) or 1.0
    standard_error = scale * float((offsets / scale).std(ddof=1))
    # Sums taken in another order differ by rounding, which must not break their ties.
    tie_tolerance = 1e-9 * float(finite[-len(finite) // 4] - finite[len(finite) // 4])
    tie_tolerance += 4 * EPSILON * abs(estimate)
    acceleration, effective_units = _influence(resampled, tie_tolerance)
    bca = None
    if options.method != "percentile":
        bca = _bca(ordered, estimate, tie_tolerance, acceleration, options.tail)

    # The high end of the replicates is the low end of their mirror image.
    sides = [(ordered, bca, 1), (-ordered[::-1], bca and bca.mirrored(), -1)]
    ends, errors, p_values, ranks = [-math.inf, math.inf], [0.0, 0.0], [], []
    for side in {"two_sided": (0, 1), "greater": (0,), "less": (1,)}[options.alternative]:
        values, adjustment, sign = sides[side]
        rank, end, errors[side] = _low_end(values, adjustment, options.tail)
        ends[side] = sign * end
        ranks.append(rank)
        if options.null_value is not None:
            null = sign * options.null_value + tie_tolerance
            p_values.append(_tail_below(values, adjustment, null))
    return Inference(
        options=options,
        estimate=estimate,
        interval=(ends[0], ends[1]),
        method="bca" if bca else "percentile",
        endpoint_errors=(errors[0], errors[1]),
        standard_error=standard_error,
        bias=float(offsets.mean()),
        p_value=min(1.0, len(p_values) * min(p_values)) if p_values else None,
        resamples=len(replicates),
        effective_units=effective_units,
        ends_on_extreme=min(ranks) < 5,
        ordered=finite,
        tie_tolerance=tie_tolerance,
    )


def result_fields(inference: Inference) -> dict[str, Any]:
    """The fields that every bootstrap's result has in common."""
    names = "estimate", "interval", "standard_error", "bias", "method", "endpoint_errors", "p_value"
    return {name: getattr(inference, name) for name in names} | {
        "null_value": inference.options.null_value,
        "histogram": sorted_histogram(inference.ordered),
        "inference": inference,
    }


def influence_values(shifts: Floats, bounds: Integers) -> Floats:
    """Each unit's part in the statistic's error, from how far leaving it out moves it."""
    sizes = np.diff(bounds)
    influence = shifts - np.repeat(np.add.reduceat(shifts, bounds[:-1]) / sizes, sizes)
    influence *= np.repeat((sizes - 1) / sizes, sizes)
    return influence


def _influence(resampled: Resampled, tie_tolerance: float) -> tuple[float, float]:
    """BCa's acceleration and the effective number of units, from the jackknife's influence values.

    Both are NaN where leaving out any unit gives the same statistic.
    """
    jackknife = resampled.jackknife
    low, high = float(jackknife.min()), float(jackknife.max())
    if not math.isfinite(high - low) or high == low:
        return math.nan, math.nan
    influence = influence_values((resampled.estimate - jackknife) / (high - low), resampled.bounds)
    squares = influence * influence
    if math.sqrt(squares.max()) * (high - low) <= tie_tolerance:
        return math.nan, math.nan
    total = float(squares.sum())
    influence *= squares
    squares *= squares
    return float(influence.sum()) / (6 * total**1.5), total**2 / float(squares.sum())


def _bca(
    ordered: Floats, estimate: float, tie_tolerance: float, acceleration: float, tail: float
) -> _BcaAdjustment | None:
    """None where BCa is undefined. Replicates that tie with the estimate count half."""
    below = np.searchsorted(ordered, estimate - tie_tolerance, "left")
    at_most = np.searchsorted(ordered, estimate + tie_tolerance, "right")
    share = float(below + at_most) / (2 * len(ordered))
    if math.isnan(acceleration) or not 0 < share < 1 or at_most - below == len(ordered):
        return None
    bca = _BcaAdjustment(_NORMAL.inv_cdf(share), acceleration)
    usable = min(bca.denominator(tail), bca.mirrored().denominator(tail)) > 0
    return bca if usable else None


def _low_end(ordered: Floats, bca: _BcaAdjustment | None, tail: float) -> tuple[int, float, float]:
    """The end's rank from 1, its value, and its standard deviation from one seed to another."""
    count = len(ordered)
    share = bca.share(tail) if bca else tail
    share = min(max(share, 1 / (count + 1)), count / (count + 1))
    score, variance = _NORMAL.inv_cdf(share), share * (1 - share)
    if bca:
        # BCa's bias term is read from the same replicates, and moves the end too.
        middle = _NORMAL.cdf(bca.bias)
        slope = _NORMAL.pdf(score) / _NORMAL.pdf(bca.bias)
        slope *= 1 + bca.denominator(tail) ** -2
        variance += slope**2 * middle * (1 - middle)
        variance -= 2 * slope * (min(share, middle) - share * middle)
    # The rank is binomial. The replicates 2 SDs of it below and above the end lie 4 SDs of the end
    # apart. Step on the normal-score scale, along which the replicates are evenly spaced.
    margin = 2 * math.sqrt(max(variance, 0) / count) / _NORMAL.pdf(score)
    shares = _NORMAL.cdf(score - margin), share, _NORMAL.cdf(score + margin)
    ranks = [int(each * (count + 1) + 1e-9) for each in shares]
    lower, end, upper = ordered.take(np.subtract(ranks, 1), mode="clip")
    if math.isinf(end):
        raise InputError(
            "The ratio has no finite interval, because its denominator could be zero. "
            "Use a difference, or put the ratio the other way up."
        )
    return ranks[1], float(end), float(upper - lower) / 4


def _tail_below(ordered: Floats, bca: _BcaAdjustment | None, value: float) -> float:
    """The one-sided p-value for `value`. The data count as one more resample, so it is never 0."""
    least = 1 / (len(ordered) + 1)
    share = (int(np.searchsorted(ordered, value, "right")) + 1) / (len(ordered) + 1)
    return max(bca.nominal(share), least) if bca and share < 1 else share
