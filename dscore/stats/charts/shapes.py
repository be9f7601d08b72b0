"""The distribution of a number in each cell, as the part that its mark draws."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from dscore.core.arrays import Floats, Integers
from dscore.core.randomness import subsample
from dscore.stats.charts.marks import Mark
from dscore.stats.intervals import critical_z, wilson_interval
from dscore.stats.summaries import MOST_DOTS, Box, box, bulk, ecdf, sorted_histogram
from dscore.stats.weights import Weights, effective_size, total_variance, weighted_quantiles

_POINTS_IN_ALL = 6_000
_GRID = 1_024
_QUARTILES = np.array([0.25, 0.5, 0.75])


@dataclass(frozen=True)
class Curve:
    """Heights along `x`, with a pointwise interval."""

    x: Floats
    y: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Shape:
    box: Box
    total: float  # the rows, or their weight
    curve: Curve | None = None  # a density, or the cumulative shares
    edges: Floats | None = None  # of a histogram
    masses: Floats | None = None  # the rows in each bin, or their weight
    dots: Floats | None = None  # some or all of the values
    beyond: int = 0  # values too far out to draw


@dataclass(frozen=True)
class _Sample:
    ordered: Floats
    weights: Floats | None

    def totals_before(self, places: Integers, power: int = 1) -> Floats:
        if self.weights is None:
            return places.astype(np.float64)
        return np.append(0.0, np.cumsum(self.weights**power))[places]

    @property
    def total(self) -> float:
        return float(len(self.ordered) if self.weights is None else self.weights.sum())

    def masses(self, edges: Floats) -> Floats:
        starts = np.searchsorted(self.ordered, edges)
        starts[-1] = np.searchsorted(self.ordered, edges[-1], "right")
        return np.diff(self.totals_before(starts))

    def box(self, most: int) -> Box:
        if self.weights is None:
            return box(self.ordered, most=most)
        return box(self.ordered, weighted_quantiles(self.ordered, self.weights, _QUARTILES), most)


def shapes(
    values: Floats,
    cells: list[Integers],
    mark: Mark,
    weights: Weights | None,
    *,
    bins: int | None,
    log: bool,
    confidence: float,
) -> list[Shape]:
    """A shape for each array of rows. With `log`, bins and densities are even on that scale."""
    samples = [_sample(values, rows, weights) for rows in cells]
    scaled = [_Sample(np.log10(s.ordered), s.weights) for s in samples] if log else samples
    points = int(np.clip(_POINTS_IN_ALL // len(cells), 16, 256))
    if mark == "histogram":
        everything = np.sort(np.concatenate([each.ordered for each in scaled]))
        edges = sorted_histogram(everything, bins, most=min(60, points)).edges
    found = []
    for sample, even in zip(samples, scaled, strict=True):
        quartiles, total = sample.box(min(100, points)), sample.total
        if mark == "histogram":
            beyond = sorted_histogram(even.ordered, edges=edges).beyond
            drawn = 10**edges if log else edges
            found.append(Shape(quartiles, total, None, drawn, even.masses(edges), None, beyond))
        elif mark == "ecdf":
            found.append(Shape(quartiles, total, _cumulative(sample, weights, points, confidence)))
        elif mark == "box":
            found.append(Shape(quartiles, total, dots=quartiles.outliers))
        else:
            curve, beyond = _density(even, points, confidence)
            if curve and log:
                curve = Curve(10**curve.x, curve.y, curve.low, curve.high)
            most, dots = min(500, MOST_DOTS // len(cells)), None
            if mark == "violin":
                dots = sample.ordered[subsample(np.arange(len(sample.ordered)), most)]
            found.append(Shape(quartiles, total, curve, dots=dots, beyond=beyond))
    return found


def _sample(values: Floats, rows: Integers, weights: Weights | None) -> _Sample:
    if weights is None:
        return _Sample(np.sort(values[rows]), None)
    rows = rows[np.argsort(values[rows])]
    return _Sample(values[rows], weights.values[rows])


def _cumulative(sample: _Sample, weights: Weights | None, points: int, confidence: float) -> Curve:
    """Each height is a share, and has a share's interval."""
    x = ecdf(sample.ordered, points).x
    places = np.append(0, np.searchsorted(sample.ordered, x[1:], "right"))
    shares = np.minimum(sample.totals_before(places) / sample.total, 1)
    sizes = np.full(len(x), float(len(sample.ordered)))
    if weights is not None and sample.weights is not None:
        squares = sample.totals_before(places, 2) / sample.total**2
        scores = squares * (1 - shares) ** 2 + (squares[-1] - squares) * shares**2
        variances, spread = total_variance(scores, 0, weights.size), shares * (1 - shares)
        sizes[:] = effective_size(sample.weights)
        np.divide(spread, variances, out=sizes, where=(spread > 1e-12) & (variances > 0))
    ends = [wilson_interval(p * n, n, confidence) for p, n in zip(shares, sizes, strict=True)]
    return Curve(x, shares, *np.array(ends).T)


def _density(sample: _Sample, points: int, confidence: float) -> tuple[Curve | None, int]:
    """A Gaussian kernel with Silverman's bandwidth, from fine bins; and the values left off."""
    ordered, (low, high) = sample.ordered, bulk(sample.ordered)
    if high - low <= 4 * _GRID * math.ulp(max(-low, high)):
        return None, 0
    size = len(ordered) if sample.weights is None else effective_size(sample.weights)
    centred = ordered - np.average(ordered, weights=sample.weights)
    sd = math.sqrt(
        np.average(centred**2, weights=sample.weights) * len(ordered) / (len(ordered) - 1)
    )
    quartiles = sample.box(4)
    spread = min(sd, (quartiles.q3 - quartiles.q1) / 1.34) or sd
    edges, step = np.linspace(low, high, _GRID + 1, retstep=True)
    # A kernel narrower than the points drawn would fall between them.
    bandwidth = float(np.clip(0.9 * spread * size**-0.2, (high - low) / points, high - low))
    heights = scipy.ndimage.gaussian_filter1d(
        sample.masses(edges) / (sample.total * step), bandwidth / step, mode="constant"
    )
    x = np.linspace(low, high, points)
    y = np.interp(x, edges[:-1] + step / 2, heights)
    # The square root of a kernel estimate has nearly the same variance everywhere.
    margin = critical_z(confidence) / math.sqrt(8 * math.sqrt(math.pi) * size * bandwidth)
    curve = Curve(x, y, np.maximum(np.sqrt(y) - margin, 0) ** 2, (np.sqrt(y) + margin) ** 2)
    return curve, int(np.count_nonzero((ordered < low) | (ordered > high)))
