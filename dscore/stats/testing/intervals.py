"""Intervals for estimates and effect sizes."""

import math
from collections.abc import Callable

import scipy

from dscore.arrays import Interval
from dscore.options import Alternative
from dscore.stats.estimate import Estimate, tail_share

# Past this, SciPy's noncentral distributions stop converging, and are as good as normal.
_LARGEST_NONCENTRALITY = 1e6


def sided(
    low: float, high: float, alternative: Alternative, bounds: Interval = (-math.inf, math.inf)
) -> Interval:
    """A one-sided interval runs on to the bound of what is possible."""
    return (
        bounds[0] if alternative == "less" else max(bounds[0], float(low)),
        bounds[1] if alternative == "greater" else min(bounds[1], float(high)),
    )


def t_interval(
    estimate: float, error: float, dof: float, confidence: float, alternative: Alternative
) -> Interval:
    """With infinite `dof`, the normal interval."""
    margin = -scipy.special.stdtrit(dof, tail_share(confidence, alternative)) * error
    return sided(estimate - margin, estimate + margin, alternative)


def fisher_z_interval(
    r: float, error: float, confidence: float, alternative: Alternative, dof: float = math.inf
) -> Interval | None:
    """By Fisher's z, whose standard error is `error`. There is none around -1 and 1."""
    if abs(r) >= 1:
        return None
    low, high = t_interval(math.atanh(r), error, dof, confidence, alternative)
    return math.tanh(low), math.tanh(high)


def t_noncentrality(t: float, dof: float, confidence: float, alternative: Alternative) -> Interval:
    """The true values of t, in standard errors, that fit the observed one."""
    if t * t > _LARGEST_NONCENTRALITY:
        return t_interval(t, math.sqrt(1 + t * t / (2 * dof)), math.inf, confidence, alternative)
    share = tail_share(confidence, alternative)
    low, high = scipy.special.nctdtrinc(dof, [1 - share, share], t)
    return sided(low, high, alternative)


def share_explained(f: float, dof: tuple[float, float], confidence: float) -> Estimate:
    """Partial eta squared, with its interval from the noncentral F distribution."""
    size = f * dof[0]
    ends = _noncentrality(
        lambda shift: scipy.special.ncfdtr(*dof, shift, f), size, dof[1], confidence
    )
    share = size / (size + dof[1])
    low, high = (end / (end + sum(dof) + 1) for end in ends)
    return Estimate(share, (min(low, share), max(high, share)))


def association(statistic: float, dof: float, most: float, confidence: float) -> Estimate:
    """The root of chi-squared over `most`: Cramér's V or Cohen's w, according to `most`."""
    ends = _noncentrality(
        lambda shift: scipy.special.chndtr(statistic, dof, shift), statistic, math.inf, confidence
    )
    size, low, high = (math.sqrt(value / most) for value in (statistic, *ends))
    return Estimate(size, (min(low, size), max(high, size)))


def _noncentrality(
    cdf: Callable[[float], float], size: float, error_dof: float, confidence: float
) -> Interval:
    """The shifts at which the observed statistic falls at either edge of the central range."""
    share = (1 - confidence) / 2
    if size > _LARGEST_NONCENTRALITY:
        error = math.sqrt(4 / size + 2 / error_dof)
        low, high = t_interval(math.log(size), error, math.inf, confidence, "two_sided")
        return math.exp(low), math.exp(high)

    def shift_at(chance: float) -> float:
        if not cdf(0) > chance:
            return 0.0
        reach = size + 10
        while cdf(reach) > chance:
            reach *= 1.5
        # Far out, the distribution underflows to NaN where it means 0.
        return float(scipy.optimize.brentq(lambda x: max(0, cdf(x)) - chance, 0, reach, rtol=1e-9))

    return shift_at(1 - share), shift_at(share)
