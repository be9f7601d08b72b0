"""What shape a column has, and how to correct it."""

from dscore.stats.shape.advice import Advice, compare_corrections
from dscore.stats.shape.diagnosis import Normality, normality
from dscore.stats.shape.identifying import Identification, identify
from dscore.stats.shape.sampling import Sampling, sampling_distribution
from dscore.stats.shape.transforming import Transformed, keep_correction, transform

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
