"""An estimate with its interval, and how much of the chance each end may leave out."""

import math
from typing import NamedTuple

from dscore.arrays import Interval
from dscore.options import Alternative

_LARGEST_LOG = 700


class Estimate(NamedTuple):
    value: float
    interval: Interval


def tail_share(confidence: float, alternative: Alternative) -> float:
    """The chance that an interval may leave beyond one of its ends."""
    return (1 - confidence) / (2 if alternative == "two_sided" else 1)


def exponentiate(estimate: float, interval: Interval) -> Estimate:
    """A difference of logs as a ratio."""
    ratio, low, high = (
        math.exp(log) if log < _LARGEST_LOG else math.inf for log in (estimate, *interval)
    )
    return Estimate(ratio, (low, high))
