"""The area under the ROC curve (AUC), and DeLong's estimate of its uncertainty.

The AUC is the chance that a positive row outscores a negative one, with a tie counting half. A
row's placement is the share of the other class that it is ranked rightly against. The placements
of either class average to the AUC, and their spread gives its variance.

Written here because scikit-learn gives no standard error, and would sort again for every curve.
"""

import math
from dataclasses import dataclass

import numpy as np

from dscore.core.arrays import Flags, Floats, Interval
from dscore.core.errors import InputError
from dscore.learn.curves.ranking import Ranking, rank
from dscore.stats.intervals import critical_z, sided


@dataclass(frozen=True)
class AucEstimate:
    auc: float
    interval: Interval
    standard_error: float  # infinite when a class has one row


def auc(is_positive: Flags, scores: Floats) -> float:
    """The AUC of scores without NaN. A higher score is taken to mean positive."""
    return area_under(_rank_both_classes(is_positive, scores))


def auc_with_interval(is_positive: Flags, scores: Floats, confidence: float = 0.95) -> AucEstimate:
    """The AUC of scores without NaN, with DeLong's interval."""
    return delong(_rank_both_classes(is_positive, scores), confidence)


def area_under(ranking: Ranking) -> float:
    """By the trapezoid rule, which counts the ties within a block as half."""
    doubled = _dot(np.diff(ranking.false_alarms), ranking.hits[1:] + ranking.hits[:-1])
    return doubled / (2 * ranking.positives * ranking.negatives)


def delong(ranking: Ranking, confidence: float) -> AucEstimate:
    area, variance = area_under(ranking), 0.0
    classes = (ranking.hits, ranking.false_alarms)
    for flagged, placements in zip(classes, _placements(ranking), strict=True):
        squares, rows = _dot(np.diff(flagged), (placements - area) ** 2), float(flagged[-1])
        variance += squares / (rows * (rows - 1)) if rows > 1 else math.inf
    error = math.sqrt(variance)
    margin = critical_z(confidence) * error
    interval = sided(area - margin, area + margin, "two_sided", (0.0, 1.0))
    return AucEstimate(area, separation_bound(ranking, area, confidence) or interval, error)


def separation_bound(ranking: Ranking, area: float, confidence: float) -> Interval | None:
    """An interval for classes that do not overlap, where DeLong's and the bootstrap's are a point.

    The rows hold k pairs that share no row, k being the size of the smaller class. Whatever the
    distributions, all k are ranked rightly with chance AUC^k, and that bounds the AUC.
    """
    if 0 < area < 1:
        return None
    bound = ((1 - confidence) / 2) ** (1 / min(ranking.positives, ranking.negatives))
    return (bound, 1.0) if area else (0.0, 1 - bound)


def row_placements(ranking: Ranking, is_positive: Flags, scores: Floats) -> list[Floats]:
    """The placement of each positive row, and of each negative row."""
    classes = zip((is_positive, ~is_positive), _placements(ranking), strict=True)
    return [placed[ranking.blocks_of(scores.compress(rows))] for rows, placed in classes]


def difference_error(first: list[Floats], second: list[Floats]) -> float:
    """The standard error of the difference of two AUCs, from `row_placements` of the same rows."""
    gaps = [one - other for one, other in zip(first, second, strict=True)]
    return math.sqrt(sum(gap.var(ddof=1) / len(gap) if len(gap) > 1 else math.inf for gap in gaps))


def _placements(ranking: Ranking) -> tuple[Floats, Floats]:
    """For each block, the placement of a positive row in it and of a negative row in it."""
    hits, false_alarms = ranking.hits, ranking.false_alarms
    return (
        1 - (false_alarms[1:] + false_alarms[:-1]) / (2 * ranking.negatives),
        (hits[1:] + hits[:-1]) / (2 * ranking.positives),
    )


def _rank_both_classes(is_positive: Flags, scores: Floats) -> Ranking:
    if is_positive.all() or not is_positive.any():
        raise InputError("An AUC needs both positive and negative rows among those scored.")
    return rank(is_positive, np.asarray(scores, dtype=np.float64))


def _dot(first: Floats, second: Floats) -> float:
    # `@` would wake the BLAS threads, which then spin on the cores that the pool needs.
    return float(np.einsum("i,i", first, second))
