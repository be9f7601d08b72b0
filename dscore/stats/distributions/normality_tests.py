"""Three tests of normality, for sorted values whose mean and SD were estimated from them.

SciPy has no Lilliefors test but by simulation, and reads Anderson-Darling's p-value from a short
table. Both are written out here, where they also share one sort and one pass of the normal CDF.
"""

import math

import numpy as np
import scipy

from dscore.core.arrays import Floats
from dscore.stats.moments import dot
from dscore.stats.summaries import Cdf, CdfDistance, ecdf

SHAPIRO_MOST = 5_000  # Royston's p-value was fitted on samples up to this size

# Stephens's modified statistic up to each bound, and the polynomial that gives p there.
_LILLIEFORS_PIECES = (
    (0.302, [1.0]),
    (0.5, [81.218052, -138.55152, 80.709644, -19.828315, 2.76773]),
    (0.9, [-32.355711, 94.029866, -97.490286, 40.662806, -4.901232]),
    (math.inf, [2.423045, -12.234627, 23.186922, -19.558097, 6.198765]),
)
# Royston's polynomials in 1 / sqrt(n), which adjust the two outermost weights of Shapiro-Wilk.
_OUTER_WEIGHTS = (
    [-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0],
    [-2.706056, 4.434685, -2.07119, -0.147981, 0.221157, 0],
)


def tail_probabilities(z: Floats) -> Floats:
    """The normal probability beyond each z-score, on its own side, where it keeps its digits."""
    tails: Floats = scipy.special.ndtr(-np.abs(z))
    return tails


def normal_gap(ordered: Floats, mean: float, sd: float, tails: Floats) -> CdfDistance:
    """The sample's CDF against the fitted normal's, with the largest gap between them."""
    size = len(ordered)
    middle = np.searchsorted(ordered, mean)
    expected = np.concatenate([tails[:middle], 1 - tails[middle:]])
    above = np.arange(1, size + 1) / size - expected
    top, bottom = int(above.argmax()), int(above.argmin())
    # The sample's CDF is a staircase: it is furthest below the curve just before a step.
    at, height = (top, top + 1) if above[top] >= 1 / size - above[bottom] else (bottom, bottom)
    steps = ecdf(ordered)
    x = np.union1d(np.linspace(ordered[0], ordered[-1], 100), steps.x[::4])
    curve = Cdf(x, scipy.special.ndtr((x - mean) / sd), smooth=True)
    return CdfDistance(steps, curve, float(ordered[at]), (height / size, float(expected[at])))


def lilliefors_p(gap: float, size: int) -> float:
    """Dallal and Wilkinson's formula, which holds below 0.1, and Stephens's above."""
    n = min(size, 100)
    limit = gap * (size / n) ** 0.49 * math.sqrt(n + 2.78019)
    p = math.exp(-7.01256 * limit**2 + 2.99587 * limit - 0.122119 + 0.974598 / n**0.5 + 1.67997 / n)
    if p <= 0.1:
        return p
    modified = gap * (size**0.5 - 0.01 + 0.85 / size**0.5)
    polynomial = next(piece for bound, piece in _LILLIEFORS_PIECES if modified <= bound)
    return min(1.0, float(np.polyval(polynomial, modified)))


def anderson_darling(z: Floats, tails: Floats) -> tuple[float, float]:
    """A squared, and D'Agostino and Stephens's p-value."""
    size = len(z)
    far, near = np.log(np.maximum(tails, 1e-300)), np.log1p(-tails)
    underflowed = np.flatnonzero(tails <= 1e-300)
    far[underflowed] = scipy.special.log_ndtr(-np.abs(z[underflowed]))
    middle = int(np.searchsorted(z, 0))
    weights = np.append(np.arange(1.0, 2 * middle, 2), np.arange(2.0 * (size - middle) - 1, 0, -2))
    statistic = -size - float(dot(weights, far - near) / size + 2 * near.sum())
    # The last formula turns upwards far out, so it is held at 10, where p is 4e-24.
    a = min(statistic * (1 + 0.75 / size + 2.25 / size**2), 10)
    if a < 0.2:
        return statistic, -math.expm1(-13.436 + 101.14 * a - 223.73 * a**2)
    if a < 0.34:
        return statistic, -math.expm1(-8.318 + 42.796 * a - 59.938 * a**2)
    if a < 0.6:
        return statistic, math.exp(0.9177 - 4.279 * a - 1.38 * a**2)
    return statistic, math.exp(1.2937 - 5.709 * a + 0.0186 * a**2)


def shapiro_wilk(z: Floats, scores: Floats) -> tuple[float, float | None]:
    """W, and its p-value where that is known."""
    if len(z) <= SHAPIRO_MOST:
        found = scipy.stats.shapiro(z)
        return float(found.statistic), float(found.pvalue)
    # SciPy warns at this size. Royston's weights are the normal scores, the outer two adjusted.
    weights, step = scores / math.sqrt(dot(scores, scores)), len(z) ** -0.5
    outer = weights[-2:] + np.array([np.polyval(terms, step) for terms in _OUTER_WEIGHTS])
    weights *= math.sqrt((1 - 2 * (outer**2).sum()) / (1 - 2 * (weights[-2:] ** 2).sum()))
    weights[-2:], weights[:2] = outer, -outer[::-1]
    return float(dot(weights, z) ** 2 / dot(z, z)), None
