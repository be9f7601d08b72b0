"""A least-squares line, refitted on resamples of whole rows."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from dscore.core.arrays import Flags, Floats, Interval
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, Alternative, check_resamples, check_seed
from dscore.core.results import result_class
from dscore.stats.bootstrap import cautions, design
from dscore.stats.bootstrap.blocks import RESAMPLES_BY_ROW, time_blocks
from dscore.stats.bootstrap.default_intervals import PLAIN
from dscore.stats.bootstrap.estimates import DEFAULT_RESAMPLES
from dscore.stats.bootstrap.interval_choice import Dependence, studentized
from dscore.stats.bootstrap.intervals import (
    Inference,
    IntervalKind,
    IntervalOptions,
    Method,
    infer,
    result_fields,
)
from dscore.stats.correlation import least_squares_line
from dscore.stats.groups import varies
from dscore.stats.serial_correlation import (
    SerialCorrelation,
    Timeline,
    find_timeline,
    serial_cautions,
    serial_in_line,
    serial_in_mean,
)
from dscore.stats.summaries import Cloud, Histogram, cloud
from dscore.stats.unweighted import unweighted
from dscore.table.columns import numbers

_LINES_DRAWN = 60
_BAND_POINTS = 25
_BAND_RESAMPLES = 10_000  # more would not move the band by a pixel


@dataclass(frozen=True)
class ResampledLines:
    """The fitted line, and how it varies between resamples.

    Attributes
    ----------
    x : ndarray
        An even grid over the predictor.
    fitted, low, high : ndarray
        At each `x`, the fitted line and a pointwise band.
    ends : ndarray
        The heights of some resampled lines, as [line, first or last x].
    """

    x: Floats
    fitted: Floats
    low: Floats
    high: Floats
    ends: Floats


@result_class
class BootstrapRegression:
    """The result of `bootstrap_regression`.

    Attributes
    ----------
    estimate, intercept : float
        The least-squares slope and intercept.
    interval, intercept_interval : tuple of float
        Their confidence intervals.
    share_at_or_below_zero : float
        Of the resampled slopes. Unlike `p_value`, it can be 0.
    standard_error, bias : float
        The SD of the replicates, and their mean minus the estimate.
    method : str
        The interval used: "studentized" (the bootstrap-t), "bca", "percentile" (also where BCa is
        undefined).
    serial_correlation : SerialCorrelation or None
        The allowance made for rows that are alike in time, if any.
    endpoint_errors : tuple of float
        The Monte Carlo error of each end: its SD from one seed to another.
    null_value, p_value : float or None
        The value tested, and the level at which the interval just excludes it.
    n_used, n_excluded : int
        The rows used, and those left out.
    cautions : tuple of str
        Reasons not to trust the interval.
    replicates : ndarray
        The estimate in each resample; NaN where it is undefined.
    histogram : Histogram
        Of the replicates.
    inference : Inference
        The options of the interval, and its diagnostics.
    points : Cloud
        The rows, for a scatter plot.
    resampled_lines : ResampledLines
        The line and its band.
    x, y, cluster, strata : str or None
        The columns used.
    """

    estimate: float
    interval: Interval
    standard_error: float
    bias: float
    method: IntervalKind
    serial_correlation: SerialCorrelation | None
    endpoint_errors: Interval
    intercept: float
    intercept_interval: Interval
    share_at_or_below_zero: float
    null_value: float
    p_value: float | None
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    replicates: Floats = field(repr=False)
    histogram: Histogram = field(repr=False)
    points: Cloud = field(repr=False)
    resampled_lines: ResampledLines = field(repr=False)
    x: str = field(repr=False)
    y: str = field(repr=False)
    cluster: str | None = field(repr=False)
    strata: str | None = field(repr=False)
    inference: Inference = field(repr=False)


@unweighted
def bootstrap_regression(
    data: pd.DataFrame,
    *,
    x: str,
    y: str,
    cluster: str | None = None,
    strata: str | None = None,
    serial: bool = True,
    method: Method = "auto",
    confidence: float = 0.95,
    null_value: float = 0.0,
    alternative: Alternative = "two_sided",
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> BootstrapRegression:
    """How much does `y` rise for each unit of `x`, and how sure is that?

    Whole rows are resampled, so the scatter need not be normal or even. Rows must be independent,
    or else `cluster` must name the ID that links them; serial correlation along a time column
    is allowed for. Rows with a blank are left out.

    Parameters
    ----------
    data : DataFrame
        The table.
    x, y : str
        The predictor and the outcome.
    null_value : float
        The slope to test.
    cluster : str, optional
        An ID column. Rows that share an ID are drawn together.
    strata : str, optional
        A column whose levels are each resampled separately, keeping their sizes.
    serial : bool
        Whether to allow for serial correlation, where the table has a time column and the values
        are correlated along it. Blocks of neighbouring times are then drawn whole.
    method : {"auto", "bca", "percentile"}
        The interval. "auto" picks one that covers as often as it says: the bootstrap-t, or for
        many rows BCa (bias-corrected and accelerated). The other two are narrow in small samples.
    confidence : float
        The interval's level, between 0 and 1.
    alternative : {"two_sided", "greater", "less"}
        The side of `null_value` that the test looks for. A one-sided interval is open at one end.
    resamples : int
        How many resamples to draw. Four times as many halve the Monte Carlo error.
    seed : int
        The same seed gives the same result.

    Returns
    -------
    BootstrapRegression
        With the slope as `estimate`, its `interval` and `p_value`, and the `intercept`.

    Examples
    --------
    >>> import dscore
    >>> iris = dscore.load_sample("iris")
    >>> line = dscore.bootstrap_regression(iris, x="petal_length", y="petal_width")
    >>> print(round(line.estimate, 2), [round(end, 2) for end in line.interval])
    0.42 [0.4, 0.44]
    """
    from dscore.stats.bootstrap.moment_statistics import resample_line

    check_resamples(resamples)
    check_seed(seed)
    options = IntervalOptions(method, confidence, null_value, alternative)
    columns = [numbers(data, x), numbers(data, y)]
    clusters, layers = design.id_codes(data, cluster), design.id_codes(data, strata)
    used = design.complete_rows(columns, clusters, layers)
    (sample,) = design.group_samples(columns, [used], clusters, layers)
    _check(sample, x, y)
    unit = "rows" if cluster is None else "clusters"
    timeline = find_timeline(data, serial and cluster is None)
    dependence, of_intercept = _dependences(timeline, columns, used, sample, int(seed))
    if timeline and dependence:
        blocks = time_blocks(timeline, used.view(np.int8) - 1, dependence.serial)
        blocks = design.within_strata(blocks, layers)
        (sample,), unit = design.group_samples(columns, [used], blocks, layers), "blocks of time"
    centre, slope, height, intercept = resample_line(sample, int(resamples), int(seed))
    inference = _infer(slope, options, dependence, int(seed))
    # Where the slope falls back on the percentile interval, so does the intercept.
    untested = IntervalOptions(
        "percentile" if inference.method == "percentile" else method, confidence
    )
    found = (
        *serial_cautions(dependence.serial if dependence else None),
        None if cluster else cautions.repeat_caution(data, [x, y, *filter(None, [strata])]),
        cautions.sample_caution([sample], inference, unit, "slope"),
        cautions.replicate_caution(inference),
    )
    return BootstrapRegression(
        **result_fields(inference),
        serial_correlation=dependence.serial if dependence else None,
        intercept=intercept.estimate,
        intercept_interval=_infer(intercept, untested, of_intercept, int(seed)).interval,
        share_at_or_below_zero=inference.share_at_most(0),
        n_used=sample.rows,
        n_excluded=len(data) - sample.rows,
        cautions=tuple(filter(None, found)),
        replicates=slope.replicates,
        points=cloud(sample.columns[0], sample.columns[1]),
        resampled_lines=_resampled_lines(sample.columns[0], centre, slope, height, inference),
        x=x,
        y=y,
        cluster=cluster,
        strata=strata,
    )


def _dependences(
    timeline: Timeline | None,
    columns: list[Floats],
    used: Flags,
    sample: design.SamplingFrame,
    seed: int,
) -> tuple[Dependence | None, Dependence | None]:
    """Of the slope and of the intercept, which drifting residuals disturb whatever x does."""
    from dscore.stats.bootstrap.moment_statistics import resample_line

    if timeline is None:
        return None, None
    x, y = np.where(used, columns[0], np.nan), columns[1]
    of_slope = serial_in_line(timeline, x, y)
    of_level = serial_in_mean(timeline, y - least_squares_line(*sample.columns).at(x)) or of_slope
    if of_level is None:
        return None, None
    _, slope, _, intercept = resample_line(sample, RESAMPLES_BY_ROW, seed)
    return Dependence(of_slope, slope) if of_slope else None, Dependence(of_level, intercept)


def _infer(
    resampled: design.Resampled, options: IntervalOptions, dependence: Dependence | None, seed: int
) -> Inference:
    inference = infer(resampled, options)
    if options.method != "auto":
        return inference
    return studentized(inference, resampled, PLAIN, True, dependence, seed)


def _check(sample: design.SamplingFrame, x: str, y: str) -> None:
    if x == y:
        raise InputError(f"Choose two different columns, not '{x}' twice.")
    design.require_units(sample, 3, "The table")
    for name, values in zip((x, y), sample.columns, strict=True):
        if not varies(values):
            raise InputError(f"There is no variation in '{name}', so there is no line to fit.")


def _resampled_lines(
    x: Floats,
    centre: float,
    slope: design.Resampled,
    height: design.Resampled,
    inference: Inference,
) -> ResampledLines:
    """`height` is the line's at x = `centre`."""
    grid = np.linspace(x.min(), x.max(), _BAND_POINTS)
    kept = np.flatnonzero(np.isfinite(slope.replicates))[:_BAND_RESAMPLES]
    lines = np.outer(grid - centre, slope.replicates[kept])
    lines += height.replicates[kept]
    ends = lines[[0, -1], :_LINES_DRAWN].T
    lines.sort(axis=1)
    tail = (1 - inference.options.confidence) / 2
    cut = max(0, int(tail * (len(kept) + 1)) - 1)
    fitted = height.estimate + slope.estimate * (grid - centre)
    band = lines[:, [cut, -1 - cut]].T - fitted
    if inference.method == "studentized":
        # Percentiles are too narrow here, so the band is widened as the slope's interval was.
        ends_asked = np.isfinite(inference.interval)
        own = np.quantile(inference.ordered, [inference.options.tail, 1 - inference.options.tail])
        reaches = np.abs(np.array([inference.interval, own]) - slope.estimate)[:, ends_asked]
        band *= max(1, reaches[0].sum() / (reaches[1].sum() or np.inf))
    return ResampledLines(grid, fitted, fitted + band[0], fitted + band[1], ends)
