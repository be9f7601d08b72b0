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
from dscore.stats.bootstrap.intervals import Inference, Method, Request, infer
from dscore.stats.groups import varies
from dscore.stats.summaries import Cloud, Histogram, cloud, sorted_histogram
from dscore.table.columns import numbers

_FAN_LINES = 60
_BAND_POINTS = 25
_BAND_RESAMPLES = 10_000  # more would not move the band by a pixel


@dataclass(frozen=True)
class Fan:
    """Heights of lines along `x`."""

    x: Floats
    fitted: Floats
    low: Floats  # a pointwise percentile band
    high: Floats
    ends: Floats  # some resampled lines, as [line, first or last x]


@result_class
class BootstrapRegression:
    estimate: float  # the slope
    interval: Interval
    standard_error: float
    bias: float
    method: Method  # "percentile" also where BCa was asked for and is undefined
    endpoint_errors: Interval  # the standard deviation of each end from one seed to another
    intercept: float
    intercept_interval: Interval
    share_at_or_below_zero: float  # of the resampled slopes; unlike `p_value`, it can be 0
    null_value: float
    p_value: float | None
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    replicates: Floats = field(repr=False)
    histogram: Histogram = field(repr=False)
    points: Cloud = field(repr=False)
    fan: Fan = field(repr=False)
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

    Whole rows are resampled, so the scatter need not be normal or even. Rows are taken as
    independent, unless `cluster` names an ID whose rows are drawn together; draws stay within the
    levels of `strata`. `p_value` tests a slope of `null_value` by the interval. Rows with a blank
    are left out.
    """
    from dscore.stats.bootstrap.moment_statistics import resample_line

    check_resamples(resamples)
    check_seed(seed)
    request = Request(method, confidence, null_value, alternative)
    sample = _gather(data, x, y, cluster, strata)
    centre, slope, height, intercept = resample_line(sample, int(resamples), int(seed))
    inference = infer(slope, request)
    unit = "rows" if cluster is None else "clusters"
    found = (
        None if cluster else cautions.repeat_caution(data, [x, y, *filter(None, [strata])]),
        cautions.sample_caution([sample], inference, unit, "slope"),
        cautions.replicate_caution(inference),
    )
    return BootstrapRegression(
        estimate=inference.estimate,
        interval=inference.interval,
        standard_error=inference.standard_error,
        bias=inference.bias,
        method=inference.method,
        endpoint_errors=inference.endpoint_errors,
        intercept=intercept.estimate,
        intercept_interval=infer(intercept, Request(inference.method, confidence)).interval,
        share_at_or_below_zero=inference.share_at_most(0),
        null_value=null_value,
        p_value=inference.p_value,
        n_used=sample.rows,
        n_excluded=len(data) - sample.rows,
        cautions=tuple(filter(None, found)),
        replicates=slope.replicates,
        histogram=sorted_histogram(inference.ordered),
        points=cloud(*sample.columns),
        fan=_fan(sample.columns[0], centre, slope, height, confidence),
        x=x,
        y=y,
        cluster=cluster,
        strata=strata,
        inference=inference,
    )


def _gather(
    data: pd.DataFrame, x: str, y: str, cluster: str | None, strata: str | None
) -> design.Sample:
    columns = [numbers(data, x), numbers(data, y)]
    if x == y:
        raise InputError(f"Choose two different columns, not '{x}' twice.")
    codes = design.identities(data, cluster), design.identities(data, strata)
    (sample,) = design.group_samples(columns, [design.complete_rows(columns, *codes)], *codes)
    design.require_units(sample, 3, "The table")
    for name, values in zip((x, y), sample.columns, strict=True):
        if not varies(values):
            raise InputError(f"There is no variation in '{name}', so there is no line to fit.")
    return sample


def _fan(
    x: Floats, centre: float, slope: design.Resampled, height: design.Resampled, confidence: float
) -> Fan:
    """`height` is the line's at x = `centre`."""
    grid = np.linspace(x.min(), x.max(), _BAND_POINTS)
    kept = np.flatnonzero(np.isfinite(slope.replicates))[:_BAND_RESAMPLES]
    lines = np.outer(grid - centre, slope.replicates[kept])
    lines += height.replicates[kept]
    ends = lines[[0, -1], :_FAN_LINES].T
    lines.sort(axis=1)
    cut = max(0, int((1 - confidence) / 2 * (len(kept) + 1)) - 1)
    fitted = height.estimate + slope.estimate * (grid - centre)
    return Fan(grid, fitted, lines[:, cut].copy(), lines[:, -1 - cut].copy(), ends)
