"""The intervals that `method="auto"` uses where BCa covers less often than it says.

Each is a function from the chance allowed beyond one end to both ends. The p-value is found from
that same function, so the test and the interval cannot disagree.
"""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import scipy

from dscore.core.arrays import Floats, Integers, Interval
from dscore.stats.bootstrap.chunks import run_resamples
from dscore.stats.bootstrap.design import Resampled
from dscore.stats.bootstrap.intervals import Inference, IntervalKind, influence_values
from dscore.stats.intervals import critical_t, sided, wilson_interval
from dscore.stats.serial_correlation import SerialCorrelation

Ends = Callable[[float], Interval]

ENOUGH_FOR_BCA = 100  # effective units; with more, BCa and the bootstrap-t agree


@dataclass(frozen=True)
class Scale:
    """A transform on which a statistic's error depends little on its value, and its limits."""

    forward: Callable[..., Floats] = np.asarray
    back: Callable[..., Floats] = np.asarray
    limits: Interval = (-math.inf, math.inf)

    def usable_for(self, resampled: Resampled) -> "Scale":
        """This scale, or the plain one if the statistic touches a limit."""
        values = np.append(resampled.jackknife, resampled.estimate)
        inside = self.limits[0] < values.min() and values.max() < self.limits[1]
        return self if inside else Scale(limits=self.limits)

    def around(self, estimate: float, below: float, above: float) -> Interval:
        with np.errstate(over="ignore"):
            low, high = self.back(self.forward(estimate) + np.array([-below, above]))
        return sided(low, high, "two_sided", self.limits)


PLAIN = Scale()
LOG = Scale(np.log, np.exp, (0.0, math.inf))
FISHER_Z = Scale(np.arctanh, np.tanh, (-1.0, 1.0))


def studentized_ends(
    resampled: Resampled, scale: Scale, *, symmetric: bool, seed: int
) -> Ends | None:
    """The bootstrap-t interval, never narrower than Student's. None if the jackknife is flat.

    The statistic is close to a sum of its influence values, so resampling those gives the
    distribution of its t, for any statistic, with no jackknife inside each resample. For a mean
    that is exact. With `symmetric`, each end also reaches at least as far as the bootstrap of |t|
    says: the skew of a difference or a slope is estimated too poorly to shorten an end by.
    """
    scale = scale.usable_for(resampled)
    shifts = scale.forward(resampled.estimate) - scale.forward(resampled.jackknife)
    unit = float(np.abs(shifts).max())
    if not 0 < unit < math.inf:
        return None
    bounds, sizes = resampled.bounds, np.diff(resampled.bounds)
    influence, dofs = influence_values(shifts / unit, bounds), np.maximum(sizes - 1, 1)
    by_stratum = np.add.reduceat(influence**2, bounds[:-1]) * sizes / dofs
    variance = float(by_stratum.sum())
    if variance == 0:
        return None
    dof = variance**2 / float((by_stratum**2 / dofs).sum())  # Satterthwaite's
    count = len(resampled.replicates)
    totals, variances = run_resamples(_totals, (influence, bounds, seed), count, len(influence)).T
    # A resample of tied values has no variance, and would make an end infinite.
    t = np.sort(totals / np.sqrt(np.maximum(variances, variance / (2 * dof + 2))))
    sizes_of_t, error = np.sort(np.abs(t)), unit * math.sqrt(variance)

    def ends(tail: float) -> Interval:
        least = critical_t(dof, 1 - tail, "greater")
        if symmetric:
            least = max(least, _percentiles(sizes_of_t, 2 * tail)[1])
        low_t, high_t = _percentiles(t, tail)
        # A resample that falls short mirrors a sample that falls short, so the tails swap.
        below, above = max(high_t, least), max(-low_t, least)
        return scale.around(resampled.estimate, below * error, above * error)

    return ends


def expanded_ends(ordered: Floats, units: int) -> Ends:
    """Hesterberg's percentile interval, at the wider level that Student's t would imply."""

    def ends(tail: float) -> Interval:
        z = critical_t(units - 1, 1 - tail, "greater") * math.sqrt(units / (units - 1))
        return _percentiles(ordered, float(scipy.special.ndtr(-z)))

    return ends


