"""A difference in means with its standard error: the core of every t-test and follow-up."""

import math
from dataclasses import dataclass

from dscore.core.arrays import Interval
from dscore.core.options import Alternative
from dscore.stats.hypothesis.measurements import SortedSample
from dscore.stats.intervals import t_interval
from dscore.stats.welch import satterthwaite_dof


@dataclass(frozen=True)
class Contrast:
    estimate: float
    error: float  # 0 where nothing varies, and then `dof` means nothing
    dof: float
    sd: float  # the unit of Cohen's d

    @property
    def t(self) -> float:
        return self.estimate / self.error

    def interval(self, confidence: float, alternative: Alternative = "two_sided") -> Interval:
        return t_interval(self.estimate, self.error, self.dof, confidence, alternative)


def against_value(sample: SortedSample, value: float = 0.0) -> Contrast:
    sd = math.sqrt(sample.variance)
    return Contrast(sample.mean_above(value), sd / math.sqrt(sample.size), sample.size - 1, sd)


def between(first: SortedSample, second: SortedSample, *, equal_var: bool = False) -> Contrast:
    """Welch's, unless `equal_var`, for which one of the samples may be a single value."""
    estimate = first.mean_above(second.mean) - second.rounding_error
    dof = first.size + second.size - 2
    pooled = ((first.size - 1) * first.variance + (second.size - 1) * second.variance) / dof
    if equal_var or not pooled:
        error = math.sqrt(pooled * (1 / first.size + 1 / second.size))
        return Contrast(estimate, error, dof, math.sqrt(pooled))
    variances = first.variance / first.size, second.variance / second.size
    welch_dof = satterthwaite_dof(variances, (first.size - 1, second.size - 1))
    return Contrast(estimate, math.sqrt(sum(variances)), welch_dof, math.sqrt(pooled))
