"""From replicates to an interval, its Monte Carlo error, and the test that it implies."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np

from dscore.core.arrays import Floats, Interval
from dscore.core.errors import InputError
from dscore.core.options import Alternative, check_choice, check_confidence, check_number
from dscore.stats.bootstrap.design import Resampled
from dscore.stats.groups import EPSILON
from dscore.stats.intervals import tail_share

Method = Literal["bca", "percentile"]

_NORMAL = NormalDist()


@dataclass(frozen=True)
class Request:
    """The interval that is wanted, and the value to test against, if any."""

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
    request: Request
    estimate: float
    interval: Interval
    method: Method  # the one that was used
    endpoint_errors: Interval
    standard_error: float
    bias: float
    p_value: float | None
    resamples: int
    effective_units: float  # about how many units the uncertainty is spread over
    ends_on_extreme: bool  # an end lies among the last few replicates
    ordered: Floats  # the finite replicates
    noise: float  # replicates closer than this differ only by rounding

    def share_at_most(self, value: float) -> float:
        return int(np.searchsorted(self.ordered, value + self.noise, "right")) / len(self.ordered)

    @property
    def undefined(self) -> int:
        """The resamples on which the statistic has no finite value."""
        return self.resamples - len(self.ordered)

    @property
    def rejects(self) -> bool:
        return self.p_value is not None and self.p_value <= 1 - self.request.confidence + 1e-12


@dataclass(frozen=True)
class _Correction:
    """BCa's map from a nominal tail to a share of the replicates. The default changes nothing."""

    bias: float = 0.0
    acceleration: float = 0.0

    def stretch(self, nominal: float) -> float:
        return 1 - self.acceleration * (self.bias + _NORMAL.inv_cdf(nominal))

    def share(self, nominal: float) -> float:
        shifted = self.bias + _NORMAL.inv_cdf(nominal)
        return _NORMAL.cdf(self.bias + shifted / self.stretch(nominal))

    def nominal(self, share: float) -> float:
        """The inverse of `share`."""
        shifted = _NORMAL.inv_cdf(share) - self.bias
        if 1 + self.acceleration * shifted <= 0:
            return float(shifted > 0)
        return _NORMAL.cdf(shifted / (1 + self.acceleration * shifted) - self.bias)

    def mirrored(self) -> "_Correction":
        return _Correction(-self.bias, -self.acceleration)


