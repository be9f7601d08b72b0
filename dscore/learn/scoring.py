"""Scores of predictions on held-out rows, and their intervals. Every page takes them from here.

`predictions` have a row for each row scored, and a column of probabilities for each class, or one
column of predicted numbers. `groups` holds a code from 0 for each row scored, where rows come in
groups that are not independent; the standard errors are then cluster-robust. `periods` does the
same for folds that follow each other in time: R-squared is then measured within each period, since
knowing roughly where a series has drifted to is no skill.
"""

import math
from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Floats, Integers, Interval
from dscore.learn.target import Target
from dscore.stats.intervals import t_interval, wilson_interval

_LARGEST_LOG_MARGIN = 50  # keeps an interval from two or three rows finite


@dataclass(frozen=True)
class Score:
    score: float
    low: float  # both ends are NaN if a single row or group gives no interval
    high: float
    standard_error: float

    @property
    def interval(self) -> Interval | None:
        return None if math.isnan(self.low) else (self.low, self.high)


def row_losses(target: Target, rows: Integers, predictions: Floats) -> Floats:
    """Each row's squared error. For classes that is the Brier score, from 0 to 1."""
    actual = target.values[rows]
    if target.is_numeric:
        return np.asarray((predictions[:, 0] - actual) ** 2)
    squares = np.einsum("ij,ij->i", predictions, predictions)
    return np.asarray((squares + 1) / 2 - predictions[np.arange(len(rows)), actual])


def row_scores(
    target: Target, rows: Integers, predictions: Floats, periods: Integers | None = None
) -> Floats:
    """A value for each row, whose mean is the accuracy or the R-squared."""
    actual = target.values[rows]
    if target.is_numeric:
        variance = _squared_deviations(actual, periods).mean()
        return np.asarray(1 - row_losses(target, rows, predictions) / variance)
    return np.asarray(predictions.argmax(axis=1) == actual, dtype=float)


def point_score(
    target: Target, rows: Integers, predictions: Floats, periods: Integers | None = None
) -> float | None:
    """The accuracy or R-squared; None if there are no rows, or their numbers do not vary."""
    if not len(rows) or (target.is_numeric and not np.ptp(target.values[rows])):
        return None
    return float(row_scores(target, rows, predictions, periods).mean())


def held_out_score(
    target: Target,
    rows: Integers,
    predictions: Floats,
    confidence: float,
    groups: Integers | None = None,
    periods: Integers | None = None,
) -> Score:
    """The accuracy or R-squared, with its interval."""
    if target.is_numeric:
        total = _squared_deviations(target.values[rows], periods)
        return _r_squared(row_losses(target, rows, predictions), total, confidence, groups)
    return _accuracy(row_scores(target, rows, predictions), confidence, groups)


def mean_score(values: Floats, confidence: float, groups: Integers | None = None) -> Score:
    """The mean of a value for each row, with a t interval."""
    mean = float(values.mean())
    error, units = standard_error(values, groups)
    ends = t_interval(mean, error, units - 1, confidence) if units > 1 else (math.nan, math.nan)
    return Score(mean, *ends, error)


def _accuracy(correct: Floats, confidence: float, groups: Integers | None) -> Score:
    """Wilson's interval, on the effective sample size where rows come in groups."""
    share, size = float(correct.mean()), float(len(correct))
    variance = share * (1 - share)
    if groups is not None:
        error, units = standard_error(correct, groups)
        size = float(np.clip(variance / error**2, units, size)) if error else units
    return Score(share, *wilson_interval(share * size, size, confidence), (variance / size) ** 0.5)


def _r_squared(
    residual: Floats, total: Floats, confidence: float, groups: Integers | None
) -> Score:
    """By the delta method on log(1 - R-squared), the log of a ratio of two mean squares.

    That ratio is skewed, so an interval that is symmetric about R-squared covers too rarely.
    """
    ratio = float(residual.mean() / total.mean())
    influence = residual / (residual.mean() or 1) - total / total.mean()
    log = mean_score(influence, confidence, groups)
    reach = np.clip([log.high, log.low], -_LARGEST_LOG_MARGIN, _LARGEST_LOG_MARGIN)
    low, high = (1 - ratio * np.exp(reach)).tolist()
    return Score(1 - ratio, low, high, ratio * log.standard_error)


def _squared_deviations(actual: Floats, periods: Integers | None) -> Floats:
    if periods is not None:
        means = np.bincount(periods, actual) / np.maximum(1, np.bincount(periods))
        if (within := (actual - means[periods]) ** 2).any():
            return np.asarray(within)
    return np.asarray((actual - actual.mean()) ** 2)


def standard_error(values: Floats, groups: Integers | None) -> tuple[float, int]:
    """The standard error of the mean, and the number of independent rows or groups."""
    deviations = values - values.mean()
    if groups is not None:
        deviations = np.bincount(groups, deviations)[np.bincount(groups) > 0]
    units = len(deviations)
    scale = np.abs(deviations).max() or 1  # divided out, so that no square overflows
    spread = scale * np.sqrt(np.sum((deviations / scale) ** 2) * units / max(1, units - 1))
    return float(spread / len(values)), units
