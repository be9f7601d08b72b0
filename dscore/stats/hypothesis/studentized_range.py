"""The studentized range distribution, for many pairs at once.

SciPy's integrates afresh for every value, which takes seconds for the pairs of ten groups. Here
the range of normal values is tabulated once, and then averaged over the estimated SD.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import scipy

from dscore.core.arrays import Floats

_WIDEST = 16.0  # a range of normal values past this has a chance below 1e-26


def range_tail(q: Floats, groups: int, dof: Floats) -> Floats:
    """The chance that the studentized range of `groups` means exceeds each `q`."""
    ends = np.log(scipy.special.chdtri(dof, [[1 - 1e-15], [1e-15]]) / dof) / 2
    log_sd = np.linspace(ends[0], ends[1], 240)
    weights = np.exp(dof * (log_sd - np.expm1(2 * log_sd) / 2))
    tails = np.exp(_log_tail_of_normal_range(groups)(np.minimum(q * np.exp(log_sd), _WIDEST)))
    return np.asarray(np.minimum(1, (weights * tails).sum(axis=0) / weights.sum(axis=0)))


def range_quantile(confidence: float, groups: int, dof: Floats) -> Floats:
    """By the secant method, between the limit for one pair and Bonferroni's for all."""
    alpha, pairs = 1 - confidence, groups * (groups - 1) / 2
    low, high = (-(2**0.5) * scipy.special.stdtrit(dof, alpha / 2 / n) for n in (1, pairs + 1))

    def miss(log_q: Floats) -> Floats:
        return np.asarray(np.log(range_tail(np.exp(log_q), groups, dof) / alpha))

    before, after = np.log(low), np.log(high)
    missed = miss(before)
    for _ in range(7):
        misses = miss(after)
        slope = np.where(misses == missed, np.inf, misses - missed)
        before, after, missed = after, after - misses * (after - before) / slope, misses
    return np.asarray(np.exp(after))


@lru_cache(maxsize=32)
def _log_tail_of_normal_range(groups: int) -> Callable[[Floats], Floats]:
    """Given the largest value z, the range exceeds w when some other value is below z - w."""
    widths, largest = np.linspace(0, _WIDEST, 321), np.linspace(-8, 14, 147)[:, None]
    below = scipy.special.ndtr(largest)
    weights = np.exp(-(largest**2) / 2) * below ** (groups - 1)
    one_far = np.minimum(scipy.special.ndtr(largest - widths) / below, 1 - 1e-16)
    any_far = -np.expm1((groups - 1) * np.log1p(-one_far))
    tails = (weights * any_far).sum(axis=0) / weights.sum()
    spline: Callable[[Floats], Floats] = scipy.interpolate.CubicSpline(widths, np.log(tails))
    return spline
