"""Null distributions: the p-value, and the picture of where it comes from."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from dscore.core.arrays import Flags, Floats, Interval
from dscore.core.options import Alternative, check_choice, check_confidence

_POINTS = 160
_MOST_BARS = 70
_UNDRAWN = 5e-4  # the share of a curve left off at each end


@dataclass(frozen=True)
class NullDistribution:
    """A test statistic's distribution if there were nothing to find, ready to draw.

    `tail` is the part of each height that counts towards the p-value.
    """

    x: Floats
    height: Floats
    tail: Floats
    observed: float
    bars: bool


def check_sides(alternative: Alternative, confidence: float) -> None:
    check_choice("alternative", alternative, Alternative)
    check_confidence(confidence)


def t_null(t: float, dof: float, alternative: Alternative) -> tuple[float, NullDistribution]:
    """With infinite `dof`, the standard normal."""
    reach = min(8, -scipy.special.stdtrit(dof, _UNDRAWN / 5))
    return symmetric_null(lambda x: scipy.special.stdtr(dof, x), reach, t, alternative)


def symmetric_null(
    cdf: Callable[[Floats], Floats], reach: float, observed: float, alternative: Alternative
) -> tuple[float, NullDistribution]:
    """For a continuous statistic centred on 0, drawn `reach` to either side."""
    below, above = cdf(np.array([observed, -observed])).tolist()
    p, inner = {
        "two_sided": (2 * min(below, above), (-abs(observed), abs(observed))),
        "greater": (above, (-math.inf, observed)),
        "less": (below, (observed, math.inf)),
    }[alternative]
    return min(1.0, p), curve(cdf, (-reach, reach), observed, inner)


def f_null(f: float, dof: tuple[float, float]) -> tuple[float, NullDistribution]:
    ends = scipy.special.fdtri(*dof, [_UNDRAWN, 0.998])
    drawn = ends[0], min(ends[1], max(12, min(1.2 * f, 40)))
    null = curve(lambda x: scipy.special.fdtr(*dof, x), drawn, f, (-math.inf, f))
    return float(scipy.special.fdtrc(*dof, f)), null


def chi_squared_null(statistic: float, dof: float) -> tuple[float, NullDistribution]:
    ends = scipy.special.chdtri(dof, [1 - _UNDRAWN, _UNDRAWN])
    null = curve(lambda x: scipy.special.chdtr(dof, x), ends, statistic, (-math.inf, statistic))
    return float(scipy.special.chdtrc(dof, statistic)), null


def curve(
    cdf: Callable[[Floats], Floats],
    ends: Interval,
    observed: float,
    inner: Interval,
    points: int = _POINTS,
) -> NullDistribution:
    """The density between `ends`, with everything outside `inner` as the tail."""
    x, height = density(cdf, ends, inner, points)
    return NullDistribution(
        x, height, height * ((x <= inner[0]) | (x >= inner[1])), observed, bars=False
    )


def density(
    cdf: Callable[[Floats], Floats], ends: Interval, cuts: Interval, points: int
) -> tuple[Floats, Floats]:
    """A CDF's slope between `ends`, with a point at each of `cuts`, where shading starts."""
    edges = np.linspace(*ends, points)
    middles = (edges[1:] + edges[:-1]) / 2
    x = np.sort(np.append(middles, [cut for cut in cuts if middles[0] < cut < middles[-1]]))
    return x, np.interp(x, middles, np.diff(cdf(edges)) / np.diff(edges))


def discrete_null(
    x: Floats, weights: Floats, extreme: Flags, observed: float
) -> tuple[float, NullDistribution]:
    """The share of `weights` that is `extreme`. `x` is in rising order."""
    chances = weights / weights.sum()
    tail = chances * extreme
    p = min(1.0, float(tail.sum()))
    total = np.cumsum(chances)
    shown = (chances > 0) & (total > _UNDRAWN / 5) & (total - chances < 1 - _UNDRAWN / 5)
    x, chances, tail = x[shown], chances[shown], tail[shown]
    step = max(np.diff(x).min(), 1e-9 * (x[-1] - x[0])) if len(x) > 1 else 1.0
    if x[-1] - x[0] > _MOST_BARS * step:
        # A whole number of steps to a bar, or some bars would hold one value more than others.
        width = step * np.ceil((x[-1] - x[0]) / _MOST_BARS / step)
        bar = ((x - x[0] + step / 2) // width).astype(np.int64)
        chances, tail = np.bincount(bar, chances), np.bincount(bar, tail)
        x = x[0] + (width - step) / 2 + width * np.arange(len(chances))
    return p, NullDistribution(x, chances, tail, observed, bars=True)


def resampled_null(
    replicates: Floats, observed: float, alternative: Alternative, reach: float = math.inf
) -> NullDistribution:
    """Replicates beyond `reach`, where groups came out nearly constant, are drawn at it."""
    x, counts = np.unique(np.clip(replicates, -reach, reach), return_counts=True)
    extreme = as_far_out(x, float(np.clip(observed, -reach, reach)), 0, alternative)
    return discrete_null(x, counts.astype(np.float64), extreme, observed)[1]


def as_far_out(x: Floats, observed: float, centre: float, alternative: Alternative) -> Flags:
    """Which of `x` lie at least as far from `centre` as `observed`, ties included."""
    slack = 1e-9 * abs(observed - centre)
    if alternative == "two_sided":
        return np.abs(x - centre) >= abs(observed - centre) - slack
    return x >= observed - slack if alternative == "greater" else x <= observed + slack


def as_unlikely(log_chances: Floats, observed: int, alternative: Alternative) -> Flags:
    """For exact tests of counts, where two-sided means every outcome that is no more likely."""
    if alternative == "two_sided":
        return np.asarray(log_chances <= log_chances[observed] + 1e-7)
    places = np.arange(len(log_chances))
    return places >= observed if alternative == "greater" else places <= observed
