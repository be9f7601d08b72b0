"""The mean, spread, skew and tails of a set of values."""

import math
from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Floats

_BLOCK = 32_768  # powers of this many values stay in the processor's cache


@dataclass(frozen=True)
class Moments:
    """NaN where there are too few values, or no spread, to define one."""

    mean: float
    sd: float
    skew: float  # adjusted for sample size (G1), as in pandas and spreadsheets
    kurtosis: float  # excess over the normal's, likewise adjusted (G2)


def dot(first: Floats, second: Floats) -> float:
    """The dot product, without BLAS, whose threads would compete with the pool's."""
    return float(np.einsum("i,i", first, second))


def pearson(x: Floats, y: Floats) -> float:
    """The correlation of two columns that both vary."""
    x, y = x - x.mean(), y - y.mean()
    r = dot(x, y) / math.sqrt(dot(x, x)) / math.sqrt(dot(y, y))
    return math.copysign(1, r) if abs(r) > 1 - 1e-15 else r


def moments(values: Floats, origin: float = 0.0) -> Moments:
    """`values` are finite and not empty. The mean is measured from `origin`, to keep its digits.

    One pass gives all four, where SciPy would make a pass for each.
    """
    n, centre = len(values), float(values.mean())
    sums = np.zeros(4)
    for start in range(0, n, _BLOCK):
        offsets = values[start : start + _BLOCK] - centre
        squares = offsets * offsets
        sums += offsets.sum(), squares.sum(), dot(squares, offsets), dot(squares, squares)
    # What the offsets add up to is the rounding error of the first mean, which is taken out here.
    error, second, third, fourth = (sums / n).tolist()
    m2 = max(second - error**2, 0)
    m3 = third - 3 * error * second + 2 * error**3
    m4 = fourth - 4 * error * third + 6 * error**2 * second - 3 * error**4
    sd = math.sqrt(m2 * n / (n - 1)) if n > 1 else math.nan
    skew = kurtosis = math.nan
    if m2**2 > 0 and n > 2:
        skew = m3 / m2**1.5 * math.sqrt(n * (n - 1)) / (n - 2)
    if m2**2 > 0 and n > 3:
        kurtosis = ((n + 1) * (m4 / m2**2 - 3) + 6) * (n - 1) / ((n - 2) * (n - 3))
    return Moments(centre - origin + error, sd, skew, kurtosis)
