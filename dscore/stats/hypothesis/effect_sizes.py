"""Intervals for effect sizes, from the noncentral t, F and chi-squared distributions."""

import math
from collections.abc import Callable

import scipy

from dscore.core.arrays import Interval
from dscore.core.options import Alternative
from dscore.stats.intervals import Estimate, sided, t_interval, tail_share

# Past this, SciPy's noncentral distributions stop converging, and are as good as normal.
_LARGEST_NONCENTRALITY = 1e6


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


def cohens_h(first: float, second: float) -> float:
    return 2 * (math.asin(math.sqrt(first)) - math.asin(math.sqrt(second)))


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