def order_statistic_ends(ordered: Floats, level: float) -> Ends:
    """The binomial interval for a quantile, which holds for any distribution.

    An end is infinite where even the most extreme value too often falls short of the quantile.
    """
    size = len(ordered)

    def outermost_rank(share: float, tail: float) -> int:
        def miss(rank: int) -> float:
            return float(scipy.special.betainc(size - rank + 1, rank, 1 - share))

        return bisect_right(range(1, size + 1), tail, key=miss)

    def ends(tail: float) -> Interval:
        low, high = outermost_rank(level, tail), outermost_rank(1 - level, tail)
        return (
            float(ordered[low - 1]) if low else -math.inf,
            float(ordered[-high]) if high else math.inf,
        )

    return ends


def score_ends(groups: list[Floats]) -> Ends:
    """Wilson's interval for the share of ones, or Newcombe's for a difference of two shares."""
    counts = [(float(values.sum()), len(values)) for values in groups]
    shares = [ones / size for ones, size in counts]

    def ends(tail: float) -> Interval:
        first, *second = (wilson_interval(*each, 1 - 2 * tail) for each in counts)
        if not second:
            return first
        one, other = np.subtract(first, shares[0]), np.subtract(second[0], shares[1])
        difference = shares[0] - shares[1]
        return difference - math.hypot(one[0], other[1]), difference + math.hypot(one[1], other[0])

    return ends


def widened_for_time(
    ends: Ends, by_row: Resampled, scale: Scale, serial: SerialCorrelation
) -> Ends:
    """At least as wide as the effective sample size says, given the resamples of single rows.

    Blocks alone fall short, since a series that wanders is still correlated from block to block.
    """
    scale = scale.usable_for(by_row)
    with np.errstate(divide="ignore", invalid="ignore"):
        replicates = scale.forward(by_row.replicates)
    finite = replicates[np.isfinite(replicates)]
    error = float(finite.std()) * math.sqrt(serial.variance_factor) if len(finite) else 0.0

    def widened(tail: float) -> Interval:
        margin = critical_t(serial.dof, 1 - tail, "greater") * error
        own, least = ends(tail), scale.around(by_row.estimate, margin, margin)
        return min(own[0], least[0]), max(own[1], least[1])

    return widened


def with_ends(inference: Inference, kind: IntervalKind, ends: Ends) -> Inference:
    """The inference with its interval, Monte Carlo error and p-value taken from `ends`."""
    options, count = inference.options, inference.resamples

    def at(tail: float) -> Interval:
        return ends(tail) if tail <= 0.5 else ends(1 - tail)[::-1]

    interval, errors = sided(*at(options.tail), options.alternative), [0.0, 0.0]
    simulated = kind in ("studentized", "expanded")
    if simulated:
        # The share of resamples beyond an end is binomial: step 2 SDs of it either way.
        step = math.exp(2 * math.sqrt((1 - options.tail) / (options.tail * count)))
        wide, narrow = at(max(options.tail / step, 1e-13)), at(min(options.tail * step, 0.5))
        errors = [abs(a - b) / 4 for a, b in zip(wide, narrow, strict=True)]
    low_error, high_error = np.where(np.isfinite(interval), errors, 0).tolist()
    return replace(
        inference,
        interval=interval,
        method=kind,
        endpoint_errors=(low_error, high_error),
        p_value=_p_value(inference, ends),
        ends_on_extreme=simulated and options.tail * (count + 1) < 5,
    )


def _p_value(inference: Inference, ends: Ends) -> float | None:
    null, tolerance = inference.options.null_value, inference.tie_tolerance
    if null is None:
        return None
    least = 1 / (inference.resamples + 1)
    above = _smallest_tail(lambda tail: ends(tail)[0] > null + tolerance, least)
    below = _smallest_tail(lambda tail: ends(tail)[1] < null - tolerance, least)
    if inference.options.alternative == "two_sided":
        return 2 * min(above, below)
    own, opposite = (above, below) if inference.options.alternative == "greater" else (below, above)
    return own if own < 0.5 else 1 - opposite


def _smallest_tail(excludes: Callable[[float], bool], least: float) -> float:
    """By bisection, from `least` to a half."""
    if excludes(least):
        return least
    low, high = least, 0.5
    for _ in range(40):
        middle = math.sqrt(low * high)
        low, high = (low, middle) if excludes(middle) else (middle, high)
    return high


def _percentiles(ordered: Floats, tail: float) -> Interval:
    rank = min(max(int(tail * (len(ordered) + 1) + 1e-9), 1), len(ordered))
    return float(ordered[rank - 1]), float(ordered[-rank])


def _totals(shared: tuple[Floats, Integers, int], chunk: range) -> Floats:
    from dscore.stats.bootstrap.studentized_kernel import resampled_totals

    return resampled_totals(*shared, chunk.start, chunk.stop)
