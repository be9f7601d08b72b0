"""Which interval `method="auto"` gives each statistic and design."""

import math
from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Interval
from dscore.stats.bootstrap import default_intervals as intervals
from dscore.stats.bootstrap.default_intervals import FISHER_Z, LOG, PLAIN, Ends, Scale
from dscore.stats.bootstrap.design import Resampled, count_units
from dscore.stats.bootstrap.estimand import TWO_COLUMNS, Cases, Estimand
from dscore.stats.bootstrap.intervals import Inference
from dscore.stats.serial_correlation import SerialCorrelation


@dataclass(frozen=True)
class Dependence:
    """Serial correlation, and the statistic resampled as if there were none."""

    serial: SerialCorrelation
    by_row: Resampled


def default_inference(
    bca: Inference, resampled: Resampled, cases: Cases, dependence: Dependence | None, seed: int
) -> Inference:
    estimand, samples = cases.estimand, cases.samples
    if estimand.quantile_level is not None:
        return _for_quantile(bca, cases, estimand.quantile_level, dependence)
    if bca.effective_units < intervals.ENOUGH_FOR_BCA or math.isnan(bca.effective_units):
        columns = [sample.columns[0] for sample in samples]
        by_row = all(sample.units is None for sample in samples) and not estimand.paired
        shares = estimand.statistic in ("mean", "proportion") and estimand.comparison != "ratio"
        if by_row and shares and all(((each == 0) | (each == 1)).all() for each in columns):
            return intervals.with_ends(bca, "score", intervals.score_ends(columns))
    symmetric = len(samples) > 1 or estimand.statistic in TWO_COLUMNS
    return studentized(bca, resampled, _scale(estimand, bca), symmetric, dependence, seed)


def studentized(
    bca: Inference,
    resampled: Resampled,
    scale: Scale,
    symmetric: bool,
    dependence: Dependence | None,
    seed: int,
) -> Inference:
    """The bootstrap-t, unless the jackknife is flat or there are units enough for BCa."""
    enough = bca.effective_units >= intervals.ENOUGH_FOR_BCA and dependence is None
    if enough or math.isnan(bca.effective_units):
        return bca
    ends = intervals.studentized_ends(resampled, scale, symmetric=symmetric, seed=seed)
    if ends is None:
        return bca
    return intervals.with_ends(bca, "studentized", _allowing_for(dependence, ends, scale))


def _for_quantile(
    bca: Inference, cases: Cases, level: float, dependence: Dependence | None
) -> Inference:
    first, *others = cases.samples
    if not others and first.units is None:
        if level == 0.5 and math.isnan(bca.effective_units):
            return bca  # Among ties, the percentile interval already errs on the wide side.
        ends = intervals.order_statistic_ends(np.sort(first.columns[0]), level)
        return intervals.with_ends(bca, "order_statistics", ends)
    units = min(map(count_units, cases.samples))
    closed = _allowing_for(dependence, intervals.expanded_ends(bca.ordered, units), PLAIN)
    size = float(min(sample.rows for sample in cases.samples))
    if dependence is not None:
        size *= dependence.serial.effective_size / cases.n_used

    def opened(tail: float) -> Interval:
        # No resample goes past the data, so an end is open if all the values could lie on one side.
        no_low, no_high = (1 - level) ** size > tail, level**size > tail
        if others:
            no_low = no_high = no_low or no_high
        low, high = closed(tail)
        return -math.inf if no_low else low, math.inf if no_high else high

    # A median needs no such care: its resamples spread over the whole sample.
    return intervals.with_ends(bca, "expanded", closed if level == 0.5 else opened)


def _allowing_for(dependence: Dependence | None, ends: Ends, scale: Scale) -> Ends:
    if dependence is None:
        return ends
    return intervals.widened_for_time(ends, dependence.by_row, scale, dependence.serial)


def _scale(estimand: Estimand, bca: Inference) -> Scale:
    is_difference = estimand.compares and estimand.comparison == "difference"
    if is_difference and not estimand.on_differences:
        return Scale(limits=(-1, 1)) if estimand.statistic == "proportion" else PLAIN
    if estimand.comparison == "ratio" or estimand.statistic in ("ratio", "sd", "variance"):
        return LOG if bca.ordered[0] >= 0 else PLAIN
    if estimand.statistic == "proportion":
        return Scale(limits=(0, 1))
    return FISHER_Z if estimand.statistic == "correlation" else PLAIN
