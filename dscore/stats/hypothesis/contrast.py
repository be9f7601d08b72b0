"""A difference in means with its standard error: the core of every t-test and follow-up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from dscore.core.arrays import Floats, Interval
from dscore.core.options import Alternative
from dscore.stats.hypothesis.calibration import Calibration
from dscore.stats.hypothesis.measurements import SortedSample
from dscore.stats.hypothesis.null_distributions import NullDistribution, curve, t_null
from dscore.stats.intervals import critical_t, sided
from dscore.stats.welch import satterthwaite_dof


@dataclass(frozen=True)
class Contrast:
    estimate: float
    error: float  # 0 where nothing varies, and then `dof` means nothing
    dof: float
    sd: float  # the unit of Cohen's d
    calibration: Calibration | None = None

    @property
    def t(self) -> float:
        return self.estimate / self.error

    @property
    def tabled_t(self) -> float:
        """The value to look up in the t distribution."""
        return float(self.calibration.to_tabled(self.t)) if self.calibration else self.t

    def ends(self, critical: float) -> Interval:
        """The interval for a critical value from the t distribution."""
        reach = np.array([critical, -critical])
        reach = self.calibration.to_actual(reach) if self.calibration else reach
        low, high = (self.estimate - reach * self.error).tolist()
        return low, high

    def interval(self, confidence: float, alternative: Alternative = "two_sided") -> Interval:
        return sided(*self.ends(critical_t(self.dof, confidence, alternative)), alternative)

    def tested(self, alternative: Alternative) -> tuple[float, NullDistribution]:
        p_value, null = t_null(self.tabled_t, self.dof, alternative)
        if (calibration := self.calibration) is None:
            return p_value, null
        inner = {"greater": (-math.inf, self.t), "less": (self.t, math.inf)}.get(alternative)
        low, high = calibration.to_actual([-abs(self.tabled_t), abs(self.tabled_t)])
        ends = np.clip(calibration.to_actual(null.x[[0, -1]]), -12, 12)

        def cdf(t: Floats) -> Floats:
            return np.asarray(scipy.special.stdtr(self.dof, calibration.to_tabled(t)))

        # Few points, as the simulated quantiles make a finer curve ragged.
        return p_value, curve(cdf, ends, self.t, inner or (low, high), points=30)


def against_value(sample: SortedSample, value: float = 0.0) -> Contrast:
    sd = math.sqrt(sample.variance)
    return Contrast(sample.mean_above(value), sd / math.sqrt(sample.size), sample.size - 1, sd)


def between(first: SortedSample, second: SortedSample, *, equal_var: bool = False) -> Contrast:
    return weighted([first, second], np.array([1.0, -1.0]), equal_var=equal_var)


def weighted(
    samples: Sequence[SortedSample], weights: Floats, *, equal_var: bool = False
) -> Contrast:
    """The means times `weights`, which add up to 0.

    The error is Welch's. With `equal_var` it rests on the pooled variance of all the `samples`,
    even those with a weight of 0, and some of them may be single values.
    """
    used = [(samples[place], float(weights[place])) for place in np.flatnonzero(weights).tolist()]
    estimate = sum(weight * sample.mean_above(used[-1][0].mean) for sample, weight in used)
    pool = samples if equal_var else [sample for sample, _ in used]
    dof = sum(sample.size - 1 for sample in pool)
    pooled = sum((sample.size - 1) * sample.variance for sample in pool) / dof
    variances = [w * w * (pooled if equal_var else s.variance) / s.size for s, w in used]
    if equal_var or not pooled:
        return Contrast(estimate, math.sqrt(sum(variances)), dof, math.sqrt(pooled))
    welch_dof = satterthwaite_dof(variances, [sample.size - 1 for sample in pool])
    return Contrast(estimate, math.sqrt(sum(variances)), welch_dof, math.sqrt(pooled))
