"""The largest of several t statistics: Tukey's studentized range, and Dunnett's for a control.

SciPy's integrate afresh for every value, which takes seconds for the pairs of ten groups. Here
the largest of normal statistics is tabulated once, and then averaged over the estimated SD.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import scipy

from dscore.core.arrays import Floats

_LARGEST_Z = 16 / 2**0.5  # a normal statistic passes this with a chance below 1e-26
_SIZES = np.linspace(0, _LARGEST_Z, 321)
_MOST_DOF = 1e12  # as good as infinite


@dataclass(frozen=True)
class LargestT:
    """The distribution of the largest absolute value among `count` correlated t statistics."""

    count: int
    log_normal_tail: Callable[[Floats], Floats]

    def tail(self, t: Floats, dof: Floats) -> Floats:
        """The chance that it exceeds each `t`."""
        dof = np.minimum(dof, _MOST_DOF)
        ends = np.log(scipy.special.chdtri(dof, [[1 - 1e-15], [1e-15]]) / dof) / 2
        log_sd = np.linspace(ends[0], ends[1], 240)
        weights = np.exp(dof * (log_sd - np.expm1(2 * log_sd) / 2))
        tails = np.exp(self.log_normal_tail(np.minimum(t * np.exp(log_sd), _LARGEST_Z)))
        return np.asarray(np.minimum(1, (weights * tails).sum(axis=0) / weights.sum(axis=0)))

    def quantile(self, confidence: float, dof: Floats) -> Floats:
        """By the secant method, between the limit for one statistic and Bonferroni's for all."""
        alpha = 1 - confidence
        low, high = (-scipy.special.stdtrit(dof, alpha / 2 / n) for n in (1, self.count + 1))

        def miss(log_t: Floats) -> Floats:
            return np.asarray(np.log(self.tail(np.exp(log_t), dof) / alpha))

        before, after = np.log(low), np.log(high)
        missed = miss(before)
        for _ in range(7):
            misses = miss(after)
            slope = np.where(misses == missed, np.inf, misses - missed)
            before, after, missed = after, after - misses * (after - before) / slope, misses
        return np.asarray(np.exp(after))


@lru_cache(maxsize=32)
def largest_t_of_all_pairs(groups: int) -> LargestT:
    """Given the largest value z, the range exceeds w when some other value is below z - w."""
    widths, largest = _SIZES * 2**0.5, np.linspace(-8, 14, 147)[:, None]
    below = scipy.special.ndtr(largest)
    weights = np.exp(-(largest**2) / 2) * below ** (groups - 1)
    one_far = np.minimum(scipy.special.ndtr(largest - widths) / below, 1 - 1e-16)
    any_far = -np.expm1((groups - 1) * np.log1p(-one_far))
    return _tabulated(groups * (groups - 1) // 2, weights, any_far)


def largest_t_of_controls(control: float, treatments: Floats) -> LargestT:
    """From the variances of the means. Given the control's mean, the statistics are independent."""
    # Capping the control's share keeps the integrand smooth, and errs on the safe side.
    shares = np.minimum(control / np.maximum(control + treatments, 1e-300), 0.98)
    z = np.linspace(0, 13, 131)[:, None]
    weights = np.exp(-(z**2) / 2) * np.where(z > 0, 2, 1)  # the other half is its mirror image
    log_none_far = np.zeros((len(z), len(_SIZES)))
    for share in shares:
        shift, sd = z * np.sqrt(share), np.sqrt(1 - share)
        far = scipy.special.ndtr((shift - _SIZES) / sd) + scipy.special.ndtr((-shift - _SIZES) / sd)
        log_none_far += np.log1p(-np.minimum(far, 1 - 1e-16))
    return _tabulated(len(shares), weights, -np.expm1(log_none_far))


def _tabulated(count: int, weights: Floats, any_far: Floats) -> LargestT:
    tails = (weights * any_far).sum(axis=0) / weights.sum()
    return LargestT(count, scipy.interpolate.CubicSpline(_SIZES, np.log(tails)))
