"""Two columns against each other, with a least-squares line."""

import math
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import scipy

from dscore.core.arrays import Flags, Floats, Interval
from dscore.core.errors import InputError
from dscore.core.options import check_confidence
from dscore.core.results import result_class
from dscore.stats.correlation import least_squares_line
from dscore.stats.correlation_inference import infer_correlation, robust_z_variance
from dscore.stats.groups import choose_levels, varies
from dscore.stats.intervals import critical_t, t_interval
from dscore.stats.moments import dot, pearson
from dscore.stats.serial_correlation import (
    SerialCorrelation,
    find_timeline,
    serial_cautions,
    serial_in_correlation,
    serial_in_line,
)
from dscore.stats.summaries import Cloud, cloud, spaced
from dscore.stats.unweighted import unweighted
from dscore.stats.welch import welch_f
from dscore.table.columns import Level, numbers

_MOST_GROUP_DOTS = 3_000


@dataclass(frozen=True)
class Line:
    """A least-squares line through all the rows, or through one group's.

    Attributes
    ----------
    slope, intercept, correlation : float
        The line, and Pearson's correlation.
    standard_error : float
        The slope's HC3 standard error.
    interval : tuple of float
        The slope's interval.
    count : int
        The number of rows.
    influential_x : float or None
        The x of a row whose leverage is above a half, so that it largely sets the line.
    x, fitted, margins : ndarray
        Points along the line: its height there, and the half-width of its band.
    serial : SerialCorrelation or None
        The allowance that the interval and the band make for rows that are alike in time.
    """

    slope: float
    standard_error: float
    interval: Interval
    intercept: float
    correlation: float
    count: int
    influential_x: float | None
    x: Floats
    fitted: Floats
    margins: Floats
    serial: SerialCorrelation | None


@result_class
class FittedLine:
    """The least-squares line of one column on another.

    Attributes
    ----------
    x, y, by : str
        The predictor, the outcome, and the column of groups or None.
    estimate, intercept : float
        The slope, and the line's height where `x` is 0.
    correlation : float
        Pearson's correlation.
    interval, correlation_interval : tuple of float
        The intervals of the slope and of the correlation.
    slopes_p_value : float or None
        With `by`, the test that all groups have the same slope (Welch's F on the HC3 errors).
    confidence : float
        The intervals' level, between 0 and 1.
    serial_correlation : SerialCorrelation or None
        The allowance made for rows that are alike in time, if any.
    line, cloud : Line, Cloud
        What the line, its band and the points are drawn from.
    group_lines, group_clouds : dict
        The same by group. A group with under 4 rows or no variation has no line.
    n_used, n_excluded : int
        The rows used, and those left out for a blank.
    cautions : tuple of str
        Reasons to doubt the result.
    """

    x: str
    y: str
    by: str | None
    estimate: float
    interval: Interval
    intercept: float
    correlation: float
    correlation_interval: Interval
    slopes_p_value: float | None
    confidence: float
    serial_correlation: SerialCorrelation | None
    line: Line = field(repr=False)
    cloud: Cloud = field(repr=False)
    group_lines: dict[Level, Line] = field(repr=False)
    group_clouds: dict[Level, Cloud] = field(repr=False)
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]


