"""Small summaries that figures are drawn from, so that no result carries a million points.

An argument named `ordered` is sorted, finite and not empty.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy

from dscore.core.arrays import Floats, Integers
from dscore.core.pool import run_each
from dscore.stats.ranks import scores_of_ranks

MOST_POINTS = 1_000
MOST_DOTS = 3_000
_MOST_BINS = 60
_MOST_OUTLIERS = 100
_MOST_STRAYS = 1_000
_BLOCK = 65_536  # this many values stay in the processor's cache


@dataclass(frozen=True)
class Histogram:
    edges: Floats
    counts: Integers | Floats  # with weights, their sums
    beyond: int = 0  # values too far out to draw without squashing the rest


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


@dataclass(frozen=True)
class Cdf:
    """The share of values at or below each `x`: steps for a sample, smooth for a model."""

    x: Floats
    share: Floats
    smooth: bool = False


@dataclass(frozen=True)
class CdfDistance:
    """Two CDFs, and their heights where they are furthest apart."""

    first: Cdf
    second: Cdf
    at: float
    heights: tuple[float, float]

    @property
    def size(self) -> float:
        return abs(self.heights[0] - self.heights[1])


@dataclass(frozen=True)
class QuantilePlot:
    """Values against normal scores, with the line and pointwise 95% band of a normal sample."""

    scores: Floats
    values: Floats
    line: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Density:
    x_edges: Floats
    y_edges: Floats
    counts: Integers | Floats  # a row per y bin; with weights, their sums


@dataclass(frozen=True)
class Cloud:
    """Every point; or for many rows their density, and the points that lie almost alone."""

    x: Floats
    y: Floats
    density: Density | None
    weights: Floats | None = None


def histogram(values: Floats, bins: int | None = None) -> Histogram:
    """Equal bins over finite, non-empty values in any order."""
    edges = _edges(values, float(values.min()), float(values.max()), bins, _wanted(len(values)))
    return Histogram(edges, np.bincount(_bin_of(values, edges), minlength=len(edges) - 1))


def sorted_histogram(
    ordered: Floats, bins: int | None = None, *, edges: Floats | None = None, most: int = _MOST_BINS
) -> Histogram:
    """Like `histogram`, but a few far values are counted in `beyond`. Groups can share `edges`."""
    if edges is None:
        some, about = ordered[spaced(len(ordered))], _wanted(len(ordered), most)
        low, high = bulk(ordered)
        edges = None if bins else _grid_edges(some, low, high, 2 * about)
        edges = _edges(some, low, high, bins, about) if edges is None else edges
    starts = np.searchsorted(ordered, edges)
    starts[-1] = np.searchsorted(ordered, edges[-1], "right")
    return Histogram(edges, np.diff(starts), int(len(ordered) - starts[-1] + starts[0]))


def box(ordered: Floats, quartiles: Floats | None = None, most: int = _MOST_OUTLIERS) -> Box:
    """Give the three `quartiles` if they are weighted."""
    if quartiles is None:
        quartiles = sorted_quantiles(ordered, np.array([0.25, 0.5, 0.75]))
    q1, median, q3 = quartiles.tolist()
    start = np.searchsorted(ordered, q1 - 1.5 * (q3 - q1), "left")
    stop = np.searchsorted(ordered, q3 + 1.5 * (q3 - q1), "right")
    beyond = np.concatenate([ordered[:start], ordered[stop:]])
    shown = beyond[tail_first(len(beyond), most)]
    return Box(float(ordered[start]), q1, median, q3, float(ordered[stop - 1]), shown, len(beyond))


def extreme_value(ordered: Floats, quartiles: Box) -> float:
    """A long tail thins out gradually, but a typo or a missing code stands apart. NaN if none."""
    few, iqr = min(max(len(ordered) // 100, 1), 3), quartiles.q3 - quartiles.q1
    if len(ordered) >= 8 and iqr > 0:
        for last, inner in (ordered[-1], ordered[-1 - few]), (ordered[0], ordered[few]):
            if abs(last - quartiles.median) > 10 * max(2 * iqr, abs(inner - quartiles.median)):
                return float(last)
    return math.nan


def ecdf(ordered: Floats, most: int = 400) -> Cdf:
    """Steps picked evenly by rank and by value, so that neither axis loses detail."""
    by_value = np.searchsorted(ordered, np.linspace(ordered[0], ordered[-1], most // 2), "right")
    x = np.unique(ordered[np.append(spaced(len(ordered), most), by_value - 1)])
    shares = np.searchsorted(ordered, x, "right") / len(ordered)
    return Cdf(np.append(x[0], x), np.append(0.0, shares))


def quantile_plot(ordered: Floats, most: int = 300) -> QuantilePlot:
    """The line passes through the quartiles, so that outliers cannot tilt it."""
    size, ranks = len(ordered), tail_first(len(ordered), most) + 1
    scores = scores_of_ranks(ranks, size)
    q1, q3 = sorted_quantiles(ordered, np.array([0.25, 0.75]))
    centre, spread = (q1 + q3) / 2, (q3 - q1) / (2 * scipy.special.ndtri(0.75))
    if spread == 0:
        centre, spread = ordered.mean(), ordered.std()
    # The k-th smallest of n uniform values follows Beta(k, n - k + 1).
    shares = scipy.special.betaincinv(ranks, size - ranks + 1, [[0.025], [0.975]])
    low, high = centre + spread * scipy.special.ndtri(shares)
    return QuantilePlot(scores, ordered[ranks - 1], centre + spread * scores, low, high)


def cloud(x: Floats, y: Floats, weights: Floats | None = None, panels: int = 1) -> Cloud:
    """Pairs of finite values, for a scatter plot. Several `panels` share the points and cells."""
    if len(x) <= MOST_DOTS / math.sqrt(panels):
        return Cloud(x, y, None, weights)
    binned = partial(_binned, about=round(_MOST_BINS / panels**0.4))
    (x_edges, across), (y_edges, up) = run_each(binned, [x, y], len(x))
    width, height = len(x_edges) - 1, len(y_edges) - 1
    cells = up * width + across
    counts = np.bincount(cells, minlength=width * height)
    strays = np.flatnonzero((counts <= 2)[cells])
    strays = strays[spaced(len(strays), _MOST_STRAYS // panels)]
    if weights is not None:
        counts = np.bincount(cells, weights, width * height)
    return Cloud(x[strays], y[strays], Density(x_edges, y_edges, counts.reshape(height, width)))


def sorted_quantiles(ordered: Floats, shares: Floats) -> Floats:
    """R's and NumPy's default quantiles (type 7), read straight from sorted values."""
    position = shares * (len(ordered) - 1)
    below = np.floor(position).astype(np.int64)
    above = np.minimum(below + 1, len(ordered) - 1)
    quantiles: Floats = ordered[below] + (position - below) * (ordered[above] - ordered[below])
    return quantiles


def spaced(count: int, most: int = MOST_POINTS) -> Integers:
    """At most `most` evenly spaced positions among `count`, the first and last included."""
    if count <= most:
        return np.arange(count)
    return np.rint(np.linspace(0, count - 1, most)).astype(np.int64)


def tail_first(count: int, most: int) -> Integers:
    """Like `spaced`, but closer together towards both ends, where single values matter."""
    if count <= most:
        return np.arange(count)
    ends = np.geomspace(1, count / 2, most // 4).astype(np.int64)
    return np.unique(np.concatenate([ends - 1, spaced(count, most // 2), count - ends]))


def bulk(ordered: Floats) -> tuple[float, float]:
    """The whole range, less any end where the last 1% of the values would take most of it."""
    cut = len(ordered) // 100
    low, high = float(ordered[cut]), float(ordered[-1 - cut])
    reach = high - low or math.inf
    return (
        low if low - ordered[0] > 2 * reach else float(ordered[0]),
        high if ordered[-1] - high > 2 * reach else float(ordered[-1]),
    )


def _grid_edges(ordered: Floats, low: float, high: float, most: int) -> Floats | None:
    """A bin for each step, if the values repeat on a short even grid. Other widths leave gaps."""
    gaps = ordered[1:] - ordered[:-1]
    gaps = gaps[gaps > 0]
    if not 2 <= len(gaps) <= min(most, len(ordered) / 2):
        return None
    step = float(gaps.min())
    if high - low >= most * step or step < 1e-9 * max(-low, high):
        return None
    if (np.abs((gaps + step / 2) % step - step / 2) > step / 100).any():
        return None
    edges: Floats = low + step * np.arange(-0.5, round((high - low) / step) + 1, dtype=np.float64)
    return edges


def _wanted(size: int, most: int = _MOST_BINS) -> int:
    return min(max(int(2 * size ** (1 / 3)), 5), most)


def _edges(values: Floats, low: float, high: float, bins: int | None, about: int) -> Floats:
    """Unless `bins` is given, widths are round, or rounded values would fill bins unevenly."""
    wanted = bins or about
    largest = max(-low, high)
    if bins is None and largest < 2**50:
        first, last = math.floor(low), math.ceil(high)
        if last - first < 2 * wanted and (values == np.rint(values)).all():
            return np.arange(first - 0.5, last + 1, dtype=np.float64)
    if high - low <= max(64 * wanted * math.ulp(largest), 1e-290):
        margin = largest / 100 or 0.5
        return np.array([low - margin, high + margin])
    if bins:
        return np.linspace(low, high, bins + 1)
    power = math.floor(math.log10((high - low) / wanted))
    step = next(s for s in (1, 2, 5, 10) if 1.5 * s * 10.0**power >= (high - low) / wanted)
    first, last = (math.floor(end / (step * 10.0**power)) for end in (low, high))
    units = step * np.arange(first - 1, last + 3.0)
    # Dividing gives the very floats that "0.3" is read as, so a value on an edge stays on it.
    edges = units * 10.0**power if power >= 0 else units / 10.0**-power
    return edges[
        np.searchsorted(edges, low, "right") - 1 : np.searchsorted(edges, high, "right") + 1
    ]


def _binned(values: Floats, about: int) -> tuple[Floats, Integers]:
    edges = _edges(values, float(values.min()), float(values.max()), None, about)
    blocks = np.array_split(values, -(-len(values) // _BLOCK))
    return edges, np.concatenate([_bin_of(block, edges).astype(np.int16) for block in blocks])


def _bin_of(values: Floats, edges: Floats) -> Integers:
    """By arithmetic, then put right where rounding crossed an edge: quicker than a search."""
    last = len(edges) - 2
    guess: Integers = ((values - edges[0]) * ((last + 1) / (edges[-1] - edges[0]))).astype(np.int64)
    np.minimum(guess, last, out=guess)
    guess -= values < edges[guess]
    guess += values >= np.append(edges[1:-1], np.inf)[guess]
    return guess
