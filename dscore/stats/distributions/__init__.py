"""What shape a column has, and how to correct it."""

from dscore.stats.distributions.identification import Identification, identify
from dscore.stats.distributions.normality_check import Normality, normality
from dscore.stats.distributions.recommendation import Advice, compare_corrections
from dscore.stats.distributions.sampling import Sampling, sampling_distribution
from dscore.stats.distributions.transformation import Transformed, keep_correction, transform

__all__ = [
    "Advice",
    "Identification",
    "Normality",
    "Sampling",
    "Transformed",
    "compare_corrections",
    "identify",
    "keep_correction",
    "normality",
    "sampling_distribution",
    "transform",
]
