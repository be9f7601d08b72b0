"""Two columns against each other, with a least-squares line."""

import math
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import scipy

from dscore.arrays import Floats, Interval
from dscore.errors import InputError
from dscore.notebook import result_html
from dscore.options import check_confidence
from dscore.stats.describing.correlation import correlation_interval
from dscore.stats.groups import varies
from dscore.stats.summaries import Cloud, cloud
from dscore.table.columns import numbers


@dataclass(frozen=True)
class LineBand:
    x: Floats
    fitted: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class FittedLine:
    x: str
    y: str
    estimate: float  # the slope
    interval: Interval
    intercept: float
    correlation: float
    correlation_interval: Interval
    confidence: float
    cloud: Cloud = field(repr=False)
    band: LineBand = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]

    _repr_html_ = result_html


def fit_line(data: pd.DataFrame, *, x: str, y: str, confidence: float = 0.95) -> FittedLine:
    """How does `y` change, on average, with each unit of `x`?

    Assumes a straight line and independent rows, but not an even scatter: the interval and the
    band use HC3 standard errors. Rows with a blank in either column are left out.
    """
    check_confidence(confidence)
    if x == y:
        raise InputError("Choose two different columns.")
    xs, ys = numbers(data, x), numbers(data, y)
    complete = ~(np.isnan(xs) | np.isnan(ys))
    xs, ys, n = xs[complete], ys[complete], int(complete.sum())
    if n < 4:
        raise InputError(f"A line needs at least 4 rows with both '{x}' and '{y}', not {n}.")
    for name, values in (x, xs), (y, ys):
        if not varies(values):
            raise InputError(f"'{name}' has no variation, so there is no line to fit.")
    x_mean, y_mean = float(xs.mean()), float(ys.mean())
    dx, dy = xs - x_mean, ys - y_mean
    sxx, sxy, syy = (float((a * b).sum()) for a, b in ((dx, dx), (dx, dy), (dy, dy)))
    slope, r = sxy / sxx, max(-1, min(1, sxy / math.sqrt(sxx) / math.sqrt(syy)))
    leverage = 1 / n + dx * dx / sxx
    if leverage.max() > 1 - 1e-9:
        raise InputError(
            f"One row alone sets the slope: in all the others '{x}' is about the same."
        )
    # Leaving out a row moves the line's height by its miss / n, and its slope by its pull.
    misses = (dy - slope * dx) / (1 - leverage)
    pulls = misses * (dx / sxx)
    height_variance, slope_variance = (misses**2).sum() / n**2, (pulls**2).sum()
    offsets = np.linspace(dx.min(), dx.max(), 50)
    variances = height_variance + offsets * (
        2 * (misses * pulls).sum() / n + offsets * slope_variance
    )
    t = float(scipy.special.stdtrit(n - 2, (1 + confidence) / 2))
    fitted, margins = y_mean + slope * offsets, t * np.sqrt(np.maximum(variances, 0))
    margin = t * math.sqrt(slope_variance)
    low, high = correlation_interval(np.array(r), np.array(n), confidence, "pearson")
    cautions = []
    if n >= 20 and leverage.max() > 0.5:
        far = xs[leverage.argmax()]
        cautions.append(f"The row where '{x}' is {far:,.6g} largely sets the line. Check it.")
    return FittedLine(
        x,
        y,
        slope,
        (slope - margin, slope + margin),
        y_mean - slope * x_mean,
        r,
        (float(low), float(high)),
        confidence,
        cloud(xs, ys),
        LineBand(x_mean + offsets, fitted, fitted - margins, fitted + margins),
        n,
        len(data) - n,
        tuple(cautions),
    )
