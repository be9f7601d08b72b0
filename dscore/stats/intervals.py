"""The confidence intervals that every subject builds on: t, Fisher's z and Wilson's."""

import math
from typing import Any, NamedTuple, overload

import numpy as np
import scipy
from numpy.typing import NDArray

from dscore.core.arrays import Floats, Interval
from dscore.core.options import Alternative

_LARGEST_LOG = 700  # its exponential is near the largest float


class Estimate(NamedTuple):
    """A `value` with its confidence `interval`."""

    value: float
    interval: Interval


def tail_share(confidence: float, alternative: Alternative = "two_sided") -> float:
    """The chance that an interval may leave beyond one of its ends."""
    return (1 - confidence) / (2 if alternative == "two_sided" else 1)


@overload
def critical_t(dof: float, confidence: float, alternative: Alternative = ...) -> float: ...
@overload
def critical_t(dof: NDArray[Any], confidence: float, alternative: Alternative = ...) -> Floats: ...
def critical_t(dof: Any, confidence: float, alternative: Alternative = "two_sided") -> Any:
    """How many standard errors an interval reaches from its estimate."""
    reach = -scipy.special.stdtrit(dof, tail_share(confidence, alternative))
    return reach if np.ndim(reach) else float(reach)


def critical_z(confidence: float, alternative: Alternative = "two_sided") -> float:
    return critical_t(math.inf, confidence, alternative)


def sided(
    low: float, high: float, alternative: Alternative, bounds: Interval = (-math.inf, math.inf)
) -> Interval:
    """A one-sided interval runs on to the bound of what is possible."""
    return (
        bounds[0] if alternative == "less" else max(bounds[0], float(low)),
        bounds[1] if alternative == "greater" else min(bounds[1], float(high)),
    )


def t_interval(
    estimate: float,
    error: float,
    dof: float,
    confidence: float,
    alternative: Alternative = "two_sided",
) -> Interval:
    """With infinite `dof`, the normal interval."""
    margin = critical_t(dof, confidence, alternative) * error
    return sided(estimate - margin, estimate + margin, alternative)


def fisher_z_interval(
    r: float, error: float, confidence: float, alternative: Alternative, dof: float = math.inf
) -> Interval | None:
    """By Fisher's z, whose standard error is `error`. There is none around -1 and 1."""
    if abs(r) >= 1:
        return None
    low, high = t_interval(math.atanh(r), error, dof, confidence, alternative)
    return math.tanh(low), math.tanh(high)


def wilson_interval(successes: float, trials: float, confidence: float) -> Interval:
    """Wilson's score interval for a share, which stays within 0 and 1 and covers near them."""
    low, high = wilson_ends(successes, trials, confidence)
    return float(low), float(high)


def wilson_ends(successes: Any, trials: Any, confidence: float) -> tuple[Floats, Floats]:
    """The same for arrays of shares."""
    z = critical_z(confidence)
    centre = (successes + z * z / 2) / (trials + z * z)
    margin = z * np.sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return np.maximum(0.0, centre - margin), np.minimum(1.0, centre + margin)


def exponentiate(estimate: float, interval: Interval) -> Estimate:
    """A difference of logs as a ratio."""
    ratio, low, high = (
        math.exp(log) if log < _LARGEST_LOG else math.inf for log in (estimate, *interval)
    )
    return Estimate(ratio, (low, high))
