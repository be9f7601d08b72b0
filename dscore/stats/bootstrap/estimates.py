"""A bootstrap interval for one statistic, or for its difference or ratio between two groups."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Interval
from dscore.core.options import DEFAULT_SEED, Alternative, check_resamples, check_seed
from dscore.core.results import result_class
from dscore.stats.bootstrap import cautions
from dscore.stats.bootstrap.blocks import RESAMPLES_BY_ROW, serial_in_statistic, time_blocks
from dscore.stats.bootstrap.contrasts import difference, quotient
from dscore.stats.bootstrap.design import Resampled, SamplingFrame, drawn_together
from dscore.stats.bootstrap.estimand import (
    TWO_COLUMNS,
    Cases,
    Comparison,
    Estimand,
    Statistic,
    select_cases,
)
from dscore.stats.bootstrap.interval_choice import Dependence, default_inference
from dscore.stats.bootstrap.intervals import (
    Inference,
    IntervalKind,
    IntervalOptions,
    Method,
    infer,
    result_fields,
)
from dscore.stats.intervals import exponentiate
from dscore.stats.serial_correlation import SerialCorrelation, find_timeline, serial_cautions
from dscore.stats.summaries import Histogram, spaced
from dscore.stats.unweighted import unweighted
from dscore.table.columns import Level
from dscore.table.inference.marks import is_logged

DEFAULT_RESAMPLES = 10_000
_MOST_DOTS = 300


@dataclass(frozen=True)
class GroupSummary:
    """One of the two groups or conditions, for the estimation plot.

    Attributes
    ----------
    label : str, number or bool
        Its level or column.
    rows : int
        How many rows it has.
    estimate : float or None
        Its own statistic; None where the statistic is of the paired differences.
    dots : ndarray
        Up to 300 of its values, evenly spaced by rank, or by row for pairs. Empty for a
        proportion, correlation or ratio.
    """

    label: Level
    rows: int
    estimate: float | None
    dots: Floats


@result_class
class Bootstrap:
    """The result of `bootstrap`.

    Attributes
    ----------
    estimate : float
        The statistic on the data, or its difference or ratio between the two groups.
    interval : tuple of float
        The confidence interval. An end is infinite where the rows cannot bound a far quantile.
    standard_error, bias : float
        The SD of the replicates, and their mean minus the estimate.
    method : str
        The interval used: "studentized" (the bootstrap-t), "bca", "percentile" (also where BCa is
        undefined), "expanded" (a wider percentile), "order_statistics" (for a quantile) or "score"
        (Wilson's or Newcombe's, for shares).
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
    geometric_ratio, geometric_interval : float, tuple of float, or None
        For a difference of means on a logged column, the ratio of geometric means and its interval.
    positive : str, number, bool or None
        The level that a proportion counts.
    dropped : list
        For paired data, the subjects left out as incomplete.
    group_summaries : tuple of GroupSummary
        The two groups or conditions; empty if nothing is compared.
    estimand : Estimand
        What was estimated, with `groups` and `positive` as they were found.
    """

    estimate: float
    interval: Interval
    standard_error: float
    bias: float
    method: IntervalKind
    serial_correlation: SerialCorrelation | None
    endpoint_errors: Interval
    null_value: float | None
    p_value: float | None
    geometric_ratio: float | None
    geometric_interval: Interval | None
    positive: Level | None
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    dropped: list[Level] = field(repr=False)
    replicates: Floats = field(repr=False)
    histogram: Histogram = field(repr=False)
    group_summaries: tuple[GroupSummary, ...] = field(repr=False)
    estimand: Estimand = field(repr=False)
    inference: Inference = field(repr=False)


@unweighted
def bootstrap(
    data: pd.DataFrame,
    *,
    value: str | None = None,
    statistic: Statistic = "mean",
    other: str | None = None,
    quantile: float = 0.5,
    trim: float = 0.2,
    positive: Level | None = None,
    by: str | None = None,
    groups: Sequence[Level] | None = None,
    comparison: Comparison = "difference",
    columns: Sequence[str] | None = None,
    subject: str | None = None,
    cluster: str | None = None,
    strata: str | None = None,
    keep_sizes: bool = True,
    serial: bool = True,
    method: Method = "auto",
    confidence: float = 0.95,
    null_value: float | None = None,
    alternative: Alternative = "two_sided",
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> Bootstrap:
    """How far could this statistic be from the population's?

    Resamples the rows with replacement, and reads an interval from how the statistic varies. No
    distribution is assumed, but rows must be independent, or else `cluster` must name the ID that
    links them; serial correlation along a time column is allowed for. Rows with a blank are left
    out.

    With `by`, the estimate is the first of `groups` minus, or divided by, the second. Paired data
    are two `columns`, or `value`, `by` and `subject`. Their difference is the statistic of each
    subject's difference, and their ratio is the first condition's statistic over the second's.

    Parameters
    ----------
    data : DataFrame
        The table.
    value : str, optional
        The column that the statistic is taken of. Needed unless `columns` is given.
    statistic : str
        "mean", "median", "quantile", "trimmed_mean", "sd", "variance", "proportion",
        "correlation" (Pearson's), or "ratio" (the total of `value` over the total of `other`).
    other : str, optional
        The second column of a correlation or a ratio.
    quantile : float
        Which quantile, from 0 to 1.
    trim : float
        The share that a trimmed mean cuts from each end.
    positive : str, number or bool, optional
        The level whose proportion is taken.
    by : str, optional
        The column of the two groups or conditions to compare.
    groups : list, optional
        Which two levels of `by`, in order.
    comparison : {"difference", "ratio"}
        How the two are compared.
    columns : list of str, optional
        Two paired columns, with a row per subject.
    subject : str, optional
        The ID column that pairs the rows of long data.
    keep_sizes : bool
        Whether each group is resampled separately. False lets the groups' sizes vary.
    null_value : float, optional
        The value to test. By default no difference or no correlation, and otherwise no test.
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
    Bootstrap
        With `estimate`, `interval`, `standard_error` and, where a value is tested, `p_value`.

    Examples
    --------
    >>> import dscore
    >>> result = dscore.bootstrap(dscore.load_sample("iris"), value="sepal_length")
    >>> print(round(result.estimate, 2), [round(end, 1) for end in result.interval])
    5.84 [5.7, 6.0]
    """
    check_resamples(resamples)
    check_seed(seed)
    estimand = Estimand(
        *(statistic, value, other, quantile, trim, positive),
        *(by, groups, comparison, columns, subject),
        *(cluster, strata, keep_sizes),
    )
    null_value = _default_null(estimand) if null_value is None else null_value
    options = IntervalOptions(method, confidence, null_value, alternative)
    cases = select_cases(data, estimand)
    timeline, dependence = find_timeline(data, serial and cluster is None), None
    if timeline and cases.codes is not None and (found := serial_in_statistic(timeline, cases)):
        dependence = Dependence(found, _resample_cases(cases, RESAMPLES_BY_ROW, int(seed))[0])
        cases = select_cases(data, estimand, time_blocks(timeline, cases.codes, found))
    resampled, parts = _resample_cases(cases, int(resamples), int(seed))
    inference = infer(resampled, options)
    if method == "auto":
        inference = default_inference(inference, resampled, cases, dependence, int(seed))
    geometric = _geometric(data, estimand, inference)
    return Bootstrap(
        **result_fields(inference),
        serial_correlation=dependence.serial if dependence else None,
        geometric_ratio=geometric and geometric[0],
        geometric_interval=geometric and geometric[1],
        positive=cases.estimand.positive if statistic == "proportion" else None,
        n_used=cases.n_used,
        n_excluded=cases.n_excluded,
        cautions=_cautions(data, cases, inference, dependence),
        dropped=cases.dropped,
        replicates=resampled.replicates,
        group_summaries=_group_summaries(cases, parts),
        estimand=cases.estimand,
    )


def _resample_cases(cases: Cases, resamples: int, seed: int) -> tuple[Resampled, list[Resampled]]:
    """The estimand, and the statistic of each group."""
    parts = [_resample(cases.estimand, sample, resamples, seed) for sample in cases.samples]
    if len(parts) == 1:
        return parts[0], parts
    contrast = quotient if cases.estimand.comparison == "ratio" else difference
    return contrast(parts[0], parts[1], drawn_together(cases.samples)), parts


def _resample(estimand: Estimand, sample: SamplingFrame, resamples: int, seed: int) -> Resampled:
    from dscore.stats.bootstrap import moment_statistics, order_statistics

    draws = sample, resamples, seed
    if estimand.quantile_level is not None:
        return order_statistics.resample_quantile(*draws, share=float(estimand.quantile_level))
    match estimand.statistic:
        case "trimmed_mean":
            return order_statistics.resample_trimmed_mean(*draws, share=float(estimand.trim))
        case "sd" | "variance":
            return moment_statistics.resample_variance(*draws, root=estimand.statistic == "sd")
        case "correlation":
            return moment_statistics.resample_correlation(*draws)
        case "ratio":
            return moment_statistics.resample_ratio(*draws)
    return moment_statistics.resample_mean(*draws)


def _default_null(estimand: Estimand) -> float | None:
    if estimand.on_differences and estimand.statistic in ("sd", "variance"):
        return None
    if estimand.compares or estimand.statistic == "correlation":
        return 1.0 if estimand.comparison == "ratio" else 0.0
    return None


def _geometric(
    data: pd.DataFrame, estimand: Estimand, inference: Inference
) -> tuple[float, Interval] | None:
    applies = (estimand.statistic, estimand.comparison) == ("mean", "difference")
    if not (applies and estimand.compares and all(is_logged(data, n) for n in estimand.measured)):
        return None
    return exponentiate(inference.estimate, inference.interval)


def _cautions(
    data: pd.DataFrame, cases: Cases, inference: Inference, dependence: Dependence | None
) -> tuple[str, ...]:
    estimand = cases.estimand
    unit = "pairs" if estimand.paired else "rows" if estimand.cluster is None else "clusters"
    drawn = "blocks of time" if dependence else unit
    chosen = {} if estimand.by is None else {estimand.by: estimand.groups or ()}
    used = [*estimand.measured, *chosen, *filter(None, [estimand.strata])]
    by_row = estimand.cluster is None and estimand.subject is None
    found = (
        cautions.repeat_caution(data, used, chosen, unit) if by_row else None,
        *serial_cautions(dependence.serial if dependence else None),
        cautions.statistic_caution(estimand, cases.samples, inference)
        or cautions.sample_caution(cases.samples, inference, drawn, estimand.statistic),
        cautions.replicate_caution(inference),
    )
    return tuple(filter(None, found))


def _group_summaries(cases: Cases, parts: list[Resampled]) -> tuple[GroupSummary, ...]:
    estimand, group_summaries = cases.estimand, []
    for index, label in enumerate(estimand.groups or ()):
        sample = cases.groups[index]
        values = sample.columns[0]
        if estimand.statistic in (*TWO_COLUMNS, "proportion"):
            values = values[:0]
        elif not estimand.paired:
            values = np.sort(values)
        estimate = parts[index].estimate if len(parts) == 2 else None
        dots = values[spaced(len(values), _MOST_DOTS)]
        group_summaries.append(GroupSummary(label, sample.rows, estimate, dots))
    return tuple(group_summaries)