def infer(resampled: Resampled, request: Request) -> Inference:
    """One-sided intervals are open at the other end. The p-value is where an end meets the null."""
    replicates, estimate = resampled.replicates, resampled.estimate
    ordered = np.sort(replicates[~np.isnan(replicates)])
    finite = ordered[np.isfinite(ordered)]
    if not math.isfinite(estimate) or 2 * len(finite) < len(replicates):
        raise InputError("The statistic is undefined on most resamples. It needs more varied rows.")
    offsets = finite - estimate
    scale = float(np.abs(offsets).max()) or 1.0
    standard_error = scale * float((offsets / scale).std(ddof=1))
    # Sums taken in another order differ by rounding, which must not break their ties.
    noise = 1e-9 * float(finite[-len(finite) // 4] - finite[len(finite) // 4])
    noise += 4 * EPSILON * abs(estimate)
    acceleration, effective_units = _influence(resampled, noise)
    correction = None
    if request.method == "bca":
        correction = _bca(ordered, estimate, noise, acceleration, request.tail)

    # The high end of the replicates is the low end of their mirror image.
    sides = [(ordered, correction, 1), (-ordered[::-1], correction and correction.mirrored(), -1)]
    ends, errors, p_values, ranks = [-math.inf, math.inf], [0.0, 0.0], [], []
    for side in {"two_sided": (0, 1), "greater": (0,), "less": (1,)}[request.alternative]:
        values, corrected, sign = sides[side]
        rank, end, errors[side] = _low_end(values, corrected, request.tail)
        ends[side] = sign * end
        ranks.append(rank)
        if request.null_value is not None:
            p_values.append(_tail_below(values, corrected, sign * request.null_value + noise))
    return Inference(
        request=request,
        estimate=estimate,
        interval=(ends[0], ends[1]),
        method="bca" if correction else "percentile",
        endpoint_errors=(errors[0], errors[1]),
        standard_error=standard_error,
        bias=float(offsets.mean()),
        p_value=min(1.0, len(p_values) * min(p_values)) if p_values else None,
        resamples=len(replicates),
        effective_units=effective_units,
        ends_on_extreme=min(ranks) < 5,
        ordered=finite,
        noise=noise,
    )


def _influence(resampled: Resampled, noise: float) -> tuple[float, float]:
    """BCa's acceleration and the effective number of units, or NaN where the jackknife is flat."""
    left_out, sizes = resampled.left_out, np.diff(resampled.bounds)
    low, high = float(left_out.min()), float(left_out.max())
    if not math.isfinite(high - low) or high == low:
        return math.nan, math.nan
    pulls = (resampled.estimate - left_out) / (high - low)
    pulls -= np.repeat(np.add.reduceat(pulls, resampled.bounds[:-1]) / sizes, sizes)
    pulls *= np.repeat((sizes - 1) / sizes, sizes)
    squares = pulls * pulls
    if math.sqrt(squares.max()) * (high - low) <= noise:
        return math.nan, math.nan
    total = float(squares.sum())
    pulls *= squares
    squares *= squares
    return float(pulls.sum()) / (6 * total**1.5), total**2 / float(squares.sum())


def _bca(
    ordered: Floats, estimate: float, noise: float, acceleration: float, tail: float
) -> _Correction | None:
    """None where BCa is undefined. Replicates that tie with the estimate count half."""
    below = np.searchsorted(ordered, estimate - noise, "left")
    at_most = np.searchsorted(ordered, estimate + noise, "right")
    share = float(below + at_most) / (2 * len(ordered))
    if math.isnan(acceleration) or not 0 < share < 1 or at_most - below == len(ordered):
        return None
    correction = _Correction(_NORMAL.inv_cdf(share), acceleration)
    usable = min(correction.stretch(tail), correction.mirrored().stretch(tail)) > 0
    return correction if usable else None


def _low_end(
    ordered: Floats, correction: _Correction | None, tail: float
) -> tuple[int, float, float]:
    """The end's rank from 1, its value, and its standard deviation from one seed to another."""
    count = len(ordered)
    share = correction.share(tail) if correction else tail
    share = min(max(share, 1 / (count + 1)), count / (count + 1))
    score, variance = _NORMAL.inv_cdf(share), share * (1 - share)
    if correction:
        # BCa's bias term is read from the same replicates, and moves the end too.
        middle = _NORMAL.cdf(correction.bias)
        slope = _NORMAL.pdf(score) / _NORMAL.pdf(correction.bias)
        slope *= 1 + correction.stretch(tail) ** -2
        variance += slope**2 * middle * (1 - middle)
        variance -= 2 * slope * (min(share, middle) - share * middle)
    # Two standard deviations either way, as normal scores, along which replicates lie evenly.
    reach = 2 * math.sqrt(max(variance, 0) / count) / _NORMAL.pdf(score)
    shares = _NORMAL.cdf(score - reach), share, _NORMAL.cdf(score + reach)
    ranks = [int(each * (count + 1) + 1e-9) for each in shares]
    lower, end, upper = ordered.take(np.subtract(ranks, 1), mode="clip")
    if math.isinf(end):
        raise InputError(
            "The ratio has no finite interval, because its denominator could be zero. "
            "Use a difference, or put the ratio the other way up."
        )
    return ranks[1], float(end), float(upper - lower) / 4


def _tail_below(ordered: Floats, correction: _Correction | None, value: float) -> float:
    """The data count as one more resample, so the tail is never 0."""
    least = 1 / (len(ordered) + 1)
    share = (int(np.searchsorted(ordered, value, "right")) + 1) / (len(ordered) + 1)
    return max(correction.nominal(share), least) if correction and share < 1 else share
