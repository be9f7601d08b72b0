"""Rows in order of falling score, which every curve is read from.

Rows with the same score form one block. Curves run straight through a block, which is the average
over every order of its rows, so nothing depends on the order of the table.
"""

from dataclasses import dataclass, replace

import numpy as np

from dscore.core.arrays import Flags, Floats, Integers, Interval
from dscore.stats.intervals import wilson_interval


@dataclass(frozen=True)
class Ranking:
    """A cut is a place between blocks: cut 0 flags no row, and cut k flags the first k blocks."""

    scores: Floats  # the lowest score of each block, falling
    hits: Floats  # positive rows flagged at each cut
    false_alarms: Floats  # negative rows flagged at each cut
    # How many rows are worth one independent row: for the AUC, and for any count at a cut.
    area_effect: float = 1.0
    count_effect: float = 1.0

    @property
    def positives(self) -> int:
        return int(self.hits[-1])

    @property
    def negatives(self) -> int:
        return int(self.false_alarms[-1])

    @property
    def rows(self) -> int:
        return self.positives + self.negatives

    @property
    def flagged(self) -> Floats:
        """Rows flagged at each cut."""
        return self.hits + self.false_alarms

    @property
    def rates(self) -> tuple[Floats, Floats]:
        """The false-positive and the true-positive rate at each cut: the ROC curve."""
        return self.false_alarms / self.negatives, self.hits / self.positives

    @property
    def accuracies(self) -> Floats:
        return (self.hits + self.negatives - self.false_alarms) / self.rows

    def share_interval(self, count: float, total: float, confidence: float) -> Interval:
        """Wilson's interval for a share of these rows, on as many as they are worth."""
        return wilson_interval(count / self.count_effect, total / self.count_effect, confidence)

    def cut_at(self, threshold: float) -> int:
        """The cut that flags the scores at or above `threshold`."""
        return len(self.scores) - int(np.searchsorted(self.scores[::-1], threshold))

    def blocks_of(self, scores: Floats) -> Integers:
        """The block that each score falls in."""
        # Searching for scores in order is several times faster than jumping about in memory.
        order = np.argsort(scores)
        blocks = np.empty(len(scores), dtype=np.int32)
        blocks[order] = len(self.scores) - np.searchsorted(
            self.scores[::-1], scores[order], "right"
        )
        return blocks

    def merged(self, cuts: Integers) -> "Ranking":
        """Merge the blocks between `cuts`, which must rise and include the first and last cut."""
        hits, false_alarms = self.hits[cuts], self.false_alarms[cuts]
        return replace(self, scores=self.scores[cuts[1:] - 1], hits=hits, false_alarms=false_alarms)

    def corners(self) -> "Ranking":
        """The same ROC curve from fewer blocks: neighbours that hold one class are merged."""
        no_hit, no_alarm = np.diff(self.hits) == 0, np.diff(self.false_alarms) == 0
        straight = (no_hit[1:] & no_hit[:-1]) | (no_alarm[1:] & no_alarm[:-1])
        return self.merged(np.flatnonzero(np.concatenate([[True], ~straight, [True]])))

    def thinned(self, steps: int) -> "Ranking":
        """Few enough cuts to draw. Either class is followed to within 1 / `steps` of its rows."""
        if len(self.scores) <= 4 * steps:
            return self
        cuts = [np.array([len(self.scores)])]
        for flagged in (self.hits, self.false_alarms):
            after = np.searchsorted(flagged, np.linspace(0, flagged[-1], steps + 1))
            before = np.maximum(after - 1, 0)
            # A large block keeps the cuts on both its sides, so that the curve keeps its corners.
            cuts += [after, before[flagged[after] - flagged[before] > flagged[-1] / (2 * steps)]]
        return self.merged(np.unique(np.concatenate(cuts)))


def rank(is_positive: Flags, scores: Floats) -> Ranking:
    """`scores` has no NaN and at least one value."""
    # Sorting each class by value and merging the two runs is quicker than one indirect sort.
    runs = [np.sort(-scores.compress(rows)) for rows in (is_positive, ~is_positive)]
    joined = np.concatenate(runs)
    order = np.argsort(joined, kind="stable")
    ordered = joined[order]
    last = np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True))
    hits, flagged = np.zeros((2, len(last) + 1))
    hits[1:] = np.cumsum(order < len(runs[0]))[last]
    flagged[1:] = last + 1
    # Subtracting from zero restores the sign without making a score of 0 into -0.0.
    return Ranking(0.0 - ordered[last], hits, flagged - hits)
