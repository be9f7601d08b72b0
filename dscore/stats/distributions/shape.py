"""How far from normal a set of values is, and in what way."""

import math
from dataclasses import asdict, dataclass, field
from typing import Literal

import numpy as np

from dscore.core.arrays import Floats
from dscore.stats.moments import moments, pearson
from dscore.stats.ranks import count_runs, mid_ranks, normal_scores
from dscore.stats.summaries import Histogram, sorted_histogram, spaced

ShapeKind = Literal[
    "normal", "two_peaks", "piled", "outliers", "right_skew", "left_skew", "heavy_tails", "flat"
]

NORMAL_TOLERANCE = 0.15  # the distance of a skew of about 0.6
SLIGHT_SKEW = 0.5


@dataclass(frozen=True)
class Shape:
    """How far from normal some values are, and in what way.

    Attributes
    ----------
    distance : float
        In SDs: the root mean square gap between the sorted values and their normal scores.
    tolerance : float
        The largest distance that counts as normal enough at this sample size.
    kind : str
        "normal", "two_peaks", "piled" (too many ties), "outliers", "right_skew", "left_skew",
        "heavy_tails" or "flat".
    mean, sd, skew, kurtosis : float
        The moments. Kurtosis is the excess over the normal's.
    histogram : Histogram
        Of the values.
    sparkline : list of int
        A coarser histogram's counts, for a table's cell.
    curve : tuple of ndarray
        The fitted normal curve: x, and rows per bin.
    """

    distance: float
    tolerance: float
    kind: ShapeKind
    histogram: Histogram = field(repr=False)
    sparkline: list[int] = field(repr=False)
    curve: tuple[Floats, Floats] = field(repr=False)
    mean: float
    sd: float
    skew: float
    kurtosis: float


@dataclass(frozen=True)
class Mode:
    """The commonest value.

    Attributes
    ----------
    value : float
        The value.
    share : float
        The share of the rows that hold it.
    """

    value: float
    share: float


def critical_distance(size: int) -> float:
    """The distance that 95% of normal samples stay within (Royston's Shapiro-Francia formula)."""
    u = math.log(max(size, 5))
    centre = -1.2725 + 1.0521 * (math.log(u) - u)
    spread = 1.0308 - 0.26758 * (math.log(u) + 2 / u)
    return math.sqrt(2 - 2 * math.sqrt(1 - math.exp(centre + 1.645 * spread)))


def qq_distance(scores: Floats, ordered: Floats) -> float:
    """The root mean square gap between both, standardised. It is sqrt(2 - 2r), for the Q-Q r."""
    r = pearson(ordered, scores) if ordered[0] < ordered[-1] else 0
    return math.sqrt(max(0, 2 - 2 * r))


def describe_shape(ordered: Floats, scores: Floats) -> Shape:
    """`ordered` is sorted and varies; `scores` are the normal scores for its length."""
    found, distance = moments(ordered), qq_distance(scores, ordered)
    tolerance = max(NORMAL_TOLERANCE, critical_distance(len(ordered)))
    kind: ShapeKind
    if has_two_peaks(ordered):
        kind = "two_peaks"
    elif distance <= tolerance:
        kind = "normal"
    elif _only_outliers(ordered):
        kind = "outliers"
    elif abs(found.skew) > min(SLIGHT_SKEW, abs(found.kurtosis) / 2) and _body_leans(
        ordered, found.skew
    ):
        kind = "right_skew" if found.skew > 0 else "left_skew"
    elif _too_many_ties(ordered, tolerance):
        kind = "piled"
    else:
        kind = "heavy_tails" if found.kurtosis > 0 else "flat"
    bars, sparkline = sorted_histogram(ordered, most=40), sorted_histogram(ordered, most=14).counts
    x = np.linspace(bars.edges[0], bars.edges[-1], 120)
    area = len(ordered) * (bars.edges[1] - bars.edges[0]) / math.sqrt(2 * math.pi) / found.sd
    curve = x, area * np.exp(-0.5 * ((x - found.mean) / found.sd) ** 2)
    return Shape(distance, tolerance, kind, bars, sparkline.tolist(), curve, **asdict(found))


def find_mode(ordered: Floats) -> Mode:
    """Searches 5,000 evenly spaced values, which include any that 0.02% of the rows hold."""
    distinct, counts = count_runs(_thinned(ordered))
    value = distinct[counts.argmax()]
    count = np.searchsorted(ordered, value, "right") - np.searchsorted(ordered, value)
    return Mode(float(value), int(count) / len(ordered))


def has_two_peaks(ordered: Floats) -> bool:
    """Whether the density has a significant dip, with a tenth of the values on each side."""
    some = _thinned(ordered)
    cut = len(some) // 100
    distinct, counts = count_runs(some[cut : len(some) - cut])
    if len(distinct) < 5:
        return False
    # Interpolating spreads tied values out, or the gaps between whole numbers would be valleys.
    below = np.interp(np.linspace(distinct[0], distinct[-1], 81), distinct, mid_ranks(counts))
    # Density is the count in a sliding window: a wide one, so that a favourite round number makes
    # no valley.
    for width in 12, 18, 26:
        heights, share = below[width:] - below[:-width], below[width // 2 : -width // 2] / len(some)
        left, right = np.maximum.accumulate(heights), np.maximum.accumulate(heights[::-1])[::-1]
        peaks = np.minimum(left, right)
        # The square root of a count has an SD of 0.5, so a gap of 2 is nearly 3 standard errors.
        deep = (heights < 0.55 * peaks) & (np.sqrt(peaks) - np.sqrt(heights) > 2)
        if (deep & (share > 0.1) & (share < 0.9)).any():
            return True
    return False


def _only_outliers(ordered: Floats) -> bool:
    """Whether the values are normal enough without a very few that stand well apart."""
    size = len(ordered)
    q1, q3 = ordered[size // 4], ordered[size - 1 - size // 4]
    start = int(np.searchsorted(ordered, q1 - 4 * (q3 - q1)))
    stop = int(np.searchsorted(ordered, q3 + 4 * (q3 - q1), "right"))
    if q1 == q3 or not 0 < size - (stop - start) <= max(1, size // 50) or size < 20:
        return False
    rest = _thinned(ordered[start:stop])
    tolerance = max(NORMAL_TOLERANCE / 2, critical_distance(len(rest)))
    return qq_distance(normal_scores(len(rest)), rest) <= tolerance


def _body_leans(ordered: Floats, skew: float) -> bool:
    """Whether the middle 90% leans the same way. Heavy symmetric tails give skew by chance."""
    cut = len(ordered) // 20
    low, middle, high = ordered[cut], ordered[len(ordered) // 2], ordered[-1 - cut]
    return bool(math.copysign(1, skew) * (high + low - 2 * middle) >= 0.1 * (high - low))


def _too_many_ties(ordered: Floats, tolerance: float) -> bool:
    """Whether even normal scores, with ties kept tied, would be too far from normal."""
    counts = count_runs(_thinned(ordered))[1]
    scores = normal_scores(int(counts.sum()))
    best = np.add.reduceat(scores, np.cumsum(counts) - counts) / counts
    return qq_distance(scores, np.repeat(best, counts)) > tolerance


def _thinned(ordered: Floats) -> Floats:
    return ordered[spaced(len(ordered), 5_000)]
