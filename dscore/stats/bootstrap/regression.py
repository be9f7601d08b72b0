"""A least-squares line, refitted on resamples of whole rows."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Interval
from dscore.core.errors import InputError
from dscore.core.options import DEFAULT_SEED, Alternative, check_resamples, check_seed
from dscore.core.results import result_class
from dscore.stats.bootstrap import cautions, design
from dscore.stats.bootstrap.estimates import DEFAULT_RESAMPLES
from dscore.stats.bootstrap.intervals import (
    Inference,
    IntervalOptions,
    Method,
    infer,
    result_fields,
)
from dscore.stats.groups import varies
from dscore.stats.summaries import Cloud, Histogram, cloud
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
        At each `x`, the fitted line and a pointwise percentile band.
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
    method : {"bca", "percentile"}
        The interval used: "percentile" also where BCa was asked for and is undefined.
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
    method: Method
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


def bootstrap_regression(
    data: pd.DataFrame,
    *,
    x: str,
    y: str,
    cluster: str | None = None,
    strata: str | None = None,
    method: Method = "bca",
    confidence: float = 0.95,
    null_value: float = 0.0,
    alternative: Alternative = "two_sided",
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> BootstrapRegression:
    """How much does `y` rise for each unit of `x`, and how sure is that?

    Whole rows are resampled, so the scatter need not be normal or even. Rows must be independent,
    or else `cluster` must name the ID that links them. Rows with a blank are left out.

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
    method : {"bca", "percentile"}
        The interval. BCa (bias-corrected and accelerated) allows for bias and skew.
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
    0.42 [0.4, 0.43]
    """
    from dscore.stats.bootstrap.moment_statistics import resample_line

    check_resamples(resamples)
    check_seed(seed)
    options = IntervalOptions(method, confidence, null_value, alternative)
    sample = _complete_cases(data, x, y, cluster, strata)
    centre, slope, height, intercept = resample_line(sample, int(resamples), int(seed))
    inference = infer(slope, options)
    unit = "rows" if cluster is None else "clusters"
    found = (
        None if cluster else cautions.repeat_caution(data, [x, y, *filter(None, [strata])]),
        cautions.sample_caution([sample], inference, unit, "slope"),
        cautions.replicate_caution(inference),
    )
    return BootstrapRegression(
        **result_fields(inference),
        intercept=intercept.estimate,
        intercept_interval=infer(intercept, IntervalOptions(inference.method, confidence)).interval,
        share_at_or_below_zero=inference.share_at_most(0),
        n_used=sample.rows,
        n_excluded=len(data) - sample.rows,
        cautions=tuple(filter(None, found)),
        replicates=slope.replicates,
        points=cloud(*sample.columns),
        resampled_lines=_resampled_lines(sample.columns[0], centre, slope, height, confidence),
        x=x,
        y=y,
        cluster=cluster,
        strata=strata,
    )


def _complete_cases(
    data: pd.DataFrame, x: str, y: str, cluster: str | None, strata: str | None
) -> design.SamplingFrame:
    columns = [numbers(data, x), numbers(data, y)]
    if x == y:
        raise InputError(f"Choose two different columns, not '{x}' twice.")
    codes = design.id_codes(data, cluster), design.id_codes(data, strata)
    (sample,) = design.group_samples(columns, [design.complete_rows(columns, *codes)], *codes)
    design.require_units(sample, 3, "The table")
    for name, values in zip((x, y), sample.columns, strict=True):
        if not varies(values):
            raise InputError(f"There is no variation in '{name}', so there is no line to fit.")
    return sample


def _resampled_lines(
    x: Floats, centre: float, slope: design.Resampled, height: design.Resampled, confidence: float
) -> ResampledLines:
    """`height` is the line's at x = `centre`."""
    grid = np.linspace(x.min(), x.max(), _BAND_POINTS)
    kept = np.flatnonzero(np.isfinite(slope.replicates))[:_BAND_RESAMPLES]
    lines = np.outer(grid - centre, slope.replicates[kept])
    lines += height.replicates[kept]
    ends = lines[[0, -1], :_LINES_DRAWN].T
    lines.sort(axis=1)
    cut = max(0, int((1 - confidence) / 2 * (len(kept) + 1)) - 1)
    fitted = height.estimate + slope.estimate * (grid - centre)
    return ResampledLines(grid, fitted, lines[:, cut].copy(), lines[:, -1 - cut].copy(), ends)
