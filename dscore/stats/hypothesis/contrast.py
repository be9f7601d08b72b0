"""A difference in means with its standard error: the core of every t-test and follow-up."""

import math
from dataclasses import dataclass

from dscore.core.arrays import Interval
from dscore.core.options import Alternative
from dscore.stats.hypothesis.measurements import Sample
from dscore.stats.intervals import t_interval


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


def against_value(sample: Sample, value: float = 0.0) -> Contrast:
    sd = math.sqrt(sample.variance)
    return Contrast(sample.mean_above(value), sd / math.sqrt(sample.size), sample.size - 1, sd)


def between(first: Sample, second: Sample, *, equal_var: bool = False) -> Contrast:
    """Welch's, unless `equal_var`, for which one of the samples may be a single value."""
    estimate = first.mean_above(second.mean) - second.residue
    dof = first.size + second.size - 2
    pooled = ((first.size - 1) * first.variance + (second.size - 1) * second.variance) / dof
    if equal_var or not pooled:
        error = math.sqrt(pooled * (1 / first.size + 1 / second.size))
        return Contrast(estimate, error, dof, math.sqrt(pooled))
    variance = first.variance / first.size + second.variance / second.size
    spread = sum((s.variance / s.size / variance) ** 2 / (s.size - 1) for s in (first, second))
    return Contrast(estimate, math.sqrt(variance), 1 / spread, math.sqrt(pooled))