@unweighted
def fit_line(
    data: pd.DataFrame,
    *,
    x: str,
    y: str,
    by: str | None = None,
    confidence: float = 0.95,
    serial: bool = True,
) -> FittedLine:
    """How does `y` change, on average, with each unit of `x`?

    Assumes a straight line, but not an even scatter: the interval and the band use HC3 standard
    errors. Rows must be independent, but for serial correlation along a time column.

    With `by`, each group gets a line of its own as well. Rows with
    a blank in any of these columns are left out.

    Parameters
    ----------
    data : DataFrame
        The table.
    x, y : str
        The predictor and the outcome.
    by : str, optional
        A column of groups.
    confidence : float
        The intervals' level, between 0 and 1.
    serial : bool
        Whether to allow for serial correlation along the table's time column, if it has one.

    Returns
    -------
    FittedLine
        With the slope as `estimate`, its `interval`, and the `intercept`.

    Examples
    --------
    >>> import dscore
    >>> line = dscore.fit_line(dscore.load_sample("iris"), x="petal_length", y="petal_width")
    >>> print(round(line.estimate, 2), round(line.intercept, 2))
    0.42 -0.36
    """
    check_confidence(confidence)
    if x == y:
        raise InputError("Choose two different columns.")
    xs, ys = numbers(data, x), numbers(data, y)
    usable = ~(np.isnan(xs) | np.isnan(ys))
    lines, clouds, timeline = {}, {}, find_timeline(data, serial)

    def fit(used: Flags) -> Line:
        along_time = timeline and serial_in_line(timeline, np.where(used, xs, np.nan), ys)
        return _fit(xs[used], ys[used], x, y, confidence, along_time or None)

    if by is not None:
        groups = choose_levels(data, by, None, usable)
        usable = groups.codes >= 0
        for code, label in enumerate(groups.labels):
            rows = np.flatnonzero(groups.codes == code)
            drawn = rows[spaced(len(rows), _MOST_GROUP_DOTS // min(len(groups.labels), 8))]
            clouds[label] = Cloud(xs[drawn], ys[drawn], None)
            with suppress(InputError):
                lines[label] = fit(groups.codes == code)
    line = fit(usable)
    xs_used, ys_used, r = xs[usable], ys[usable], line.correlation
    variance = robust_z_variance(xs_used, ys_used, "pearson")
    along_time = timeline and serial_in_correlation(timeline, np.where(usable, xs, np.nan), ys)
    of_r = infer_correlation(
        r, line.count, "pearson", confidence, z_variance=variance, serial=along_time or None
    )
    return FittedLine(
        x,
        y,
        by,
        line.slope,
        line.interval,
        line.intercept,
        r,
        of_r.interval or (r, r),
        _slopes_p_value(list(lines.values())),
        confidence,
        line.serial,
        line,
        cloud(xs_used, ys_used),
        lines,
        clouds,
        line.count,
        len(data) - line.count,
        _cautions(line, list(lines.values()), x),
    )


def _fit(
    xs: Floats, ys: Floats, x: str, y: str, confidence: float, serial: SerialCorrelation | None
) -> Line:
    n = len(xs)
    if n < 4:
        raise InputError(f"A line needs at least 4 rows with both '{x}' and '{y}', not {n}.")
    for name, values in (x, xs), (y, ys):
        if not varies(values):
            raise InputError(f"'{name}' has no variation, so there is no line to fit.")
    slope, x_mean, y_mean = least_squares_line(xs, ys)
    dx, dy = xs - x_mean, ys - y_mean
    sxx = dot(dx, dx)
    leverage = 1 / n + dx * dx / sxx
    if leverage.max() > 1 - 1e-12:
        raise InputError(f"One row alone sets the slope, so far out is its '{x}'. Check that row.")
    # HC3 sums the squared changes from leaving out each row: its deleted residual / n for the
    # line's height at the mean of x, and DFBETA for the slope.
    deleted = (dy - slope * dx) / (1 - leverage)
    dfbeta = deleted * (dx / sxx)
    offsets, slope_variance = np.linspace(dx.min(), dx.max(), 50), dot(dfbeta, dfbeta)
    variances = dot(deleted, deleted) / n**2 + offsets * 2 * dot(deleted, dfbeta) / n
    variances += offsets**2 * slope_variance
    factor, dof = (serial.variance_factor, serial.dof) if serial else (1, n - 2)
    error = math.sqrt(factor * slope_variance)
    return Line(
        slope,
        error,
        t_interval(slope, error, dof, confidence),
        y_mean - slope * x_mean,
        pearson(xs, ys),
        n,
        float(xs[leverage.argmax()]) if n >= 20 and leverage.max() > 0.5 else None,
        x_mean + offsets,
        y_mean + slope * offsets,
        critical_t(dof, confidence) * np.sqrt(factor * np.maximum(variances, 0)),
        serial,
    )


def _slopes_p_value(lines: list[Line]) -> float | None:
    """None unless there are two lines or more, each with some scatter about it."""
    if len(lines) < 2 or any(line.standard_error <= 1e-12 * abs(line.slope) for line in lines):
        return None
    # A slope from n rows has the degrees of freedom of a mean of n - 1.
    sizes = np.array([line.serial.dof + 1 if line.serial else line.count - 1 for line in lines])
    slopes, errors = np.array([(line.slope, line.standard_error) for line in lines]).T
    f, dof = welch_f(slopes, errors**2 * sizes, sizes)
    return float(scipy.special.fdtrc(len(lines) - 1, dof, f))


def _cautions(line: Line, parts: list[Line], x: str) -> tuple[str, ...]:
    cautions = [
        *serial_cautions(next((each.serial for each in (line, *parts) if each.serial), None))
    ]
    if line.influential_x is not None:
        cautions.append(
            f"The row where '{x}' is {line.influential_x:,.6g} largely sets the line. Check it."
        )
    opposed = [part for part in parts if part.slope * line.slope < 0]
    if 1 < len(opposed) == len(parts) and any(min(p.interval) * max(p.interval) > 0 for p in parts):
        cautions.append(
            "Within every group the slope runs the other way (Simpson's paradox). Go by the "
            "groups' own lines."
        )
    return tuple(cautions)
