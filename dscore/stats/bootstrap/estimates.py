"""A bootstrap interval for one statistic, or for its difference or ratio between two groups."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from dscore.core.arrays import Floats, Interval
from dscore.core.options import DEFAULT_SEED, Alternative, check_resamples, check_seed
from dscore.core.results import result_class
from dscore.stats.bootstrap import cautions
from dscore.stats.bootstrap.contrasts import difference, quotient
from dscore.stats.bootstrap.design import Resampled, Sample, drawn_together
from dscore.stats.bootstrap.estimand import (
    TWO_COLUMNS,
    Comparison,
    Question,
    Rows,
    Statistic,
    gather,
)
from dscore.stats.bootstrap.intervals import Inference, Method, Request, infer
from dscore.stats.intervals import exponentiate
from dscore.stats.summaries import Histogram, sorted_histogram, spaced
from dscore.table.columns import Level
from dscore.table.kinds import is_logged

DEFAULT_RESAMPLES = 10_000
_MOST_DOTS = 300


@dataclass(frozen=True)
class Side:
    """One of the two groups or conditions, for the estimation plot."""

    label: Level
    rows: int
    estimate: float | None  # None where the statistic is of the paired differences
    dots: Floats  # values evenly spaced by rank, or by row for pairs; none where they mean nothing


@result_class
class Bootstrap:
    estimate: float
    interval: Interval
    standard_error: float
    bias: float
    method: Method  # "percentile" also where BCa was asked for and is undefined
    endpoint_errors: Interval  # the standard deviation of each end from one seed to another
    null_value: float | None
    p_value: float | None
    geometric_ratio: float | None  # for a difference of means on a logged column
    geometric_interval: Interval | None
    positive: Level | None  # the level that a proportion counts
    n_used: int
    n_excluded: int
    cautions: tuple[str, ...]
    replicates: Floats = field(repr=False)
    histogram: Histogram = field(repr=False)
    sides: tuple[Side, ...] = field(repr=False)
    question: Question = field(repr=False)
    inference: Inference = field(repr=False)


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
    method: Method = "bca",
    confidence: float = 0.95,
    null_value: float | None = None,
    alternative: Alternative = "two_sided",
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = DEFAULT_SEED,
) -> Bootstrap:
    """How far could this statistic of `value` be from the population's?

    `quantile` says which quantile, `trim` the share cut from each end of a trimmed mean, and
    `positive` the level whose proportion is taken. A "correlation" (Pearson's) is with `other`,
    and a "ratio" is the total of `value` over the total of `other`.

    With `by`, the estimate is the first of `groups` minus, or divided by, the second. Paired data
    are two `columns`, or `value`, `by` and `subject`. Their difference is the statistic of each
    subject's difference, and their ratio is the first condition's statistic over the second's.

    Rows are taken as independent, unless `cluster` names an ID whose rows are drawn together.
    Draws stay within the levels of `strata`, and within the two groups if `keep_sizes`.

    `p_value` tests `null_value` (no difference or no correlation by default) by the interval,
    which a one-sided `alternative` leaves open at one end. Rows with a blank are left out.
    """
    check_resamples(resamples)
    check_seed(seed)
    question = Question(
        *(statistic, value, other, quantile, trim, positive),
        *(by, groups, comparison, columns, subject),
        *(cluster, strata, keep_sizes),
    )
    null_value = _no_effect(question) if null_value is None else null_value
    request = Request(method, confidence, null_value, alternative)
    rows = gather(data, question)
    parts = [_resample(question, sample, int(resamples), int(seed)) for sample in rows.samples]
    resampled = parts[0]
    if len(parts) == 2:
        contrast = quotient if comparison == "ratio" else difference
        resampled = contrast(parts[0], parts[1], drawn_together(rows.samples))
    inference = infer(resampled, request)
    geometric = _geometric(data, question, inference)
    return Bootstrap(
        estimate=inference.estimate,
        interval=inference.interval,
        standard_error=inference.standard_error,
        bias=inference.bias,
        method=inference.method,
        endpoint_errors=inference.endpoint_errors,
        null_value=null_value,
        p_value=inference.p_value,
        geometric_ratio=geometric and geometric[0],
        geometric_interval=geometric and geometric[1],
        positive=rows.question.positive if statistic == "proportion" else None,
        n_used=rows.n_used,
        n_excluded=rows.n_excluded,
        cautions=_cautions(data, rows, inference),
        replicates=resampled.replicates,
        histogram=sorted_histogram(inference.ordered),
        sides=_sides(rows, parts),
        question=rows.question,
        inference=inference,
    )


def _resample(question: Question, sample: Sample, resamples: int, seed: int) -> Resampled:
    from dscore.stats.bootstrap import moment_statistics, order_statistics

    if question.share is not None:
        return order_statistics.resample_quantile(
            sample, resamples, seed, share=float(question.share)
        )
    match question.statistic:
        case "trimmed_mean":
            return order_statistics.resample_trimmed_mean(
                sample, resamples, seed, share=float(question.trim)
            )
        case "sd" | "variance":
            return moment_statistics.resample_variance(
                sample, resamples, seed, root=question.statistic == "sd"
            )
        case "correlation":
            return moment_statistics.resample_correlation(sample, resamples, seed)
        case "ratio":
            return moment_statistics.resample_ratio(sample, resamples, seed)
    return moment_statistics.resample_mean(sample, resamples, seed)


def _no_effect(question: Question) -> float | None:
    if question.on_differences and question.statistic in ("sd", "variance"):
        return None
    if question.compares or question.statistic == "correlation":
        return 1.0 if question.comparison == "ratio" else 0.0
    return None


def _geometric(
    data: pd.DataFrame, question: Question, inference: Inference
) -> tuple[float, Interval] | None:
    applies = (question.statistic, question.comparison) == ("mean", "difference")
    if not (applies and question.compares and all(is_logged(data, n) for n in question.measured)):
        return None
    return exponentiate(inference.estimate, inference.interval)


def _cautions(data: pd.DataFrame, rows: Rows, inference: Inference) -> tuple[str, ...]:
    question = rows.question
    unit = "pairs" if question.paired else "rows" if question.cluster is None else "clusters"
    chosen = {} if question.by is None else {question.by: question.groups or ()}
    used = [*question.measured, *chosen, *filter(None, [question.strata])]
    by_row = question.cluster is None and question.subject is None
    found = (
        cautions.repeat_caution(data, used, chosen, unit) if by_row else None,
        cautions.statistic_caution(question, rows.samples)
        or cautions.sample_caution(rows.samples, inference, unit, question.statistic),
        cautions.replicate_caution(inference),
    )
    return tuple(filter(None, found))


def _sides(rows: Rows, parts: list[Resampled]) -> tuple[Side, ...]:
    question, sides = rows.question, []
    for index, label in enumerate(question.groups or ()):
        sample = rows.sides[index]
        values = sample.columns[0]
        if question.statistic in (*TWO_COLUMNS, "proportion"):
            values = values[:0]
        elif not question.paired:
            values = np.sort(values)
        estimate = parts[index].estimate if len(parts) == 2 else None
        sides.append(Side(label, sample.rows, estimate, values[spaced(len(values), _MOST_DOTS)]))
    return tuple(sides)
