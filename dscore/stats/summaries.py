"""Small summaries that figures are drawn from, so that no result carries a million points."""

from dataclasses import dataclass

import numpy as np

from dscore.arrays import Floats, Integers

MOST_POINTS = 1_000
_MOST_BINS = 60
_MOST_OUTLIERS = 100


@dataclass(frozen=True)
class Histogram:
    edges: Floats
    counts: Integers


@dataclass(frozen=True)
class Box:
    """Quartiles, whiskers at the last values within 1.5 IQR, and some of the values beyond."""

    low: float
    q1: float
    median: float
    q3: float
    high: float
    outliers: Floats
    outlier_count: int


def histogram(values: Floats, bins: int | None = None) -> Histogram:
    """Equal bins over finite, non-empty values. Whole numbers get whole-number bins."""
    low, high = float(values.min()), float(values.max())
    wanted = bins or int(np.clip(2 * len(values) ** (1 / 3), 5, _MOST_BINS))
    if bins is None and max(-low, high) < 2**50 and (values == np.rint(values)).all():
        span = high - low + 1
        width = 1 if span <= 2 * wanted else np.ceil(span / wanted)
        wanted = int(np.ceil(span / width))
        low, high = low - 0.5, low - 0.5 + wanted * width
    elif high - low <= 4 * wanted * np.spacing(max(-low, high)):
        margin = abs(low) / 100 or 0.5
        low, high, wanted = low - margin, high + margin, 1
    counts, edges = np.histogram(values, wanted, (low, high))
    return Histogram(edges, counts)


def box(ordered: Floats) -> Box:
    """`ordered` is sorted, finite and not empty."""
    q1, median, q3 = sorted_quantiles(ordered, np.array([0.25, 0.5, 0.75])).tolist()
    start = np.searchsorted(ordered, q1 - 1.5 * (q3 - q1), "left")
    stop = np.searchsorted(ordered, q3 + 1.5 * (q3 - q1), "right")
    beyond = np.concatenate([ordered[:start], ordered[stop:]])
    shown = beyond[spaced(len(beyond), _MOST_OUTLIERS)]
    return Box(float(ordered[start]), q1, median, q3, float(ordered[stop - 1]), shown, len(beyond))


def sorted_quantiles(ordered: Floats, shares: Floats) -> Floats:
    """R's and NumPy's default quantiles (type 7), read straight from sorted values."""
    position = shares * (len(ordered) - 1)
    below = np.floor(position).astype(np.int64)
    above = np.minimum(below + 1, len(ordered) - 1)
    quantiles: Floats = ordered[below] + (position - below) * (ordered[above] - ordered[below])
    return quantiles


def spaced(count: int, most: int = MOST_POINTS) -> Integers:
    """At most `most` evenly spaced positions among `count`, the first and last included."""
    return np.rint(np.linspace(0, count - 1, min(count, most))).astype(np.int64)
