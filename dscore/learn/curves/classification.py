"""What a threshold gets right and wrong."""

from dataclasses import dataclass

from dscore.core.arrays import Interval
from dscore.learn.curves.ranking import Ranking
from dscore.stats.intervals import wilson_interval


@dataclass(frozen=True)
class Rate:
    value: float
    interval: Interval


@dataclass(frozen=True)
class Decisions:
    threshold: float
    hits: int
    misses: int
    false_alarms: int
    rejections: int  # negative rows rightly left alone
    share_flagged: float
    sensitivity: Rate
    specificity: Rate
    precision: Rate | None  # None when no row is flagged
    accuracy: Rate
    majority_accuracy: float  # of always giving the commoner answer
    lift: float | None

    @property
    def flagged(self) -> int:
        return self.hits + self.false_alarms


def decide(ranking: Ranking, threshold: float, confidence: float) -> Decisions:
    """Flag the rows at or above `threshold`."""

    def rate(count: int, total: int) -> Rate:
        return Rate(count / total, wilson_interval(count, total, confidence))

    cut = ranking.cut_at(threshold)
    hits, false_alarms = int(ranking.hits[cut]), int(ranking.false_alarms[cut])
    flagged, rejections = hits + false_alarms, ranking.negatives - false_alarms
    return Decisions(
        threshold=threshold,
        hits=hits,
        misses=ranking.positives - hits,
        false_alarms=false_alarms,
        rejections=rejections,
        share_flagged=flagged / ranking.rows,
        sensitivity=rate(hits, ranking.positives),
        specificity=rate(rejections, ranking.negatives),
        precision=rate(hits, flagged) if flagged else None,
        accuracy=rate(hits + rejections, ranking.rows),
        majority_accuracy=max(ranking.positives, ranking.negatives) / ranking.rows,
        lift=hits * ranking.rows / (flagged * ranking.positives) if flagged else None,
    )
