"""The interval of one proportion."""

from math import sqrt
from statistics import NormalDist

from dscore.arrays import Interval


def wilson_interval(successes: float, trials: float, confidence: float) -> Interval:
    """Wilson's score interval, which stays within 0 and 1 and holds its level near them."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (successes + z * z / 2) / (trials + z * z)
    margin = z * sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return max(0.0, centre - margin), min(1.0, centre + margin)
